import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from desk import ROUGH, assert_same_trial, command, write_scenario_with_files

import downrange
from downrange import InputError, Pilot, Scenario, trial

FIXTURES = Path(__file__).parent / "fixtures"
PATH = Path("a.trial")
SHORT = Scenario(ROUGH, set={"start.altitude_m": 50})


class Counted:
    """Counts the flights that are really flown."""

    flights = 0
    throttle = 0.1

    def __init__(self) -> None:
        Counted.flights += 1

    def __call__(self, seen: downrange.Observation) -> float:
        return self.throttle


def test_a_resume_flies_only_the_rest_and_a_few_to_check() -> None:
    whole = trial(SHORT, Counted, runs=100)
    trial(SHORT, Counted, runs=70, checkpoint=PATH)
    Counted.flights = 0
    assert_same_trial(trial(SHORT, Counted, runs=100, checkpoint=PATH), whole)
    assert Counted.flights == 30 + 8
    stored = PATH.read_bytes()
    fewer = trial(SHORT, Counted, runs=33, checkpoint=PATH)
    assert_same_trial(fewer, trial(SHORT, Counted, runs=33))
    assert PATH.read_bytes() == stored


def test_a_file_cut_anywhere_in_its_records_resumes() -> None:
    whole = trial(SHORT, runs=40, checkpoint=PATH, threads=1)
    stored = PATH.read_bytes()
    first = stored.index(b"\n") + 1
    for size in [*range(first, first + 10), *range(first + 10, len(stored), 401), len(stored) - 1]:
        PATH.write_bytes(stored[:size])
        for _ in range(2):
            assert_same_trial(trial(SHORT, runs=40, checkpoint=PATH), whole)


def records(stored: bytes) -> list[bytes]:
    """With the header before them."""
    return re.split(b"(?=\xffDRF)", stored)


@pytest.mark.parametrize("place", [0, 5, 8, 16, 19, 30])
def test_damage_to_any_part_of_a_record_costs_only_its_flights(place: int) -> None:
    for runs in (20, 30, 60):
        whole = trial(SHORT, Counted, runs=runs, checkpoint=PATH)
    stored = bytearray(PATH.read_bytes())
    # A Python pilot's first record in each call is of one flight.
    start = next(
        stored.index(record)
        for record in records(stored)[1:]
        if record[8:16] == bytes([20] + [0] * 7)
    )
    stored[start + place] ^= 0x40
    PATH.write_bytes(stored)
    Counted.flights = 0
    with pytest.warns(UserWarning, match="flights 20 to 20 are flown again"):
        assert_same_trial(trial(SHORT, Counted, runs=60, checkpoint=PATH), whole)
    assert Counted.flights == 1 + 8
    mended = PATH.read_bytes()
    assert mended.startswith(stored)
    assert_same_trial(trial(SHORT, Counted, runs=60, checkpoint=PATH), whole)
    assert PATH.read_bytes() == mended


def test_records_may_be_shuffled_doubled_and_far_apart() -> None:
    for runs in (20, 30, 60):
        whole = trial(SHORT, runs=runs, checkpoint=PATH)
    header, *rest = records(PATH.read_bytes())
    for zeros in range(65_530, 65_540):
        stored = header + bytes(zeros).join([*reversed(rest), rest[0]])
        PATH.write_bytes(stored)
        assert_same_trial(trial(SHORT, runs=60, checkpoint=PATH), whole)
        assert PATH.read_bytes() == stored


def test_a_running_trial_holds_its_file_and_a_killed_one_resumes() -> None:
    code = "from downrange import *; trial(Scenario('mars-10km', rough=True), runs=1e7, "
    with subprocess.Popen([sys.executable, "-c", code + "threads=1, checkpoint='a.trial')"]) as run:
        try:
            while not (PATH.exists() and PATH.stat().st_size > 20_000):
                assert run.poll() is None
                time.sleep(0.005)
            if sys.platform != "win32":
                with pytest.raises(InputError, match="another process"):
                    trial(ROUGH, checkpoint=PATH)
        finally:
            run.kill()
    assert trial(ROUGH, checkpoint=PATH).digest == command("trial mars-10km --rough")["digest"]


def assert_refused(words: str, *arguments: object, **options: object) -> None:
    stored = PATH.read_bytes()
    with pytest.raises(InputError, match=words):
        trial(*arguments, runs=20, checkpoint=PATH, **options)
    assert PATH.read_bytes() == stored


def test_the_checkpoint_of_other_flights_is_refused_and_kept() -> None:
    trial(SHORT, "classic", runs=10, checkpoint=PATH)
    assert_refused("another seed", SHORT, "classic", seed=2)
    assert_refused("another scenario", Scenario(SHORT, set={"wind.gust_m_s": 9}), "classic")
    assert_refused("another pilot", SHORT, "pid")
    assert_refused("another pilot", SHORT, Pilot("classic", set={"gain": 0.123}))
    assert_refused("another pilot", SHORT, Counted)
    stored = PATH.read_bytes()
    PATH.write_bytes(stored.replace(b'"format": 1', b'"format": 2'))
    assert_refused("format 2", SHORT, "classic")
    PATH.write_bytes(stored.replace(b'"seed": 1', b'"sead": 1'))
    assert_refused("damaged", SHORT, "classic")
    PATH.write_bytes(stored[: stored.index(b"\n")])
    assert_refused("damaged", SHORT, "classic")
    for other in (b"my thesis\n", b"\xff\x00", b"[]", b"{}"):
        PATH.write_bytes(other)
        assert_refused("not a trial's checkpoint", SHORT)


def test_an_edited_python_pilot_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    trial(SHORT, Counted, runs=10, checkpoint=PATH)
    monkeypatch.setattr(Counted, "throttle", 0.11)
    assert_refused("end differently", SHORT, Counted)


def test_an_edited_terrain_file_is_refused() -> None:
    site = write_scenario_with_files(Path("site"))
    trial(site, runs=1, checkpoint=PATH)
    hill = site.with_name("N00E000.hgt")
    hill.write_bytes(hill.read_bytes()[:-1] + b"\0")
    assert_refused("another scenario", site)


def test_format_1_is_still_read() -> None:
    """If `Outcome` changes, give checkpoints a new format, and keep reading this one."""
    shutil.copy(FIXTURES / "checkpoint-1.trial", PATH)
    arguments = FIXTURES / "checkpoint-1.toml", FIXTURES / "checkpoint-1.rhai"
    resumed = trial(*arguments, runs=40, checkpoint=PATH)
    assert PATH.read_bytes() == (FIXTURES / "checkpoint-1.trial").read_bytes()
    assert set(resumed.flights["outcome"]) == {"landed", "crashed", "time_limit", "pilot_failed"}
    assert set(resumed.flights["parachute"]) == {"stowed", "open", "lost"}
    assert_same_trial(resumed, trial(*arguments, runs=40))
