"""What the tests share: the installed command, and pilots that workers can import."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

import downrange

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = str(Path(sys.executable).with_name("downrange"))
ROUGH = downrange.Scenario("mars-10km", rough=True)


def command(words: str, *more: object) -> dict[str, Any]:
    """What `downrange WORDS --json` prints."""
    line = [COMMAND, *words.split(), *map(str, more), "--json"]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def without_commands(summary: dict[str, Any]) -> dict[str, Any]:
    """A trial's summary, less what repeats its worst flights: that is a shell's line, or Python."""
    return {**summary, "worst": [{**each, "command": None} for each in summary["worst"]]}


def assert_is_csv(table: dict[str, np.ndarray], path: str) -> None:
    with open(path, newline="", encoding="utf-8") as file:
        names, *rows = csv.reader(file)
    assert sorted(table) == sorted(names)
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        is_text = table[name].dtype == object
        wanted = cells if is_text else [float(cell or "nan") for cell in cells]
        np.testing.assert_array_equal(table[name], wanted, err_msg=name)


def assert_same_trial(one: downrange.TrialResult, other: downrange.TrialResult) -> None:
    assert one.summary == other.summary
    np.testing.assert_equal(one.flights, other.flights)


def steady(seen: downrange.Observation) -> float:
    return 0.5 + 0.4 * (seen.descent_rate_m_s - 0.5 - 0.03 * seen.height_m)


def broken(seen: downrange.Observation) -> float:
    return 1 / (seen.time_s < 2)


def write_scenario_with_files(folder: Path) -> Path:
    """A drop onto the slope of an elevation file, under the sky of another file."""
    folder.mkdir()
    np.tile(np.arange(1201), 1201).astype(">i2").tofile(folder / "N00E000.hgt")
    (folder / "pair.csv").write_text(
        "name,gm_km3_s2,radius_km,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s\n"
        "Mars,42828,3386,0,0,0,0,0,0\nRock,500,10,30000,0,0,0,1.2,0\n"
    )
    (folder / "site.toml").write_text(
        'base = "mars-10km"\n[start]\nlatitude_deg = 0.5\nlongitude_deg = 0.5\naltitude_m = 1500\n'
        '[terrain]\nelevation_file = "N00E000.hgt"\n'
        '[sky]\nsystem = "pair.csv"\nplanet = "Mars"\n'
    )
    return folder / "site.toml"
