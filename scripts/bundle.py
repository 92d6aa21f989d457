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
    site, icon = WORK / "site", WORK / "icon.png"
    # From the wheel's layout, so that the bundle holds just what an installation does.
    run("-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--upgrade", "--target", site, ROOT)
    run("-c", DRAW_ICON, ROOT / "assets" / "icons" / "gmscreen.svg", icon)
    # Panels and side windows are imported by name, which PyInstaller cannot follow.
    modules = (
        ".".join(path.relative_to(site).with_suffix("").parts) for path in (site / "gmscreen").rglob("[a-z]*.py")
    )
    options: list[str | Path] = ["--noconfirm", "--windowed", "--name", NAME, "--icon", icon, "--paths", site]
    options += ["--distpath", ROOT / "dist", "--add-data", f"{site / 'gmscreen' / 'assets'}:gmscreen/assets"]
    options += ["--osx-bundle-identifier", "gmscreen.window"]
    options += ["--collect-submodules", "filelock", *(f"--hidden-import={module}" for module in modules)]
    (WORK / "start.py").write_bytes((site / "gmscreen" / "__main__.py").read_bytes())
    run("-m", "PyInstaller", *options, "start.py", within=WORK)
    print(f"The bundle is in {ROOT / 'dist'}. Hand on the whole of “{NAME}”.")
