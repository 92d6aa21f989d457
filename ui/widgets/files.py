"""Asking for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen import names


def _documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def save_as(over: QWidget, title: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, str(_documents()), f"{suffix[1:].upper()} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(names.typed(name)[:60] + suffix)
    _ask(dialog, write)


def open_file(over: QWidget, title: str, kinds: str, read: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, str(_documents()), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, read)


def open_folder(over: QWidget, title: str, start: Path | None, use: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, str(start or _documents()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _ask(dialog, use)


def _ask(dialog: QFileDialog, use: Callable[[Path], object]) -> None:
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if chosen:
        use(Path(chosen[0]))
