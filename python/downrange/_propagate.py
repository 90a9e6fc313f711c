"""Stars, planets and moons under their own gravity."""

from __future__ import annotations

import datetime
import os
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import expression, name_or_path, real, switch, thread_count, whole, word
from ._progress import Progress
from ._result import Interrupted, Result


class _Request(NamedTuple):
    systems: list[str]
    years: float | None
    seconds: float | None
    until: str | None
    epoch: str | None
    integrator: str
    step_s: float | None
    relativity: bool
    oblateness: bool
    samples: int


class PropagationResult(Result):
    """What `propagate` returns.

    `names` are those of the bodies at the start. `times_s` run evenly from the start to the end.
    `positions_m` and `velocities_m_s` are by time, body and axis, and NaN once a collision has
    absorbed the body. `summary["states"]` has a record of each body at the end.
    """

    names: list[str]
    times_s: NDArray[np.float64]
    positions_m: NDArray[np.float64]
    velocities_m_s: NDArray[np.float64]

    def __init__(
        self,
        found: _engine.Found,
        names: list[str],
        times_s: NDArray[np.float64],
        states: NDArray[np.float64],
    ) -> None:
        super().__init__(found)
        self.names, self.times_s = names, times_s
        states = states.reshape(len(times_s), len(names), 6)
        self.positions_m, self.velocities_m_s = states[..., :3], states[..., 3:]

    @property
    def digest(self) -> str:
        """A fingerprint of every bit of the final state."""
        return str(self.summary["digest"])


class SingularityError(ArithmeticError):
    """Two bodies came too close to follow. `result` holds the motion until then."""

    __module__ = "downrange"

    result: PropagationResult

    def __init__(self, result: PropagationResult) -> None:
        super().__init__(result.summary["stopped"])
        self.result = result

    def __reduce__(self) -> tuple[type[SingularityError], tuple[PropagationResult]]:
        return SingularityError, (self.result,)


def propagate(
    *systems: str | os.PathLike[str],
    years: float | None = None,
    seconds: float | None = None,
    until: str | datetime.date | None = None,
    epoch: str | datetime.date | None = None,
    samples: int = 101,
    integrator: str = "auto",
    step_s: float | None = None,
    relativity: bool = True,
    oblateness: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> PropagationResult:
    """Joins built-in systems and files, and moves them for `years`, `seconds` or `until` a date.

    States are kept at `samples` even times. `epoch` is the date to start at. A date is in TDB,
    unless it ends in Z or has a time zone. `integrator` is "auto", "adaptive", "quinlan-tremaine",
    "stormer" or "leapfrog", and `step_s` its fixed or longest step.
    """
    if not systems:
        raise TypeError("propagate needs a system, such as 'solar-system'")
    if sum(span is not None for span in (years, seconds, until)) != 1:
        raise TypeError("propagate needs exactly one of years, seconds and until")
    request = _Request(
        [name_or_path(system, "a system") for system in systems],
        None if years is None else real("years", years),
        None if seconds is None else real("seconds", seconds),
        _date("until", until),
        _date("epoch", epoch),
        word("integrator", integrator),
        None if step_s is None else real("step_s", step_s),
        switch("relativity", relativity),
        switch("oblateness", oblateness),
        whole("samples", samples, 2, 10_000_000),
    )
    defaults = {"systems": request.systems, **(propagate.__kwdefaults__ or {})}
    options = {name: it for name, it in request._asdict().items() if it != defaults[name]}
    command = expression("propagate", *request.systems, **options)
    with Progress("Propagating", progress) as show:
        parts, interrupted = _engine.propagate(request, command, thread_count(threads), show)
    result = PropagationResult(*parts)
    result.summary["interrupted"] = interrupted
    for warning in (*result.summary["notes"], *result.summary["warnings"]):
        warnings.warn(warning, stacklevel=2)
    if interrupted:
        raise Interrupted(result)
    if result.summary["stopped"]:
        raise SingularityError(result)
    return result


def _date(name: str, date: str | datetime.date | None) -> str | None:
    if isinstance(date, datetime.datetime) and date.tzinfo is not None:
        return date.astimezone(datetime.timezone.utc).replace(tzinfo=None).isoformat() + "Z"
    if isinstance(date, datetime.date):
        return date.isoformat()
    if date is not None and not isinstance(date, str):
        raise TypeError(f"{name} must be a date, or text such as '2050-06-30', not {date!r}")
    return date
