"""The roller's part in a power or a spell: its title, its switches, its targets and who attacks with it."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from gmscreen.engine.plan import Plan
from gmscreen.errors import Refusal
from gmscreen.features.fight import power_dice, uses
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.spells import HIGHEST_SLOT, CastSpell
from gmscreen.model.draws import Role
from gmscreen.names import fold, listed
from gmscreen.rules.check import Check
from gmscreen.table import targeting
from gmscreen.table.criticals import CriticalPart, critical_parts, threats
from gmscreen.table.targeting import PowerRoll

from ...session import Session
from ...widgets.buttons import Act, Chip, MenuItem, Submenu
from ...widgets.dice import WantedDice
from ...widgets.nicknames import nicknames_of
from ...widgets.power_words import of_d20s
from .boxes import DiceBoxes
from .wanted import BoxOwner

Thing = TypeVar("Thing")
_MOST_NAMED = 2


def _shared_advantage(checks: list[Check]) -> str:
    """The word for what all these rolls have, if they have advantage or disadvantage."""
    if checks and all(check.advantage > 0 for check in checks):
        return "advantage"
    return "disadvantage" if checks and all(check.advantage < 0 for check in checks) else ""


class PowerOptions:
    def __init__(self, session: Session, roll: PowerRoll, use: UsePower) -> None:
        self._session = session
        self._campaign = session.campaign
        self._roll = roll
        self._use = use

    @classmethod
    def of(cls, session: Session) -> "PowerOptions | None":
        """Those of the loaded roll, if it is a power or a spell."""
        roll = session.roll
        use = targeting.power_use(session.campaign, roll)
        return cls(session, roll, use) if use and isinstance(roll, PowerRoll) else None

    @property
    def title(self) -> str:
        """Such as “Bite on Ash · 1 of 3”."""
        use = self._use
        short_names = nicknames_of(list(self._campaign.cast.values()))
        whom = listed(short_names[who] for who in use.victims)
        if len(use.victims) > _MOST_NAMED:
            whom = f"{len(use.victims)} targets"
        title = f"{use.power.name} on {whom}" if whom else use.power.name
        return f"{title} · {use.made + 1} of {use.made + 1 + len(use.then)}" if self.is_one_of_several else title

    def figures(self, plan: Plan | None) -> str:
        """Whose it is, and what its d20s must do. An attack has the bonus and advantage that will count."""
        use = self._use
        power = use.power
        attackers = (use.who, *use.others)
        checks = [each.check for each in plan.rollers if each.who.id in attackers] if plan else []
        bonuses = {check.modifier for check in checks}
        if use.rolls_attack and len(bonuses) == 1:
            power = replace(power, attack=bonuses.pop(), iteratives=())
        users = self._campaign.called(use.users(self._campaign)) if not use.others else f"{len(use.others) + 1} attack"
        advantage = _shared_advantage(checks) if use.rolls_attack else ""
        if advantage and not use.others:  # The heading has no room for both that word and a long name.
            users = nicknames_of(list(self._campaign.cast.values()))[use.who]
        return " · ".join(filter(None, (users, of_d20s(self._campaign.rules, power), advantage)))

    @property
    def is_one_of_several(self) -> bool:
        return self._use.is_one_of_several

    @property
    def wants_targets(self) -> bool:
        return targeting.wants_targets(self._use)

    def saves_after_a_hit(self, plan: Plan) -> dict[int, str]:
        """The name of each victim's save, if the power is an attack that calls for one."""
        victims = self._use.victims if self._use.rolls_attack else ()
        skills = {each.who.id: each.check.skill for each in plan.rollers if each.who.id in victims}
        return {who: f"{skill.removesuffix(' save')} save" for who, skill in skills.items()}

    def critical_boxes(self, boxes: DiceBoxes) -> dict[BoxOwner, WantedDice]:
        """What the boxes ask for instead, if what is typed makes the attack a threat or a critical."""
        if not self._use.power.damage or self._use.power.attack is None:
            return {}
        try:
            use = replace(self._use, approach=boxes.with_dice(self._roll, leave_out=self._is_damage).approach)
            parts = critical_parts(self._campaign, use)
            urgent = threats(self._campaign, use)
        except Refusal:  # A d20 is half typed.
            return {}
        return {
            slot: _as_critical(dice, parts[slot.who]) if slot.who in parts else dice._replace(is_urgent=True)
            for slot, dice in boxes.wanted.items()
            if slot.role is Role.LOOSE and slot.who in (*parts, *urgent)
        }

    @staticmethod
    def _is_damage(slot: BoxOwner) -> bool:
        return slot.role is Role.LOOSE and not power_dice.purpose(slot.who)

    def _holds(self, roll: PowerRoll) -> Act:
        def amend() -> None:
            self._session.amend(roll)
            self._session.loaded.emit()

        return amend

    def switches(self) -> Iterator[Chip]:
        """What is likeliest to be wanted comes first, since few fit the row."""
        roll = self._roll
        copies = tuple(who.id for who in targeting.copies(self._campaign, self._use))
        if copies and isinstance(roll, UsePower):
            together = replace(roll, others=() if roll.others else copies)
            everyone = "Both" if len(copies) == 1 else f"All {len(copies) + 1}"
            text = f"{everyone if len(roll.others) in (0, len(copies)) else len(roll.others) + 1} attack"
            yield Chip(text, self._holds(together), bool(roll.others), "Its copies make this attack too, in one step")
        for when in self._use.possible_switches():
            flipped = replace(roll, switches=_flipped(roll.switches, when))
            text = when[:1].upper() + when[1:]
            yield Chip(text, self._holds(flipped), when in roll.switches, f"Count the damage that depends on: {when}")
        for exception in self._use.possible_exceptions(self._campaign):
            if exception in self._use.exceptions_met and exception not in roll.exceptions:
                continue
            flipped = replace(roll, exceptions=_flipped(roll.exceptions, exception))
            about = f"The attack is {exception}, and so gets past the target’s resistance"
            yield Chip(exception.capitalize(), self._holds(flipped), exception in roll.exceptions, about)

    def menu(self) -> Iterator[MenuItem]:
        roll = self._roll
        yield Submenu("Targets", list(self._targets()))
        if isinstance(roll, CastSpell):
            yield Submenu("Cast from a slot of", list(self._slots(roll)))
        elif roll.rolls_attack:
            yield Submenu("Attack together with", list(self._copies(roll)))
            if self.is_one_of_several:
                yield Submenu("Make this attack with", list(self._other_attacks(roll)))
            about = "A hit is a critical, as when a player calls a total and says so"
            yield Chip("Critical hit", self._holds(replace(roll, critical=not roll.critical)), roll.critical, about)
        yield None

    def _targets(self) -> Iterator[Chip]:
        """Anyone can be chosen here, a friend too."""
        campaign = self._campaign
        roll = self._roll
        for who in targeting.in_order(campaign, (each.id for each in campaign.present)):
            several = targeting.in_order(campaign, set(roll.victims) ^ {who})
            victims = several if targeting.takes_several(self._use) or not self._use.rolls_attack else (who,)
            aimed = targeting.with_victims(campaign, roll, victims)
            yield Chip(campaign.cast[who].name, self._holds(aimed), who in roll.victims)

    def _slots(self, roll: CastSpell) -> Iterator[Chip]:
        for level in range(roll.spell.level, HIGHEST_SLOT + 1) if roll.spell.level else ():
            is_chosen = level == roll.slot_level(self._campaign)
            yield Chip(f"Level {level}", self._holds(replace(roll, slot=level)), is_chosen)

    def _copies(self, roll: UsePower) -> Iterator[Chip]:
        for who in targeting.copies(self._campaign, roll):
            others = targeting.in_order(self._campaign, _flipped(roll.others, who.id))
            yield Chip(who.name, self._holds(replace(roll, others=others)), who.id in roll.others)

    def _other_attacks(self, roll: UsePower) -> Iterator[Chip]:
        """Another power in place of this blow of a multiattack, which then goes on as before."""
        user = self._campaign.character(roll.who)
        repertoire = self._campaign.repertoire(user)
        named = {fold(name) for each in repertoire.multiattacks for name in (*each.powers, *each.choices)}
        for power in repertoire.powers:
            if fold(power.name) in named and not uses.why_not(self._campaign, user, power):
                swapped = replace(roll, power=power, switches=())
                yield Chip(power.name, self._holds(swapped), power.name == roll.power.name)


def _as_critical(dice: WantedDice, part: CriticalPart) -> WantedDice:
    dice = dice._replace(label=f"Critical · {dice.label}", brief_label="Critical")
    if part.most is not None:
        about = f"{dice.owner}: a critical deals the most that these dice can, so none need be thrown."
        return dice._replace(hints=(f"{part.most}, the maximum", f"max {part.most}", "max"), about=about)
    text = part.dice.text
    what = "total" if dice.number > 1 else "faces"  # A small total could be taken for the one face of a plain hit.
    about = f"A critical, {text}: each face, or the whole total such as =19. "
    about += "If you give only a plain hit’s faces, the app rolls the rest."
    hints = (f"{text}: the {what}", f"{text} {what}", text, what)
    return dice._replace(number=sum(term.count for term in part.dice.terms), hints=hints, about=about)


def _flipped(things: tuple[Thing, ...], thing: Thing) -> tuple[Thing, ...]:
    return tuple(each for each in things if each != thing) if thing in things else (*things, thing)
