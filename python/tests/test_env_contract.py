"""What Gymnasium asks of every environment, and the faults that others have had."""

import copy
import itertools
import pickle
import subprocess
import sys
import zlib
from typing import Any

import gymnasium
import numpy as np
import pytest
from env_rig import NAMES, at_random, bare, env_id, finish
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.utils.env_checker import check_env

import downrange

each_environment = pytest.mark.parametrize("name", NAMES)


@each_environment
@pytest.mark.filterwarnings("error")
def test_check_env_has_not_even_a_warning(name: str) -> None:
    check_env(bare(name, render_mode="rgb_array"))


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in NAMES),
        ("MarsDescent", {"scenario": "mars-launch", "set": {"run.time_limit_s": 100}}),
        ("MarsDescent", {"set": {"vehicle.max_thrust_n": 1e10, "vehicle.exhaust_speed_m_s": 3e8}}),
        ("MarsDescent", {"set": {"run.step_s": 100}}),
        ("Puzzle", {"level": "cave"}),
    ],
)
def test_random_and_extreme_policies_stay_inside_the_space_to_the_last_step(
    name: str, options: dict[str, Any], scaled: bool
) -> None:
    env = bare(name, scaled=scaled, hold_steps=1 if name == "Puzzle" else 5, **options)
    space, actions = env.observation_space, env.action_space
    assert isinstance(space, Box)
    if isinstance(actions, MultiDiscrete):
        ends = [(0, count - 1) for count in actions.nvec]
    else:
        ends = [(-1e30, 1e30)] * len(env.action_names)
    corners = (itertools.repeat(corner).__next__ for corner in itertools.product(*ends))
    for seed, policy in enumerate([at_random(env), *corners]):
        first, _ = env.reset(seed=seed)
        seen, rewards, _ = finish(env, policy)
        seen = np.vstack([first, seen])
        assert seen.dtype == space.dtype
        assert ((space.low <= seen) & (seen <= space.high)).all()
        assert np.isfinite(rewards).all()


@each_environment
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_action_is_refused_by_name_and_changes_nothing(name: str, bad: float) -> None:
    env = bare(name)
    env.reset(seed=1)
    twin, good = copy.deepcopy(env), np.zeros(len(env.action_names))
    for place, part in enumerate(env.action_names):
        with pytest.raises(downrange.InputError, match=f"{part} is (NaN|inf)"):
            env.step(np.where(np.arange(good.size) == place, bad, good))
    with pytest.raises(downrange.InputError, match=f"must have {good.size}"):
        env.step(good[1:])
    with pytest.raises(downrange.InputError, match="shape"):
        env.step(good[None])
    assert env.step(good)[0].tobytes() == twin.step(good)[0].tobytes()


@pytest.mark.parametrize("action", [(181, 0), (-1, 0), (90, 5), (90.5, 0)])
def test_the_puzzle_takes_only_its_own_commands(action: tuple[float, int]) -> None:
    env = bare("Puzzle")
    env.reset(seed=1)
    with pytest.raises(downrange.InputError, match="whole number from 0 to"):
        env.step(action)


@each_environment
def test_only_an_episode_in_progress_can_be_stepped(name: str) -> None:
    env = bare(name, hold_steps=5)
    with pytest.raises(ResetNeeded, match="reset"):
        env.step(env.action_space.sample())
    env.reset(seed=1)
    *_, info = finish(env, at_random(env))
    with pytest.raises(ResetNeeded, match=info["outcome"]):
        env.step(env.action_space.sample())


@each_environment
def test_a_copy_and_a_pickle_go_on_to_the_bit_with_the_pilot_and_the_next_seed(name: str) -> None:
    env: Any = gymnasium.make(env_id(name))
    env.reset(seed=3)
    for _ in range(5 if name == "Puzzle" else 150):
        env.step(env.unwrapped.pilot_action())
    ends = []
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env):
        seen, rewards, info = finish(twin, twin.unwrapped.pilot_action)
        ends.append((seen.tobytes(), rewards.tobytes(), info, twin.reset()[1]))
    assert ends[0] == ends[1] == ends[2]


