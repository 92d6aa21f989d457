"""What is in force on a character, worked out afresh so that it is always current."""

from collections.abc import Iterator

from gmscreen.formatting import day_and_time, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect
from gmscreen.model.scene import Concealed
from gmscreen.names import listed
from gmscreen.rules.travel import FATIGUE

TRAITS = ("away", "ally", "unseen", "deaf", "blind", "distracted", "suspected", "construct", "vehicle")


def hidden_from(campaign: Campaign, hider: Character) -> list[Character]:
    hiding = hider.hiding
    return [enemy for enemy in campaign.enemies(hider) if hiding and enemy.id not in hiding.noticed]


def hiding_state(campaign: Campaign, hider: Character) -> str:
    if hider.hiding is None:
        return "visible"
    if hider.hiding.exposed:
        return "exposed"
    return "visible" if any(enemy.id in hider.hiding.noticed for enemy in campaign.enemies(hider)) else "hidden"


def notices(campaign: Campaign, character: Character, thing: Concealed) -> bool:
    return campaign.rules.notices(campaign.passive(character, campaign.rules.passives[0]), thing.dc)


def describe_effect(effect: Effect) -> str:
    ends = {"scene": " until the scene ends", "rest": " until a rest", "": ""}[effect.until]
    if effect.ends is not None:
        ends = f" until {day_and_time(effect.ends)}"
    return f"{effect.name} {signed(effect.value)} on {listed(effect.skills) or 'everything'}{ends}"


def chips(campaign: Campaign, character: Character) -> Iterator[str]:
    health = character.health
    if character.hiding:
        state = hiding_state(campaign, character)
        yield f"{'Partly hidden' if state == 'visible' else state.title()} {character.hiding.total}"
    if not character.pc and (character.standing.attitude or character.standing.history):
        yield campaign.attitude(character)
    yield from (trait.title() for trait in TRAITS if getattr(character, trait))
    if health.dying:
        yield "Dying"
    yield from (f"{ailment.name} {ailment.stage}" for ailment in health.ailments)
    if health.next_endurance:
        levels = abs(health.next_endurance)
        yield ("Adv." if health.next_endurance > 0 else "Dis.") + (f" ×{levels}" if levels > 1 else "") + " next"
    if health.fatigue:
        yield FATIGUE[health.fatigue].title()
    if health.nonlethal:
        yield f"{health.nonlethal} nonlethal"
    if health.winded:
        yield "Second Wind used"
    if campaign.road.lifts.get(character.id) or campaign.day.sheltered.get(character.id):
        yield "Sheltered"
    yield from (f"{effect.name} {signed(effect.value)}" for effect in character.effects)
    yield from (f"{asked.skill} asked" for asked in campaign.asked if asked.who == character.id)
