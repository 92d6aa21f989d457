"""Makes .venv ready. Standard library only, and nothing is fetched once all is in place."""

import ctypes
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python the machine has)
    sys.exit(f"GM Screen needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# Asked for by library, since package names differ between releases. Qt's own message blames the wrong one.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def set_up(*extras: str) -> None:
    """`extras` name optional dependencies in pyproject.toml."""
    if sys.platform == "linux" and shutil.which("apt-get") and (packages := missing_packages()):
        _install_packages(packages)
    if sys.platform == "darwin" and int(platform.mac_ver()[0].split(".")[0] or 0) in (11, 12):
        sys.exit("GM Screen needs macOS 13 or newer, as the Qt that it uses does.")
    record = VENV / "installed.txt"
    # Without pip it is a .venv whose making was cut short.
    if not (PYTHON.exists() and shutil.which("pip", path=PYTHON.parent)):
        _must("Making .venv", sys.executable, "-m", "venv", "--clear", VENV)
    installed = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    wanted = requirements(*extras)
    if not installed.issuperset(wanted):
        _must("Installing into .venv", PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *wanted)
        still_current = installed.intersection(requirements(*_project()["optional-dependencies"]))
        record.write_text("\n".join(sorted(still_current.union(wanted))), encoding="utf-8")


def requirements(*extras: str) -> list[str]:
    project = _project()
    return [*project["dependencies"], *(each for extra in extras for each in project["optional-dependencies"][extra])]


def missing_packages() -> list[str]:
    """What Debian or Ubuntu has still to install."""
    missing = [package for library, package in QT_LIBRARIES.items() if not _loads(library)]
    if not Path("/usr/share/fonts/truetype/dejavu").is_dir():
        missing.append("fonts-dejavu-core")
    if not importlib.util.find_spec("ensurepip"):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    return missing


def _project() -> dict[str, Any]:
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install_packages(packages: list[str]) -> None:
    print(f"The window needs these system packages, which apt-get will now install: {' '.join(packages)}", flush=True)
    sudo = ["sudo"] if sys.platform == "linux" and os.geteuid() and shutil.which("sudo") else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    if subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages]):
        print(f"That failed. If the window does not open, run as root: apt-get install {' '.join(packages)}")


def _must(doing: str, *command: str | Path) -> None:
    print(f"{doing}...", flush=True)
    if subprocess.call(command):
        sys.exit(f"{doing} failed, for the reason above. The first set-up needs a network.")
