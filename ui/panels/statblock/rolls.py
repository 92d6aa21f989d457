"""The attacks, DCs, bonuses and dice of a stat block, as links that load their rolls."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.cast.fields import Train
from gmscreen.features.cast.roster import Edit
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.aiming import aimed, multiattack_roll, power_roll
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.powers import UsePower
from gmscreen.formatting import percent, signed
from gmscreen.model.character import Character
from gmscreen.model.powers import Multiattack, Power
from gmscreen.names import fold
from gmscreen.odds.question import ask
from gmscreen.prose.attacks import BlockDice, WrittenAttack, WrittenBonus, find_attacks, find_block_dice, find_bonuses
from gmscreen.prose.checks import WrittenCheck, find_block_checks
from gmscreen.rules import kin
from gmscreen.rules.damage import DamagePart
from gmscreen.table.targeting import first_victims

from ... import theme
from ...widgets.buttons import Chip
from ...widgets.links import Link, PlacedLink
from ...widgets.page import Page

_NO_TOUCH_AC = "The target’s stat block gives no touch AC. Add for armour in the roller, or write “touch AC 11” there."


class _Found(NamedTuple):
    attacks: list[WrittenAttack]
    checks: list[WrittenCheck]
    bonuses: list[WrittenBonus]
    dice: list[BlockDice]


@lru_cache(maxsize=32)
def _found_in(text: str) -> _Found:
    return _Found(find_attacks(text), find_block_checks(text), list(find_bonuses(text)), list(find_block_dice(text)))


def has_dc(text: str) -> bool:
    return bool(_found_in(text).checks)


class BlockRolls:
    """The links of one character against the present target. `impose` loads a check that the target must make."""

    def __init__(self, page: Page, who: Character, impose: Callable[[RollCheck], object]) -> None:
        self.who = who
        self.target = page.session.roles.target(page.campaign, who)
        self._page = page
        self._text = page.campaign.block_of(who)
        self._impose = impose
        self._chances: dict[str, Fraction] = {}  # The whole text links most rolls a second time.

    def placed_in(self, text: str) -> Iterator[PlacedLink]:
        found = _found_in(text)
        for attack in found.attacks:
            yield PlacedLink(attack.start, attack.end, self.attack(attack))
        for skill, bonus in self._bonuses(text):
            yield PlacedLink(bonus.start, bonus.end, self._bonus(skill, bonus))
        for check in found.checks:
            if link := self.dc(check):
                yield PlacedLink(check.start, check.end, link)
        for dice, is_damage in found.dice:
            yield PlacedLink(dice.start, dice.end, self.dice(dice.expression, is_damage))

    def dice_to_roll(self) -> list[Chip]:
        """The block's dice, to roll without hurting anyone."""
        expressions = dict.fromkeys(dice.expression for dice, _ in _found_in(self._text).dice)
        return [Chip(each, partial(self._page.session.start, RollDice(each))) for each in expressions]

    def bonuses_to_take(self) -> list[Chip]:
        """The block's skill totals that the sheet does not have."""
        return [
            Chip(f"{skill} {signed(bonus.bonus)}", self._page.play_on_click(self._taking(skill, bonus)))
            for skill, bonus in self._bonuses(self._text)
            if self._page.campaign.modifier(self.who, skill) != bonus.bonus
        ]

    def _bonuses(self, text: str) -> Iterator[tuple[str, WrittenBonus]]:
        for bonus in _found_in(text).bonuses:
            if skill := kin.own(self._page.rules, bonus.skill) or self._page.campaign.skill_for(bonus.skill):
                yield skill, bonus

    def _taking(self, skill: str, written: WrittenBonus) -> Edit:
        return Edit((self.who.id,), (Train(skill, "printed", written.bonus),))

    def dice(self, dice: str, is_damage: bool) -> Link:
        link = Link(partial(self._page.session.start, RollDice(dice)), f"Roll {dice}")
        if not (is_damage and self.target):
            return link
        tip = f"Set up {dice} damage to {self.target.name}. Right-click to roll it only."
        return Link(self._page.load_on_click(RollDamage((self.target.id,), dice)), tip, other_act=link.act)

    def load_power(self, power: Power) -> None:
        roll = power_roll(self._page.campaign, self.who, power, ())
        self._page.session.load_power(replace(roll, victims=first_victims(roll.power, self.target)))

    def load_multiattack(self, multiattack: Multiattack) -> None:
        target = self.target.id if self.target else None
        self._page.session.load_power(multiattack_roll(self._page.campaign, self.who, multiattack, target))

    def _attack_roll(self, written: WrittenAttack) -> UsePower:
        """The roll of the power that was read from these words or, if none was, of the words alone."""
        campaign = self._page.campaign
        for power in campaign.repertoire(self.who).powers:
            is_named = fold(power.name).removesuffix("s") == fold(written.name).removesuffix("s")
            if is_named and written.bonus in (power.attack, *power.iteratives):
                break
        else:
            damage = (DamagePart(written.damage),) if written.damage else ()
            defence = "touch" if written.touch else written.defence
            power = Power(written.name, defence=defence, ranged=written.ranged, damage=damage)
        power = replace(power, attack=written.bonus, iteratives=())
        return power_roll(campaign, self.who, power, (self.target.id,) if self.target else ())

    def load_attack(self, written: WrittenAttack) -> None:
        roll = self._attack_roll(written)
        ask(self._page.campaign, roll, force=True)  # One that cannot be made is refused here, with its reason.
        self._page.session.load(roll)

    def attack(self, written: WrittenAttack) -> Link:
        page = self._page
        load = partial(page.attempt, partial(self.load_attack, written))
        link = Link(load, "", "accent", loaded=page.session.holds(self._attack_roll(written)))
        attack = aimed(page.campaign, self.who, written, self.target)
        defence = attack.against(page.campaign)
        if self.target is None or defence.value is None:
            return link
        if attack.touch and defence.name == "full AC":
            link = link._replace(tip=_NO_TOUCH_AC)
        return self._with_chance(link, attack, f"Against {self.target.name}’s {defence.name} {defence.value}")

    def own_check(self, skill: str) -> Link:
        page = self._page
        check = RollCheck((self.who.id,), skill)
        return Link(
            page.load_on_click(check), f"{self.who.name} rolls {skill}", "accent", loaded=page.session.holds(check)
        )

    def _bonus(self, skill: str, written: WrittenBonus) -> Link:
        """It is the sheet that rolls, so the link says so where that differs from the text."""
        link = self.own_check(skill)
        modifier = self._page.campaign.modifier(self.who, skill)
        if modifier == written.bonus:
            return link
        return link._replace(
            badge=f"rolls {signed(modifier)}",
            tip=f"{link.tip}. Right-click to put {signed(written.bonus)} on the sheet.",
            other_act=self._page.play_on_click(self._taking(skill, written)),
        )

    def dc(self, written: WrittenCheck) -> Link | None:
        campaign = self._page.campaign
        skill = next(filter(None, map(campaign.skill_for, written.skills)), None)
        if self.target is None or skill is None:
            return None
        approach = Approach(target=campaign.rules.lone_target(written.dc, campaign.scene.target))
        check = RollCheck((self.target.id,), skill, approach=approach)
        link = Link(partial(self._impose, check), loaded=self._page.session.roll == check)
        return self._with_chance(link, check, f"{self.target.name} rolls {skill}")

    def _with_chance(self, link: Link, roll: Attack | RollCheck, about: str) -> Link:
        try:
            key = repr(roll)
            if key not in self._chances:
                self._chances[key] = ask(self._page.campaign, roll, force=True).headline
        except Refusal as refusal:
            return link._replace(tone="muted", tip=str(refusal))
        chance = self._chances[key]
        tip = f"{about}: {percent(chance)}\n{link.tip}".strip()
        return link._replace(tone=theme.chance_tone(float(chance)), badge=percent(chance), tip=tip)
