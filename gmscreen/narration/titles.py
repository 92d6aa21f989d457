"""The title of a log entry, filled in from its feature's `TITLES`.

In a template, <rolls|roll> agrees with {who}, and a part in [brackets] is dropped if its field is empty.
"""

import re

from gmscreen.features.campaign import words as campaign_words
from gmscreen.features.care import words as care
from gmscreen.features.cast import words as cast
from gmscreen.features.checks import words as checks
from gmscreen.features.fight import words as fight
from gmscreen.features.maps import words as maps
from gmscreen.features.scenes import words as scenes
from gmscreen.features.spoils import words as spoils
from gmscreen.features.stealth import words as stealth
from gmscreen.features.tables import words as tables
from gmscreen.features.talk import words as talk
from gmscreen.features.tasks import words as tasks
from gmscreen.features.traps import words as traps
from gmscreen.features.travel import words as travel
from gmscreen.model.actions import Action
from gmscreen.model.campaign_record import THE_PARTY
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.events import Event
from gmscreen.names import listed

_FEATURES = (
    campaign_words,
    care,
    cast,
    checks,
    fight,
    maps,
    scenes,
    spoils,
    stealth,
    tables,
    talk,
    tasks,
    traps,
    travel,
)
_TITLES: dict[Action, str] = {action: text for words in _FEATURES for action, text in words.TITLES.items()}
_VERB = re.compile(r"<([^|]*)\|([^>]*)>")
_OPTIONAL = re.compile(r"\[([^{]*\{(\w+)\}[^\]]*)\]")


def in_title(event: Event) -> list[str]:
    """The consequences that the title itself tells, such as “dying” for an edit, and that need no second telling."""
    return [said.text for said in event.all_of(Said)] if event.action is Action.EDIT else []


def title(event: Event) -> str:
    if event.action is Action.END_TURN and (turn := event.first_of(TurnBegins)) and turn.hindrance:
        return fight.sentence(turn)
    blanks = {
        "who": THE_PARTY if event.party else listed(who.name for who in event.who),
        "whom": listed(who.name for who in event.whom),
        "subject": event.subject,
        "detail": event.detail,
        "said": "; ".join(in_title(event)) or "changed",
        "about": str(event.about),
        "round": "Surprise round" if event.subject == "0" else f"Round {event.subject}",
    }
    singular = event.party or len(event.who) == 1
    template = _VERB.sub(r"\1" if singular else r"\2", _TITLES[event.action])
    template = _OPTIONAL.sub(lambda part: part[1] if blanks[part[2]] else "", template)
    return template.format_map(blanks)
