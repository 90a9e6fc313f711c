"""One flight."""

from __future__ import annotations

import os
from typing import Any

from . import _engine
from ._arguments import expression, whole
from ._pilot import Pilot, PilotLike, as_crew
from ._result import Result, Table
from ._scenario import ScenarioLike, as_scenario


class FlightResult(Result):
    """What `fly` returns.

    `steps` has a row for the true state at the start, and for that after every step.
    """

    steps: Table

    def __init__(self, found: _engine.Found, flown: _engine.Flight) -> None:
        super().__init__(found)
        self.steps = flown.steps
        self._recording: _engine.Flight | str = flown

    @property
    def landed(self) -> bool:
        """Whether it touched down within its limits. `summary["outcome"]` says what else."""
        return bool(self.summary["outcome"] == "landed")

    @property
    def digest(self) -> str:
        """A fingerprint of every bit of the final state."""
        return str(self.summary["digest"])

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """For `downrange play` and `downrange replay`."""
        _engine.write_file(path, self._recorded())

    def _recorded(self) -> str:
        return self._recording if isinstance(self._recording, str) else self._recording.recording()

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_recording": self._recorded()}


def fly(
    scenario: ScenarioLike, pilot: PilotLike = "predictive", *, seed: int = 1, flight: int = 0
) -> FlightResult:
    """Flies one flight: number `flight` of a trial with this `seed`.

    `pilot` is a `Pilot`, its name or path, or a function of an `Observation` that returns a
    throttle or a `Command`. For a pilot with state, pass a class, or a function of no arguments
    that makes the pilot.
    """
    scenario, crew = as_scenario(scenario), as_crew(pilot)
    seed, flight = whole("seed", seed), whole("flight", flight)
    native = crew._native if isinstance(crew, Pilot) else crew
    flown = _engine.Flight(scenario._native, native, seed, flight)
    command = expression("fly", scenario, crew, seed=seed, flight=flight)
    return FlightResult(flown.found(crew._name, command), flown)
