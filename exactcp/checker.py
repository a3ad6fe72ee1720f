"""Re-check an exactcp certificate: `python checker.py FILE`.

This file stands alone, on the standard library, so that it can be refereed. It has no solver and trusts nothing in the
file: it rebuilds each inequality from the model, and prints the statements that it verified.
Exit code 0: all verified. 1: a claim is not proved. 2: the file is not a well-formed certificate.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import gcd, lcm
from operator import mul
from pathlib import Path
from typing import Any

Vector = Sequence[Fraction]
CONTOURS = ("contour", "plausibility", "necessity")
NAMES = {
    **{"plausibility": "plausibility of the contour", "necessity": "necessity of the contour"},
    **{"lower": "lower probability", "upper": "upper probability"},
}


class Malformed(Exception):
    """The file cannot be read as a certificate."""


class Rejected(Exception):
    """The evidence does not prove the claim."""


def need(condition: object, reason: str, error: type[Exception] = Rejected) -> None:
    if not condition:
        raise error(reason)


# Reading. Every value from the file passes through one of these.


def get(record: Any, key: str, *kinds: type) -> Any:
    need(type(record) is dict and key in record, f"'{key}' is missing", Malformed)
    need(not kinds or type(record[key]) in kinds, f"'{key}' has the wrong type", Malformed)
    return record[key]


def items(value: Any, length: int | None = None) -> list[Any]:
    need(type(value) is list and length in (None, len(value)), "a list is missing or has the wrong length", Malformed)
    return list(value)


def number(value: Any) -> Fraction:
    written = type(value) is str and re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", value)
    need(written, 'a number is not a string such as "21/101"', Malformed)
    return Fraction(*(int(Decimal(part)) for part in value.split("/")))  # int() alone stops at 4,300 digits


def index(value: Any, count: int) -> int:
    need(type(value) is int and 0 <= value < count, "an index is out of range", Malformed)
    return int(value)


def weighted(pairs: Any, count: int) -> list[tuple[int, Fraction]]:
    read = [(index(at, count), number(weight)) for at, weight in (items(pair, 2) for pair in items(pairs))]
    need(all(weight > 0 for _, weight in read), "a stake or weight is not positive")
    return read


def text(value: Fraction | Vector) -> str:
    if isinstance(value, Fraction):
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    return f"({', '.join(map(text, value))})"


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return sum(map(mul, left, right))


def whole(vector: Sequence[Fraction | int]) -> list[int]:
    """The shortest integer vector with the same direction."""
    scale = lcm(*(entry.denominator for entry in vector))
    entries = [entry.numerator * (scale // entry.denominator) for entry in vector]
    divisor = gcd(*entries) or 1
    return [entry // divisor for entry in entries]


class Model:
    """The model of a certificate. An event is a frozenset of positions."""

    def __init__(self, labels: list[str], record: Any) -> None:
        self.labels, self.size, self.kind = labels, len(labels), get(record, "kind", str)
        self.everything = frozenset(range(self.size))
        if self.kind == "hull":
            self.points = [self.point(point) for point in get(record, "points", list)]
            need(self.points, "a hull has no points", Malformed)
            self.parts = list(map(text, self.points))
        elif self.kind == "assessment":
            self.bounds = [side for bound in get(record, "bounds", list) for side in self.sides(bound)]
            self.parts = [
                f"E({text(gamble)} | {self.show(given)}) {'>=' if sign > 0 else '<='} {text(value)}"
                for sign, gamble, value, given in self.bounds
            ]
        else:
            need(self.kind in (*CONTOURS, "lower", "upper"), "the kind of model is unknown", Malformed)
            tabled = self.kind not in CONTOURS
            self.values = list(map(number, items(get(record, "values"), 2**self.size if tabled else self.size)))
            need(all(0 <= value <= 1 for value in self.values), "a value is outside [0, 1]", Malformed)
            need(not tabled or (self.values[0] == 0 and self.values[-1] == 1), "the table is not normalised", Malformed)
            need(self.kind == "contour" or 1 in self.values, "the model's contour is not consonant", Malformed)
            self.parts = [
                f"{self.show(self.members(at) if tabled else [at])}: {text(value)}"
                for at, value in enumerate(self.values)
            ]

    def __str__(self) -> str:
        more = f"; and {len(self.parts) - 64} more in the file" * (len(self.parts) > 64)
        name, shown = NAMES.get(self.kind, self.kind), "; ".join(self.parts[:64]) or "no bounds"
        return f"{name} on {self.show(self.everything)}, with {shown}{more}"

    def show(self, event: Iterable[int]) -> str:
        return "{" + ", ".join(repr(self.labels[at]) for at in sorted(event)) + "}"

    def members(self, mask: int) -> frozenset[int]:
        return frozenset(at for at in range(self.size) if mask >> at & 1)

    def indicator(self, event: frozenset[int]) -> Vector:
        return [Fraction(at in event) for at in range(self.size)]

    def event(self, positions: Any) -> frozenset[int]:
        return frozenset(index(at, self.size) for at in items(positions))

    def condition(self, record: Any) -> frozenset[int]:
        given = self.everything if get(record, "given") is None else self.event(record["given"])
        need(given, "a condition is empty", Malformed)
        return given

    def vector(self, values: Any) -> Vector:
        return tuple(map(number, items(values, self.size)))

    def point(self, values: Any) -> Vector:
        point = self.vector(values)
        need(min(point) >= 0 and sum(point) == 1, "a point is not a mass function")
        return point

    def sides(self, bound: Any) -> list[tuple[int, Vector, Fraction, frozenset[int]]]:
        given = self.condition(bound)
        need(("event" in bound) != ("gamble" in bound), "a bound needs either an event or a gamble", Malformed)
        gamble = self.indicator(self.event(bound["event"])) if "event" in bound else self.vector(bound["gamble"])
        ends = ((1, get(bound, "lower")), (-1, get(bound, "upper")))
        return [(sign, gamble, number(value), given) for sign, value in ends if value is not None]

    def value(self, event: frozenset[int]) -> Fraction:
        """The lower or upper probability of an event."""
        need(self.kind not in ("hull", "assessment"), "the claim needs a value for every event")
        if self.kind not in CONTOURS:
            return self.values[sum(1 << at for at in event)]
        need(1 in self.values, "the contour is not consonant")
        if self.kind == "necessity":
            return 1 - max((self.values[at] for at in self.everything - event), default=Fraction(0))
        return max((self.values[at] for at in event), default=Fraction(0))

    def conjugate(self, event: frozenset[int]) -> Fraction:
        return 1 - self.value(self.everything - event)

    def table(self, value: Callable[[frozenset[int]], Fraction]) -> list[int]:
        """A positive multiple of a function on all events, by bit mask."""
        need(self.size <= 20, "not checked: this claim is recomputed on all events, for up to 20 labels")
        return whole([value(self.members(mask)) for mask in range(2**self.size)])

    @cached_property
    def rows(self) -> list[tuple[Vector, frozenset[int]]]:
        """Gambles g, each with the condition that it is called off outside. The credal set is E(g) >= 0 for all."""
        need(self.kind != "hull", "the claim needs a model with bounds")
        if self.kind == "assessment":
            bounds = self.bounds
        elif self.kind in CONTOURS:
            need(self.size**2 <= 10**7, "not checked: a contour's rows are written out, for up to 3,162 labels")
            # Any event lies in the one below for its most plausible label, and has the same upper probability.
            events = (frozenset(at for at, other in enumerate(self.values) if other <= top) for top in self.values)
            bounds = [(-1, self.indicator(e), top, self.everything) for e, top in zip(events, self.values, strict=True)]
        else:
            sign = 1 if self.kind == "lower" else -1
            bounds = [(sign, self.indicator(self.members(m)), v, self.everything) for m, v in enumerate(self.values)]
        return [(called_off(*bound), bound[3]) for bound in bounds]

    @cached_property
    def whole_rows(self) -> list[list[int]]:
        return [whole(gain) for gain, _ in self.rows]

    def slacks(self, point: Vector) -> list[int]:
        """Numbers with the signs of the rows' expectations."""
        scaled = whole(point)
        return [dot(row, scaled) for row in self.whole_rows]

    def total(self, evidence: Any) -> tuple[Vector, frozenset[int]]:
        """What the stakes gain on each label, and the labels on which one of them is in force."""
        stakes = [(stake, *self.rows[row]) for row, stake in weighted(get(evidence, "stakes"), len(self.rows))]
        gain = [sum((stake * gamble[at] for stake, gamble, _ in stakes), Fraction(0)) for at in range(self.size)]
        return gain, frozenset().union(*(given for _, _, given in stakes))

    def contains(self, point: Vector, evidence: Any, others: Sequence[Vector] | None = None) -> bool:
        """Whether the credal set holds a point. A hull, or that of `others`, needs weights or a separating gamble."""
        if self.kind != "hull":
            return min(self.slacks(point), default=0) >= 0
        others = self.points if others is None else others
        if type(evidence) is dict and "weights" in evidence:
            mixture = [(self.points[at], weight) for at, weight in weighted(evidence["weights"], len(self.points))]
            need(all(other in others for other, _ in mixture), "a mixture uses the point itself")
            mixed = tuple(sum(weight * other[at] for other, weight in mixture) for at in range(self.size))
            need(mixed == point, "the weights do not give the point")
            return True
        gamble = self.vector(get(evidence, "gamble"))
        need(all(dot(gamble, other) > dot(gamble, point) for other in others), "the gamble does not separate")
        return False

    def need_floor(self, gamble: Vector, evidence: Any) -> None:
        """E(gamble) >= 0 on the whole credal set."""
        if self.kind == "hull":
            need(all(dot(gamble, point) >= 0 for point in self.points), "a point of the hull does better")
        else:
            gaps = (mine - staked for mine, staked in zip(gamble, self.total(evidence)[0], strict=True))
            need(min(gaps) >= 0, "the stakes do not prove the bound")

    def need_empty(self, evidence: Any) -> None:
        need(max(self.total(evidence)[0]) < 0, "the stakes do not lose on every label")

    def need_peaks(self, evidence: Any) -> None:
        """For each label of a contour, a point of the credal set gives it its whole value."""
        for at, point in enumerate(map(self.point, items(get(evidence, "points"), self.size))):
            need(self.contains(point, None) and point[at] == self.values[at], "a label does not reach its value")


