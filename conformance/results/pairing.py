"""Which targets of two runs are compared."""

from conformance.errors import SetupError
from conformance.interface.registry import canonical_name

from .comparison import Comparison
from .runs import Run


def choose_target(run: Run, wanted: str, source: object, strategy: str = "") -> Run:
    """The one target that has this label, or this framework and perhaps version.

    Among several, it is the one with the `strategy`.
    """
    labels = {result.target: result for result in run.results.values()}
    build, _, named_strategy = wanted.lower().partition(":")
    name, equals, version = build.partition("==")
    release = canonical_name(name) + equals + version
    matching = [
        label
        for label, result in labels.items()
        if release in ("", result.framework, f"{result.framework}=={result.release}")
        and named_strategy in ("", result.strategy)
    ]
    if wanted in labels:
        matching = [wanted]
    matching = [label for label in matching if labels[label].strategy == strategy] or matching
    if len(matching) != 1:
        problem = "several targets" if matching else "no results"
        raise SetupError(
            f"{source} has {problem}{f' for {wanted}' if wanted else ''}."
            f" Its targets: {', '.join(labels) or 'none'}."
        )
    return run.only(matching[0])


def pair_targets(old: Run, new: Run) -> tuple[list[Comparison], list[str]]:
    """Pair by label, then by framework and strategy. Also return the labels without a partner."""
    before, after = _kinds(old), _kinds(new)
    pairs = {label: label for label in before if label in after}
    if len(before) == len(after) == 1:
        pairs = dict(zip(before, after, strict=True))
    for kind in dict.fromkeys(before.values()):
        olds = [label for label in before if before[label] == kind and label not in pairs]
        news = [label for label in after if after[label] == kind and label not in pairs.values()]
        if len(olds) == len(news) == 1:
            pairs[olds[0]] = news[0]
        elif olds and news:
            raise SetupError(
                f"cannot tell which of {', '.join(olds)} goes with which of {', '.join(news)};"
                " choose with --old-target and --new-target"
            )
    alone = [label for label in before if label not in pairs]
    alone += [label for label in after if label not in pairs.values()]
    return [Comparison(old.only(a), new.only(b)) for a, b in pairs.items()], alone


def _kinds(run: Run) -> dict[str, tuple[str, str]]:
    return {label: (name, run.setups[label].strategy) for label, name in run.frameworks().items()}
