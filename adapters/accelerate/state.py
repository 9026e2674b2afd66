"""Accelerate keeps its settings once for each process, and transformers' Trainer uses them too."""

from accelerate.state import AcceleratorState, GradientState


def forget_settings() -> None:
    """As a new script would find them. Otherwise a second precision is refused."""
    AcceleratorState._reset_state(reset_partial_state=True)
    GradientState._reset_state()
