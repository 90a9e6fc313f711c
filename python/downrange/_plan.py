"""The landing that takes the least fuel."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _engine
from ._arguments import expression, name_or_path, plain, toml, whole
from ._result import Result, Table
from ._scenario import Scenario, ScenarioLike, as_scenario


class PlanResult(Result):
    """What `plan` returns.

    `nodes` has a row for each node, in east, north and up. There are none if there is no landing.
    """

    nodes: Table

    def __init__(self, found: _engine.Found, nodes: Table) -> None:
        super().__init__(found)
        self.nodes = nodes

    @property
    def feasible(self) -> bool:
        """Whether it lands, and on the target if there is one."""
        return bool(self.summary["feasible"])


def plan(
    problem: ScenarioLike | Mapping[str, Any], *, seed: int = 1, flight: int = 0
) -> PlanResult:
    """Finds the landing that takes the least fuel.

    `problem` is a problem file, a dict with such a file's keys, or a scenario. Of a scenario, it
    plans number `flight` of a trial with this `seed`.
    """
    seed, flight = whole("seed", seed), whole("flight", flight)
    if isinstance(problem, Mapping):
        keys = plain(problem)
        lines = (f"{toml(key)} = {toml(value)}" for key, value in keys.items())
        command = expression("plan", keys)
        return PlanResult(*_engine.plan_problem("\n".join(lines), "the problem", command))
    if not isinstance(problem, Scenario):
        name = name_or_path(problem, "a problem")
        if (text := _engine.problem_text(name)) is not None:
            return PlanResult(*_engine.plan_problem(text, name, expression("plan", name)))
    scenario = as_scenario(problem)
    command = expression("plan", scenario, seed=seed, flight=flight)
    return PlanResult(*_engine.plan_flight(scenario._native, seed, flight, command))
