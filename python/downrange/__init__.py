"""Downrange: fly a lander, evolve an autopilot, and prove it on thousands of disturbed flights.

    scenario = downrange.Scenario("mars-10km", rough=True)
    evolved = downrange.evolve(scenario)
    flights = downrange.trial(scenario, evolved.pilot, runs=100_000).flights

Importing it also registers the Gymnasium environments of `downrange.envs`.
"""

from . import _engine, envs
from . import typing as typing
from ._engine import InputError, Observation
from ._evaluate import evaluate
from ._evolve import EvolutionResult, evolve
from ._fly import FlightResult, fly
from ._pilot import Command, Pilot
from ._plan import PlanResult, plan
from ._propagate import PropagationResult, SingularityError, propagate
from ._result import Interrupted, Result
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
    "Result",
    "Scenario",
    "SingularityError",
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
