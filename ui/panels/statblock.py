"""The Stat block panel: what a character's turn needs, then her whole text, with links that load the tray."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from html import escape
from typing import NamedTuple

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SetCondition
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.cast.fields import Number, Train, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.aiming import aimed, foes
from gmscreen.features.fight.attacks import Attack
from gmscreen.formatting import amount, percent, signed
from gmscreen.model.character import Character
from gmscreen.odds.question import ask
from gmscreen.prose.actions import (
    Harm,
    WrittenAction,
    conditions_given,
    find_actions,
    find_block_checks,
    find_multiattack,
)
from gmscreen.prose.attacks import BlockDice, WrittenAttack, WrittenBonus, find_attacks, find_block_dice, find_bonuses
from gmscreen.prose.checks import WrittenCheck
from gmscreen.rules import kin

from .. import theme
from ..session import Session
from ..widgets.arranging import add, boxed, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.fields import Field, Prose, whole
from ..widgets.link_view import LinkView
from ..widgets.links import Link, Links, Placed, styled_page, toned, unbroken, without_overlaps
from ..widgets.nicknames import nicknames_of
from ..widgets.page import Panel
from ..widgets.text import Text

_MOST_SKILLS = 12
_NO_BLOCK = "No stat block yet. Import one from Cast, or press Edit and paste it."
_HINT = "Type or paste a stat block. “rapier +7 (1d6+1)” and “Fortitude DC 13” become links."
_NO_TOUCH_AC = "The target’s stat block gives no touch AC. Add for armour in the tray, or write “touch AC 11” there."


class _Found(NamedTuple):
    attacks: list[WrittenAttack]
    checks: list[WrittenCheck]
    bonuses: list[WrittenBonus]
    dice: list[BlockDice]


class _Imposed(NamedTuple):
    """A check that a block asks of its target. Loading it selects the target, yet the block is still wanted."""

    by: int
    check: RollCheck
    fight: object  # as it stood, so that the next turn ends this


@lru_cache(maxsize=32)
def _found_in(text: str) -> _Found:
    return _Found(find_attacks(text), find_block_checks(text), list(find_bonuses(text)), list(find_block_dice(text)))


def _plain(text: str) -> str:
    return escape(text).replace("\n", "<br>")


class StatBlockPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = LinkView("The stat block")
        self._name = Text(scale=1.25, bold=True, wrap=True)
        self._targets = Chips(look="small")
        self._aim = boxed(row(Text("Target", "muted"), (self._targets, 1)))
        self._unknown = Text(tone="muted", wrap=True)
        self._defence = Field("The target’s defence", width=6)
        self._ask_defence = boxed(row((self._unknown, 1), self._defence))
        self._editor = Prose("Stat block text", _HINT)
        self._edit = Button(look="small")
        self._bonus = Field("Attack bonus", "+4")
        self._bonus.returnPressed.connect(self._load_plain_attack)
        self._plain_attack = boxed(row(self._bonus, Button("Attack", self._load_plain_attack), 1))
        self._shown: int | None = None
        self._is_editing = False
        self._imposed: _Imposed | None = None
        self._chances: dict[str, Fraction] = {}  # of this refresh, which links most rolls twice
        add(self.heading, 1, self._edit)
        self.lay_out(self._name, self._aim, self._ask_defence, (self._editor, 1), (self.view, 1), self._plain_attack)

    def _character(self) -> Character | None:
        imposed = self._imposed
        is_same_turn = imposed is not None and imposed.fight == self.campaign.scene.fight
        if imposed and is_same_turn and self.session.holds(imposed.check) and imposed.by in self.campaign.cast:
            return self.campaign.cast[imposed.by]
        self._imposed = None
        return next(iter(self.session.selected), None)

    def _target(self, who: Character) -> Character | None:
        return self.session.roles.target(self.campaign, who)

    # What the GM does

    def _toggle_editing(self) -> None:
        self._editor.finish()
        if self._editor.document().isModified():
            return  # It was refused, and stays in the box.
        self._is_editing = not self._is_editing
        self.refresh()
        if self._is_editing:
            self._editor.setFocus()
        else:
            self.session.loaded.emit()  # The keyboard goes back to the tray.

    def _choose_target(self, who: Character, target: Character) -> None:
        self.session.aim(who.id, target.id)

    def _set_defence(self, target: Character, name: str, text: str) -> None:
        def edit() -> Edit:
            return Edit((target.id,), (Number(self.rules.defences[name], whole(text, f"The {name}")),))

        if self.play(edit):
            self.session.loaded.emit()  # The keyboard goes back to the tray.

    def _load_plain_attack(self) -> None:
        def load() -> None:
            who = self._character()
            bonus = whole(self._bonus.text(), "An attack bonus")
            limits.within("An attack bonus", bonus, -limits.NUMBER, limits.NUMBER)
            if who:
                self._load_attack(aimed(self.campaign, who, WrittenAttack(0, 0, "attack", bonus), self._target(who)))

        self.attempt(load)

    def _load_attack(self, attack: Attack) -> None:
        ask(self.campaign, attack, force=True)  # The tray would drop one that cannot be made without saying why.
        self.session.load(attack)

    def _impose(self, imposed: _Imposed) -> None:
        self._imposed = imposed
        self.session.load(imposed.check)

    # What she sees

    def refresh(self) -> None:
        who = self._character()
        shown = who.id if who else None
        if shown != self._shown:
            self._shown = shown
            self._is_editing = self._editor.document().isModified()
            self.view.to_top()
        self._name.put(who.name if who else "Nobody is in this scene.")
        self._edit.fill(Chip("Done" if self._is_editing else "Edit", self._toggle_editing if who else None))
        self._editor.setVisible(self._is_editing)
        self._aim.setVisible(bool(who and foes(self.campaign, who)))
        self._plain_attack.setVisible(who is not None and not _found_in(who.block).attacks)
        self._show_unknown_defence(who)
        if who is None:
            self.view.put("", ())
            return
        self._editor.put(who.block, self.edits(lambda text: Edit((who.id,), (Word("block", text),))))
        nicknames = nicknames_of(self.campaign.present)
        seating = list(self.campaign.cast)
        targets = sorted(foes(self.campaign, who), key=lambda foe: seating.index(foe.id))
        self._targets.fill(self._target_chip(who, foe, nicknames[foe.id]) for foe in targets)
        self._chances.clear()
        links = Links()
        self.view.put(styled_page("".join(self._parts(who, links))), links.all)

    def _show_unknown_defence(self, who: Character | None) -> None:
        """A box for what her attack must meet, while the target's sheet does not say."""
        target = self._target(who) if who else None
        roll = self.session.roll
        name = roll.defence if isinstance(roll, Attack) and roll.defence in self.rules.defences else "AC"
        is_unknown = target is not None and self.campaign.defence(target, name) is None
        self._ask_defence.setVisible(is_unknown)
        if target and is_unknown:
            self._unknown.put(f"No {name} is known for {nicknames_of(self.campaign.present)[target.id]}.")
            self._defence.setPlaceholderText(name)
            self._defence.put("", partial(self._set_defence, target, name))

    def _target_chip(self, who: Character, foe: Character, nickname: str) -> Chip:
        armor = self.campaign.defence(foe)
        words = nickname if armor is None else f"{nickname} · AC {armor}"
        return Chip(words, partial(self._choose_target, who, foe), foe == self._target(who), foe.name)

    def _parts(self, who: Character, links: Links) -> Iterator[str]:
        """What a turn needs comes first."""
        yield self._numbers(who, links)
        if multiattack := find_multiattack(who.block):
            yield f'<p class="tight">{toned(multiattack, "muted")}</p>'
        hanging = f"margin-left: {theme.em(1)}px; text-indent: -{theme.em(1)}px"
        for action in find_actions(who.block):
            yield f'<p class="tight" style="{hanging}">{" ".join(self._action(who, action, links))}</p>'
        yield self._skills(who, links)
        if who.notes:
            yield '<p class="section">NOTES</p>'
            yield self._linked(who, who.notes, links)
        if who.block:
            yield '<p class="section" style="margin-top: 8px">THE WHOLE BLOCK</p>'
            yield self._linked(who, who.block, links)
        else:
            yield f"<p>{toned(_NO_BLOCK, 'muted')}</p>"

    def _skills(self, who: Character, links: Links) -> str:
        """An export has every skill of its game, so only the best are given."""
        skills = [skill for skill in who.sheet.skills if skill not in self.rules.saves]
        modifiers = {skill: self.campaign.modifier(who, skill) for skill in skills}
        best = sorted(skills, key=lambda skill: -modifiers[skill])[:_MOST_SKILLS]
        if not best:
            return ""
        label = "Skills" if len(best) == len(skills) else "Best skills"
        anchors = (
            links.anchor(f"{skill} {signed(modifiers[skill])}", self._own_check(who, skill)) for skill in sorted(best)
        )
        return f'<p style="margin-top: 6px"><b>{label}</b> {" ".join(anchors)}</p>'

    def _action(self, who: Character, action: WrittenAction, links: Links) -> Iterator[str]:
        """One line: the attack or the power's name, its damage, its saves and the conditions that it names."""
        if action.title:
            yield f"<b>{escape(action.title)}{'&nbsp;×' if action.attacks else ''}</b>"
        for place, attack in enumerate(action.attacks):
            words = signed(attack.bonus) if place else f"{attack.name} {signed(attack.bonus)}"
            if attack.defence != "AC":
                words += f" vs. {attack.defence}"
            yield links.anchor(words, self._attack_link(who, attack))
        damage = action.attacks[0].damage.partition("+")[0] if action.attacks else ""
        if damage.isdigit():
            yield links.anchor(f"{damage} damage", self._dice_link(who, damage, is_damage=True))
        for part in action.effects:
            if isinstance(part, Harm):
                dice, is_damage = part.dice
                anchor = links.anchor(dice.expression, self._dice_link(who, dice.expression, is_damage))
                yield f"{part.joiner} {anchor} {escape(part.kind)}"
                if part.condition:
                    yield toned(part.condition, "muted")
            else:
                words = f"{part.skills[0]} DC {part.dc}"
                link = self._dc_link(who, part)
                yield links.anchor(words, link) if link else escape(words)
        if target := self._target(who):
            for name in conditions_given(action.text, (each.name for each in self.rules.conditions.values())):
                give = self.does(SetCondition((target.id,), name))
                yield links.anchor(name, Link(give, f"{target.name} is {name.lower()}, until you end it"))

    def _numbers(self, who: Character, links: Links) -> str:
        """Her defences, saves, speed and hit points as they are now."""
        campaign = self.campaign
        cells = {}
        for name in self.rules.defences:
            if (defence := campaign.defence(who, name)) is not None:
                cells[name] = f"<b>{defence}</b>"
        caption = ""
        if any(" " in save for save in self.rules.saves if save not in self.rules.defences):
            over_saves = f'<td align="center" colspan="{len(self.rules.saves)}">{toned("Saving throws", "muted")}</td>'
            caption = f"<tr>{'<td></td>' * len(cells)}{over_saves}</tr>"
        for save in self.rules.saves:
            if save not in self.rules.defences:
                # Six saves have room only under their abilities' short names.
                name = self.rules.ability_shorts[self.rules.skill(save).ability or ""] if " " in save else save
                cells[name] = links.anchor(signed(campaign.modifier(who, save)), self._own_check(who, save))
        cells["Speed"] = amount(campaign.speed(who))
        if who.body.max_hit_points is not None:
            cells["HP"] = f"<b>{who.body.hit_points}</b>&nbsp;of&nbsp;{who.body.max_hit_points}"
        names = "".join(f'<td align="center">{toned(name, "muted")}</td>' for name in cells)
        values = "".join(f'<td align="center">{cell}</td>' for cell in cells.values())
        return f'<table width="99%" style="margin-bottom: 8px">{caption}<tr>{names}</tr><tr>{values}</tr></table>'

    def _linked(self, who: Character, text: str, links: Links) -> str:
        parts = []
        done = 0
        for each in without_overlaps(self._placed(who, text)):
            words = text[each.start : each.end]
            parts.append(_plain(text[done : each.start]))
            parts.append(links.anchor(" ".join(words.split()), each.link, unbroken(words, words)))
            done = each.end
        return f"<p>{''.join(parts)}{_plain(text[done:])}</p>"

    # The links

    def _placed(self, who: Character, text: str) -> Iterator[Placed]:
        found = _found_in(text)
        for attack in found.attacks:
            yield Placed(attack.start, attack.end, self._attack_link(who, attack))
        for bonus in found.bonuses:
            if skill := kin.own(self.rules, bonus.skill) or self.campaign.skill_for(bonus.skill):
                yield Placed(bonus.start, bonus.end, self._bonus_link(who, skill, bonus))
        for check in found.checks:
            if link := self._dc_link(who, check):
                yield Placed(check.start, check.end, link)
        for dice, is_damage in found.dice:
            yield Placed(dice.start, dice.end, self._dice_link(who, dice.expression, is_damage))

    def _dice_link(self, who: Character, dice: str, is_damage: bool) -> Link:
        link = Link(self.does(RollDice(dice)), f"Roll {dice}")
        target = self._target(who)
        if is_damage and target:
            tip = f"Set up {dice} damage to {target.name}. Right-click to roll it only."
            link = Link(self.loads(RollDamage((target.id,), dice)), tip, "failure", other_act=link.act)
        return link

    def _attack_link(self, who: Character, written: WrittenAttack) -> Link:
        attack = aimed(self.campaign, who, written, self._target(who))
        load = partial(self.attempt, partial(self._load_attack, attack))
        link = Link(load, "", "accent", loaded=self.session.holds(attack))
        target = self._target(who)
        defence = attack.against(self.campaign)
        if target is None or defence.value is None:
            return link
        if attack.touch and defence.name == "full AC":
            link = link._replace(tip=_NO_TOUCH_AC)
        return self._with_chance(link, attack, f"Against {target.name}’s {defence.name} {defence.value}")

    def _own_check(self, who: Character, skill: str) -> Link:
        check = RollCheck((who.id,), skill)
        return Link(self.loads(check), f"{who.name} rolls {skill}", "accent", loaded=self.session.holds(check))

    def _bonus_link(self, who: Character, skill: str, written: WrittenBonus) -> Link:
        """It is her sheet that rolls, so the link says so where that differs from the text."""
        link = self._own_check(who, skill)
        modifier = self.campaign.modifier(who, skill)
        if modifier == written.bonus:
            return link
        return link._replace(
            badge=f"rolls {signed(modifier)}",
            tip=f"{link.tip}. Right-click to put {signed(written.bonus)} on the sheet.",
            other_act=self.does(Edit((who.id,), (Train(skill, "printed", written.bonus),))),
        )

    def _dc_link(self, who: Character, written: WrittenCheck) -> Link | None:
        target = self._target(who)
        skill = next(filter(None, map(self.campaign.skill_for, written.skills)), None)
        if target is None or skill is None:
            return None
        approach = Approach(target=self.rules.lone_target(written.dc, self.campaign.scene.target))
        check = RollCheck((target.id,), skill, approach=approach)
        link = Link(
            partial(self._impose, _Imposed(who.id, check, self.campaign.scene.fight)), loaded=self.session.roll == check
        )
        return self._with_chance(link, check, f"{target.name} rolls {skill}")

    def _with_chance(self, link: Link, roll: Attack | RollCheck, about: str) -> Link:
        try:
            key = repr(roll)
            if key not in self._chances:
                self._chances[key] = ask(self.campaign, roll, force=True).headline
            chance = self._chances[key]
        except Refusal as refusal:
            return link._replace(tone="muted", tip=str(refusal))
        tip = f"{about}: {percent(chance)}\n{link.tip}".strip()
        (roller,) = roll.rollers(self.campaign)
        good_for_the_party = chance if self.campaign.cast[roller].with_party else 1 - chance
        return link._replace(tone=theme.chance_tone(float(good_for_the_party)), badge=percent(chance), tip=tip)
