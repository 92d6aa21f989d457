"""Recognising an adventure that was imported before, and which scene each of its rooms became.

Names alone prove nothing, as any two adventures may have a “Room 1”. The title, the file and the texts decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple
from zlib import crc32

from gmscreen import names
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.model.origins import fingerprint
from gmscreen.model.scene import Scene

_WORD = re.compile(r"\w{4,}|[^\W\x00-\u2e7f]")  # a long word, or one Chinese or Japanese character
_SAMPLE_SIZE = 32
_FEWEST_WORDS = 5  # in a text that tells one room from another
_SIMILAR = 0.5
_NEARLY_EQUAL = 0.8
_NAMESAKES_EACH_WAY = 10  # the hundredth “Corridor” is compared only with those near the hundredth
_MOST_SCENES_PER_WORD = 20  # a word that more scenes have tells nothing


class Recognised(NamedTuple):
    """What a campaign already has of an adventure. Rooms are given by their index in it."""

    adventure: int  # the id to record in `RoomOrigin.adventure`
    scenes: Mapping[int, Scene]
    removed: frozenset[int]  # the rooms whose scenes the GM has removed
    contents: frozenset[int]  # see `RoomOrigin.contents`


class _Match(NamedTuple):
    scene: Scene
    similarity: float


def recognise(campaign: Campaign, adventure: Adventure) -> Recognised:
    """Match the rooms to scenes. They may match several earlier imports, as when a book follows its chapters."""
    waiting = dict(enumerate(adventure.rooms))
    found: dict[int, Scene] = {}
    earlier: list[Scene] = []
    imports = sorted(_imports(campaign), key=lambda scenes: -_total_similarity(waiting, scenes))
    for scenes in imports:
        matches = _matches(waiting, scenes)
        if matches and _is_same_adventure(adventure, scenes, matches, min(len(waiting), len(scenes))):
            earlier += scenes
            found |= {index: match.scene for index, match in matches.items()}
            waiting = {index: room for index, room in waiting.items() if index not in matches}
    origins = [scene.origin for scene in earlier if scene.origin]
    contents = frozenset(entry for origin in origins for entry in origin.contents)
    gone = contents.difference(room_fingerprints([scene.imported_as for scene in earlier]))
    entries = room_fingerprints([room.name for room in adventure.rooms])
    removed = {index for index in waiting if entries[index] in gone} | _removed_without_origin(campaign, found)
    new_id = fingerprint("adventure", f"{campaign.next_id} {adventure.title} {entries}")
    return Recognised(origins[0].adventure if origins else new_id, found, frozenset(removed), contents)


def room_fingerprints(room_names: Sequence[str]) -> list[int]:
    """A fingerprint for each name, which tells the second “Corridor” from the first."""
    seen: Counter[str] = Counter()
    entries = []
    for name in map(names.fold, room_names):
        seen[name] += 1
        entries.append(fingerprint(f"room {seen[name]}", name))
    return entries


@lru_cache(maxsize=4096)
def word_sample(read_aloud: str, notes: str) -> tuple[int, ...]:
    """The lowest checksums of a room's words. Two such samples show how alike the whole texts are."""
    words = set(_WORD.findall(f"{read_aloud} {notes}".casefold()))
    return tuple(sorted(crc32(word.encode("utf-8", "replace")) for word in words)[:_SAMPLE_SIZE])


def has_imported_text(scene: Scene, kind: str, text: str) -> bool:
    """Whether the last import gave the scene this text as its "notes" or "read_aloud", or as a "block"."""
    return fingerprint(kind, text) in scene.imported_texts


def is_unchanged(scene: Scene, room: Room) -> bool:
    """Whether the room's text is what it was at the last import."""
    return has_imported_text(scene, "notes", room.notes) and has_imported_text(scene, "read_aloud", room.read_aloud)


def _imports(campaign: Campaign) -> list[list[Scene]]:
    """The imported scenes, oldest first, in a list for each adventure.

    Scenes without an origin are grouped by their ids: one import's are in a run, which ends at its NPCs' ids.
    """
    by_adventure = defaultdict(list)
    runs: list[list[Scene]] = [[]]
    run_names: set[str] = set()
    opening = new_campaign(campaign.name, campaign.rule_set).live
    for key in sorted({*campaign.scenes, *campaign.cast, *campaign.removed}):
        scene = campaign.scenes.get(key)
        if scene and scene.origin:
            by_adventure[scene.origin.adventure].append(scene)
            continue
        follows_opening = len(runs[-1]) == 1 and runs[-1][0].id == opening
        if (scene is None and not follows_opening) or (scene and scene.imported_as in run_names):
            runs.append([])
            run_names.clear()
        if scene and scene.imported_as:
            runs[-1].append(scene)
            run_names.add(scene.imported_as)
    return [*by_adventure.values(), *filter(None, runs)]


