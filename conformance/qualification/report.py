"""The report that is attached to a release."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ..cases.catalogue import case_ids
from ..reports.blocks import Block, Bullets, Heading, Paragraph, Table, counted, section
from ..reports.changes import changes_table
from ..reports.files import write_file
from ..reports.junit import JunitCase, junit_xml
from ..reports.markdown import markdown
from ..reports.matrix import Matrix, setups_table
from ..reports.pages.html import matrix_page
from ..results.comparison import Kind
from ..results.merging import side_by_side
from ..results.patterns import no_match
from ..results.result import Result
from ..results.status import Status
from ..results.writer import set_aside
from .verdict import Concern, Effect, Origin, Qualification, Verdict

_DEFECT_SECTIONS = {
    Origin.REGRESSION: "Regressions",
    Origin.NEW: "Other new defects",
    Origin.INHERITED: "Inherited defects",
    Origin.UNKNOWN: "Defects without a baseline",
}
_OUTCOMES = {Effect.REJECTS: "failure", Effect.DOUBT: "error"}


class Report:
    """`speed` is a section of its own, and `packages` are the candidate's, by name."""

    def __init__(
        self, qualification: Qualification, speed: Sequence[Block], packages: Mapping[str, str]
    ) -> None:
        self._judged = qualification
        self._speed = speed
        self._packages = packages
        ((self._label, self._setup),) = qualification.candidate.setups.items()
        against = f" against {c.old_label}" if (c := qualification.comparison) else ""
        self.title = f"{_headline(qualification)}: {self._label}{against}"

    def brief(self) -> list[Block]:
        """The verdict's reasons and its scope."""
        confounders = self._judged.comparison.confounders() if self._judged.comparison else []
        return [
            *section("Reasons", Bullets(list(self._reasons()))),
            *section("Scope", Bullets(list(self._scope()))),
            *section("Cautions", Bullets([*confounders, *self._waiver_cautions()])),
        ]

    def write(self, folder: Path) -> None:
        judged = self._judged
        sides = {"baseline": judged.baseline, "candidate": judged.candidate}
        run = side_by_side({role: side for role, side in sides.items() if side})
        body = [*self.brief(), *self._details()]
        environments = section("Environments", setups_table(run))
        write_file(
            folder / "qualification.md", markdown([Heading(self.title, 1), *body, *environments])
        )
        write_file(folder / "qualification.html", matrix_page(Matrix(run), self.title, body))
        write_file(folder / "qualification.xml", junit_xml(self._tests()))

    def _waiver_cautions(self) -> Iterator[str]:
        judged, cases = self._judged, self._judged.scope.known
        unused = judged.unused_waivers()
        for waiver in judged.waivers:
            if waiver in unused:
                why = waiver.why_unused(judged.in_scope, cases)
                yield f"The waiver at {waiver.place} excuses nothing: {why}"
            else:
                for pattern in waiver.coverage.dead_patterns(cases):
                    yield f"In the waiver at {waiver.place}, {no_match(pattern, cases)}"

    def _reasons(self) -> Iterator[str]:
        judged = self._judged
        rejecting = sorted(
            judged.having(Effect.REJECTS), key=lambda f: f.origin is not Origin.REGRESSION
        )
        for concern in rejecting:
            kind = "Regression" if concern.origin is Origin.REGRESSION else "A must fails"
            yield (
                f"{kind}: {_name(concern.result)} is {concern.result.status}."
                f" {_cause(concern.result)}"
            )
        yield from (*judged.rejections, *judged.gaps(), *judged.doubts)
        for concern in judged.having(Effect.DOUBT):
            yield f"No firm verdict: {_name(concern.result)} {_doubt(concern)}"
        waived = judged.having(Effect.WAIVED)
        if not (rejecting or judged.having(Effect.DOUBT) or judged.gaps()):
            yield from ["Only waived cases fail this gate."] if waived else self._what_holds()
        for concern in waived:
            result = concern.result
            yield f"Under a waiver: {_name(result)} is {result.status}. {concern.waiver}"
        for concern in judged.having(Effect.NONE):
            if concern.origin is Origin.NEW:
                yield (
                    f"New, but outside this gate: {_name(concern.result)} is"
                    f" {concern.result.status}."
                )
        for effect, fate in ((Effect.WAIVED, "Waived"), (Effect.NONE, "In all, outside this gate")):
            if count := len(judged.having(effect)):
                yield f"{fate}: {counted(count, 'defect')}."

    def _what_holds(self) -> Iterator[str]:
        has_musts = any(result.level == "must" for result in self._judged.in_scope)
        if has_musts and not self._judged.regressions_only:
            yield "No must case fails."
        if self._judged.baseline:
            yield "Nothing that passed on the baseline fails."

    def _scope(self) -> Iterator[str]:
        judged = self._judged
        results = judged.in_scope
        gate = "must cases and regressions" if judged.baseline else "must cases, with no baseline"
        yield f"Gate: {'regressions only' if judged.regressions_only else gate}."
        if kind := judged.scope.selection.kind:
            hint = " Others need new interpreters or long waits." * judged.scope.selection.quick
            yield f"Only {kind} are judged.{hint}"
        sizes = ", ".join(map(str, sorted({result.nproc for result in results}))) or "none"
        yield f"Device: {self._setup.device or 'not recorded'}. Rank counts: {sizes}."
        if self._setup.was_resumed:
            yield "The run was resumed, so the exit of its interrupted ranks was never seen."
        counts = Counter(result.status for result in results)
        yield f"Results: {', '.join(f'{counts[s]} {s}' for s in Status if counts[s]) or 'none'}."
        ran = {result.case for result in judged.candidate.results.values()}
        catalogue = set(case_ids(judged.scope.subjects))
        if catalogue - ran:
            all_cases = counted(len(catalogue), "case")
            yield f"Only {len(catalogue & ran):,} of the catalogue's {all_cases} were run."
        if others := ran - {result.case for result in results}:
            yield f"Left out, because they need other rank counts: {counted(len(others), 'case')}."
        if unsupported := self._unsupported():
            yield f"Unsupported, and so not tested: {'; '.join(unsupported)}."
        if scenarios := sorted({result.stands_in for result in results if result.stands_in}):
            yield f"On CPU, some cases only stand in for {'; '.join(scenarios)}."

    def _unsupported(self) -> dict[str, dict[str, None]]:
        tests: dict[str, dict[str, None]] = defaultdict(dict)
        for result in sorted(self._judged.in_scope, key=lambda result: result.key):
            if result.status is Status.UNSUPPORTED:
                tests[result.summary][result.case.partition("[")[0]] = None
        return tests

    def _details(self) -> Iterator[Block]:
        defects = [
            concern
            for concern in self._judged.concerns
            if concern.result.status.is_defect or concern.origin is Origin.REGRESSION
        ]
        for origin, title in _DEFECT_SECTIONS.items():
            rows = [_row(concern) for concern in defects if concern.origin is origin]
            headings = ["Case", "Level", "Baseline", "Candidate", "Effect", "Cause"]
            yield from section(title, Table(headings, rows))
        if comparison := self._judged.comparison:
            others = [
                c for c in comparison.of_kind(Kind.CHANGED) if c.new and not c.new.status.is_defect
            ]
            yield from section("Fixed", changes_table(comparison.of_kind(Kind.FIXED)))
            yield from section("Other changes", changes_table(others))
        yield from self._speed
        unsupported = [[why, ", ".join(tests)] for why, tests in self._unsupported().items()]
        yield from section("Unsupported", Table(["Why", "Tests"], unsupported))
        if self._packages:
            yield Heading("The candidate's packages")
            yield Paragraph(
                ", ".join(f"{name}=={version}" for name, version in self._packages.items())
            )

    def _tests(self) -> Iterator[JunitCase]:
        judged = self._judged
        outcome = {"NOT_QUALIFIED": "failure", "INCONCLUSIVE": "error"}.get(judged.verdict.name, "")
        yield JunitCase(
            "qualification",
            "qualification",
            "verdict",
            outcome,
            self.title,
            "\n".join(self._reasons()),
        )
        concerns = {concern.result.key: concern for concern in judged.concerns}
        for result in judged.candidate.results.values():
            if concern := concerns.get(result.key):
                outcome = _OUTCOMES.get(concern.effect, "skipped")
                yield JunitCase.of(result, judged.candidate, outcome, f"({_effect(concern)})")
            else:
                has_run = result.status in (Status.PASS, Status.OBSERVED)
                yield JunitCase.of(result, judged.candidate, "" if has_run else "skipped")


