"""The window. Imports within it are relative, since the wheel moves it under gmscreen."""

import builtins
import os

import PySide6.QtCore  # noqa: F401

# PySide hooks every import to read the module's source, for a `__feature__` switch that we do not use. That costs a
# tenth of the start and megabytes of cached lines.
vars(builtins)["__import__"] = getattr(builtins, "__orig_import__", builtins.__import__)
# Our charts need no linear algebra, and numpy's spare threads would spin through the start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
