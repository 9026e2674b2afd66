"""The real torch adapter with one planted fault each. `tests.proof` runs the cases against them."""

from . import communication, data, idleness, launching, randomness, sweeps, training  # noqa: F401
from .planting import Faulty

FAULTS = [fault for fault in Faulty.__subclasses__() if fault.aims]
