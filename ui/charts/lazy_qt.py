"""Keeping pyqtgraph's import from building every class of Qt.

PySide builds a class when it is first asked for. pyqtgraph asks for them all, to copy them into modules of its own,
which costs 5 MB and slows the start. This relies on how `pyqtgraph.Qt` is laid out, so its version has an upper bound.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import PySide6
from PySide6 import QtCore, QtGui, QtWidgets

_QT_MODULES = {"QtCore": QtCore, "QtGui": QtGui, "QtWidgets": QtWidgets}


@contextmanager
def qt_kept_lazy() -> Iterator[None]:
    """Within this, pyqtgraph takes PySide's modules for its own, and finds empty ones to copy from."""
    for name, module in _QT_MODULES.items():
        sys.modules.setdefault(f"pyqtgraph.Qt.{name}", module)
        setattr(PySide6, name, ModuleType(name))
    try:
        yield
    finally:
        vars(PySide6).update(_QT_MODULES)
