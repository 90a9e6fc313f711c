"""What the tests of the environments share."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from downrange.envs import Environment

NAMES = ["MarsDescent", "Pinpoint", "Puzzle", "Helicopter"]

Policy = Callable[[], Any]


def env_id(name: str) -> str:
    return f"downrange/{name}-v0"


def bare(name: str, **options: Any) -> Environment:  # noqa: ANN401
    env = gymnasium.make(env_id(name), **options).unwrapped
    assert isinstance(env, Environment)
    return env


def at_random(env: Environment, seed: int = 1) -> Policy:
    env.action_space.seed(seed)
    return env.action_space.sample


def finish(env: Environment, policy: Policy) -> tuple[np.ndarray, np.ndarray, dict[str, Any]]:
    """The observations and rewards from here to the end, and the last info."""
    observations, rewards = [], []
    while True:
        seen, reward, terminated, truncated, info = env.step(policy())
        observations.append(seen)
        rewards.append(reward)
        if terminated or truncated:
            return np.array(observations), np.array(rewards), info
