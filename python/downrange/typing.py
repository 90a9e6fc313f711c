"""The types of arguments and of tables, for annotations."""

from ._fleet import ExecutorLike
from ._pilot import PilotFactory, PilotFunction, PilotLike, StoredPilotLike
from ._result import Table
from ._scenario import ScenarioLike

__all__ = [
    "ExecutorLike",
    "PilotFactory",
    "PilotFunction",
    "PilotLike",
    "ScenarioLike",
    "StoredPilotLike",
    "Table",
]
