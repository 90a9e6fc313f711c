"""The native vector environments for Stable-Baselines3, which has an interface of its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from .._engine import InputError
from ._terms import Frame, Info, Observation
from ._vector import Vector

try:
    from stable_baselines3.common import vec_env
except ModuleNotFoundError as error:
    advice = "downrange.envs.sb3 needs Stable-Baselines3: pip install stable-baselines3"
    raise ModuleNotFoundError(advice, name=error.name) from error

_Indices: TypeAlias = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):  # type: ignore[misc, unused-ignore]
    """`VecEnv("downrange/MarsDescent-v0", 64)`. Options are those of `gymnasium.make_vec`."""

    def __init__(self, env_id: str, num_envs: int, **options: Any) -> None:  # noqa: ANN401
        vector = gymnasium.make_vec(
            env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        if not isinstance(vector, Vector):
            raise InputError(f"{env_id} is not one of Downrange's environments")
        self.vector = vector
        super().__init__(
            vector.num_envs, vector.single_observation_space, vector.single_action_space
        )
        self.metadata = vector.metadata

    def reset(self) -> Observation:
        if any(options != self._options[0] for options in self._options):
            raise InputError("the options of reset() must be the same for every environment")
        seen, columns = self.vector.reset(seed=self._seeds, options=self._options[0])
        keys = [key for key in columns if not key.startswith("_")]
        self.reset_infos = [{key: columns[key][i] for key in keys} for i in range(self.num_envs)]
        self._reset_seeds()
        self._reset_options()
        return seen

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        seen, rewards, terminated, truncated, rows = self.vector._step_in_rows(self._actions)
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for index, row in rows.items():
            infos[index] = {"is_success": False} | row.pop("final_info")
            infos[index]["terminal_observation"] = row.pop("final_obs")
            infos[index]["TimeLimit.truncated"] = bool(truncated[index] and not terminated[index])
            self.reset_infos[index] = row
        return seen, rewards.astype(np.float32), terminated | truncated, infos

    def close(self) -> None:
        self.vector.close()

    def get_images(self) -> list[Frame | None]:
        return list(self.vector.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        own = f"single_{attr_name}" if attr_name.endswith("_space") else attr_name
        return [getattr(self.vector, own) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: _Indices = None) -> None:
        raise AttributeError(f"cannot set {attr_name}: options are fixed when a VecEnv is made")

    def env_method(
        self, method_name: str, *arguments: object, indices: _Indices = None, **options: object
    ) -> list[Any]:
        raise AttributeError(f"cannot call {method_name}: use an environment from gymnasium.make")

    def env_is_wrapped(self, wrapper_class: type, indices: _Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
