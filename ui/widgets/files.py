"""Asking for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen import names

ADVENTURES = "Adventures (*.pdf *.docx *.md *.markdown *.txt *.html *.htm)"

_last_folders: dict[str, Path] = {}  # by the dialog's title


def _start(title: str) -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return str(_last_folders.get(title, documents if Path(documents).is_dir() else Path.home()))


def save_as(over: QWidget, title: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, _start(title), f"{suffix[1:].upper()} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(names.typed(name)[:60] + suffix)
    _ask(dialog, write)


def open_file(over: QWidget, title: str, kinds: str, read: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, _start(title), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, read)


def open_files(over: QWidget, title: str, kinds: str, read: Callable[[list[Path]], object]) -> None:
    dialog = QFileDialog(over, title, _start(title), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    if chosen := _chosen(dialog):
        read(chosen)


def open_folder(over: QWidget, title: str, start: Path | None, use: Callable[[Path], object]) -> None:
    dialog = QFileDialog(over, title, str(start or _start(title)))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _ask(dialog, use)


def _ask(dialog: QFileDialog, use: Callable[[Path], object]) -> None:
    if chosen := _chosen(dialog):
        use(chosen[0])


def _chosen(dialog: QFileDialog) -> list[Path]:
    chosen = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    if chosen:
        _last_folders[dialog.windowTitle()] = chosen[0].parent
    dialog.deleteLater()
    return chosen
