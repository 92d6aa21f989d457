"""What is in force on a character, worked out afresh so that it is always current."""

from collections.abc import Iterator

from gmscreen.formatting import count, day_and_time, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect
from gmscreen.model.hiding import hiding_state
from gmscreen.model.scene import Prepared, Scene
from gmscreen.names import either, listed
from gmscreen.rules.health import DAMAGE_TAKEN, TEMPORARY, Symptom
from gmscreen.rules.life import FAILED_SAVES, MADE_SAVES

# The switches of a character, by the names of their fields.
TRAITS = ("away", "ally", "unseen", "deaf", "blind", "distracted", "construct", "vehicle")


def best_skill(campaign: Campaign, characters: list[Character], check: Prepared) -> str:
    """The skill of a prepared check at which these characters together most exceed its target."""

    def lead(skill: str) -> int:
        needed = campaign.rules.thresholds(check.target_of(skill) or campaign.scene.target)[0]
        return sum(campaign.modifier(who, skill) - needed for who in characters)

    return max(check.skills, key=lead)


def describe_ways(campaign: Campaign, scene: Scene, check: Prepared) -> str:
    """Such as “Climb or Jump, DC 15”, or “Open Lock, DC 22; Strength, DC 23”."""
    by_target: dict[str, list[str]] = {}
    for skill in check.skills:
        by_target.setdefault(campaign.rules.describe(check.target_of(skill) or scene.target), []).append(skill)
    return "; ".join(f"{either(skills)}, {target}" for target, skills in by_target.items())


def time_left(effect: Effect) -> str:
    """How long an effect that counts turns has left, in words."""
    if effect.countdown is None:
        return ""
    if effect.countdown.at_its_end:
        return "one more turn" if effect.countdown.times else "this turn"
    return count(effect.countdown.times, "round")


def effect_worth(effect: Effect) -> str:
    """Such as “+2” or “+1d4”."""
    if effect.dice is None:
        return signed(effect.value)
    return f"{signed(effect.dice.sign)[0]}{effect.dice.count}d{effect.dice.sides}"


def effect_chip(effect: Effect) -> str:
    has_worth = not effect.condition and (effect.value or effect.dice)
    name = f"{effect.name} {effect_worth(effect)}" if has_worth else effect.name
    return " · ".join(filter(None, (name, time_left(effect), "save ends" if effect.save else "")))


def hit_points(character: Character) -> str:
    """Such as “13 of 31” or “7 damage”. It is empty for one who has neither hit points nor wounds."""
    body = character.body
    taken = character.health.count(DAMAGE_TAKEN)
    if body.hit_points is None:
        text = f"{taken} damage" if taken else ""
    else:
        text = f"{body.hit_points} of {body.max_hit_points}".replace("-", "−")
    temporary = character.health.count(TEMPORARY)
    return f"{text} +{temporary}".strip() if temporary else text


def death_saves(successes: int, failures: int) -> str:
    """Such as “1 success · 2 failures” or “2 failed saves”. It is empty before there are any."""
    if not successes:
        return count(failures, "failed save") if failures else ""
    return f"{count(successes, 'success', 'successes')} · {count(failures, 'failure')}"


def describe_effect(effect: Effect) -> str:
    if effect.countdown:
        ends = f" for {time_left(effect)}"
    elif effect.ends is not None:
        ends = f" until {day_and_time(effect.ends)}"
    else:
        ends = {"scene": " until the scene ends", "rest": " until a rest", "": ""}[effect.until]
    if effect.save:
        ends += " (save ends)"
    if effect.condition or effect.ongoing:
        return f"{effect.name}{ends}"
    return f"{effect.name} {effect_worth(effect)} on {listed(effect.skills) or 'everything'}{ends}"


def describe_symptom(symptom: Symptom) -> str:
    if not symptom.value:
        return symptom.text
    effect = f"{signed(symptom.value)} on {listed(symptom.skills) or 'everything'}"
    return f"{symptom.text} ({effect})" if symptom.text else effect


def chips(campaign: Campaign, character: Character, *, wounds: bool = True) -> Iterator[str]:
    """Short labels for everything unusual about a character."""
    position = campaign.position(character)
    if position.hiding:
        yield f"{hiding_state(campaign, character).capitalize()} {position.hiding.total}"
    has_attitude = character.standing.attitude or character.standing.history
    if has_attitude and not character.pc and character.health.life != "dead":
        yield campaign.attitude(character)
    for trait in TRAITS:
        if getattr(character, trait):
            yield trait.title()
    if position.suspected:
        yield "Suspected"
    if character.health.life != "up":
        yield character.health.life.capitalize()
    elif campaign.rules.life.knocked_out(character.body):
        yield "Knocked out"
    if wounds and (character.health.count(DAMAGE_TAKEN) or character.health.count(TEMPORARY)):
        yield hit_points(character)
    if saves := death_saves(character.health.count(MADE_SAVES), character.health.count(FAILED_SAVES)):
        yield saves
    # Beside a numbered name, a bare stage would read as another number.
    numbered = any(ailment.name[-1:].isdigit() for ailment in character.health.ailments)
    for ailment in character.health.ailments:
        if numbered:
            yield f"{ailment.name}, stage {ailment.stage}"
        else:
            yield f"{ailment.name} {ailment.stage}"
    if character.id in campaign.road.hindered:
        yield "Dis. this hour"
    yield from campaign.rules.health.labels(character.health)
    if campaign.road.lifts.get(character.id) or campaign.day.sheltered.get(character.id):
        yield "Sheltered"
    if character.concentration:
        yield f"Concentrating on {character.concentration.spell}"
    for effect in character.effects:
        yield effect_chip(effect)
    for asked in campaign.scene.asked:
        if asked.who == character.id:
            yield f"{asked.skill} asked"
