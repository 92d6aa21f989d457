"""The sentences for any change, from the feature that it belongs to."""

from gmscreen.features.care import words as care
from gmscreen.features.fight import words as fight
from gmscreen.features.spoils import words as spoils
from gmscreen.features.stealth import words as stealth
from gmscreen.features.tables import words as tables
from gmscreen.features.talk import words as talk
from gmscreen.features.tasks import words as tasks
from gmscreen.features.traps import words as traps
from gmscreen.features.travel import words as travel
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import CareChange
from gmscreen.model.changes.common import CommonChange
from gmscreen.model.changes.fight import FightChange
from gmscreen.model.changes.spoils import SpoilsChange
from gmscreen.model.changes.stealth import StealthChange
from gmscreen.model.changes.tables import TableChange
from gmscreen.model.changes.talk import TalkChange
from gmscreen.model.changes.tasks import TasksChange
from gmscreen.model.changes.traps import TrapChange
from gmscreen.wording import common


def sentences(change: Change) -> list[str]:
    """Describe a change. Most take one sentence, and a few take several or none."""
    if isinstance(change, TasksChange):
        return tasks.sentences(change)
    if isinstance(change, SpoilsChange):
        return spoils.sentences(change)
    if isinstance(change, CommonChange):
        text = common.sentence(change)
    elif isinstance(change, TalkChange):
        text = talk.sentence(change)
    elif isinstance(change, StealthChange):
        text = stealth.sentence(change)
    elif isinstance(change, FightChange):
        text = fight.sentence(change)
    elif isinstance(change, CareChange):
        text = care.sentence(change)
    elif isinstance(change, TableChange):
        text = tables.sentence(change)
    elif isinstance(change, TrapChange):
        text = traps.sentence(change)
    else:
        text = travel.sentence(change)
    return [text] if text else []
