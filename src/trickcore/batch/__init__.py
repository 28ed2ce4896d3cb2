"""Many games that step together, seen as arrays."""

from trickcore.batch.core import Batch

__all__ = ["Batch"]
