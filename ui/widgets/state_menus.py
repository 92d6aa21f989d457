"""The menu of each kind of badge: treating ailments, tending the dying, and ending conditions and effects."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.ailments import Mend, Recover, Treat, care_rules
from gmscreen.features.care.dying import DeathSave, DeathSavesToTheEnd
from gmscreen.features.care.effects import SetCondition, SetEffect
from gmscreen.features.care.first_aid import Stabilize, healers, healing_skill
from gmscreen.features.care.wounds import Heal, SpendSurge
from gmscreen.features.cast.fields import Flag, Stage, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.fight.due_saves import EndConcentration, due_saves
from gmscreen.features.stealth.exposure import Reveal
from gmscreen.formatting import percent, signed
from gmscreen.model.character import Character
from gmscreen.odds.question import ask
from gmscreen.rules.health import WINDED, Ailment

from ..forms.cast import open_sheet
from ..forms.health import change_hit_points, diagnose
from .buttons import Chip, MenuItem, Submenu
from .page import Page
from .states import Badge
from .text import short


def state_items(page: Page, who: Character, badge: Badge) -> Iterator[MenuItem]:
    ids = (who.id,)
    match badge.about:
        case "life":
            yield from _life_items(page, who)
        case "ailment":
            for ailment in who.health.ailments:
                if ailment.name == badge.name:
                    yield from _ailment_items(page, who, ailment)
        case "condition" if badge.name.lower() in page.rules.conditions:
            yield Chip(f"End {badge.name}", page.play_on_click(SetCondition(ids, badge.name, on=False)), tip=badge.tip)
        case "condition" | "effect":
            yield Chip(f"End {short(badge.name)}", page.play_on_click(SetEffect(ids, badge.name, None)), tip=badge.tip)
        case "concentration":
            about = "What the spell gave ends with it"
            yield Chip(f"End {short(badge.name)}", page.play_on_click(EndConcentration(who.id)), tip=about)
            yield from _due_save_items(page, who)
        case "hiding":
            yield Chip("Show the stealth tracker", partial(_show_stealth, page, who.id))
            yield Chip("Stop hiding", page.play_on_click(Reveal(ids)))
        case "attitude":
            yield from attitude_items(page, [who])
        case "trait":
            yield Chip(
                f"No longer {badge.name}", page.play_on_click(Edit(ids, (Flag(badge.name, False),))), tip=badge.tip
            )
        case "health":
            yield Chip("Change it on the sheet…", partial(open_sheet, page, who.id, "Health"))
        case "note":
            yield Chip(short(badge.tip or badge.text, 60), None)


def _due_save_items(page: Page, who: Character) -> Iterator[MenuItem]:
    for save in due_saves(page.campaign):
        if save.who == who.id:
            yield roll_item(page, save.title(page.campaign, 1), save)


def roll_item(page: Page, text: str, roll: Rolling, subject: str = "", tip: str = "", event: str = "") -> Chip:
    """An item that loads a roll and gives its chance, or says that it is forbidden. The roller can overrule that."""
    try:
        chance = percent(ask(page.campaign, roll).headline)
    except Refusal as refusal:
        return Chip(f"{text} · not allowed", page.load_on_click(roll, subject), tip=str(refusal))
    return Chip(f"{text} · {chance} {event}".strip(), page.load_on_click(roll, subject), tip=tip)


def attitude_items(page: Page, npcs: Sequence[Character]) -> list[Chip]:
    ids = tuple(npc.id for npc in npcs)
    held = {page.campaign.attitude(npc) for npc in npcs}
    ladder = reversed(page.rules.talk.ladder)
    return [Chip(step, page.play_on_click(Edit(ids, (Word("attitude", step),))), held == {step}) for step in ladder]


def flag_item(page: Page, text: str, who: Sequence[Character], flag: str, is_set: bool, tip: str = "") -> Chip:
    """A ticked item that flips one of the characters' yes-or-no fields."""
    return Chip(text, page.play_on_click(Edit(tuple(each.id for each in who), (Flag(flag, not is_set),))), is_set, tip)


def health_items(page: Page, who: Character) -> Iterator[MenuItem]:
    """Healing surges, and the states of health that the GM may set by hand."""
    if page.rules.life.has_surges:
        yield Chip("Use Second Wind", page.play_on_click(SpendSurge(who.id, second_wind=True)))
        yield Chip("Spend a healing surge", page.play_on_click(SpendSurge(who.id)))
        yield None
        yield flag_item(page, "Second Wind used", [who], WINDED, bool(who.health.count(WINDED)))
    yield flag_item(page, "Dying", [who], "dying", who.health.dying)
    yield flag_item(page, "Dead", [who], "dead", who.health.life == "dead")
    yield Chip("Fatigue and other counters…", partial(open_sheet, page, who.id, "Health"))


