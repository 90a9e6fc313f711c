"""Trains PPO on downrange/MarsDescent-v0. It needs `pip install stable-baselines3`."""

import argparse

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from downrange.envs.sb3 import VecEnv

ENVIRONMENT = "downrange/MarsDescent-v0"
# Half a second for each action makes a landing about 400 steps long.
HOLD_STEPS = 5
PROOF_SEED, PROOF_FLIGHTS = 2**40, 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3_000_000)
    steps = parser.parse_args().steps

    envs = VecMonitor(VecEnv(ENVIRONMENT, 64, hold_steps=HOLD_STEPS, max_episode_steps=1000))
    model = PPO(
        "MlpPolicy",
        VecNormalize(envs, norm_obs=False),
        n_steps=128,
        batch_size=1024,
        n_epochs=5,
        learning_rate=1e-3,
        policy_kwargs={"log_std_init": -1.5},
        seed=1,
        device="cpu",
        verbose=1,
    )
    model.learn(steps, log_interval=20)

    env = gymnasium.make(ENVIRONMENT, hold_steps=HOLD_STEPS)
    landed, score = 0, 0.0
    for flight in range(PROOF_FLIGHTS):
        seen, info = env.reset(seed=PROOF_SEED, options={"flight": flight})
        while "outcome" not in info:
            seen, _, _, _, info = env.step(model.predict(seen, deterministic=True)[0])
        landed, score = landed + info["is_success"], score + info["score"] / PROOF_FLIGHTS
    print(f"Landed {landed} of {PROOF_FLIGHTS} new flights, with a mean score of {score:.1f}")


if __name__ == "__main__":
    main()
