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
    answer: Answer = {
        "text": event.text,
        "rolls": [
            {"who": r.who, "skill": r.skill, "total": r.total, "outcome": r.outcome.lower() or None, "faces": r.faces}
            for r in event.rolls
        ],
    }
    if event.edge is not None:
        answer["edge"] = event.edge
    if event.facts is not None:
        answer["facts"] = [{"text": fact.text, "true": fact.true} for fact in event.facts]
        answer["true_facts"] = sum(fact.true for fact in event.facts)
    if event.tally:
        answer["challenge"] = msgspec.structs.asdict(event.tally)
    return answer


def odds(found: Odds) -> Answer:
    return {"text": found.text, "odds": {outcome: str(chance) for outcome, chance in found.chances.items() if chance}}


def character(campaign: Campaign, who: Character) -> Answer:
    rules, health = campaign.rules, who.health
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
    said = (
        ", ".join(f"passive {skill} {campaign.passive(who, skill)}" for skill in rules.passives),
        ", ".join(f"{skill} {signed(rules.total(who.sheet, skill))}" for skill in sorted(who.sheet.skills)),
        ", ".join(dict.fromkeys((*([] if who.pc else [campaign.attitude(who)]), *chips(campaign, who)))),
        f"notices {', '.join(noticed)}" if noticed else "",
    )
    return {"text": f"{who.name}: {'; '.join(filter(None, said))}", "status": status}


def overall(game: Game) -> Answer:
    campaign = game.campaign
    road, scene = campaign.road, campaign.scene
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
    return {"text": text + ", lost" * road.lost, "status": status}


def players(card: cards.Card) -> Answer:
    shown = msgspec.to_builtins(card)
    return {"text": f"The players see: {'a blank card' if card == cards.Blank() else shown['card']}", "players": shown}