def called_off(sign: int, gamble: Vector, price: Fraction, given: frozenset[int]) -> Vector:
    return [sign * (value - price) if at in given else Fraction(0) for at, value in enumerate(gamble)]


# One function for each kind of claim. It returns the statement that it verified.


def order(model: Model, claim: Any, evidence: Any) -> str:
    """v(A) >= the sum of (-1)^(|I|+1) v(intersection of A_i, i in I), for all A_1, ..., A_k inside A.

    It is enough that all differences along up to k labels are non-negative (Chateauneuf and Jaffray, 1989).
    Alternation is the same for the conjugate, on the complements.
    """
    k = None if get(claim, "k") is None else number(claim["k"])
    need(k is None or (k >= 1 and k.denominator == 1), "k is not a positive integer", Malformed)
    most, monotone = model.size if k is None else min(int(k), model.size), claim["kind"] == "monotone"
    value = model.value if monotone else model.conjugate
    if get(claim, "holds", bool):
        table = model.table(value)
        need(min(masses(table)) >= 0 or rising(table, most, model.size), "an inequality is broken")
    else:
        events = map(model.event, [get(evidence, "event"), *get(evidence, "family", list)])
        top, *family = (event if monotone else model.everything - event for event in events)
        need(1 <= len(family) <= min(most, 26) and all(part <= top for part in family), "the family does not qualify")
        picks = (pick for size in range(len(family)) for pick in combinations(family, size + 1))
        need(value(top) < sum(-((-1) ** len(pick)) * value(top.intersection(*pick)) for pick in picks), "it is met")
    subject = "the contour's plausibility" if model.kind == "contour" else "the model"
    verdict = f"is {claim['kind']} of every" if claim["holds"] else f"fails to be {claim['kind']} of some"
    return f"{subject} {verdict} order" + ("" if k is None else f" up to {text(k)}")


