"""The numbers mean what the manual says, and episodes are the engine's own flights."""

import itertools
import json
import math
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from env_rig import NAMES, at_random, bare, finish

import downrange

MANUAL = (Path(__file__).parents[2] / "docs" / "gymnasium.md").read_text(encoding="utf-8")


def command(*words: object) -> Any:  # noqa: ANN401
    line = [sys.executable, "-m", "downrange", *map(str, words), "--json"]
    return json.loads(subprocess.run(line, check=True, capture_output=True).stdout)


def by_name(names: tuple[str, ...], seen: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip(names, seen.astype(float).T, strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_the_pilot_scores_what_the_manual_says(name: str) -> None:
    row = re.search(
        rf"^\| `{name}-v0` \|.*\| (\d+) of (\d+) \| ([\d.]+) \| ([\d.]+)?", MANUAL, re.M
    )
    assert row
    env, ends, optima = bare(name), [], []
    for flight in range(int(row[2])):
        env.reset(seed=1, options={"flight": flight})
        ends.append(finish(env, env.pilot_action)[2])
        optima.append(env.optimum())
    assert sum(end["is_success"] for end in ends) == int(row[1])
    assert f"{np.mean([end['score'] for end in ends]):.1f}" == row[3]
    known = [optimum for optimum in optima if optimum is not None]
    assert (f"{np.mean(known):.1f}" if known else None) == row[4]


@pytest.mark.parametrize("name", NAMES)
def test_the_manual_names_every_number(name: str) -> None:
    env = bare(name)
    for part in env.observation_names + env.action_names:
        assert f"`{re.sub(r'_[0-9]+_', '_N_', part)}`" in MANUAL


def expected_hop_score(first: np.ndarray, last: np.ndarray, end: dict[str, Any]) -> float:
    """From the manual's table. The observations are in their units."""
    was, now = (math.log(1 + math.hypot(*seen[:3]) / 10) for seen in (first, last))
    progress = 100 * (1 - now / was)
    earned = {"landed": 200, "crashed": progress - 50, "time_limit": progress}[end["outcome"]]
    return float(earned - 50 * end["time_s"] / round(120 + end["distance_m"] / 10))


def expected_descent_score(end: dict[str, Any]) -> float:
    """From the manual's table."""
    landed = end["outcome"] == "landed"
    severity = max(end["descent_rate_m_s"], end["ground_speed_m_s"])
    tank_kg = end["fuel_used_kg"] + end["fuel_left_kg"]
    arrival = 100 if landed else -100 * math.log10(severity)
    miss = 50 * math.log10(1 + end.get("miss_m", 0) / 10)
    return float(arrival - miss - 100 * end["fuel_used_kg"] / tank_kg)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("piloted", [True, False])
def test_rewards_add_up_to_the_score_with_or_without_shaping(name: str, piloted: bool) -> None:
    returns = []
    for shaping in (True, False):
        env = bare(name, shaping=shaping, scaled=False)
        first, _ = env.reset(seed=2)
        seen, rewards, end = finish(env, env.pilot_action if piloted else at_random(env))
        assert end["is_success"] == piloted
        assert rewards.sum() == pytest.approx(end["score"])
        returns.append(rewards)
    assert returns[0].sum() == pytest.approx(returns[1].sum())
    assert (returns[1][:-1] <= 0).all() and (returns[0] != returns[1]).any()
    if name == "Helicopter":
        assert end["score"] == pytest.approx(expected_hop_score(first, seen[-1], end), abs=1e-3)
    elif name != "Puzzle":
        assert end["score"] == pytest.approx(expected_descent_score(end))
    elif piloted:
        assert end["score"] == pytest.approx(100 * end["fuel_left_l"] / first[4])


@pytest.mark.parametrize("shaping", [True, False])
@pytest.mark.parametrize("name", ["MarsDescent", "Pinpoint"])
def test_a_descent_out_of_time_is_truncated_and_charged_for_the_way_left(
    name: str, shaping: bool
) -> None:
    at_rest = {"run.time_limit_s": 0.1, "start.local_velocity_m_s": [0, 0, 0]}
    env = bare(name, set=at_rest, shaping=shaping, scaled=False)
    env.reset(seed=1)
    last, reward, terminated, truncated, info = env.step([-1] + [0] * (len(env.action_names) - 1))
    assert (terminated, truncated, info["outcome"]) == (False, True, "time_limit")
    seen = by_name(env.observation_names, last)
    way_m = math.hypot(seen["height_m"] - 0.5, seen.get("target_east_m", 0))
    assert reward == pytest.approx(-50 * math.log10(1 + way_m / 10))


def test_a_learner_that_discounts_gains_nothing_by_putting_off_a_crash() -> None:
    env, discounted = bare("MarsDescent", hold_steps=10), []
    for throttle in (-1, -0.5, 0, 0.3):
        env.reset(seed=1)
        _, rewards, end = finish(env, itertools.repeat([throttle, 0, 0, 1]).__next__)
        assert end["outcome"] == "crashed"
        discounted.append(rewards @ 0.99 ** np.arange(len(rewards)))
    assert discounted == sorted(discounted, reverse=True)


@pytest.mark.parametrize("shaping", [True, False])
def test_a_hop_out_of_time_is_paid_its_progress_with_the_height_counted(shaping: bool) -> None:
    env = bare("Helicopter", assist=True, shaping=shaping, scaled=False, hold_steps=100)
    first, _ = env.reset(seed=1)
    seen, _, end = finish(env, lambda: [0.5, 0, 0, 0])
    assert end["outcome"] == "time_limit" and seen[-1][2] < -500
    assert end["score"] == pytest.approx(expected_hop_score(first, seen[-1], end), abs=1e-3)


def test_crashing_at_once_never_beats_waiting_however_long_the_hop() -> None:
    env, ends = bare("Helicopter", distance_m=10_000, hold_steps=100), []
    for action in ([-1, 0, 0, 0], [0.2, 0, 1, 0]):
        env.reset(seed=1)
        ends.append(finish(env, itertools.repeat(action).__next__)[2])
    waited, crashed = ends
    assert (waited["outcome"], crashed["outcome"]) == ("time_limit", "crashed")
    assert waited["score"] == pytest.approx(-50, abs=0.1)
    assert crashed["score"] < waited["score"]


def test_velocities_integrate_to_the_height_and_the_way_to_the_target() -> None:
    env = bare("Pinpoint", scaled=False, set={"planet.spin": True, "start.latitude_deg": 0.01})
    env.reset(seed=1)
    seen = by_name(env.observation_names, finish(env, env.pilot_action)[0][:-1])
    for rate, place, sign in [
        ("velocity_up_m_s", "height_m", 1),
        ("velocity_east_m_s", "target_east_m", -1),
        ("velocity_north_m_s", "target_north_m", -1),
    ]:
        gone_m = 0.1 * (seen[rate][1:] + seen[rate][:-1]).sum() / 2
        assert abs(gone_m) > 500
        assert gone_m == pytest.approx(sign * (seen[place][-1] - seen[place][0]), abs=2)


def test_the_lean_is_the_tangent_of_half_the_tilt_and_the_throttle_spans_the_thrust() -> None:
    env = bare("MarsDescent", rough=False, scaled=False, set={"planet.atmosphere": False})
    env.reset(seed=1)
    seen = by_name(env.observation_names, env.step([0, 0, math.tan(math.radians(15)), -1])[0])
    half_thrust_m_s2 = 0.5 * 1120.9945 / 200
    pushed = [seen[f"acceleration_{axis}_m_s2"] for axis in ("east", "north", "up")]
    assert pushed == pytest.approx(half_thrust_m_s2 * np.array([0, 0.5, 0.75**0.5]), abs=1e-3)


def test_scaling_is_by_decades() -> None:
    plain, scaled = (bare("Pinpoint", scaled=it).reset(seed=1)[0] for it in (False, True))
    wide = [0, 1, 2, 3, 4, 13, 14]
    assert scaled[wide] == pytest.approx(
        np.sign(plain[wide]) * np.log10(1 + abs(plain[wide])), abs=1e-6
    )


def test_the_helicopter_closes_on_its_goal_at_its_stated_speeds() -> None:
    env = bare("Helicopter", scaled=False)
    _, start = env.reset(seed=1)
    seen = by_name(env.observation_names, finish(env, env.pilot_action)[0])
    ahead, right = seen["goal_ahead_m"], seen["goal_right_m"]
    closing = ahead * seen["speed_ahead_m_s"] + right * seen["speed_right_m_s"]
    assert 0.1 * (closing / np.hypot(ahead, right)).sum() == pytest.approx(
        start["distance_m"], abs=15
    )
    assert 0.1 * seen["climb_m_s"].sum() == pytest.approx(seen["goal_up_m"][0], abs=1)
    assert seen["landed"][-1] == 1


def test_the_assist_holds_a_climb() -> None:
    env = bare("Helicopter", assist=True, scaled=False, hold_steps=80)
    env.reset(seed=1)
    seen = by_name(env.observation_names, env.step([0.3, 0, 0, 0])[0])
    assert seen["climb_m_s"] == pytest.approx(3, abs=0.3)


def test_the_puzzles_rays_find_the_ground(tmp_path: Path) -> None:
    level = tmp_path / "level.txt"
    level.write_text("3\n0 100\n5000 100\n6999 2099\n4500 1100 0 0 500 0 0\n")
    env = bare("Puzzle", level=level, scaled=False)
    seen = by_name(env.observation_names, env.reset(seed=1)[0])
    rays = [seen[f"ray_{n}_m"] for n in (0, 4, 10, 12)]
    assert rays == pytest.approx([1500, 3000, 1000 * 2**0.5, 1000])
    assert [seen[f"pad_{end}_m"] for end in ("left", "right", "up")] == [-4500, 500, -1000]
    assert seen["way_m"] == pytest.approx(1000, abs=1)


def test_the_command_line_flies_the_same_flight() -> None:
    env = bare("MarsDescent")
    env.reset(seed=5, options={"flight": 9})
    *_, end = finish(env, lambda: [-1, 0, 0, -1])
    flown = command("fly", "mars-10km", "--rough", "--pilot", "none", "--seed", 5, "--flight", 9)
    assert end["digest"] == flown["digest"]


@pytest.mark.parametrize("name", ["MarsDescent", "Pinpoint"])
def test_a_descents_recording_replays_from_mid_air_and_from_its_end(
    name: str, tmp_path: Path
) -> None:
    env, path = bare(name, hold_steps=3), tmp_path / "episode.json"
    env.reset(seed=1)
    env.step(at_random(env)())
    env.save_recording(path)
    assert command("replay", path)["steps"] == 3
    *_, end = finish(env, at_random(env))
    env.save_recording(path)
    assert command("replay", path)["digest"] == end["digest"]


def test_a_puzzles_recording_has_the_commands_that_the_referee_lands(tmp_path: Path) -> None:
    env, path, commands = bare("Puzzle"), tmp_path / "episode.json", tmp_path / "commands.txt"
    env.reset(seed=1)
    *_, end = finish(env, env.pilot_action)
    env.save_recording(path)
    turns = json.loads(path.read_text())["turns"]
    commands.write_text("".join("{} {}\n".format(*turn["command"]) for turn in turns))
    judged = command("puzzle", "referee", end["level"], "--commands", commands)
    assert (judged["outcome"], judged["reason"]) == ("landed", end["reason"])


def test_a_hops_recording_replays_in_the_arena(tmp_path: Path) -> None:
    env, path = bare("Helicopter"), tmp_path / "episode.db"
    env.reset(seed=1)
    *_, end = finish(env, env.pilot_action)
    with pytest.raises(downrange.InputError, match="arena replay"):
        env.save_recording(path.with_suffix(".json"))
    env.save_recording(path)
    replayed = command("arena", "replay", path)
    assert (replayed["verified"], replayed["digest"]) == (True, end["digest"])
