"""What a line answers, for a person (`text`) and for a program. These keys are public, and only ever grow."""

import msgspec

from gmscreen.commands.verb import Answer
from gmscreen.formatting import amount, count, day_and_time, signed
from gmscreen.game import Game
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.log import Event
from gmscreen.model.status import chips, hiding_state, notices
from gmscreen.odds.question import Odds
from gmscreen.players import cards


def happened(event: Event) -> Answer:
    """The answer to a request that was carried out."""
    rolls = [
        {
            "who": roll.who,
            "skill": roll.skill,
            "total": roll.total,
            "outcome": roll.outcome.lower() or None,
            "faces": roll.faces,
        }
        for roll in event.rolls
    ]
    answer: Answer = {"text": event.text, "rolls": rolls}
    if event.edge is not None:
        answer["edge"] = event.edge
    if event.facts is not None:
        answer["facts"] = [{"text": fact.text, "true": fact.true} for fact in event.facts]
        answer["true_facts"] = sum(fact.true for fact in event.facts)
    if event.tally:
        answer["challenge"] = msgspec.structs.asdict(event.tally)
    return answer


def odds(found: Odds) -> Answer:
    """The answer to a question: an exact fraction for each outcome that can happen."""
    chances = {outcome: str(chance) for outcome, chance in found.chances.items() if chance}
    return {"text": found.text, "odds": chances}


def character(campaign: Campaign, who: Character) -> Answer:
    """The answer to `status WHO`."""
    health = who.health
    noticed = [thing.name for thing in campaign.scene.concealed if notices(campaign, who, thing)]
    status = {
        "hiding": hiding_state(campaign, who),
        "stealth": who.hiding.total if who.hiding else None,
        "attitude": None if who.pc else campaign.attitude(who).lower(),
        "progress": who.standing.progress,
        "next_endurance": health.next_endurance,
        "ailments": {ailment.name: ailment.stage for ailment in health.ailments},
        "notices": noticed,
        "fatigue": health.fatigue,
        "nonlethal": health.nonlethal,
    }
    return {"text": _character_text(campaign, who, noticed), "status": status}


def _character_text(campaign: Campaign, who: Character, noticed: list[str]) -> str:
    rules = campaign.rules
    passives = [f"passive {skill} {campaign.passive(who, skill)}" for skill in rules.passives]
    skills = [f"{skill} {signed(rules.total(who.sheet, skill))}" for skill in sorted(who.sheet.skills)]
    states = [] if who.pc else [campaign.attitude(who)]
    states += chips(campaign, who)
    parts = [", ".join(passives), ", ".join(skills), ", ".join(dict.fromkeys(states))]
    if noticed:
        parts.append(f"notices {', '.join(noticed)}")
    return f"{who.name}: {'; '.join(part for part in parts if part)}"


def overall(game: Game) -> Answer:
    """The answer to `status` alone."""
    campaign = game.campaign
    road = campaign.road
    scene = campaign.scene
    status = {
        "supplies": int(road.supplies) if road.supplies % 1 == 0 else road.supplies,
        "hours": road.hours,
        "lost": road.lost,
        "cast": len(campaign.cast),
        "entries": game.entries,
        "miles": road.miles,
        "scene": scene.name,
    }
    present = ", ".join(who.name for who in campaign.present) or "nobody"
    text = (
        f"{campaign.name} ({campaign.rules.title}), {day_and_time(campaign.clock)}\n"
        f"{scene.name}, {campaign.rules.describe(scene.target)}: {present}\n"
        f"{count(road.hours, 'hour')} marched, {count(road.miles, 'mile')}, supplies {amount(road.supplies)}"
    )
    if road.lost:
        text += ", lost"
    return {"text": text, "status": status}


def players(card: cards.Card) -> Answer:
    """The answer that says what the player window shows."""
    shown = msgspec.to_builtins(card)
    kind = "a blank card" if card == cards.Blank() else shown["card"]
    return {"text": f"The players see: {kind}", "players": shown}
