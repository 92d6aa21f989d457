"""Searching creatures and spells as the GM types."""

import re
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from gmscreen import limits
from gmscreen.importers.plurals import singular
from gmscreen.names import fold, plain_minus

T = TypeVar("T")

_FIGURE = r"\d{1,3}(?:/[1-9]\d?|\.\d{1,3})?"
_RATING = re.compile(
    rf"(?<!\S)(?:(?:cr|challenge|level|lvl)\s*)?(?P<low>{_FIGURE})(?:\s*-\s*(?P<high>{_FIGURE})|(?P<up>\+)|[-/.])?(?!\S)"
)
_RATING_TO_COME = re.compile(r"(?<=\S)\s+(?:cr|challenge|level|lvl)\s*$|^(?:cr|challenge|level|lvl)\s+$")
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", "⅓": "1/3"})


def rating(printed: str) -> float | None:
    """A challenge or a level as a number: 0.25 for “1/4”."""
    found = re.match(_FIGURE, printed.translate(_FRACTIONS).strip())
    if not found:
        return None
    above, _, below = found[0].partition("/")
    return float(above) / float(below or 1)


class Listing(NamedTuple, Generic[T]):
    """One thing to be found. Each word of `name` and `words` has a space before it, so a word's start is one test."""

    thing: T
    name: str
    words: str
    rating: float | None


def listing(thing: T, name: str, about: str, rated: float | None) -> Listing[T]:
    return Listing(thing, f" {fold(name)}", f" {fold(name)} {fold(about)}", rated)


def search(listings: Iterable[Listing[T]], text: str) -> list[T]:
    """Those that have a word starting with each word of the text, and the rating that it gives, if it gives one.

    Names that start with the text come first, then other matches by name, and otherwise the order is kept.
    """
    text = _RATING_TO_COME.sub("", plain_minus(text[: limits.NAME]).translate(_FRACTIONS).lower())
    found = list(listings)
    if asked := _RATING.search(text):
        whole = f" {fold(text)}"
        by_name = [each for each in found if each.name == whole]  # A name may have a number in it.
        low = rating(asked["low"]) or 0
        high = float("inf") if asked["up"] else rating(asked["high"] or asked["low"]) or 0
        found = by_name or [each for each in found if each.rating is not None and low <= each.rating <= high]
        text = text if by_name else text.replace(asked[0], " ", 1)
    for word in fold(text).split():
        typed = f" {word}"
        one = f" {singular(word)} " if len(word) > 3 else typed
        found = [each for each in found if typed in each.words or one in f"{each.words} "]
    start = f" {fold(text)}"
    found.sort(key=lambda each: (each.name != start, not each.name.startswith(start), start not in each.name))
    return [each.thing for each in found]
