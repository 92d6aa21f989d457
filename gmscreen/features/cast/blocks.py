"""Replacing the text of one character's stat block."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.features.cast.kinds import with_sheet
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.origins import merged_fields, merged_sheet
from gmscreen.rules.sheet import Sheet


class SetBlock(Request, frozen=True):
    """Give a character a stat block, with its figures and powers. The others of its kind stay as they are.

    `earlier` is what was read from the text that this replaces. Where both texts agree, a figure that the GM has
    changed stays, so mending a word of the text does not undo that.
    """

    who: int
    read: ImportedCharacter
    earlier: ImportedCharacter | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        old = campaign.character(self.who)
        soundness.check_kind(campaign.rules, self.read.as_kind())
        who = replace(with_sheet(campaign, old, self._sheet(old.sheet)), block=self.read.block, kind=None)
        if who.pc:
            who = self._with_own(who)
        elif who.block:
            campaign, who = self._with_kind(campaign, old, who)
        said = "stat block" if who.sheet == old.sheet else "stat block and its figures"
        return done(campaign.with_characters(who), Action.EDIT, whom=[old], changes=[Said(said)])

    def _sheet(self, old: Sheet) -> Sheet:
        if self.earlier is None or self.earlier.sheet == Sheet() or self.read.sheet == Sheet():
            return self.read.over(old)
        gaps_filled = merged_sheet(Sheet(), old, self.earlier.sheet)
        gaps_filled = replace(gaps_filled, size=old.size, speed=old.speed)
        return merged_sheet(self.earlier.sheet, self.read.sheet, gaps_filled)

    def _with_own(self, who: Character) -> Character:
        if self.earlier is None:
            return replace(who, own=who.own.with_own(self.read.repertoire))
        return replace(who, own=merged_fields(self.earlier.repertoire, self.read.repertoire, who.own))

    def _with_kind(self, campaign: Campaign, old: Character, who: Character) -> tuple[Campaign, Character]:
        """The only one of its kind rewrites the kind. One of several gets a kind under its own name."""
        kind = self.read.as_kind()
        others = (*campaign.cast.values(), *campaign.removed.values())
        if old.kind is not None and all(other.kind != old.kind or other.id == old.id for other in others):
            return replace(campaign, kinds={**campaign.kinds, old.kind: kind}), replace(who, kind=old.kind)
        namesakes = [held for held in campaign.kinds.values() if names.fold(held.name) == names.fold(kind.name)]
        if namesakes and kind not in namesakes:
            kind = replace(kind, name=who.name)
        campaign, key = campaign.with_kind(kind)
        return campaign, replace(who, kind=key)
