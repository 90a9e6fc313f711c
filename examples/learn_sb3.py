"""Trains PPO on downrange/MarsDescent-v0. It needs `pip install stable-baselines3`.

python examples/learn_sb3.py --recording learnt.json && downrange play learnt.json
"""

import argparse

from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from downrange.envs import MarsDescent
from downrange.envs.sb3 import VecEnv

# A second for each action makes a landing about 220 steps long, which a discount of 0.99 can span.
HOLD_STEPS = 10
PROOF_SEED, PROOF_FLIGHTS = 2**40, 100


def train(seed: int, steps: int) -> tuple[PPO, VecNormalize]:
    envs = VecNormalize(VecMonitor(VecEnv("downrange/MarsDescent-v0", 64, hold_steps=HOLD_STEPS)))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        gae_lambda=0.9,
        learning_rate=lambda share_left: 2e-3 * share_left,
        # The usual spread of 1 would point the engine anywhere, and never touch down gently.
        policy_kwargs={"log_std_init": -1.5},
        seed=seed,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=20), envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=3_000_000)
    parser.add_argument("--recording", metavar="FILE", help="save one flight of the policy")
    arguments = parser.parse_args()

    model, normaliser = train(arguments.seed, arguments.steps)

    env = MarsDescent(hold_steps=HOLD_STEPS)
    landed, score = 0, 0.0
    for flight in range(PROOF_FLIGHTS):
        seen, info = env.reset(seed=PROOF_SEED, options={"flight": flight})
        terminated = truncated = False
        while not (terminated or truncated):
            action, _ = model.predict(normaliser.normalize_obs(seen), deterministic=True)
            seen, _, terminated, truncated, info = env.step(action)
        landed += info["is_success"]
        score += info["score"] / PROOF_FLIGHTS
    print(f"Landed {landed} of {PROOF_FLIGHTS} new flights, with a mean score of {score:.1f}")
    if arguments.recording:
        env.save_recording(arguments.recording)


if __name__ == "__main__":
    main()
