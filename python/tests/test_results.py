"""Each function against the command of the same name."""

import datetime
import html
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from desk import EXAMPLES, ROUGH, assert_is_csv, command, without_commands

import downrange

BODY_COLUMNS = "name,gm_km3_s2,radius_km,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s"
SCRIPT = EXAMPLES / "classic.rhai"


def test_the_main_job_lands_and_is_the_commands() -> None:
    evolved, expected = downrange.evolve(ROUGH), command("evolve mars-10km --rough")
    assert evolved.verification.landed_share >= 0.999
    assert len(evolved.verification.flights["flight"]) == 10_000
    assert evolved.pilot == downrange.Pilot(expected.pop("pilot_file"))
    assert Path(expected.pop("report_file")).is_file()
    for summary in (evolved.summary, expected):
        summary["verification"] = without_commands(summary["verification"])
    assert evolved.summary == expected
    assert pd.DataFrame(evolved.history)["generation"].iloc[-1] == expected["generations"]


def test_a_script_evolves_towards_a_goal_script_as_in_the_command() -> None:
    goal, counts = EXAMPLES / "gentle_goal.rhai", "--generations 2 --population 4 --flights 2"
    expected = command(
        f"evolve mars-10km --rough {counts} --runs 5 --pilot", SCRIPT, "--goal", goal
    )
    evolved = downrange.evolve(
        ROUGH, SCRIPT, goal=goal, generations=2, population=4, flights=2, runs=5
    )
    assert evolved.pilot == downrange.Pilot(expected["pilot_file"])
    assert evolved.summary["mean_cost"] == expected["mean_cost"] > 0


@pytest.mark.parametrize("pilot", ["predictive", "none", SCRIPT])
def test_a_flight_is_the_commands_and_replays(pilot: str) -> None:
    flown = downrange.fly(ROUGH, pilot, seed=3, flight=7)
    assert flown.summary == command(
        "fly mars-10km --rough --seed 3 --flight 7 --csv a.csv --pilot", pilot
    )
    assert flown.landed == (pilot != "none")
    assert_is_csv(flown.steps, "a.csv")
    pickle.loads(pickle.dumps(flown)).save_recording("a.json")
    assert command("replay a.json")["digest"] == flown.digest


def test_a_scripts_plots_are_columns() -> None:
    Path("a.rhai").write_text(
        'fn step(lander) { lander.throttle = 0; plot("half", lander.time_s / 2); }'
    )
    command("fly mars-10km --pilot a.rhai --csv a.csv")
    steps = downrange.fly("mars-10km", "a.rhai").steps
    assert_is_csv(steps, "a.csv")
    assert steps["pilot.half"][-1] > 1


def test_a_trial_is_the_commands_on_any_threads() -> None:
    expected = command("trial mars-10km --rough --pilot classic --runs 700 --seed 5 --csv a.csv")
    for threads in (1, 3):
        result = downrange.trial(ROUGH, "classic", runs=7e2, seed=5, threads=threads)
        assert without_commands(result.summary) == without_commands(expected)
        assert_is_csv(result.flights, "a.csv")
    frame = pd.DataFrame(result.flights)
    assert (frame["outcome"] == "landed").mean() == result.landed_share
    bare = downrange.trial(ROUGH, "classic", runs=700, seed=5, keep_flights=False)
    assert (bare.summary, bare.flights) == (result.summary, {})
    worst = result.summary["worst"][0]
    assert eval(worst["command"]).digest == worst["digest"]


@pytest.mark.parametrize("kind", ["classic", SCRIPT])
def test_evaluate_agrees_with_a_trial_of_each_row(kind: str) -> None:
    rows = np.array([[0.4, 0.03], [0.4, 0.02], [0.02, 0.3]])
    scores = downrange.evaluate(ROUGH, kind, rows, names=["gain", "kh"], runs=6, seed=2)
    for place, (gain, kh) in enumerate(rows):
        pilot = downrange.Pilot(kind, set={"gain": gain, "kh": kh})
        result = downrange.trial(ROUGH, pilot, runs=6, seed=2)
        assert scores["landed_share"][place] == result.landed_share
        fuel_kg = result.summary["mean_fuel_used_kg"] or np.nan
        assert scores["mean_cost"][place] == pytest.approx(fuel_kg, nan_ok=True)
    assert scores["fitness"][0] > 1 > 0.5 > scores["fitness"][2]


def test_evaluate_obeys_the_labels_of_a_table() -> None:
    expected = downrange.evaluate(ROUGH, "classic", [[0.4, 0.03]], names=["gain", "kh"], runs=3)
    frame = pd.DataFrame({"kh": [0.03], "gain": [0.4]})
    for table, names in [
        (frame, None),
        (frame.iloc[0], None),
        ({"kh": 0.03, "gain": [0.4]}, None),
        (frame.assign(score=1), ["gain", "kh"]),
        (pd.DataFrame([[0.4, 0.03]]), ["gain", "kh"]),
    ]:
        scores = downrange.evaluate(ROUGH, "classic", table, names=names, runs=3)
        np.testing.assert_equal(scores, expected)


def test_advice_names_pythons_option() -> None:
    calm = downrange.trial("mars-10km", runs=2)
    for text in (str(calm), calm.report()):
        assert "rough=True" in text
        assert "--rough" not in text


