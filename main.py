"""Start GM Screen from a checkout, with saves/ as the home of campaigns."""

import sys
from pathlib import Path

from gmscreen.cli import main

if __name__ == "__main__":
    sys.exit(main(home=Path(__file__).resolve().parent / "saves"))
