"""The window that imports characters by paste, drop or file, with a preview that can be corrected."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QPlainTextEdit

from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Number, Score, Setting, Train
from gmscreen.features.cast.importing import ImportCharacters, updated_by
from gmscreen.features.cast.setting import Edited
from gmscreen.features.cast.updating import has_edits, updated
from gmscreen.formatting import count, signed
from gmscreen.importers.doubts import doubts
from gmscreen.importers.reading import CharactersRead, Plain, Progress, grouped
from gmscreen.model.character import Character
from gmscreen.model.imported import SAVES, ImportedCharacter
from gmscreen.model.scene import Position
from gmscreen.rules.sheet import ABILITIES

from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, cross, press
from ..widgets.fields import Commit, Picker, Prose, maybe_whole, whole
from ..widgets.form import Form
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.text import RIGHT, Text, section
from .reader import ReaderBar, what_is_read

_FILES = "Characters (*.pdf *.docx *.txt *.md *.csv *.tsv *.xlsx *.xls *.ods *.json *.db *.xml)"
_FIGURES = ("hp", "armor", "initiative", *SAVES, "surges", "level")
_IMPORT_KEYS = QKeySequence("Ctrl+Return")
_ENCODING_HINT = "If letters look wrong, save the file as UTF-8 and open it again."
_SHOWN_LETTERS = 100_000  # more is read, but would only make the box slow
_EXPORT_START = re.compile(r'\s*(?:\{\s*"|\[\s*\{|<\?xml)')
_FROM_AN_EXPORT = "Read from an exported file, which has no text to show."
_SOURCES = (
    ("D&D Beyond", "A character’s JSON file"),
    ("Foundry VTT", "An exported actor of the dnd5e or D35E system"),
    ("Stat blocks", "Fifth edition, 3.5, Pathfinder or 4e, as text or Markdown, and any number at once"),
    ("A party sheet", "Cells copied from a spreadsheet, or a CSV, Excel or OpenDocument file"),
    ("A bestiary", "A PDF, a Word file, 5etools JSON, Fight Club XML or an SRD, for the cast or for the library"),
    ("PCGen", "A character exported as XML"),
)


def _is_for_reading(text: str) -> bool:
    """Whether a text is fit to show in a box: neither a program's export nor very long."""
    return len(text) <= _SHOWN_LETTERS and not _EXPORT_START.match(text)


class _Paste(Prose):
    """The box to paste in. It hands on a file, an export or a very long text without showing it."""

    def __init__(self, take: Callable[[QMimeData], object]) -> None:
        super().__init__("Text to import", "Paste here, or drop files on this window.", 5)
        self._take = take
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasUrls() or not _is_for_reading(source.text()):
            self._take(source)
        else:
            super().insertFromMimeData(source)


