"""Forms for who fights, for conditions, and for damage."""

from collections.abc import Iterable

from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SetCondition
from gmscreen.features.care.wounds import Hurt, SaveForHalf
from gmscreen.features.fight.blows import save_skill
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.fight.turns import SetInitiative
from gmscreen.model.character import Character
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.turns import acting, bystanders, caught_unawares, would_fight
from gmscreen.rules.dice import expression
from gmscreen.table.targeting import PowerRoll, in_order, power_use, with_victims

from ..widgets.fields import maybe_whole, same, whole
from ..widgets.form import Form, Several
from ..widgets.page import Page
from ..widgets.text import Text


def choose_fighters(page: Page) -> None:
    form = Form(page.session, "Who fights")
    form.extent = (52, 0)
    able = [(who.name, who.id) for who in would_fight(page.campaign)]
    standing_by = bystanders(page.campaign)
    who = form.several("Fighting", able, (each for _, each in able if each not in standing_by))
    surprised = form.several("Surprised", able, (each.id for each in caught_unawares(page.campaign)))

    def load() -> None:
        if not who.chosen:
            raise Refusal("Tick whoever fights.")
        page.session.load(StartFight(tuple(who.chosen), tuple(surprised.chosen)))

    form.runs(page, "Set up initiative", load)


def set_initiative(page: Page, who: Character, now: int) -> None:
    form = Form(page.session, "Initiative", f"{who.name} moves to its place in the order.")
    total = form.line("Initiative", str(now))
    form.plays(page, "Set", lambda: SetInitiative(who.id, whole(total.text(), "An initiative")))


def add_condition(page: Page, on: tuple[int, ...] = ()) -> None:
    """`on` is who is ticked at first, if not the selection."""
    form = Form(page.session, "A condition", "House rules has the list, and takes your own.")
    form.extent = (48, 0)
    campaign = page.campaign
    conditions = page.rules.conditions
    name = form.pick("Condition", ((each.name, key) for key, each in conditions.items()))
    about = form.add("", Text(conditions[name.value].text, "muted", wrap=True))
    name.currentIndexChanged.connect(lambda: about.put(conditions[name.value].text))
    rounds = form.line("Rounds", hint="empty, until you end it")
    fighting = [who for who in campaign.present if campaign.scene.fight and campaign.scene.fight.fighter(who.id)]
    turns = [(f"To the end of {who.name}’s next turn", who.id) for who in fighting]
    turn = form.pick("Or", [("–", None), *turns]) if turns else None
    who = form.several("On", ((each.name, each.id) for each in campaign.present), on or page.session.ids)
    source = form.pick(
        "Caused by", [("Nobody in particular", None), *((each.name, each.id) for each in campaign.present)]
    )
    source.setToolTip("It matters to those that are about someone, such as grappled, charmed and marked")

    def make() -> SetCondition:
        many = maybe_whole(rounds.text(), "Rounds")
        seconds = None if many is None else many * ROUND_SECONDS
        whose_turn = turn.value if turn else None
        return SetCondition(
            tuple(who.chosen), name.value, seconds=seconds, to_next_turn_of=whose_turn, source=source.value
        )

    form.plays(page, "Add", make)


def deal_damage(page: Page) -> None:
    form = Form(page.session, "Damage")
    form.extent = (48, 0)
    damage = form.line("Damage", hint="7, or 2d6+1")
    kind = form.line("Type", hint="such as fire, if it matters")
    critical = form.switch("It is from a critical hit")
    half = form.switch("It is halved")
    who = form.several("On", ((each.name, each.id) for each in page.campaign.present), page.session.ids)

    def make() -> Hurt:
        return Hurt(tuple(who.chosen), damage.text(), half.isChecked(), kind.text().strip(), critical.isChecked())

    form.plays(page, "Deal it", make)


def save_for_half(page: Page) -> None:
    """With a breath or the like in the roller, all that is left to ask is whom it catches."""
    roll = page.session.roll
    use = power_use(page.campaign, roll)
    if isinstance(roll, PowerRoll) and use and use.power.is_area and use.power.save:
        _choose_victims(page, roll, use.power.name)
    else:
        _damage_with_a_save(page)


def _choose_victims(page: Page, roll: PowerRoll, name: str) -> None:
    form = Form(page.session, "Damage with a save", f"{name} has its own save and damage. Tick whoever it catches.")
    form.extent = (48, 0)
    who = _in_fight_order(form, page, roll.victims)
    form.runs(
        page, "Set up the saves", lambda: page.session.load(with_victims(page.campaign, roll, _savers(page, who)))
    )


def _in_fight_order(form: Form, page: Page, ticked: Iterable[int]) -> Several:
    listed = in_order(page.campaign, (each.id for each in page.campaign.present))
    return form.several("On", ((page.campaign.cast[each].name, each) for each in listed), ticked)


def _savers(page: Page, who: Several) -> tuple[int, ...]:
    if not who.chosen:
        raise Refusal("Tick whoever must save.")
    return in_order(page.campaign, who.chosen)


def _damage_with_a_save(page: Page) -> None:
    from ..widgets.targets import TargetBox

    form = Form(page.session, "Damage with a save", "The saves go in the roller, and one Enter deals the damage.")
    form.extent = (48, 0)
    damage = form.line("Damage", hint="17, or 5d6")
    kind = form.line("Type", hint="such as fire, if it matters")
    skill = form.pick("Save", same((*page.rules.saves, *page.rules.skills)), save_skill(page.rules, "Reflex"))
    target = form.add("Target", TargetBox(page.session))
    target.show_target(None, "usual")
    avoids = form.switch("A save avoids all of it")
    is_the_caster = page.session.selected == [acting(page.campaign)]
    who = _in_fight_order(form, page, () if is_the_caster else page.session.ids)

    def load() -> None:
        target.finish()
        victims = _savers(page, who)
        amount = expression(damage.text()).text
        approach = Approach(target=target.target)
        page.session.load(
            SaveForHalf(victims, skill.value, amount, avoids.isChecked(), kind.text().strip(), approach=approach)
        )

    form.runs(page, "Set up the saves", load)
