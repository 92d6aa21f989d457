"""An action is declared once. The menus, the shortcuts, the command bar and F1 are all built from that."""

import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from gmscreen.names import fold

_FUNCTION_KEY = re.compile(r"(?P<shift>Shift\+)?F(?P<number>\d+)")
_ROOM_KEY = re.compile(r"(?:(?:area|room|scene) )?(?:[a-z]{0,2}\d+[a-z]? )+")
_SECOND_KEYS = "1234567O90FP"  # for F1 to F12; macOS zooms with Command, Option and 8, - or =
_SHOW_DESKTOP = "F11"  # macOS keeps it


def without_fn(keys: str) -> str:
    """A Mac's F-keys need Fn, so each is also Command, Option and a digit or letter. Other keys give nothing."""
    found = _FUNCTION_KEY.fullmatch(keys)
    return f"Ctrl+Alt+{found['shift'] or ''}{_SECOND_KEYS[int(found['number']) - 1]}" if found else ""


def on_a_mac(keys: list[str]) -> list[str]:
    """An action's keys on macOS, with those that need no Fn first."""
    return [*filter(None, map(without_fn, keys)), *(each for each in keys if each != _SHOW_DESKTOP)]


@lru_cache(maxsize=4096)
def _words_of(text: str) -> list[str]:
    return fold(text).split()


@cache
def native_keys(keys: str) -> str:
    """A shortcut as this system writes it, such as ⌘K for Ctrl+K."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class WindowAction(NamedTuple):
    menu: str
    text: str
    keys: str  # the first is shown; others, after a comma and a space, also work
    run: Callable[[], object]
    starts_group: bool = False  # The menu has a line above it.
    opens_scene: bool = False

    @property
    def name(self) -> str:
        """What is typed in the command bar to choose it."""
        return self.text.removesuffix("…")

    @property
    def sequences(self) -> list[QKeySequence]:
        keys = self.keys.split(", ")
        if sys.platform == "darwin":
            keys = on_a_mac(keys)
        return [QKeySequence(each) for each in keys]

    @property
    def keys_shown(self) -> str:
        return self.sequences[0].toString(QKeySequence.SequenceFormat.NativeText)

    def is_found_by(self, text: str) -> bool:
        """Whether each word typed starts a word of its name or its menu's."""
        starts = _words_of(text)
        if not starts or len(text.strip()) < 2:
            return False
        words = _words_of(f"{self.menu} {self.text}")
        return all(any(word.startswith(start) for word in words) for start in starts)

    def is_named_without_key(self, text: str) -> bool:
        """Whether the text is all of a room's name after its key, as “crypt” is of “3. Crypt” or “Area B2: Crypt”."""
        key = _ROOM_KEY.match(fold(self.name))
        return self.opens_scene and key is not None and fold(self.name)[key.end() :] == fold(text)

    def is_scene_of(self, text: str) -> bool:
        """Whether it opens a scene whose name starts with the text's words, as “3b. Crypt” does with “3b”."""
        words = _words_of(text)
        return self.opens_scene and _words_of(self.text)[: len(words)] == words

    def is_named_by(self, text: str) -> bool:
        return fold(text).split() == fold(self.name).split()
