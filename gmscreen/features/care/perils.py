"""The ailments that a journey can bring."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.care.ailments import care_rules, checked_symptoms
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.rules.health import RoadAilment, Symptom


def _checked(campaign: Campaign, ailments: tuple[RoadAilment, ...]) -> tuple[RoadAilment, ...]:
    care_rules(campaign)
    checked: dict[str, RoadAilment] = {}
    for ailment in ailments:
        name = names.tidy(ailment.name, "An ailment")
        if names.fold(name) in checked:
            raise Refusal(f"This road already has {name}.")
        checked[names.fold(name)] = RoadAilment(name, ailment.kind, checked_symptoms(campaign, ailment.symptoms))
    return tuple(checked.values())


def _with_perils(campaign: Campaign, ailments: tuple[RoadAilment, ...]) -> Done:
    checked = _checked(campaign, ailments)
    told = f"Ailments of this road: {names.listed(each.name for each in checked) or 'none'}"
    return done(campaign.with_road(ailments=checked), Action.SET_ROAD, subject=told)


def _peril(campaign: Campaign, name: str) -> RoadAilment:
    """Finds a road ailment by its whole name, so that a replayed "Fever" never finds "Fever of the fens"."""
    for ailment in campaign.road.ailments:
        if names.fold(ailment.name) == names.fold(name):
            return ailment
    raise Refusal(f"This road has no {name}.")


class SetPeril(Request, frozen=True):
    """Adds an ailment to the road's list, changes the one called `instead_of`, or with no `new` one removes that.

    It holds one ailment and not the list, or playing it again would bring back those that have been retracted.
    """

    new: RoadAilment | None
    instead_of: str = ""

    def play(self, campaign: Campaign, context: Context) -> Done:
        ailments = list(campaign.road.ailments)
        place = len(ailments)
        if self.instead_of:
            place = ailments.index(_peril(campaign, self.instead_of))
            del ailments[place]
        if self.new:
            ailments.insert(place, self.new)
        return _with_perils(campaign, tuple(ailments))

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return self


class AddPerilSymptom(Request, frozen=True):
    ailment: str
    symptom: Symptom

    def play(self, campaign: Campaign, context: Context) -> Done:
        old = _peril(campaign, self.ailment)
        return SetPeril(replace(old, symptoms=(*old.symptoms, self.symptom)), old.name).play(campaign, context)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return self


class ClearPerils(Request, frozen=True):
    """Empty the road's list of ailments."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        return _with_perils(campaign, ())