def set_earlier_reports_aside(folder: Path) -> None:
    """A run that ends early must not leave another run's verdict in the place of its own."""
    for suffix in (".html", ".md", ".xml"):
        set_aside(folder / f"qualification{suffix}")


def _headline(judged: Qualification) -> str:
    """A QUALIFIED says what it rests on."""
    if judged.verdict is not Verdict.QUALIFIED:
        return str(judged.verdict.value)
    waivers, tried = judged.used_waivers(), {result.case for result in judged.in_scope}
    limits = [
        f"with {counted(len(waivers), 'waiver')}" * bool(waivers),
        f"on {len(tried):,} of {counted(len({*judged.scope.known, *tried}), 'case')}",
        f"{judged.scope.selection.kind} only" * bool(judged.scope.selection.kind),
        "for regressions only" * judged.regressions_only,
    ]
    return f"{judged.verdict.value} {', '.join(filter(None, limits))}"


def _name(result: Result) -> str:
    return f"{result.case} at {counted(result.nproc, 'rank')}"


def _cause(result: Result) -> str:
    """A known issue explains a defect here, and does not excuse it."""
    if result.recorded_issue:
        return result.recorded_issue.cause
    return f"{result.promise or ''} Seen: {result.summary}".strip()


def _doubt(concern: Concern) -> str:
    result = concern.result
    if not result.has_verdict:
        return f"is {result.status}: {result.summary}"
    if result.flaky:
        return f"is flaky: {', '.join(f'{n} {status}' for status, n in result.attempts.items())}."
    if result.is_race:
        return f"is {result.status}, but differs from run to run. {_cause(result)}"
    if concern.origin is Origin.UNKNOWN:
        return f"is {result.status}, and the baseline has no firm verdict on it."
    return f"is {result.status}, but that was not confirmed in fresh processes."


def _effect(concern: Concern) -> str:
    waiver = concern.waiver if concern.effect is Effect.WAIVED else None
    return f"waived: {waiver}" if waiver else concern.effect.value


def _row(concern: Concern) -> list[str]:
    result, before = concern.result, concern.baseline.behaviour if concern.baseline else "-"
    return [
        _name(result),
        result.level or "",
        before,
        result.behaviour,
        _effect(concern),
        _cause(result),
    ]
