"""What an action changed, as facts. Each feature’s `words` module describes them; nothing reads the words back."""

from gmscreen.model.changes.care import CareChange
from gmscreen.model.changes.common import CommonChange
from gmscreen.model.changes.fight import FightChange
from gmscreen.model.changes.spoils import SpoilsChange
from gmscreen.model.changes.stealth import StealthChange
from gmscreen.model.changes.tables import TableChange
from gmscreen.model.changes.talk import TalkChange
from gmscreen.model.changes.tasks import TasksChange
from gmscreen.model.changes.traps import TrapChange
from gmscreen.model.changes.travel import TravelChange

Change = (
    CommonChange
    | TalkChange
    | StealthChange
    | CareChange
    | TasksChange
    | TravelChange
    | FightChange
    | TrapChange
    | SpoilsChange
    | TableChange
)
