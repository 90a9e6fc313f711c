"""Batches of candidates, for an optimiser other than ours."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import whole, word
from ._engine import InputError
from ._evolve import read_goal
from ._fleet import ExecutorLike, fleet
from ._pilot import Pilot, StoredPilotLike, as_tunable
from ._progress import Progress
from ._result import Table
from ._scenario import ScenarioLike, as_scenario

_MAX_RUNS = 1_000_000
_FLIGHTS_AT_A_TIME = 65_536


def evaluate(
    scenario: ScenarioLike,
    kind: StoredPilotLike,
    parameters_array: ArrayLike | Mapping[str, ArrayLike],
    *,
    names: Iterable[str] | None = None,
    goal: str | os.PathLike[str] | None = None,
    runs: int = 100,
    seed: int = 1,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    progress: bool | None = None,
) -> Table:
    """Flies each row of parameters on the same `runs` flights, and scores it.

    `kind` is a built-in kind, a pilot file, a script or a `Pilot`, which gives the parameters that
    the rows do not. An array's columns are `names`, or else all of `Pilot(kind).parameters(...)`.
    A dict or a pandas frame names its own.

    The result has, for each row: `fitness`, which is to be made large; `landed_share`; and
    `mean_cost` of the landings, by `goal`. That and `executor` are as for `evolve`.
    """
    scenario, pilot = as_scenario(scenario), as_tunable(kind)
    runs, seed = whole("runs", runs, 1, _MAX_RUNS), whole("seed", seed)
    runs = runs if scenario._native.is_random else 1
    every_name = pilot.parameters(scenario)["name"].tolist()
    candidates = _candidates(pilot, *_columns(parameters_array, names, every_name))
    wanted, flown_by = read_goal(goal, scenario), fleet(scenario, pilot, threads, executor)

    scores: list[list[float]] = []
    with Progress("Evaluating", progress) as show:

        def show_batch(share: float) -> None:
            show((len(scores) + share * len(batch)) / len(candidates))

        while batch := candidates[len(scores) : len(scores) + max(_FLIGHTS_AT_A_TIME // runs, 1)]:
            show_batch(0)
            order = _engine.Order.of_pilots(scenario._native, batch, seed, 0, runs)
            scores += wanted.judge(scenario._native, flown_by.fly_order(order, show_batch), runs)
    fitness, landed_share, mean_cost = np.array(scores, dtype=float).reshape(-1, 3).T.copy()
    return {"fitness": fitness, "landed_share": landed_share, "mean_cost": mean_cost}


def _columns(
    table: Any,  # noqa: ANN401
    names: Iterable[str] | None,
    every_name: list[str],
) -> tuple[list[str], ArrayLike]:
    """Their names, and the rows. Labels are obeyed, since their order may not be ours."""
    keys = table.keys() if hasattr(table, "keys") else ()
    labels = [key for key in keys if isinstance(key, str)]
    if names is None:
        names = labels or every_name
    columns = [word("a name", name) for name in ([names] if isinstance(names, str) else names)]
    if not labels:
        return columns, table
    if missing := [name for name in columns if name not in labels]:
        raise InputError(f"parameters_array has no column {missing[0]}, only {', '.join(labels)}")
    return columns, np.column_stack(np.broadcast_arrays(*(table[name] for name in columns)))


def _candidates(pilot: Pilot, names: list[str], parameters_array: ArrayLike) -> list[_engine.Pilot]:
    if len({name.lower() for name in names}) < len(names):
        raise InputError(f"names has a parameter twice: {', '.join(names)}")
    rows = np.atleast_2d(np.asarray(parameters_array, dtype=float))
    if rows.shape[1:] != (len(names),):
        raise InputError(
            f"parameters_array has the shape {rows.shape}, and needs a row for each candidate "
            f"with {len(names)} columns: {', '.join(names)}"
        )
    candidates = []
    for number, row in enumerate(rows.tolist()):
        try:
            candidates.append(pilot._native.changed(list(zip(names, row, strict=True))))
        except InputError as error:
            raise InputError(f"row {number}: {error}") from None
    return candidates
