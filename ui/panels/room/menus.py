"""The menus of what a room holds. Each is on its row, and in the panel's own menu. None works out any odds.

The forms are imported when a menu is first made, to keep the start quick.
"""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.care.effects import SetEffect
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.scenes.prep import Discard, Part
from gmscreen.features.tasks.challenges import SetPips, TryChallenge, usual_skills
from gmscreen.features.tasks.investigation import Investigate, investigating
from gmscreen.features.tasks.senses import Ask
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.traps.finding import Look
from gmscreen.features.traps.springing import Spring
from gmscreen.formatting import signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect
from gmscreen.model.scene import Challenge, Concealed, Prepared, Scene, Topic
from gmscreen.model.traps import finding_skills
from gmscreen.players import sharing

from ...widgets.buttons import Act, Chip, MenuItem, Submenu
from ...widgets.page import Page
from ...widgets.scene_menus import filing_items, note_chips


def additions(page: Page) -> list[Chip]:
    """The ways to add something to the live scene."""
    from ...forms import scene as forms
    from ...forms.health import add_effect

    return [
        Chip("Add a lock or other challenge…", partial(forms.set_challenge, page), icon="lock"),
        Chip("Add a hidden thing…", partial(forms.conceal, page), icon="eye-off"),
        Chip("Add a trap…", partial(forms.set_trap, page), icon="triangle-alert"),
        Chip("Add a prepared check…", partial(forms.prepare_check, page), icon="dices"),
        Chip("Add a topic to investigate…", partial(forms.add_topic, page), icon="book-open"),
        Chip("Add an effect, such as darkness…", partial(add_effect, page), icon="cloud-fog"),
    ]


def whole_room(page: Page) -> Iterator[MenuItem]:
    """A submenu for each thing in the live scene, for its questions, and for the topics of other scenes."""
    campaign = page.campaign
    scene = campaign.scene
    yield from (Submenu(each.name, of_challenge(page, each), "lock") for each in scene.challenges)
    yield from (Submenu(each.name, of_prepared(page, each), "dices") for each in scene.prepared)
    for thing in scene.concealed:
        yield Submenu(thing.name, of_hidden(page, thing), "triangle-alert" if thing.trap else "eye-off")
    yield from (Submenu(each.name, of_topic(page, scene, each), "book-open") for each in scene.topics)
    yield from (Submenu(each.name, of_effect(page, each), "cloud-fog") for each in scene.effects)
    for skill in question_skills(campaign):
        questions = of_questions(page, skill, page.session.pc)
        yield Submenu(f"Ask a {skill} question", questions, "message-circle-question-mark")
    yield from filing_items(page, scene)
    if notes := note_chips(page):
        yield Submenu("Read a note", notes, "notebook-text")
    others = [(other, topic) for other in campaign.scenes.values() if other is not scene for topic in other.topics]
    if others:
        topics = [Submenu(topic.name, of_topic(page, other, topic)) for other, topic in others]
        yield Submenu("Topics of other scenes", topics, "book-open")


def _edit_and_remove(page: Page, edit: Act, part: Part, name: str, scene: int | None = None) -> list[MenuItem]:
    remove = page.play_on_click(Discard(part, name, scene))
    return [None, Chip("Edit…", edit, icon="pencil"), Chip("Remove", remove, icon="trash-2")]


def _with_modifier(page: Page, who: Character, skill: str) -> str:
    return f"{skill} {signed(page.campaign.modifier(who, skill))}"


def _team(page: Page) -> tuple[int, ...]:
    """The selected PCs, or else the one who was last selected."""
    session = page.session
    selected = tuple(who.id for who in session.selected if who.pc)
    return selected or ((session.pc.id,) if session.pc else ())


def _called(page: Page, ids: tuple[int, ...]) -> str:
    return page.campaign.called(map(page.campaign.character, ids))


# Challenges and prepared checks


def of_challenge(page: Page, challenge: Challenge) -> list[MenuItem]:
    from ...forms import scene as forms

    items: list[MenuItem] = []
    if team := _team(page):
        sheets = (page.campaign.cast[who].sheet for who in team)
        skills = dict.fromkeys((*usual_skills(page.campaign, challenge), *page.rules.skills_of(*sheets)))
        tries = [
            Chip(skill, page.load_on_click(TryChallenge(team, challenge.name, skill), "challenges")) for skill in skills
        ]
        items.append(Submenu(f"Try another skill: {_called(page, team)}", tries, "dices"))
    successes = [
        Chip(
            f"{many} of {challenge.needs}",
            page.play_on_click(SetPips(challenge.name, many)),
            many == challenge.successes,
        )
        for many in range(challenge.needs + 1)
    ]
    items.append(Submenu("Set the successes", successes))
    if challenge.shared:
        items.append(Submenu("Set the failures", _failures(page, challenge, team[0] if team else 0)))
    else:
        each = [Submenu(pc.name, _failures(page, challenge, pc.id)) for pc in page.campaign.pcs_here]
        items.append(Submenu("Set the failures", each))
    edit = partial(forms.set_challenge, page, None, challenge)
    return items + _edit_and_remove(page, edit, "challenges", challenge.name)


