"""Choices for the players, worked out from what they may know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import exact
from gmscreen.advice.choices import NamedPlan, course, played_kindly, step_titles
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.campaign_record import THE_PARTY
from gmscreen.model.character import Character
from gmscreen.model.secrecy import secret_ids
from gmscreen.names import listed
from gmscreen.odds.plans import is_rolled_by_enemies, plan_odds
from gmscreen.odds.question import Question
from gmscreen.players import cards
from gmscreen.players.secrets import public_approach, public_campaign
from gmscreen.players.texts import comments_removed, public_text

_MOST_NAMED = 2


class _Step(NamedTuple):
    question: Question
    label: str
    who: tuple[Character, ...] = ()
    is_rolled_by_enemies: bool = False
    is_secret: bool = False  # They know of it, but not what it takes.


def choices(campaign: Campaign, courses: Sequence[NamedPlan], title: str = "") -> cards.ChoicesCard:
    options = tuple(filter(None, (option(campaign, each) for each in courses)))
    if not options:
        raise Refusal("There is no choice here that the players know of.")
    return cards.ChoicesCard(public_text(title) or "What do you do?", tuple(_numbered_if_alike(options)))


def of_the_scene(campaign: Campaign) -> cards.ChoicesCard:
    scene = campaign.scene
    return replace(choices(campaign, [course(campaign, each) for each in scene.choices], scene.dilemma), follows=True)


def _numbered_if_alike(options: Sequence[cards.ChoiceOption]) -> Iterator[cards.ChoiceOption]:
    """Number the rows that would read alike."""
    alike = Counter((each.name, each.about) for each in options)
    seen: Counter[tuple[str, str]] = Counter()
    for each in options:
        words = (each.name, each.about)
        seen[words] += 1
        yield replace(each, name=f"{each.name} ({seen[words]})") if alike[words] > 1 else each


@comments_removed
def option(campaign: Campaign, plan: NamedPlan) -> cards.ChoiceOption | None:
    """One plan as a row of the card, or None if the players know of none of its steps."""
    public = public_campaign(campaign)
    steps = _known_steps(campaign, public, plan.steps)
    if not steps:
        return None
    name = (
        public_text(plan.name)
        or ", then ".join(step.label for step in steps if not step.is_rolled_by_enemies)
        or steps[0].label
    )
    rollers = short_names(public, [who for step in steps if not step.is_rolled_by_enemies for who in step.who])
    about = " · ".join(filter(None, (rollers, count(len(steps), "step") if len(steps) > 1 else "")))
    if not any(step.is_secret for step in steps):
        with suppress(Refusal):
            odds = plan_odds(public, [step.question for step in steps])
            shares = [_share("done", odds.done, _success_label(public, steps[-1]), "strong")]
            for number, (step, chance) in enumerate(zip(steps, odds.wrong, strict=True), 1):
                if chance:
                    label = _failure_label(public, step, alone=len(steps) == 1)
                    shares.append(_share(str(number), chance, label, "weak" if number % 2 else "failure"))
            return cards.ChoiceOption(name, about, exact.write(odds.done), tuple(shares))
    return cards.ChoiceOption(name, about, "", ())


def short_names(public: Campaign, characters: Sequence[Character]) -> str:
    """Name these characters. A crowd is counted, since a long list cannot be read from across the room."""
    names = {who.id: who.name for who in characters}
    if len(names) > 1 and set(names) == {pc.id for pc in public.party}:
        return THE_PARTY
    if len(names) > _MOST_NAMED:
        return f"{characters[0].name} and {len(names) - 1} more"
    return listed(names.values())


def _success_label(public: Campaign, last: _Step) -> str:
    request = last.question.request
    return request.success_label(public) if isinstance(request, Rolling) else "It works"


def _failure_label(public: Campaign, step: _Step, *, alone: bool) -> str:
    request = step.question.request
    if step.is_rolled_by_enemies:
        return f"Caught by {short_names(public, step.who)}"
    if isinstance(request, Rolling) and (label := request.failure_label(public)):
        return label
    return "It fails" if alone else f"Fails at {step.label}"


def _share(key: str, chance: Fraction, label: str, tone: str) -> cards.Share:
    return cards.Share(key, exact.write(chance), label, tone)


def _known_steps(campaign: Campaign, public: Campaign, steps: Sequence[Question]) -> list[_Step]:
    """The steps that the players know of: none that needs a secret NPC, or is about a trap that nobody has found."""
    secret = secret_ids(campaign)
    known = []
    for step in steps:
        with suppress(Refusal):
            request = step.request
            if isinstance(request, Rolling):
                request = _without_secret_npcs(campaign, request, secret)
            found = _described(public, replace(step, request=request))
            public = played_kindly(public, request)
            known.append(found)
    return known


def _without_secret_npcs(campaign: Campaign, roll: Rolling, secret: set[int]) -> Rolling:
    approach = public_approach(campaign, roll.approach, secret).unthrown()
    if roll.approach.opponents and not approach.opponents:
        raise Refusal("It is against nobody whom they know of.")
    if not roll.is_known_to_players(campaign):
        raise Refusal("They do not know that it could be tried.")
    return replace(roll.without_rollers(secret), approach=approach)


def _described(public: Campaign, step: Question) -> _Step:
    roll = step.request
    if not isinstance(roll, Rolling):
        return _Step(step, step_titles(public, [step])[0] if roll.is_public else "…")
    plan = roll.plan(public, planning(force=True))
    by_enemy = is_rolled_by_enemies(public, roll)
    is_secret = plan.secret_target or bool(roll.approach.secret) or (plan.secret and not by_enemy)
    skills = listed(dict.fromkeys(attempt.check.skill for attempt in plan.rollers))
    label = skills if is_secret else _step_label(public, roll, step.times, skills)
    who = tuple(public.character(each) for each in roll.rollers(public))
    return _Step(step, label or "Move", who, by_enemy, is_secret)


def _step_label(public: Campaign, roll: Rolling, times: int, skills: str) -> str:
    """A step's label: what is tried, and how."""
    parts = [roll.public_label(public, times) or skills or "Move"]
    if roll.approach.take:
        parts.append(f"taking {roll.approach.take}")
    if roll.approach.helpers:
        parts.append("with help")
    return ", ".join(parts)
