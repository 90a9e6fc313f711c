"""What runs in an executor's worker.

Arguments are plain values, so that a worker with another engine can say so before it reads any.
"""

from __future__ import annotations

import functools
import hashlib
import threading
import time
from collections.abc import Callable
from typing import TypeAlias

from . import _engine
from ._pilot import FunctionCrew

PackedScenario: TypeAlias = tuple[str, list[tuple[str, bytes]]]
PackedCrew: TypeAlias = tuple[bool, str] | FunctionCrew
Span: TypeAlias = tuple[int, int, int]
"""A seed, the first flight's number, and the number after the last."""

_SCENARIOS_KEPT = 4
_scenarios: dict[str, _engine.Scenario] = {}
_scenarios_lock = threading.Lock()


@functools.cache
def engine_identity() -> str:
    """The version, and a fingerprint of a few flights: builds between releases share a version."""
    scenario = _engine.Scenario.load("mars-10km").changed(True, [])
    outcomes = fly_span(scenario, _engine.Pilot.load("predictive"), (1, 0, 4), threads=1)
    return f"{_engine.VERSION} ({hashlib.sha256(outcomes.to_bytes()).hexdigest()[:8]})"


def fly_span(
    scenario: _engine.Scenario, crew: _engine.Pilot | FunctionCrew, span: Span, threads: int
) -> _engine.Outcomes:
    if isinstance(crew, FunctionCrew):
        return _engine.Outcomes.of_function(scenario, crew, *span)
    return _engine.Order.of_pilots(scenario, [crew], *span).fly(scenario, crew, threads, None)


def fly_order(
    scenario: _engine.Scenario,
    crew: _engine.Pilot | FunctionCrew,
    order: _engine.Order,
    threads: int,
    show: Callable[[float], None] | None = None,
) -> _engine.Outcomes:
    assert isinstance(crew, _engine.Pilot), "an order sets parameters, which a function lacks"
    return order.fly(scenario, crew, threads, show)


def downrange_flights(
    identity: str, key: str, packed: PackedScenario | None, crew: PackedCrew, task: Span | bytes
) -> tuple[bytes, float] | None:
    """The outcomes and the seconds that they took, or None if the scenario must be sent."""
    if identity != engine_identity():
        raise RuntimeError(
            f"a worker has Downrange {engine_identity()}, and the caller has {identity}; "
            "install the same wheel on every worker"
        )
    scenario = _scenario(key, packed)
    if scenario is None:
        return None
    pilot = _engine.Pilot(*crew) if isinstance(crew, tuple) else crew
    started = time.perf_counter()
    if isinstance(task, bytes):
        outcomes = fly_order(scenario, pilot, _engine.Order(task), threads=1)
    else:
        outcomes = fly_span(scenario, pilot, task, threads=1)
    return outcomes.to_bytes(), time.perf_counter() - started


def _scenario(key: str, packed: PackedScenario | None) -> _engine.Scenario | None:
    """Kept, because an elevation file is slow to send and to decode."""
    with _scenarios_lock:
        if key not in _scenarios and packed is not None:
            _scenarios[key] = _engine.Scenario(*packed)
            if len(_scenarios) > _SCENARIOS_KEPT:
                del _scenarios[next(iter(_scenarios))]
        return _scenarios.get(key)
