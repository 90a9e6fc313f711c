"""Where flights are flown: on this process's threads, or by an executor's workers.

Work is split by flight number and its outcomes are put back in order, so the split, which follows
the clock and the number of workers, never shows in a result.
"""

from __future__ import annotations

import functools
import hashlib
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from ._arguments import thread_count
from ._engine import InputError, Order, Outcomes
from ._pilot import Crew, Pilot
from ._scenario import Scenario
from ._worker import Span, downrange_flights, engine_identity, fly_order, fly_span

_TASK_S = 0.5
_MOST_FLIGHTS_IN_A_TASK = 32_768
# As many as the widest batch has lanes.
_LEAST_FLIGHTS_FOR_A_THREAD = 16
_TASKS_FOR_A_WORKER = 3
_BETWEEN_LOOKS_S = 0.1
_BETWEEN_COUNTS_S = 2.0


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Any: ...  # noqa: ANN401
    def nthreads(self) -> Any: ...  # noqa: ANN401


ExecutorLike: TypeAlias = Executor | DaskClient


class _Pace:
    """How many flights take about `_TASK_S`."""

    def __init__(self, crew: Crew, threads: int) -> None:
        self._least = _LEAST_FLIGHTS_FOR_A_THREAD * threads if isinstance(crew, Pilot) else 1
        self.flights = self._least

    def note(self, flights: int, seconds: float) -> None:
        fitting = int(flights * min(_TASK_S / max(seconds, 1e-6), 16))
        self.flights = max(self._least, min(fitting, _MOST_FLIGHTS_IN_A_TASK))


class Threads:
    def __init__(self, scenario: Scenario, crew: Crew, threads: int | None) -> None:
        self._scenario, self._threads = scenario._native, thread_count(threads)
        self._crew = crew._native if isinstance(crew, Pilot) else crew
        self._pace = _Pace(crew, self._threads)

    def fly_order(self, order: Order, show: Callable[[float], None] | None = None) -> Outcomes:
        return fly_order(self._scenario, self._crew, order, self._threads, show)

    def fly_numbers(self, seed: int, start: int, stop: int) -> Generator[Outcomes]:
        while start < stop:
            span, started = (seed, start, min(start + self._pace.flights, stop)), time.monotonic()
            outcomes = fly_span(self._scenario, self._crew, span, self._threads)
            self._pace.note(len(outcomes), time.monotonic() - started)
            start += len(outcomes)
            yield outcomes


@dataclass
class _Sent:
    task: Span | bytes
    future: Future[tuple[bytes, float] | None]


class Workers:
    def __init__(self, scenario: Scenario, crew: Crew, executor: ExecutorLike) -> None:
        self._given = executor
        if isinstance(executor, Executor):
            self._executor = executor
        elif hasattr(executor, "get_executor"):
            self._executor = executor.get_executor(pure=False)
        else:
            wanted = "a Dask client or a concurrent.futures.Executor"
            raise TypeError(f"executor must be {wanted}, not {type(executor).__name__}")
        self._packed = scenario._native.pack()
        self._key = hashlib.sha256(pickle.dumps(self._packed)).hexdigest()
        self._crew = crew._native.pack() if isinstance(crew, Pilot) else crew
        self._pace = _Pace(crew, threads=1)
        self._width, self._counted = 1, -_BETWEEN_COUNTS_S

    def fly_order(self, order: Order, show: Callable[[float], None] | None = None) -> Outcomes:
        parts, answers = order.split(self._workers()), []
        with closing(self._fly(part.to_bytes() for part in parts)) as flown:
            for outcomes in flown:
                answers.append(outcomes)
                if show:
                    show(len(answers) / len(parts))
        return Outcomes.joined(answers)

    def fly_numbers(self, seed: int, start: int, stop: int) -> Generator[Outcomes]:
        def spans(first: int) -> Iterator[Span]:
            fair_share = -(-(stop - first) // self._workers())
            while first < stop:
                after = min(first + min(self._pace.flights, fair_share), stop)
                yield seed, first, after
                first = after

        return self._fly(spans(start))

    def _workers(self) -> int:
        """Asked again now and then, since a cluster may grow."""
        if time.monotonic() - self._counted >= _BETWEEN_COUNTS_S:
            if isinstance(self._given, Executor):
                self._width = getattr(self._given, "_max_workers", None) or thread_count(None)
            else:
                self._width = max(sum(self._given.nthreads().values()), 1)
            self._counted = time.monotonic()
        return self._width

    def _fly(self, tasks: Iterator[Span | bytes]) -> Generator[Outcomes]:
        sent: deque[_Sent] = deque()
        has_files = bool(self._packed[1])
        try:
            while True:
                while len(sent) < _TASKS_FOR_A_WORKER * self._workers():
                    if (task := next(tasks, None)) is None:
                        break
                    sent.append(_Sent(task, self._submit(task, with_scenario=not has_files)))
                if not sent:
                    return
                answer, seconds = self._await_first(sent)
                sent.popleft()
                outcomes = Outcomes(answer)
                self._pace.note(len(outcomes), seconds)
                yield outcomes
        finally:
            for each in sent:
                each.future.cancel()

    def _await_first(self, sent: deque[_Sent]) -> tuple[bytes, float]:
        """Meanwhile, it sends the scenario's files to the workers that turn out to lack them."""
        while not (sent[0].future.done() and (answer := sent[0].future.result())):
            for each in sent:
                if each.future.done() and each.future.result() is None:
                    each.future = self._submit(each.task, with_scenario=True)
            if not sent[0].future.done():
                # Without a timeout, Windows would not notice Ctrl-C.
                running = [each.future for each in sent if not each.future.done()]
                wait(running, _BETWEEN_LOOKS_S, FIRST_COMPLETED)
        return answer

    def _submit(
        self, task: Span | bytes, with_scenario: bool
    ) -> Future[tuple[bytes, float] | None]:
        # As one callable, since Dask would search tuples and lists for its own keys.
        packed = self._packed if with_scenario else None
        arguments = engine_identity(), self._key, packed, self._crew, task
        return self._executor.submit(functools.partial(downrange_flights, *arguments))


def fleet(
    scenario: Scenario, crew: Crew, threads: int | None, executor: ExecutorLike | None
) -> Threads | Workers:
    if executor is None:
        return Threads(scenario, crew, threads)
    if threads is not None:
        raise InputError("threads and executor cannot both be given: each task uses one thread")
    return Workers(scenario, crew, executor)
