import _thread
import sys
import threading
from collections.abc import Callable

import pytest
from desk import ROUGH, steady

import downrange

# A script that would hover for hours of computing.
ENDLESS = downrange.Scenario(
    "moon-10km", set={"vehicle.unlimited_fuel": True, "run.time_limit_s": 1e5}
)
DAWDLER = downrange.Pilot.from_script(
    "let gain = tune(0.5, 0.4, 1);"
    "fn step(lander) { for turn in 0..2000 {} lander.throttle = gain * lander.descent_rate_m_s; }"
)


def interrupt(call: Callable[[], object]) -> KeyboardInterrupt:
    """The timer's thread can run only if the call has let go of the GIL."""
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            call()
    finally:
        timer.cancel()
    return raised.value


@pytest.mark.parametrize(
    "call",
    [
        lambda: downrange.fly(ENDLESS, DAWDLER),
        lambda: downrange.trial(ENDLESS, DAWDLER),
        lambda: downrange.evaluate(ENDLESS, DAWDLER, [[0.5]]),
        lambda: downrange.propagate("solar-system", years=1e7),
    ],
)
def test_ctrl_c_ends_a_call_in_mid_flight(call: Callable[[], object]) -> None:
    interrupt(call)


@pytest.mark.parametrize("pilot", ["classic", steady])
def test_an_interrupted_trial_keeps_its_first_flights(pilot: object) -> None:
    partial = interrupt(lambda: downrange.trial(ROUGH, pilot, runs=1e7)).result
    assert partial.summary["interrupted"]
    assert partial.digest == downrange.trial(ROUGH, pilot, runs=partial.summary["runs"]).digest


def test_an_interrupted_search_keeps_its_best_pilot() -> None:
    options = {"generations": 100_000, "population": 4, "flights": 2}
    partial = interrupt(lambda: downrange.evolve(ROUGH, "classic", **options)).result
    assert 0 < len(partial.history["best_fitness"]) < 100_000
    assert partial.pilot.kind == "classic"
    assert "The best pilot so far" in partial.report()


def test_progress_shows_only_where_it_is_watched_or_wanted(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("downrange._progress._FIRST_AFTER_S", 0)
    downrange.trial(ROUGH, runs=50)
    assert capsys.readouterr() == ("", "")
    downrange.trial(ROUGH, runs=50, progress=True)
    assert capsys.readouterr().err.startswith("\rFlying ....")
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    downrange.trial(ROUGH, runs=50)
    assert capsys.readouterr().err.endswith(" \r")
    downrange.trial(ROUGH, runs=50, progress=False)
    assert capsys.readouterr() == ("", "")
