import _thread
import functools
import io
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
from desk import EXAMPLES, ROUGH, steady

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


def test_an_interrupted_propagation_keeps_its_first_samples() -> None:
    partial = interrupt(
        lambda: downrange.propagate("solar-system", years=1e5, samples=100_001)
    ).result
    assert partial is downrange.Interrupted.last_result
    assert partial.summary["interrupted"]
    assert 0 <= partial.summary["elapsed_s"] - partial.times_s[-1] <= 365.25 * 86_400
    assert np.isfinite(partial.positions_m).all()


@pytest.mark.skipif(sys.platform != "linux", reason="lists native threads")
def test_ctrl_c_does_not_wait_for_the_planner() -> None:
    def threads() -> set[int]:
        return {thread.id for thread in psutil.Process().threads()}

    def interrupt_the_solver() -> None:
        while not (started := threads() - before - {threading.get_native_id()}):
            time.sleep(0.001)
        solver.update(started)
        _thread.interrupt_main()

    before, solver = threads(), set()
    Path("a.toml").write_text((EXAMPLES / "divert.toml").read_text().replace("= 0.5", "= 1e-4"))
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt_the_solver, daemon=True).start()
        downrange.plan("a.toml")
    assert solver <= threads()


def test_evaluate_shows_progress_within_a_batch(monkeypatch: pytest.MonkeyPatch) -> None:
    def stop_part_way(self: object, share: float) -> None:
        if 0 < share < 1:
            raise StopIteration

    monkeypatch.setattr("downrange._progress.Progress.__call__", stop_part_way)
    with pytest.raises(StopIteration):
        downrange.evaluate(ROUGH, EXAMPLES / "classic.rhai", {"gain": 0.4}, runs=60_000)


def test_a_search_that_fails_says_what_it_had_found() -> None:
    class Failing(ThreadPoolExecutor):
        tasks_left = 3

        def submit(self, task: Callable[[], object]) -> Future:
            self.tasks_left -= 1
            if self.tasks_left < 0:
                raise ConnectionError
            return super().submit(task)

    with Failing(1) as executor, pytest.raises(ConnectionError) as raised:
        downrange.evolve(ROUGH, "classic", population=4, flights=2, executor=executor)
    best = eval(raised.value.__notes__[0].removeprefix("The best pilot so far is"))
    assert best.kind == "classic"
    assert best != downrange.Pilot("classic")


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_threads_can_use_its_own() -> None:
    call = functools.partial(downrange.trial, ROUGH, runs=100, threads=2)
    digest = call().digest
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(call).get(timeout=120).digest == digest


def test_progress_shows_only_where_it_is_watched_or_wanted(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("downrange._progress._FIRST_AFTER_S", 0)
    downrange.trial(ROUGH, runs=50)
    assert capsys.readouterr() == ("", "")
    downrange.trial(ROUGH, runs=50, progress=True)
    assert capsys.readouterr().err.startswith("\rFlying ....")
    notebook = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})()
    monkeypatch.setattr(sys, "stdout", notebook)
    downrange.trial(ROUGH, runs=50, progress=False)
    assert not notebook.getvalue()
    downrange.trial(ROUGH, runs=50)
    assert notebook.getvalue().endswith(" \r")
    assert not capsys.readouterr().err
