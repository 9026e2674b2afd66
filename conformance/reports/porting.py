"""Answers "what must my port change?": where two frameworks behave differently."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from conformance.cases.catalogue import catalogue
from conformance.interface.framework import Framework
from conformance.interface.registry import installed_frameworks
from conformance.results.comparison import Comparison, Kind
from conformance.results.result import Result
from conformance.results.status import Status
from conformance.results.uses import AVERAGING, SHARDED_TENSORS, topic_of_case, uses_of_case

from .blocks import Block, Heading, Paragraph, Prose, counted
from .causes import Cause, causes_of
from .changes import by_summary, cautions_of, changed_answers, simplest_of, summary_line
from .one_screen import fitted

#: Where such a topic has no API of its own, the wrapper's stands for it.
_OF_THE_WRAPPER = (
    *("accumulation", "buffers", "casting", "copying", "freezing", "hooks", "join", "tuning"),
    *("several-passes", "static-graph", "structured-outputs", "unused-parameters"),
)


def porting_blocks(comparison: Comparison, lines: int | None) -> list[Block]:
    """The lists get so many `lines`, or all that they need."""
    port = _Port(comparison)
    source, destination = port.frameworks
    worked = [new for _, new in comparison.results_of(Kind.REGRESSED)]
    # What fails on both sides is not the port's doing.
    causes = causes_of(
        change.new
        for change in comparison.changes
        if change.new and not (change.old and change.old.status.is_defect)
    )
    of_operators = [cause for cause in causes if _is_of_sharded_tensors(cause)]
    lacks = by_summary(new for new in worked if new.status is Status.UNSUPPORTED)
    lacks.sort(key=lambda alike: port.topic_of(alike) == SHARDED_TENSORS)
    lists = {
        "Defaults that differ, with no error to tell you": list(port.answers()),
        f"Defects of {destination} that are new to you": [
            port.defect(cause) for cause in causes if cause not in of_operators
        ],
        f"{destination} lacks it, so do without it or write it yourself": list(
            map(port.lack, lacks)
        ),
        "Operators on sharded tensors that fail": list(map(port.defect, of_operators)),
        "Cautions": cautions_of(comparison),
    }
    spared = causes_of(old for old, _ in comparison.results_of(Kind.FIXED))
    alike = counted(len(comparison.of_kind(Kind.SAME)), "case")
    return [
        Heading(f"Porting from {comparison.old_label} to {comparison.new_label}", 1),
        Paragraph(
            f"They behave alike in {alike}. The port leaves behind"
            f" {counted(len(spared), 'defect')} of {source}."
        ),
        *fitted(lists, lines),
    ]


def is_port(comparison: Comparison) -> bool:
    return len(set(_Port(comparison).frameworks)) > 1


class _Port:
    """Each difference has two lines: what differs, and both sides' APIs with what to do."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        runs = comparison.old, comparison.new
        self.frameworks = [next(iter(run.frameworks().values()), "") for run in runs]

    def answers(self) -> Iterator[str]:
        advice = {entry.id: entry.declaration.porting for entry in catalogue()}
        regressed = self._comparison.results_of(Kind.REGRESSED)
        pairs = changed_answers(self._comparison)
        pairs += [(old, new) for old, new in regressed if new.status is Status.OBSERVED]
        source, destination = self.frameworks
        once = {_test_of(old): (old, new) for old, new in reversed(pairs)}.values()
        for old, new in sorted(
            once, key=lambda pair: (not advice.get(_test_of(pair[0])), pair[0].case)
        ):
            answers = f"{source}: {old.summary}. {destination}: {new.summary}."
            what = f"{old.promise or old.case} {answers}"
            yield self._entry(what, topic_of_case(old.case), advice.get(_test_of(old)))

    def defect(self, cause: Cause) -> str:
        what = f"{'/'.join(cause.statuses)}: {cause.title}."
        uses = cause.defect.uses if cause.defect else ()
        topic = uses[0] if uses else self.topic_of(cause.results)
        return self._entry(what, topic, cause.known.workaround if cause.known else None)

    def lack(self, alike: Sequence[Result]) -> str:
        """The other side has no API to name."""
        api = _api_name(self.frameworks[0], self.topic_of(alike))
        return Prose(f"`{api}`: {summary_line(alike)}" if api else summary_line(alike))

    def topic_of(self, results: Sequence[Result]) -> str:
        """Of the APIs that most of these cases use, the one that the other cases use least."""
        counts = _count_uses(result.case for result in results)
        common = [use for use, count in counts.items() if 2 * count > len(results)]
        named = [use for use in common if _api_name(self.frameworks[0], use)]
        if not named:
            return topic_of_case(simplest_of(results).case)
        return max(named, key=lambda use: counts[use] / self._all_uses[use])

    @functools.cached_property
    def _all_uses(self) -> Counter[str]:
        return _count_uses(change.case for change in self._comparison.changes)

    def _entry(self, what: str, topic: str, advice: str | None) -> str:
        old, new = (_api_name(name, topic) for name in self.frameworks)
        change = " ".join(filter(None, [f"`{old}` -> `{new}`." if old and new else "", advice]))
        return Prose(f"{what}\n  {change}" if change else what)


def _api_name(name: str, topic: str) -> str:
    framework = installed_frameworks().get(name)
    names = framework.api_names if isinstance(framework, Framework) else {}
    return names.get(topic) or (names.get(AVERAGING, "") if topic in _OF_THE_WRAPPER else "")


def _count_uses(cases: Iterable[str]) -> Counter[str]:
    return Counter(use for case in cases for use in uses_of_case(case))


def _is_of_sharded_tensors(cause: Cause) -> bool:
    return bool(cause.defect and SHARDED_TENSORS in cause.defect.uses)


def _test_of(result: Result) -> str:
    return result.case.partition("[")[0]
