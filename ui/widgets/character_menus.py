"""The menu of a character's row, and that of several characters who are selected together."""

from collections.abc import Iterator, Sequence
from functools import partial

from gmscreen.features.care.effects import SetCondition
from gmscreen.features.cast.roster import Duplicate, Remove
from gmscreen.features.cast.seating import moved_onto, neighbours
from gmscreen.features.checks.check import pickpocketing
from gmscreen.features.scenes.editing import SetPresence
from gmscreen.features.tasks.senses import CastRitual, Detect
from gmscreen.model.character import Character
from gmscreen.model.status import TRAITS

from ..forms.cast import change, open_sheet, rename, split_party
from ..forms.fight import add_condition
from ..forms.health import add_effect, afflict, change_hit_points
from .buttons import Chip, MenuItem, Submenu
from .page import Page
from .picture_menus import portrait_items
from .state_menus import attitude_items, flag_item, health_items, mend_item, roll_item, state_items
from .states import TRAIT_TIPS, badges
from .text import short

_WITH_A_SUBMENU = ("life", "hiding", "ailment", "condition", "effect")  # The other badges have their own items.


def items_for_one(page: Page, who: Character) -> Iterator[MenuItem]:
    yield Chip(f"Open the sheet of {short(who.name)}", partial(open_sheet, page, who.id), icon="file-text")
    yield None
    for badge in badges(page.campaign, who):
        if badge.about in _WITH_A_SUBMENU:
            yield Submenu(short(badge.text, 36), list(state_items(page, who, badge)))
        elif badge.name == "suspected":
            yield from state_items(page, who, badge)
    yield None
    yield from _harm_items(page, [who])
    if not who.vehicle:
        yield Submenu("Health", list(health_items(page, who)))
    yield None
    if who.id not in page.campaign.elsewhere:
        yield from _task_items(page, who)
    yield None
    yield from _place_items(page, [who])
    seats = zip(("Move up", "Move down"), neighbours(page.campaign, who.id), strict=True)
    moves = [(text, moved_onto(page.campaign, who.id, other) if other else None) for text, other in seats]
    yield Submenu("Seating", [Chip(text, page.play_on_click(move) if move else None) for text, move in moves])
    yield None
    yield Submenu("Portrait", list(portrait_items(page, who)), "image")
    yield Chip("Rename…", partial(rename, page, who.id), icon="pencil")
    yield Chip("Duplicate", page.play_on_click(Duplicate(who.id)), icon="copy")
    yield from _removal_items(page, [who])


def items_for_several(page: Page, group: Sequence[Character]) -> Iterator[MenuItem]:
    """Each item changes them all in one step."""
    yield from _harm_items(page, group)
    yield None
    yield from _place_items(page, group)
    yield None
    yield from _removal_items(page, group)


def _ids(group: Sequence[Character]) -> tuple[int, ...]:
    return tuple(who.id for who in group)


def _harm_items(page: Page, group: Sequence[Character]) -> Iterator[MenuItem]:
    ids = _ids(group)
    yield Chip("Hurt or heal…", partial(change_hit_points, page, ids), icon="heart")
    yield Submenu("Condition", list(_condition_items(page, group)), "circle-alert")
    about = "A bonus, a penalty or a die, on skills, saves or attacks"
    yield Chip("Add a lasting effect…", partial(add_effect, page, ids), tip=about, icon="sparkles")
    if page.rules.care:
        is_vehicle = all(who.vehicle for who in group)
        text = "Add damage to the vehicle…" if is_vehicle else "Add a disease, injury or poison…"
        yield Chip(text, partial(afflict, page, ids), tip="An ailment, with stages", icon="thermometer")


def _condition_items(page: Page, group: Sequence[Character]) -> Iterator[MenuItem]:
    ids = _ids(group)
    yield Chip("For a number of rounds…", partial(add_condition, page, ids))
    yield None
    held = [{effect.name for effect in who.effects if effect.condition} for who in group]
    for condition in page.rules.conditions.values():
        is_set = all(condition.name in names for names in held)
        yield Chip(
            condition.name, page.play_on_click(SetCondition(ids, condition.name, not is_set)), is_set, condition.text
        )


def _task_items(page: Page, who: Character) -> Iterator[MenuItem]:
    """The rolls whose subject is this character."""
    rules = page.rules
    if who.vehicle:
        if rules.care:
            yield mend_item(page, who)
        return
    if who.with_party and rules.detections:
        outcomes = (outcome for outcome in rules.outcomes if outcome.success)
        reveals = "\n".join(f"{outcome.label}: {rules.detections[outcome.key]}" for outcome in outcomes)
        yield roll_item(page, "Detect magic", Detect(who.id), "magic", reveals)
    if who.with_party and rules.roles.magic:
        yield roll_item(page, "Cast a ritual", CastRitual(who.id), "magic")
    if not who.pc and page.campaign.party:
        yield Submenu("Pick this pocket", list(_pocket_items(page, who)), "hand-coins")


def _pocket_items(page: Page, mark: Character) -> Iterator[Chip]:
    campaign = page.campaign
    thief = max(campaign.party, key=lambda pc: campaign.modifier(pc, campaign.rules.roles.pickpocket))
    for is_aware, word in ((False, "unaware"), (True, "aware")):
        roll = pickpocketing(campaign, thief.id, mark.id, is_aware=is_aware)
        text = f"By {short(thief.name)}, with {short(mark.name)} {word}"
        yield roll_item(page, text, roll, tip="Select another PC afterwards to change the thief")


def _place_items(page: Page, group: Sequence[Character]) -> Iterator[MenuItem]:
    """How they stand to the party and the scene."""

    def trait_item(trait: str) -> Chip:
        is_set = all(getattr(who, trait) for who in group)
        return flag_item(page, trait.title(), group, trait, is_set, TRAIT_TIPS[trait])

    if not any(who.pc or who.vehicle for who in group):
        yield Submenu("Attitude", attitude_items(page, group))
    yield trait_item("away")
    yield Submenu("Traits", [trait_item(trait) for trait in TRAITS if trait != "away"])
    yield Chip("Set skills, an ability or distance…", partial(change, page, _ids(group)))
    if all(who.pc for who in group) and len(page.campaign.pcs) > 1:
        yield Chip("Split off to another scene…", partial(split_party, page, _ids(group)), icon="split")


def _removal_items(page: Page, group: Sequence[Character]) -> Iterator[Chip]:
    ids = _ids(group)
    if not any(who.pc for who in group):
        yield Chip("Take out of the scene", page.play_on_click(SetPresence(ids, False)), icon="log-out")
    yield Chip("Remove from the campaign", page.play_on_click(Remove(ids)), tip="Undo takes it back", icon="trash-2")
