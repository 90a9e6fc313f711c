"""What is flown: a planet, a vehicle, a start and their disturbances."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _engine

ScenarioLike: TypeAlias = "Scenario | str | os.PathLike[str]"


class Scenario:
    """A built-in scenario or a file. It never changes, and pickles with the files that it names.

    `rough` adds engine delay, wind, gusts and dispersions. `set` then changes keys, such as
    `{"vehicle.fuel_kg": 40}`.
    """

    _native: _engine.Scenario
    _expression: str

    def __init__(
        self, source: ScenarioLike, *, rough: bool = False, set: Mapping[str, Any] | None = None
    ) -> None:
        if isinstance(source, Scenario):
            native, shown = source._native, repr(source)
        else:
            name = name_or_path(source, "a scenario")
            native, shown = _engine.Scenario.load(name), repr(name)
        if set is not None and not isinstance(set, Mapping):
            raise TypeError(f"set must be a dict such as {{'vehicle.fuel_kg': 40}}, not {set!r}")
        assignments = [f"{key}={_toml(key, value)}" for key, value in (set or {}).items()]
        self._native = native.changed(bool(rough), assignments) if rough or set else native
        options = (", rough=True" if rough else "") + (f", set={dict(set)!r}" if set else "")
        self._expression = f"Scenario({shown}{options})"

    @staticmethod
    def from_toml(text: str) -> Scenario:
        """Reads the text of a scenario file. Files that it names are in the current folder."""
        scenario = Scenario.__new__(Scenario)
        scenario._native = _engine.Scenario.from_toml(text)
        scenario._expression = "Scenario.from_toml(...)"
        return scenario

    @staticmethod
    def names() -> list[str]:
        """The built-in scenarios."""
        return _engine.Scenario.names()

    @property
    def name(self) -> str:
        """The title, such as "Ten kilometre drop"."""
        return self._native.name

    def to_toml(self) -> str:
        """A complete, commented file that reads back as exactly this scenario."""
        return self._native.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """The nominal values, in the tables of the file, without the dispersions."""
        tables: dict[str, Any] = json.loads(self._native.to_json())
        return tables

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self.name)

    def __deepcopy__(self, memo: object) -> Scenario:
        return self

    def __repr__(self) -> str:
        return self._expression


def as_scenario(source: ScenarioLike) -> Scenario:
    return source if isinstance(source, Scenario) else Scenario(source)


def name_or_path(source: object, what: str) -> str:
    """A path object always means a file, even if it is spelt like a built-in name."""
    if isinstance(source, str):
        return source
    if not isinstance(source, os.PathLike):
        raise TypeError(f"{what} must be a name or a path, not {type(source).__name__}")
    path = os.fsdecode(source)
    return path if os.path.dirname(path) or "." in path else os.path.join(os.curdir, path)


def _toml(key: str, value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, Mapping):
        pairs = (f"{_toml(key, name)}={_toml(key, each)}" for name, each in value.items())
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(_toml(key, each) for each in value) + "]"
    raise TypeError(f"{key} = {value!r}: must be a number, a bool, text, a list or a dict")