def masses(table: list[int]) -> list[int]:
    """The Möbius masses. Each difference is a sum of some of them."""
    if len(table) == 1:
        return table
    without, within = masses(table[: len(table) // 2]), masses(table[len(table) // 2 :])
    return without + [mine - theirs for mine, theirs in zip(within, without, strict=True)]


def rising(table: list[int], depth: int, bits: int) -> bool:
    """Whether each difference along at most `depth` of the lowest `bits` labels is non-negative."""
    for bit in range(bits if depth else 0):
        gains = [table[mask | 1 << bit] - table[mask] for mask in range(len(table)) if not mask >> bit & 1]
        if min(gains) < 0 or not rising(gains, depth - 1, bit):
            return False
    return True


def maxitive(model: Model, claim: Any, evidence: Any) -> str:
    """v(A | B) = max(v(A), v(B)). A model is consonant when this holds for its upper probability."""
    flipped = claim["kind"] == "consonant" and model.kind in ("lower", "necessity")
    value = model.conjugate if flipped else model.value
    if get(claim, "holds", bool):
        table = model.table(value)
        need(all(top == max(table[m & -m], table[m & m - 1]) for m, top in enumerate(table)), "a union breaks it")
    elif claim["kind"] == "consonant" and model.kind == "contour":
        need(1 not in model.values, "the contour reaches 1")
    else:
        first, second = map(model.event, items(get(evidence, "family"), 2))
        need(value(first | second) != max(value(first), value(second)), "the two events do not break it")
    return f"the model is {'' if claim['holds'] else 'not '}{claim['kind']}"


def precise(model: Model, claim: Any, evidence: Any) -> str:
    if get(claim, "holds", bool):
        table = model.table(model.value)
        need(all(top == table[m & -m] + table[m & m - 1] for m, top in enumerate(table)), "an event is not additive")
    else:
        event = model.event(get(evidence, "event"))
        need(model.value(event) != sum(model.value(frozenset([at])) for at in event), "the event is additive")
    return f"the model is {'' if claim['holds'] else 'not '}precise (additive)"


def coherence(model: Model, claim: Any, evidence: Any) -> str:
    """Avoiding loss: no stakes lose on every label where one is in force. Coherence: even with one row reversed.

    A chain of points rules such stakes out: the first point to give any of their conditions some probability accepts
    them all. If a row is tight at that point, the point accepts its reverse too.
    """
    coherent = claim["kind"] == "coherent"
    if not get(claim, "holds", bool):
        gain, in_force = model.total(evidence)
        if get(evidence, "against") is not None:
            need(coherent, "a reversed row shows no sure loss")
            gamble, given = model.rows[index(evidence["against"], len(model.rows))]
            gain, in_force = [mine - theirs for mine, theirs in zip(gain, gamble, strict=True)], in_force | given
        need(in_force and all(gain[at] < 0 for at in in_force), "the stakes do not lose")
        loss = "sure loss" if in_force == model.everything else f"partial loss, on {model.show(in_force)}"
        return "the model is not coherent" if coherent else f"the model incurs {loss}"
    if model.kind in CONTOURS:
        model.need_peaks(evidence)
    else:
        unreached = set(range(len(model.rows)))
        need(get(evidence, "chains", list), "there is no point")
        for chain in evidence["chains"]:
            waiting = set(range(len(model.rows)))
            for point in map(model.point, items(chain)):
                slacks = model.slacks(point)
                need(all(slacks[row] >= 0 for row in waiting), "a point breaks a bound")
                settled = {row for row in waiting if any(point[at] for at in model.rows[row][1])}
                unreached -= {row for row in settled if not slacks[row]}
                waiting -= settled
            need(not waiting, "a chain leaves a bound unsettled")
        need(not (coherent and unreached), "a bound is reached by no point")
    return "the model is coherent" if coherent else "the model avoids sure loss, and partial loss"


def optimum(model: Model, claim: Any, evidence: Any) -> str:
    gamble, value, given = model.vector(get(claim, "gamble")), number(get(claim, "value")), model.condition(claim)
    gain = called_off(1 if claim["kind"] == "minimum" else -1, gamble, value, given)
    point = model.point(get(evidence, "point"))
    need(model.contains(point, evidence), "the point is not in the credal set")
    need(any(point[at] for at in given) and dot(gain, point) == 0, "the point does not attain the value")
    model.need_floor(gain, evidence)
    where = f" given {model.show(given)}, where that has positive probability," * (given != model.everything)
    return f"the {claim['kind']} expectation of {text(gamble)}{where} over the credal set is {text(value)}"


def member(model: Model, claim: Any, evidence: Any) -> str:
    point = model.point(get(claim, "point"))
    need(model.contains(point, evidence) == get(claim, "holds", bool), "the opposite is true")
    return f"{text(point)} is {'' if claim['holds'] else 'not '}in the credal set"


def subset(model: Model, claim: Any, evidence: Any) -> str:
    outer = Model(model.labels, get(claim, "of"))
    if not get(claim, "holds", bool):
        point = model.point(get(evidence, "point"))
        need(model.contains(point, get(evidence, "inner")), "the point is not in the first set")
        need(not outer.contains(point, get(evidence, "outer")), "the point is in the second set")
    elif "stakes" in evidence:
        model.need_empty(evidence)
    elif "floors" in evidence:
        for (gamble, _), floor in zip(outer.rows, items(evidence["floors"], len(outer.rows)), strict=True):
            model.need_floor(gamble, floor)
    else:
        if model.kind != "hull":
            vertices(model, evidence, {})
        points = model.points if model.kind == "hull" else list(map(model.point, evidence["points"]))
        need(all(map(outer.contains, points, items(get(evidence, "places"), len(points)))), "a point escapes")
    return f"the credal set is {'' if claim['holds'] else 'not '}inside that of the {outer}"


def vertices(model: Model, claim: Any, evidence: Any) -> str:
    """Each point is a vertex, and each edge that leaves one ends at another. The edges connect all vertices."""
    points = list(map(model.point, get(claim, "points", list)))
    need(len(set(points)) == len(points), "a point is listed twice")
    if model.kind == "hull":
        places = zip(model.points, items(get(evidence, "places"), len(model.points)), strict=True)
        extreme = {p for p, place in places if not model.contains(p, place, [q for q in model.points if q != p])}
        need(extreme == set(points), "these are not the extreme points")
    elif not points:
        model.need_empty(evidence)
    else:
        rows = [[int(i == j) for j in range(model.size)] for i in range(model.size)] + model.whole_rows
        ends: Counter[int] = Counter()
        for point in points:
            need(model.contains(point, None), "a point is not in the credal set")
            tight = [at for at, slack in enumerate([*point, *model.slacks(point)]) if not slack]
            ends.update(edges({at: rows[at] for at in tight}, model.size))
        need(all(count == 2 for count in ends.values()), "the list is not complete: an edge leads to another vertex")
    noun = "vertex" if len(points) == 1 else "vertices"
    shown = ", ".join(map(text, points)) if len(points) <= 64 else "those in the file"
    return f"the credal set has exactly {len(points)} {noun}{': ' * bool(points)}{shown}"


def edges(tight: dict[int, list[int]], size: int) -> list[int]:
    """The edges at a vertex, each as the bit set of the rows that stay tight along it (double description)."""

    def cancel(row: list[int], up: list[int], other: list[int]) -> list[int]:
        rise, fall = dot(row, up), dot(row, other)
        return whole([rise * mine - fall * theirs for mine, theirs in zip(other, up, strict=True)]) if fall else other

    lines, seen = [[int(i == j) for j in range(size)] for i in range(size)], 0
    rays: list[tuple[list[int], int]] = []
    for at, row in tight.items():
        if line := next((line for line in lines if dot(row, line)), None):
            lines.remove(line)
            up = line if dot(row, line) > 0 else [-entry for entry in line]
            lines = [cancel(row, up, other) for other in lines]
            rays = [(cancel(row, up, ray), zeros | 1 << at) for ray, zeros in rays] + [(up, seen)]
        else:
            signed = [(dot(row, ray), ray, zeros) for ray, zeros in rays]
            falling = [(ray, zeros) for slack, ray, zeros in signed if slack < 0]
            rays = [(ray, zeros | (slack == 0) << at) for slack, ray, zeros in signed if slack >= 0] + [
                (cancel(row, up, down), shared | 1 << at)
                for slack, up, mine in signed
                for down, theirs in falling * (slack > 0)
                if (shared := mine & theirs).bit_count() >= size - len(lines) - 2
                and sum(shared & zeros == shared for _, _, zeros in signed) == 2
            ]
        seen |= 1 << at
    need(len(lines) == 1, "a point is not a vertex")
    return [zeros for _, zeros in rays]


def ihdr(model: Model, claim: Any, evidence: Any) -> str:
    """R = {contour > alpha} is the only smallest event whose lower probability is at least 1 - alpha.

    R qualifies, because its complement is empty or a row of the model with a bound of at most alpha. An event that
    leaves out a label of R does not, because a point of the credal set gives that label more than alpha.
    """
    need(model.kind in CONTOURS, "the claim needs a contour")
    model.need_peaks(evidence)
    if get(claim, "regions") is None:
        need(get(claim, "holds", bool), "the opposite is true")
        return "for every alpha in [0, 1], the labels with a value above alpha are the only IHDR"
    found = []
    for region in items(claim["regions"]):
        alpha, event = number(get(region, "alpha")), model.event(get(region, "event"))
        need(0 <= alpha <= 1, "alpha is outside [0, 1]", Malformed)
        same = event == {at for at, value in enumerate(model.values) if value > alpha}
        need(same == get(claim, "holds", bool), "the opposite is true")
        found.append(f"at alpha = {text(alpha)}, {model.show(event)} is {'the only' if same else 'not an'} IHDR")
    need(found, "there is no region", Malformed)
    return "; ".join(found)


CHECKS = {
    **{"monotone": order, "alternating": order, "maxitive": maxitive, "consonant": maxitive, "precise": precise},
    **{"avoids sure loss": coherence, "coherent": coherence, "minimum": optimum, "maximum": optimum},
    **{"member": member, "subset": subset, "vertices": vertices, "ihdr": ihdr},
}


def verify(document: Any) -> list[str]:
    """The model and the verified statements, as lines. It raises `Malformed` or `Rejected` otherwise."""
    need(get(document, "format") == "exactcp-certificate", "this is not an exactcp certificate", Malformed)
    need(get(document, "version", int) == 1, "this checker reads version 1 only", Malformed)
    labels = get(get(document, "model"), "labels", list)
    named = labels and all(type(label) is str for label in labels) and len(set(labels)) == len(labels)
    need(named, "the labels are not distinct strings", Malformed)
    model = Model(labels, document["model"])
    lines = [f"Model: {model}."]
    need(get(document, "claims", list), "there is no claim", Malformed)
    for place, entry in enumerate(document["claims"], 1):
        claim = get(entry, "claim")
        need(get(claim, "kind", str) in CHECKS, "the kind of claim is unknown", Malformed)
        try:
            lines.append(f"Verified: {CHECKS[claim['kind']](model, claim, get(entry, 'evidence', dict))}.")
        except Rejected as error:
            raise Rejected(f"claim {place} ({claim['kind']}): {error}") from None
    return lines


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    need(len(dict(pairs)) == len(pairs), "a key is repeated", Malformed)
    return dict(pairs)


def main(arguments: Sequence[str]) -> int:
    try:
        need(len(arguments) == 1, "usage: python checker.py FILE", Malformed)
        try:
            document = json.loads(Path(arguments[0]).read_bytes(), object_pairs_hook=without_repeats)
        except (OSError, ValueError, RecursionError) as error:
            raise Malformed(f"cannot read it as JSON: {error}") from None
        lines = verify(document)
    except Malformed as error:
        print(f"Not a certificate: {error}.", file=sys.stderr)
        return 2
    except Rejected as error:
        print(f"Rejected: {error}.")
        return 1
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
