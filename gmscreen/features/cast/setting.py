"""What every edit to a character has in common."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Position
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet


class Edited(NamedTuple):
    """A character being edited, with their position in the scene. `said` describes the last change, for the log."""

    who: Character
    position: Position
    said: str = ""

    def with_sheet(self, sheet: Sheet, said: str) -> "Edited":
        return Edited(replace(self.who, sheet=sheet), self.position, said)


class BaseSetting(Record, frozen=True, tag=True, tag_field="set"):
    """One edit to a character."""

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        """Apply this edit, and return the result."""
        raise NotImplementedError

    def is_preparation(self, rules: RuleSet) -> bool:
        """Whether this edit defines the character, as opposed to recording play, and so outlasts a rehearsal."""
        return True
