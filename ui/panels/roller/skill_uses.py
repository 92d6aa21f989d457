"""The uses of a skill that have rules of their own, offered beside the plain checks."""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.tasks.investigation import investigating
from gmscreen.features.tasks.senses import CastRitual, Detect, sensing_a_lie

from ...forms import scene as forms
from ...widgets.chooser import ChooserItem
from ...widgets.page import Page

_MOST_INVESTIGATING = 2  # With more such skills, they share one item.


def skill_uses(page: Page) -> Iterator[ChooserItem]:
    """Those of the selected PC. There are none for a group or an NPC."""
    selected = page.session.selected
    if len(selected) != 1 or not selected[0].pc:
        return
    who = selected[0].id
    rules = page.rules
    roles = rules.roles
    if rules.detections:
        yield ChooserItem(f"{roles.magic}: detect magic", page.load_on_click(Detect(who), "magic"))
    if roles.magic:
        yield ChooserItem(f"{roles.magic}: cast a ritual", page.load_on_click(CastRitual(who), "magic"))
    if roles.insight:
        reading = sensing_a_lie(page.campaign, who)
        yield ChooserItem(f"{roles.insight}: sense a lie", page.load_on_click(reading, roles.insight))
    if roles.repair:
        yield ChooserItem(f"{roles.repair}: a contraption…", partial(forms.fix_contraption, page, who))
    skills = investigating(page.campaign)
    if len(skills) > _MOST_INVESTIGATING:
        yield ChooserItem("Investigate a topic…", partial(forms.investigate, page))
    else:
        yield from (
            ChooserItem(f"{each}: investigate…", partial(forms.investigate, page, skill=each)) for each in skills
        )