def _failures(page: Page, challenge: Challenge, who: int) -> list[Chip]:
    most = page.rules.numbers.most_failures
    now = challenge.failures_of(who)
    return [
        Chip(f"{many} of {most}", page.play_on_click(SetPips(challenge.name, who=who, failures=many)), many == now)
        for many in range(most + 1)
    ]


def of_prepared(page: Page, check: Prepared) -> list[MenuItem]:
    from ...forms import scene as forms

    team = _team(page)
    items: list[MenuItem] = []
    for skill in check.skills if team else ():
        target = page.rules.describe(check.target_of(skill) or page.campaign.scene.target)
        load = page.load_on_click(RollCheck(team, skill, check.name))
        items.append(Chip(f"{_called(page, team)}: {skill}, {target}", load, icon="dices"))
    edit = partial(forms.prepare_check, page, None, check)
    return items + _edit_and_remove(page, edit, "prepared", check.name)


# Hidden things, traps and effects


def of_hidden(page: Page, thing: Concealed) -> list[MenuItem]:
    from ...forms import scene as forms

    team = _team(page)
    party = tuple(pc.id for pc in page.campaign.party)
    items: list[MenuItem] = []
    for skill in finding_skills(page.campaign, thing) if team else ():
        look = page.load_on_click(Look(team, thing.name, skill))
        items.append(Chip(f"Look for it: {_called(page, team)}, with {skill}", look, icon="search"))
    if len(party) > 1:
        items.append(Chip("Look for it: the whole party", page.load_on_click(Look(party, thing.name)), icon="users"))
    if thing.trap and thing.trap.state == "armed" and team:
        disarm = page.load_on_click(Disarm(team[0], thing.name))
        items.append(Chip(f"Disarm it: {_called(page, team[:1])}", disarm, icon="wrench"))
    if thing.trap and (victims := page.session.ids):
        spring = page.load_on_click(Spring(victims, thing.name))
        verb = "Spring it again" if thing.trap.state == "sprung" else "Spring it"
        items.append(Chip(f"{verb} on {_called(page, victims)}", spring, icon="zap"))
    edit = partial(forms.conceal, page, None, thing)
    return items + _edit_and_remove(page, edit, "concealed", thing.name)


def of_effect(page: Page, effect: Effect) -> list[MenuItem]:
    return [Chip("End this effect", page.play_on_click(SetEffect((), effect.name, None)), icon="trash-2")]


# Topics and questions


def of_topic(page: Page, scene: Scene, topic: Topic) -> list[MenuItem]:
    from ...forms import scene as forms

    items: list[MenuItem] = []
    if who := page.session.pc:
        skills = [
            Chip(
                _with_modifier(page, who, skill),
                page.load_on_click(Investigate(who.id, skill, topic.name), "investigation"),
            )
            for skill in investigating(page.campaign)
        ]
        items.append(Submenu(f"Investigate: {who.name}", skills, "search"))
        items.append(Chip("Investigate from a named source…", partial(forms.investigate, page, topic.name)))
    show = show_learned(page, topic) if topic.findings else None
    items.append(Chip("Show the players what they were told", show, icon="monitor"))
    return items + _edit_and_remove(page, open_topic(page, scene, topic), "topics", topic.name, scene.id)


def show_learned(page: Page, topic: Topic) -> Act:
    return page.show_on_click(lambda: sharing.learned(page.campaign, topic.name))


def open_topic(page: Page, scene: Scene, topic: Topic) -> Act:
    return partial(_open_topic, page, scene.id, topic.name)


def _open_topic(page: Page, scene: int, name: str) -> None:
    from ...windows.topic import TopicWindow

    page.open(TopicWindow, scene, name)


def question_skills(campaign: Campaign) -> list[str]:
    """The skills whose set questions are about a place. Those about people belong to the talk."""
    return [skill for skill in campaign.rules.questions if skill != campaign.rules.roles.insight]


def of_questions(page: Page, skill: str, who: Character | None) -> list[Chip]:
    """The set questions, for this PC to ask."""
    if who is None:
        return []
    questions = enumerate(page.rules.questions[skill].texts, 1)
    return [Chip(text, page.load_on_click(Ask(who.id, skill, number), skill)) for number, text in questions]
