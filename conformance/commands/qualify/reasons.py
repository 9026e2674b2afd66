"""Why a qualification has its verdict, and what that covers. Like results share a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from conformance.reports.blocks import Prose, counted
from conformance.reports.causes import recorded_cause
from conformance.results.patterns import no_match
from conformance.results.redaction import shortened
from conformance.results.result import Result
from conformance.results.signatures import without_numbers
from conformance.results.status import Status

from .gate import Concern, Effect, Offence, Origin
from .verdict import Qualification

_VERBS = {Status.ERROR: "raises an exception", Status.CRASH: "crashes", Status.HANG: "hangs"}


@dataclass(frozen=True)
class Reason:
    text: str
    #: The first of those that it speaks of.
    result: Result | None = None


def reasons_of(judged: Qualification) -> Iterator[Reason]:
    """Only what decides the verdict."""
    rejecting = sorted(judged.having(Effect.REJECTS), key=lambda c: list(Origin).index(c.origin))
    for alike in _alike(rejecting, _cause_within_offence):
        first = alike[0]
        text = f"{_offence(first)}: {_what_happens(alike)} {_evidence(first)}"
        yield Reason(Prose(text) if first.result.explanation else text, first.result)
    yield from map(Reason, (*judged.rejections, *judged.gaps(), *judged.doubts))
    doubt = partial(_doubt, has_baseline=judged.baseline is not None)
    for alike in _alike(judged.having(Effect.DOUBT), doubt):
        text = f"No firm verdict: {name_of(alike[0].result)}{_like(alike)} is {doubt(alike[0])}"
        yield Reason(text, alike[0].result)
    waived = judged.having(Effect.WAIVED)
    if not (rejecting or judged.having(Effect.DOUBT) or judged.gaps()):
        holding = ["Only waived cases fail this gate."] if waived else _what_holds(judged)
        yield from map(Reason, holding)
    for alike in _alike(
        waived, lambda concern: f"{concern.result.status} {concern.waiver}", keeps_numbers=True
    ):
        yield Reason(f"Under a waiver: {_what_happens(alike)} {alike[0].waiver}", alike[0].result)
    if waived:
        yield Reason(f"Waived: {_count_of(waived)}.")


def outside_the_gate(judged: Qualification) -> Iterator[str]:
    """What was seen, and has no say in the verdict."""
    outside = judged.having(Effect.NONE)
    new = (concern for concern in outside if concern.origin is Origin.NEW)
    for alike in _alike(new, _cause_within_offence):
        yield f"New, but outside this gate: {_what_happens(alike)}"
    if outside:
        yield f"In all, outside this gate: {_count_of(outside)}."


def _count_of(concerns: Sequence[Concern]) -> str:
    are_defects = all(concern.offence is Offence.DEFECT for concern in concerns)
    return counted(len(concerns), "defect" if are_defects else "result")


def _cause_within_offence(concern: Concern) -> str:
    cause = " ".join(recorded_cause(concern.result)) or _evidence(concern)
    return f"{_offence(concern)} {cause}"


def scope_of(judged: Qualification) -> Iterator[str]:
    results, selection = judged.in_scope, judged.scope.selection
    (setup,) = judged.candidate.setups.values()
    yield _gate(judged)
    if selection.kind:
        hint = " Others need new interpreters or long waits." if selection.quick else ""
        yield f"Only {selection.kind} are judged.{hint}"
    sizes = ", ".join(map(str, sorted({result.nproc for result in results}))) or "none"
    yield f"Device: {setup.device or 'not recorded'}. Rank counts: {sizes}."
    if setup.was_resumed:
        yield "The run was resumed, so the exit of its interrupted ranks was never seen."
    counts = Counter(result.status for result in results)
    yield f"Results: {', '.join(f'{counts[s]:,} {s}' for s in Status if counts[s]) or 'none'}."
    ran = {result.case for result in judged.candidate.results.values()}
    tested, known = judged.share_tested
    if tested < known:
        yield f"Only {tested:,} of the catalogue's {counted(known, 'case')} were tested."
    stored = [setup, *([judged.comparison.old_setup] if judged.comparison else [])]
    if later := [n for n in selection.excluded if any(n in side.later_cases for side in stored)]:
        names = dict.fromkeys(re.sub(r"(?s)(.*)\{.*", r"some of \1", pattern) for pattern in later)
        yield f"Left out, because the stored results are older than they: {', '.join(names)}."
    if others := ran - {result.case for result in results}:
        yield f"Left out, because they need other rank counts: {counted(len(others), 'case')}."
    if count := counts[Status.UNSUPPORTED]:
        yield f"Unsupported, and so not tested: {counted(count, 'case')}. The report says why."
    if count := counts[Status.SKIPPED]:
        yield f"Skipped, and so not tested: {counted(count, 'case')}."
    if scenarios := sorted({result.stands_in for result in results if result.stands_in}):
        yield f"On CPU, some cases only stand in for {'; '.join(scenarios)}."


def waiver_cautions(judged: Qualification) -> Iterator[str]:
    unused, cases = judged.unused_waivers(), judged.scope.known
    for waiver in judged.waivers:
        if waiver in unused:
            why = waiver.why_unused(judged.in_scope, cases)
            yield f"The waiver at {waiver.place} excuses nothing: {why}"
        else:
            for pattern in waiver.applies_to.dead_patterns(cases):
                yield f"In the waiver at {waiver.place}, {no_match(pattern, cases)}"


def name_of(result: Result) -> str:
    return f"{result.case} at {counted(result.nproc, 'rank')}"


def _alike(
    concerns: Iterable[Concern], text_of: Callable[[Concern], str], keeps_numbers: bool = False
) -> Iterable[list[Concern]]:
    groups = defaultdict(list)
    for concern in concerns:
        text = text_of(concern)
        groups[concern.result.status, text if keeps_numbers else without_numbers(text)].append(
            concern
        )
    return groups.values()


def _what_happens(concerns: Sequence[Concern]) -> str:
    first, *others = (concern.result for concern in concerns)
    more = f" The same goes for {_some(others)}." if others else ""
    verb = _VERBS.get(first.status, f"is {first.status}")
    if first.status is Status.OBSERVED:
        verb = f'answers "{shortened(first.summary, 80)}"'
    return f"{name_of(first)} {verb}.{more}"


def _like(concerns: Sequence[Concern]) -> str:
    return f", like {_some([concern.result for concern in concerns[1:]])}," if concerns[1:] else ""


def _some(results: Sequence[Result]) -> str:
    if len(results) > 2:
        return counted(len(results), "more case")
    return " and ".join(map(name_of, results))


def _offence(concern: Concern) -> str:
    inherited = ", as on the baseline" if concern.origin is Origin.INHERITED else ""
    if concern.offence is Offence.LOST_SUPPORT:
        return "Lost support"
    if concern.origin is Origin.REGRESSION:
        return "Regression"
    if concern.offence is Offence.CHANGE:
        return "Changed behaviour"
    if concern.offence is Offence.REFUSAL:
        return f"A required case is refused{inherited}, and no lack is declared"
    if concern.result.level == "must":
        return f"A required case fails{inherited}"
    return "A new defect"


def _evidence(concern: Concern) -> str:
    result, earlier = concern.result, concern.earlier
    if concern.offence is Offence.CHANGE and earlier:
        answer = shortened(earlier.summary, 80)
        return f'On {earlier.target} it was "{answer}". {result.promise or ""}'.rstrip()
    if concern.offence is Offence.LOST_SUPPORT and concern.origin is not Origin.REGRESSION:
        return f"It works on {earlier.target if earlier else result.lost_from}. {_cause(result)}"
    if concern.origin is Origin.NEW and earlier and earlier.signature:
        return f"On the baseline it fails in another way. {_cause(result)}"
    return _cause(result)


def _gate(judged: Qualification) -> str:
    if judged.regressions_only:
        return (
            "Gate: regressions only. What passed on the baseline must still pass, and no failure"
            " or answer may change."
        )
    rest = "and so must all that passed on the baseline" if judged.baseline else "with no baseline"
    return (
        f"Gate: the required cases (level must) must pass, {rest}. A new defect that nothing"
        " recorded explains rejects at any level."
    )


def _what_holds(judged: Qualification) -> Iterator[str]:
    if any(result.level == "must" for result in judged.in_scope) and not judged.regressions_only:
        yield "No required case fails."
    if not judged.comparison:
        yield "No case fails for a cause that nobody has recorded."
    if judged.comparison:
        is_corrected = any(change.is_corrected for change in judged.comparison.changes)
        but = ", apart from cases that the suite has since corrected" if is_corrected else ""
        yield f"Nothing that passed on the baseline fails{but}."


def _cause(result: Result) -> str:
    """A known issue explains a defect here, and does not excuse it."""
    if result.explanation:
        return result.explanation.cause
    return f"Seen: {result.summary.rstrip('.')}."


def _doubt(concern: Concern, has_baseline: bool) -> str:
    result = concern.result
    if not result.has_verdict:
        return f"{result.status}: {result.summary}"
    if concern.offence is Offence.REFUSAL:
        return f"required, and was refused in an older or unconfirmed run: {result.summary}"
    if result.flaky:
        return f"flaky: {', '.join(f'{n} {status}' for status, n in result.attempts.items())}."
    if result.is_race:
        return f"{result.status}, but that differs from run to run. {_cause(result)}"
    if has_baseline and concern.origin is Origin.UNKNOWN:
        return f"{result.status}, and the baseline has no firm verdict there."
    return f"{result.status}, but that was not confirmed in fresh processes."
