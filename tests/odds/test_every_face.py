"""The odds of every kind of request equal playing out every face, and each shortcut equals the general way."""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from gmscreen.catalogue import AnyRequest
from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.initiative import JoinFight, StartFight
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.tasks.challenges import TryChallenge
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.travel.march import March
from gmscreen.model.draws import Role
from gmscreen.model.hiding import hiding_state
from gmscreen.odds import shortcuts
from gmscreen.odds.question import ask
from gmscreen.rules.sets import RULE_SETS

# Each case is the lines that set it up and then the question, parted by semicolons. {a} and {b} are seeded bonuses.
CAST = {
    "fifth": "pc Ash athletics {a} stealth {a} persuasion {a} con-save {a}; pc Bo athletics {b} stealth {b} reliable;"
    "npc Odo perception {b} athletics {a}",
    "classic": "pc Ash climb {a} stealth {a} bluff {a} diplomacy {a} appraise {a} survival {a} fortitude {a};"
    "pc Bo climb {b} stealth {a} bluff {b}; npc Odo spot {a} sense-motive {a} climb {b} deaf",
    "graded": "pc Ash athletics {a} stealth {a} appeal {a} endurance {a} research {a} medicine trained "
    "arcana trained survival trained; pc Bo athletics {b} stealth {b} endurance {b};"
    "npc Odo perception {b} insight {b} athletics {a}",
}
FIFTH = """
ash athletics adv dis dis +1d4
ash athletics aid bo
bo athletics dc14 dis
party athletics
ash athletics vs odo athletics
hide ash
hide party
rule stealth.as-in-2014 on; hide ash
set ash hidden 15; search odo ash x2
talk ash odo persuasion
talk ash odo persuasion x3
set bo away; weather bad; march x2
set bo away; weather heat; hours 8; march
trap Pit dc20 dc18 dex-save dc14 1d2; spring pit party
set ash armor 15; condition ash blinded; strike odo ash +3
"""
CLASSIC = """
ash climb dc15
ash climb dc15 +1d4 -1d2
ash climb t10 dc15 +1d6
ash climb =12 dc15 +1d4 x2
ash climb dc15 aid bo
ash climb dc15 aid bo 12 x2
ash climb 15 dc15 x3
party climb dc15
party climb dc15 ash:3 x2
ash fortitude dc2
ash fortitude dc40
ash bluff vs odo sense-motive
ash bluff 9 vs odo sense-motive x2
party bluff vs odo sense-motive 10
party bluff ash:10 vs odo sense-motive
ash appraise dc15 task:gem x3
party appraise dc12 task:gem bo:19 x2
prepare Gem appraise dc15; try ash gem x3
effect ash Luck +5 until:3h; ash gather-information dc15 x3
effect scene Fog -5 until:1h; ash climb dc15 time:40min x3
hide ash
hide ash 9 vs odo spot 9 x2
hide party ash:10
set ash hidden 15; move ash 30ft
set ash hidden 15; move ash 30ft 15 vs odo spot 10 x2
hide ash 12 vs odo spot 1; search odo ash
hide ash 12 vs odo spot 1; search odo ash 3 x3
talk ash odo diplomacy x2
talk ash odo bluff
talk ash odo intimidate
talk ash odo diplomacy 12 aid bo x2
talk ash odo diplomacy -6 task:toll x2
effect ash Charm +5 until:1min; talk ash odo diplomacy x2
challenge Wall 3 dc15; attempt ash wall climb
challenge Wall 2 dc15; attempt ash wall climb 20
challenge Wall 2 shared dc15; attempt party wall climb
challenge Wall 3 dc15; effect ash Luck +5 until:1h; attempt ash wall climb time:1h
set bo away; hours 8; march x2
set bo away; weather bad; effect ash Warm +9 until:1h; march x2
navigate ash
weather bad; shelter ash bo x2
forage ash x2
camp
effect ash Luck +5 until:3h; investigate ash gather-information salt x2
conceal Door dc14; look ash door
conceal Door dc14; look party door
trap Pit dc10 dc12; look ash pit 20; set ash disable-device +4; disarm ash pit
trap Pit dc10 dc12; look ash pit 20; set ash disable-device +4; disarm ash pit x3
trap Pit dc20 dc18 reflex dc14 1d2; spring pit party
set ash armor 15; strike odo ash +3
set ash armor 40; strike odo ash +3 x2
hurt party 1d2 save reflex dc14
set ash con 3 hp 5; hurt ash 6; death-save ash
fight ash:10 bo:5
fight ash:10 bo:5 odo:3; fight leave bo; fight join bo
"""
GRADED = """
ash athletics
ash athletics adv
ash athletics dis 4 17 edge +1d4
ash athletics edge3 x2
set ash next-endurance 1; ash endurance lv5 x3
party athletics vs odo athletics 10
set odo next-endurance -1; ash athletics 12 vs odo endurance
rule allow.aid on; ash athletics lv5 aid bo
roll 3d4kh2-1d3+2
roll 2d3 x2
hide ash
hide ash x2
hide party
set ash hidden 15; move ash 5ft
set ash hidden 15; move ash 30ft
set ash hidden 15; move ash 30ft adv x2
set ash hidden 15; search odo ash x3
set ash hidden 15; effect odo Sharp +5 until:1h; search odo ash time:1h x2
talk ash odo appeal x2
talk ash odo appeal deceive 2 x3
talk ash odo appeal 12 vs odo insight 10 x2
sway odo appeal adv; talk ash odo appeal
effect ash Charm +5 until:1h; talk ash odo appeal time:1h x2
challenge Cliff 3 lv5; set ash next-endurance 1; attempt ash cliff endurance
challenge Cliff 2 lv9; attempt party cliff athletics ash:1
challenge Cliff 3 shared lv5; attempt party cliff athletics 20 1
challenge Cliff 2 lv5; attempt bo cliff athletics 1; attempt bo cliff athletics 1; attempt party cliff athletics
weather bad; march
weather bad; march ash:1
set bo away; hours 7; march x3
set bo away; weather bad; set ash next-endurance -1; march
set bo away; weather bad; effect ash Warm +5 until:1h; march x2
weather bad; shelter ash bo 12; set ash away; march x2
map off; navigate ash x2
weather bad; shelter ash bo
forage ash x2
afflict ash disease Fever lv5; recover ash fever x3
afflict ash disease Fever lv5; set ash next-endurance 1; recover ash fever x2
afflict bo disease Fever lv5; camp
afflict bo poison Venom lv9; treat ash bo venom x2
set bo dying; stabilize ash bo x2
npc Cart vehicle; afflict cart damage Hull; mend ash cart x2
investigate ash research salt
effect ash Luck +5 until:1h; investigate ash research salt x2
ask ash insight q1 x2
detect ash x2
ritual ash lv9 x2
conceal Door dc14; look party door
trap Pit dc10 dc12; look ash pit 20; disarm ash pit
set ash reflex 14; strike odo ash +3 reflex
hurt party 1d2 save
"""
CASES = [
    (rules, case)
    for rules, cases in (("classic", CLASSIC), ("graded", GRADED), ("fifth", FIFTH))
    for case in cases.strip().splitlines()
]
SHORTCUTS = ("successes", "anyone", "ending", "failing_in_closed_form")


