"""Fills the pages."""

import functools
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from conformance.reports import activities, trend
from conformance.reports import matrix as matrices
from conformance.reports.blocks import Block, counted
from conformance.reports.causes import Cause
from conformance.reports.left_out import left_out_table
from conformance.reports.matrix import Matrix
from conformance.results.confirmed_scripts import script_of
from conformance.results.redaction import printable
from conformance.results.result import Result
from conformance.results.status import Status
from conformance.results.trends import Trend
from conformance.results.uses import vocabulary

from .packing import packed
from .pairs import Pair, pairs_of

#: The most entries of any list that is not paged. The grid has them all.
_MOST_LISTED = 400
#: What a reader can filter the defects by.
_KINDS = {
    "ordinary": "ordinary training can meet it",
    "silent": "silent",
    "new": "not a known issue",
    "required": "breaks a required case",
}
_CODE = re.compile(r"`+([^`]+)`+")


def matrix_page(matrix: Matrix) -> str:
    facts = _facts_of(matrix, list(pairs_of(matrix)))
    return _render("matrix.html", title=matrices.TITLE, has_cards=True, **facts)


def qualification_page(
    matrix: Matrix,
    summary: Any,
    reasons: Sequence[Any],
    defects: Mapping[str, Sequence[tuple[Cause, str]]],
    rest: Sequence[Block],
) -> str:
    """The matrix follows all the others. Each reason has a `text`, and perhaps a `result`."""
    parts = {"summary": summary, "reasons": reasons, "defects": defects, "rest": rest}
    facts = _facts_of(matrix, pairs=[])
    return _render("qualification.html", title=summary.title, has_cards=False, **parts, **facts)


def trend_page(trends: Sequence[Trend], gaps: Sequence[str]) -> str:
    return _render("trend.html", title="Trend", trends=trends, gaps=gaps, words=trend)


def _facts_of(matrix: Matrix, pairs: Sequence[Pair]) -> dict[str, Any]:
    return {
        "matrix": matrix,
        "pairs": pairs,
        "used_statuses": {result.status for result in matrix.results},
        "data": packed(matrix, pairs),
    }


def _view(**changes: object) -> str:
    """A link that changes these parts of the page's view."""
    return f"#{urlencode(changes, errors='replace')}"


def _link(result: Result) -> str:
    return _view(case=result.case, target=result.target, nproc=result.nproc)


def _links(results: Mapping[str, Result], targets: Sequence[str]) -> dict[int, str]:
    return {targets.index(target): _link(result) for target, result in results.items()}


def _card_facts(cause: Cause, targets: Sequence[str]) -> dict[str, Any]:
    """What the filters ask of a defect. Targets go by their positions."""
    by_activity = defaultdict(list)
    for name, target in sorted(activities.places_of(cause)):
        by_activity[name].append(targets.index(target))
    is_of_kind = {
        "ordinary": cause.is_ordinary,
        "silent": "wrong" in cause.statuses,
        "new": not cause.known,
        "required": cause.level == "must",
    }
    return {
        "columns": list(map(targets.index, cause.targets)),
        "activities": by_activity,
        "kinds": [kind for kind in _KINDS if is_of_kind[kind]],
    }


def _words_for(cause: Cause) -> str:
    """A search finds a defect by its id, and by any word for what it needs."""
    uses = cause.defect.uses if cause.defect else ()
    words = (word for use in uses for word in (use, *vocabulary()[use].synonyms))
    return " ".join([cause.defect.id if cause.defect else "", *words])


def _render(name: str, **facts: Any) -> str:
    return _environment().get_template(name).render(**facts)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(code_spans=_CODE.split, counted=counted)
    environment.globals.update(
        matrices=matrices,
        statuses=list(Status),
        bar_order=sorted(
            Status, key=lambda status: status.is_untested or status is Status.OBSERVED
        ),
        most=_MOST_LISTED,
        link=_link,
        left_out_table=left_out_table,
        links=_links,
        view=_view,
        activities=activities,
        kinds=_KINDS,
        card_facts=_card_facts,
        words_for=_words_for,
        script_of=script_of,
    )
    return environment