def _removed_without_origin(campaign: Campaign, found: Mapping[int, Scene]) -> set[int]:
    """The rooms that fill a gap in the ids of two scenes with no origin, and so had scenes once."""
    used = {*campaign.scenes, *campaign.cast, *campaign.removed}
    indexes = sorted(index for index, scene in found.items() if scene.origin is None)
    removed: set[int] = set()
    for before, after in pairwise(indexes):
        ids = range(found[before].id + 1, found[after].id)
        if sum(key not in used for key in ids) == after - before - 1:
            removed.update(range(before + 1, after))
    return removed.difference(found)


def _total_similarity(rooms: Mapping[int, Room], scenes: Sequence[Scene]) -> float:
    return sum(match.similarity for match in _matches(rooms, scenes).values())


def _matches(rooms: Mapping[int, Room], scenes: Sequence[Scene]) -> dict[int, _Match]:
    """Pair rooms with scenes: by name and text, then by text alone (a renumbered room), then by name alone."""
    by_name = defaultdict(list)
    by_word = defaultdict(list)
    for scene in scenes:
        by_name[names.fold(scene.imported_as)].append(scene)
        for word in _sample_of(scene):
            by_word[word].append(scene)
    pairs = []
    seen: Counter[str] = Counter()
    for index, room in rooms.items():
        name = names.fold(room.name)
        near = by_name[name][max(0, seen[name] - _NAMESAKES_EACH_WAY) : seen[name] + _NAMESAKES_EACH_WAY]
        namesakes = {scene.id: scene for scene in near}
        seen[name] += 1
        for scene in namesakes.values():
            similarity = max(_similarity(room, scene), _SIMILAR if _has_grown_from(room, scene) else 0)
            pairs.append((0 if similarity >= _SIMILAR else 2, index, _Match(scene, similarity)))
        sharing = (by_word[word] for word in word_sample(room.read_aloud, room.notes))
        others = {scene.id: scene for each in sharing if len(each) <= _MOST_SCENES_PER_WORD for scene in each}
        for scene in others.values():
            if scene.id not in namesakes and (similarity := _similarity(room, scene)) >= _NEARLY_EQUAL:
                pairs.append((1, index, _Match(scene, similarity)))
    matches: dict[int, _Match] = {}
    taken = set()
    for _, index, match in sorted(pairs, key=lambda pair: (pair[0], -pair[2].similarity)):
        if index not in matches and match.scene.id not in taken:
            matches[index] = match
            taken.add(match.scene.id)
    return matches


def _has_grown_from(room: Room, scene: Scene) -> bool:
    """Whether the room holds the whole text of a scene without an origin, which was once cut shorter."""
    if scene.origin:
        return False
    old = set(_WORD.findall(f"{scene.read_aloud} {scene.notes}".casefold()))
    return len(old) >= _FEWEST_WORDS and old <= set(_WORD.findall(f"{room.read_aloud} {room.notes}".casefold()))


def _sample_of(scene: Scene) -> tuple[int, ...]:
    return scene.origin.words if scene.origin else word_sample(scene.read_aloud, scene.notes)


def _similarity(room: Room, scene: Scene) -> float:
    """How alike the room's text is to the one that the scene was given, from 0 to 1."""
    if is_unchanged(scene, room):
        return 1
    samples = (word_sample(room.read_aloud, room.notes), _sample_of(scene))
    # A full sample says nothing of the words above its last, so both are cut there.
    highest = min((sample[-1] for sample in samples if len(sample) == _SAMPLE_SIZE), default=2**32)
    new, old = ({word for word in sample if word <= highest} for sample in samples)
    return len(new & old) / sqrt(len(new) * len(old)) if new and old else 0


def _is_same_adventure(adventure: Adventure, scenes: Sequence[Scene], matches: Mapping[int, _Match], most: int) -> bool:
    """`most` is how many matches there could have been."""
    origins = [scene.origin for scene in scenes if scene.origin]
    title = names.fold(adventure.title)
    titles = {names.fold(origin.title) for origin in origins if origin.title}
    if title and titles and not any(title in other or other in title for other in titles):
        return 2 * sum(match.similarity >= _NEARLY_EQUAL for match in matches.values()) > most
    similar = sum(match.similarity >= _SIMILAR for match in matches.values())
    is_same_file = adventure.file is not None and any(origin.file == adventure.file for origin in origins)
    if title in titles or is_same_file:
        return similar > 0 or 2 * len(matches) > most
    return 2 * similar >= most
