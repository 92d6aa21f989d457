"""A row for each fighter: her initiative, how she stands, and a box for damage and healing."""

import re
from functools import partial

from gmscreen.engine.request import Request
from gmscreen.features.care.wounds import Heal, Hurt
from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.features.fight.turns import SetInitiative
from gmscreen.model.character import Character
from gmscreen.model.fight import Fighter
from gmscreen.model.status import chips, hit_points
from gmscreen.names import plain_minus

from ...widgets.buttons import adding
from ...widgets.cells import Cell
from ...widgets.fields import whole
from ...widgets.page import Page

_HOW_TO_TYPE = "Type -7, +5 or -2d6. A bare number is damage. It goes to all who are selected, if she is."
_HOW_TO_SET = "“hp 24” sets her maximum and keeps her wounds, and “ac 15” sets her AC."
_SETTING = re.compile(r"(hp|ac)\s*(.*)", re.IGNORECASE)


def fighter_row(page: Page, who: Character, fighter: Fighter | None, nickname: str) -> list[Cell]:
    """With no fight there is no `fighter`, and the row only keeps her wounds."""
    campaign = page.campaign
    fight = campaign.scene.fight
    acts = fight is not None and fight.turn == who.id
    is_picked = who.id in page.session.ids
    tone = "muted" if who.health.life == "dead" else "text"
    pick = partial(_pick, page, who.id)
    states = list(chips(campaign, who, wounds=False))
    if fighter and fighter.delaying:
        states.insert(0, "Waiting")
    if fighter and fighter.surprised and fight and fight.round == 0:
        states.insert(0, "Surprised")
    initiative = Cell()
    if fighter:
        edit = page.edits(lambda text: SetInitiative(who.id, whole(text, "An initiative")))
        initiative = Cell(str(fighter.initiative), tone, "bold", edit=edit, on=acts, tip="Her initiative")
    name = Cell(
        f"▸ {nickname}" if acts else nickname, "accent" if is_picked else tone, "bold", pick, on=acts, tip=who.name
    )
    state = Cell(
        " · ".join(states), "failure" if who.health.dying else "muted", act=pick, on=acts, tip="\n".join(states)
    )
    wounds = Cell(edit=page.edits(partial(_change, page, who.id)), hint="± hp", tip=f"{_HOW_TO_TYPE} {_HOW_TO_SET}")
    meter = _meter(who)._replace(act=pick, on=acts)
    if who.body.max_hit_points is None:
        set_most = page.edits(partial(_set, who.id))
        meter = meter._replace(act=None, edit=set_most, hint="max hp", tip="Type her maximum. Her wounds are kept.")
    return [initiative, name, state, meter, wounds]


def _meter(who: Character) -> Cell:
    body = who.body
    if body.hit_points is None or not body.max_hit_points:
        return Cell(hit_points(who), "muted")
    share = max(0, body.hit_points) / body.max_hit_points
    return Cell(hit_points(who), "strong" if share > 0.5 else "weak" if share > 0.25 else "failure", share=share)


def _pick(page: Page, who: int) -> None:
    if adding():
        page.session.toggle(who)
    else:
        page.session.select([who])


def _set(who: int, text: str) -> Request:
    """A bare number is her maximum."""
    named = _SETTING.fullmatch(text.strip())
    word, number = named.groups() if named else ("hp", text)
    if word.lower() == "ac":
        return Edit((who,), (Number("armor", whole(number, "An AC")),))
    return Edit((who,), (Number("hp", whole(number, "A maximum of hit points")),))


def _change(page: Page, who: int, text: str) -> Request:
    if _SETTING.fullmatch(text.strip()):
        return _set(who, text)
    ids = page.session.ids if who in page.session.ids else (who,)
    text = plain_minus(text).strip()
    if text.startswith("+"):
        return Heal(ids, text.removeprefix("+").strip())
    return Hurt(ids, text.removeprefix("-").strip())
