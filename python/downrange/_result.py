"""What every result has: the command line's JSON, its text and its report."""

import html
import json
import os
from typing import Any, TypeAlias

from numpy.typing import NDArray

from . import _engine

Table: TypeAlias = dict[str, NDArray[Any]]


class Result:
    summary: dict[str, Any]
    """What the command of the same name prints with `--json`."""

    def __init__(self, found: _engine.Found) -> None:
        self.summary = json.loads(found.json)
        self._text = found.text.rstrip()
        self._report: _engine.Found | str = found

    def report(self) -> str:
        """One HTML page with plots, which needs no other file."""
        if not isinstance(self._report, str):
            self._report = self._report.report()
        return self._report

    def save_report(self, path: str | os.PathLike[str]) -> None:
        _engine.write_file(path, self.report())

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # The frame keeps the report's styles out of the notebook.
        style = "width: 100%; height: 720px; border: 0; resize: vertical"
        page = html.escape(self.report())
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_report": self.report()}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in `trial` or `evolve`. `result` holds the flights, or the best pilot, so far."""

    def __init__(self, result: Any) -> None:  # noqa: ANN401
        super().__init__("the work so far is in this exception's `result`")
        self.result = result

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[Any]]:
        return Interrupted, (self.result,)
