"""Who rolls which skill, against what target. It sets the check up in the tray."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen import catalogue
from gmscreen.engine.approach import Approach
from gmscreen.features.checks.check import Compare, RollCheck, Way, usual_target
from gmscreen.formatting import signed
from gmscreen.model.actions import Action
from gmscreen.model.changes.common import GroupRule
from gmscreen.model.status import best_skill
from gmscreen.rules.check import Target

from ..forms import roll as forms
from ..forms.cast import add_pc
from ..forms.dice import DiceForm
from ..session import Session
from ..tray.tray import Tray
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Act, Button, Chip, Chips, adding, pop_menu
from ..widgets.fields import Picker
from ..widgets.nicknames import nicknames_of
from ..widgets.page import Panel
from ..widgets.targets import TargetBox, written
from ..widgets.text import Text, short

_STEPS_SEARCHED = 20  # for recent checks
_MOST_RECENT = 3
_MOST_BEST = 4
_MOST_WAYS = 4
_MOST_PICKED_SHOWN = 8
_GROUP_RULES: dict[GroupRule | None, str] = {
    None: "Each for herself",
    "any": "One success is enough",
    "half": "Half must succeed",
    "all": "All must succeed",
}


class _WayRow(QWidget):
    """A skill and its target. `place` 0 is the check's own, and the rest are its other ways."""

    def __init__(self, panel: "RollerPanel", place: int) -> None:
        super().__init__()
        self.skill = Picker("Skill", partial(panel.choose_skill, place), most=40)
        self.target = TargetBox(panel.session, partial(panel.choose_target, place))
        self.button = Button(look="small")
        self.setLayout(row((self.skill, 1), self.target, self.button))


class RollerPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.who = Chips(look="small", gap=3)
        self.ways = [_WayRow(self, place) for place in range(_MOST_WAYS)]
        self.quick = Chips(look="small", gap=3)
        self.passives = Text(tone="muted", scale=0.92, wrap=True)
        self.passives.setAccessibleName("Passives")
        self._versus = Button(look="small")
        self._aid = Button(look="small")
        dice = Button("Dice…", partial(DiceForm, self), "Free dice, such as 2d6+1", "small")
        add(self.heading, 1, self._versus, self._aid, dice)
        self._controls = boxed(column(*self.ways, self.quick, self.passives, gap=4))
        self.body.setSpacing(4)
        self.lay_out(self.who, self._controls, 1)
        self.tray = Tray(session)
        self.frame.addWidget(self.tray)

    @property
    def _check(self) -> RollCheck:
        return self.session.check

    @property
    def _group_rule(self) -> GroupRule | None:
        return self._check.group_rule(self.campaign)

    def watches(self) -> object:
        return self.session.version, self.session.ids, self._check, list(self._recent_checks().items())

    def lead(self) -> None:
        self.session.load(self._check)

    # What the GM does

    def _pick(self, ids: tuple[int, ...]) -> None:
        if adding() and len(ids) == 1:
            ids = tuple(set(self.session.ids).symmetric_difference(ids)) or ids
        self.session.select(ids)
        self.session.loaded.emit()

    def choose_skill(self, place: int, skill: str) -> None:
        check = self._check
        if place:
            self._change_way(place, replace(check.others[place - 1], skill=skill))
            return
        prepared = check.preparation(self.campaign)
        stays_prepared = prepared is not None and skill in prepared.skills
        approach = replace(check.approach, opponents=(), when=(), task="")
        name = check.prepared if stays_prepared else ""
        self.session.load(replace(check, skill=skill, prepared=name, best=False, approach=approach))

    def choose_target(self, place: int, target: Target | None) -> None:
        check = self._check
        if place:
            self._change_way(place, replace(check.others[place - 1], target=target))
        else:
            self.session.load(replace(check, approach=replace(check.approach, target=target, opponents=())))

    def _change_way(self, place: int, way: Way | None) -> None:
        others = list(self._check.others)
        others[place - 1 : place] = [way] if way else []
        self.session.load(replace(self._check, others=tuple(others)))

    def _add_way(self) -> None:
        """It starts as the skill that the rollers are best at, of those not yet in use."""
        others = self._check.others
        in_use = (self._shown_skill(), *(way.skill for way in others))
        unused = [skill for _, skill in self._skills() if skill not in in_use]
        self._change_way(len(others) + 1, Way(max(unused, key=lambda skill: sum(self._modifiers(skill)))))

    def _offer_group_rules(self) -> None:
        check = self._check
        pop_menu(
            self,
            (
                Chip(text, self.loads(replace(check, judged=rule)), rule == self._group_rule)
                for rule, text in _GROUP_RULES.items()
                if rule or not replace(check, judged=None).group_rule(self.campaign)
            ),
        )

    def _with_check_loaded(self, act: Act) -> None:
        self.lead()
        act()

    # What she sees

    def refresh(self) -> None:
        check = self._check
        session = self.session
        self.who.fill(self._people())
        self._controls.setVisible(bool(check.who))
        oppose = partial(self._with_check_loaded, partial(forms.choose_opponents, self, session))
        self._versus.fill(Chip("vs…", oppose if check.who else None, tip="An opposed roll"))
        aid = partial(self._with_check_loaded, partial(forms.choose_helpers, self, session))
        self._aid.fill(Chip("Aid…", aid if len(check.who) == 1 else None, tip="Aid another"))
        self._aid.setVisible("aid" in self.rules.options)
        if check.who:
            self._fill_ways()
            self.quick.fill(self._shortcuts())
            self._show_passives()

    def _modifiers(self, skill: str) -> list[int]:
        return [self.campaign.modifier(who, skill) for who in self.session.selected]

    def _labelled(self, skill: str) -> str:
        modifiers = self._modifiers(skill)
        if min(modifiers) == max(modifiers):
            return f"{skill} {signed(modifiers[0])}"
        return f"{skill} {signed(min(modifiers))} to {signed(max(modifiers))}"

    def _skills(self) -> list[tuple[str, str]]:
        rules = self.rules
        own = rules.skills_of(*(who.sheet for who in self.session.selected))
        in_use = (self._check.skill, *(way.skill for way in self._check.others))
        return [
            (self._labelled(skill), skill) for skill in dict.fromkeys((*own, *rules.saves, *rules.abilities, *in_use))
        ]

    def _shown_skill(self) -> str:
        check = self._check
        prepared = check.preparation(self.campaign)
        if prepared and check.best:
            return best_skill(self.campaign, self.session.selected, prepared)
        return check.skill

    def _fill_ways(self) -> None:
        check = self._check
        prepared = check.preparation(self.campaign)
        usual = usual_target(self.rules, prepared, self._shown_skill()) or self.campaign.scene.target
        ways = [Way(self._shown_skill(), check.approach.target), *check.others]
        skills = self._skills()
        for place, way_row in enumerate(self.ways):
            way_row.setVisible(place < len(ways))
            if place >= len(ways):
                continue
            way_row.skill.put(skills, ways[place].skill)
            way_row.target.setVisible(not check.approach.opponents)
            way_row.target.show_target(ways[place].target or usual, written(usual))
            if place:
                way_row.button.fill(Chip("✕", partial(self._change_way, place, None), tip="Leave this skill out"))
            else:
                another = self._add_way if len(ways) < _MOST_WAYS and not check.approach.opponents else None
                about = "Another skill that would serve, with a target of its own. Each roller uses her best."
                way_row.button.fill(Chip("or…", another, tip=about))

    def _people(self) -> Iterator[Chip]:
        party = self.campaign.party
        ids = self.session.ids
        if not self.campaign.present:
            yield Chip("Add a PC to roll for", partial(add_pc, self))
        shown = {who.id: who for who in (*party, *self.session.selected[:_MOST_PICKED_SHOWN])}
        for who, name in nicknames_of(shown.values()).items():
            yield Chip(name, partial(self._pick, (who,)), who in ids, f"{shown[who].name}. Hold Shift to pick several.")
        everyone = tuple(pc.id for pc in party)
        if len(everyone) > 1:
            yield Chip("Party", partial(self._pick, everyone), ids == everyone)
        if len(ids) > 1:
            yield Chip(f"{_GROUP_RULES[self._group_rule]} ▾", self._offer_group_rules, tip="How the group is judged")

    def _shortcuts(self) -> Iterator[Chip]:
        """The scene's prepared checks, the recent ones, the party's senses, and what these characters are best at."""
        check = self._check
        ids = self.session.ids
        for prepared in self.campaign.scene.prepared:
            is_loaded = prepared.name == check.prepared
            roll = RollCheck(ids, check.skill) if is_loaded else RollCheck(ids, prepared.skills[0], prepared.name, True)
            yield Chip(f"★ {short(prepared.name, 40)}", self.loads(roll), is_loaded, f"Prepared: {prepared.name}")
        own = {skill for who in self.session.selected for skill in who.sheet.skills}
        best = sorted(own, key=lambda skill: (-sum(self._modifiers(skill)), skill))[:_MOST_BEST]
        for skill in dict.fromkeys((self.rules.passives[0], *best)):
            is_loaded = skill == check.skill and not check.prepared
            yield Chip(short(skill, 24), partial(self.choose_skill, 0, skill), is_loaded, self._labelled(skill))
        party = tuple(pc.id for pc in self.campaign.party)
        for skill in self.rules.passives if len(party) > 1 else ():
            yield Chip(f"All: {skill}", self.loads(RollCheck(party, skill)), tip=f"The whole party rolls {skill}")
        for text, again in self._recent_checks().items():
            yield Chip(f"↻ {short(text, 28)}", self.loads(again), tip=f"Again: {text}")
        rivals = (*ids, *(who for side in check.approach.opponents for who in side.who))
        if check.skill in self.rules.abilities and len(rivals) > 1:
            yield Chip("No luck: compare the scores", self.does(Compare(rivals, check.skill)))

    def _recent_checks(self) -> dict[str, RollCheck]:
        """By their words. A party's check comes back as the party's, and any other for whoever is picked."""
        found: dict[str, RollCheck] = {}
        ids = self.session.ids
        party = tuple(pc.id for pc in self.campaign.party)
        last_request = None
        for entry in islice(self.session.game.standing_steps(), _STEPS_SEARCHED):
            if entry.event.action is not Action.CHECK or not entry.step or not entry.step.request:
                continue
            if entry.step.request == last_request:
                continue
            last_request = entry.step.request
            old = catalogue.read(entry.step.request)
            if not isinstance(old, RollCheck) or old.approach.opponents:
                continue
            target = old.approach.target
            text = f"{old.skill} {written(target)}" if target else old.skill
            who = ids
            if entry.event.party:
                text = f"All: {text}"
                who = party
            if who:
                found.setdefault(text, replace(old, who=who, approach=Approach(target)))
            if len(found) == _MOST_RECENT:
                break
        return found

    def _show_passives(self) -> None:
        skill = self._shown_skill()
        party = self.campaign.party
        names = nicknames_of(party)
        scores = sorted(((self.campaign.passive(pc, skill), names[pc.id]) for pc in party), key=lambda each: -each[0])
        self.passives.put(f"Passive {skill}: " + " · ".join(f"{name}\u00a0{score}" for score, name in scores))
        self.passives.setVisible(bool(party) and skill not in self.rules.saves)

    def type_die(self, text: str) -> None:
        """Take a digit that was typed outside any text field."""
        self.tray.type(text)

    def roll(self, dice: list[str] | None = None) -> None:
        """Make the loaded roll, with these dice if they were typed elsewhere."""
        if dice:
            self.tray.boxes.fill_in(dice)
        self.tray.roll()

    def take_keyboard(self, *, afresh: bool = False) -> None:
        """Give the dice boxes the keyboard and, `afresh`, empty them."""
        if afresh:
            self.tray.start_afresh()
        else:
            self.tray.take_keyboard()
