"""Downrange: fly a lander, evolve an autopilot, and prove it on thousands of disturbed flights."""

from . import _engine, envs
from ._engine import InputError, Observation
from ._evaluate import evaluate
from ._evolve import EvolutionResult, evolve
from ._fly import FlightResult, fly
from ._pilot import Command, Pilot
from ._plan import PlanResult, plan
from ._propagate import PropagationResult, propagate
from ._result import Interrupted
from ._scenario import Scenario
from ._trial import TrialResult, trial

__version__ = _engine.VERSION

__all__ = [
    "Command",
    "EvolutionResult",
    "FlightResult",
    "InputError",
    "Interrupted",
    "Observation",
    "Pilot",
    "PlanResult",
    "PropagationResult",
    "Scenario",
    "TrialResult",
    "__version__",
    "envs",
    "evaluate",
    "evolve",
    "fly",
    "plan",
    "propagate",
    "trial",
]
