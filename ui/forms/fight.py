"""Forms for who fights, for conditions, and for damage that allows a save."""

from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SetCondition
from gmscreen.features.care.wounds import SaveForHalf
from gmscreen.features.fight.initiative import StartFight
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.turns import caught_unawares, would_fight
from gmscreen.rules.dice import expression

from ..widgets.fields import maybe_whole, same
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from ..widgets.text import Text


def choose_fighters(page: Page) -> None:
    form = Form(page.session, "Who fights")
    form.extent = (52, 0)
    able = [(who.name, who.id) for who in would_fight(page.campaign)]
    who = form.several("Fighting", able, (each for _, each in able))
    surprised = form.several("Surprised", able, (each.id for each in caught_unawares(page.campaign)))

    def load() -> None:
        if not who.chosen:
            raise Refusal("Tick whoever fights.")
        page.session.load(StartFight(tuple(who.chosen), tuple(surprised.chosen)))

    form.runs(page, "Set up initiative", load)


def add_condition(page: Page) -> None:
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
    who = form.several("On", ((each.name, each.id) for each in campaign.present), page.session.ids)

    def make() -> SetCondition:
        many = maybe_whole(rounds.text(), "Rounds")
        seconds = None if many is None else many * ROUND_SECONDS
        whose_turn = turn.value if turn else None
        return SetCondition(tuple(who.chosen), name.value, seconds=seconds, to_next_turn_of=whose_turn)

    form.plays(page, "Add", make)


def save_for_half(page: Page) -> None:
    form = Form(page.session, "Damage with a save", "The saves go in the tray, and one Enter deals the damage.")
    form.extent = (48, 0)
    damage = form.line("Damage", hint="17, or 5d6")
    skill = form.pick("Save", same((*page.rules.saves, *page.rules.skills)))
    target = form.add("Target", TargetBox(page.session))
    target.show_target(None, "usual")
    avoids = form.switch("A save avoids all of it")
    who = form.several("On", ((each.name, each.id) for each in page.campaign.present), page.session.ids)

    def load() -> None:
        target.finish()
        if not who.chosen:
            raise Refusal("Tick whoever must save.")
        amount = expression(damage.text()).text
        approach = Approach(target=target.target)
        page.session.load(SaveForHalf(tuple(who.chosen), skill.value, amount, avoids.isChecked(), approach=approach))

    form.runs(page, "Set up the saves", load)
