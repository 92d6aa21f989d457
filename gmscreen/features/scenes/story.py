"""The recap of the party's splitting and gathering."""

from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Remark, Weight, names


def tell(chapter: Chapter, event: Event) -> None:
    """Add a split or a gathering, which is a turning point of the story."""
    if event.action is Action.SPLIT:
        where = f" for {event.subject}" if event.subject else ""
        chapter.turning_point("split", Remark(f"{names(event.who)} left the others{where}", Weight.NOTABLE))
    elif event.action is Action.GATHER:
        chapter.turning_point("gather", Remark("The party came together again", Weight.NOTABLE))
