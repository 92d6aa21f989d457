"""Making NPCs of those whom an adventure's rooms name."""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.features.cast.importing import first_standing
from gmscreen.features.cast.roster import RESERVED
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter, loose_name
from gmscreen.model.imported_text import fingerprint, is_as_imported
from gmscreen.model.scene import Scene
from gmscreen.rules.sheet import Sheet

_NUMBER_AT_THE_END = re.compile(r" (\d{1,9})$")
_AFTER_THE_NAME = re.compile(r"[,(].*")  # as in “Varn, human wizard 3”
_ONE_OF_A_KIND = re.compile(r"\b(?:an?|one|1|another|single|lone)[ *_\[]+$", re.IGNORECASE)


class Casting:
    """Gathers the NPCs of one import, room by room, so that the campaign is copied only once."""

    def __init__(self, campaign: Campaign, adventure: Adventure, hostile: bool) -> None:
        self._campaign = campaign
        self._creatures = adventure.creatures
        self._standing = first_standing(campaign, hostile)
        self._next_id = campaign.next_id
        self._cast: dict[int, Character] = {}
        self._by_name: dict[str, Character] = {}
        self._first_of_kind: dict[str, Character] = {}
        self._last_number: dict[str, int] = defaultdict(int)
        for who in campaign.cast.values():
            self._keep(who)
        self._blocks = {names.fold(_AFTER_THE_NAME.sub("", block.name)): block for block in reversed(self._creatures)}
        self._blocks.update((names.fold(block.name), block) for block in self._creatures)
        self._alike = {loose_name(name): block for name, block in self._blocks.items()}
        self._used_blocks: set[str] = set()
        self._totals: Counter[str] = Counter()
        self._kinds: set[str] = set()
        for room in adventure.rooms:
            for occupants in room.cast:
                self._totals[names.fold(occupants.name)] += occupants.count
                if _is_a_kind(occupants, room):
                    self._kinds.add(names.fold(occupants.name))

    def fill(self, scene: Scene, room: Room, earlier: Scene | None) -> Scene:
        """The scene with those whom its room names. `earlier` is the scene as it was before this import."""
        cast = list(scene.cast)
        imported_texts = list(scene.imported_texts)
        there = Counter(_kind(self._cast[who].name) for who in cast)
        for occupants in room.cast:
            name = names.tidy(occupants.name, "A creature")
            limits.at_most(f"of {name} in a room", occupants.count, limits.COPIES)
            model = self._model(name)
            if model.block and model.gives:  # Otherwise the model is another NPC, and no block of this adventure.
                imported_texts.append(fingerprint("block", model.block))
                if earlier:
                    self._renew_blocks(earlier, model)
            if earlier and _told_before(name, room, earlier):
                continue  # Whoever is missing has since been renamed, moved or removed.
            for _ in range(occupants.count - there[_kind(name)]):
                cast.append(self._one(name, model).id)
        return replace(scene, cast=tuple(dict.fromkeys(cast)), imported_texts=tuple(imported_texts))

    def finished(self, again: bool) -> Campaign:
        """The campaign with all of them, and with the stat blocks that no room names."""
        sheets_before = []
        if again:
            # One who came in last time may have been renamed or removed since.
            sheets_before = [who.sheet for who in (*self._campaign.cast.values(), *self._campaign.removed.values())]
        for block in self._creatures:
            name = names.tidy(block.name, "A creature")
            known = names.fold(name) in self._by_name or names.fold(name) in self._first_of_kind
            if not (known or block.name in self._used_blocks or block.sheet in sheets_before):
                self._add(name, block, numbered=False)
        return replace(self._campaign, cast=self._cast, next_id=self._next_id)

    def _model(self, name: str) -> ImportedCharacter:
        """What one of this name is made from: the stat block of it or of a name much like it, or else an NPC of it."""
        key = names.fold(name)
        if block := self._blocks.get(key) or self._blocks.get(f"{key}s") or self._alike.get(loose_name(key)):
            self._used_blocks.add(block.name)
            return replace(block, name=name)
        known = self._by_name.get(key) or self._first_of_kind.get(key)
        if known and not known.pc:
            return ImportedCharacter(name, known.sheet, block=known.block)
        return ImportedCharacter(name, Sheet())

    def _renew_blocks(self, earlier: Scene, model: ImportedCharacter) -> None:
        """Those of its kind get the adventure's new text. Their sheets, and a text that the GM edited, stay."""
        for who in (self._cast[member] for member in earlier.cast):
            is_hers = who.block and not is_as_imported(earlier, "block", who.block)
            if _kind(who.name) == _kind(model.name) and not is_hers:
                self._keep(replace(who, block=model.block))

    def _one(self, name: str, model: ImportedCharacter) -> Character:
        key = names.fold(name)
        if key in self._kinds:
            return self._add(name, model, numbered=self._totals[key] > 1 or key in self._first_of_kind)
        known = self._by_name.get(key)
        if known and not known.pc:
            return known
        return self._add(name, model, numbered=False)

    def _add(self, name: str, model: ImportedCharacter, numbered: bool) -> Character:
        limits.at_most("characters in a campaign", len(self._cast) + 1, limits.CAST)
        free = name
        number = self._last_number[names.fold(name)]
        while (numbered and free == name) or names.fold(free) in self._by_name or names.fold(free) in RESERVED:
            number += 1
            free = names.numbered(name, number)
        who = Character(self._next_id, free, sheet=model.sheet, standing=self._standing, block=model.block)
        self._next_id += 1
        self._keep(who)
        return who

    def _keep(self, who: Character) -> None:
        kind = _kind(who.name)
        self._cast[who.id] = who
        self._by_name[names.fold(who.name)] = who
        if not who.pc:
            self._first_of_kind.setdefault(kind, who)
        if number := _NUMBER_AT_THE_END.search(who.name):
            self._last_number[kind] = max(self._last_number[kind], int(number[1]))


def _kind(name: str) -> str:
    """“orc warrior”, of “Orc Warrior 3”."""
    return _NUMBER_AT_THE_END.sub("", names.fold(name))


def _is_a_kind(occupants: Occupants, room: Room) -> bool:
    """Whether the text speaks of “2 Ogres”, “an Ogre” or “the ogre”, and not of one person by name."""
    if occupants.count > 1:
        return True
    text = f"{room.read_aloud}\n{room.notes}"
    for mention in re.finditer(rf"\b{re.escape(occupants.name)}\b", text, re.IGNORECASE):
        before = text[max(0, mention.start() - 20) : mention.start()]
        if mention[0].islower() or _ONE_OF_A_KIND.search(before):
            return True
    return False


def _told_before(name: str, room: Room, earlier: Scene) -> bool:
    """Whether the sentences that name this creature all stood in the scene's text already."""
    # Without its last letter, “wolf” is found in “wolves” and “harpy” in “harpies”.
    stem = name.casefold()[:-1]
    old = f"{earlier.read_aloud}\n{earlier.notes}".casefold()
    new = f"{room.read_aloud}\n{room.notes}".casefold()
    naming = [sentence.strip() for sentence in re.split(r"[.\n]", new) if stem in sentence]
    if not naming:
        return old.split() == new.split() and bool(old.strip())
    return all(sentence in old for sentence in naming)
