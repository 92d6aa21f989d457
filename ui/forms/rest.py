"""The form for a short rest with Hit Dice."""

import re

from gmscreen.engine.approach import Given
from gmscreen.engine.request import Request
from gmscreen.features.care.hit_dice import HIT_DICE, HitDice, RestWithHitDice, hit_dice_left
from gmscreen.features.care.wounds import ShortRest
from gmscreen.model.character import Character
from gmscreen.model.status import hit_points

from .. import theme
from ..widgets.arranging import boxed, row
from ..widgets.fields import Field, Picker, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import Text, short

_USUAL_DIE = 8


class _Row:
    """One PC's number of dice, their size, and the faces that the player rolled."""

    def __init__(self, form: Form, who: Character) -> None:
        self._who = who.id
        left = hit_dice_left(who)
        self._count = Picker(f"{who.name}’s Hit Dice")
        self._count.put((f"{number} of {left}", number) for number in range(left + 1))
        self._sides = Picker(f"{who.name}’s die")
        self._sides.put(((f"d{sides}", sides) for sides in HIT_DICE), who.own.hit_die or _USUAL_DIE)
        self._faces = Field(f"{who.name}’s faces", "Faces, such as 7 3")
        wounds = Text(hit_points(who), "muted")
        for widget, width in ((wounds, 7), (self._count, 7), (self._sides, 5)):
            widget.setFixedWidth(theme.em(width))
        form.add(short(who.name, 20), boxed(row(wounds, self._count, self._sides, (self._faces, 1), gap=6)))

    def read(self) -> HitDice:
        """Faces need no count beside them. One number for several dice is their sum."""
        faces = [whole(word, "A face") for word in re.findall(r"[^\s,]+", self._faces.text())]
        count = self._count.value or len(faces)
        given = tuple(Given(face, called=len(faces) == 1 and count > 1) for face in faces)
        return HitDice(self._who, count, self._sides.value, given)


def short_rest(page: Page) -> None:
    about = "Type the faces that the players rolled, or choose how many dice the app rolls. Constitution is added."
    form = Form(page.session, "Short rest", about)
    form.extent = (46, 0)
    rows = [_Row(form, pc) for pc in page.campaign.party]

    def rest() -> Request:
        spent = tuple(dice for dice in (each.read() for each in rows) if dice.count)
        return RestWithHitDice(spent) if spent else ShortRest()

    form.plays(page, "Rest", rest)
