"""A night in camp as one step: foraging, the long rest with its meal, and the recovery checks that fall due."""

from gmscreen.engine.request import Context, Done, Request
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.travel import ChecksDue
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.operations.care import Recover
from gmscreen.operations.clock import DAY, HOUR, pass_time
from gmscreen.operations.survival import Forage, best_at_survival
from gmscreen.operations.travel import Rest, travellers

_MORNING = 8 * HOUR
_NIGHTFALL = 20 * HOUR


def forager(campaign: Campaign) -> Character | None:
    """The best of those whom the rules allow to forage now."""
    rules = campaign.rules
    for who in best_at_survival(campaign):
        trained = rules.trained(who.sheet, rules.roles.survival)
        objections = list(rules.travel.forage_objections(who.name, trained, campaign.road.weather))
        if not objections and who.id not in campaign.day.foraged and not who.health.dying:
            return who
    return None


class Camp(Request, frozen=True):
    """The app rolls its dice. For real ones, the GM forages, rests and recovers step by step."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        travellers(campaign)
        parts: list[Event] = []
        if who := forager(campaign):
            campaign, foraged = Forage(who.id).play(campaign, context)
            parts.append(foraged)
        campaign, ended = pass_time(campaign, _evening(campaign), resting=True)
        campaign, rested = Rest().play(campaign, context)
        parts.append(rested)
        # A traveller's second check goes in a second round, so that each die of the step can be found again.
        while checks := _first_due(campaign):
            for check in checks:
                campaign, recovered = check.play(campaign, context)
                parts.append(recovered)
            if _first_due(campaign) and not context.dice.next_round():
                break
        # The day whose pace foraging slows is over.
        changes = [change for part in parts for change in part.changes if change != Notice("slowed")]
        changes += ended
        event = Event(
            Action.CAMP,
            changes=tuple(change for change in changes if not isinstance(change, ChecksDue)),
            rolls=tuple(roll for part in parts for roll in part.rolls),
        )
        return Done(campaign, event)


def _evening(campaign: Campaign) -> int:
    """The seconds by the fire before the rest, so that the party does not wake to march in the night."""
    waking = (campaign.clock + campaign.rules.travel.rest_hours * HOUR) % DAY
    if _MORNING <= waking < _NIGHTFALL:
        return 0
    return (_MORNING - waking) % DAY


def _first_due(campaign: Campaign) -> list[Recover]:
    """One check for each traveller who has any that is due."""
    checks = []
    for who in campaign.party:
        due = [ailment for ailment in who.health.ailments if ailment.due]
        if due:
            checks.append(Recover(who.id, due[0].name))
    return checks
