"""In which order an adapter's methods are worth writing."""

from collections.abc import Iterator, Sequence

from conformance.interface.framework import Framework

#: What each step opens, and the patterns of its methods. The last takes all that is left.
_STEPS = {
    "any case": "Rank.connect Rank.position Rank.tensor Rank.numpy Group.all_reduce",
    "the gradient cases": (
        "Rank.build Model._wrap Model.backward Model.gradients Model.weights Model.forward"
    ),
    "the training cases": "Model.optimizer Optimizer.step Optimizer.clear Model.set_training",
    "the collective cases": "Group.",
    "the random cases": "Random.",
    "the sampler cases": "Rank.loader",
    "the launcher cases": "Framework.launcher Framework.spawn Rank.local_position",
    "the checkpoint cases": (
        "Model.save Model.load Model.buffers Model.inner Optimizer."
        " Model.save_checkpoint Model.load_checkpoint"
    ),
    "--device": "Framework.survey Rank.device_of Rank.free_megabytes Model.parameters",
    "`ddp-conformance run`": "Framework.watch",
    "the remaining cases": "Rank. Model.",
}
_OPTIONAL = ("launcher", "spawn", "survey", "watch")


def next_steps(framework: Framework, omitted: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """`omitted` are the methods that ranks have found missing."""
    own = [name for name in _OPTIONAL if getattr(type(framework), name) is getattr(Framework, name)]
    left = [*omitted, *(f"Framework.{name}" for name in own)]
    for opens, patterns in _STEPS.items():
        methods = [name for name in left if any(_fits(name, one) for one in patterns.split())]
        left = [name for name in left if name not in methods]
        if methods:
            yield opens, methods


def _fits(name: str, pattern: str) -> bool:
    return name.startswith(pattern) if pattern.endswith(".") else name == pattern
