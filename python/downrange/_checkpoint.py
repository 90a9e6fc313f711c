"""The outcomes of a trial's flights so far, in a file that only grows.

Format 1 is a line of JSON that says whose flights they are, and then records. Each record is the
length and the CRC-32 of its data, as little-endian 32-bit numbers, and then the data: the next
flights' outcomes, in the engine's layout, compressed by zlib. A fixture pins all this.
"""

from __future__ import annotations

import errno
import hashlib
import json
import os
import struct
import sys
import time
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

from . import _engine
from ._engine import InputError, Outcomes
from ._pilot import Crew, Pilot
from ._scenario import Scenario
from ._worker import fly_span

FORMAT = 1
_CONTENTS = "downrange trial checkpoint"
_MAX_HEADER_BYTES = 16 << 20
_RECORD = struct.Struct("<II")
_FLIGHTS_FLOWN_AGAIN = 8
_BETWEEN_SYNCS_S = 5.0


class Checkpoint:
    """Go through `stored()` to its end, and then `add`."""

    def __init__(
        self, path: str | os.PathLike[str], scenario: Scenario, crew: Crew, seed: int
    ) -> None:
        self._path, self._scenario, self._seed = os.fsdecode(path), scenario._native, seed
        self._crew = crew._native.completed(self._scenario) if isinstance(crew, Pilot) else crew
        self._packed = self._scenario.pack()
        if not os.path.exists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0):
            _engine.write_file(path, json.dumps(self._header()) + "\n")
        if not os.path.isfile(path):
            raise self._refusal("a checkpoint must be an ordinary file")
        self._file = open(path, "r+b")  # noqa: SIM115
        self._synced = time.monotonic()

    def __enter__(self) -> Checkpoint:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._file:
            self._sync()

    def stored(self) -> Iterator[Outcomes]:
        """At their end, it cuts off what a kill left half written."""
        self._lock()
        self._check_header()
        size, flights = os.fstat(self._file.fileno()).st_size, 0
        while (start := self._file.tell()) < size:
            length, check = _RECORD.unpack(self._file.read(_RECORD.size).ljust(_RECORD.size, b"\0"))
            end = start + _RECORD.size + length
            data = self._file.read(length) if end <= size else b""
            if not data or zlib.crc32(data) != check:
                if end < size:
                    problem = f"is damaged after {flights} flights; the rest will be flown again"
                    warnings.warn(f"{self._path} {problem}", stacklevel=4)
                self._file.seek(start)
                self._file.truncate()
                return
            outcomes = Outcomes(zlib.decompress(data))
            if flights < _FLIGHTS_FLOWN_AGAIN:
                self._fly_again(flights, outcomes.first(_FLIGHTS_FLOWN_AGAIN - flights))
            flights += len(outcomes)
            yield outcomes

    def add(self, outcomes: Outcomes) -> None:
        data = zlib.compress(outcomes.to_bytes(), level=1)
        self._file.write(_RECORD.pack(len(data), zlib.crc32(data)) + data)
        self._file.flush()
        if time.monotonic() - self._synced > _BETWEEN_SYNCS_S:
            self._sync()

    def _sync(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
        self._synced = time.monotonic()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                # Unlike flock's, this lock does not pass to a pool's forked workers.
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                # Some network file systems have no locks.
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise self._refusal("another process is using this checkpoint") from None

    def _header(self) -> dict[str, Any]:
        text, files = self._packed
        kind, pilot = "python", repr(self._crew)
        if isinstance(self._crew, _engine.Pilot):
            kind, pilot = self._crew.kind, self._crew.pack()[1]
        return {
            "format": FORMAT,
            "contents": _CONTENTS,
            "engine": _engine.VERSION,
            "seed": self._seed,
            "kind": kind,
            "pilot": pilot,
            "scenario": text,
            "files": {name: hashlib.sha256(data).hexdigest() for name, data in files},
        }

    def _check_header(self) -> None:
        ours = self._header()
        try:
            theirs = json.loads(self._file.readline(_MAX_HEADER_BYTES))
        except (ValueError, RecursionError):
            theirs = None
        if not isinstance(theirs, dict) or theirs.get("contents") != _CONTENTS:
            raise self._refusal("it is not a trial's checkpoint, and has been left alone")
        if theirs.get("format") != FORMAT:
            newest = f"this version reads format {FORMAT}; upgrade Downrange"
            raise self._refusal(f"it has format {theirs.get('format')}, and {newest}")
        if any(type(theirs.get(key)) is not type(value) for key, value in ours.items()):
            raise self._refusal("its first line is damaged")
        self._their_engine = theirs["engine"]
        if theirs["seed"] != self._seed:
            raise self._of_another(f"seed ({theirs['seed']})")
        if theirs["files"] != ours["files"] or not self._is_our_scenario(theirs["scenario"]):
            raise self._of_another("scenario")
        if theirs["kind"] != ours["kind"] or self._as_we_write(theirs["pilot"]) != ours["pilot"]:
            raise self._of_another("pilot")

    def _is_our_scenario(self, text: str) -> bool:
        """Texts are read before they are compared, since another version words them otherwise."""
        try:
            return _engine.Scenario(text, self._packed[1]) == self._scenario
        except InputError:
            return False

    def _as_we_write(self, pilot_text: str) -> str | None:
        if not isinstance(self._crew, _engine.Pilot) or self._crew.kind == "script":
            return pilot_text
        try:
            return _engine.Pilot(False, pilot_text).completed(self._scenario).pack()[1]
        except InputError:
            return None

    def _fly_again(self, start: int, stored: Outcomes) -> None:
        """Only flying can show that a Python pilot, or the engine, has changed."""
        span = self._seed, start, start + len(stored)
        if fly_span(self._scenario, self._crew, span, threads=1).to_bytes() != stored.to_bytes():
            raise self._refusal(
                "its first flights end differently now: the pilot has changed or is random, or the "
                f"engine differs from the one that wrote it (version {self._their_engine})"
            )

    def _of_another(self, what: str) -> InputError:
        return self._refusal(f"it is the checkpoint of a trial with another {what}")

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{self._path}: {problem}")
