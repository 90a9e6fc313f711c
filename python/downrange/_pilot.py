"""Who flies: a built-in pilot, a script, or Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import expression, name_or_path, real
from ._engine import Observation
from ._result import Table
from ._scenario import ScenarioLike, as_scenario

_MAX_PHASE_CHARS = 60


@dataclass(frozen=True, slots=True)
class Command:
    """What a Python pilot returns when a throttle is not enough.

    `direction` is inertial, and straight up if left out. `phase` is a few words for the report.
    """

    throttle: float
    _: KW_ONLY
    direction: ArrayLike | None = None
    parachute: bool = False
    phase: str | None = None


PilotFunction: TypeAlias = Callable[[Observation], Command | SupportsFloat]
StoredPilotLike: TypeAlias = "Pilot | str | os.PathLike[str]"
PilotLike: TypeAlias = "StoredPilotLike | PilotFunction | type[PilotFunction]"


class Pilot:
    """A built-in kind, a pilot file or a Rhai script. It never changes, and it pickles.

    `set` changes parameters, or a script's tuned numbers, such as `{"gain": 0.4}`.
    """

    _native: _engine.Pilot
    _name: str
    _expression: str

    def __init__(
        self, source: StoredPilotLike = "predictive", *, set: Mapping[str, float] | None = None
    ) -> None:
        if isinstance(source, Pilot):
            native, self._name = source._native, source._name
        else:
            source = self._name = name_or_path(source, "a built-in pilot or a script")
            native = _engine.Pilot.load(source)
        if set is not None and not isinstance(set, Mapping):
            raise TypeError(f"set must be a dict such as {{'gain': 0.4}}, not {set!r}")
        values = {name: real(name, value) for name, value in (set or {}).items()}
        self._native = native.changed(list(values.items()))
        self._expression = expression("Pilot", source, set=values or None)

    @staticmethod
    def from_script(text: str) -> Pilot:
        """Reads the text of a Rhai script."""
        pilot = Pilot.__new__(Pilot)
        pilot._native, pilot._name = _engine.Pilot(True, text), "script"
        pilot._expression = "Pilot.from_script(...)"
        return pilot

    @property
    def kind(self) -> str:
        """The name of a built-in kind, or "script"."""
        return self._native.kind

    def parameters(self, scenario: ScenarioLike) -> Table:
        """A row for each parameter: `name`, `value`, `low`, `high` and `about`.

        Defaults and search ranges depend on the scenario. Where a search would leave a parameter
        alone, `low` and `high` are its value.
        """
        return self._native.parameters(as_scenario(scenario)._native)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes its file: TOML, or Rhai for a script."""
        _engine.write_file(path, self._native.pack()[1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pilot) and self._native.pack() == other._native.pack()

    def __hash__(self) -> int:
        return hash(self._native.pack())

    def __repr__(self) -> str:
        return self._expression


class FunctionCrew:
    """A Python pilot, as the engine calls it."""

    def __init__(self, pilot: PilotFunction | type[PilotFunction]) -> None:
        self._pilot = pilot
        self._name: str = getattr(pilot, "__name__", type(pilot).__name__)

    def start(self) -> PilotFunction:
        """A class is made afresh for each flight, so that it can keep state."""
        return self._pilot() if isinstance(self._pilot, type) else self._pilot

    @staticmethod
    def read_answer(answer: object) -> tuple[float, list[float] | None, bool, str | None]:
        if not isinstance(answer, Command):
            return _throttle(answer), None, False, None
        direction = None
        if answer.direction is not None:
            vector = np.asarray(answer.direction, dtype=float)
            if vector.shape != (3,):
                raise TypeError(f"a direction must be three numbers, not {answer.direction!r}")
            direction = vector.tolist()
        phase = answer.phase and " ".join(str(answer.phase).split())[:_MAX_PHASE_CHARS]
        return _throttle(answer.throttle), direction, bool(answer.parachute), phase or None

    def __repr__(self) -> str:
        return self._name


Crew: TypeAlias = Pilot | FunctionCrew


def as_crew(source: PilotLike) -> Crew:
    if isinstance(source, Pilot):
        return source
    return FunctionCrew(source) if callable(source) else Pilot(source)


def as_tunable(source: StoredPilotLike) -> Pilot:
    if callable(source):
        raise TypeError(
            "a Python pilot has no parameters that Downrange can see; "
            "call trial from your own optimiser"
        )
    return source if isinstance(source, Pilot) else Pilot(source)


def _throttle(value: object) -> float:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, np.ndarray) or not isinstance(value, SupportsFloat):
        raise TypeError(f"a pilot must return a throttle from 0 to 1 or a Command, not {value!r}")
    return float(value)
