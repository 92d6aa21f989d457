"""A cursor over a typed line, which tracks word positions for errors and expected words for completion."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library
from gmscreen.rules.cells import read_amount

Choice = TypeVar("Choice", bound=Hashable)
Value = TypeVar("Value")

# A word runs to the next space outside quotes: ash, "Old Tom" or task:"the gem".
# A quotation mark that is never closed is a word of its own, so that it can be pointed at.
_WORD = re.compile(r'\s*(?P<word>(?:"[^"]*"|[^\s"])+|")')
_WHOLLY_QUOTED = re.compile(r'"[^"]*"')
_INNER_HYPHEN = re.compile(r"(?<=\S)-(?=\S)")
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')


def as_name(word: str) -> str:
    """Convert a typed word to a name. Outside quotes a hyphen is a space: old-tom is old tom, and "Jean-Luc" stays."""
    name = ""
    for place, part in enumerate(word.split('"')):
        quoted = place % 2 == 1
        name += part if quoted else _INNER_HYPHEN.sub(" ", part)
    return name


class Words:
    """A typed line, and how far it has been read.

    The `what` that many methods take names the thing that is wanted, for the refusal if it is not there.
    """

    def __init__(self, line: str, campaign: Campaign, library: Library | None = None) -> None:
        limits.at_most("characters in a line", len(line), limits.LINE)
        self.campaign = campaign
        self.library = library
        self.rules = campaign.rules
        self.expected: list[str] = []  # what was looked for at the end of the line, for completion
        self.force = False  # whether the line overrules the rules
        self.counts_the_fallen = False  # whether “party” takes in those who are dying, stable or dead
        self.span = (0, 0)  # where the last word taken starts and ends
        self._as_typed = line
        self._line = line.translate(_STRAIGHT_QUOTES)
        self._position = 0

    def ahead(self) -> "Words":
        """Copy the cursor, to look ahead without consuming words."""
        copy = Words(self._as_typed, self.campaign, self.library)
        copy._line = self._line
        copy._position = self._position
        return copy

    def peek(self) -> str:
        """The next word, without taking it. It is empty at the end of the line and at a comment."""
        found = _WORD.match(self._line, self._position)
        if not found or found["word"].startswith("#"):
            return ""
        return found["word"]

    @property
    def after_next(self) -> str:
        """All that follows the next word, in lower case."""
        found = _WORD.match(self._line, self._position)
        if not found:
            return ""
        return names.plain_minus(self._line[found.end() :]).strip().lower()

    def imply_verb(self) -> None:
        """Goes on as if a verb had been taken just before the next word."""
        if found := _WORD.match(self._line, self._position):
            space = found.start("word") - 1
            self.span = (space, space)

    @property
    def next(self) -> str:
        """The next word in lower case, for comparing with a keyword."""
        return names.plain_minus(self.peek()).lower()

    def take(self, what: str) -> str:
        """Takes the next word, whatever it is."""
        found = _WORD.match(self._line, self._position)
        if not found or not self.peek():
            end = len(self._as_typed)
            raise Refusal(f"The line ends where {what} should be.", (end, end))
        self._position = found.end()
        self.span = found.span("word")
        if found["word"] == '"':
            self.refuse("This quotation mark is never closed.")
        return found["word"]

    def rest(self, what: str) -> str:
        """Takes all that is left, as it was typed, without quotes that wrap the whole of it."""
        text = self._as_typed[self._position :].strip()
        self._position = len(self._as_typed)
        if not text:
            self.take(what)  # refuses, because the line has ended
        if _WHOLLY_QUOTED.fullmatch(text.translate(_STRAIGHT_QUOTES)):
            return text[1:-1]
        return text

    def offer(self, words: Iterable[str]) -> None:
        """Notes these as completions, if the line ends here."""
        if not self.peek():
            self.expected += words

    def accept(self, *keywords: str) -> str:
        """Takes the next word only if it is one of these. Gives it in lower case, or else an empty string."""
        self.offer(keywords)
        keyword = self.next
        if keyword not in keywords:
            return ""
        self.take("a word")
        return keyword

    def match(self, pattern: str) -> re.Match[str] | None:
        """Takes the next word only if it has this shape."""
        found = re.fullmatch(pattern, names.plain_minus(self.peek()), re.IGNORECASE | re.ASCII)
        if found:
            self.take("a word")
        return found

    def pull(self, pattern: str) -> list[re.Match[str]]:
        """Takes every later word of this shape, wherever it stands. The rest is read as if they were not there."""
        ahead = self.ahead()
        pulled = []
        while ahead.peek():
            if found := ahead.match(pattern):
                start, end = ahead.span
                self._line = self._line[:start] + " " * (end - start) + self._line[end:]
                pulled.append(found)
            else:
                ahead.take("a word")
        return pulled

    def need(self, pattern: str, what: str) -> re.Match[str]:
        """Takes the next word, which must have this shape."""
        found = self.match(pattern)
        if not found:
            word = self.take(what)
            self.refuse(f"“{word}” is not {what}.")
        return found

    def read(self, what: str, reader: Callable[[str], Value]) -> Value:
        """Takes the next word, and gives what `reader` makes of it."""
        word = self.take(what)
        with self.marking():
            return reader(word)

    def choose(self, options: Iterable[tuple[str, Choice]], what: str) -> Choice:
        """Takes the next word, which must start the name of just one option, and gives that option's value."""
        options = list(options)
        self.offer(names.typed(name) for name, _ in options)
        article = "an" if what[0] in "aeiou" else "a"
        return self.read(f"{article} {what}", lambda word: names.pick(word, options, what))

    def one_of(self, options: Iterable[str], what: str) -> str:
        """As `choose`, for options that are only names."""
        return self.choose(((option, option) for option in options), what)

    def try_one_of(self, options: Iterable[str], what: str, unless: Iterable[str] = ()) -> str:
        """Takes the next word only if it starts one of these, and is not in `unless`. Else gives an empty string."""
        options = list(options)
        self.offer(names.typed(option) for option in options)
        if self.next in unless:
            return ""
        if not names.matches(self.peek(), ((option, option) for option in options)):
            return ""
        return self.one_of(options, what)

    def switch(self) -> bool:
        """Takes `on` or `off`."""
        return self.choose((("on", True), ("off", False)), "setting")

    def name(self, what: str) -> str:
        """Takes a name that need not be known yet."""
        return self.read(f"a name for {what}", lambda word: names.tidy(as_name(word), what.capitalize()))

    def whole(self, what: str) -> int:
        """Takes a whole number, with or without a sign."""
        found = self.need(r"[+-]?\d{1,9}", f"a whole number for {what}")
        return int(found[0])

    def amount(self, what: str) -> float:
        """Takes a number that may have a fraction."""
        return self.read(what, read_amount)

    def finish(self) -> None:
        """Takes a closing `force`, and refuses anything else that is left."""
        if self.accept("force"):
            self.force = True
        if self.peek():
            word = self.take("a word")
            self.refuse(f"“{word}” is not understood here.")

    def refuse(self, reason: str) -> NoReturn:
        """Refuses the line, pointing at the last word taken."""
        raise Refusal(reason, self.span)

    @contextmanager
    def marking(self) -> Iterator[None]:
        """Makes a refusal inside point at the last word taken, unless it already points somewhere."""
        try:
            yield
        except Refusal as refusal:
            if refusal.span is None:
                refusal.span = self.span
            raise
