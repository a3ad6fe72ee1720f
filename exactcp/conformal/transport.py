"""Moving one measure on the cube {0,1}^N upward onto another, by an exact maximum flow (Dinic's algorithm)."""

from collections import defaultdict

from exactcp.core.progress import Progress


class Transport:
    """A maximum flow from `supply` to `demand` along the cube's upward edges, which have no capacity limit.

    Both are lists of 2^N whole numbers with the same sum. `stuck` is empty if all of the supply arrives. Otherwise it
    is the source's side of a minimum cut: an up-set with more supply than demand, and the largest such excess.
    """

    def __init__(self, supply: list[int], demand: list[int]) -> None:
        self.supply, self.demand = supply, demand
        self._bits = [1 << bit for bit in range(len(supply).bit_length() - 1)]
        self._excess = [have - need for have, need in zip(supply, demand, strict=True)]
        self._inflow: list[dict[int, int]] = [{} for _ in supply]  # at each corner, the flow from those just below
        with Progress("Finding a maximum flow", None) as progress:
            while any(self._excess[corner] < 0 for corner in self._search()):
                for corner in range(len(supply)):
                    if self._excess[corner] > 0:
                        self._excess[corner] -= self._push(corner, self._excess[corner])
                progress.advance()
        self.stuck = sorted(self._onward)

    def _search(self) -> dict[int, list[int]]:
        """For each corner that unsent supply can reach, its neighbours that are one step further from that supply."""
        depths = {corner: 0 for corner, excess in enumerate(self._excess) if excess > 0}
        queue = list(depths)
        self._onward: dict[int, list[int]] = {}
        for corner in queue:
            onward, depth = [], depths[corner] + 1
            for other in [corner | bit for bit in self._bits if not corner & bit] + list(self._inflow[corner]):
                if other not in depths:
                    depths[other] = depth
                    queue.append(other)
                if depths[other] == depth:
                    onward.append(other)
            self._onward[corner] = onward
        return self._onward

    def _push(self, corner: int, amount: int) -> int:
        """Send up to `amount` onward from a corner, and return how much found a place."""
        sent = min(amount, max(-self._excess[corner], 0))
        self._excess[corner] += sent
        onward = self._onward[corner]
        while onward and sent < amount:
            other, wanted = onward[-1], amount - sent
            if other > corner:
                if moved := self._push(other, wanted):
                    self._inflow[other][corner] = self._inflow[other].get(corner, 0) + moved
            else:  # undo flow that came up from there
                flow = self._inflow[corner].pop(other, 0)
                moved = self._push(other, min(wanted, flow))
                if moved < flow:
                    self._inflow[corner][other] = flow - moved
            sent += moved
            if moved < wanted:
                onward.pop()
        return sent

    def plan(self) -> dict[tuple[int, int], int]:
        """How much goes from each corner to each corner above it, when nothing is stuck."""
        plan = {}
        cargo = [{corner: amount} if amount else {} for corner, amount in enumerate(self.supply)]

        def unload(corner: int, amount: int) -> dict[int, int]:
            taken = {}
            while amount:
                origin, held = cargo[corner].popitem()
                taken[origin] = min(held, amount)
                if held > amount:
                    cargo[corner][origin] = held - amount
                amount -= taken[origin]
            return taken

        for corner, need in enumerate(self.demand):
            arrived: dict[int, int] = defaultdict(int, cargo[corner])
            for below, flow in self._inflow[corner].items():
                for origin, amount in unload(below, flow).items():
                    arrived[origin] += amount
            cargo[corner] = arrived
            plan.update({(origin, corner): amount for origin, amount in unload(corner, need).items()})
        return plan
