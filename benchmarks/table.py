"""The figures, printed as Markdown tables while they are measured."""

from typing import NamedTuple

from benchmarks.cost import Cost

TENFOLD_COST = 12  # ten times the sentences may take this many times as long
_COLUMNS = {"What": 62, "Result": 24, "CPU": 8, "Peak memory": 11, "Target": 22}


class Row(NamedTuple):
    what: str
    result: str
    cost: Cost | None = None
    target: str = ""
    met: bool = True


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{int(seconds < 0.01)}f} ms"


def timed(what: str, cost: Cost, within: float | None = None, note: str = "") -> Row:
    result = duration(cost.seconds) + f", {note}" * bool(note)
    if within is None:
        return Row(what, result, cost)
    return Row(what, result, cost, duration(within), cost.seconds <= within)


def tenfold(small: Cost, large: Cost) -> Row:
    ratio = large.cpu / small.cpu
    target = f"{TENFOLD_COST} times"
    return Row(
        "  its CPU time over that of a tenth as many",
        f"{ratio:.1f} times",
        None,
        target,
        ratio <= TENFOLD_COST,
    )


class Table:
    def __init__(self) -> None:
        self.targets = self.missed = 0

    @property
    def summary(self) -> str:
        return f"{self.targets - self.missed} of {self.targets} targets were met."

    def begin(self, title: str) -> None:
        print(f"\n## {title.removesuffix('.')}\n")
        _print(*_COLUMNS)
        _print(*("-" * width for width in _COLUMNS.values()))

    def add(self, row: Row) -> None:
        self.targets += bool(row.target)
        self.missed += not row.met
        cost = (duration(row.cost.cpu), f"{row.cost.megabytes:,.0f} MB") if row.cost else ("", "")
        verdict = row.target and f"{row.target}: {'met' if row.met else 'MISSED'}"
        _print(row.what, row.result, *cost, verdict)


def _print(*cells: str) -> None:
    print(f"| {' | '.join(map(str.ljust, cells, _COLUMNS.values(), strict=True))} |", flush=True)
