"""Where a room's text names one of the cast, or another room."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.names import fold
from gmscreen.prose.formatted import Formatted

_WORD = re.compile(r"\w+")
_MOST_WORDS = 8  # in a name
_KEY = r"[A-Za-z]{0,2}-?\d{1,3}[A-Za-z]?"
_KEYED_NAME = re.compile(rf"(?:(?i:area|room)\s+)?({_KEY})(?:[\s.:)–—-]+(.*)|$)")
# A number is a count or a size, and no key, in “this room 2 guards”, “the room 2-4 guards” and “an area 10 feet wide”.
_NOT_THIS_ONE = r"(?<![Tt]his )(?<![Tt]hat )(?<![Ee]ach )(?<![Ee]very )"
_NO_COUNT_OR_SIZE = r"(?!(?:[-–]| to )\d|[ -]?(?:ft|feet|foot|yards|metres|meters)\b| ?[x×] ?\d| by \d)"
_AREAS = re.compile(
    rf"\b{_NOT_THIS_ONE}(?:(?i:area|room|location) #?{_KEY}\b{_NO_COUNT_OR_SIZE}|(?i:area|room|location)s #?{_KEY}\b)"
    rf"(?:(?:,? and |,? or |, ){_KEY}\b(?=[,.;:)]| and | or |$))*"
)
_ONE_KEY = re.compile(rf"\b{_KEY}\b")
_LETTERED_KEY = re.compile(r"\b[A-Z]{1,2}-?\d{1,3}[a-z]?\b")
_ARTICLE = re.compile(r"(?i)^(the|an?) ")
_NUMBER = re.compile(r" \d+$")


class Mention(NamedTuple):
    start: int
    end: int
    who: tuple[int, ...] = ()
    scene: int | None = None


class _Name(NamedTuple):
    spelling: str  # as the text must have it; empty where any case will do
    who: tuple[int, ...] = ()
    scene: int | None = None


class _KeyedRoom(NamedTuple):
    id: int
    name: str
    key: str  # “4a” of “4a. The well”, folded
    title: str


def find_mentions(campaign: Campaign, room: Formatted) -> list[Mention]:
    """The characters and scenes that a room's text names, the surest first. They may overlap."""
    rooms = _rooms_by_likelihood(campaign)
    names = _names(campaign, rooms)
    found = [*_pointed_to(room, rooms, names), *_keys(room.text, rooms), *_named(room.text, names)]
    return [mention for mention in found if mention.scene != campaign.live]


def _rooms_by_likelihood(campaign: Campaign) -> list[_KeyedRoom]:
    """The scenes, with those of the live room's level first, as each level may count its rooms from 1."""
    levels: list[list[_KeyedRoom]] = [[]]
    keys: set[str] = set()
    for scene in campaign.scenes.values():
        keyed = _KEYED_NAME.match(scene.name)
        room = _KeyedRoom(
            scene.id, scene.name, fold(keyed[1]) if keyed else "", (keyed[2] or "") if keyed else scene.name
        )
        if room.key and room.key in keys:
            levels.append([])
            keys.clear()
        keys.add(room.key)
        levels[-1].append(room)
    levels.sort(key=lambda level: all(room.id != campaign.live for room in level))
    return [room for level in levels for room in level]


def _names(campaign: Campaign, rooms: list[_KeyedRoom]) -> dict[str, _Name]:
    """Every name that the text may use, by its folded form. Of two that are alike, the later wins."""
    names = {}
    for room in reversed(rooms):
        title = _ARTICLE.sub("", room.title)
        if any(letter.isalpha() for letter in title):  # The “title” of room 1-2 is not meant by every 2.
            names[fold(title)] = _Name(title, scene=room.id)
    names |= {fold(who.name): _Name(who.name, (who.id,)) for who in campaign.cast.values()}
    here = [*campaign.pcs, *campaign.npcs_here]
    for who in here:
        names |= {fold(part): _Name(part, (who.id,)) for part in _short_names(who, here)}
    groups: dict[str, list[int]] = {}
    for npc in campaign.npcs_here:
        groups.setdefault(fold(_NUMBER.sub("", npc.name)), []).append(npc.id)
    for kind, ids in groups.items():
        names |= dict.fromkeys((kind, f"{kind}s", f"{kind}es"), _Name("", tuple(ids)))
    # A PC called Ash is not the ash in a hearth.
    names |= {fold(who.name): _Name(who.name if who.pc else "", (who.id,)) for who in here}
    return names


def _short_names(who: Character, here: list[Character]) -> list[str]:
    """The short names of a character: “Mara” and “Voss” for Mara Voss, unless someone else here shares them."""
    parts = _ARTICLE.sub("", who.name).split()
    shared = {part for other in here if other is not who for part in other.name.split()}
    return [part for part in parts if len(parts) <= 2 and len(part) > 2 and part.istitle() and part not in shared]


def _pointed_to(text: Formatted, rooms: list[_KeyedRoom], names: dict[str, _Name]) -> Iterator[Mention]:
    by_name = {fold(name): room.id for room in reversed(rooms) for name in (room.title, room.name) if name}
    for pointer in text.pointers:
        if "://" in pointer.target:
            continue
        note, _, heading = pointer.target.partition("#")
        for wanted in filter(None, (fold(heading), fold(note.rpartition("/")[2].removesuffix(".md")))):
            name = _Name("", scene=by_name[wanted]) if wanted in by_name else names.get(wanted)
            if name:
                yield Mention(pointer.start, pointer.end, name.who, name.scene)
                break


def _keys(text: str, rooms: list[_KeyedRoom]) -> Iterator[Mention]:
    """The rooms that are named by key: “area 4”, each of “rooms 4 and 5”, and “B12” by itself."""
    by_key = {room.key: room.id for room in reversed(rooms)}
    for areas in _AREAS.finditer(text):
        for place, key in enumerate(_ONE_KEY.finditer(text, areas.start(), areas.end())):
            if fold(key[0]) in by_key:
                yield Mention(key.start() if place else areas.start(), key.end(), scene=by_key[fold(key[0])])
    for key in _LETTERED_KEY.finditer(text):
        if fold(key[0]) in by_key:
            yield Mention(key.start(), key.end(), scene=by_key[fold(key[0])])


def _named(text: str, names: dict[str, _Name]) -> Iterator[Mention]:
    words = list(_WORD.finditer(text))
    beginnings = {name.partition(" ")[0] for name in names}
    for place, first in enumerate(words):
        has_apostrophe = text[first.end() : first.end() + 1] in ("'", "’")
        if fold(first[0]) not in beginnings and not has_apostrophe:
            continue
        for last in reversed(words[place : place + _MOST_WORDS]):
            written = text[first.start() : last.end()]
            name = names.get(fold(written))
            if name and _is_meant(name, written, text[max(0, first.start() - 3) : first.start()]):
                yield Mention(first.start(), last.end(), name.who, name.scene)
                break


def _is_meant(name: _Name, written: str, before: str) -> bool:
    if not name.spelling:
        return "\n" not in written
    if " " in name.spelling:
        return written[1:].replace("’", "'") == name.spelling[1:].replace("’", "'")
    # A room called Treasure is not meant by every sentence that starts with that word.
    starts_a_sentence = not before.strip() or "\n" in before or before.strip()[-1] in ".!?:|"
    return written == name.spelling and not (name.scene and starts_a_sentence)
