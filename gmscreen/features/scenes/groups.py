"""A scene's NPCs in groups of the same creature, and the requests that change a group in prep."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import with_sheet
from gmscreen.features.cast.roster import Duplicate, Remove
from gmscreen.features.scenes.editing import SetPresence
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import merged_sheet
from gmscreen.model.powers import Repertoire
from gmscreen.rules.health import Health
from gmscreen.rules.sheet import Sheet


class CreatureGroup(NamedTuple):
    """NPCs who share a name but for its number, a kind and a side. A named person is a group of one."""

    name: str
    members: tuple[Character, ...]
    plainest: Character  # the last of those whom play and the GM have changed least
    scene: int

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(who.id for who in self.members)

    def one_more(self) -> Request:
        return Duplicate(self.plainest.id, self.scene)

    def one_fewer(self) -> Request:
        return TakeOut((self.plainest.id,), self.scene)


def groups_in(campaign: Campaign, scene: int) -> list[CreatureGroup]:
    alike: dict[object, list[Character]] = {}
    for who in map(campaign.character, campaign.scene_or_live(scene).cast):
        key = (names.fold(names.unnumbered(who.name)), who.kind, who.ally, who.unseen, goodwill(campaign, who))
        alike.setdefault(key, []).append(who)
    return [
        CreatureGroup(names.unnumbered(members[0].name), tuple(members), _plainest(campaign, members), scene)
        for members in alike.values()
    ]


def is_one_person(campaign: Campaign, group: CreatureGroup) -> bool:
    """Whether it is somebody, such as Mara Voss, and not a kind's only copy or what the text calls “a mastiff”."""
    kind = campaign.kind_of(group.plainest)
    scene = campaign.scenes[group.scene]
    is_numbered = any(who.name != group.name for who in group.members)
    is_a_kind = kind is not None and names.fold(kind.name) == names.fold(group.name)
    return not (is_numbered or is_a_kind or group.name.lower() in f"{scene.read_aloud}\n{scene.notes}")


def goodwill(campaign: Campaign, who: Character) -> str:
    """An NPC's attitude, if it has been given one that is not unfriendly. Otherwise an empty string."""
    talk = campaign.rules.talk
    attitude = who.standing.attitude
    return attitude if attitude in talk.ladder[talk.ladder.index(talk.middle) :] and attitude else ""


def _plainest(campaign: Campaign, members: list[Character]) -> Character:
    kind = campaign.kind_of(members[0])
    sheets = [who.sheet for who in members]
    usual = kind.sheet if kind and kind.sheet in sheets else max(sheets, key=sheets.count)

    def changes(who: Character) -> tuple[bool, bool]:
        is_edited = who.sheet != usual or who.own != Repertoire() or bool(who.notes or who.portrait)
        has_played = who.health != Health() or bool(who.effects or who.spent or who.away)
        return is_edited, has_played

    return min(reversed(members), key=changes)


class TakeOut(Request, frozen=True):
    """Take NPCs out of a scene, as preparation. Those who are in no other scene leave the campaign too."""

    who: tuple[int, ...]
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        npcs = characters(campaign, self.who)
        if absent := [who.name for who in npcs if who.id not in scene.cast]:
            raise Refusal(f"{scene.name} has no NPC called {names.listed(absent)}.")
        left = SetPresence(self.who, False, scene.id).play(campaign, context)
        still_placed = {who for other in left.campaign.scenes.values() for who in other.cast}
        unplaced = tuple(who.id for who in npcs if who.id not in still_placed)
        if not unplaced:
            return left
        return left._replace(campaign=Remove(unplaced).play(left.campaign, context).campaign)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return self


class GiveKind(Request, frozen=True):
    """Give NPCs the figures and powers of a kind. They keep their names, and any figure that they had."""

    who: tuple[int, ...]
    kind: Kind

    def play(self, campaign: Campaign, context: Context) -> Done:
        npcs = characters(campaign, self.who)
        if pcs := [who.name for who in npcs if who.pc]:
            raise Refusal(f"Only an NPC can take a creature’s numbers, not {names.listed(pcs)}.")
        soundness.check_kind(campaign.rules, self.kind)
        after, key = campaign.with_kind(self.kind)
        given = (replace(with_sheet(after, who, self._sheet(campaign, who)), kind=key, block="") for who in npcs)
        said = Said(f"the numbers of {self.kind.name}")
        return done(after.with_characters(*given), Action.EDIT, whom=npcs, changes=[said])

    def _sheet(self, campaign: Campaign, who: Character) -> Sheet:
        earlier = campaign.kind_of(who)
        return merged_sheet(earlier.sheet if earlier else Sheet(), who.sheet, self.kind.sheet)
