"""The oracle: it plays every face of every die through the real requests, and knows nothing of `gmscreen.odds`."""

from collections import Counter
from fractions import Fraction
from math import prod

import msgspec
from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.initiative import JoinFight, StartFight
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.tasks.challenges import TryChallenge
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.travel.march import March
from gmscreen.model.draws import Role
from gmscreen.model.hiding import hiding_state


class EveryFace(Dice):
    """Shows the faces that it is given and then 1s, and notes the sides of each die that was thrown."""

    def __init__(self, faces):
        super().__init__(None)
        self.faces = list(faces)
        self.sides = []

    def _faces(self, wanted):
        if wanted.role is Role.ORDER:  # A shuffle of facts is not a die, and decides no outcome.
            return tuple(range(wanted.count))
        start = len(self.sides)
        self.sides += [wanted.sides] * wanted.count
        self.faces += [1] * (len(self.sides) - len(self.faces))
        return tuple(self.faces[start : len(self.sides)])


def every_throw(campaign, request):
    """What comes of playing the request with each way that its dice can fall, and the chance of that."""
    waiting = [[]]
    while waiting:
        given = waiting.pop()
        dice = EveryFace(given)
        after, event = request.play(campaign, Context(dice))
        yield after, event, Fraction(1, prod(dice.sides))
        for place in range(len(given), len(dice.sides)):
            waiting += [[*dice.faces[:place], face] for face in range(2, dice.sides[place] + 1)]


def in_a_row(campaign, times, request_for, score):
    """The chance of each (campaign, scores) after so many plays, or when there is no more to play.

    `request_for` gives the next request, or None. `score` gives the numbers that an event adds to the scores.
    """
    campaigns = {b"": campaign}
    throws = {}
    going = {(b"", ()): Fraction(1)}
    for turn in range(times):
        following = Counter()
        for (state, scores), chance in going.items():
            request = request_for(campaigns[state], scores)
            if request and state not in throws:
                throws[state] = Counter()
                if turn and isinstance(request, Rolling):
                    request = request.unthrown()
                try:
                    for after, event, likely in every_throw(campaigns[state], request):
                        key = msgspec.json.encode(after.with_road(ledger=()))  # or no two hours would be alike
                        campaigns[key] = after
                        throws[state][key, tuple(score(event))] += likely
                except Refusal:
                    assert turn
                    assert not throws[state]
            if not request or not throws[state]:
                yield campaigns[state], scores, chance
                continue
            for (key, new), likely in throws[state].items():
                following[key, tuple(sorted(scores + new))] += chance * likely
        going = following
    for (state, scores), chance in going.items():
        yield campaigns[state], scores, chance


def passes(event):
    return [roll.succeeded for roll in event.rollers]


def played_out(campaign, request, times):
    """Each outcome that the question asks about, with a chance that it has."""

    def row(score=passes, stop=lambda scores: False):
        return in_a_row(campaign, times, lambda _, scores: None if stop(scores) else request, score)

    if isinstance(request, RollDice):
        return [(sum(totals), chance) for _, totals, chance in row(lambda event: [event.rolls[0].total])]
    if isinstance(request, Talk) and campaign.rules.talk.moves_attitude:
        return [(after.attitude(after.cast[request.npc]).lower(), chance) for after, _, chance in row()]
    if isinstance(request, Search):
        return [("found" if any(scores) else "missed", chance) for _, scores, chance in row(stop=any)]
    if isinstance(request, March):
        return marched(campaign, request, times)
    if isinstance(request, TryChallenge):
        return attempted(campaign, request)
    if isinstance(request, DeathSave):
        return left_alone(campaign, request)
    if isinstance(request, Disarm):
        return disarmed(campaign, request, times)
    if isinstance(request, StartFight | JoinFight):
        return [(keys[0], chance) for _, keys, chance in row(lambda event: {r.outcome.key for r in event.rollers})]
    first, *others = request.rollers(campaign)
    if times > 1 or others:
        # A sneak is over once the hider is exposed.
        endings = row(stop=lambda scores: isinstance(request, Move) and not all(scores))
        return [(sum(scores), chance) for _, scores, chance in endings]
    if isinstance(request, Hide | Move):
        states = [(hiding_state(after, after.cast[first]), chance) for after, _, chance in row()]
        seen = "visible" if isinstance(request, Hide) else "exposed"
        return [("hidden" if state == "hidden" else seen, chance) for state, chance in states]
    return [(keys[0], chance) for _, keys, chance in row(lambda event: [event.rollers[0].outcome.key])]