class ImportWindow(Window):
    extent = (96, 52)

    def __init__(self, session: Session, scene: int | None = None) -> None:
        super().__init__(session, "Import characters")
        self._scene = scene
        self._selected = 0
        self._source: list[Path] | str = ""  # of the preview
        self._being_read: list[Path] | str = ""
        self.characters: list[ImportedCharacter] = []
        self._reading = CharactersRead(())
        self._left_out: set[int] = set()
        self._overwritten: set[int] = set()  # those whose source is to replace the GM's edits
        self.text = _Paste(self.take)
        self.progress: ReaderBar[CharactersRead] = ReaderBar(self._finished)
        self.status = Text(tone="muted")
        self._typing = QTimer(self, singleShot=True, interval=250)
        self._typing.timeout.connect(lambda: self._read(self.text.toPlainText()))
        self.text.textChanged.connect(self._typing.start)
        self.plain = Picker("Numbers without a sign", lambda plain: self._read(self._source, plain), 24)
        self.found = Grid("Found", fills=True)
        self.skills = Grid("Skills read")
        self.source = Prose("Source", "The text that the selected character was read from.", 5)
        self.source.setReadOnly(True)
        self.warnings = Grid("Warnings")
        self._hostile = QCheckBox("Start the new NPCs as Hostile")
        self._hostile.toggled.connect(self.refresh)
        self._import = Button(look="main")
        self._add = Button("Add a skill…", self._add_skill, "One that was not read", "quiet", "plus")
        sources = Chips(
            Chip("Paste", lambda: self.take(QApplication.clipboard().mimeData()), icon="clipboard-paste"),
            Chip(
                "Open files…",
                partial(files.open_files, self, "Import characters", _FILES, self._open),
                icon="folder-open",
            ),
        )
        read = column((self.skills, 9), row(self._add, 1), 0)
        preview = row((self.found, 9), (read, 4), (column(section("Read from"), (self.source, 1)), 5), gap=12)
        foot = row(self._hostile, (Text(_ENCODING_HINT, "muted", align=RIGHT), 1))
        self._preview = boxed(column((preview, 3), (self.warnings, 2), foot))
        self._formats = what_is_read(_SOURCES)
        self._cancel = Button("Cancel", self._stop_reading, "Stop reading. Nothing changes.")
        top = row(sources, (self.status, 1), self._cancel, self.plain)
        self.lay_out(top, self.text, self.progress, (self._formats, 1), (self._preview, 1))
        about = "Keep these creatures and spells for any campaign, and add nobody to the cast"
        self._to_library = Button("Put in the library instead", self._put_in_library, about, icon="library")
        self.frame.addLayout(row(self._to_library, 1, Button("Close", self.close), self._import))
        QShortcut(_IMPORT_KEYS, self, self._import.click)  # In the paste box, a plain Enter is a new line.
        self.plain.hide()
        self.text.setFocus()
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(event.mimeData())

    def take(self, given: QMimeData | None) -> None:
        paths = [url.toLocalFile() for url in given.urls() if url.isLocalFile()] if given else []
        if paths:
            self._open([Path(path) for path in paths])
            return
        text = given.text() if given else ""
        self.text.setPlainText(text if _is_for_reading(text) else "")
        self._read(text)

    def _open(self, paths: list[Path]) -> None:
        """More files add to those in the preview. If one is there already, it may have changed, so all are read."""
        self.text.setPlainText("")
        self._import.setFocus()
        opened = self._source if isinstance(self._source, list) else []
        if self.characters and opened and set(opened).isdisjoint(paths):
            self._read(paths, self._reading.plain, adds=True)
        else:
            self._read(list(dict.fromkeys([*opened, *paths])))

    def _read(self, source: list[Path] | str, plain: Plain | None = None, adds: bool = False) -> None:
        from gmscreen.importers.several import read_files
        from gmscreen.importers.source import read_text

        self._typing.stop()
        self.notice.hide()
        self._being_read = source
        if not adds:
            self._selected = 0
            self._source = ""
            self.characters = []
            self._left_out = set()
            self._overwritten = set()
            self._reading = CharactersRead(())
        earlier = self._reading
        rules = self.rules

        def read(progress: Progress) -> CharactersRead:
            if isinstance(source, list):
                return read_files(source, rules, plain, progress, earlier)
            return read_text(source, rules, plain, progress)

        self.progress.begin(read)
        self.status.put("Reading…")
        self.refresh()

    def _stop_reading(self) -> None:
        self.progress.stop()
        self.status.put("")
        self._cancel.hide()

    def _finished(self, outcome: CharactersRead | Refusal) -> None:
        self._stop_reading()
        if isinstance(outcome, Refusal):
            self.notice.tell(str(outcome))
            return
        if len(outcome.spells) > len(self._reading.spells):
            self.notice.tell("A campaign holds no spells, so these are left out. Add them to the library instead.")
        if isinstance(self._source, list) and isinstance(self._being_read, list):
            self._source = self._source + self._being_read
        else:
            self._source = self._being_read
        self._reading = outcome
        self._selected = len(self.characters)
        self.characters += outcome.characters[self._selected :]
        self.status.put(f"Found {count(len(self.characters), 'character')}. Click a value to correct it.")
        self.plain.put(((f"Plain numbers are {kind}", kind) for kind in ("ranks", "totals")), outcome.plain)
        self.plain.setVisible(outcome.plain is not None)
        self.refresh()
        if not self.text.hasFocus():
            self._import.setFocus()

    def refresh(self) -> None:
        rules = self.rules
        headings = ("", "Name", "Kind", *(rules.ability_shorts[ability] for ability in ABILITIES), "")
        wanted = [number for number in range(len(self.characters)) if number not in self._left_out]
        request = ImportCharacters(
            tuple(self.characters[number] for number in wanted),
            self._scene,
            self._hostile.isChecked(),
            tuple(index for index, number in enumerate(wanted) if number in self._overwritten),
        )
        doubted = dict(zip(wanted, doubts(self.campaign, request, self._reading.namesakes), strict=True))
        known = updated_by(self.campaign, self.characters, self._scene)
        edited = [
            bool(old and has_edits(self.campaign, old, who)) for who, old in zip(self.characters, known, strict=True)
        ]
        rows = [list(self._row(number, old, doubted.get(number, []))) for number, old in enumerate(known)]
        if any(edited):
            headings = (*headings, "")
            for number, cells in enumerate(rows):
                cells.append(self._edits_cell(number) if edited[number] else Cell(""))
        self._cancel.setVisible(self.progress.is_reading and isinstance(self._being_read, list))
        self._formats.setVisible(not self.characters)
        self._preview.setVisible(bool(self.characters))
        self._show_warnings(doubted)
        self._show_source()
        self.found.fill(headings if self.characters else (), rows, grow=(1,), left=(1,))
        shown = self.characters[self._selected] if self.characters else None
        if shown:
            self.skills.fill((shown.name, "Total", ""), [*self._figures(shown), *self._skills(shown)])
        else:
            self.skills.fill((), ())
        self._add.setVisible(shown is not None)
        self._to_library.setVisible(bool(wanted or self._reading.spells))
        bring = partial(self.play, request, self.close) if wanted else None
        keys = _IMPORT_KEYS.toString(QKeySequence.SequenceFormat.NativeText)
        self._import.fill(Chip(f"Import {len(wanted)}" if wanted else "Import", bring, tip=keys))

    def _put_in_library(self) -> None:
        from .library import LibraryWindow

        kept = tuple(who for number, who in enumerate(self.characters) if number not in self._left_out)
        self.open(LibraryWindow, self._scene, CharactersRead(kept, self._reading.warnings, spells=self._reading.spells))
        self.close()

    def _edits_cell(self, number: int) -> Cell:
        overwrites = number in self._overwritten
        tip = "What you changed since the last import stays. Click to take the source’s instead."
        return press(
            "Edits replaced" if overwrites else "Edits kept", partial(self._flip_overwriting, number), overwrites, tip
        )

    def _show_warnings(self, doubted: dict[int, list[str]]) -> None:
        marked = [f"{self.characters[number].name}: {doubt}" for number in doubted for doubt in doubted[number]]
        lines = [Cell(text, "weak", tip=text) for text in grouped((*marked, *self._reading.warnings))]
        lines += [Cell(note, "muted", tip=note) for note in grouped(self._reading.notes)]
        self.warnings.fill(("Worth a look: what was guessed or left out",) if lines else (), ([line] for line in lines))

    def _show_source(self) -> None:
        text = ""
        if self.characters:
            as_read = self._reading.characters[self._selected]
            text = self._reading.sources.get(as_read.name, as_read.block)
            if not _is_for_reading(text):
                text = as_read.block or _FROM_AN_EXPORT
        if text != self.source.toPlainText():
            self.source.setPlainText(text)

    def _row(self, number: int, old: Character | None, doubted: list[str]) -> Iterator[Cell]:
        who = self.characters[number]
        taken = number not in self._left_out
        pc = updated(self.campaign, old, who, number in self._overwritten).pc if old else who.is_pc(None)
        yield press("✓" if taken else "–", partial(self._flip, number), taken, "Import this one, or leave it out")
        tone = "weak" if doubted else "text"
        yield Cell(who.name, tone, tip="\n".join(doubted), edit=lambda name: self._set(number, name=name))
        yield press("PC" if pc else "NPC", partial(self._set, number, pc=not pc))
        for ability in ABILITIES:
            score = who.sheet.score(ability)
            yield Cell("—" if score is None else str(score), edit=self._corrects(number, partial(_score, ability)))
        about = f"{'Update' if old else 'New'}, {count(len(who.sheet.skills), 'skill')}"
        if doubted:
            about = f"⚠ {about}"
        yield press(about, partial(self._set, number), number == self._selected)

    def _figures(self, who: ImportedCharacter) -> Iterator[list[Cell]]:
        """The figures for a fight that were read."""
        for name in _FIGURES:
            field = self.rules.fields.get(name)
            value = who.sheet.number(name)
            if field is None or value is None:
                continue
            is_bonus = name == "initiative" or (name in SAVES and name not in self.rules.defences.values())
            edit = self._corrects(self._selected, partial(_figure, name, field.label))
            drop = partial(self._correct, self._selected, Number(name, None))
            yield [Cell(field.label), Cell(signed(value) if is_bonus else str(value), edit=edit), cross(drop)]

    def _skills(self, who: ImportedCharacter) -> Iterator[list[Cell]]:
        for skill in who.sheet.skills:
            edit = self._corrects(self._selected, partial(_total, skill))
            total = Cell(signed(self.rules.total(who.sheet, skill)), edit=edit)
            yield [Cell(skill), total, cross(partial(self._correct, self._selected, Train(skill, "all")))]

    def _flip(self, number: int) -> None:
        self._left_out ^= {number}
        self.refresh()

    def _flip_overwriting(self, number: int) -> None:
        self._overwritten ^= {number}
        self.refresh()

    def _set(self, number: int, **changes: Any) -> None:
        if number < len(self.characters):
            if changes:
                self.characters[number] = self.characters[number].corrected(**changes)
            self._selected = number
            self.notice.hide()
            self.refresh()

    def _correct(self, number: int, change: Setting) -> None:
        if number >= len(self.characters):  # Another text has been read since the edit began.
            return
        who = self.characters[number]
        changed = change.onto(self.campaign, Edited(Character(0, who.name, sheet=who.sheet), Position())).who
        self._set(number, sheet=changed.sheet)

    def _corrects(self, number: int, make: Callable[[str], Setting]) -> Commit:
        return lambda text: self.attempt(lambda: self._correct(number, make(text)))

    def _add_skill(self) -> None:
        form = Form(self.session, "A skill that was missed")
        skill = form.pick("Skill", ((name, name) for name in self.rules.skills_of()))
        total = form.line("Total")
        self.destroyed.connect(form.close)
        form.runs(self, "Add", lambda: self._correct(self._selected, _total(skill.value, total.text())))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._typing.stop()
        self.progress.stop()
        super().closeEvent(event)


def _score(ability: str, text: str) -> Score:
    return Score(ability, maybe_whole(text, "A score"))


def _total(skill: str, text: str) -> Train:
    return Train(skill, "printed", whole(text, skill))


def _figure(field: str, label: str, text: str) -> Number:
    return Number(field, maybe_whole(text, label))