@pytest.mark.parametrize("name", ["mars-10km", "moon-orbit"])
@pytest.mark.parametrize("kind", ["classic", "pid", "predictive"])
def test_evaluate_takes_the_whole_range_that_a_pilot_declares(name: str, kind: str) -> None:
    space = downrange.Pilot(kind).parameters(name)
    scenario = downrange.Scenario(name, set={"run.time_limit_s": 5})
    scores = downrange.evaluate(scenario, kind, [space["low"], space["value"], space["high"]])
    assert np.isfinite(scores["fitness"]).tolist() == [True] * 3


def test_a_plan_is_the_commands_from_a_file_a_dict_or_a_scenario() -> None:
    tomllib = pytest.importorskip("tomllib")
    path = EXAMPLES / "divert.toml"
    expected = command("plan --csv a.csv", path)
    for problem in (path, tomllib.loads(path.read_text())):
        planned = downrange.plan(problem)
        assert planned.feasible
        assert planned.summary == expected
        assert_is_csv(planned.nodes, "a.csv")
    assert downrange.plan("mars-pinpoint").summary == command("plan mars-pinpoint")
    dry = downrange.plan(downrange.Scenario("mars-pinpoint", set={"vehicle.fuel_kg": 1}))
    assert not dry.feasible
    assert pd.DataFrame(dry.nodes).shape == (0, 12)


@pytest.mark.parametrize("years", [0.5, -0.5, 0])
def test_a_propagation_is_the_commands_however_it_is_sampled(years: float) -> None:
    expected = command(f"sky propagate solar-system --years {years}")
    for samples in (2, 77):
        assert downrange.propagate("solar-system", years=years, samples=samples).summary == expected


def test_a_date_may_be_pythons() -> None:
    zone = datetime.timezone(datetime.timedelta(hours=2))
    for until, text in [
        (datetime.date(2000, 1, 9), "2000-01-09"),
        (datetime.datetime(2000, 1, 9, 8, 0, 1, 500_000, zone), "2000-01-09T06:00:01.5Z"),
    ]:
        expected = command(f"sky propagate solar-system --until {text}")["digest"]
        assert downrange.propagate("solar-system", until=until).digest == expected


def test_the_commands_notes_are_warnings() -> None:
    Path("a.csv").write_text(f"{BODY_COLUMNS}\nA,1000,0,0,0,0,0,0,0\n")
    with pytest.warns(UserWarning, match="has no date"):
        downrange.propagate("a.csv", until="2000-01-02")


def test_points_that_meet_raise_and_keep_their_fall() -> None:
    Path("a.csv").write_text(f"{BODY_COLUMNS}\nA,1000,0,0,0,0,0,0,0\nB,1000,0,500,0,0,0,0,0\n")
    with (
        pytest.warns(UserWarning, match="the energy has changed"),
        pytest.raises(ArithmeticError, match="`A` and `B` meet") as raised,
    ):
        downrange.propagate("a.csv", seconds=5000, samples=501)
    fall = pickle.loads(pickle.dumps(raised.value)).result
    free_fall_s = np.pi / 2 * (500**3 / (2 * 2000)) ** 0.5
    assert fall.summary["elapsed_s"] == pytest.approx(free_fall_s)
    assert fall.times_s[-1] == pytest.approx(free_fall_s // 10 * 10)
    assert np.isfinite(fall.positions_m).all()
    assert "too closely to follow" in fall.report()


def test_samples_follow_a_circular_orbit_and_end_at_a_collision() -> None:
    Path("a.csv").write_text(
        f"{BODY_COLUMNS}\n"
        "Star,1000,10,0,0,0,0,0,0\nStone,0,0,0,0,500,0,0,0\nDust,0,0,1000,0,0,0,1,0\n"
    )
    sky = downrange.propagate("a.csv", seconds=5000, samples=11)
    assert sky.names == ["Star", "Stone", "Dust"]
    angles = sky.times_s / 1000
    circle = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    np.testing.assert_allclose(sky.positions_m[:, 2], 1e6 * circle, atol=1e-2)
    np.testing.assert_allclose(sky.velocities_m_s[:, 2, 1], 1e3 * circle[:, 0], atol=1e-5)
    # The stone falls for 393 s.
    assert np.isnan(sky.positions_m[:, 1, 2]).tolist() == [False] + [True] * 10


@pytest.mark.parametrize(
    "call",
    [
        "fly(Scenario('moon-10km', set={'start.altitude_m': np.float32(500)}), flight=2)",
        "trial(Scenario('mars-10km', rough=True), Pilot('classic', set={'gain': 0.5}), runs=20)",
        "evolve('mars-10km', 'classic', generations=2, population=4, runs=1)",
        "plan('mars-pinpoint')",
        "propagate('solar-system', years=0.1, relativity=False)",
    ],
)
def test_a_report_shows_in_a_frame_and_has_the_call_that_repeats_it(call: str) -> None:
    result = eval(call, {**vars(downrange), "np": np})
    copy = pickle.loads(pickle.dumps(result))
    frame = re.fullmatch(
        r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>.*<pre>([^<>]*)</pre></details>',
        copy._repr_html_(),
    )
    assert html.unescape(frame[2]) == str(result)
    assert html.unescape(frame[1]) == result.report()
    assert "<svg" in result.report()
    again = re.search(r"downrange\.\w+\([^<]*", result.report().split(" it again</h2>")[1])
    assert eval(html.unescape(again[0]), {"downrange": downrange}).summary == result.summary
