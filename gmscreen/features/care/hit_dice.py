"""A short rest in which PCs spend Hit Dice."""

from typing import Self

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.care.body import with_body
from gmscreen.features.care.wounds import ShortRest
from gmscreen.formatting import count, signed
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.rules.dice import expression
from gmscreen.rules.life import HIT_DICE_SPENT
from gmscreen.rules.record import Record

HIT_DICE = (4, 6, 8, 10, 12, 20)


class HitDice(Record, frozen=True):
    who: int
    count: int
    sides: int = 0  # 0 is the character's own die
    given: tuple[Given, ...] = ()  # the real faces, or their sum


def has_hit_dice(campaign: Campaign) -> bool:
    return HIT_DICE_SPENT in campaign.rules.fields


def hit_dice_left(who: Character) -> int:
    return max(0, (who.sheet.number("level") or 1) - who.health.count(HIT_DICE_SPENT))


class RestWithHitDice(Request, frozen=True):
    """Each die heals its face and the Constitution modifier, and at least 1. A character's die is remembered."""

    spent: tuple[HitDice, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not has_hit_dice(campaign):
            raise Refusal(f"{campaign.rules.title} spends no Hit Dice in a rest.")
        limits.at_most("characters at once", len(self.spent), limits.ROLLERS)
        for dice in self.spent:
            _forbid_the_unfit(campaign, campaign.character(dice.who), context)
        campaign, event = ShortRest().play(campaign, context)
        changes = list(event.changes)
        for dice in self.spent:
            campaign, told = _spend(campaign, dice, context)
            changes += told
        return done(campaign, Action.SHORT_REST, changes=changes)

    def as_logged(self, campaign: Campaign) -> Self:
        return replace(self, spent=tuple(replace(dice, given=()) for dice in self.spent))


def _forbid_the_unfit(campaign: Campaign, who: Character, context: Context) -> None:
    if who.fallen:
        context.forbid(f"{who.name} is {who.health.life}, and needs 1 hit point to begin a rest.")
    if who not in campaign.present:
        context.forbid(f"{who.name} is not here.")


def _spend(campaign: Campaign, dice: HitDice, context: Context) -> Changed:
    who = campaign.cast[dice.who]
    sides = dice.sides or who.own.hit_die
    limits.within("A number of Hit Dice", dice.count, 1, limits.DICE)
    if not sides:
        raise Refusal(f"{who.name}’s Hit Die is not known yet. Name it, as in {dice.count}d8.")
    if sides not in HIT_DICE:
        raise Refusal(f"A d{sides} is no Hit Die.")
    if dice.count > hit_dice_left(who):
        context.forbid(f"{who.name} has {count(hit_dice_left(who), 'Hit Die', 'Hit Dice')} left.")
    thrown = expression(f"{dice.count}d{sides}")
    fallen = throw_loose(context.dice, thrown, dice.given, at=who.id)
    if not dice.count <= fallen.total <= dice.count * sides:
        raise Refusal(f"{thrown.text} cannot come to {fallen.total}. Give the dice alone, without Constitution.")
    bonus = who.sheet.modifier("con")
    by_face = sum(max(1, face + bonus) for face in fallen.faces)
    amount = by_face or max(dice.count, fallen.total + dice.count * bonus)
    body = campaign.rules.life.healed(who.body, amount)
    body = body.with_count(HIT_DICE_SPENT, min(limits.NUMBER, who.health.count(HIT_DICE_SPENT) + dice.count))
    campaign = campaign.with_characters(replace(who, own=replace(who.own, hit_die=sides)))
    campaign, changes = with_body(campaign, who, body)
    faces = ", ".join(map(str, fallen.faces)) or fallen.total
    left = hit_dice_left(campaign.cast[who.id])
    said = f"{who.name} spends {thrown.text} ({faces}) {signed(bonus)} each for {amount}, and has {left} left"
    return Changed(campaign, [Said(said, (named(who),)), *changes])
