"""The kinds of ongoing damage in a fight, as bare numbers, from the code that play uses."""

from collections.abc import Collection, Iterator
from math import ceil

from msgspec.structs import replace

from gmscreen.advice.risk.sampling.harms import save_results
from gmscreen.advice.risk.sampling.lineup import ENDLESS, Ongoing, Suffering
from gmscreen.advice.risk.sides import Sides
from gmscreen.engine.request import planning
from gmscreen.features.care.damage import Damage, Resistances
from gmscreen.features.fight.due_saves import SaveToEnd
from gmscreen.features.fight.inflicting import inflict
from gmscreen.features.fight.power_dice import parsed
from gmscreen.model.character import Character, Effect, EndingSave
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.powers import Inflicted, Power
from gmscreen.model.timers import turns_begun_under
from gmscreen.odds import dice
from gmscreen.odds.spread import average, chance, mapped
from gmscreen.rules.damage import DamagePart


class OngoingKinds:
    """Numbers each kind as it is met. A kind is its dice, its type and the save that ends it."""

    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._everyone = [each.who for each in sides.fighters]
        self._numbers: dict[tuple[DamagePart, EndingSave | None], int] = {}
        self.found: list[Ongoing] = []

    def left_by(self, user: Character, power: Power) -> Iterator[tuple[int, int]]:
        """The kinds that a power inflicts, each with the number of its victim's turns that it lasts."""
        for each in power.inflicts:
            if each.ongoing and (turns := _turns_of(each)):
                campaign = self._sides.campaign.with_characters(replace(user, effects=(), concentration=None))
                alone = Inflicted(ongoing=each.ongoing, save_ends=each.save_ends)
                after = inflict(campaign, user, user, alone, power, planning()).campaign
                yield self._number(each.ongoing, after.cast[user.id].effects[-1].save), turns

    def at_present(self, ended_turns: Collection[int]) -> Iterator[Suffering]:
        """What the fighters suffer from now. Those at the places in `ended_turns` have a save due."""
        campaign = self._sides.at_present
        for place, who in enumerate(self._everyone):
            for effect in campaign.cast[who.id].effects:
                if effect.ongoing:
                    is_due = place in ended_turns or (effect.save is not None and effect.save.is_due)
                    yield Suffering(place, self._number(effect.ongoing, effect.save), self._left(who, effect), is_due)

    def _left(self, who: Character, effect: Effect) -> int:
        campaign = self._sides.at_present
        if effect.countdown and campaign.scene.fight:
            return min(ENDLESS, turns_begun_under(campaign.scene.fight, effect.countdown, who.id))
        return ENDLESS if effect.ends is None else min(ENDLESS, ceil((effect.ends - campaign.clock) / ROUND_SECONDS))

    def _number(self, part: DamagePart, save: EndingSave | None) -> int:
        save = save and replace(save, is_due=False, cause="")
        if (part, save) not in self._numbers:
            self._numbers[part, save] = len(self.found)
            self.found.append(self._worked_out(part, save))
        return self._numbers[part, save]

    def _worked_out(self, part: DamagePart, save: EndingSave | None) -> Ongoing:
        campaign = self._sides.campaign
        totals = dice.totals(parsed(part.dice))
        return Ongoing(
            part.type,
            float(average(totals)),
            tuple(self._taken(who, part.type, totals) for who in self._everyone),
            tuple(self._chance_to_end(who, save) if save else 0 for who in self._everyone),
            tuple(part.type in campaign.repertoire(who).regeneration_stopped_by for who in self._everyone),
        )

    def _taken(self, who: Character, damage_type: str, totals: dict[int, int]) -> dict[int, int]:
        traits = Resistances(self._sides.campaign, who)
        return mapped(totals, lambda total: traits.taken(traits.adjust(Damage(max(0, total), damage_type)).amount))

    def _chance_to_end(self, who: Character, save: EndingSave) -> float:
        effect = Effect("Ongoing damage", 0, condition=True, save=save)
        campaign = self._sides.campaign.with_characters(replace(who, effects=(*who.effects, effect)))
        return float(chance(save_results(campaign, SaveToEnd(who.id, effect.name)), bool))


def _turns_of(inflicted: Inflicted) -> int:
    """How many of its victim's turns start while it lasts."""
    if inflicted.until:
        return int(inflicted.until != "victim-start")
    return min(ENDLESS, inflicted.rounds or ENDLESS)
