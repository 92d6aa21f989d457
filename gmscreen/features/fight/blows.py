"""One blow of a power, and the damage that each way of its landing deals. Play and the odds share this."""

from typing import Literal, NamedTuple

from gmscreen.features.care.damage import Damage, halvings_after_save
from gmscreen.features.fight.power_dice import Slot
from gmscreen.model.attacks import open_to_criticals
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.powers import Power
from gmscreen.rules import kin
from gmscreen.rules.check import D20, Check
from gmscreen.rules.conditions import DAMAGE_DEALT, Trait, has_trait, total_of
from gmscreen.rules.ruleset import ABILITY_SAVES, ABILITY_WORDS, RuleSet

Landing = Literal["miss", "unjudged", "hit", "critical"]


def save_skill(rules: RuleSet, kind: str) -> str:
    """What is rolled under these rules for a save that any game names."""
    name = ABILITY_SAVES.get(ABILITY_WORDS.get(kind.lower(), ""), kind)
    return kin.nearest(rules, name) or rules.saves[0]


class Fate(NamedTuple):
    """How a blow came out. A power with no attack roll always hits."""

    landing: Landing = "hit"
    saved: bool = False

    @property
    def hits(self) -> bool:
        return self.landing in ("hit", "critical")

    @property
    def may_have_landed(self) -> bool:
        """Whether it was neither a miss nor saved against. The GM may yet have to say if it hit."""
        return self.landing != "miss" and not self.saved


class Blow(NamedTuple):
    """One user's power against one victim. Blows with the same `throw` share their damage dice."""

    power: Power
    user: Character
    victim: Character | None
    throw: int = 0
    is_spell: bool = False

    def is_sure_critical(self, campaign: Campaign) -> bool:
        """Whether any hit is a critical, as a melee hit on the paralysed may be."""
        is_melee = self.power.attack is not None and not self.power.ranged
        return is_melee and self.victim is not None and bool(open_to_criticals(campaign, self.victim))

    def spares_a_minion(self, campaign: Campaign) -> bool:
        """Whether a miss deals nothing because the victim is a minion: an NPC whose maximum is 1 hit point."""
        victim = self.victim
        is_minion = victim is not None and not victim.pc and victim.body.max_hit_points == 1
        return is_minion and campaign.rules.miss_spares_minions

    def threatens(self, natural: int | None) -> bool:
        return natural is not None and natural >= min(self.power.threat, D20)

    def damage(self, campaign: Campaign, slot: Slot, fate: Fate, total: int, times: int = 1) -> Damage | None:
        """What a part whose dice came to `total` deals, before the victim's traits. None if it does not count."""
        halvings = self._halvings(campaign, slot, fate)
        if halvings is None:
            return None
        if self.power.attack is not None and not slot.follows_save:
            conditions = campaign.all_conditions(self.user)
            halvings += has_trait(conditions, Trait.DEALS_HALF)
            if slot.is_own and (bonus := total_of(conditions, DAMAGE_DEALT)):
                total = max(1, total + bonus * times)
        if slot.is_own and self.power.attack is not None:
            total = max(campaign.rules.least_damage, total)
        dice = slot.dice.text + (", critical" if fate.landing == "critical" and not slot.follows_save else "")
        return Damage(max(0, total), slot.type, halvings, self.is_weapon(slot), dice)

    def is_weapon(self, slot: Slot) -> bool | None:
        """Whether a part is a weapon's. None leaves it to its type."""
        if self.is_spell:
            return False
        return True if slot.is_own and not slot.type and self.power.attack is not None else None

    def _halvings(self, campaign: Campaign, slot: Slot, fate: Fate) -> int | None:
        power = self.power
        if slot.on_critical and fate.landing != "critical":
            return None
        if not fate.hits:
            deals_half = fate.landing == "miss" and power.half_on_miss and not slot.follows_save
            return 1 if deals_half and not self.spares_a_minion(campaign) else None
        if not slot.follows_save or power.save is None or self.victim is None:
            return 0
        skill = save_skill(campaign.rules, power.save.kind)
        return halvings_after_save(campaign, self.victim, skill, saved=fate.saved, half=power.save.half)


def confirmation_dice(check: Check) -> str:
    """The second roll of a threat, which has the attack's bonuses."""
    extras = "".join(f"{extra.sign * extra.count:+}d{extra.sides}" for extra in check.extras)
    return f"1d{D20}{extras}{check.modifier:+}"


def confirms(check: Check, total: int, natural: int | None) -> bool:
    return natural != 1 and (natural == D20 or (bool(check.bands) and total >= check.bands[0].lowest))
