"""What is flown: a planet, a vehicle, a start and their disturbances."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from . import _engine
from ._arguments import name_or_path, toml_value

ScenarioLike: TypeAlias = "Scenario | str | os.PathLike[str]"


class Scenario:
    """A built-in scenario or a file. It never changes, and pickles with the files that it names.

    `rough` adds engine delay, wind, gusts and dispersions. `set` then changes keys, such as
    `{"vehicle.fuel_kg": 40}`.
    """

    _native: _engine.Scenario
    _expression: str
    _source = ""

    def __init__(
        self, source: ScenarioLike, *, rough: bool = False, set: Mapping[str, Any] | None = None
    ) -> None:
        if isinstance(source, Scenario):
            native, shown, self._source = source._native, repr(source), source._source
        else:
            self._source = name_or_path(source, "a scenario")
            native, shown = _engine.Scenario.load(self._source), repr(self._source)
        if set is not None and not isinstance(set, Mapping):
            raise TypeError(f"set must be a dict such as {{'vehicle.fuel_kg': 40}}, not {set!r}")
        assignments = [f"{key}={toml_value(key, value)}" for key, value in (set or {}).items()]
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
