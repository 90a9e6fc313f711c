"""Workers are processes on 127.0.0.1, which the tests start and end."""

import multiprocessing
import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import dask
import numpy as np
import psutil
import pytest
from desk import ROUGH, assert_same_trial, broken, command, steady, write_scenario_with_files
from distributed import Client, LocalCluster

import downrange

SPAWN = multiprocessing.get_context("spawn")


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        # Dask may wait this long for a killed worker's last result.
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),
        LocalCluster(n_workers=2, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def pool() -> Iterator[ProcessPoolExecutor]:
    with ProcessPoolExecutor(2, mp_context=SPAWN) as pool:
        yield pool


@pytest.fixture(params=["client", "pool"])
def executor(request: pytest.FixtureRequest) -> object:
    return request.getfixturevalue(request.param)


def test_workers_give_the_results_of_threads_and_of_the_command(executor: object) -> None:
    result = downrange.trial(ROUGH, runs=3000, executor=executor)
    assert result.digest == command("trial mars-10km --rough --runs 3000")["digest"]
    assert_same_trial(result, downrange.trial(ROUGH, runs=3000))

    options = {"generations": 5, "population": 5, "flights": 3, "runs": 50}
    evolved = downrange.evolve(ROUGH, executor=executor, **options)
    assert evolved.summary == downrange.evolve(ROUGH, **options).summary

    arguments, options = (ROUGH, "classic", [[0.2], [0.3], [0.4]]), {"names": ["gain"], "runs": 5}
    scores = downrange.evaluate(*arguments, executor=executor, **options)
    np.testing.assert_equal(scores, downrange.evaluate(*arguments, **options))


def test_python_pilots_and_their_exceptions_travel(executor: object) -> None:
    result = downrange.trial(ROUGH, steady, runs=9, executor=executor)
    assert_same_trial(result, downrange.trial(ROUGH, steady, runs=9))
    factor = 1.0
    closure = downrange.trial(ROUGH, lambda seen: factor * steady(seen), runs=9, executor=executor)
    assert closure.digest == result.digest
    with pytest.raises(ZeroDivisionError):
        downrange.trial(ROUGH, broken, executor=executor)


def test_a_scenarios_files_travel(executor: object) -> None:
    scenario = downrange.Scenario(write_scenario_with_files(Path("site")), rough=True)
    expected = command("trial site/site.toml --rough --runs 40")["digest"]
    shutil.rmtree("site")
    assert downrange.trial(scenario, runs=40, executor=executor).digest == expected


def test_a_killed_worker_and_then_a_resume_change_nothing(client: Client) -> None:
    runs, checkpoint = 20_000, Path("a.trial")
    address, victim = next(iter(client.run(os.getpid).items()))
    with ThreadPoolExecutor(1) as background:
        options = {"runs": runs, "executor": client, "checkpoint": checkpoint}
        running = background.submit(downrange.trial, ROUGH, **options)
        while not (checkpoint.exists() and client.processing().get(address)):
            assert not running.done(), "the trial ended before its worker could be killed"
            time.sleep(0.005)
        psutil.Process(victim).kill()
        assert not running.done()
        survived = running.result()
    assert survived.digest == command(f"trial mars-10km --rough --runs {runs}")["digest"]

    os.truncate(checkpoint, checkpoint.stat().st_size * 9 // 10)
    assert_same_trial(downrange.trial(ROUGH, **options), survived)


def pose_as_another_version() -> None:
    downrange._engine.VERSION = "0.0.1"


def test_a_worker_with_another_engine_is_refused() -> None:
    with (
        ProcessPoolExecutor(1, mp_context=SPAWN, initializer=pose_as_another_version) as pool,
        pytest.raises(RuntimeError, match=rf"has Downrange 0\.0\.1 .* {downrange.__version__} "),
    ):
        downrange.trial(ROUGH, executor=pool)


def test_work_under_way_is_bounded_and_an_error_ends_it() -> None:
    class Stalled(ThreadPoolExecutor):
        def submit(self, task: Callable[[], object]) -> Future:
            futures.append(super().submit(time.sleep, "no time") if not futures else Future())
            return futures[-1]

    futures = []
    with Stalled(2) as stalled, pytest.raises(TypeError):
        downrange.trial(ROUGH, runs=1e9, keep_flights=False, executor=stalled)
    assert [future.cancelled() for future in futures] == [False] + [True] * 5
