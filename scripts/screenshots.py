"""Remakes the pictures in docs/images/ from the real window and the samples. It needs no display."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from environment import PYTHON, ROOT, set_up

if __name__ == "__main__":
    set_up()
    screens = "offscreen:configfile=tests/screens.json"
    variables = {**os.environ, "PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": screens}
    with TemporaryDirectory() as scratch:
        sys.exit(subprocess.call([PYTHON, ROOT / "scripts" / "pictures.py", scratch], cwd=ROOT, env=variables))
