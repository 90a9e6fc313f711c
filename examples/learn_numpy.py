"""Trains a linear policy for downrange/MarsDescent-v0 by an evolution strategy, with NumPy alone.

python examples/learn_numpy.py --recording learnt.json && downrange play learnt.json
"""

import argparse
import json
import sys
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

import downrange

Array = NDArray[np.float32]

ENVIRONMENT = "downrange/MarsDescent-v0"
HOLD_STEPS = 2
PATIENCE_STEPS = 5000 // HOLD_STEPS
SENSES = ["height_m", "velocity_east_m_s", "velocity_north_m_s", "velocity_up_m_s"]
COLUMNS = [downrange.envs.MarsDescent().observation_names.index(name) for name in SENSES]
# How widely the search begins, for the throttle, the two leans and the parachute.
SPREADS = [3.0, 0.1, 0.1, 1.0]
CANDIDATES, PARENTS = 128, 32
REHEARSALS = 500
# Crashes grow too rare to learn from, so training also charges for near ones: points for each m/s.
SAFE_SPEED_M_S, CAUTION = 0.6, 50.0
# Training never draws a seed this high.
FIRST_PROOF_SEED, PROOF_FLIGHTS = 2**40, 2000


def act(policies: Array, seen: Array) -> Array:
    """Each policy is a matrix with a row of biases, and flies an equal share of the flights."""
    shares = seen[..., COLUMNS].reshape(len(policies), -1, len(COLUMNS))
    actions: Array = shares @ policies[:, 1:] + policies[:, :1]
    return actions.reshape(-1, policies.shape[-1])


def fly(
    policies: Array, seeds: list[int], caution: float = 0.0
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The score of each policy on the flight of each seed, and whether it landed."""
    count = len(policies) * len(seeds)
    envs = gymnasium.make_vec(ENVIRONMENT, count, hold_steps=HOLD_STEPS)
    seen, _ = envs.reset(seed=seeds * len(policies))  # type: ignore[arg-type]
    scores, landed, flying = np.zeros(count), np.zeros(count, bool), np.ones(count, bool)
    for _ in range(PATIENCE_STEPS):
        seen, rewards, terminated, truncated, info = envs.step(act(policies, seen))
        scores += rewards * flying
        if "is_success" in info:
            landing = flying & info["is_success"]
            speed_m_s = np.maximum(info["descent_rate_m_s"], info["ground_speed_m_s"])
            scores -= caution * landing * np.maximum(speed_m_s - SAFE_SPEED_M_S, 0)
            landed |= landing
        flying &= ~(terminated | truncated)
        if not flying.any():
            break
    # Never coming down is as bad as a hard crash.
    scores -= 200 * flying
    return scores.reshape(len(policies), -1), landed.reshape(len(policies), -1)


def train(seed: int, generations: int) -> Array:
    """The cross-entropy method, with a slowly learnt covariance."""
    random = np.random.default_rng(seed)
    shape = (1 + len(SENSES), len(SPREADS))
    mean = np.zeros(shape[0] * shape[1])
    covariance = np.diag(np.tile(SPREADS, shape[0]) ** 2)
    weights = np.log(PARENTS + 0.5) - np.log(np.arange(1, PARENTS + 1))
    weights /= weights.sum()
    means = []
    for generation in range(generations):
        draws = random.standard_normal((CANDIDATES // 2, mean.size))
        steps = np.concatenate([draws, -draws]) @ np.linalg.cholesky(covariance).T
        policies = (mean + steps).reshape(-1, *shape).astype(np.float32)
        # A few flights can find a landing, but only many can tell a safe one from a lucky one.
        flights = random.integers(2**32, size=2 + generation // 4).tolist()
        scores, landed = fly(policies, flights, CAUTION)
        best = steps[np.argsort(-scores.mean(axis=1))[:PARENTS]]
        mean += weights @ best
        means.append(mean.reshape(shape).astype(np.float32))
        covariance = 0.8 * covariance + 0.2 * (best.T * weights) @ best
        if generation % 10 == 0:
            progress = f"score {scores.mean():6.1f}, {landed.mean():4.0%} landed"
            print(f"generation {generation:3}: {progress}", file=sys.stderr)
    finalists = np.array(means[-20:])
    scores, _ = fly(finalists, random.integers(2**32, size=REHEARSALS).tolist())
    return finalists[[scores.mean(axis=1).argmax()]]


def record(policy: Array, path: str) -> None:
    env = downrange.envs.MarsDescent(hold_steps=HOLD_STEPS)
    seen, _ = env.reset(seed=FIRST_PROOF_SEED)
    terminated = truncated = False
    while not (terminated or truncated):
        seen, _, terminated, truncated, _ = env.step(act(policy, seen)[0])
    env.save_recording(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--generations", type=int, default=90)
    parser.add_argument("--recording", metavar="FILE", help="save one flight of the policy")
    arguments = parser.parse_args()

    started = time.perf_counter()
    policy = train(arguments.seed, arguments.generations)
    seconds = time.perf_counter() - started
    scores, landed = fly(policy, list(range(FIRST_PROOF_SEED, FIRST_PROOF_SEED + PROOF_FLIGHTS)))
    print(json.dumps({"landed": landed.mean(), "score": scores.mean(), "seconds": seconds}))
    if arguments.recording:
        record(policy, arguments.recording)


if __name__ == "__main__":
    main()