def mend_item(page: Page, vehicle: Character) -> Chip:
    """Mending is for whoever is best at the skill, and not for the party's healer."""
    able = healers(page.campaign, page.rules.roles.repair)
    if not able:
        return Chip("Nobody can mend it", None)
    return roll_item(page, f"Mend, by {short(able[0].name)}", Mend(able[0].id, vehicle.id), "care")


def _show_stealth(page: Page, who: int) -> None:
    page.session.select([who])
    page.session.panel_wanted.emit("stealth")


def _life_items(page: Page, who: Character) -> Iterator[MenuItem]:
    ids = (who.id,)
    if who.health.life == "dead":
        yield Chip("No longer dead", page.play_on_click(Edit(ids, (Flag("dead", False),))))
        return
    if who.health.dying:
        yield from _dying_items(page, who)
    elif who.health.life == "stable" and page.rules.life.wakes_after:
        yield Chip(
            "Wake with 1 hit point", page.play_on_click(Heal(ids, "1")), tip=f"After {page.rules.life.wakes_after}"
        )
    yield Chip("Hurt or heal…", partial(change_hit_points, page, ids))
    if who.fallen:
        yield Chip(
            "Mark as up again", page.play_on_click(Edit(ids, (Flag("dying", False),))), tip="Hit points do not change"
        )


def _dying_items(page: Page, who: Character) -> Iterator[MenuItem]:
    yield roll_item(page, "Death save", DeathSave(who.id), tip="The chance if nobody helps", event="to live")
    about = f"The app rolls until {who.name} is no longer dying"
    yield Chip("Roll death saves to the end", page.play_on_click(DeathSavesToTheEnd((who.id,))), tip=about)
    skill = healing_skill(page.campaign, who)
    healer = page.session.roles.healer(page.campaign, skill)
    if healer is None:
        yield Chip("Nobody is able to stabilise", None)
    else:
        able = healers(page.campaign, skill)
        yield from _tending_items(page, "Stabilise", healer, able, skill, partial(Stabilize, patient=who.id))
    yield None


def _ailment_items(page: Page, who: Character, ailment: Ailment) -> Iterator[MenuItem]:
    text = "Recovery check, due now" if ailment.due else "Recovery check"
    about = "" if ailment.due else "No check is due before a long rest"
    yield roll_item(page, text, Recover(who.id, ailment.name), "care", about)
    if who.vehicle:
        yield mend_item(page, who)
    else:
        yield from _treatment_items(page, who, ailment)
    yield None
    stages = []
    for stage in range(care_rules(page.campaign).worst + 1):
        edit = Edit((who.id,), (Stage(ailment.name, stage),))
        stages.append(Chip(f"Stage {stage}" if stage else "Cured", page.play_on_click(edit), stage == ailment.stage))
    yield Submenu("Set the stage", stages)
    yield Chip("Name and symptoms…", partial(diagnose, page, who, ailment))


def _treatment_items(page: Page, who: Character, ailment: Ailment) -> Iterator[MenuItem]:
    skill = page.rules.roles.medicine
    treat = partial(Treat, patient=who.id, ailment=ailment.name)
    able = healers(page.campaign, skill)
    if physician := page.session.roles.physician(page.campaign):
        verb = "Treat again" if ailment.treated else "Treat"
        yield from _tending_items(page, verb, physician, able, skill, treat)
    else:
        yield Chip(f"To treat it takes training in {skill}", None)


def _tending_items(
    page: Page, verb: str, healer: Character, able: Sequence[Character], skill: str, roll: Callable[[int], Rolling]
) -> Iterator[MenuItem]:
    """The healer's roll, and the choice of another healer, who then keeps the role."""

    def choose(who: int) -> None:
        page.session.assign("healer", who)
        page.session.load(roll(who), "care")

    yield roll_item(page, f"{verb}, by {short(healer.name)}", roll(healer.id), "care")
    choices = []
    for each in able:
        item = roll_item(page, f"{short(each.name)} {signed(page.campaign.modifier(each, skill))}", roll(each.id))
        choices.append(item._replace(act=partial(choose, each.id), on=each.id == healer.id))
    if len(choices) > 1:
        yield Submenu("Choose the healer", choices)
