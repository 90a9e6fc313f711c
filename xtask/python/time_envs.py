"""Prints the steps a second of LunarLander-v3 and of MarsDescent-v0, as JSON.

Each is made as a user would make it, wrappers and all, and resets count towards its time. The
random actions are drawn beforehand. Timings take turns, and the best of each counts.
"""

import itertools
import json
import time
from collections.abc import Callable

import gymnasium

import downrange  # noqa: F401

OURS = "downrange/MarsDescent-v0"
ROUNDS = 5


def single(name: str, steps: int) -> Callable[[], float]:
    env = gymnasium.make(name)
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(5000)]
    env.reset(seed=1)

    def rate() -> float:
        started = time.perf_counter()
        for action in itertools.islice(itertools.cycle(actions), steps):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps / (time.perf_counter() - started)

    return rate


def vector(count: int, calls: int) -> Callable[[], float]:
    envs = gymnasium.make_vec(OURS, count)
    envs.action_space.seed(1)
    actions = [envs.action_space.sample() for _ in range(499)]
    envs.reset(seed=1)

    def rate() -> float:
        started, resets = time.perf_counter(), 0
        for action in itertools.islice(itertools.cycle(actions), calls):
            *_, info = envs.step(action)
            resets += int(info["_outcome"].sum()) if "outcome" in info else 0
        seconds = time.perf_counter() - started
        assert resets >= count, "the round was too short to count the cost of ending an episode"
        return (count * calls - resets) / seconds

    return rate


def main() -> None:
    timers = {
        "lunar_lander": single("LunarLander-v3", 10_000),
        "single": single(OURS, 200_000),
        "vector": vector(1024, 6000),
    }
    rounds = [{name: rate() for name, rate in timers.items()} for _ in range(ROUNDS)]
    print(json.dumps({name: max(rates[name] for rates in rounds) for name in timers}))


if __name__ == "__main__":
    main()
