"""A character's states as badges, and the menus of a badge and of a character, for any panel that shows them.

The menus' modules are imported on use, to keep them out of the window's first paint.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect
from gmscreen.model.hiding import hiding_state
from gmscreen.model.status import TRAITS, death_saves, describe_effect, describe_symptom, effect_chip
from gmscreen.model.turns import fights_the_party
from gmscreen.rules.health import Ailment
from gmscreen.rules.life import FAILED_SAVES, MADE_SAVES

from .buttons import MenuItem
from .page import Page

BadgeKind = Literal[
    "life", "hiding", "ailment", "condition", "effect", "attitude", "trait", "health", "concentration", "note"
]
TRAIT_TIPS = {
    "away": "Left out of the party’s rolls, marches and meals",
    "ally": "An NPC on the party’s side",
    "unseen": "The players do not know of this NPC, so nothing shown to them counts it",
    "deaf": "Cannot hear a hider",
    "blind": "Cannot see a hider",
    "distracted": "Is less likely to notice a hider",
    "construct": "A made creature, such as a golem",
    "vehicle": "A cart, a ship or the like, which keeps no watch",
    "suspected": "The watchers are wary",
}


class Badge(NamedTuple):
    """One state of a character. `about` is its kind, and `name` says which ailment, effect or trait it is."""

    text: str
    tone: str
    about: BadgeKind
    name: str = ""
    tip: str = ""
    brief: str = ""  # a shorter text, for where `text` does not fit


def badges(campaign: Campaign, who: Character) -> list[Badge]:
    """Everything unusual about a character except hit points, the most urgent first."""
    if who.health.life == "dead":  # The rest is kept, and shows again if it is brought back.
        return [*_life(campaign, who), *_traits(who)]
    found = [*_life(campaign, who), *_hiding(campaign, who)]
    found += [_ailment(campaign, ailment) for ailment in who.health.ailments]
    newest = {effect.name: effect for effect in who.effects}
    found += [_effect(campaign, effect) for effect in newest.values()]
    if who.concentration:
        spell = who.concentration.spell
        found.append(Badge(f"Concentrating: {spell}", "muted", "concentration", spell, brief="Concentrating"))
    found += [Badge(label, "weak", "health") for label in campaign.rules.health.labels(who.health)]
    if not who.pc and (who.standing.attitude or who.standing.history) and not fights_the_party(campaign, who):
        attitude = campaign.attitude(who)
        found.append(Badge(attitude, campaign.rules.talk.tone(attitude), "attitude", tip="Attitude to the party"))
    return [*found, *_traits(who), *_notes(campaign, who)]


def fight_badges(campaign: Campaign, who: Character) -> list[Badge]:
    """The badges for the turn order, which has room for few: what bears on a turn comes before what lasts for days."""

    def rank(badge: Badge) -> int:
        if badge.about in ("life", "hiding", "condition") or (badge.about, badge.tone) == ("health", "failure"):
            return 0
        if badge.about == "effect" and badge.tone == "weak":
            return 1
        return {"effect": 2, "concentration": 2, "health": 3}.get(badge.about, 4)

    return sorted((badge for badge in badges(campaign, who) if badge.about != "attitude"), key=rank)


def badge_menu(page: Page, who: Character, badge: Badge) -> list[MenuItem]:
    """What can be done about one state: treat an ailment, end a condition, stabilise the dying."""
    from .state_menus import state_items

    return list(state_items(page, who, badge))


def character_menu(page: Page, who: Character) -> list[MenuItem]:
    """Everything that can be done to a character, with a submenu for each of the badges."""
    from .character_menus import items_for_one

    return list(items_for_one(page, who))


def _life(campaign: Campaign, who: Character) -> Iterator[Badge]:
    life = who.health.life
    if life != "up":
        word = life.capitalize()
        saves = death_saves(who.health.count(MADE_SAVES), who.health.count(FAILED_SAVES)) if life == "dying" else ""
        tone = {"dying": "failure", "dead": "muted"}.get(life, "weak")
        yield Badge(f"{word} · {saves}" if saves else word, tone, "life", life, brief=word)
    elif campaign.rules.life.knocked_out(who.body):
        yield Badge("Knocked out", "failure", "health", tip="Nonlethal damage exceeds the hit points", brief="Out")


def _hiding(campaign: Campaign, who: Character) -> Iterator[Badge]:
    position = campaign.position(who)
    if position.hiding:
        state = hiding_state(campaign, who)
        tone = "strong" if state == "hidden" else "weak"
        word = state.capitalize()
        yield Badge(f"{word} {position.hiding.total}", tone, "hiding", brief=word)
    if position.suspected:
        yield _trait("suspected")._replace(tone="weak")


def _ailment(campaign: Campaign, ailment: Ailment) -> Badge:
    # Beside a numbered name, a bare stage would read as another number.
    text = f"{ailment.name}, stage {ailment.stage}" if ailment.name[-1].isdigit() else f"{ailment.name} {ailment.stage}"
    lines = [f"{ailment.kind.capitalize()} at stage {ailment.stage}, {campaign.rules.describe(ailment.target)}"]
    if ailment.symptom:
        lines.append(describe_symptom(ailment.symptom))
    if ailment.treated:
        lines.append("Treated")
    if ailment.due:
        lines.append("A recovery check is due")
        return Badge(f"{text} · due", "failure", "ailment", ailment.name, "\n".join(lines), f"{ailment.name}!")
    return Badge(text, "weak", "ailment", ailment.name, "\n".join(lines), ailment.name)


def _effect(campaign: Campaign, effect: Effect) -> Badge:
    about = describe_effect(effect)
    if effect.condition:
        if condition := campaign.rules.conditions.get(effect.name.lower()):
            about = f"{about}: {condition.text}"
        return Badge(effect_chip(effect), "weak", "condition", effect.name, about, effect.name)
    is_penalty = effect.ongoing is not None or (effect.dice.sign if effect.dice else effect.value) < 0
    return Badge(effect_chip(effect), "weak" if is_penalty else "moderate", "effect", effect.name, about, effect.name)


def _traits(who: Character) -> list[Badge]:
    return [_trait(trait) for trait in TRAITS if getattr(who, trait)]


def _trait(trait: str) -> Badge:
    return Badge(trait.title(), "muted", "trait", trait, TRAIT_TIPS[trait])


def _notes(campaign: Campaign, who: Character) -> Iterator[Badge]:
    if who.id in campaign.road.hindered:
        yield Badge("Disadvantage this hour", "weak", "note", brief="Hindered")
    if campaign.road.lifts.get(who.id) or campaign.day.sheltered.get(who.id):
        yield Badge("Sheltered", "moderate", "note", tip="Helped against the weather")
    for asked in campaign.scene.asked:
        if asked.who == who.id:
            yield Badge(f"{asked.skill} asked", "muted", "note", tip=asked.question, brief="Asked")
