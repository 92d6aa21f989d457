"""The Stat block panel."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gmscreen import limits
from gmscreen.features.cast.fields import Number, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.aiming import foes
from gmscreen.features.fight.attacks import Attack
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight
from gmscreen.prose.actions import find_actions, first_attack
from gmscreen.prose.attacks import WrittenAttack
from gmscreen.rules.dice import expression

from ...session import Session
from ...widgets.arranging import add, boxed, row
from ...widgets.buttons import Button, Chip, MenuItem, Submenu, pop_menu
from ...widgets.fields import Field, Prose, whole
from ...widgets.link_view import LinkView
from ...widgets.links import styled_page, toned
from ...widgets.page import Panel
from ...widgets.text import Text
from .rolls import BlockRolls
from .writing import BlockPage

_HINT = "Type or paste a stat block. “rapier +7 (1d6+1)” and “Fortitude DC 13” become links."
_NOBODY = "Add someone in Cast, and that character’s defences and attacks are shown here."


class _Imposed(NamedTuple):
    """A check that a block asks of its target. Loading it selects the target, yet the block is still wanted."""

    by: int
    check: RollCheck
    fight: Fight | None  # as it stood, so that the next turn ends this


class StatBlockPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = LinkView("The stat block")
        self._name = Text(scale=1.6, bold=True)
        self._editor = Prose("Stat block text", _HINT)
        self._edit = Button(look="icon")
        self._unknown = Text(tone="muted", wrap=True)
        self._defence = Field("The target’s defence", width=6)
        self._ask_defence = boxed(row((self._unknown, 1), self._defence))
        self._bonus = Field("Attack bonus", "Attack bonus")
        self._bonus.returnPressed.connect(self._load_plain_attack)
        self._damage = Field("Damage of the attack", "Damage: 1d6+2")
        self._damage.returnPressed.connect(self._load_plain_attack)
        attack = Button("Attack", self._load_plain_attack, "Load an attack with this bonus and damage", icon="sword")
        self._plain_attack = boxed(row((self._bonus, 1), (self._damage, 1), attack))
        self._shown: int | None = None
        self._is_editing = False
        self._is_text_open = False
        self._imposed: _Imposed | None = None
        add(self.heading, 1, self._edit)
        self.lay_out(self._name, (self._editor, 1), (self.view, 1), self._ask_defence, self._plain_attack)

    def _character(self) -> Character | None:
        imposed = self._imposed
        is_same_turn = imposed is not None and imposed.fight == self.campaign.scene.fight
        if imposed and is_same_turn and self.session.holds(imposed.check) and imposed.by in self.campaign.cast:
            return self.campaign.cast[imposed.by]
        self._imposed = None
        return next(iter(self.session.selected), None)

    def _rolls(self, who: Character) -> BlockRolls:
        return BlockRolls(self, who, partial(self._impose, who.id))

    def watches(self) -> object:
        campaign = self.campaign
        scene = campaign.scene
        who = self._character()
        target = self.session.roles.target(campaign, who) if who else None
        return who, target, self.session.roll, self.rules, scene.target, scene.effects, scene.positions, campaign.road

    def menu(self) -> Iterator[MenuItem]:
        who = self._character()
        if who is None:
            return
        rolls = self._rolls(who)
        attacks = [attack for action in find_actions(who.block) for attack in action.attacks]
        loads = [
            Chip(f"{each.name} {signed(each.bonus)}", partial(self.attempt, partial(rolls.load_attack, each)))
            for each in attacks
        ]
        yield Chip(f"Edit {who.name}’s stat block", self._begin_editing)
        yield Chip("The whole text of the stat block", self._flip_text, self._is_text_open)
        yield Submenu("Target", self._targets(who))
        yield Submenu("Attack with", loads)
        yield Submenu("Roll the block’s dice, and hurt nobody", rolls.dice_to_roll())
        yield Submenu("Put the block’s total on the sheet", rolls.bonuses_to_take())

    # What the GM does

    def _begin_editing(self) -> None:
        self.session.panel_wanted.emit("statblock")
        if not self._is_editing:
            self._flip_editing()

    def _flip_editing(self) -> None:
        self._editor.finish()
        if self._editor.document().isModified():
            return  # It was refused, and stays in the box.
        self._is_editing = not self._is_editing
        self.refresh()
        if self._is_editing:
            self._editor.setFocus()
        else:
            self.session.loaded.emit()  # The keyboard goes back to the roller.

    def _flip_text(self) -> None:
        self._is_text_open = not self._is_text_open
        self.session.panel_wanted.emit("statblock")
        self.refresh()

    def _targets(self, who: Character) -> list[Chip]:
        campaign = self.campaign
        chosen = self.session.roles.target(campaign, who)
        seating = list(campaign.cast)
        chips = []
        for foe in sorted(foes(campaign, who), key=lambda foe: seating.index(foe.id)):
            armor = campaign.defence(foe)
            words = foe.name if armor is None else f"{foe.name} · AC {armor}"
            chips.append(Chip(words, partial(self.session.aim, who.id, foe.id), foe == chosen))
        return chips

    def _choose_target(self, who: Character) -> None:
        pop_menu(self, self._targets(who), self.view.menu_place())

    def _set_defence(self, target: Character, name: str, text: str) -> None:
        def edit() -> Edit:
            return Edit((target.id,), (Number(self.rules.defences[name], whole(text, f"The {name}")),))

        if self.play(edit):
            self.session.loaded.emit()  # The keyboard goes back to the roller.

    def _load_plain_attack(self) -> None:
        def load() -> None:
            bonus = whole(self._bonus.text(), "An attack bonus")
            limits.within("An attack bonus", bonus, -limits.NUMBER, limits.NUMBER)
            damage = expression(self._damage.text()).text if self._damage.text().strip() else ""
            if who := self._character():
                self._rolls(who).load_attack(WrittenAttack(0, 0, "attack", bonus, damage=damage))

        self.attempt(load)

    def _impose(self, by: int, check: RollCheck) -> None:
        self._imposed = _Imposed(by, check, self.campaign.scene.fight)
        self.session.load(check)

    # What the GM sees

    def refresh(self) -> None:
        who = self._character()
        shown = who.id if who else None
        if shown != self._shown:
            self._shown = shown
            self._is_editing = self._editor.document().isModified()
            self.view.to_top()
        self._name.put(who.name if who else "Nobody is here")
        if self._is_editing:
            self._edit.fill(Chip("Done", self._flip_editing, tip="Keep the text, and stop editing", icon="check"))
        else:
            about = "Type or paste this character’s stat block"
            self._edit.fill(Chip("Edit", self._flip_editing if who else None, tip=about, icon="pencil"))
        self._editor.setVisible(self._is_editing)
        self._plain_attack.setVisible(who is not None and first_attack(who.block) is None)
        if who is None:
            self._ask_defence.hide()
            self.view.put(styled_page(toned(_NOBODY, "muted")), ())
            return
        if self._is_editing:
            self._editor.put(who.block, self.play_on_edit(lambda text: Edit((who.id,), (Word("block", text),))))
        rolls = self._rolls(who)
        self._show_unknown_defence(rolls.target)
        page = BlockPage(self.campaign, rolls)
        html = page.html(partial(self._choose_target, who), self._flip_text, is_text_open=self._is_text_open)
        self.view.put(html, page.links.all)

    def _show_unknown_defence(self, target: Character | None) -> None:
        """A box for what an attack must meet, while the target's sheet does not say."""
        roll = self.session.roll
        name = roll.defence if isinstance(roll, Attack) and roll.defence in self.rules.defences else "AC"
        is_unknown = target is not None and self.campaign.defence(target, name) is None
        self._ask_defence.setVisible(is_unknown)
        if target and is_unknown:
            self._unknown.put(f"No {name} is known for {target.name}.")
            self._defence.setPlaceholderText(name)
            self._defence.put("", partial(self._set_defence, target, name))
