"""Each change in words. A feature words its own, in the file of its name."""

from gmscreen.model.changes import Change
from gmscreen.model.changes.care import CareChange
from gmscreen.model.changes.common import CommonChange
from gmscreen.model.changes.fight import FightChange
from gmscreen.model.changes.stealth import StealthChange
from gmscreen.model.changes.talk import TalkChange
from gmscreen.model.changes.tasks import TasksChange
from gmscreen.wording import care, common, fight, stealth, talk, tasks, travel


def sentences(change: Change) -> list[str]:
    """Most changes are one sentence. A few are several, or none."""
    if isinstance(change, TasksChange):
        return tasks.sentences(change)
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
    else:
        text = travel.sentence(change)
    return [text] if text else []
