"""One environment."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .._engine import Episode, InputError, Task
from . import _tasks, _terms
from ._terms import Frame, Info, Observation


class Environment(gymnasium.Env[Observation, ArrayLike]):
    """What all of Downrange's environments can do. A copy or a pickle goes on to the bit."""

    metadata: Info = {"render_modes": _terms.RENDER_MODES}  # noqa: RUF012
    _make_task: ClassVar[Callable[..., Task]]

    def __init__(self, *, render_mode: str | None = None, **options: object) -> None:
        self._task = type(self)._make_task(**options)
        self._episode: Episode | None = None
        self._seed: int | None = None
        self._next_flight = 0
        self.render_mode = _terms.render_mode(render_mode)
        self.metadata = _terms.metadata(self._task)
        self.observation_space = _terms.observation_space(self._task)
        self.action_space = _terms.action_space(self._task)
        self.observation_names = _terms.observation_names(self._task)
        self.action_names = tuple(self._task.action_names())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts flight 0 of `seed`, or else the next flight, or `options["flight"]`."""
        seed = None if seed is None else _terms.number("seed", seed)
        usual = self._next_flight if seed is None else 0
        flight = _terms.number(
            "flight", _terms.reset_options(options, "flight").get("flight", usual)
        )
        super().reset(seed=seed)
        if seed is None:
            seed = _terms.fresh_seed(self.np_random) if self._seed is None else self._seed
        self._seed, self._next_flight = seed, flight + 1
        self._episode = self._task.start(seed, flight)
        return self._episode.observe(), _terms.info(self._episode.report())

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        """The info is empty until the last step. An action that is refused changes nothing."""
        episode = self._begun()
        seen, reward, terminated, truncated = episode.step(np.asarray(action, np.float32, "C"))
        info = _terms.info(episode.report()) if terminated or truncated else {}
        return seen, reward, terminated, truncated, info

    def render(self) -> Frame | None:
        """600 x 400 pixels, if the render mode is "rgb_array"."""
        return self._begun().draw() if self.render_mode else None

    def pilot_action(self) -> NDArray[Any]:
        """What the built-in pilot would do now. It has a memory, so ask it at every step."""
        return self._begun().advise().astype(self.action_space.dtype)

    def optimum(self) -> float | None:
        """The best score that this episode allows, where that is known."""
        return self._begun().optimum()

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far, for the page and the command line."""
        self._begun().record(path)

    def _begun(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun: call reset() first")
        return self._episode


class MarsDescent(Environment):
    """Land anywhere, on little fuel.

    Options: `scenario`, `rough`, `set`, `pilot`, `hold_steps`, `scaled` and `shaping`.
    """

    _make_task = _tasks.mars_descent


class Pinpoint(Environment):
    """Land on the target, on little fuel. The options are those of `MarsDescent`."""

    _make_task = _tasks.pinpoint


class Puzzle(Environment):
    """The Mars Lander puzzle. Options: `level`, `hold_steps`, `scaled` and `shaping`."""

    _make_task = _tasks.puzzle


class Helicopter(Environment):
    """Fly the arena's helicopter to another pad, quickly.

    Options: `distance_m`, `wind_m_s`, `assist`, `map_seed`, `hold_steps`, `scaled` and `shaping`.
    """

    _make_task = _tasks.helicopter

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far as an arena's store, for `downrange arena replay`."""
        if os.fsdecode(path).lower().endswith(".json"):
            raise InputError(
                f"{os.fsdecode(path)}: a helicopter's recording is not JSON. Name it .db, "
                "and see it with `downrange arena replay FILE --watch`"
            )
        super().save_recording(path)