def set_up(quick, rules, case):
    """The evening, ready for the question, and the question."""
    random = Random(case)
    script = f"{CAST[rules]}; {case}".format(a=f"{random.randint(0, 7):+}", b=f"{random.randint(-2, 5):+}")
    *before, question = script.split(";")
    evening = quick(rules)
    evening(*before)
    return evening, question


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
                        key = msgspec.json.encode(after)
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
        # A sneak is over once she is exposed.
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
    """She stops once it is disarmed or sprung. In Graded it is a challenge, played to its end (P5)."""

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


@pytest.mark.parametrize(("rules", "case"), CASES)
def test_the_odds_are_those_of_playing_every_face(quick, rules, case):
    evening, line = set_up(quick, rules, case)
    question = understand(line, evening.campaign).question
    expected = Counter()
    for outcome, chance in played_out(evening.campaign, question.request, question.times):
        expected[str(outcome)] += chance
    assert sum(expected.values()) == 1
    assert evening.odds(line) == dict(expected)


def test_the_odds_of_damage_are_those_of_playing_every_face(quick):
    """Only the tray asks for these, so there is no line to type."""
    evening = quick("classic")
    evening("pc Ash hp 30")
    (ash,) = evening.campaign.party
    damage = RollDamage((ash.id,), "2d4+1")
    expected = Counter()
    for after, _, chance in every_throw(evening.campaign, damage):
        expected[str(30 - after.cast[ash.id].body.hit_points)] += chance
    assert expected["6"] == Fraction(4, 16)
    assert ask(evening.campaign, damage).chances == dict(expected)


def test_no_rule_set_and_no_request_that_rolls_is_left_out(quick):
    asked = {RollDamage}
    for rules, case in CASES:
        evening, line = set_up(quick, rules, case)
        asked.add(type(understand(line, evening.campaign).question.request))
    assert asked == {kind for kind in get_args(AnyRequest) if kind.measure is not Request.measure}
    assert CAST.keys() == RULE_SETS.keys()


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_equals_the_general_way(quick, monkeypatch, name):
    owner = March if name == "failing_in_closed_form" else shortcuts
    shortcut = getattr(owner, name)
    answers = []

    def watched(*arguments):
        answers.append(shortcut(*arguments))
        return answers[-1]

    compared = 0
    for rules, case in CASES:
        evening, line = set_up(quick, rules, case)
        answers.clear()
        monkeypatch.setattr(owner, name, watched)
        fast = evening.odds(line)
        if any(answer is not None for answer in answers):
            monkeypatch.setattr(owner, name, lambda *_: None)
            assert evening.odds(line) == fast, case
            compared += 1
    assert compared >= 3
