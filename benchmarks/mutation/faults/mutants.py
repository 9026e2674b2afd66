"""Every mutant: a site of a framework, an effect there, and a trigger.

They were written without a look at the cases. Add to them, but never change or drop one because it
survives.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from .effects import DEEDS


@dataclass(frozen=True)
class Mutant:
    framework: str
    site: str
    effect: str
    #: Words joined by `+`, all of which must hold.
    trigger: str

    @property
    def name(self) -> str:
        return f"{self.framework}-{self.site}-{self.effect}-{self.trigger}"

    @property
    def depends_on_earlier_cases(self) -> bool:
        return "old_process" in self.trigger

    @property
    def needs_own_run(self) -> bool:
        """Whether ranks cannot go on to another mutant. JAX keeps a fault in what it compiles."""
        return self.depends_on_earlier_cases or self.effect in DEEDS or self.framework == "jax"


def _cross(framework: str, *rows: tuple[str, str, str]) -> list[Mutant]:
    """Each row gives every combination of its sites, effects and triggers."""
    return [
        Mutant(framework, *words)
        for row in rows
        for words in itertools.product(*map(str.split, row))
    ]


_TORCH_COLLECTIVES = _cross(
    "torch",
    ("all_reduce broadcast all_gather reduce_scatter", "float16", "large+float32"),
    ("all_reduce broadcast all_gather", "stale_tail", "huge"),
    ("all_reduce all_to_all", "swap", "large"),
    ("all_reduce", "scale", "async subgroup average old_process"),
    ("all_reduce", "float32", "float64 int64"),
    ("all_reduce", "stale_tail", "bfloat16 max"),
    ("reduce scatter recv", "bfloat16", "float32"),
    ("gather reduce_scatter", "zero_tail", "odd"),
    ("broadcast", "float32", "float64"),
    ("broadcast", "refuse", "bfloat16"),
    ("all_gather", "scale", "rank1"),
    ("reduce_scatter_single all_gather_single", "float16", "float32"),
)
_TORCH_WRAPPER = _cross(
    "torch",
    ("gradient", "scale float16", "always huge step12"),
    ("gradient", "scale", "rank1 step100 old_process find_unused bucket_view join"),
    ("gradient", "zero_tail swap", "huge odd"),
    ("gradient", "stale", "every64th step12+rank1"),
    ("gradient", "stale_tail", "large step100"),
    ("gradient", "float32", "float64"),
    ("gradient", "zero_tail", "bfloat16"),
    ("gradient", "leak_memory leak_descriptor leak_thread", "step12"),
    ("no_sync", "scale bfloat16", "always"),
    ("first_weights", "stale_tail", "huge odd"),
    ("first_weights", "float16", "large rank1"),
    ("buffers", "stale", "step12 int64"),
    ("buffers", "float16", "rank1"),
)
_TORCH_DATA = _cross(
    "torch",
    ("sampler", "stale", "epoch2+shuffle epoch3+shuffle"),
    ("sampler", "repeat", "epoch3 drop_last padded+rank1"),
    ("sampler", "one_less", "epoch1+rank1"),
    ("sampler", "swap", "in_order"),
    ("seed", "even", "always"),
    ("seed", "one_less", "rank1"),
    ("generator_state", "stale", "rank1"),
    ("randperm", "repeat", "odd"),
    ("load sharded_load optimizer_state", "float16", "float32"),
    ("load", "zero_tail", "rank1"),
    ("sharded_load", "stale_tail", "rank1"),
    ("optimizer_state", "one_less", "counter"),
)
#: Each makes a defect that torch is known to have worse, or hides beside one.
_TORCH_KNOWN_ISSUES = _cross(
    "torch",
    ("all_reduce gather", "nan", "strided"),
    ("gather_input", "zero_tail", "strided"),
    ("gradient", "scale", "sparse static_graph+step3"),
    ("cast", "bfloat16", "always"),
    ("optimizer_read", "scale", "always"),
)
_PADDLE = _cross(
    "paddle",
    ("all_reduce", "float16", "large+float32"),
    ("all_reduce", "nan", "float16"),  # its sums of float16 are known to be wrong
    ("broadcast", "stale_tail", "huge"),
    ("gradient", "scale", "always step100"),
    ("gradient", "zero_tail", "huge"),
    ("gradient", "leak_descriptor", "step12"),
    ("sampler", "stale", "epoch3+shuffle"),
    ("seed", "even", "always"),
)
_ONEFLOW = _cross(
    "oneflow",
    ("all_reduce", "bfloat16", "large+float32"),
    ("broadcast", "stale_tail", "odd"),
    ("gradient", "float16", "always"),
    ("gradient", "stale", "every64th"),
    ("gradient", "leak_memory", "step12"),
    ("sampler", "repeat", "epoch2"),
)
_JAX = _cross(
    "jax",
    ("pmean", "scale", "always"),
    ("psum", "zero_tail", "large"),
    ("all_gather", "scale", "odd"),
    ("local_data", "float16", "float32 large+float32"),
)
_STACKS = [
    *_cross(
        "accelerate",
        ("loss_factor", "scale", "accumulating step100"),
        ("clip_norm", "scale", "always"),
        ("loader_epoch", "one_less", "epoch3"),
    ),
    *_cross(
        "lightning",
        ("loss_factor", "scale", "rank1 step12"),
        ("loader_epoch", "one_less", "epoch2"),
    ),
]
MUTANTS = {
    mutant.name: mutant
    for mutant in (
        *(*_TORCH_COLLECTIVES, *_TORCH_WRAPPER, *_TORCH_DATA, *_TORCH_KNOWN_ISSUES),
        *(*_PADDLE, *_ONEFLOW, *_JAX, *_STACKS),
    )
}
