"""Finding a word, in any case or accent, in the rooms, NPCs, hidden things and facts of a campaign."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from gmscreen.features.scenes.contents import by_chapter, notes_of
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Concealed, Scene
from gmscreen.names import fold
from gmscreen.prose.formatted import formatted

Kind = Literal["Room", "Note", "NPC", "Hidden", "Trap", "Fact", "False fact"]

_WORDS_BEFORE = 3
_WORDS_SHOWN = 14


class Searchable(NamedTuple):
    """Something that can be found. An NPC has `who`, and all else has `scene`."""

    kind: Kind
    name: str
    text: str
    scene: int | None = None
    who: int | None = None

    @property
    def plain_text(self) -> str:
        return _without_markdown(self.text)


class SearchHit(NamedTuple):
    entry: Searchable
    wanted: str  # folded

    @property
    def snippet(self) -> str:
        """The words around the match. They are found on demand, since one letter hits every room."""
        text = _folded(self.entry.plain_text)
        return _snippet(text, max(text.spaced.find(self.wanted), 0))

    @property
    def as_written(self) -> str:
        """The words of the text that match, with their accents and punctuation. It is empty if only the name does."""
        text = _folded(self.entry.plain_text)
        place = text.spaced.find(self.wanted)
        if place < 0:
            return ""
        first = text.joined.count("\t", 0, place)
        last = text.joined.count("\t", 0, place + len(self.wanted))
        return " ".join(text.words[first : last + 1])


class _Folded(NamedTuple):
    """A text, ready to be searched. `joined` has a tab after each word, so tabs count the words before a match."""

    words: tuple[str, ...]
    joined: str
    spaced: str  # the same with spaces for its tabs


def search(campaign: Campaign, wanted: str) -> list[SearchHit]:
    """All that holds these words, in this order. What has them in its name comes first."""
    wanted = fold(wanted)
    if not wanted:
        return []
    by_name = []
    by_text = []
    for entry in _entries(campaign):
        if wanted in fold(entry.name):
            by_name.append(SearchHit(entry, wanted))
        elif wanted in _folded(entry.text).spaced:
            by_text.append(SearchHit(entry, wanted))
    return by_name + by_text


def _entries(campaign: Campaign) -> Iterator[Searchable]:
    for _, scenes in by_chapter(scene for scene in campaign.scenes.values() if not scene.is_note):
        yield from (Searchable("Room", scene.name, _room_text(scene), scene.id) for scene in scenes)
    for scene in notes_of(campaign):
        yield Searchable("Note", scene.name, _room_text(scene), scene.id)
    for who in campaign.cast.values():
        if not who.pc:
            yield Searchable("NPC", who.name, who.notes, who=who.id)
    for scene in campaign.scenes.values():
        for thing in scene.concealed:
            yield _hidden(thing, scene)
        for topic in scene.topics:
            for fact in topic.facts:
                yield Searchable("Fact" if fact.true else "False fact", topic.name, fact.text, scene.id)


def _room_text(scene: Scene) -> str:
    parts = [scene.read_aloud, scene.notes]
    parts += ["\n".join((check.name, *check.texts.values())) for check in scene.prepared]
    return "\n\n".join(part for part in parts if part)


def _hidden(thing: Concealed, scene: Scene) -> Searchable:
    if thing.trap:
        return Searchable("Trap", thing.name, thing.trap.text or f"DC {thing.dc} to find.", scene.id)
    return Searchable("Hidden", thing.name, f"DC {thing.dc} to find.", scene.id)


@lru_cache(maxsize=1_024)
def _without_markdown(text: str) -> str:
    return formatted("", text).text.strip()


@lru_cache(maxsize=8_192)
def _folded(text: str) -> _Folded:
    words = tuple(word for word in text.split() if fold(word))
    joined = "\t".join(fold(word) for word in words)
    return _Folded(words, joined, joined.replace("\t", " "))


def _snippet(text: _Folded, place: int) -> str:
    first = max(0, text.joined.count("\t", 0, place) - _WORDS_BEFORE)
    snippet = " ".join(text.words[first : first + _WORDS_SHOWN])
    if first > 0:
        snippet = f"…{snippet}"
    if first + _WORDS_SHOWN < len(text.words):
        snippet = f"{snippet}…"
    return snippet
