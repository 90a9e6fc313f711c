"""Many environments, stepped in one native call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._arguments import whole, whole_or_none
from .._engine import Fleet, InputError, Task
from . import _tasks, _terms
from ._terms import Frame, Info, Observation

_MOST_ENVIRONMENTS = 2**20


class Vector(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Gives the bits that `SyncVectorEnv` would. A copy or a pickle goes on to the bit."""

    metadata: Info = {  # noqa: RUF012
        "render_modes": _terms.RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }
    _make_task: ClassVar[Callable[..., Task]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        task = type(self)._make_task(**options)
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVIRONMENTS)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.render_mode = _terms.render_mode(render_mode)
        self.metadata = _terms.metadata(task) | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = _terms.observation_space(task)
        self.single_action_space = _terms.action_space(task)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_names = _terms.observation_names(task)
        self.action_names = tuple(task.action_names())
        self._fleet = Fleet(task, self.num_envs)
        self._most_steps = whole_or_none("max_episode_steps", max_episode_steps, 1, 2**62)
        self._steps = np.zeros(self.num_envs, np.int64)
        # The seed and number of each one's next flight, once it has begun.
        self._next: dict[int, tuple[int, int]] = {}
        self._ended: list[int] = []

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Environment `i` takes `seed + i`, or `seed[i]`. Options: `flight` and `reset_mask`."""
        given = _terms.reset_options(options, "flight", "reset_mask")
        seeds, chosen = self._seeds(seed), self._chosen(given.get("reset_mask"))
        flight = _terms.number("flight", given["flight"]) if "flight" in given else None
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        for index in chosen:
            if (own := seeds[index]) is None and index not in self._next:
                own = _terms.fresh_seed(self.np_random)
            own, usual = self._next[index] if own is None else (own, 0)
            self._next[index] = (own, usual if flight is None else flight)
        seen = np.stack([self._fleet.observe(index) for index in range(self.num_envs)])
        self._ended = sorted(set(self._ended) - set(chosen))
        return seen, self._columns(self._restart(chosen, seen))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """One action that is refused refuses them all, and changes nothing."""
        seen, rewards, terminated, truncated, rows = self._step_in_rows(actions)
        return seen, rewards, terminated, truncated, self._columns(rows)

    def render(self) -> tuple[Frame, ...] | None:
        """A frame of each environment, if the render mode is "rgb_array"."""
        self._refuse_unless_begun()
        return tuple(map(self._fleet.draw, range(self.num_envs))) if self.render_mode else None

    def _step_in_rows(
        self, actions: ArrayLike
    ) -> tuple[
        Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[int, Info]
    ]:
        """With the info of each environment that has any."""
        self._refuse_unless_begun()
        waiting = self._ended
        if waiting and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(
                f"the episode of environment {waiting[0]} has ended: "
                'call reset(options={"reset_mask": ...}) first'
            )
        seen, rewards, terminated, truncated = self._fleet.step(
            np.asarray(actions, np.float32, "C")
        )
        over = terminated | truncated
        if self._most_steps is not None:
            self._steps += 1
            truncated |= self._steps >= self._most_steps
            # One that was cut short has just flown on, and that step does not count.
            rewards[waiting], terminated[waiting], truncated[waiting] = 0.0, False, False
        rows = self._restart(waiting, seen)
        self._ended = np.flatnonzero(terminated | truncated).tolist()
        for index in self._ended:
            rows[index] = _terms.info(self._fleet.report(index)) if over[index] else {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            finals = {i: {"final_obs": seen[i].copy(), "final_info": rows[i]} for i in self._ended}
            rows = {i: finals[i] | row for i, row in self._restart(self._ended, seen).items()}
            self._ended = []
        return seen, rewards, terminated, truncated, rows

    def _restart(self, indices: Iterable[int], seen: Observation) -> dict[int, Info]:
        rows = {}
        for index in indices:
            seed, flight = self._next[index]
            seen[index] = self._fleet.start(index, seed, flight)
            self._next[index], self._steps[index] = (seed, flight + 1), 0
            rows[index] = _terms.info(self._fleet.report(index))
        return rows

    def _columns(self, rows: Mapping[int, Info]) -> Info:
        """Gymnasium's form: an array for each key, and under `_key` whose entries count."""
        cells: dict[str, dict[int, Any]] = {}
        for index, row in rows.items():
            for key, value in row.items():
                cells.setdefault(key, {})[index] = value
        columns: Info = {}
        for key, values in cells.items():
            kind = type(next(iter(values.values())))
            mask = columns[f"_{key}"] = np.zeros(self.num_envs, np.bool_)
            if kind is dict:
                columns[key], mask[list(values)] = self._columns(values), True
                continue
            is_number = kind in (bool, int, float)
            column = np.zeros(self.num_envs, kind) if is_number else np.empty(self.num_envs, object)
            for index, value in values.items():
                column[index], mask[index] = value, True
            columns[key] = column
        return columns

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, str | bytes) or not isinstance(seed, Iterable):
            first = _terms.number("seed", seed)
            seed = range(first, first + self.num_envs)
        seeds = [None if each is None else _terms.number("seed", each) for each in seed]
        if len(seeds) != self.num_envs:
            raise InputError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        return seeds

    def _chosen(self, mask: ArrayLike | None) -> list[int]:
        if mask is None:
            return list(range(self.num_envs))
        self._refuse_unless_begun()
        mask = np.asarray(mask)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise InputError(f"reset_mask must be {self.num_envs} bools, one for each environment")
        chosen: list[int] = np.flatnonzero(mask).tolist()
        return chosen

    def _refuse_unless_begun(self) -> None:
        if not self._next:
            raise ResetNeeded("no episode has begun: call reset() first")


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        allowed = ", ".join(f'"{each.value}"' for each in AutoresetMode)
        raise InputError(f"autoreset_mode = {mode!r}: must be one of {allowed}") from None


class MarsDescentVector(Vector):
    _make_task = _tasks.mars_descent


class PinpointVector(Vector):
    _make_task = _tasks.pinpoint


class PuzzleVector(Vector):
    _make_task = _tasks.puzzle


class HelicopterVector(Vector):
    _make_task = _tasks.helicopter
