"""Each environment's own options."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._arguments import name_or_path, real, switch, whole
from .._engine import Task, puzzle_level
from .._pilot import Pilot, StoredPilotLike
from .._scenario import Scenario, ScenarioLike

_EVOLVED = Path(__file__).with_name("mars-descent.pilot.toml")


def mars_descent(
    scenario: ScenarioLike = "mars-10km",
    rough: bool = True,
    set: Mapping[str, Any] | None = None,
    pilot: StoredPilotLike | None = None,
    hold_steps: int = 1,
    scaled: bool = True,
    shaping: bool = True,
) -> Task:
    flown = Scenario(scenario, rough=switch("rough", rough), set=set)
    if pilot is None:
        pilot = _EVOLVED if flown == Scenario("mars-10km", rough=True) else "predictive"
    options = (flown._native, Pilot(pilot)._native)
    return _task("descent", options, hold_steps, scaled, shaping)


def pinpoint(
    scenario: ScenarioLike = "mars-pinpoint",
    rough: bool = True,
    set: Mapping[str, Any] | None = None,
    pilot: StoredPilotLike = "pinpoint",
    hold_steps: int = 1,
    scaled: bool = True,
    shaping: bool = True,
) -> Task:
    flown = Scenario(scenario, rough=switch("rough", rough), set=set)
    options = (flown._native, Pilot(pilot)._native)
    return _task("pinpoint", options, hold_steps, scaled, shaping)


def puzzle(
    level: str | os.PathLike[str] = "open",
    hold_steps: int = 1,
    scaled: bool = True,
    shaping: bool = True,
) -> Task:
    name = name_or_path(level, "a level")
    is_family = name.lower() in ("open", "cave")
    options = (name.lower(), None) if is_family else (name, puzzle_level(name))
    return _task("puzzle", options, hold_steps, scaled, shaping)


def helicopter(
    distance_m: float = 1000.0,
    wind_m_s: float = 4.0,
    assist: bool = False,
    map_seed: int = 1,
    hold_steps: int = 1,
    scaled: bool = True,
    shaping: bool = True,
) -> Task:
    options = (
        whole("map_seed", map_seed, 0, 9 * 10**15),
        real("distance_m", distance_m),
        real("wind_m_s", wind_m_s),
        switch("assist", assist),
    )
    return _task("helicopter", options, hold_steps, scaled, shaping)


def _task(
    kind: str, options: tuple[object, ...], hold_steps: int, scaled: bool, shaping: bool
) -> Task:
    hold_steps = whole("hold_steps", hold_steps, 1, 10_000)
    return Task(kind, options, (hold_steps, switch("scaled", scaled), switch("shaping", shaping)))
