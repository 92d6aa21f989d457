"""Making NPCs of those whom an adventure's rooms name."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.features.cast.imported_kinds import Arrival, with_repertoires
from gmscreen.features.cast.importing import first_standing
from gmscreen.features.cast.roster import RESERVED
from gmscreen.features.cast.updating import updated
from gmscreen.features.scenes.opponents import is_opponent
from gmscreen.features.scenes.printed_blocks import PrintedBlocks
from gmscreen.features.scenes.recognising import Recognised, has_imported_text, is_unchanged
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import CharacterOrigin, fingerprint
from gmscreen.model.scene import Scene
from gmscreen.rules.sheet import Sheet

_NUMBER_AT_THE_END = re.compile(r" (\d{1,9})$")
_ONE_OF_A_KIND = re.compile(r"\b(?:an?|one|1|another|single|lone)[ *_\[]+$", re.IGNORECASE)
# “Cave bear” has its capital only from opening a line. “Hilda the witch” is a person.
_COMMON_NOUN = re.compile(r"[\w-]+(?: (?!the\b)[a-z][a-z-]*)+")


def creature_fingerprint(name: str) -> int:
    return fingerprint("creature", names.fold(name))


def occupant_counts(room: Room) -> Counter[str]:
    """How many of each kind a room has, by folded name."""
    counts: Counter[str] = Counter()
    for occupants in room.cast:
        counts[names.fold(occupants.name)] += occupants.count
    return counts


class NpcMaker:
    """Makes and updates the NPCs of one import, room by room, so that the campaign is copied only once."""

    def __init__(
        self,
        campaign: Campaign,
        adventure: Adventure,
        known: Recognised,
        hostile: bool,
        matches: Mapping[str, Kind | None],
        finds_opponents: bool,
    ) -> None:
        self._finds_opponents = finds_opponents
        self._matches = matches
        self._arrivals: dict[int, Arrival] = {}
        self._known = known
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
        self._printed = PrintedBlocks(self._creatures)
        self._used_blocks: set[str] = set()
        self._totals: Counter[str] = Counter()
        self._kinds: set[str] = set()
        for room in adventure.rooms:
            for occupants in room.cast:
                self._totals[names.fold(occupants.name)] += occupants.count
                if _is_a_kind(occupants, room) or self._is_a_known_kind(occupants.name):
                    self._kinds.add(names.fold(occupants.name))
        # This adventure's NPCs under the names that it gave them, whatever has become of them since.
        self._made_before = {
            names.fold(who.origin.name): who.id
            for who in (*campaign.removed.values(), *reversed(list(campaign.cast.values())))
            if who.origin and who.origin.adventure == known.adventure
        }
        self._update_sheets()

    def cast_of(self, room: Room, earlier: Scene | None) -> tuple[int, ...]:
        """The NPCs of a room's scene. An `earlier` scene gains only those whom the room did not have before."""
        cast = list(earlier.cast) if earlier else []
        there = Counter(_kind(self._cast[who].name) for who in cast)
        models = [self._model(names.tidy(occupants.name, "A creature")) for occupants in room.cast]
        for occupants, model in zip(room.cast, models, strict=True):
            name = names.tidy(occupants.name, "A creature")
            limits.at_most(f"of {name} in a room", occupants.count, limits.COPIES)
            is_hostile = self._finds_opponents and is_opponent(model, room, models)
            made = _made_for(earlier, occupants, room) if earlier else 0
            if earlier and earlier.origin is None:
                self._adopt(earlier, model)
            for _ in range(occupants.count - max(made, there[_kind(name)])):
                who = self._one(name, model)
                if who and who.id not in self._campaign.cast and is_hostile:
                    self._keep(replace(who, standing=first_standing(self._campaign, hostile=True)))
                if who:
                    cast.append(who.id)
        return tuple(dict.fromkeys(cast))

    def finished(self) -> Campaign:
        """The campaign with all the NPCs, and one for each new stat block that no room names."""
        sheets_before = []
        if any(scene.origin is None for scene in self._known.scenes.values()):
            # With no record of the last import, only its sheet shows that an NPC was renamed or removed.
            sheets_before = [who.sheet for who in (*self._campaign.cast.values(), *self._campaign.removed.values())]
        for block in self._creatures:
            name = names.tidy(block.name, "A creature")
            is_there = names.fold(name) in self._by_name or names.fold(name) in self._first_of_kind
            was_there = creature_fingerprint(block.name) in self._known.contents or block.sheet in sheets_before
            if not (is_there or was_there or block.name in self._used_blocks):
                self._add(name, block, numbered=False)
        after = replace(self._campaign, cast=self._cast, next_id=self._next_id)
        return with_repertoires(self._campaign, after, list(self._arrivals.values()))

    def _is_a_known_kind(self, name: str) -> bool:
        """Whether it is matched to a kind of that very name, and no person of the campaign has the name."""
        key = names.fold(name)
        kind = self._matches.get(key)
        return kind is not None and names.fold(kind.name) == key and key not in self._by_name

    def _update_sheets(self) -> None:
        """Give this adventure's NPCs the changes to their stat blocks, wherever they are and whatever their names.

        One that an earlier import left blank takes the kind that is matched now.
        """
        for who in self._campaign.cast.values():
            if who.origin and who.origin.adventure == self._known.adventure:
                name = who.origin.name
                is_blank = who.kind is None and not who.block
                model = self._printed_model(name) or (self._matched_model(name) if is_blank else None)
                if model:
                    self._keep(replace(updated(self._campaign, who, model), origin=self._origin_of(model)))
                    self._arrivals[who.id] = Arrival(who.id, model)

    def _origin_of(self, model: ImportedCharacter) -> CharacterOrigin:
        return replace(model.origin(), adventure=self._known.adventure)

    def _adopt(self, earlier: Scene, model: ImportedCharacter) -> None:
        """Give an origin to the NPCs of a scene that has none. Their sheets stay, as any figure may be the GM's."""
        if self._printed_model(model.name) is None:
            return
        origin = self._origin_of(model)
        for who in (self._cast[member] for member in earlier.cast):
            if who.origin is None and _kind(who.name) == _kind(model.name):
                is_edited = bool(who.block) and not has_imported_text(earlier, "block", who.block)
                sheet = model.sheet if who.sheet == Sheet() else who.sheet
                self._keep(replace(who, sheet=sheet, block=who.block if is_edited else model.block, origin=origin))
                self._arrivals[who.id] = Arrival(who.id, model)

    def _printed_model(self, name: str) -> ImportedCharacter | None:
        """The adventure's stat block for this name, unless the GM has chosen otherwise."""
        block = self._printed.find(name)
        if block is None or names.fold(name) in self._matches:
            return None
        return replace(block, name=name, pc=None, kind_name=block.name)

    def _matched_model(self, name: str) -> ImportedCharacter | None:
        kind = self._matches.get(names.fold(name))
        return ImportedCharacter.of_kind(name, kind) if kind else None

    def _model(self, name: str) -> ImportedCharacter:
        """What a new NPC of this name is made from: its match, the adventure's block, or an NPC of the same name."""
        key = names.fold(name)
        if block := self._printed.find(name):
            self._used_blocks.add(block.name)
        if model := self._matched_model(name) or self._printed_model(name):
            return model
        known = self._by_name.get(key) or self._first_of_kind.get(key)
        if known and not known.pc and key not in self._matches:
            return ImportedCharacter(name, known.sheet, block=self._campaign.block_of(known))
        return ImportedCharacter(name, Sheet())

    def _one(self, name: str, model: ImportedCharacter) -> Character | None:
        """A new one of a kind, or the person of this name. None if the GM has removed that person or made it a PC."""
        key = names.fold(name)
        if key in self._kinds:
            return self._add(name, model, numbered=self._totals[key] > 1 or key in self._first_of_kind)
        if key in self._made_before:
            person = self._cast.get(self._made_before[key])
            return person if person and not person.pc else None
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
        origin = self._origin_of(model)
        who = Character(
            self._next_id, free, sheet=model.sheet, standing=self._standing, block=model.block, origin=origin
        )
        self._arrivals[who.id] = Arrival(who.id, model)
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
    """The folded name without its number: “orc warrior” for “Orc Warrior 3”."""
    return _NUMBER_AT_THE_END.sub("", names.fold(name))


def _is_a_kind(occupants: Occupants, room: Room) -> bool:
    """Whether the text speaks of “2 Ogres”, “an Ogre”, “the ogre” or “Cave ogre”, and not of one person by name."""
    if occupants.count > 1:
        return True
    text = f"{room.read_aloud}\n{room.notes}"
    for mention in re.finditer(rf"\b{re.escape(occupants.name)}\b", text, re.IGNORECASE):
        before = text[max(0, mention.start() - 20) : mention.start()]
        if mention[0].islower() or _COMMON_NOUN.fullmatch(mention[0]) or _ONE_OF_A_KIND.search(before):
            return True
    return False


def _made_for(scene: Scene, occupants: Occupants, room: Room) -> int:
    """How many of these occupants earlier imports made for the scene. Any that are missing, the GM took away."""
    if scene.origin:
        return scene.origin.occupants.get(names.fold(occupants.name), 0)
    is_edited = not has_imported_text(scene, "notes", scene.notes)
    if is_edited or is_unchanged(scene, room) or _told_before(occupants.name, room, scene):
        return occupants.count
    return 0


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
