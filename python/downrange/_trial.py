"""Monte Carlo: one pilot on many flights of one scenario."""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from . import _engine
from ._arguments import expression, switch, whole
from ._checkpoint import Checkpoint
from ._fleet import ExecutorLike, Threads, Workers, fleet
from ._pilot import Pilot, PilotLike, as_crew
from ._progress import Progress
from ._result import Interrupted, Result, Table
from ._scenario import Scenario, ScenarioLike, as_scenario

# Their table takes about five gigabytes.
MAX_FLIGHTS_KEPT = 20_000_000


class Captions(NamedTuple):
    pilot_name: str
    command: str
    replay: str
    """A call of `fly`, up to the flight's number."""


class TrialResult(Result):
    """What `trial` returns.

    `flights` has a row for each flight, with its draws last. It is empty if they were not kept.
    """

    flights: Table

    def __init__(self, tally: _engine.Trial, captions: Captions, interrupted: bool) -> None:
        super().__init__(tally.found(captions))
        self.summary["interrupted"] = interrupted
        self.flights = tally.take_flights()

    @property
    def landed_share(self) -> float:
        """Of the flights flown, from 0 to 1. Reaching the orbit that a pilot aims at counts."""
        succeeded = self.summary["landed"] + self.summary["in_orbit"]
        return float(succeeded / max(self.summary["runs"], 1))

    @property
    def digest(self) -> str:
        """A fingerprint of every flight's number and final state."""
        return str(self.summary["digest"])


def trial(
    scenario: ScenarioLike,
    pilot: PilotLike = "predictive",
    *,
    runs: int = 10_000,
    seed: int = 1,
    keep_flights: bool = True,
    checkpoint: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    progress: bool | None = None,
) -> TrialResult:
    """Flies flights 0 to `runs - 1` of `seed`. The result never depends on who flies them.

    `pilot` is as for `fly`. Without `keep_flights`, only the summary is kept.

    `executor` is a Dask client or a `concurrent.futures.Executor`. With `checkpoint`, the path of a
    file, the same call carries on from where an earlier one stopped.
    """
    scenario, crew = as_scenario(scenario), as_crew(pilot)
    runs, seed = whole("runs", runs, 1, _engine.MAX_RUNS), whole("seed", seed)
    keep_flights = switch("keep_flights", keep_flights)
    if keep_flights and runs > MAX_FLIGHTS_KEPT:
        raise _engine.InputError(f"runs = {runs}: over {MAX_FLIGHTS_KEPT} needs keep_flights=False")
    flown_by = fleet(scenario, crew, threads, executor)
    stored = crew._native if isinstance(crew, Pilot) else None
    tally = _engine.Trial(scenario._native, stored, seed, runs, keep_flights, None)
    command = expression("trial", scenario, crew, runs=runs, seed=seed)
    captions = Captions(crew._name, command, replay(scenario, crew, seed))
    log = None if checkpoint is None else Checkpoint(checkpoint, scenario, crew, seed)
    try:
        fly_trial(tally, flown_by, seed, runs, Progress("Flying", progress), log)
    except KeyboardInterrupt:
        raise Interrupted(TrialResult(tally, captions, interrupted=True)) from None
    return TrialResult(tally, captions, interrupted=False)


def replay(scenario: Scenario, pilot: object, seed: int) -> str:
    return expression("fly", scenario, pilot, seed=seed).removesuffix(")") + ", flight="


def fly_trial(
    tally: _engine.Trial,
    flown_by: Threads | Workers,
    seed: int,
    runs: int,
    progress: Progress,
    log: Checkpoint | None = None,
) -> None:
    def fly(start: int, stop: int) -> Generator[_engine.Outcomes]:
        progress.time_from(start / runs)
        return flown_by.fly_numbers(seed, start, stop)

    with progress, closing(log.outcomes(runs, fly) if log else fly(0, runs)) as batches:
        for outcomes in batches:
            tally.accept(outcomes)
            progress(tally.flown / runs)
