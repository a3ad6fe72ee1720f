"""Many long cofactor vectors at once, from their residues modulo primes, so that int64 does nearly all the work."""

from functools import cache
from itertools import count
from math import prod
from random import Random

import numpy as np

from exactcp.core.integers import IntArray, magnitude

_PRIME_BITS, _LIMB_BYTES = 28, 3
_MOST_COORDINATES, _MOST_PRIMES = 127, 1000  # int64 holds so many products of two residues, or of one and a limb
_RESIDUES_AT_A_TIME = 1 << 17


def cofactors(rows: IntArray, bases: IntArray) -> IntArray | None:
    """For each basis, which is a choice of K - 1 rows of length K, the vector z with z·y = det(those rows, y).

    Bases that begin alike share their first eliminations. None says that the numbers are too long for this method,
    that some basis is dependent, or very rarely that random choices failed three times.

    >>> cofactors(np.array([[1, 2, 3], [4, 5, 7]]), np.array([[0, 1], [1, 0]])).tolist()
    [[-1, 5, -3], [1, -5, 3]]
    """
    size, needs = rows.shape[1], (cofactor_bits(rows, bases) + 2) // (_PRIME_BITS - 1) + 1
    if size > _MOST_COORDINATES or needs.max() > _MOST_PRIMES:
        return None
    primes = _primes(int(needs.max()))
    moduli = np.array(primes)[:, None]
    residues = (rows.T % moduli[..., None]).astype(np.int64)
    vectors, order = np.empty((len(bases), size), object), np.lexsort([*bases.T[::-1], -needs])
    while len(order):
        need = int(needs[order[0]])
        block, order = np.split(order, [_RESIDUES_AT_A_TIME // (need * size) + 1])
        tries = (_eliminated(residues[:need], bases[block], moduli[:need], seed) for seed in range(3))
        if (found := next((result for result in tries if result is not None), None)) is None:
            return None
        vectors[block] = _recombined(found, primes[:need]).T
    return vectors


def cofactor_bits(rows: IntArray, bases: IntArray) -> IntArray:
    """A bound on the bits in the cofactors of each basis, by Hadamard's inequality.

    The first column may hold long constants, so the bound is also tried with that column scaled down.
    """

    def bound(shift: int) -> IntArray:
        squares = ((-(-abs(first) >> shift)) ** 2 + sum(entry * entry for entry in rest) for first, *rest in listed)
        half_bits = np.array([(square - 1).bit_length() for square in squares])
        bits: IntArray = shift + half_bits[bases].sum(axis=1) // 2 + 1
        return bits

    listed = rows.tolist()
    return np.minimum(bound(0), bound(magnitude(rows[:, 0]).bit_length()))


def _eliminated(residues: IntArray, bases: IntArray, moduli: IntArray, seed: int) -> IntArray | None:
    """The cofactors by prime, coordinate and basis.

    Keep vectors that span what the rows so far leave free. A row cancels the first of them out of the others, which
    multiplies each by the pivot; `excess` collects what that adds to the last vector. A random start keeps the
    pivots from being zero, so none is searched for.
    """
    size = residues.shape[1]
    deep, deeper = moduli[..., None], moduli[..., None, None]
    free = _reduced(_shuffled_identity(size, seed)[..., None] + 0 * deeper, deeper)
    pivots = excess = np.ones((len(moduli), 1), np.int64)
    begins, node = np.arange(len(bases)) == 0, np.zeros(len(bases), np.intp)
    for chosen in bases.T:
        if is_last := free.shape[1] == 2:
            if (inverses := _inverses(excess, moduli)) is None:
                return None
            excess = inverses
        begins[1:] |= chosen[1:] != chosen[:-1]
        parent, node = node[begins], np.cumsum(begins) - 1
        free, excess = free.take(parent, axis=-1), excess.take(parent, axis=-1)
        values = _reduced(np.einsum("pvkn,pkn->pvn", free, residues.take(chosen[begins], axis=-1)), deep)
        if is_last:
            values = _reduced(values * excess[:, None], deep)
        else:
            pivots = _reduced(pivots.take(parent, axis=-1) * values[:, 0], moduli)
            excess = _reduced(excess * pivots, moduli)
        rest = free[:, 1:] * values[:, :1, None]
        rest -= free[:, :1] * values[:, 1:, None]
        free = _reduced(rest, deeper)
    return free[:, 0].take(node, axis=-1)


def _reduced(array: IntArray, moduli: IntArray) -> IntArray:
    """The residues, in place. numpy divides by a constant much faster than it takes a remainder."""
    multiples = array // moduli
    multiples *= moduli
    array -= multiples
    return array


def _inverses(residues: IntArray, moduli: IntArray) -> IntArray | None:
    """The inverse of each residue from that of their product, by prime. None if one is zero."""
    length = residues.shape[1]
    if length == 1:
        pairs = zip(residues.ravel().tolist(), moduli.ravel().tolist(), strict=True)
        return np.array([[pow(residue, -1, prime)] for residue, prime in pairs]) if residues.all() else None
    halves = np.ones((len(moduli), 2, (length + 1) // 2), np.int64)
    halves.reshape(len(moduli), -1)[:, :length] = residues
    if (joint := _inverses(_reduced(halves[:, 0] * halves[:, 1], moduli), moduli)) is None:
        return None
    return _reduced((halves[:, ::-1] * joint[:, None]).reshape(len(moduli), -1), moduli)[:, :length]


def _recombined(residues: IntArray, primes: tuple[int, ...]) -> IntArray:
    """The integers with these residues, along the first axis. They lie within a quarter of the primes' product of 0.

    By the Chinese remainder theorem each is Σ shareᵢ · product / primeᵢ, less the nearest multiple of the product.
    """
    moduli, (factors, limbs), wanted = np.array(primes)[:, None], _recipe(primes), residues.any(axis=0)
    shares = _reduced(residues.reshape(len(primes), -1).compress(wanted.ravel(), axis=1) * factors, moduli)
    nearest = ((shares << 30) // moduli).sum(axis=0) + (1 << 29) >> 30
    digits, width = np.einsum("lp,pn->ln", limbs, np.vstack([shares, nearest])), 8 * _LIMB_BYTES
    for place in range(1, len(digits)):
        digits[place] += digits[place - 1] >> width
    octets = digits[::-1].T.astype(">u4", order="C").view(np.uint8).reshape(-1, 4)[:, -_LIMB_BYTES:]
    words = octets.ravel().view(f"V{_LIMB_BYTES * len(digits)}").tolist()
    found = np.fromiter(map(int.from_bytes, words), object, len(words))
    found[digits[-1] >> width - 1 & 1 == 1] -= 1 << width * len(digits)
    numbers = np.zeros(wanted.shape, object)
    numbers[wanted] = found
    return numbers


@cache
def _recipe(primes: tuple[int, ...]) -> tuple[IntArray, IntArray]:
    """What turns a residue into its share, and the limbs of the terms in two's complement, a column each."""
    whole, width = prod(primes), 8 * _LIMB_BYTES
    terms = [*(whole // prime for prime in primes), -whole]
    limbs = [[term >> shift & (1 << width) - 1 for term in terms] for shift in range(0, whole.bit_length(), width)]
    return np.array([[pow(whole // prime, -1, prime)] for prime in primes]), np.array(limbs)


@cache
def _primes(wanted: int) -> tuple[int, ...]:
    divisors = np.arange(2, 1 << _PRIME_BITS // 2)
    found = (number for number in count((1 << _PRIME_BITS) - 1, -2) if (number % divisors).all())
    return tuple(next(found) for _ in range(wanted))


@cache
def _shuffled_identity(size: int, seed: int) -> IntArray:
    """A random matrix with determinant 1."""
    random = Random(seed)
    entries = np.array([random.getrandbits(_PRIME_BITS) for _ in range(size**2)]).reshape(size, size)
    one = np.eye(size, dtype=np.int64)
    shuffled: IntArray = (np.triu(entries, 1) + one) @ (np.tril(entries, -1) + one)
    return shuffled
