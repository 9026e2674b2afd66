"""A script's result on one screen. The report has the rest."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from conformance.results.result import THREAD_HEADING, RankReport, Result

#: Besides the headline and the next steps.
_MOST_LINES, _LINE_LENGTH = 22, 400
_DEEPEST = 5
_FRAME = re.compile(r'File "(.*)", line (\d+),? in (.*)')
#: A thread whose innermost frame is here waits for work.
_IDLE = re.compile(r"(threading|queue|selectors|socket|connection|concurrent/futures/thread)\.py:")


@dataclass
class _Passage:
    text: str
    #: What matters most comes last.
    items: list[str] = field(default_factory=list)

    def lines(self, depth: int) -> list[str]:
        shown = [f"    {item}" for item in self.items[-depth:]] if depth else []
        return [self.text, *shown] if shown or not self.items else []


def script_findings(result: Result, closing: list[str]) -> list[str]:
    """`closing` are lines that are never left out."""
    passages = [*_states(result), *_details(result)]
    stacks = {
        tuple(thread.items): thread for rank in result.ranks[::-1] for thread in _stacks(rank)
    }
    passages += list(stacks.values())[::-1][:3]
    for depth in range(_DEEPEST, -1, -1):
        lines = [line[:_LINE_LENGTH] for passage in passages for line in passage.lines(depth)]
        if len(lines) + len(closing) <= _MOST_LINES:
            break
    return [*lines, *closing]


def _states(result: Result) -> Iterator[_Passage]:
    names = defaultdict(list)
    for rank in result.ranks:
        names[rank.headline].append(rank.name)
    return (_Passage(f"{', '.join(ranks)}  {headline}") for headline, ranks in names.items())


def _details(result: Result) -> Iterator[_Passage]:
    """Of ranks that made the same last calls, the first stands for all."""
    passages: list[_Passage] = []
    for line in result.details.splitlines():
        if line.startswith(" ") and passages:
            passages[-1].items.append(line.strip())
        else:
            passages.append(_Passage(line))
    for position, passage in enumerate(passages):
        is_repeated = any(earlier.items == passage.items for earlier in passages[:position])
        if not (passage.items and is_repeated):
            yield passage


def _stacks(rank: RankReport) -> Iterator[_Passage]:
    """A dump lists the main thread last, and its innermost frame first."""
    lead, *threads = THREAD_HEADING.split("" if rank.set_aside else rank.stack)
    *others, main = [_frames(thread)[::-1] for thread in threads] or [_frames(lead)]
    busy = (frames for frames in others if frames and not _IDLE.search(frames[-1]))
    yield from (_Passage(f"{rank.name}, another thread:", frames) for frames in busy)
    if main:
        yield _Passage(f"{rank.name} stack:", main)
    elif rank.native_stack and not rank.set_aside:
        yield _Passage(
            f"{rank.name} native stack:", rank.native_stack.splitlines()[:_DEEPEST][::-1]
        )


def _frames(text: str) -> list[str]:
    return [f"{file}:{line} in {function}" for file, line, function in _FRAME.findall(text)]
