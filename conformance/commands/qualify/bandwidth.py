"""The times of collectives from 8 bytes up, and the bus bandwidth that they amount to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from conformance.cases.bandwidth import COLLECTIVES, Timed, bus_factor, time_collective
from conformance.reports.blocks import Block, Bullets, Heading, Paragraph, Plot, Table, counted
from conformance.results.redaction import Redactor
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.worlds.world import World

CALLS = 100
SMALLEST, _GROWTH = 8, 8
_UNITS = ("B", "KiB", "MiB", "GiB")


@dataclass(frozen=True)
class Figures:
    """In seconds."""

    median: float
    p99: float

    @classmethod
    def of(cls, by_rank: Sequence[Timed]) -> "Figures":
        """A call has ended once it has on every rank."""
        slowest = np.max([timed.seconds for timed in by_rank], axis=0)
        return cls(*map(float, np.percentile(slowest, [50, 99])))


@dataclass
class Bandwidths:
    ranks: int
    largest: int
    #: The candidate, then the baseline, then any peers.
    labels: list[str]
    #: By collective, position in `labels` and bytes.
    figures: dict[str, dict[int, dict[int, Figures]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(dict))
    )
    remarks: list[str] = field(default_factory=list)
    #: The remarks about a defect of the candidate.
    doubts: list[str] = field(default_factory=list)

    def measure(self, world: World, position: int, redact: Redactor) -> None:
        sizes = [size for n in range(20) if (size := SMALLEST * _GROWTH**n) < self.largest]
        for collective in COLLECTIVES:
            try:
                by_rank = world.run(time_collective, collective, [*sizes, self.largest], CALLS)
            except Fault as fault:
                self._remark(
                    position, f"{collective} is {redact(str(fault))}", fault.status.is_defect
                )
                continue
            for each in zip(*by_rank, strict=True):
                if all(timed.is_right for timed in each):
                    self.figures[collective][position][each[0].size] = Figures.of(each)
                else:
                    text = f"{collective} of {size_text(each[0].size)} gave wrong values"
                    self._remark(position, text, is_defect=True)

    def blocks(self) -> list[Block]:
        method = (
            f"Each figure is from {CALLS} calls on float32 values at {counted(self.ranks, 'rank')},"
            " after a barrier and with the slowest rank counting. Every result was checked. The"
            " size is that of the whole array. Bus bandwidth is the size over the median time,"
            " times 2(n-1)/n for all_reduce, (n-1)/n for all_gather and reduce_scatter, and 1 for"
            " broadcast, as in nccl-tests. The times include the calls through Python."
        )
        timed = (block for name in list(self.figures) for block in self._blocks_of(name))
        remarks = [Bullets(self.remarks)] if self.remarks else []
        return [Heading("Bandwidth"), Paragraph(method), *remarks, *timed]

    def _remark(self, position: int, text: str, is_defect: bool) -> None:
        self.remarks.append(f"While it was timed on {self.labels[position]}, {text}.")
        if is_defect and position == 0:  # the candidate's
            self.doubts.append(self.remarks[-1])

    def _blocks_of(self, collective: str) -> Iterator[Block]:
        of_sides, positions = self.figures[collective], range(len(self.labels))
        sizes = sorted({size for figures in of_sides.values() for size in figures})
        bytes_moved = bus_factor(collective, self.ranks) / 1e9
        speeds = [
            {size: size * bytes_moved / timing.median for size, timing in of_sides[n].items()}
            for n in positions
        ]
        rows = [
            [
                size_text(size),
                *(
                    cell
                    for n in positions
                    for cell in _cells(of_sides[n].get(size), speeds[n].get(size))
                ),
                *(_ratio(of_sides[0].get(size), of_sides[n].get(size)) for n in positions[1:]),
            ]
            for size in sizes
        ]
        headings = [
            text for label in self.labels for text in (f"{label}: median, µs", "p99, µs", "GB/s")
        ]
        relative = [f"Time relative to {label}" for label in self.labels[1:]]
        lines = {label: list(map(speeds[n].get, sizes)) for n, label in enumerate(self.labels)}
        yield Plot(f"{collective}: bus bandwidth, GB/s", list(map(size_text, sizes)), lines)
        yield Table([collective, *headings, *relative], rows)


def size_text(size: int) -> str:
    power = min((size.bit_length() - 1) // 10, len(_UNITS) - 1)
    return f"{size / 1024**power:.4g} {_UNITS[power]}"


def _cells(figures: Figures | None, speed: float | None) -> list[str]:
    if not figures:
        return ["-"] * 3
    return [f"{figures.median * 1e6:,.0f}", f"{figures.p99 * 1e6:,.0f}", f"{speed:.3g}"]


def _ratio(candidate: Figures | None, other: Figures | None) -> str:
    return f"{candidate.median / other.median:.2f}" if candidate and other else "-"
