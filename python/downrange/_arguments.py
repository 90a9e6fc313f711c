"""Checks on what callers pass, so that the engine sees only what it can use."""

import json
import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._engine import MAX_THREADS, InputError


def whole(name: str, value: object, low: int = 0, high: int = 2**64 - 1) -> int:
    """It may be written as 1e6."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    is_whole = isinstance(value, numbers.Integral) or float(value).is_integer()
    count = int(value if isinstance(value, numbers.Integral) else float(value)) if is_whole else -1
    if not low <= count <= high:
        raise InputError(f"{name} = {value}: must be a whole number from {low} to {high}")
    return count


def whole_or_none(name: str, value: object, low: int, high: int) -> int | None:
    return None if value is None else whole(name, value, low, high)


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def switch(name: str, value: object) -> bool:
    """The text "false", from a config file, would otherwise count as true."""
    if not isinstance(value, numbers.Integral | np.bool_) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, not {value!r}")
    return str(value)


def thread_count(threads: int | None) -> int:
    """One for each core that this process may use, unless a number is given."""
    if threads is not None:
        return whole("threads", threads, 1, MAX_THREADS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def name_or_path(source: object, what: str) -> str:
    """A path object always means a file, even if it is spelt like a built-in name."""
    if isinstance(source, str):
        return str(source)
    if not isinstance(source, os.PathLike):
        raise TypeError(f"{what} must be a name or a path, not {type(source).__name__}")
    path = os.fsdecode(source)
    return path if os.path.dirname(path) or "." in path else os.path.join(os.curdir, path)


def plain(table: Mapping[str, object]) -> dict[str, Any]:
    """A copy that is made of Python's own types, whose `repr` can be run without NumPy."""
    return {word("a key", key): _plain_value(key, value) for key, value in table.items()}


def _plain_value(key: str, value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping):
        return plain(value)
    if isinstance(value, list | tuple):
        return [_plain_value(key, each) for each in value]
    raise TypeError(f"{key} = {value!r}: must be a number, a bool, text, a list or a dict")


def toml(value: object) -> str:
    """Of a value that `plain` made."""
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return "{" + ",".join(f"{toml(key)}={toml(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(toml, value)) + "]"
    return repr(value).removesuffix(".0")


def expression(function: str, *arguments: object, **options: object) -> str:
    """The call that repeats a result, without the options that are None."""
    shown = (getattr(argument, "_as_argument", None) or repr(argument) for argument in arguments)
    given = (f"{name}={value!r}" for name, value in options.items() if value is not None)
    return f"downrange.{function}({', '.join([*shown, *given])})"
