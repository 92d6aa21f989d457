"""The live scene: the GM's notes, hidden things and who notices them, and effects."""

from collections.abc import Iterator
from functools import partial

from gmscreen.engine.approach import Approach
from gmscreen.model.hidden import notices
from gmscreen.model.status import describe_effect
from gmscreen.names import listed
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.effects import SetEffect
from gmscreen.operations.prep import Discard
from gmscreen.players import sharing

from ...forms.health import add_effect
from ...forms.scene import conceal
from ...widgets.buttons import Chip
from ...widgets.cells import Cell, cross, press
from ...widgets.grid import untitled
from .tab import Tab


class SceneTab(Tab):
    title = "Scene"
    subject = "senses"

    def fill(self) -> None:
        page = self.page
        scene = self.campaign.scene
        texts = []
        if scene.notes:
            texts.append(scene.notes)
        if scene.read_aloud:
            texts.append(f"Read aloud: {scene.read_aloud}")
        self.say("\n".join(texts) or "This scene has no notes. They are written in the Prep layout.")
        self.grid.fill(untitled(4), self._rows(), grow=(0, 1), left=(0, 1))
        read = page.shows(lambda: sharing.read_aloud(self.campaign)) if scene.read_aloud else None
        hide = Chip("+ Hidden thing", partial(conceal, page))
        effect = Chip("+ Effect", partial(add_effect, page))
        self.buttons.fill((hide, effect, Chip("Show the read-aloud text", read)))

    def _rows(self) -> Iterator[list[Cell]]:
        page = self.page
        campaign = self.campaign
        for thing in campaign.scene.concealed:
            noticers = listed(pc.name for pc in campaign.party if notices(campaign, pc, thing))
            approach = Approach(target=campaign.rules.flat_target(thing.dc), secret=True)
            look = RollCheck(page.session.ids, campaign.rules.passives[0], approach=approach)
            yield [
                Cell(f"{thing.name}, DC {thing.dc}", look="bold", act=partial(conceal, page, None, thing)),
                Cell(f"Noticed by {noticers}", "strong") if noticers else Cell("Nobody notices it", "muted"),
                press("Look", page.loads(look)) if look.who else Cell(),
                cross(page.does(Discard("concealed", thing.name))),
            ]
        for effect in campaign.scene.effects:
            ending = cross(page.does(SetEffect((), effect.name, None)), "End it")
            yield [Cell(effect.name, look="bold"), Cell(describe_effect(effect), "muted"), Cell(), ending]
