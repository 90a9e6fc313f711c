"""The native vector environments, against Gymnasium's own loop over single ones."""

import copy
import pickle
from typing import Any

import gymnasium
import numpy as np
import pytest
from env_rig import NAMES, env_id
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import downrange

# Short episodes, so that many end.
QUICK: dict[str, dict[str, Any]] = {
    "MarsDescent": {"set": {"start.height_m": 30}, "hold_steps": 3},
    "Pinpoint": {"hold_steps": 20},
    "Puzzle": {"hold_steps": 2},
    "Helicopter": {"hold_steps": 20},
}


def native(name: str, count: int, **options: object) -> Any:  # noqa: ANN401
    return gymnasium.make_vec(env_id(name), count, **(QUICK[name] | options))


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(("name", "limit"), [*((name, None) for name in NAMES), ("Pinpoint", 11)])
def test_it_gives_the_bits_of_single_environments(
    name: str, limit: int | None, mode: AutoresetMode
) -> None:
    count = 2 if name == "Helicopter" else 11
    ours = native(name, count, autoreset_mode=mode, max_episode_steps=limit)
    theirs = gymnasium.make_vec(
        env_id(name),
        count,
        "sync",
        {"autoreset_mode": mode},
        max_episode_steps=limit,
        **QUICK[name],
    )
    assert isinstance(ours, downrange.envs.Vector) and ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert data_equivalence(ours.reset(seed=4), theirs.reset(seed=4), exact=True)
    ours.action_space.seed(1)
    ended = 0
    while ended < 2 * count:
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        over = step[2] | step[3]
        ended += over.sum()
        if mode is AutoresetMode.DISABLED and over.any():
            with pytest.raises(ResetNeeded, match="reset_mask"):
                ours.step(actions)
            resets = [envs.reset(options={"reset_mask": over}) for envs in (ours, theirs)]
            assert data_equivalence(resets[0], resets[1], exact=True)


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_and_a_pickle_go_on_to_the_bit_from_any_step(name: str) -> None:
    envs = native(name, 3)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    twin, ended = envs, 0
    while ended < 4:
        twin = copy.deepcopy(twin) if ended % 2 else pickle.loads(pickle.dumps(twin))
        actions = envs.action_space.sample()
        step = envs.step(actions)
        assert data_equivalence(step, twin.step(actions), exact=True)
        ended += (step[2] | step[3]).sum()


def test_one_bad_action_refuses_them_all() -> None:
    envs = native("MarsDescent", 20)
    actions = np.zeros((20, 4))
    with pytest.raises(ResetNeeded):
        envs.step(actions)
    envs.reset(seed=1)
    twin, bad = copy.deepcopy(envs), actions.copy()
    bad[17, 1] = np.nan
    with pytest.raises(downrange.InputError, match=r"environment 17: .*lean_east is NaN"):
        envs.step(bad)
    with pytest.raises(downrange.InputError, match=r"\(4, 20\), and must be \(20, 4\)"):
        envs.step(actions.T)
    assert data_equivalence(envs.step(actions), twin.step(actions), exact=True)


def test_a_bad_mode_or_seed_is_named() -> None:
    with pytest.raises(downrange.InputError, match='must be one of "NextStep"'):
        native("MarsDescent", 2, autoreset_mode="next_step")
    with pytest.raises(TypeError, match="not '12'"):
        native("MarsDescent", 2).reset(seed="12")


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_it_can_be_made_again_from_its_spec_as_json(mode: AutoresetMode) -> None:
    envs = native("MarsDescent", 3, autoreset_mode=mode.value)
    again = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    assert again.metadata["autoreset_mode"] is mode
    assert data_equivalence(again.reset(seed=1), envs.reset(seed=1), exact=True)


def test_the_layout_of_actions_in_memory_makes_no_difference() -> None:
    envs = native("MarsDescent", 5)
    envs.reset(seed=1)
    twin, actions = copy.deepcopy(envs), envs.action_space.sample()
    assert data_equivalence(envs.step(actions), twin.step(np.asfortranarray(actions)), exact=True)


def test_seeds_can_be_listed_and_each_has_a_frame() -> None:
    envs = native("Pinpoint", 3, render_mode="rgb_array")
    _, info = envs.reset(seed=[5, 5, 6], options={"flight": 2})
    assert (info["seed"].tolist(), info["flight"].tolist()) == ([5, 5, 6], [2, 2, 2])
    for _ in range(5):
        envs.step(np.zeros((3, 3)))
    first, same, other = envs.render()
    assert (first == same).all() and (first != other).any()
    with pytest.raises(downrange.InputError, match="2 seeds for 3"):
        envs.reset(seed=[1, 2])


@pytest.mark.parametrize("limit", [None, 11])
def test_the_stable_baselines_adapter_agrees_with_their_own_loop(limit: int | None) -> None:
    theirs = pytest.importorskip("stable_baselines3.common.vec_env")
    from downrange.envs.sb3 import VecEnv

    options = QUICK["Pinpoint"] | {"max_episode_steps": limit}
    both = [
        VecEnv(env_id("Pinpoint"), 3, **options),
        theirs.DummyVecEnv([lambda: gymnasium.make(env_id("Pinpoint"), **options)] * 3),
    ]
    for envs in both:
        envs.seed(1)
    assert (both[0].reset() == both[1].reset()).all()
    ended = 0
    while ended < 6:
        actions = np.zeros((3, 3), np.float32)
        (*ours, infos), (*expected, expected_infos) = (envs.step(actions) for envs in both)
        assert data_equivalence(ours, expected, exact=True)
        for index in np.flatnonzero(ours[2]):
            assert data_equivalence(
                infos[index], {"is_success": False} | expected_infos[index], True
            )
            ended += 1
