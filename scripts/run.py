"""Sets up whatever is missing, then starts GM Screen. Arguments are passed on to main.py."""

import subprocess
import sys

from environment import PYTHON, ROOT, set_up

if __name__ == "__main__":
    set_up()
    try:
        sys.exit(subprocess.call([PYTHON, ROOT / "main.py", *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
