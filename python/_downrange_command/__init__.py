"""The `downrange` command.

It stands outside the package so that it starts at once, without importing NumPy and Gymnasium.
"""

import importlib.machinery
import importlib.util
import signal
import sys
from types import ModuleType

_ENGINE = "downrange._engine"


def main() -> None:
    # Python's handler would only take note of Ctrl-C until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    engine = sys.modules.get(_ENGINE) or _engine_alone()
    sys.exit(engine.run_command(["downrange", *sys.argv[1:]], sys.executable, [__file__]))


def _engine_alone() -> ModuleType:
    package = importlib.util.find_spec("downrange")
    folders = package.submodule_search_locations if package else None
    found = importlib.machinery.PathFinder.find_spec(_ENGINE, folders or [])
    if found is None or found.loader is None:
        sys.exit("error: the package `downrange` is incomplete; install it again")
    engine = importlib.util.module_from_spec(found)
    found.loader.exec_module(engine)
    return engine


if __name__ == "__main__":
    main()
