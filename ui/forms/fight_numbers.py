"""Giving fighters the numbers without which a fight's risk cannot be worked out."""

from functools import partial

from gmscreen import names
from gmscreen.catalogue import Together
from gmscreen.engine.request import Request
from gmscreen.errors import NumbersMissing, Refusal
from gmscreen.features.cast.fields import Number, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.fight.own_powers import GivePower
from gmscreen.model.character import Character
from gmscreen.model.powers import Power

from ..widgets.buttons import Chip
from ..widgets.fields import maybe_whole, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.sheet_boxes import number_box
from ..widgets.text import short
from .cast import add_pc
from .powers import damage_parts


def remedies(page: Page, refusal: Refusal) -> list[Chip]:
    """The buttons for each fighter, or group of numbered NPCs, whose missing numbers caused a refusal."""
    campaign = page.campaign
    if not campaign.pcs:
        return [Chip("Add a PC…", partial(add_pc, page), icon="user-plus")]
    if not isinstance(refusal, NumbersMissing):
        return []
    groups: dict[tuple[bool, str, tuple[str, ...], bool], list[Character]] = {}
    for who in filter(None, map(campaign.cast.get, refusal.fighters)):
        stem = who.name if who.pc else names.unnumbered(who.name)
        alike = (who.pc, stem, _empty_fields(page, who), who.id in refusal.unarmed)
        groups.setdefault(alike, []).append(who)
    chips = []
    for (_, stem, fields, lacks_attack), group in groups.items():
        name = group[0].name if len(group) == 1 else f"{stem} ×{len(group)}"
        if fields or lacks_attack:
            ask = partial(_ask, page, name, tuple(who.id for who in group), fields, lacks_attack)
            chips.append(Chip(f"Give {short(name, 28)} numbers…", ask, icon="pencil"))
        if lacks_attack and not any(who.with_party for who in group):
            chips.append(_not_an_enemy(page, name, group))
    return chips


def _not_an_enemy(page: Page, name: str, group: list[Character]) -> Chip:
    """Those of the middle attitude stand by, unless there is nobody else to fight. Then it takes the next one up."""
    talk = page.rules.talk
    is_middle = all(who.standing.attitude == talk.middle for who in group)
    attitude = talk.ladder[talk.ladder.index(talk.middle) + is_middle]
    edit = Edit(tuple(who.id for who in group), (Word("attitude", attitude),))
    text = f"{short(name, 28)} {'is not an enemy' if len(group) == 1 else 'are not enemies'}"
    about = f"Sets the attitude to {attitude}, which leaves them out of the risk"
    return Chip(text, page.play_on_click(edit), tip=about, icon="message-circle")


def _empty_fields(page: Page, who: Character) -> tuple[str, ...]:
    defences = (field for field in page.rules.defences.values() if who.sheet.number(field) is None)
    return (*(("hp",) if who.body.hit_points is None else ()), *defences)


def _ask(page: Page, name: str, who: tuple[int, ...], fields: tuple[str, ...], lacks_attack: bool) -> None:
    form = Form(page.session, "Numbers for a fight", f"For {name}. An empty box changes nothing.")
    rules = page.rules
    boxes = {key: form.add(rules.fields[key].label, number_box(rules, key)) for key in fields}
    attack = None
    if lacks_attack:
        attack = (form.line("Attack bonus", hint="+4"), form.line("Damage", hint="1d6+2 slashing"))

    def make() -> Request:
        typed = {key: maybe_whole(box.text(), box.accessibleName()) for key, box in boxes.items()}
        numbers = tuple(Number(key, value) for key, value in typed.items() if value is not None)
        requests: list[Edit | GivePower] = [Edit(who, numbers)] if numbers else []
        if attack and any(box.text().strip() for box in attack):
            requests.append(GivePower(who, _attack(*(box.text() for box in attack))))
        if not requests:
            raise Refusal("Fill in at least one number.")
        return Together(f"Numbers for {name}", tuple(requests))

    form.plays(page, "Set", make)


def _attack(bonus: str, damage: str) -> Power:
    parts = damage_parts(damage)
    if not parts:
        raise Refusal("An attack needs damage, such as 1d6+2.")
    return Power("Attack", attack=whole(bonus, "The attack bonus"), damage=parts)
