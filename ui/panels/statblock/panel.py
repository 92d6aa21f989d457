"""The Stat block panel."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmscreen import limits
from gmscreen.engine.request import Request, planning
from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Talent
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.own_powers import RemovePower
from gmscreen.features.fight.recharging import Recharge, SetUses, spent_recharges
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.scenes.pictures import portrait_of
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight
from gmscreen.model.powers import Power, Spell
from gmscreen.prose.attacks import WrittenAttack
from gmscreen.reports.recent_spells import recent_spells
from gmscreen.rules.dice import expression
from gmscreen.table import targeting
from gmscreen.table.plain_attacks import PLAIN_ATTACK, as_typed

from ...session import Session
from ...widgets import power_words
from ...widgets.arranging import add, boxed, column, row
from ...widgets.buttons import Act, Button, Chip, MenuItem, Submenu, pop_menu
from ...widgets.fields import Field, Prose, whole
from ...widgets.links import Link, styled_page, toned
from ...widgets.picture_intake import PicturePanel
from ...widgets.picture_menus import portrait_items
from ...widgets.pictures import PictureStrip
from ...widgets.text import Text
from .powers import CAST_IT, Folds, OpenSpell
from .rolls import BlockRolls
from .view import MARGIN, BlockView, BlockViews
from .writing import BlockActs, BlockPage

Thing = TypeVar("Thing")
_MOST_AMOUNTS = 12
_MOST_RECENT = 8
_NOT_IN_LIBRARY = "This spell is not in the library, so the app has no text for it."
_HINT = "Type or paste a stat block. “rapier +7 (1d6+1)” and “Fortitude DC 13” become its powers."
_NOBODY = "Add someone in Cast, and that character’s defences and attacks are shown here."


class _Imposed(NamedTuple):
    """A check that a block asks of its target. Loading it selects the target, yet the block is still wanted."""

    by: int
    check: RollCheck
    fight: Fight | None  # as it stood, so that the next turn ends this


class StatBlockPanel(PicturePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._views = BlockViews()
        self.portrait = PictureStrip(self, "The portrait", has_captions=False)
        self._name = Text(scale=1.6, bold=True)
        self._kind = Text(tone="muted")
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
        self._plain_attacks: dict[int | None, tuple[str, str]] = {}  # the bonus and damage typed for each character
        self._plain_attacks.update((who, as_typed(power)) for who, power in session.roles.plain_attacks().items())
        self._shown: int | None = None
        self._is_editing = False
        self._is_text_open = False
        self._imposed: _Imposed | None = None
        self._recent = recent_spells(self.campaign, self.session.game.newest_first())
        self._open_power = ""
        self._open_spell: OpenSpell | None = None  # one that is only text; a loaded one is shown as it is
        add(self.heading, 1, self._edit)
        self.frame.setContentsMargins(14 - MARGIN, 2, 14 - MARGIN, 8)  # A lit row reaches beyond its text.
        self.body.setSpacing(0)
        for label in (self._name, self._kind):
            label.setContentsMargins(MARGIN, 0, MARGIN, 0)
        for part in (self._ask_defence, self._plain_attack):
            part.setContentsMargins(MARGIN, 6, MARGIN, 0)
        title = row((column(1, self._name, self._kind, 1, gap=0), 1), self.portrait)
        title.setContentsMargins(0, 0, MARGIN, 0)
        self.lay_out(title, (self._editor, 1), (self._views.layout, 1), self._ask_defence, self._plain_attack)

    @property
    def view(self) -> BlockView:
        return self._views.current

    def _character(self) -> Character | None:
        imposed = self._imposed
        is_same_turn = imposed is not None and imposed.fight == self.campaign.scene.fight
        if imposed and is_same_turn and self.session.holds(imposed.check) and imposed.by in self.campaign.cast:
            return self.campaign.cast[imposed.by]
        self._imposed = None
        return next(iter(self.session.selected), None)

    def character_at(self, point: QPoint) -> int | None:
        who = self._character()
        return who.id if who else None

    def _rolls(self, who: Character) -> BlockRolls:
        return BlockRolls(self, who, partial(self._impose, who.id))

    def watches(self) -> object:
        campaign = self.campaign
        scene = campaign.scene
        who = self._character()
        target = self.session.roles.target(campaign, who) if who else None
        surroundings = (self.rules, scene.target, scene.effects, scene.positions, campaign.road, scene.fight is None)
        portrait = who and who.portrait and (self.session.game.card, tuple(campaign.maps))
        return who, who and campaign.kind_of(who), target, self.session.roll, surroundings, portrait

    def menu(self) -> Iterator[MenuItem]:
        who = self._character()
        if who is None:
            return
        rolls = self._rolls(who)
        repertoire = self.campaign.repertoire(who)
        if kind := self.campaign.kind_of(who):
            yield Chip(f"Edit the kind: every {kind.name}…", partial(self._edit_kind, who))
        yield Chip(f"Edit {who.name}’s stat block as text", self._begin_editing)
        yield Chip(f"Cast a spell for {who.name}…", partial(self._ask_for_spell, who))
        yield Chip(f"Add a power or an attack to {who.name}…", partial(self._ask_for_power, who))
        yield Submenu(
            "Remove a power",
            [Chip(each.name, self.play_on_click(RemovePower((who.id,), each.name))) for each in who.own.powers],
        )
        yield Submenu("Portrait", list(portrait_items(self, who)))
        yield Submenu("Uses left", list(self._uses(who)))
        loads = [
            *(Chip(each.name, self._tries(rolls.load_multiattack, each)) for each in repertoire.multiattacks),
            *(
                Chip(each.name, self._tries(rolls.load_power, each))
                for each in repertoire.powers
                if targeting.is_rolled(self.campaign, who, each)
            ),
            *(
                Chip(each.name, self._tries(partial(self._choose_spell, who), each.name))
                for each in (repertoire.casting.spells if repertoire.casting else ())
            ),
        ]
        yield Chip("The whole text of the stat block", self._flip_text, self._is_text_open)
        yield Submenu("Target", self._targets(who))
        yield Submenu("Attack with, or use a power", loads)
        yield Submenu("Roll the block’s dice, and hurt nobody", rolls.dice_to_roll())
        yield Submenu("Put the block’s total on the sheet", rolls.bonuses_to_take())

    def _tries(self, load: Callable[[Thing], object], thing: Thing) -> Act:
        return partial(self.attempt, partial(load, thing))

    def _uses(self, who: Character) -> Iterator[MenuItem]:
        for power in spent_recharges(self.campaign, who):
            yield Chip(f"Roll to recharge {power.name}", self.load_on_click(Recharge(who.id, power.name)))
        for tally in uses.tallies(self.campaign, who):
            amounts = [
                Chip(f"{left} left", self.play_on_click(SetUses(who.id, tally.name, left)), left == tally.left)
                for left in range(min(tally.most, _MOST_AMOUNTS) + 1)
            ]
            yield Submenu(tally.name, amounts)

    # Powers and spells

    def _ask_for_power(self, who: Character) -> None:
        from ...forms.powers import add_power

        add_power(self, who)

    def _ask_for_spell(self, who: Character) -> None:
        from ...forms.powers import SpellForm

        SpellForm(self, who, partial(self._cast_from_form, who))

    def _cast_from_form(self, who: Character, roll: CastSpell) -> None:
        """The first DC that is typed for a caster goes on the sheet, and the spell stays on the block for a while."""
        roll.plan(self.campaign, planning(force=True))  # One that cannot be cast is refused before the DC is kept.
        if roll.dc is not None and replace(roll, dc=None).save_dc(self.campaign) is None:
            self.session.play(Edit((who.id,), (Talent("spell-dc", roll.dc, roll.spell.level),)))
        others = [each for each in self._recent.get(who.id, ()) if each.spell.name != roll.spell.name]
        self._recent[who.id] = [replace(roll, slot=None), *others]
        self._cast(who, roll)

    def _choose_spell(self, who: Character, name: str, paid_with: Power | None = None) -> None:
        spell = self.session.game.library.spell(name) or Spell(name, text=_NOT_IN_LIBRARY)
        self._cast(who, CastSpell(who.id, spell, paid_with=paid_with))

    def _cast(self, who: Character, roll: CastSpell) -> None:
        """Load a spell or, if the app cannot work it out, show its text."""
        spell = roll.spell
        if spell.power:
            victims = targeting.first_victims_of_spell(spell, self.session.roles.target(self.campaign, who))
            roll = replace(roll, victims=victims)
            roll.plan(self.campaign, planning(force=True))  # One that cannot be cast is refused here, with its reason.
            self._open_spell = None
            self.session.load_power(roll)
            return
        self.session.select([who.id])
        self.session.panel_wanted.emit("statblock")
        self._shown = who.id
        self._open_spell = OpenSpell(spell, roll.save_dc(self.campaign), self.play_on_click(roll))
        self.refresh()
        self.view.reveal(next(number for number, link in enumerate(self.view.links) if link.text == CAST_IT))

    def _flip_power(self, name: str) -> None:
        self._open_power = "" if name == self._open_power else name
        self._open_spell = None
        self.refresh()

    def _folds(self, who: Character) -> Folds:
        roll = self.session.roll
        is_casting = isinstance(roll, CastSpell) and roll.who == who.id
        loaded = OpenSpell(roll.spell, roll.dc, None) if isinstance(roll, CastSpell) and is_casting else None
        lately = self._recent.get(who.id, [])[:_MOST_RECENT]
        recent = {each.spell.name: self._tries(partial(self._cast, who), each) for each in lately}
        choose = partial(self._choose_spell, who)
        return Folds(self._open_power, self._open_spell or loaded, self._flip_power, choose, recent)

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

    def _edit_kind(self, who: Character) -> None:
        from gmscreen.features.cast.kinds import EditKind

        from ...windows.kind import KindWindow

        key = who.kind
        if key is not None:
            self.open(KindWindow, self.campaign.kinds[key], lambda kind: self.session.play(EditKind(key, kind)))

    def _block_edit(self, who: int, text: str) -> Request:
        from gmscreen.importers.block_texts import block_edit

        return block_edit(self.campaign, who, text)

    def _flip_text(self) -> None:
        self._is_text_open = not self._is_text_open
        self.session.panel_wanted.emit("statblock")
        self.refresh()

    def _targets(self, who: Character) -> list[Chip]:
        campaign = self.campaign
        chosen = self.session.roles.target(campaign, who)
        seating = list(campaign.cast)
        chips = []
        for foe in sorted(aiming.foes(campaign, who), key=lambda foe: seating.index(foe.id)):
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

    def _swap_plain_attack(self, shown: int | None) -> None:
        """Keeps what is typed for the character who leaves the panel, and brings back the newcomer's."""
        self._plain_attacks[self._shown] = (self._bonus.text(), self._damage.text())
        bonus, damage = self._plain_attacks.get(shown, ("", ""))
        self._bonus.setText(bonus)
        self._damage.setText(damage)

    def _load_plain_attack(self) -> None:
        def load() -> None:
            bonus = whole(self._bonus.text(), "An attack bonus")
            limits.within("An attack bonus", bonus, -limits.NUMBER, limits.NUMBER)
            damage = expression(self._damage.text()).text if self._damage.text().strip() else ""
            if who := self._character():
                self._rolls(who).load_attack(WrittenAttack(0, 0, PLAIN_ATTACK, bonus, damage=damage))

        self.attempt(load)

    def _impose(self, by: int, check: RollCheck) -> None:
        self._imposed = _Imposed(by, check, self.campaign.scene.fight)
        self.session.load(check)

    # What the GM sees

    def refresh(self) -> None:
        who = self._character()
        shown = who.id if who else None
        is_another = shown != self._shown
        if is_another:
            self._swap_plain_attack(shown)
            self._shown = shown
            self._is_editing = self._editor.document().isModified()
            self._open_power = ""
            self._open_spell = None
        html, links = self._page(who) if who else (styled_page(toned(_NOBODY, "muted")), [])
        if is_another:
            self._views.turn_to(html)
        self._name.put(who.name if who else "Nobody is here")
        portrait = portrait_of(who) if who else None
        self.portrait.put([portrait] if portrait else [])
        kind = self.campaign.kind_of(who) if who else None
        self._kind.put(power_words.of_kind(self.rules, who.sheet.size, kind.particulars) if who and kind else "")
        self._kind.setVisible(bool(self._kind.text()))
        if self._is_editing:
            self._edit.fill(Chip("Done", self._flip_editing, tip="Keep the text, and stop editing", icon="check"))
        elif who and kind:
            about = f"Edit the figures and powers of every {kind.name}"
            self._edit.fill(Chip("Edit", partial(self._edit_kind, who), tip=about, icon="pencil"))
        else:
            about = "Type or paste this character’s stat block"
            self._edit.fill(Chip("Edit", self._flip_editing if who else None, tip=about, icon="pencil"))
        self._editor.setVisible(self._is_editing)
        self._plain_attack.setVisible(who is not None and self._has_no_attack(who))
        if who and self._is_editing:
            self._editor.put(self.campaign.block_of(who), self.play_on_edit(partial(self._block_edit, who.id)))
        self._show_unknown_defence(self.session.roles.target(self.campaign, who) if who else None)
        self._views.put(html, links)

    def _page(self, who: Character) -> tuple[str, Sequence[Link]]:
        acts = BlockActs(
            partial(self._choose_target, who),
            self._flip_text,
            partial(self._ask_for_spell, who),
            partial(self._ask_for_power, who),
        )
        page = BlockPage(self, self._rolls(who), acts, self._folds(who))
        return page.html(is_text_open=self._is_text_open), page.links.all

    def _has_no_attack(self, who: Character) -> bool:
        return not any(aiming.is_rolled(power) for power in self.campaign.repertoire(who).powers)

    def _show_unknown_defence(self, target: Character | None) -> None:
        """A box for what an attack must meet, while the target's sheet does not say."""
        roll = self.session.roll
        use = targeting.power_use(self.campaign, roll)
        wanted = roll.defence if isinstance(roll, Attack) else use.power.defence if use else ""
        name = wanted if wanted in self.rules.defences else "AC"
        is_unknown = target is not None and self.campaign.defence(target, name) is None
        self._ask_defence.setVisible(is_unknown)
        if target and is_unknown:
            self._unknown.put(f"No {name} is known for {target.name}.")
            self._defence.setPlaceholderText(name)
            self._defence.put("", partial(self._set_defence, target, name))
