"""Builds a double-click bundle in dist/, for the system that this runs on. It needs no Python to start."""

import subprocess
import sys
from pathlib import Path

from environment import PYTHON, ROOT, set_up

NAME = "GM Screen"
WORK = ROOT / "build" / "bundle"
DRAW_ICON = """
import sys
from PySide6.QtGui import QGuiApplication, QIcon
app = QGuiApplication(["", "-platform", "offscreen"])
sys.exit(not QIcon(sys.argv[1]).pixmap(512, 512).save(sys.argv[2]))
"""


def run(*arguments: str | Path, within: Path = ROOT) -> None:
    if subprocess.call([PYTHON, *arguments], cwd=within):
        sys.exit("The bundle was not built, for the reason above.")


if __name__ == "__main__":
    set_up("bundle")
    site = WORK / "site"
    # From the wheel's layout, so that the bundle holds just what an installation does.
    run("-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--upgrade", "--target", site, ROOT)
    run("-c", DRAW_ICON, ROOT / "assets" / "icons" / "gmscreen.svg", WORK / "icon.png")
    (WORK / "start.py").write_bytes((site / "gmscreen" / "__main__.py").read_bytes())
    run("-m", "PyInstaller", "--noconfirm", "--distpath", ROOT / "dist", ROOT / "scripts" / "bundle.spec", within=WORK)
    print(f"The bundle is in {ROOT / 'dist'}. Hand on the whole of “{NAME}”.")
