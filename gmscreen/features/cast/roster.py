"""Adding, editing, reordering and removing characters."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Setting, edited
from gmscreen.features.talk.conversations import end_fears
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.talk import AttitudeSet
from gmscreen.model.character import Character, Standing
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.model.named_parts import moved
from gmscreen.model.scene import Position
from gmscreen.model.traps import with_noticed_kept
from gmscreen.rules.health import Health

RESERVED = ("party", "scene", "task", "from")


def allowed_name(name: str) -> str:
    """Clean up a character's name, refusing words that the command bar reserves."""
    name = names.tidy(name, "A character")
    if names.fold(name) in RESERVED:
        raise Refusal(f"“{name}” is a word of the command bar, so it cannot be a name.")
    return name


def free_name(campaign: Campaign, name: str, but: int | None = None) -> str:
    """Like `allowed_name`, but also refuse a name used by any character other than the id `but`."""
    name = allowed_name(name)
    if any(names.fold(other.name) == names.fold(name) and other.id != but for other in campaign.cast.values()):
        raise Refusal(f"There is already a character called {name}.")
    return name


def enlist(
    campaign: Campaign, newcomers: Iterable[Character], scene: int | None = None
) -> tuple[Campaign, list[Character]]:
    """Add new characters to the campaign, and the NPCs among them to the scene. Return them with their new ids."""
    added = [replace(who, id=number) for number, who in enumerate(newcomers, campaign.next_id)]
    campaign = replace(campaign, next_id=campaign.next_id + len(added))
    return _admit(campaign, added, scene), added


def _admit(campaign: Campaign, added: list[Character], scene: int | None = None) -> Campaign:
    """Add characters who already have ids to the campaign, and the NPCs among them to the scene."""
    limits.at_most("characters in a campaign", len(campaign.cast) + len(added), limits.CAST)
    where = campaign.scene_or_live(scene)
    npcs = tuple(who.id for who in added if not who.pc)
    return campaign.with_characters(*added).with_scene(replace(where, cast=where.cast + npcs))


def other_scene_name(campaign: Campaign, scene: int | None) -> str:
    """A scene's name for the log, or an empty string for the live scene, which needs none."""
    return "" if scene in (None, campaign.live) else campaign.scene_or_live(scene).name


def out_of_scenes(campaign: Campaign, gone: Collection[int]) -> Campaign:
    """Remove characters from every scene's cast. A cast lists only NPCs, so this does not move a PC."""
    for scene in campaign.scenes.values():
        if any(who in gone for who in scene.cast):
            campaign = campaign.with_scene(replace(scene, cast=tuple(who for who in scene.cast if who not in gone)))
    return campaign


class AddCharacter(Request, frozen=True):
    """Add a PC or an NPC.

    With `copies`, add that many, numbered after any that exist: Guard 3 and Guard 4 follow Guard 2.
    """

    name: str
    pc: bool
    settings: tuple[Setting, ...] = ()
    copies: int | None = None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        first, *others = self._names(campaign)
        first = free_name(campaign, first)
        model, position, said = edited(campaign, Character(0, first, self.pc), Position(), self.settings)
        campaign, added = enlist(campaign, [replace(model, name=name) for name in (first, *others)], self.scene)
        campaign = campaign.with_scene(placed(campaign.scene_of(added[0]), {who.id: position for who in added}))
        subject, detail = ("party", "") if self.pc else ("scene", other_scene_name(campaign, self.scene))
        return done(campaign, Action.JOIN, added, subject=subject, detail=detail, changes=[Said(said)])

    def _names(self, campaign: Campaign) -> list[str]:
        if self.copies is None:
            return [self.name]
        limits.within("The number of copies", self.copies, 1, limits.COPIES)
        stem = names.tidy(self.name, "A character")
        numbered = re.compile(re.escape(names.fold(stem)) + r" (\d{1,9})")
        found = (numbered.fullmatch(names.fold(other.name)) for other in campaign.cast.values())
        last = max((int(match[1]) for match in found if match), default=0)
        return [names.tidy(f"{stem} {last + number}", "A character") for number in range(1, self.copies + 1)]


