"""Downrange: fly a lander, evolve an autopilot, and prove it on thousands of disturbed flights."""

from . import envs
from ._engine import VERSION as __version__  # noqa: N811
from ._engine import InputError
from ._scenario import Scenario

__all__ = ["InputError", "Scenario", "__version__", "envs"]
