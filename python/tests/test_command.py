"""The command inside the wheel, where the process is Python's."""

import http.client
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from desk import COMMAND, command

import downrange

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")


def test_it_has_the_packages_version_and_its_own_exit_status() -> None:
    for start in ([COMMAND], [sys.executable, "-m", "downrange"]):
        version = subprocess.check_output([*start, "--version"], text=True)
        assert version == f"downrange {downrange.__version__}\n"
    refused = subprocess.run([COMMAND, "fly", "mars-10k"], capture_output=True, text=True)
    assert refused.returncode == 2
    assert refused.stderr.startswith("error: ")


def test_it_serves_the_page_with_its_engine() -> None:
    files = command("play --export site")["files"]
    line = [COMMAND, "play", "--no-open", "--port", "0", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            port = json.loads(server.stdout.readline())["port"]
            for ending in ("index.html", ".js", ".wasm"):
                name = next(name for name in files if name.endswith(ending))
                connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", f"/{name}")
                assert connection.getresponse().read() == Path("site", name).read_bytes()
                connection.close()
        finally:
            server.kill()


def test_it_can_start_itself_as_the_puzzles_bot() -> None:
    line = [COMMAND, "puzzle", "bench", "open-1", "--no-bound", "--runs", "1"]
    assert re.search(r"total +1/1", subprocess.check_output(line, text=True))


@posix_only
def test_ctrl_c_keeps_the_flights_so_far() -> None:
    line = [COMMAND, "trial", "mars-10km", "--runs", "1e9", "--csv", "a.csv", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            # The table's temporary file shows that it has begun.
            while run.poll() is None and not any(Path().iterdir()):
                time.sleep(0.005)
            run.send_signal(signal.SIGINT)
            out, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, json.loads(out)["interrupted"]) == (1, True)
    assert b"Traceback" not in errors
    assert Path("a.csv").is_file()
