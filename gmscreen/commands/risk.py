"""The answer to `? fight`. The risk's modules are imported only when it is asked, since they bring NumPy."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from gmscreen import exact
from gmscreen.commands.meaning import Answer
from gmscreen.formatting import count, percent
from gmscreen.game import Game
from gmscreen.model.campaign import Campaign

if TYPE_CHECKING:
    from gmscreen.advice.risk.forecast import SampledFights
    from gmscreen.advice.risk.report import FightRisk

_ALWAYS_ASSUMED = "Only damage counts. Nobody heals another, moves or flees. An area catches two."


def answer(game: Game) -> Answer:
    from gmscreen.advice.risk.report import fight_risk

    campaign = game.campaign
    risk = fight_risk(campaign, campaign.live, game.library)
    game.asked_about_the_fight()
    budget = risk.budget
    return {
        "text": "\n".join(_lines(campaign, risk)),
        "odds": _shares(risk.forecast.spread),
        "ganged": _shares(risk.forecast.ganged),
        "worst": {each.who.name: [exact.write(chance) for chance in each.drops] for each in risk.worst},
        "budget": {**budget.figures, "rating": budget.rating} if budget else None,
        "assumptions": list(risk.assumptions),
        "left_out": list(risk.left_out),
    }


def _shares(sample: "SampledFights") -> Answer:
    """Each is a fraction of the fights played, written as any other odds are."""
    return {
        name: exact.write(Fraction(round(share * sample.fights), sample.fights))
        for name, share in (("won", sample.won), ("lost", sample.lost))
    }


def _lines(campaign: Campaign, risk: "FightRisk") -> Iterator[str]:
    yield "Exact: if every enemy goes for one PC, the chance of 0 hit points after 1, 2 and 3 turns"
    for who, drops in risk.worst:
        yield f"  {who.name}: {', '.join(map(percent, drops)) or 'too many hit points and blows to count'}"
    spread, ganged = risk.forecast.spread, risk.forecast.ganged
    whole = "the rest of the fight" if campaign.scene.fight else "the fight"
    yield f"Sampled: {whole}, played {spread.fights:,} times each way, good to about {count(spread.step, 'point')}"
    yield f"  If they spread their blows, {_outcome(campaign, spread)}"
    yield f"  If they gang up, {_outcome(campaign, ganged)}"
    if risk.budget:
        yield f"By the book: {risk.budget.summary}. {risk.budget.detail}"
    yield f"Assumed: {' '.join((_ALWAYS_ASSUMED, *risk.assumptions))}"
    if risk.left_out:
        yield f"Left out: {'; '.join(risk.left_out)}."


def _outcome(campaign: Campaign, sample: "SampledFights") -> str:
    text = f"the party wins {sample.percent(sample.won)}, in about {count(max(1, round(sample.rounds)), 'round')}."
    if sample.rounded(sample.stalemate):
        text += f" Nobody wins {sample.percent(sample.stalemate)}."
    drops = (f"{campaign.cast[who].name} {sample.percent(share)}" for who, share in sample.drops.items())
    return f"{text} Who drops: {', '.join(drops)}."