def marched(campaign, request, times):
    """An hour at a time, since the question is of marching on whatever befalls them."""

    def failing(event):
        return [roll.who.id for roll in event.rollers if not roll.succeeded]

    def next_hour(after, failed):
        return replace(request, hours=1) if len(set(failed)) < len(after.party) else None

    endings = in_a_row(campaign, request.hours * times, next_hour, failing)
    return [(len(set(failed)), chance) for _, failed, chance in endings]


def left_alone(campaign, request):
    """Classic only: a Graded death save may change nothing, so that its row of rolls has no end."""

    def next_turn(after, _):
        return request if after.cast[request.who].health.dying else None

    endings = list(in_a_row(campaign, 20, next_turn, lambda event: []))
    assert not any(next_turn(after, ()) for after, _, _ in endings)
    return [("dies" if after.cast[request.who].health.life == "dead" else "lives", p) for after, _, p in endings]


def disarmed(campaign, request, times):
    """The row stops once it is disarmed or sprung. In Graded it is a challenge, played to its end."""

    def state(after):
        (thing,) = after.scene.concealed
        return thing.trap.state

    def next_try(after, _):
        return request if state(after) == "armed" else None

    if campaign.rule_set == "graded":
        endings = in_a_row(campaign, 20, next_try, lambda event: [])
        return [("won" if state(after) == "disarmed" else "lost", chance) for after, _, chance in endings]
    if times > 1:
        return [(sum(scores), chance) for _, scores, chance in in_a_row(campaign, times, next_try, passes)]
    endings = in_a_row(campaign, 1, next_try, lambda event: [event.rollers[0].outcome.key])
    return [(keys[0], chance) for _, keys, chance in endings]


def attempted(campaign, request):
    def is_won(after):
        (challenge,) = after.scene.challenges
        return challenge.successes >= challenge.needs

    def next_round(after, _):
        (challenge,) = after.scene.challenges
        able = tuple(who for who in request.who if challenge.failures_of(who) < 3)
        return replace(request, who=able) if able and not is_won(after) else None

    endings = in_a_row(campaign, 20, next_round, lambda event: [])
    return [("won" if is_won(after) else "lost", chance) for after, _, chance in endings]


def goes_well(line, before, after, event):
    if line.startswith(("hide", "move")):
        return hiding_state(after, after.pcs[0]) == "hidden"
    if line.startswith("talk") and before.rules.talk.moves_attitude:
        ladder = before.rules.talk.ladder
        was, now = (ladder.index(each.attitude(each.npcs_here[0])) for each in (before, after))
        return now > was or now == len(ladder) - 1
    if line.startswith(("odo", "search")):
        return not any(roll.succeeded for roll in event.rollers)
    return all(roll.succeeded for roll in event.rollers)


def plan_played_out(campaign, lines):
    """The chance that a plan goes wrong at each step, and that it is done."""
    found = Counter()
    going = {"": (campaign, Fraction(1))}
    for number, line in enumerate(lines, 1):
        request = understand(line, campaign).meaning
        following = {}
        for before, chance in going.values():
            try:
                ways = list(every_throw(before, request))
            except Refusal:
                found[str(number)] += chance
                continue
            for after, event, likely in ways:
                if goes_well(line, before, after, event) and number == len(lines):
                    found["done"] += chance * likely
                elif goes_well(line, before, after, event):
                    key = repr((after.cast, after.scene, after.clock, after.day, replace(after.road, ledger=())))
                    following[key] = (after, following.get(key, (None, 0))[1] + chance * likely)
                else:
                    found[str(number)] += chance * likely
        going = following
    return +found
