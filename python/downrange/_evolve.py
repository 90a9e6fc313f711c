"""The search for a good pilot."""

from __future__ import annotations

import os
from typing import NamedTuple

import numpy as np

from . import _engine
from ._arguments import expression, name_or_path, whole, whole_or_none, word
from ._fleet import ExecutorLike, fleet
from ._pilot import Pilot, StoredPilotLike, as_tunable
from ._progress import Progress
from ._result import Interrupted, Result, Table
from ._scenario import Scenario, ScenarioLike, as_scenario
from ._trial import MAX_FLIGHTS_KEPT, Captions, TrialResult, fly_trial, replay


class _Choices(NamedTuple):
    search: str
    seed: int
    generations: int | None
    population: int | None
    flights: int | None


class _ResultsPilot:
    """Stands for the evolved pilot in a command, where its numbers would take five lines."""

    _as_argument = "result.pilot"


class EvolutionResult(Result):
    """What `evolve` returns.

    `pilot` is the best one, and `verification` its trial on flights that the search never saw.
    `history` has a row for each generation.
    """

    pilot: Pilot
    history: Table
    verification: TrialResult

    def __init__(
        self, found: _engine.Found, pilot: Pilot, history: Table, verification: TrialResult
    ) -> None:
        super().__init__(found)
        self.pilot, self.verification = pilot, verification
        self.history = {"generation": np.arange(len(history["best_fitness"])) + 1, **history}
        interrupted = verification.summary["interrupted"]
        self.summary["interrupted"] = self.summary["verification"]["interrupted"] = interrupted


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
    Each of `generations` has `population` candidates, and each of those has `flights` flights.
    Counts that are left out take the defaults of `downrange evolve`. `executor` is as for `trial`.
    """
    scenario, start, seed = as_scenario(scenario), as_tunable(pilot), whole("seed", seed)
    choices = _Choices(
        word("search", search),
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

    best = Pilot(start, set=dict(searched.best.chosen()))
    tally = _engine.Trial(scenario._native, best._native, seed, runs, True, wanted)
    history, interrupted = searched.history(), False
    try:
        if searched.raised:
            raise searched.raised
        flown_by = fleet(scenario, best, threads, executor)
        fly_trial(tally, flown_by, seed, runs, Progress("Proving", progress))
    except KeyboardInterrupt:
        interrupted = True
    except Exception as error:
        if len(history["best_fitness"]):
            # As `add_note` does, which Python 3.10 lacks.
            vars(error).setdefault("__notes__", []).append(f"The best pilot so far is {best!r}")
        raise

    name, again = f"evolved {start._name}", replay(scenario, _ResultsPilot(), seed)
    options = {"goal": goal and os.fspath(goal), **choices._asdict(), "runs": runs}
    command = "result = " + expression("evolve", scenario, start, **options)
    found = searched.found(tally, Captions(name, command, again))
    proof = Captions(name, expression("trial", scenario, best, runs=runs, seed=seed), again)
    result = EvolutionResult(found, best, history, TrialResult(tally, proof, interrupted))
    if interrupted:
        raise Interrupted(result)
    return result


def read_goal(goal: str | os.PathLike[str] | None, scenario: Scenario) -> _engine.Goal:
    return _engine.Goal(None if goal is None else name_or_path(goal, "a goal"), scenario._source)
