"""What single and vector environments declare and accept alike."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._arguments import whole
from .._engine import InputError, Task

Observation: TypeAlias = NDArray[np.float32]
Frame: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

RENDER_MODES = ["rgb_array"]
# Gymnasium keeps the numbers of an info in signed arrays.
_LARGEST = 2**63 - 1


def observation_space(task: Task) -> spaces.Space[Any]:
    low, high = np.array([bounds for _, bounds in task.features()], dtype=np.float32).T
    return spaces.Box(low.copy(), high.copy(), dtype=np.float32)


def observation_names(task: Task) -> tuple[str, ...]:
    return tuple(name for name, _ in task.features())


def action_space(task: Task) -> spaces.Space[Any]:
    if choices := task.choices():
        return spaces.MultiDiscrete(np.array(choices))
    return spaces.Box(-1.0, 1.0, (len(task.action_names()),), dtype=np.float32)


def metadata(task: Task) -> Info:
    return {"render_modes": RENDER_MODES, "render_fps": max(1, round(1 / task.step_s))}


def render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InputError(f'render_mode = {mode!r}: must be "rgb_array" or None')
    return mode


def number(name: str, value: object) -> int:
    """A seed or a flight's number."""
    return whole(name, value, 0, _LARGEST)


def fresh_seed(generator: np.random.Generator) -> int:
    """Small enough for the page, whose numbers are doubles."""
    return int(generator.integers(2**48))


def reset_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    for name in options or {}:
        if name not in known:
            raise InputError(f"reset() has no option {name!r}; it has {' and '.join(known)}")
    return options or {}


def info(report: str) -> Info:
    return {key: value for key, value in json.loads(report).items() if value is not None}
