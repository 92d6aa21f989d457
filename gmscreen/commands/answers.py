"""The answers to typed lines: `text` for a person, and other keys for scripts. Keys are public, so only add them."""

import msgspec

from gmscreen import exact
from gmscreen.commands.meaning import Answer
from gmscreen.features.fight.uses import tallies
from gmscreen.formatting import amount, count, day_and_time, signed
from gmscreen.game import Game
from gmscreen.history.replay import Revision
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import GroupJudged
from gmscreen.model.changes.stealth import AttackEdge
from gmscreen.model.changes.tasks import FactsDealt, Tally
from gmscreen.model.changes.traps import TrapNow
from gmscreen.model.character import Character
from gmscreen.model.hiding import hiding_state
from gmscreen.model.log import Entry
from gmscreen.model.status import chips
from gmscreen.model.traps import notices
from gmscreen.model.turns import acting, fighters
from gmscreen.narration.events import in_full
from gmscreen.odds.question import Odds
from gmscreen.players import cards, sharing
from gmscreen.rules.health import EXHAUSTION, FATIGUE, NONLETHAL, PENDING_ADVANTAGE


def happened(entry: Entry) -> Answer:
    """The answer to a request that was carried out."""
    event = entry.event
    rolls = [
        {
            "who": roll.who.name,
            "skill": roll.skill,
            "total": roll.total,
            "outcome": roll.outcome.key if roll.outcome else None,
            "faces": roll.faces,
        }
        for roll in event.rolls
    ]
    answer: Answer = {"text": in_full(event), "rolls": rolls, "entry": entry.number}
    if attack := event.first_of(AttackEdge):
        answer["edge"] = attack.edge
    if judged := event.first_of(GroupJudged):
        answer["group"] = "success" if judged.success else "failure"
    if dealt := event.first_of(FactsDealt):
        answer["facts"] = [{"text": fact.text, "true": fact.true} for fact in dealt.facts]
        answer["true_facts"] = sum(fact.true for fact in dealt.facts)
    if trap := event.first_of(TrapNow):
        answer["trap"] = trap.state
    if tally := event.first_of(Tally):
        answer["challenge"] = {"successes": tally.successes, "failures": tally.failures, "state": tally.state}
    return answer


def revised(entry: Entry, revision: Revision) -> Answer:
    """The answer to a correction has the rolls of the corrected entry, as it now stands."""
    told = entry if revision.target.number in revision.dropped else revision.target
    return {**happened(told), "text": in_full(entry.event), "entry": entry.number, "dropped": revision.dropped}


def odds(found: Odds) -> Answer:
    """The answer to a question: an exact fraction for each outcome that can happen."""
    chances = {outcome: exact.write(chance) for outcome, chance in found.chances.items() if chance}
    answer: Answer = {"text": found.text, "odds": chances}
    if found.damage is not None and found.drops is not None:
        answer |= {"damage": exact.write(found.damage), "drops": exact.write(found.drops)}
    if found.dies is not None:
        answer["dies"] = exact.write(found.dies)
    return answer


def character(campaign: Campaign, who: Character) -> Answer:
    """The answer to `status WHO`."""
    health = who.health
    hiding = campaign.position(who).hiding
    state = hiding_state(campaign, who)
    noticed = [thing.name for thing in campaign.scene.concealed if notices(campaign, who, thing)]
    status = {
        "hiding": state,
        "stealth": hiding.total if hiding else None,
        "attitude": None if who.pc else campaign.attitude(who).lower(),
        "progress": who.standing.progress,
        "next_endurance": health.count(PENDING_ADVANTAGE) + campaign.road.hindered.get(who.id, 0),
        "ailments": {ailment.name: ailment.stage for ailment in health.ailments},
        "notices": noticed,
        "fatigue": health.count(FATIGUE),
        "nonlethal": health.count(NONLETHAL),
        "hp": who.body.hit_points,
        "life": health.life,
        "conditions": [condition.name.lower() for condition in campaign.conditions(who)],
        "powers": {tally.name: tally.left for tally in tallies(campaign, who)},
        "concentrating": who.concentration.spell if who.concentration else None,
        "deals": who.deals,
        "exhaustion": health.count(EXHAUSTION),
        "passives": {skill: campaign.passive(who, skill) for skill in campaign.rules.skills_of(who.sheet)},
    }
    return {"text": _character_text(campaign, who, noticed), "status": status}


def _character_text(campaign: Campaign, who: Character, noticed: list[str]) -> str:
    rules = campaign.rules
    passives = [f"passive {skill} {campaign.passive(who, skill)}" for skill in rules.passives]
    skills = [f"{skill} {signed(rules.total(who.sheet, skill))}" for skill in sorted(who.sheet.skills)]
    states = [] if who.pc else [campaign.attitude(who)]
    states += chips(campaign, who)
    states += [f"{tally.name} {tally.left}/{tally.most}" for tally in tallies(campaign, who)]
    if who.pc and who.deals is not None:
        states.append(f"deals {who.deals}")
    parts = [", ".join(passives), ", ".join(skills), ", ".join(dict.fromkeys(states))]
    if noticed:
        parts.append(f"notices {', '.join(noticed)}")
    return f"{who.name}: {'; '.join(part for part in parts if part)}"


def _fight(campaign: Campaign) -> Answer | None:
    fight = campaign.scene.fight
    if fight is None:
        return None
    who = acting(campaign)
    order = [campaign.cast[fighter.who].name for fighter in fighters(campaign)]
    return {"round": fight.round, "turn": who.name if who else None, "order": order}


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
        "fight": _fight(campaign),
        "here": [pc.name for pc in campaign.pcs_here],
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
    if isinstance(card, cards.MapCard):
        card = cards.MapCard(card.frame)  # Its pixels are megabytes that no script wants.
    shown = msgspec.to_builtins(card)
    kind = "a blank card" if card == cards.BlankCard() else shown["card"]
    text = f"The players see: {kind}"
    if isinstance(card, cards.FactsCard) and sharing.UNFILLED in card.texts:
        text += ". Some wait until you have filled in every blank that was dealt with them."
    return {"text": text, "players": shown}
