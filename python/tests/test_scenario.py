import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from desk import EXAMPLES, ROUGH, command, write_scenario_with_files

import downrange
from downrange import InputError, Pilot, Scenario


@pytest.mark.parametrize("name", Scenario.names())
def test_a_scenario_survives_pickling_and_its_own_text(name: str) -> None:
    scenario = Scenario(name)
    assert pickle.loads(pickle.dumps(scenario)) == scenario
    assert Scenario.from_toml(scenario.to_toml()) == scenario
    assert scenario != Scenario(name, set={"vehicle.fuel_kg": 1.25})


def test_set_takes_python_values_as_the_command_takes_text() -> None:
    changes = {
        "vehicle.dry_mass_kg": np.float32(90.5),
        "start.altitude_m": 900,
        "dispersions.vehicle.fuel_kg": {"uniform": np.array([20, 30])},
        "vehicle.parachute": False,
    }
    expected = command(
        "fly mars-10km --rough --set vehicle.dry_mass_kg=90.5 --set start.altitude_m=900 "
        "--set dispersions.vehicle.fuel_kg={uniform=[20,30]} --set vehicle.parachute=false"
    )
    assert downrange.fly(Scenario(ROUGH, set=changes)).digest == expected["digest"]


def test_a_pilot_that_is_changed_again_and_again_shows_each_parameter_once() -> None:
    pilot = Pilot(Pilot(Pilot("classic", set={"gain": 1}), set={"kh": 0.1}), set={"gain": 2})
    assert repr(pilot) == "downrange.Pilot('classic', set={'kh': 0.1, 'gain': 2.0})"


def test_a_scenario_keeps_its_files_when_they_leave_the_disk() -> None:
    scenario = Scenario(write_scenario_with_files(Path("site")))
    expected = command("fly site/site.toml")["digest"]
    shutil.rmtree("site")
    assert downrange.fly(pickle.loads(pickle.dumps(scenario))).digest == expected


def test_a_path_is_a_file_even_if_it_is_spelt_like_a_built_in() -> None:
    Path("mars-10km").write_text('name = "Mine"\nbase = "moon-10km"')
    assert Scenario(Path("mars-10km")).name == "Mine" != Scenario("mars-10km").name


@pytest.mark.parametrize(
    ("source", "name"), [("classic", "gain"), (EXAMPLES / "classic.rhai", "kh")]
)
def test_a_changed_pilot_is_saved_pickled_and_repeated_by_its_repr(source: str, name: str) -> None:
    pilot = Pilot(source, set={name: 0.1 + 1e-9})
    table = pilot.parameters(ROUGH)
    assert table["value"][table["name"] == name] == [0.1 + 1e-9]
    pilot.save("saved")
    copies = [Pilot("saved"), pickle.loads(pickle.dumps(pilot)), eval(repr(pilot))]
    assert copies == [pilot] * 3
    assert pilot != Pilot(source)
    assert (
        downrange.fly(ROUGH, pilot).digest
        == command("fly mars-10km --rough --pilot saved")["digest"]
    )


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("Scenario('mars-10k')", InputError, "mars-10km"),
        ("Scenario('lost.toml')", InputError, "no such file"),
        ("Scenario(7)", TypeError, "a name or a path"),
        ("Scenario(ROUGH, set={'vehicle.fule_kg': 1})", InputError, "vehicle.fuel_kg"),
        ("Scenario(ROUGH, set={'vehicle.fuel_kg': float('nan')})", InputError, "fuel_kg"),
        ("Scenario(ROUGH, set={'vehicle.fuel_kg': None})", TypeError, "fuel_kg = None"),
        ("Scenario(ROUGH, set=['vehicle.fuel_kg=1'])", TypeError, "must be a dict"),
        ("Scenario(ROUGH, set={1: 1})", TypeError, "must be text"),
        ("Scenario('mars-10km', rough='false')", TypeError, "True or False"),
        ("Scenario.from_toml('\\n[vehicle')", InputError, "2"),
        ("Pilot(abs)", TypeError, "pass it to fly or trial"),
        ("trial(ROUGH, progress='no')", TypeError, "True or False"),
        ("Pilot('clasic')", InputError, "classic"),
        ("Pilot('classic', set={'gian': 1})", InputError, "gain"),
        ("Pilot(EXAMPLES / 'classic.rhai', set={'gain': 9})", InputError, "0.01 to 3"),
        ("Pilot.from_script('fn step(')", InputError, "1"),
        ("Pilot().save('lost/pilot.toml')", InputError, "no folder"),
        ("fly(ROUGH, seed=-1)", InputError, "seed = -1"),
        ("trial(ROUGH, runs=0)", InputError, "runs = 0"),
        ("trial(ROUGH, runs=2.5)", InputError, "whole number"),
        ("trial(ROUGH, runs=float('inf'))", InputError, "whole number"),
        ("trial(ROUGH, runs=1e8)", InputError, "keep_flights"),
        ("trial(ROUGH, keep_flights='no')", TypeError, "True or False"),
        ("trial(ROUGH, threads=0)", InputError, "threads = 0"),
        ("trial(ROUGH, executor=4)", TypeError, "Dask client"),
        ("evolve(ROUGH, 'none')", InputError, "nothing to evolve"),
        ("evolve(ROUGH, abs)", TypeError, "Python pilot"),
        ("evolve(ROUGH, goal='fule')", InputError, "fuel"),
        ("evolve(ROUGH, search='cmaes')", InputError, "genetic"),
        ("evaluate(ROUGH, 'classic', [[1, 2]])", InputError, "columns: gain"),
        ("evaluate(ROUGH, 'classic', [[1], [float('nan')]], names=['gain'])", InputError, "row 1"),
        ("evaluate(ROUGH, 'classic', [[1, 2]], names=['gain', 'gain'])", InputError, "twice"),
        ("evaluate(ROUGH, 'classic', {'kh': [1]}, names=['gain'])", InputError, "no column gain"),
        ("evolve(ROUGH, search=None)", TypeError, "search must be text"),
        ("propagate('solar-system', years=1, relativity='no')", TypeError, "True or False"),
        ("plan({'gravity_m_s2': 1})", InputError, "missing"),
        ("propagate('solar-system')", TypeError, "exactly one"),
        ("propagate('solar-system', years=float('nan'))", InputError, "years"),
        ("propagate('solar-system', years=1, step_s=0)", InputError, "step_s"),
        ("propagate('solar-system', until='soon')", InputError, "until"),
        ("propagate('solar-system', years=1, samples=1e7)", InputError, "samples"),
    ],
)
def test_bad_input_raises_with_its_cause(call: str, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        eval(call, {**vars(downrange), "ROUGH": ROUGH, "EXAMPLES": EXAMPLES})
