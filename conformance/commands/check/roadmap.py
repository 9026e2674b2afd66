"""The order in which the parts of an adapter are worth writing."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from conformance.interface.framework import Framework

#: What each step makes possible, and the patterns of its methods and layers. A name belongs to the
#: first step that matches it.
_STEPS = {
    "any case": "Rank.connect Rank.position Rank.tensor Rank.numpy Group.all_reduce",
    "the gradient cases": (
        "Rank.build Linear Tanh LayerNorm"
        " Model._wrap Model.backward Model.gradients Model.weights Model.forward"
    ),
    "the training cases": "Model.optimizer Optimizer.step Optimizer.clear Model.set_training",
    "the collective cases": "Group.*",
    "the random cases": "Random.*",
    "the sampler cases": "Rank.loader",
    "the launcher cases": "Framework.launcher Framework.spawn Rank.local_position",
    "the checkpoint cases": (
        "Model.save Model.load Model.buffers Model.inner Optimizer.*"
        " Model.save_checkpoint Model.load_checkpoint"
    ),
    "--device": "Framework.survey Rank.device_of Rank.free_megabytes Model.parameters",
    "`ddp-conformance run`": "Framework.watch",
    "the remaining cases": "*",
}
_OPTIONAL_FRAMEWORK_METHODS = ("launcher", "spawn", "survey", "watch")


def next_steps(framework: Framework, omitted: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each unfinished step's purpose, and what it lacks.

    `omitted` are the methods and layers that a rank found missing.
    """
    to_write = list(omitted)
    for name in _OPTIONAL_FRAMEWORK_METHODS:
        if getattr(type(framework), name) is getattr(Framework, name):
            to_write.append(f"Framework.{name}")
    for purpose, patterns in _STEPS.items():
        names = [name for name in to_write if _matches(name, patterns)]
        to_write = [name for name in to_write if name not in names]
        if names:
            yield purpose, names


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())
