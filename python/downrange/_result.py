"""What every result has: the command line's JSON, its text and its report."""

import html
import json
import os
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from . import _engine

Table: TypeAlias = dict[str, NDArray[Any]]


class Result:
    """What every result has. It prints as text, and shows its report in a notebook.

    `summary` is the dict that the command of the same name prints with `--json`.
    """

    summary: dict[str, Any]

    def __init__(self, found: _engine.Found) -> None:
        self.summary = json.loads(found.json)
        self._text = _in_python(found.text.rstrip())
        self._report: _engine.Found | str = found

    def report(self) -> str:
        """One HTML page with plots, which needs no other file."""
        if not isinstance(self._report, str):
            self._report = _in_python(self._report.report())
        return self._report

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Writes `report()`, whole or not at all."""
        _engine.write_file(path, self.report())

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # The frame keeps the report's styles out of the notebook. One that is not trusted drops
        # the frame, and is left with the text.
        style = "width: 99%; height: 800px; border: 1px solid #8886; resize: vertical"
        page, text = html.escape(self.report()), html.escape(self._text)
        return (
            f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'
            f"<details><summary>As text</summary><pre>{text}</pre></details>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_report": self.report()}


def _in_python(text: str) -> str:
    """The engine's advice names the command line's switch."""
    return text.replace("Try --rough", "Try rough=True").replace("Add --rough", "Add rough=True")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in `trial`, `evolve` or `propagate`, whose `result` holds the work so far.

    `Interrupted.last_result` keeps the newest one, for a notebook that did not catch it.
    """

    __module__ = "downrange"

    result: Any
    last_result: ClassVar[Any] = None

    def __init__(self, result: Any) -> None:  # noqa: ANN401
        super().__init__("the work so far is in downrange.Interrupted.last_result")
        self.result = Interrupted.last_result = result

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[Any]]:
        return Interrupted, (self.result,)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows, in place of a screenful of our own frames."""
        return [f"Interrupted: {self}"]