@each_environment
def test_an_episode_depends_on_its_seed_and_flight_and_on_nothing_before_it(name: str) -> None:
    def fly(env: downrange.envs.Environment) -> dict[str, Any]:
        return finish(env, at_random(env))[2]

    used, fresh = bare(name, hold_steps=5), bare(name, hold_steps=5)
    used.reset(seed=7)
    first = fly(used)
    used.reset()
    fresh.reset(seed=7, options={"flight": 1})
    second = fly(used)
    assert (second["seed"], second["flight"]) == (7, 1)
    assert second == fly(fresh)
    assert second["score"] != first["score"]
    assert bare(name).reset()[1]["seed"] != bare(name).reset()[1]["seed"]


@pytest.mark.parametrize(
    ("name", "actions", "checksum"),
    [
        ("MarsDescent", [[-0.5, 0.25, 0, 1], [0.25, 0, -0.125, -1]], 0xA31CEEE3),
        ("Pinpoint", [[1, -0.25, 0], [0.5, 0, 0.125]], 0x1CA66B20),
        ("Puzzle", [[100, 4], [70, 3]], 0xEBF6E6BE),
        ("Helicopter", [[0.5, -0.125, 0, -0.5], [0.25, 0, 0.125, -0.5]], 0x5617C8E4),
    ],
)
def test_the_numbers_of_v0_never_change(name: str, actions: list[object], checksum: int) -> None:
    """Published results rest on them. Other numbers need a -v1 beside it."""
    env = bare(name)
    first, _ = env.reset(seed=1)
    seen, rewards, _ = finish(env, itertools.cycle(actions).__next__)
    assert zlib.crc32(first.tobytes() + seen.tobytes() + rewards.tobytes()) == checksum


@each_environment
def test_frames_change_as_it_flies_and_the_last_shows_the_verdict(name: str) -> None:
    env = bare(name, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    finish(env, env.pilot_action)
    last = env.render()
    assert first is not None and last is not None
    assert (first.shape, first.dtype) == ((400, 600, 3), np.uint8)
    banners = [
        (frame[8:48, 300:440] == (96, 220, 150)).all(axis=2).sum() for frame in (first, last)
    ]
    assert banners[0] == 0 and banners[1] > 200


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("MarsDescent", {"scenario": "mars-10k"}, "mars-10km"),
        ("MarsDescent", {"hold_steps": 0}, "hold_steps = 0"),
        ("MarsDescent", {"rough": "false"}, "True or False"),
        ("MarsDescent", {"ruogh": False}, "ruogh"),
        ("Pinpoint", {"scenario": "mars-10km"}, "no target"),
        ("Puzzle", {"level": "caev-1"}, "cave-1"),
        ("Helicopter", {"wind_m_s": 13}, "wind_m_s = 13"),
        ("Helicopter", {"distance_m": np.nan}, "distance_m"),
    ],
)
def test_a_bad_option_is_named(name: str, options: dict[str, Any], words: str) -> None:
    with pytest.raises((downrange.InputError, TypeError), match=words):
        bare(name, **options)


def test_a_family_of_levels_is_named_in_any_letter_case() -> None:
    assert bare("Puzzle", level="Cave").reset()[1]["level"].startswith("cave-")


def test_a_bad_reset_is_named() -> None:
    env = bare("MarsDescent")
    with pytest.raises(downrange.InputError, match="seed = -1"):
        env.reset(seed=-1)
    with pytest.raises(downrange.InputError, match="no option 'fligth'"):
        env.reset(options={"fligth": 1})


def test_importing_registers_them_and_leaves_stable_baselines_alone() -> None:
    script = (
        "import sys, gymnasium; gymnasium.make('downrange:downrange/Puzzle-v0');"
        "assert not {'downrange.envs.sb3', 'stable_baselines3', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
