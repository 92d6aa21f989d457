"""Matching what the GM types with what things are called."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from gmscreen import limits
from gmscreen.errors import Refusal

T = TypeVar("T", bound=Hashable)

# Unicode does not split these letters into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th"})
_NO_APOSTROPHES = str.maketrans("", "", "'’")
_MINUSES = re.compile("[−–—‐‑‒﹣－]")
_SCRIPTS_WITH_ACCENTS = ("LATIN", "GREEK", "CYRILLIC")
_SCRIPTS_WITH_OPTIONAL_VOWELS = ("ARABIC", "HEBREW", "SYRIAC")
# Python calls these unprintable, yet names need them: the two joiners of Persian spelling and of many emoji, the tags
# that spell a regional flag, and emoji that are newer than Python's tables.
_PART_OF_A_NAME = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")
_MOST_LISTED = 8
_ROOM_FOR_A_NUMBER = 6


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """Normalise a name for comparison, ignoring case, accents and punctuation.

    “Zoë-Ann” and “zoe ann” fold alike. Outside Latin, Greek and Cyrillic a mark is a vowel, a tone or a voicing, and
    not an accent, so राम and रीमा stay apart, as do カイ and ガイ.
    """
    decomposed = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS).translate(_NO_APOSTROPHES)
    letters = [" "]  # each with the marks that it keeps
    for character in decomposed:
        if character.isalnum():
            letters.append(character)
        elif _changes_letter(character, letters[-1][0]):
            # Composed, so that カ is not the start of ガ.
            letters[-1] = unicodedata.normalize("NFC", letters[-1] + character)
        elif not unicodedata.combining(character):
            letters.append(" ")
    return " ".join("".join(letters).split())


def _changes_letter(mark: str, letter: str) -> bool:
    """Whether `mark` makes another sound of the letter before it."""
    if not unicodedata.category(mark).startswith("M") or not letter.isalpha():
        return False
    if "VARIATION SELECTOR" in unicodedata.name(mark, ""):
        return False
    return not unicodedata.name(letter, "").startswith(_SCRIPTS_WITH_ACCENTS)


@lru_cache(maxsize=16_384)
def _fold_without_optional_vowels(name: str) -> str:
    """Fold a name without its Arabic or Hebrew vowel marks, which people mostly leave out when typing."""
    kept = []
    for character in unicodedata.normalize("NFKD", name):
        script_allows_it = unicodedata.name(character, "").startswith(_SCRIPTS_WITH_OPTIONAL_VOWELS)
        if not (unicodedata.combining(character) and script_allows_it):
            kept.append(character)
    return fold("".join(kept))


def typed(name: str) -> str:
    """Spell a name as one word of a command: “Old Tom” becomes old-tom."""
    return fold(name).replace(" ", "-")


def plain_minus(text: str) -> str:
    """The text with a hyphen for every dash and minus sign."""
    return text if text.isascii() else _MINUSES.sub("-", text)


def one_line(text: str) -> str:
    """The text with one space for each run of spaces, line breaks and control characters."""
    if text.replace("\n", " ").isprintable():
        return " ".join(text.split())
    shown = (character if character.isprintable() or _PART_OF_A_NAME.match(character) else " " for character in text)
    return " ".join("".join(shown).split())


def tidy(name: str, what: str) -> str:
    """Clean up and validate a new name. `what` begins the refusal, as in “A scene”."""
    limits.at_most("characters in a name", len(name), limits.NAME)
    name = one_line(name)
    if not fold(name):
        raise Refusal(f"{what} needs a name with a letter or a digit in it.")
    return name


def prose(text: str) -> str:
    """Strip a note or a description, refusing one that is too long."""
    limits.at_most("characters in a text", len(text), limits.TEXT)
    return text.strip()


def numbered(name: str, number: int) -> str:
    """Add a number to a name, as in “Guard 2”, shortening a long name to make room."""
    return f"{name[: limits.NAME - _ROOM_FOR_A_NUMBER]} {number}"


def unnumbered(name: str) -> str:
    """Take the number off a name: “Guard” for “Guard 2”."""
    return re.sub(r"(?<=\w) \d{1,9}$|(?<=\)) \d{1,9}$", "", name)


def unused(name: str, taken: Iterable[str]) -> str:
    """Return the name if it is not taken, or else the name with the next free number."""
    used = {fold(other) for other in taken}
    stem = re.sub(r" \d+$", "", name)
    number = 1
    while fold(name) in used:
        number += 1
        name = numbered(stem, number)
    return name


def matches(word: str, options: Iterable[tuple[str, T]]) -> dict[T, str]:
    """Find the options that `word` names exactly or, failing that, by prefix. Return their names by value."""
    options = list(options)
    found = _matches(word, options, fold)
    if found or word.isascii():
        return found
    return _matches(word, options, _fold_without_optional_vowels)


def _matches(word: str, options: list[tuple[str, T]], folded: Callable[[str], str]) -> dict[T, str]:
    wanted = folded(word)
    if not wanted:
        return {}
    started = [(name, value) for name, value in options if folded(name).startswith(wanted)]
    exact = [(name, value) for name, value in started if folded(name) == wanted]
    return {value: name for name, value in exact or started}


def pick(word: str, options: Iterable[tuple[str, T]], what: str) -> T:
    """The one value that `word` matches. A refusal lists the choices, if they are few."""
    options = list(options)
    found = matches(word, options)
    if len(found) > 1:
        raise Refusal(f"“{word}” could be {either(found.values())}.")
    if not found:
        # Reversed, so that a value with several names is offered under its first.
        known = {value: name for name, value in reversed(options)}
        hint = f" It can be {either(reversed(known.values()))}." if 0 < len(known) <= _MOST_LISTED else ""
        raise Refusal(f"There is no {what} called “{word}”.{hint}")
    return next(iter(found))


def either(names: Iterable[str]) -> str:
    """Join names with “or”: “Ash, Bo or Cy”."""
    return listed(names, "or")


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names: “Ash, Bo and Cy”. A long list ends in “and 5 more”. Names with commas are parted by semicolons."""
    shown = list(names)
    if len(shown) > _MOST_LISTED:
        named = shown[: _MOST_LISTED - 1]
        shown = [*named, f"{len(shown) - len(named)} more"]
    if len(shown) <= 1:
        return "".join(shown)
    if any(", " in name for name in shown):
        return f"{'; '.join(shown[:-1])}; {last} {shown[-1]}"
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}"
