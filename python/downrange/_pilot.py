"""Who flies: a built-in pilot, a script, or Python."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, SupportsFloat, TypeAlias

import cloudpickle
import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import expression, name_or_path, real, word
from ._engine import Observation
from ._result import Table
from ._scenario import ScenarioLike, as_scenario

_MAX_PHASE_CHARS = 60


@dataclass(frozen=True, slots=True)
class Command:
    """What a Python pilot returns when a throttle is not enough.

    `throttle` is clamped to 0..1. `direction` is an inertial vector of any length, and straight up
    if left out. `parachute` opens it. `phase` is a few words for the report.
    """

    throttle: float | np.floating[Any]
    _: KW_ONLY
    direction: ArrayLike | None = None
    parachute: bool = False
    phase: str | None = None


class Pilot:
    """A built-in kind, a pilot file or a Rhai script. It never changes, and it pickles.

    The kinds are "none", "classic", "pid", "predictive", "pinpoint" and "orbit". `set` changes
    parameters, or a script's tuned numbers, such as `{"gain": 0.4}`; `parameters` lists them.
    """

    _native: _engine.Pilot
    _name: str
    _source: str | None
    """A name or a path, unless it came from a script's text."""
    _changes: dict[str, float]

    def __init__(
        self, source: StoredPilotLike = "predictive", *, set: Mapping[str, float] | None = None
    ) -> None:
        if set is not None and not isinstance(set, Mapping):
            raise TypeError(f"set must be a dict such as {{'gain': 0.4}}, not {set!r}")
        changes = {word("a name", name): real(name, value) for name, value in (set or {}).items()}
        if callable(source):
            raise TypeError("a Python pilot needs no Pilot: pass it to fly or trial as it is")
        if isinstance(source, Pilot):
            vars(self).update(vars(source))
        else:
            self._source = self._name = name_or_path(source, "a built-in pilot or a script")
            self._native, self._changes = _engine.Pilot.load(self._source), {}
        self._native = self._native.changed(list(changes.items()))
        kept = {name: value for name, value in self._changes.items() if name not in changes}
        self._changes = kept | changes

    @staticmethod
    def from_script(text: str) -> Pilot:
        """Reads the text of a Rhai script."""
        pilot = Pilot.__new__(Pilot)
        pilot._native, pilot._name = _engine.Pilot(True, word("text", text)), "script"
        pilot._source, pilot._changes = None, {}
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
        if self._source is not None:
            return expression("Pilot", self._source, set=self._changes or None)
        script = "downrange.Pilot.from_script(...)"
        return f"downrange.Pilot({script}, set={self._changes})" if self._changes else script

    @property
    def _as_argument(self) -> str | None:
        return None if self._changes or self._source is None else repr(self._source)


PilotFunction: TypeAlias = Callable[[Observation], Command | SupportsFloat]
PilotFactory: TypeAlias = Callable[[], PilotFunction]
StoredPilotLike: TypeAlias = Pilot | str | os.PathLike[str]
PilotLike: TypeAlias = StoredPilotLike | PilotFunction | PilotFactory


class FunctionCrew:
    """A Python pilot, as the engine calls it."""

    def __init__(self, pilot: Callable[..., Any]) -> None:
        inner = pilot.func if isinstance(pilot, functools.partial) else pilot
        self._pilot, self._is_factory = pilot, isinstance(inner, type) or _takes_nothing(pilot)
        self._name: str = getattr(inner, "__name__", type(inner).__name__)

    def start(self) -> PilotFunction:
        """A factory's pilot is made afresh for each flight, so that it can keep state."""
        pilot: PilotFunction = self._pilot() if self._is_factory else self._pilot
        if not callable(pilot):
            raise TypeError(
                f"{self._name} must take an Observation, or else make a pilot that can be called "
                f"with one; it made {pilot!r}"
            )
        return pilot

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

    def __reduce__(self) -> tuple[object, ...]:
        # A process pool's own pickling cannot carry a lambda, or a function of a notebook.
        return _unpickled_crew, (cloudpickle.dumps(self._pilot),)


def _unpickled_crew(pickled: bytes) -> FunctionCrew:
    return FunctionCrew(cloudpickle.loads(pickled))


def _takes_nothing(function: Callable[..., Any]) -> bool:
    try:
        return not inspect.signature(function, follow_wrapped=False).parameters
    except ValueError:
        # Some native functions do not say.
        return False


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
