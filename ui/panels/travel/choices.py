"""What can be set and done on the road, as items for the Travel panel's buttons and menus."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.perils import SetPeril
from gmscreen.features.travel.camp import Camp
from gmscreen.features.travel.march import March, must_navigate
from gmscreen.features.travel.offers import ABOUT_CAMP
from gmscreen.features.travel.road import SetRoad
from gmscreen.features.travel.survival import Forage, GiveShelter, Navigate, best_at_survival, shelter_pairs
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.rules.health import RoadAilment
from gmscreen.table.preview import preview

from ...actions import native_keys
from ...forms import road as forms
from ...widgets.buttons import Chip, MenuItem
from ...widgets.page import Page

_WAITS_FOR_DICE = "It is in the roller. Type the real dice, or press Enter for the app’s."


def weathers(page: Page) -> list[Chip]:
    now = page.campaign.road.weather
    known = page.rules.travel.weathers
    return [Chip(name, page.play_on_click(SetRoad(weather=key)), key == now) for key, name in known.items()]


def terrains(page: Page) -> list[Chip]:
    now = page.campaign.road.terrain
    known = page.rules.travel.terrains
    return [Chip(each.capitalize(), page.play_on_click(SetRoad(terrain=each)), each == now) for each in known]


def paces(page: Page) -> list[Chip]:
    road = page.campaign.road
    travel = page.rules.travel
    return [
        Chip(
            each.capitalize(),
            page.play_on_click(SetRoad(pace=each)),
            each == road.pace,
            travel.about_pace(road.terrain, each),
        )
        for each in travel.paces
    ]


def _with_survival(page: Page, who: Character) -> str:
    return f"{who.name} {signed(page.campaign.modifier(who, page.rules.roles.survival))}"


def _survival_item(page: Page, text: str, roll: Rolling) -> Chip:
    """An item that loads a roll, and says beforehand if it is forbidden. The roller can overrule that."""
    load = page.load_on_click(roll, "wilderness")
    try:
        roll.plan(page.campaign, planning())
    except Refusal as refusal:
        return Chip(f"{text} · not allowed", load, tip=str(refusal))
    return Chip(text, load)


def foragers(page: Page) -> list[Chip]:
    party = best_at_survival(page.campaign)
    return [_survival_item(page, _with_survival(page, who), Forage(who.id)) for who in party]


def shelterers(page: Page) -> list[Chip]:
    chips = []
    for who, ally in shelter_pairs(page.campaign):
        text = _with_survival(page, who) + ("" if ally is who else f" helps {ally.name}")
        chips.append(_survival_item(page, text, GiveShelter(who.id, ally.id)))
    return chips or [Chip("There is no ally to help", None)]


def navigators(page: Page) -> list[Chip]:
    def appoint(who: Character) -> None:
        page.session.assign("navigator", who.id)
        page.session.load(Navigate(who.id), "wilderness")

    chosen = page.session.roles.navigator(page.campaign)
    party = best_at_survival(page.campaign)
    return [Chip(_with_survival(page, who), partial(appoint, who), who == chosen) for who in party]


def road_ailments(page: Page) -> Iterator[MenuItem]:
    def edit(ailment: RoadAilment | None) -> None:
        from ...forms.health import road_ailment

        road_ailment(page, ailment)

    yield Chip("Add an ailment…", partial(edit, None), tip="A failed hour draws one from this list")
    for ailment in page.campaign.road.ailments:
        yield None
        yield Chip(f"Change {ailment.name}…", partial(edit, ailment))
        yield Chip(f"Remove {ailment.name}", page.play_on_click(SetPeril(None, ailment.name)))


def _take_step(page: Page, roll: Rolling) -> None:
    """Play a step that has no dice, and load one that has.

    One that is loaded already is rolled only if it has no box for a real die, so a click never throws the table's dice.
    """
    session = page.session

    def take() -> None:
        roll.plan(page.campaign, planning())  # A ban is told here, with its remedy.
        if not (session.roll and session.holds(roll)):
            session.start(roll)
        elif preview(page.campaign, session.roll).takes_real_dice:
            page.notice.tell(_WAITS_FOR_DICE, tone="text")
            session.loaded.emit()
        else:
            session.roll_wanted.emit()

    is_diceless = not roll.takes_any_dice(page.campaign)
    page.attempt(take, overrule=partial(page.play, roll, force=True) if is_diceless else page.load_on_click(roll))


def _step(page: Page, text: str, roll: Rolling, tip: str, icon: str = "") -> Chip:
    return Chip(text, partial(_take_step, page, roll), tip=tip, icon=icon)


def march_an_hour(page: Page, text: str = "March an hour") -> Chip:
    return _step(page, text, March(), f"March one hour, with real dice if you like ({native_keys('Shift+F5')})")


def march_the_day(page: Page) -> Chip:
    hours = page.campaign.road.hours
    if hours >= page.rules.travel.free_hours:
        return _step(page, "Push on", March(until="day"), "A forced march of one more hour")
    text = "March on" if hours else "March the day"
    return _step(page, text, March(until="day"), "Until the day is done, or there is something to decide")


def march_to_the_goal(page: Page) -> Chip:
    about = "It stops before the first forced hour. From there it pushes on"
    return _step(page, "March to the goal", March(until="goal"), about)


def camp(page: Page) -> Chip:
    return _step(page, "Camp", Camp(), ABOUT_CAMP, "tent")


def _opening(page: Page, form: Callable[[Page], None], text: str, tip: str) -> Chip:
    return Chip(text, partial(form, page), tip=tip)


def begin_journey(page: Page) -> Chip:
    return _opening(page, forms.begin_journey, "Begin a journey…", "Name the goal, and give its miles and the supplies")


def change_journey(page: Page) -> Chip:
    return _opening(
        page, forms.change_journey, "Change the journey…", "Its goal, miles and hours, and whether it is lost"
    )


def set_supplies(page: Page) -> Chip:
    return _opening(page, forms.set_supplies, "Set the supplies…", "Each is a day’s food for one traveller")


def set_encounters(page: Page) -> Chip:
    return _opening(page, _choose_encounters, "Random encounters…", "A table to roll on each watch or day")


def _choose_encounters(page: Page) -> None:
    from ...forms import encounters

    encounters.set_encounters(page)


def first_step(page: Page) -> Chip | None:
    """What must be done before there is a journey to keep, if anything."""
    road = page.campaign.road
    if not page.campaign.party_with_fallen:
        return Chip("Add a PC", partial(_add_pc, page))
    return None if road.journey or road.goal or road.ledger else begin_journey(page)


def next_steps(page: Page) -> list[Chip]:
    """Up to three steps, the likeliest first."""
    campaign = page.campaign
    road = campaign.road
    navigator = page.session.roles.navigator(campaign)
    if navigator is None:
        return [camp(page)]
    if road.arrived:
        return [begin_journey(page), camp(page)]
    if must_navigate(campaign):
        about = f"{navigator.name} sets today’s course, in secret"
        return [_step(page, "Navigate", Navigate(navigator.id), about, "compass"), camp(page)]
    if road.hours >= page.rules.travel.free_hours:
        return [camp(page), march_the_day(page)]
    return [march_the_day(page), camp(page), march_an_hour(page, "One hour")]


def _add_pc(page: Page) -> None:
    from ...forms.cast import add_pc

    add_pc(page)
