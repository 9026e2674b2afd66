"""Reads `--strategy`: the ways of being data-parallel that each framework is to be run in."""

from collections.abc import Sequence

from conformance.errors import SetupError
from conformance.interface.framework import Framework
from conformance.interface.nodes import DDP


def with_strategy(name: str, strategy: str) -> str:
    """A target's key or label."""
    return name if strategy == DDP else f"{name}:{strategy}"


def strategies_among(frameworks: Sequence[Framework], texts: Sequence[str]) -> dict[str, list[str]]:
    """By its name, those that each framework has. Each text is a comma-separated list."""
    offered = {framework.name: list(framework.strategies) for framework in frameworks}
    if not texts:
        return {name: strategies[:1] for name, strategies in offered.items()}
    words = (word.strip().lower() for text in texts for word in text.split(","))
    asked = list(dict.fromkeys(filter(None, words)))
    chosen = {
        name: [strategy for strategy in asked if strategy in strategies]
        for name, strategies in offered.items()
    }
    choices = "; ".join(
        f"{name} has {', '.join(strategies)}" for name, strategies in offered.items()
    )
    for strategy in asked:
        if not any(strategy in strategies for strategies in offered.values()):
            raise SetupError(f"--strategy: no target has {strategy[:40]!r}; {choices}")
    for name, strategies in chosen.items():
        if not strategies:
            raise SetupError(f"--strategy names none for {name}; {choices}")
    return chosen
