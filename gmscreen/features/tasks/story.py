"""The recap of challenges, investigations and the set questions."""

from gmscreen.features.tasks.words import fact
from gmscreen.model.actions import Action
from gmscreen.model.changes.tasks import FactsDealt, Overcome, Stopped, Tally
from gmscreen.model.events import Event
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Weight, names


def tell(chapter: Chapter, event: Event) -> None:
    """Add what an event asked, learned or overcame."""
    if event.action is Action.ASK and event.rollers:
        answer = "an answer" if event.rollers[0].succeeded else "no answer"
        told = f"{names(event.who)} asked “{event.subject}”, and got {answer}"
        chapter.remark(("asked", event.subject), told, Weight.NOTABLE)
    elif event.action is Action.INVESTIGATE and not event.first_of(FactsDealt):
        # The players' copy of the event has no facts, since those say which are true.
        told = f"{names(event.who)} looked into {event.subject}"
        chapter.remark(("investigated", event.subject, event.who), told, Weight.VITAL)
    for change in event.changes:
        match change:
            case FactsDealt(topic, facts):
                for dealt in facts:
                    if dealt.text:
                        told = f"Learned about {topic}. {fact(dealt)}"
                        chapter.remark(("fact", topic, dealt.text), told, Weight.VITAL)
            case Tally(successes, _, "open", needs) if needs and event.action is not Action.DISARM:
                told = f"{event.subject} stands at {successes} of {needs} successes"
                chapter.remark(("challenge", event.subject), told)
            case Overcome(challenge):
                chapter.remark(("challenge", challenge), f"{names(event.who) or 'They'} overcame {challenge}")
            case Stopped(who):
                stopped = who.name if who else "The party"
                chapter.remark(("challenge", event.subject), f"{stopped} failed too often at {event.subject}")