class Edit(Request, frozen=True):
    """Apply the same settings to one or more characters."""

    who: tuple[int, ...]
    settings: tuple[Setting, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not self.settings:
            raise Refusal("Say what to set, such as: dex 16")
        chosen = characters(campaign, self.who)
        edits = [edited(campaign, who, campaign.position(who), self.settings) for who in chosen]
        going_away = [before for before, edit in zip(chosen, edits, strict=True) if edit.who.away]
        campaign = with_noticed_kept(campaign, going_away).with_characters(*(edit.who for edit in edits))
        attitudes = []
        for before, edit in zip(chosen, edits, strict=True):
            was = campaign.attitude(before)
            now = campaign.attitude(edit.who)
            if now != was and not edit.who.pc:
                attitudes.append(AttitudeSet(named(before), was, now))
            if edit.who.pc != before.pc:
                campaign = _after_pc_npc_switch(campaign, edit.who)
            campaign = campaign.with_position(edit.who, edit.position)
        campaign, ended_fears = end_fears(campaign)
        said = dict.fromkeys(Said(edit.said) for edit in edits)
        return done(campaign, Action.EDIT, whom=chosen, changes=[*said, *attitudes, *ended_fears])

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        lasting = tuple(setting for setting in self.settings if setting.is_preparation(campaign.rules))
        return replace(self, settings=lasting) if lasting else None


def _after_pc_npc_switch(campaign: Campaign, who: Character) -> Campaign:
    """Update the scenes' casts, which list only NPCs, after a PC becomes an NPC or the reverse."""
    campaign = out_of_scenes(campaign, {who.id})
    if who.pc:
        return campaign
    scene = campaign.scene_of(who)
    return _not_elsewhere(campaign, {who.id}).with_scene(replace(scene, cast=(*scene.cast, who.id)))


def _not_elsewhere(campaign: Campaign, gone: Collection[int]) -> Campaign:
    """Drop these characters from the record of PCs who have split off to other scenes."""
    return replace(campaign, elsewhere={who: scene for who, scene in campaign.elsewhere.items() if who not in gone})


class Rename(Request, frozen=True):
    """Rename a character."""

    who: int
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        name = free_name(campaign, self.name, but=self.who)
        return done(campaign.with_characters(replace(who, name=name)), Action.RENAME, whom=[who], subject=name)


class Duplicate(Request, frozen=True):
    """Copy a character, with the sheet and attitude but without wounds, effects or other results of play."""

    who: int
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        fresh = replace(
            who,
            name=names.unused(who.name, (other.name for other in campaign.cast.values())),
            standing=Standing(who.standing.attitude, sways=who.standing.sways, only_rolled=who.standing.only_rolled),
            away=False,
            distracted=False,
            health=Health(),
            effects=(),
            failed=(),
            spent={},
            concentration=None,
        )
        position = Position(distance=campaign.position(who).distance)
        campaign, (copy,) = enlist(campaign, [fresh], self.scene)
        return done(campaign.with_position(copy, position), Action.DUPLICATE, [copy], [who])


class Reseat(Request, frozen=True):
    """Move a character in the seating order: before another, or to the end if `before` is None."""

    who: int
    before: int | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        scene = campaign.scene
        if self.before == self.who:
            raise Refusal(f"{who.name} is already there.")
        if who.id in scene.cast:
            order = moved(dict.fromkeys(scene.cast), who.id, self.before)
            campaign = campaign.with_scene(replace(scene, cast=tuple(order)))
        campaign = replace(campaign, cast=moved(campaign.cast, who.id, self.before))
        if self.before is None:
            return done(campaign, Action.SEAT, [who], detail="last")
        return done(campaign, Action.SEAT, [who], [campaign.character(self.before)], detail="before")


class Remove(Request, frozen=True):
    """Remove characters from the campaign. The most recent are kept in `Campaign.removed`, for `BringBack`."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        gone = {who.id: who for who in characters(campaign, self.who)}
        removed = {**campaign.removed, **gone}
        # NPCs are forgotten first, so that no crowd of guards pushes a PC out.
        for who in sorted(removed.values(), key=lambda who: who.pc)[: -limits.REMOVED]:
            del removed[who.id]
        campaign = _not_elsewhere(out_of_scenes(campaign, gone), gone)
        for scene in campaign.scenes.values():
            asked = tuple(each for each in scene.asked if each.who not in gone)
            apart = tuple(pair for pair in scene.apart if pair.one not in gone and pair.other not in gone)
            if asked != scene.asked or apart != scene.apart or any(who in gone for who in scene.positions):
                scene = placed(replace(scene, asked=asked, apart=apart), dict.fromkeys(gone, Position()))
                campaign = campaign.with_scene(scene)
        cast = {key: who for key, who in campaign.cast.items() if key not in gone}
        campaign, ended_fears = end_fears(replace(campaign, cast=cast, removed=removed))
        return done(campaign, Action.REMOVE, whom=gone.values(), changes=ended_fears)


class BringBack(Request, frozen=True):
    """Restore a removed character under the same id, so that old log entries still refer to them."""

    who: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.who not in campaign.removed:
            raise Refusal("That character is not among the removed.")
        who = campaign.removed[self.who]
        who = replace(who, name=names.unused(who.name, (other.name for other in campaign.cast.values())))
        campaign = replace(campaign, removed={key: each for key, each in campaign.removed.items() if key != who.id})
        return done(_admit(campaign, [who]), Action.BRING_BACK, [who])
