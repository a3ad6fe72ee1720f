"""Which vertices of a polytope share an edge, from the rows that are tight at each of them.

Two vertices are adjacent exactly when no third one is tight on all the rows that they share (Fukuda and Prodon, 1996).
An incidence array has a column for each vertex, and holds its tight rows as bits in 64-bit words.
"""

from functools import cache
from random import Random

import numpy as np

from exactcp.core.integers import IntArray

_BLOCK = 1 << 17  # entries that are compared at a time, to stay in the processor's cache
_FEW_VERTICES = 150


def adjacent_pairs(incidence: IntArray, dimension: int) -> IntArray:
    """The edges, as a 2-row array of vertex numbers. The rows and equations in force leave `dimension` coordinates.

    The ends of an edge share dimension - 1 rows or more. That is also enough when one end is simple, which means
    tight on just `dimension` rows. Simple vertices find each other by hashing; the rest are compared with all.
    """
    count = incidence.shape[1]
    simple = _sizes(incidence) == dimension
    hashed = _simple_pairs(incidence, np.flatnonzero(simple), dimension) if count > _FEW_VERTICES else None
    compared = np.ones(count, bool) if hashed is None else ~simple
    first, second = _sharing(incidence, np.flatnonzero(compared), dimension - 1)
    # A pair of compared vertices is listed from both ends. Keep it at the end with fewer candidates.
    degree = np.bincount(first, minlength=count)
    rank = np.where(compared, degree * count + np.arange(count), count * count + count)
    kept = rank[first] < rank[second]
    doubtful = np.flatnonzero(kept & ~(simple[first] | simple[second]))
    if len(doubtful):
        shared = incidence.take(first, axis=1) & incidence.take(second, axis=1)
        kept[_covered(shared, first, degree, doubtful)] = False
    pairs = np.array([first[kept], second[kept]])
    return pairs if hashed is None else np.concatenate([pairs, hashed], axis=1)


def packed(tight: IntArray) -> IntArray:
    """The incidence array of a Boolean array with a row for each vertex."""
    octets = np.packbits(tight, axis=1, bitorder="little")
    padded = np.zeros((len(tight), -(-octets.shape[1] // 8) * 8), np.uint8)
    padded[:, : octets.shape[1]] = octets
    return np.ascontiguousarray(padded.view("<u8").T)


def _sharing(incidence: IntArray, vertices: IntArray, least: int) -> tuple[IntArray, IntArray]:
    """All pairs (one of `vertices`, any other vertex) that share `least` rows, sorted by the first."""
    count, is_folded = incidence.shape[1], len(incidence) > 2
    # Folding many words into two is a quick first test. It hides no more shared rows than it hides of a vertex's own.
    words = np.array([np.bitwise_or.reduce(incidence[half::2]) for half in (0, 1)]) if is_folded else incidence
    hidden = _sizes(incidence) - _sizes(words) if is_folded else 0
    needed, found = np.clip(least - hidden, 0, 129).astype(np.uint8), [np.zeros(0, np.intp)]
    step = max(1, _BLOCK // max(count, 1))
    for start in range(0, len(vertices), step):
        block = words[:, vertices[start : start + step], None]
        shared = np.bitwise_count(block[0] & words[0])
        if len(words) > 1:
            shared += np.bitwise_count(block[1] & words[1])
        found.append(np.flatnonzero(shared >= needed) + start * count)
    place, second = np.divmod(np.concatenate(found), max(count, 1))
    first = vertices[place]
    kept = first != second
    if is_folded:
        kept &= _sizes(incidence.take(first, axis=1) & incidence.take(second, axis=1)) >= least
    return first[kept], second[kept]


def _sizes(incidence: IntArray) -> IntArray:
    sizes: IntArray = np.bitwise_count(incidence).sum(axis=0, dtype=np.int32)
    return sizes


def _covered(shared: IntArray, first: IntArray, degree: IntArray, doubtful: IntArray) -> IntArray:
    """The doubtful pairs whose shared rows are also shared by another pair with the same first vertex."""
    begins, missing, covered = np.cumsum(degree) - degree, ~shared, []
    step = max(1, 8 * _BLOCK // int(degree[first[doubtful]].max()))
    for start in range(0, len(doubtful), step):
        pairs = doubtful[start : start + step]
        rivals = degree[first[pairs]]
        ends = np.cumsum(rivals)
        rival = np.arange(ends[-1]) + np.repeat(begins[first[pairs]] - ends + rivals, rivals)
        uncovered = np.repeat(shared[0, pairs], rivals) & missing[0].take(rival)
        for word in range(1, len(shared)):
            uncovered |= np.repeat(shared[word, pairs], rivals) & missing[word].take(rival)
        covers = np.add.reduceat(uncovered == 0, ends - rivals, dtype=np.intp)
        covered.append(pairs[covers > 1])  # each pair covers itself
    return np.concatenate(covered)


@cache
def row_hashes(words: int) -> IntArray:
    """A fixed random number for each bit of so many words."""
    return np.frombuffer(Random(words).randbytes(8 * 64 * words), np.uint64)


def _simple_pairs(incidence: IntArray, simple: IntArray, dimension: int) -> IntArray | None:
    """The edges between simple vertices, or None if two hashes collide.

    Leaving out one tight row names an edge, so its two ends have equal hashes. Each match is confirmed on the bits.
    """
    words, low_bits = len(incidence), np.uint64(incidence.shape[1].bit_length())
    octets = np.ascontiguousarray(incidence.take(simple, axis=1).T).view(np.uint8)
    rows = np.flatnonzero(np.unpackbits(octets).view(bool)).reshape(len(simple), dimension)
    hashes = row_hashes(words).take(rows.T - np.arange(len(simple)) * 64 * words)
    keys = np.sort((hashes.sum(axis=0) - hashes) << low_bits | simple.astype(np.uint64), axis=None)
    names = keys >> low_bits
    match = np.flatnonzero(names[1:] == names[:-1])
    pairs: IntArray = (keys.take([match, match + 1]) & (np.uint64(1) << low_bits) - np.uint64(1)).astype(np.intp)
    shared = _sizes(incidence.take(pairs[0], axis=1) & incidence.take(pairs[1], axis=1))
    return pairs if (shared == dimension - 1).all() and (np.diff(match) > 1).all() else None
