"""What a release is judged on. Whatever is in it and has no result keeps the gate closed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..reports.blocks import counted
from ..results.patterns import Selection, matches_case
from ..results.runs import Run


@dataclass(frozen=True)
class Scope:
    #: Every case that could have been asked for.
    known: tuple[str, ...] = ()
    selection: Selection = field(default_factory=Selection)
    #: Of whole worlds.
    sizes: tuple[int, ...] = ()

    def narrowed(self, run: Run) -> Run:
        results = {
            key: result
            for key, result in run.results.items()
            if result.nproc in self.sizes and result.case in self.selection
        }
        return replace(run, results=results)

    def gaps(self, run: Run) -> Iterator[str]:
        """What was asked for, and is not among these results."""
        asked = [case for case in self.known if case in self.selection]
        present = {(result.case, result.nproc) for result in run.results.values()}
        for size in self.sizes:
            missing = [case for case in asked if (case, size) not in present]
            if missing and missing == asked:
                yield f"Nothing was run at {counted(size, 'rank')}."
            elif missing:
                yield (
                    f"There is no result at {counted(size, 'rank')} for"
                    f" {counted(len(missing), 'case')}, such as {missing[0]}. Add the missing"
                    " results, or choose the cases to judge with --case and --exclude."
                )
        tried = {result.case for result in run.results.values() if result.applies}
        for pattern in self.selection.cases:
            if not any(matches_case(pattern, case) for case in tried):
                yield f"No case of {pattern} was run at these rank counts."
