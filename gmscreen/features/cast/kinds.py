"""A campaign's kinds of creature: adding creatures of a kind, and editing a kind."""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import RESERVED, enlist, other_scene_name
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import merged_sheet
from gmscreen.rules.health import Health
from gmscreen.rules.sheet import Sheet


class AddCreatures(Request, frozen=True):
    """Add NPCs of a kind to a scene, numbered after any that exist. The campaign keeps its own copy of the kind."""

    kind: Kind
    count: int = 1
    scene: int | None = None
    takes_waiting: bool = False  # the first is the one that an adventure printed and put in no room, if there is one

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("The number of copies", self.count, 1, limits.COPIES)
        soundness.check_kind(campaign.rules, self.kind)
        campaign, kind = campaign.with_kind(self.kind)
        waiting = _waiting(campaign, kind)[:1] if self.takes_waiting else []
        for who in waiting:
            scene = campaign.scene_or_live(self.scene)
            campaign = campaign.with_scene(replace(scene, cast=(*scene.cast, who.id)))
        new_names = self._names(campaign)[: self.count - len(waiting)]
        creatures = [Character(0, name, sheet=self.kind.sheet, kind=kind) for name in new_names]
        campaign, added = enlist(campaign, creatures, self.scene)
        return done(
            campaign, Action.JOIN, [*waiting, *added], subject="scene", detail=other_scene_name(campaign, self.scene)
        )

    def _names(self, campaign: Campaign) -> list[str]:
        """The only one of its kind has no number."""
        stem = names.tidy(self.kind.name, "A creature")
        unnumbered = names.fold(stem)
        numbered = re.compile(re.escape(names.fold(names.numbered(stem, 0)[:-1])) + r" (\d{1,9})")
        taken = {names.fold(other.name) for other in campaign.cast.values()}
        numbers = (int(found[1]) for found in map(numbered.fullmatch, taken) if found)
        last = max(numbers, default=int(unnumbered in taken))
        if self.count == 1 and not last and unnumbered not in RESERVED:
            return [stem]
        return [names.numbered(stem, last + number) for number in range(1, self.count + 1)]


def _waiting(campaign: Campaign, kind: int) -> list[Character]:
    """The unhurt NPCs of a kind whom an adventure brought under the kind's own name, and who are in no scene."""
    placed = {who for scene in campaign.scenes.values() for who in scene.cast}
    return [
        who
        for who in campaign.cast.values()
        if who.kind == kind and who.name == campaign.kinds[kind].name and not who.pc and who.id not in placed
        if who.origin and who.origin.adventure is not None and who.health == Health()
    ]


class EditKind(Request, frozen=True):
    """Replace one of the campaign's kinds. All its creatures follow, but for any figure that the GM changed on one."""

    id: int
    kind: Kind

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.id not in campaign.kinds:
            raise Refusal("That kind of creature is no longer in the campaign.")
        soundness.check_kind(campaign.rules, self.kind)
        kind = replace(self.kind, name=names.tidy(self.kind.name, "A creature"))
        campaign = with_kinds_edited(campaign, {self.id: kind})
        reached = names.listed(who.name for who in campaign.cast.values() if who.kind == self.id)
        return done(campaign, Action.EDIT_KIND, subject=kind.name, changes=[Said(reached)])


def with_kinds_edited(campaign: Campaign, edits: Mapping[int, Kind], but: Collection[int] = ()) -> Campaign:
    """Replace kinds by id, and bring their creatures up to date, the removed ones too, `but` for those ids."""
    edits = {key: kind for key, kind in edits.items() if kind != campaign.kinds[key]}
    if not edits:
        return campaign

    def following(who: Character) -> Character:
        if who.kind is None or who.kind not in edits or who.id in but:
            return who
        old = campaign.kinds[who.kind]
        new = edits[who.kind]
        who = with_sheet(campaign, who, merged_sheet(old.sheet, who.sheet, new.sheet))
        return replace(who, block=new.text) if who.block else who

    return replace(
        campaign,
        kinds={**campaign.kinds, **edits},
        cast={who.id: following(who) for who in campaign.cast.values()},
        removed={who.id: following(who) for who in campaign.removed.values()},
    )


def with_sheet(campaign: Campaign, old: Character, sheet: Sheet) -> Character:
    """A character with other figures. Damage taken is kept, so a new maximum of hit points may change its state."""
    who = replace(old, sheet=sheet)
    if sheet.number("hp") == old.sheet.number("hp") or old.health.life == "dead":
        return who
    return replace(who, health=campaign.rules.life.settled(who.body).health)
