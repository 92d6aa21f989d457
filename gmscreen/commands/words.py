"""A line, read word by word. It knows where each word stands, and what could come next."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.rules.cells import read_amount

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

_WORD = re.compile(r'\s*((?:"[^"]*"|[^\s"])+|")')
_QUOTES = str.maketrans("“”„", '"""')


def as_name(word: str) -> str:
    """Outside quotes, a hyphen between words is a space."""
    parts = word.split('"')
    return "".join(part if place % 2 else re.sub(r"(?<=\S)-(?=\S)", " ", part) for place, part in enumerate(parts))


class Words:
    def __init__(self, line: str, campaign: Campaign) -> None:
        limits.at_most("characters in a line", len(line), limits.LINE)
        self.campaign, self.rules = campaign, campaign.rules
        self.expected: list[str] = []  # what was looked for at the end of the line, for completion
        self.force = False
        self._raw, self._line, self._at = line, line.translate(_QUOTES), 0
        self.span = (0, 0)

    def peek(self) -> str:
        """The next word, or nothing at the end of the line or at a comment."""
        found = _WORD.match(self._line, self._at)
        return "" if not found or found[1].startswith("#") else found[1]

    @property
    def next(self) -> str:
        """The next word, for comparing with a keyword."""
        return names.plain_minus(self.peek()).lower()

    def take(self, what: str) -> str:
        found = _WORD.match(self._line, self._at)
        if not found or not self.peek():
            raise Refusal(f"The line ends where {what} should be.", (len(self._raw), len(self._raw)))
        self._at, self.span = found.end(), found.span(1)
        if found[1] == '"':
            self.refuse("This quotation mark is never closed.")
        return found[1]

    def rest(self, what: str) -> str:
        """All that is left, as it was typed, without quotes that wrap the whole of it."""
        text, self._at = self._raw[self._at :].strip(), len(self._raw)
        if not text:
            self.take(what)
        return text[1:-1] if re.fullmatch(r'"[^"]*"', text.translate(_QUOTES)) else text

    def offer(self, words: Iterable[str]) -> None:
        if not self.peek():
            self.expected += words

    def accept(self, *keywords: str) -> str:
        """The next word, if it is one of these."""
        self.offer(keywords)
        return names.plain_minus(self.take("a word")).lower() if self.next in keywords else ""

    def match(self, pattern: str) -> re.Match[str] | None:
        """Takes the next word if it has this shape."""
        found = re.fullmatch(pattern, names.plain_minus(self.peek()), re.IGNORECASE | re.ASCII)
        if found:
            self.take("a word")
        return found

    def need(self, pattern: str, what: str) -> re.Match[str]:
        return self.match(pattern) or self.refuse(f"“{self.take(what)}” is not {what}.")

    def read(self, what: str, reader: Callable[[str], R]) -> R:
        word = self.take(what)
        with self.marking():
            return reader(word)

    def choose(self, options: Iterable[tuple[str, T]], what: str) -> T:
        options = list(options)
        self.offer(names.typed(name) for name, _ in options)
        return self.read(f"{'an' if what[0] in 'aeiou' else 'a'} {what}", lambda word: names.pick(word, options, what))

    def one_of(self, options: Iterable[str], what: str) -> str:
        return self.choose(((option, option) for option in options), what)

    def try_one_of(self, options: Iterable[str], what: str, unless: Iterable[str] = ()) -> str:
        """Takes the next word only if it starts one of these."""
        options = list(options)
        self.offer(map(names.typed, options))
        fits = self.next not in unless and names.matches(self.peek(), zip(options, options, strict=True))
        return self.one_of(options, what) if fits else ""

    def switch(self) -> bool:
        return self.choose((("on", True), ("off", False)), "setting")

    def name(self, what: str) -> str:
        return self.read(f"a name for {what}", lambda word: names.tidy(as_name(word), what.capitalize()))

    def whole(self, what: str) -> int:
        return int(self.need(r"[+-]?\d{1,9}", f"a whole number for {what}")[0])

    def amount(self, what: str) -> float:
        return self.read(what, read_amount)

    def finish(self) -> None:
        self.force = bool(self.accept("force")) or self.force
        if self.peek():
            self.refuse(f"“{self.take('a word')}” is not understood here.")

    def refuse(self, reason: str) -> NoReturn:
        raise Refusal(reason, self.span)

    @contextmanager
    def marking(self) -> Iterator[None]:
        """A refusal inside is laid at the last word taken."""
        try:
            yield
        except Refusal as refusal:
            refusal.span = refusal.span or self.span
            raise
