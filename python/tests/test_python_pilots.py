import functools
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from desk import COMMAND, ROUGH, broken, command, steady

import downrange
from downrange import Command, Observation

PROGRAM = """
import json, sys
sys.stdin.readline()
with open("seen.jsonl", "w", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        seen = json.loads(line)
        direction = [up - 0.01 * drift for up, drift in zip(seen["up"], seen["drift_m_s"])]
        throttle, parachute = seen["descent_rate_m_s"] / 200, seen["height_m"] < 3000
        answer = dict(throttle=throttle, direction=direction, parachute=parachute)
        print(json.dumps(answer), flush=True)
"""


def test_a_function_sees_and_does_what_a_program_does() -> None:
    readings = []

    def pilot(seen: Observation) -> Command:
        readings.append(seen)
        direction, parachute = seen.up - 0.01 * seen.drift_m_s, seen.height_m < 3000
        return Command(seen.descent_rate_m_s / 200, direction=direction, parachute=parachute)

    flown = downrange.fly(ROUGH, pilot)
    line = [COMMAND, "fly", "mars-10km", "--rough", "--json", "--", sys.executable, "-c", PROGRAM]
    assert flown.digest == json.loads(subprocess.check_output(line))["digest"]
    for seen, text in zip(readings, Path("seen.jsonl").read_text().splitlines(), strict=True):
        sent = {key: value for key, value in json.loads(text).items() if key != "type"}
        assert {key: np.asarray(getattr(seen, key)).tolist() for key in sent} == sent
    flown.save_recording("a.json")
    assert command("replay a.json")["digest"] == flown.digest


def test_a_class_starts_afresh_in_each_flight() -> None:
    class Counting:
        steps = 0

        def __call__(self, seen: Observation) -> Command:
            self.steps += 1
            return Command(self.steps < 50, phase="early" if self.steps < 50 else "late")

    digests = downrange.trial(ROUGH, Counting, runs=3).flights["digest"]
    alone = downrange.fly(ROUGH, Counting, flight=2)
    assert alone.digest == digests[2]
    assert [change["phase"] for change in alone.summary["phases"]] == ["early", "late"]


def test_a_factory_gives_a_pilot_with_state_its_arguments() -> None:
    class Burst:
        def __init__(self, steps: int = 50) -> None:
            self.left = steps

        def __call__(self, seen: Observation) -> float:
            self.left -= 1
            return float(self.left > 0)

    expected = downrange.fly(ROUGH, Burst(20), flight=1).digest
    assert expected != downrange.fly(ROUGH, Burst, flight=1).digest
    for factory in (lambda: Burst(20), functools.partial(Burst, steps=20)):
        assert downrange.trial(ROUGH, factory, runs=2).flights["digest"][1] == expected
    with pytest.raises(TypeError, match="must take an Observation"):
        downrange.fly(ROUGH, lambda: 0.5)


@pytest.mark.parametrize("half", [np.float32(0.5), np.array([0.5]), Command(0.5)])
def test_a_throttle_may_come_in_other_types(half: object) -> None:
    assert downrange.fly(ROUGH, lambda _: half).digest == downrange.fly(ROUGH, lambda _: 0.5).digest


@pytest.mark.parametrize("answer", [None, "0.5", np.zeros(3), Command(1, direction=[1, 2])])
def test_an_answer_of_the_wrong_type_raises(answer: object) -> None:
    with pytest.raises(TypeError, match="must"):
        downrange.fly(ROUGH, lambda _: answer)


def test_a_nan_fails_the_flight() -> None:
    flown = downrange.fly(ROUGH, lambda seen: np.nan if seen.time_s > 1 else 0)
    assert flown.summary["outcome"] == "pilot_failed"
    assert len(flown.steps["time_s"]) == flown.summary["steps"] + 1


@pytest.mark.parametrize("function", [downrange.fly, downrange.trial])
def test_an_exception_comes_out_with_its_traceback(function: object) -> None:
    with pytest.raises(ZeroDivisionError) as raised:
        function(ROUGH, broken, seed=4)
    assert raised.traceback[-1].name == "broken"
    if sys.version_info >= (3, 11):
        assert raised.value.__notes__ == ["in flight 0 of seed 4, after 2.0 s"]


def test_a_trial_of_a_function_has_a_report() -> None:
    result = downrange.trial("mars-10km", steady, runs=2)
    assert result.digest in result.report()
