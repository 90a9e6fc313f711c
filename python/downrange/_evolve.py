"""The search for a good pilot."""

from __future__ import annotations

import os
from typing import NamedTuple

from . import _engine
from ._arguments import expression, name_or_path, whole, whole_or_none
from ._fleet import ExecutorLike, fleet
from ._pilot import Pilot, StoredPilotLike, as_tunable
from ._progress import Progress
from ._result import Interrupted, Result, Table
from ._scenario import Scenario, ScenarioLike, as_scenario
from ._trial import MAX_FLIGHTS_KEPT, Captions, TrialResult, fly_the_rest


class _Choices(NamedTuple):
    search: str
    seed: int
    generations: int | None
    population: int | None
    flights: int | None


class EvolutionResult(Result):
    """What `evolve` returns."""

    pilot: Pilot
    history: Table
    """A row for each generation."""
    verification: TrialResult
    """The pilot's trial, on flights that the search never saw."""

    def __init__(
        self, found: _engine.Found, pilot: Pilot, history: Table, verification: TrialResult
    ) -> None:
        super().__init__(found)
        self.pilot, self.history, self.verification = pilot, history, verification
        self.summary["verification"]["interrupted"] = verification.summary["interrupted"]


def evolve(
    scenario: ScenarioLike,
    pilot: StoredPilotLike = "predictive",
    *,
    goal: str | os.PathLike[str] | None = None,
    search: str = "cma",
    generations: int | None = None,
    population: int | None = None,
    flights: int | None = None,
    runs: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    progress: bool | None = None,
) -> EvolutionResult:
    """Tunes a built-in pilot or a script, then proves it on `runs` flights.

    `goal` is "fuel", "time", "acceleration" or a Rhai script, and `search` is "cma" or "genetic".
    Counts that are left out take the defaults of `downrange evolve`.
    """
    scenario, start, seed = as_scenario(scenario), as_tunable(pilot), whole("seed", seed)
    choices = _Choices(
        search,
        seed,
        whole_or_none("generations", generations, 1, 100_000),
        whole_or_none("population", population, 4, 1000),
        whole_or_none("flights", flights, 1, 1000),
    )
    runs = whole_or_none("runs", runs, 1, MAX_FLIGHTS_KEPT)
    runs = runs or (1000 if start.kind == "script" else 10_000)
    wanted, flown_by = read_goal(goal, scenario), fleet(scenario, start, threads, executor)

    with Progress("Evolving", progress) as show:

        def fly(order: _engine.Order, share: float, best: float | None) -> _engine.Outcomes:
            show(share, "" if best is None else f"best {best:.2f} {wanted.unit}")
            return flown_by.fly_order(order)

        searched = _engine.Searched(scenario._native, start._native, wanted, choices, fly)
    interrupted = isinstance(searched.raised, KeyboardInterrupt)
    if searched.raised and not interrupted:
        raise searched.raised

    best = Pilot(start, set=dict(searched.best.chosen()))
    tally = _engine.Trial(scenario._native, best._native, seed, runs, True, wanted)
    try:
        if not interrupted:
            flown_by = fleet(scenario, best, threads, executor)
            fly_the_rest(tally, flown_by, seed, runs, Progress("Proving", progress))
    except KeyboardInterrupt:
        interrupted = True

    name, replay = f"evolved {start._name}", f"fly({scenario!r}, result.pilot, seed={seed}, flight="
    options = {"goal": goal and os.fspath(goal), **choices._asdict(), "runs": runs}
    command = "result = " + expression("evolve", scenario, start, **options)
    found = searched.found(tally, Captions(name, command, replay))
    proof = Captions(name, expression("trial", scenario, best, runs=runs, seed=seed), replay)
    result = EvolutionResult(
        found, best, searched.history(), TrialResult(tally, proof, interrupted)
    )
    if interrupted:
        raise Interrupted(result)
    return result


def read_goal(goal: str | os.PathLike[str] | None, scenario: Scenario) -> _engine.Goal:
    return _engine.Goal(None if goal is None else name_or_path(goal, "a goal"), scenario._source)
