"""The players' card of one roll with and without each option, such as advantage or aid."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gmscreen import exact
from gmscreen.advice.variations import variations
from gmscreen.engine.approach import Approach
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import Question, ask
from gmscreen.players import cards, sharing
from gmscreen.players.secrets import PublicRoll, public_roll
from gmscreen.players.texts import comments_removed


@comments_removed
def options(campaign: Campaign, question: Question) -> cards.OddsCard | cards.CurvesCard:
    """The card with a bar for each option, or a curve for each where the target is secret."""
    as_set = sharing.odds(campaign, question)
    if not isinstance(question.request, Rolling) or not question.request.has_choice_of_roller:
        return as_set
    public = public_roll(campaign, question.request, question.force)
    if not public.plan.rollers:
        return as_set
    bars = []
    curves = []
    about = public.plan.rollers[0].who.name
    for name, varied in _varied(public, question):
        with suppress(Refusal):  # An option that the rules forbid is left out.
            card = sharing.odds(public.campaign, varied)
            if isinstance(card, cards.CurvesCard):
                curves.append(replace(card.curves[0], who=name))
            elif card.by_roller:
                bars.append(replace(card.bars[0], who=name))
            else:
                found = ask(public.campaign, varied.request, varied.times, varied.force)
                works = cards.Share("yes", exact.write(found.headline), found.event.capitalize(), "strong")
                fails = cards.Share("no", exact.write(1 - found.headline), "Otherwise", "failure")
                bars.append(cards.Bar(name, "", (fails, works), works.chance))
                about = card.bars[0].who
    if isinstance(as_set, cards.CurvesCard):
        return replace(as_set, subtitle=f"{about} · {as_set.subtitle}", curves=tuple(curves))
    meaning = as_set.subtitle if as_set.by_roller else "the chance with each option"
    return cards.OddsCard(as_set.title, f"{about} · {meaning}", tuple(bars), by_roller=True) if bars else as_set


def _varied(public: PublicRoll, question: Question) -> Iterator[tuple[str, Question]]:
    """Each option's name and question. They come from the public roll, or the list could tell of a secret helper."""
    now = public.request.approach
    seen: list[Approach] = []
    for name, option in variations(public.campaign, public.plan.rollers[0], now):
        approach = replace(option, target=now.target, opponents=now.opponents, secret=now.secret)
        if approach not in seen:
            request = replace(public.request, approach=approach)
            yield name, Question(request, question.times, force=question.force and not seen)
            seen.append(approach)
