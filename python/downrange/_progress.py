"""A line of progress for work that turns out to be long."""

import sys
import time

from ._arguments import switch

_FIRST_AFTER_S = 0.5
_EVERY_S = 0.1
_BAR_CHARS = 24


class Progress:
    """If `wanted` is None, it shows in a terminal or a notebook. It clears itself at the end."""

    def __init__(self, task: str, wanted: bool | None) -> None:
        # A notebook paints standard error red, even once the line has been cleared.
        is_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        self._stream = sys.stdout if is_notebook else sys.stderr
        is_watched = is_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())
        self._shows = is_watched if wanted is None else switch("progress", wanted)
        self._task = task
        self._started = time.monotonic()
        self._due = self._started + (0 if wanted else _FIRST_AFTER_S)
        self._share_at_start = 0.0
        self._width = 0

    def time_from(self, share: float) -> None:
        """Leaves what was done before, such as reading a checkpoint, out of the time left."""
        self._share_at_start, self._started = share, time.monotonic()
        self(share)

    def __call__(self, share: float, remark: str = "") -> None:
        now, share = time.monotonic(), min(share, 1.0)
        if not self._shows or now < self._due:
            return
        self._due = now + _EVERY_S
        gained = share - self._share_at_start
        left = f"{_duration((now - self._started) * (1 - share) / gained)} left" if gained else ""
        bar = "#" * int(share * _BAR_CHARS)
        self._write(f"{self._task} {bar:.<{_BAR_CHARS}} {share:4.0%}  {left}  {remark}".rstrip())

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            self._write("", end="\r")

    def _write(self, line: str, end: str = "") -> None:
        print(f"\r{line:{self._width}}", end=end, file=self._stream, flush=True)
        self._width = len(line)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
