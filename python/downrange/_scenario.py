"""What is flown: a planet, a vehicle, a start and their disturbances."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from . import _engine
from ._arguments import expression, name_or_path, plain, switch, toml, word


class Scenario:
    """A built-in scenario or a file. It never changes, and pickles with the files that it names.

    `source` is one of `Scenario.names()`, the path of a TOML file, or another scenario. `rough`
    adds engine delay, wind, gusts and dispersions. `set` then changes keys, such as
    `{"vehicle.fuel_kg": 40}`; `to_toml()` lists them all.
    """

    _native: _engine.Scenario
    _expression: str
    _as_argument: str | None = None
    """Its name or path, if that says it all."""
    _source = ""

    def __init__(
        self, source: ScenarioLike, *, rough: bool = False, set: Mapping[str, Any] | None = None
    ) -> None:
        if set is not None and not isinstance(set, Mapping):
            raise TypeError(f"set must be a dict such as {{'vehicle.fuel_kg': 40}}, not {set!r}")
        rough, changes = switch("rough", rough), plain(set or {})
        if isinstance(source, Scenario):
            vars(self).update(vars(source))
        else:
            source = self._source = name_or_path(source, "a scenario")
            self._native = _engine.Scenario.load(source)
            self._expression, self._as_argument = expression("Scenario", source), repr(source)
        if rough or changes:
            assignments = [f"{key}={toml(value)}" for key, value in changes.items()]
            self._native, self._as_argument = self._native.changed(rough, assignments), None
            options = {"rough": rough or None, "set": changes or None}
            self._expression = expression("Scenario", source, **options)

    @staticmethod
    def from_toml(text: str) -> Scenario:
        """Reads the text of a scenario file. Files that it names are in the current folder."""
        scenario = Scenario.__new__(Scenario)
        scenario._native = _engine.Scenario.from_toml(word("text", text))
        scenario._expression = "downrange.Scenario.from_toml(...)"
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


ScenarioLike: TypeAlias = Scenario | str | os.PathLike[str]


def as_scenario(source: ScenarioLike) -> Scenario:
    return source if isinstance(source, Scenario) else Scenario(source)
