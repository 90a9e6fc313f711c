"""The outcomes of a trial's flights so far, in a file that only grows.

Format 1 is a line of JSON that says whose flights they are, and then records in any order:

| Bytes | Hold, with numbers little-endian |
|---|---|
| 4 | The mark, by which the next record is found after damage |
| 4 | The CRC-32 of the rest of the record |
| 8 | The number of its first flight |
| 4 | The length of the data |
| | The data: outcomes of successive flights, in the engine's layout, compressed by zlib |

Bytes that are no part of a sound record are passed over. A fixture pins all this.
"""

from __future__ import annotations

import bisect
import errno
import hashlib
import json
import os
import struct
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from . import _engine
from ._engine import InputError, Outcomes
from ._pilot import Crew, Pilot
from ._scenario import Scenario
from ._worker import fly_span

FORMAT = 1
_CONTENTS = "downrange trial checkpoint"
_MAX_HEADER_BYTES = 16 << 20
_MARK = b"\xffDRF"
_SEAL = struct.Struct("<4sI")
_SPAN = struct.Struct("<QI")
_BYTES_SEARCHED_AT_ONCE = 1 << 16
_FLIGHTS_FLOWN_AGAIN = 8
_BETWEEN_SYNCS_S = 5.0


class Checkpoint:
    def __init__(
        self, path: str | os.PathLike[str], scenario: Scenario, crew: Crew, seed: int
    ) -> None:
        self._path, self._scenario, self._seed = os.fsdecode(path), scenario._native, seed
        self._crew = crew._native.completed(self._scenario) if isinstance(crew, Pilot) else crew
        self._packed = self._scenario.pack()

    def outcomes(
        self, runs: int, fly: Callable[[int, int], Generator[Outcomes]]
    ) -> Generator[Outcomes]:
        """Of flights 0 to at least `runs - 1`. `fly` gives those that are not yet stored."""
        self._create()
        with open(self._path, "a+b") as self._file:
            self._lock()
            self._check_header()
            places = self._find_records()
            firsts, flown = sorted(places), 0
            self._fly_again([places[first] for first in firsts[:_FLIGHTS_FLOWN_AGAIN]])
            while flown < runs:
                if flown in places:
                    yield (outcomes := self._read(places[flown])[1])
                    flown += len(outcomes)
                    continue
                stop = runs
                if (later := bisect.bisect(firsts, flown)) < len(firsts):
                    stop = min(firsts[later], runs)
                    problem = f"is damaged, so flights {flown} to {stop - 1} are flown again"
                    warnings.warn(f"{self._path} {problem}", stacklevel=4)
                yield from self._store(flown, fly(flown, stop))
                flown = stop

    def _create(self) -> None:
        path = self._path
        if not os.path.exists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0):
            _engine.write_file(path, json.dumps(self._header()) + "\n")
        if not os.path.isfile(path):
            raise self._refusal("a checkpoint must be an ordinary file")

    def _find_records(self) -> dict[int, int]:
        """Where each sound record starts, by the number of its first flight."""
        places: dict[int, int] = {}
        place, self._size = self._file.tell(), os.fstat(self._file.fileno()).st_size
        while place < self._size:
            if record := self._record_at(place):
                places.setdefault(record[0], place)
                place = self._file.tell()
            else:
                self._file.seek(place + 1)
                found = self._file.read(_BYTES_SEARCHED_AT_ONCE).find(_MARK)
                place += 1 + (_BYTES_SEARCHED_AT_ONCE - len(_MARK) if found < 0 else found)
        return places

    def _record_at(self, place: int) -> tuple[int, bytes] | None:
        if place + _SEAL.size + _SPAN.size > self._size:
            return None
        self._file.seek(place)
        mark, check = _SEAL.unpack(self._file.read(_SEAL.size))
        first, length = _SPAN.unpack(span := self._file.read(_SPAN.size))
        if mark != _MARK or self._file.tell() + length > self._size:
            return None
        data = self._file.read(length)
        return (first, data) if zlib.crc32(span + data) == check else None

    def _read(self, place: int) -> tuple[int, Outcomes]:
        if (record := self._record_at(place)) is None:
            raise self._refusal("it changed while it was being read")
        return record[0], Outcomes(zlib.decompress(record[1]))

    def _store(self, first: int, batches: Generator[Outcomes]) -> Generator[Outcomes]:
        self._file.seek(0, os.SEEK_END)
        synced = time.monotonic()
        try:
            with closing(batches):
                for outcomes in batches:
                    data = zlib.compress(outcomes.to_bytes(), level=1)
                    sealed = _SPAN.pack(first, len(data)) + data
                    self._file.write(_SEAL.pack(_MARK, zlib.crc32(sealed)) + sealed)
                    self._file.flush()
                    if time.monotonic() - synced > _BETWEEN_SYNCS_S:
                        os.fsync(self._file.fileno())
                        synced = time.monotonic()
                    first += len(outcomes)
                    yield outcomes
        finally:
            os.fsync(self._file.fileno())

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
        self._file.seek(0)
        line = self._file.readline(_MAX_HEADER_BYTES)
        try:
            theirs = json.loads(line)
        except (ValueError, RecursionError):
            theirs = None
        if not isinstance(theirs, dict) or theirs.get("contents") != _CONTENTS:
            raise self._refusal("it is not a trial's checkpoint, and has been left alone")
        if theirs.get("format") != FORMAT:
            newest = f"this version reads format {FORMAT}; upgrade Downrange"
            raise self._refusal(f"it has format {theirs.get('format')}, and {newest}")
        has_every_key = all(type(theirs.get(key)) is type(value) for key, value in ours.items())
        if not (has_every_key and line.endswith(b"\n")):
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

    def _fly_again(self, places: list[int]) -> None:
        """Only flying can show that a Python pilot, or the engine, has changed."""
        left = _FLIGHTS_FLOWN_AGAIN
        for first, outcomes in map(self._read, places):
            stored = outcomes.first(left)
            span = self._seed, first, first + len(stored)
            if fly_span(self._scenario, self._crew, span, 1).to_bytes() != stored.to_bytes():
                raise self._refusal(
                    "its first flights end differently now: the pilot has changed or is random, or "
                    f"the engine differs from the one that wrote it (version {self._their_engine})"
                )
            if not (left := left - len(stored)):
                return

    def _of_another(self, what: str) -> InputError:
        return self._refusal(f"it is the checkpoint of a trial with another {what}")

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{self._path}: {problem}")
