"""Setting a character's resistances, immunities, lasting advantage, talents and damage by hand."""

from typing import Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.cast.setting import BaseSetting, Edited
from gmscreen.model.campaign import Campaign
from gmscreen.model.powers import Casting
from gmscreen.rules.damage import DamageTrait


def _with_own(old: Edited, said: str, **changes: object) -> Edited:
    return Edited(replace(old.who, own=replace(old.who.own, **changes)), old.position, said)


class Withstand(BaseSetting, frozen=True):
    """Give or take away a resistance, a vulnerability or an immunity to damage."""

    trait: DamageTrait
    on: bool = True

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        trait = replace(self.trait, type=names.tidy(self.trait.type, "A damage type").lower())
        limits.within("A resistance or a vulnerability", trait.amount, 0, limits.NUMBER)
        held = old.who.own.damage_traits
        kept = tuple(each for each in held if (each.adjustment, each.type) != (trait.adjustment, trait.type))
        said = f"{trait.adjustment} {trait.type}"
        if not self.on and kept == held:
            raise Refusal(f"{old.who.name} was not given “{said}”. What a kind has is changed by editing the kind.")
        if not self.on:
            return _with_own(old, f"{said} none", damage_traits=kept)
        said += f" {trait.amount}" if campaign.rules.amount_of(trait) else ""
        said += f" except {trait.exception}" if trait.exception else ""
        return _with_own(old, said, damage_traits=(*kept, trait))


class Immunity(BaseSetting, frozen=True):
    """Give or take away an immunity to a condition."""

    condition: str
    on: bool = True

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        kept = tuple(each for each in old.who.own.immune_to if each != self.condition)
        if not self.on:
            return _with_own(old, f"immune {self.condition} none", immune_to=kept)
        return _with_own(old, f"immune {self.condition}", immune_to=(*kept, self.condition))


class LastingAdvantage(BaseSetting, frozen=True):
    """Give advantage (1), disadvantage (-1) or both (0) on every roll of one kind. None takes it away."""

    roll: str
    level: int | None

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        roll = names.tidy(self.roll, "A roll")
        kept = {name: level for name, level in old.who.own.advantages.items() if name != roll}
        if self.level is None:
            return _with_own(old, f"no lasting advantage or disadvantage on {roll}", advantages=kept)
        limits.within("A lasting advantage", self.level, -1, 1)
        word = ("disadvantage", "advantage and disadvantage", "advantage")[self.level + 1]
        return _with_own(old, f"{word} on {roll}", advantages={**kept, roll: self.level})


_TALENT_NAMES = {
    "magic-resistance": "magic resistance",
    "touch": "touch AC",
    "spell-dc": "spell DC",
    "legendary": "legendary actions",
}


class Talent(BaseSetting, frozen=True):
    """Set evasion, magic-resistance, touch, spell-dc or legendary. None clears it."""

    field: str
    value: int | None
    level: int | None = None  # of the spell that a spell-dc is for. None leaves that as it was.

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        value = self.value
        limits.within(self.field.capitalize(), value or 0, 0, limits.NUMBER)
        name = _TALENT_NAMES.get(self.field, self.field)
        said = f"{name} {'none' if value is None else value}"
        match self.field:
            case "evasion" | "magic-resistance":
                switch = {self.field.replace("-", "_"): bool(value)}
                return _with_own(old, name if value else f"no {name}", **switch)
            case "touch":
                return _with_own(old, said, touch_ac=value)
            case "legendary":
                return _with_own(old, said, legendary_actions=value or 0)
            case "spell-dc":
                casting = self._casting(campaign, old)
                said += "" if casting.dc_level is None else f" at level {casting.dc_level}"
                return _with_own(old, said, casting=casting)
        raise Refusal(f"There is no field “{self.field}”.")

    def _casting(self, campaign: Campaign, old: Edited) -> Casting:
        """The caster's figures with this DC. Its level is kept only where the rules make a DC grow with the level."""
        casting = campaign.repertoire(old.who).casting or Casting()
        rules, sheet = campaign.rules, old.who.sheet
        if self.value is None or rules.spell_dc_base(sheet, 0) == rules.spell_dc_base(sheet, 1):
            return replace(casting, dc=self.value, dc_level=None)
        limits.within("A spell’s level", self.level or 0, 0, limits.NUMBER)
        return replace(casting, dc=self.value, dc_level=casting.dc_level if self.level is None else self.level)


class Deals(BaseSetting, frozen=True):
    """Set what a PC deals in a round if all hits, for a fight's forecast. None leaves it to what is typical."""

    value: int | Literal["weapons"] | None

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        if isinstance(self.value, int):
            limits.within("The damage in a round", self.value, 0, limits.NUMBER)
        if self.value is not None and not old.who.pc:
            raise Refusal(f"{old.who.name} is no PC, and deals what its powers do. Give it a power instead.")
        said = f"deals {'what is typical' if self.value is None else self.value}"
        return Edited(replace(old.who, deals=self.value), old.position, said)
