"""torch has no fit of its own. Lightning's Trainer is the one that its users reach for."""

from ..lightning.fit import LightningFitter

__all__ = ["LightningFitter"]
