"""Where the product's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The wheel moves ui/, assets/ and docs/ inside the package, so that it installs nothing else at the top level.
INSTALLED = (_PACKAGE / "assets").is_dir()
ASSETS = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "assets"
UI_PACKAGE = "gmscreen.ui" if INSTALLED else "ui"
MANUAL = (ASSETS if INSTALLED else _PACKAGE.parent) / "docs"
