"""Sets up whatever is missing, then runs every check, with no display. Arguments are passed on to pytest."""

import os
import subprocess
import sys
from pathlib import Path

from environment import PYTHON, ROOT, set_up

CHECKS: dict[str, list[str | Path]] = {
    "ruff check": [PYTHON, "-m", "ruff", "check"],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [PYTHON, "-m", "mypy", "--strict"],
    "import-linter": [PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    "pytest": [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *sys.argv[1:]],
}


def passes(name: str) -> bool:
    print(f"\n--- {name}", flush=True)
    variables = {**os.environ, "PYTHONUTF8": "1"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # Each test that starts a process would compile it all again.
    return subprocess.call(CHECKS[name], cwd=ROOT, env=variables) == 0


if __name__ == "__main__":
    set_up("dev")
    if failed := [name for name in CHECKS if not passes(name)]:
        sys.exit(f"Failed: {', '.join(failed)}")
