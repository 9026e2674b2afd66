"""The report that is attached to a release."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from conformance.reports.blocks import Block, Bullets, Heading, Paragraph, Prose, Table, section
from conformance.reports.causes import Cause, causes_of
from conformance.reports.changes import changes_table
from conformance.reports.files import write_file
from conformance.reports.junit import JunitCase, column_names, junit_xml
from conformance.reports.markdown import markdown
from conformance.reports.matrix import Matrix, setups_table
from conformance.reports.pages.html import qualification_page
from conformance.reports.warnings import warnings_of
from conformance.results.comparison import Kind
from conformance.results.merging import side_by_side
from conformance.results.result import Result
from conformance.results.status import Status
from conformance.results.writer import keep_as_numbered

from .gate import Concern, Effect, Offence, Origin
from .reasons import name_of, outside_the_gate, reasons_of, scope_of, waiver_cautions
from .summary import Summary
from .verdict import Qualification

_DEFECT_SECTIONS = {
    Origin.REGRESSION: "Regressions",
    Origin.NEW: "Other new defects",
    Origin.INHERITED: "Inherited defects",
    Origin.UNKNOWN: "Defects without a baseline",
}
_REFUSAL_SECTIONS = {
    Offence.LOST_SUPPORT: "Lost support",
    Offence.REFUSAL: "Required cases that are refused",
}
_OUTCOMES = {Effect.REJECTS: "failure", Effect.DOUBT: "error"}
#: By a section's title, its defects, each with what it does to the verdict.
Defects = dict[str, list[tuple[Cause, str]]]


class Report:
    """`speed` is a section of its own, and `packages` are the candidate's, by name."""

    def __init__(
        self,
        qualification: Qualification,
        speed: Sequence[Block],
        packages: Mapping[str, str],
        cautions: Sequence[str] = (),
    ) -> None:
        self._judged, self._summary = qualification, Summary(qualification)
        self._speed, self._packages, self._cautions = speed, packages, cautions

    def brief(self) -> list[Block]:
        """What changed, the verdict's reasons and its scope."""
        warnings = section("Warnings", Bullets(self._warnings()))
        return [Heading(self._summary.changes), *self._reasons(), *self._scope(), *warnings]

    def conclusion(self) -> list[Block]:
        summary = self._summary
        return [Paragraph(f"{summary.changes}. {summary.next_step}"), Heading(summary.title)]

    def write(self, folder: Path) -> None:
        judged, summary, defects = self._judged, self._summary, self._defects()
        sides = {"baseline": judged.baseline, "candidate": judged.candidate}
        run = side_by_side({role: side for role, side in sides.items() if side})
        rest, appendix = [*self._changes(), *self._scope()], list(self._appendix())
        blocks = [
            Heading(summary.title, 1),
            Paragraph(f"{summary.changes}. Tested on {summary.date}: {summary.scope}."),
            Paragraph(Prose(f"Next step: {summary.next_step}")),
            *self._reasons(),
            *(block for title in defects for block in section(title, _table(defects[title]))),
            *rest,
            *section("Warnings", Bullets(self._warnings())),
            *appendix,
            *section("Environments", setups_table(run)),
        ]
        # The page gets its warnings from the matrix.
        reasons = [
            replace(reason, result=reason.result and self._in_its_column(reason.result))
            for reason in reasons_of(judged)
        ]
        after = [*self._outside(), *rest, *appendix]
        page = qualification_page(Matrix(run), summary, reasons, defects, after)
        write_file(folder / "qualification.md", markdown(blocks))
        write_file(folder / "qualification.html", page)
        write_file(folder / "qualification.xml", junit_xml(self._tests()))

    def _reasons(self) -> list[Block]:
        reasons = [reason.text for reason in reasons_of(self._judged)]
        return [*section("Reasons", Bullets(reasons)), *self._outside()]

    def _outside(self) -> list[Block]:
        return section("Outside the gate", Bullets(list(outside_the_gate(self._judged))))

    def _scope(self) -> list[Block]:
        scope = Bullets(list(scope_of(self._judged)))
        return [*section("Scope", scope), *section("Cautions", Bullets(self._all_cautions()))]

    def _all_cautions(self) -> list[str]:
        judged = self._judged
        confounders = judged.comparison.confounders() if judged.comparison else []
        return [*confounders, *waiver_cautions(judged), *self._cautions]

    def _warnings(self) -> list[str]:
        sides = filter(None, (self._judged.candidate, self._judged.baseline))
        return [warning for side in sides for warning in warnings_of(side)]

    def _in_its_column(self, result: Result) -> Result:
        """With the name that the candidate has on the page, so that a link finds it."""
        return replace(result, target=f"{self._summary.label} (candidate)")

    def _defects(self) -> Defects:
        groups = defaultdict(list)
        passes = [self._in_its_column(r) for r in self._judged.in_scope if r.status is Status.PASS]
        for concern in sorted(self._judged.defects, key=lambda c: list(Effect).index(c.effect)):
            groups[concern.origin, _effect(concern)].append(self._in_its_column(concern.result))
        found: Defects = {title: [] for title in _DEFECT_SECTIONS.values()}
        for (origin, effect), results in groups.items():
            found[_DEFECT_SECTIONS[origin]] += [(c, effect) for c in causes_of([*results, *passes])]
        return {title: listed for title, listed in found.items() if listed}

    def _changes(self) -> Iterator[Block]:
        for offence, title in _REFUSAL_SECTIONS.items():
            refusals = self._judged.about(offence)
            rows = [[name_of(c.result), _effect(c), c.result.summary] for c in refusals]
            yield from section(title, Table(["Case", "Effect", "Why"], rows))
        answers = [
            [name_of(c.result), _effect(c), c.earlier.summary, c.result.summary]
            for c in self._judged.about(Offence.CHANGE)
            if c.earlier
        ]
        yield from section("Changed behaviour", Table(["Case", "Effect", "Before", "Now"], answers))
        if comparison := self._judged.comparison:
            shown = {concern.result.key for concern in self._judged.concerns}
            changes = comparison.of_kind(Kind.CHANGED)
            others = [change for change in changes if change.new and change.new.key not in shown]
            for kind in (Kind.FIXED, Kind.SUPPORTED):
                yield from section(kind.value.capitalize(), changes_table(comparison.of_kind(kind)))
            yield from section("Other changes", changes_table(others))
        yield from self._speed

    def _appendix(self) -> Iterator[Block]:
        tests: dict[str, dict[str, None]] = defaultdict(dict)
        for result in sorted(self._judged.in_scope, key=lambda result: result.key):
            if result.status is Status.UNSUPPORTED:
                tests[result.summary][result.case.partition("[")[0]] = None
        rows = [[why, ", ".join(names)] for why, names in tests.items()]
        yield from section("Unsupported", Table(["Why", "Tests"], rows))
        if self._packages:
            yield Heading("The candidate's packages")
            yield Paragraph(
                ", ".join(f"{name}=={version}" for name, version in self._packages.items())
            )

    def _tests(self) -> Iterator[JunitCase]:
        judged, run = self._judged, self._judged.candidate
        outcome = {"NOT_QUALIFIED": "failure", "INCONCLUSIVE": "error"}.get(judged.verdict.name, "")
        summary = self._summary
        reasons = [*(reason.text for reason in reasons_of(judged)), *outside_the_gate(judged)]
        text = "\n".join([summary.changes, *reasons, summary.next_step])
        limits = [*scope_of(judged), *self._all_cautions(), *self._warnings()]
        yield JunitCase(
            suite="qualification",
            classname="qualification",
            name="verdict",
            outcome=outcome,
            message=summary.title,
            details=text,
            output="\n".join([summary.title, text, *limits]),
        )
        concerns = {concern.result.key: concern for concern in judged.concerns}
        columns = column_names(run)
        for result in run.results.values():
            outcome = "" if result.status in (Status.PASS, Status.OBSERVED) else "skipped"
            remark = ""
            if concern := concerns.get(result.key):
                outcome, remark = _OUTCOMES.get(concern.effect, "skipped"), f"({_effect(concern)})"
            yield JunitCase.of(result, run, columns[result.target], outcome, remark)


def set_earlier_reports_aside(folder: Path) -> None:
    """A run that ends early must not leave another run's verdict in the place of its own."""
    for suffix in (".html", ".md", ".xml"):
        keep_as_numbered(folder / f"qualification{suffix}")


def _effect(concern: Concern) -> str:
    waiver = concern.waiver if concern.effect is Effect.WAIVED else None
    return f"waived: {waiver}" if waiver else concern.effect.value


def _table(defects: list[tuple[Cause, str]]) -> Table:
    rows = [
        [
            ", ".join(sorted(cause.examples)),
            cause.level,
            ", ".join(cause.statuses),
            effect,
            cause.text,
            Prose(cause.known.workaround or "") if cause.known else "",
        ]
        for cause, effect in defects
    ]
    return Table(["Cases", "Level", "Status", "Effect", "Cause", "Workaround"], rows)
