import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest
from desk import ROOT

import downrange


def blocks(page: Path) -> list[str]:
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if blocks(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_of_a_page_runs_as_written(page: Path) -> None:
    # These are too large for CI.
    absent = [name for name in ("scipy", "stable_baselines3") if not importlib.util.find_spec(name)]
    runnable = [block for block in blocks(page) if not any(name in block for name in absent)]
    subprocess.run([sys.executable, "-c", "\n".join(runnable)], check=True)


def test_the_manual_names_every_function_and_option() -> None:
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in ("fly", "trial", "evolve", "evaluate", "plan", "propagate"):
        for word in (name, *getattr(downrange, name).__kwdefaults__):
            assert re.search(rf"`{word}[`(=]", manual), word
