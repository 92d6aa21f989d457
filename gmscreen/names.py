"""Matching what the GM types with what things are called."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from gmscreen import limits
from gmscreen.errors import Refusal

T = TypeVar("T", bound=Hashable)

# Unicode does not split these letters into a base and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": ""})
_MINUSES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
_JOINERS = "\u200c\u200d"  # unseen, but part of Persian spelling and of many emoji
_SHOWN = 8


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """The same for any case, accent or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def typed(name: str) -> str:
    """A name as one word of a command."""
    return fold(name).replace(" ", "-")


def plain_minus(text: str) -> str:
    return text.translate(_MINUSES)


def tidy(name: str, what: str) -> str:
    """A new name, fit to keep."""
    limits.at_most("characters in a name", len(name), limits.NAME)
    name = " ".join("".join(c if c.isprintable() or c in _JOINERS else " " for c in name).split())
    if not fold(name):
        raise Refusal(f"{what} needs a name with a letter or a digit in it.")
    return name


def prose(text: str) -> str:
    limits.at_most("characters in a text", len(text), limits.TEXT)
    return text.strip()


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else with the next free number."""
    used = {fold(other) for other in taken}
    stem, number = re.sub(r" \d+$", "", name)[: limits.NAME - 6], 1
    while fold(name) in used:
        number += 1
        name = f"{stem} {number}"
    return name


def matches(word: str, options: Iterable[tuple[str, T]]) -> dict[T, str]:
    """The exact matches if there are any, or else every option that starts so."""
    wanted = fold(word)
    found = [(name, value) for name, value in options if wanted and fold(name).startswith(wanted)]
    exact = [(name, value) for name, value in found if fold(name) == wanted]
    return {value: name for name, value in exact or found}


def pick(word: str, options: Iterable[tuple[str, T]], what: str) -> T:
    options = list(options)
    found = matches(word, options)
    if len(found) > 1:
        raise Refusal(f"“{word}” could be {either(found.values())}.")
    if not found:
        known = {value: name for name, value in reversed(options)}
        hint = f" It can be {either(reversed(known.values()))}." if 0 < len(known) <= _SHOWN else ""
        raise Refusal(f"There is no {what} called “{word}”.{hint}")
    return next(iter(found))


def either(names: Iterable[str]) -> str:
    return listed(names, "or")


def listed(names: Iterable[str], last: str = "and") -> str:
    shown = list(names)
    if len(shown) > _SHOWN:
        shown[_SHOWN - 1 :] = [f"{len(shown) - _SHOWN + 1} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)
