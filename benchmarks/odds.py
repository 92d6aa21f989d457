"""Whole-scene odds beside Icepool, with no cache on either side. Run `python -m benchmarks.odds`."""

import time
from fractions import Fraction
from random import Random
from statistics import geometric_mean, median

from icepool import Die, d, highest

from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.model.campaign import new_campaign
from gmscreen.odds import rolls
from gmscreen.odds.plans import plan_odds
from gmscreen.odds.question import ask

TRIES = 51


def d20():
    return Die(range(1, 21))  # a new one each time, since a die keeps what it has worked out


def _talk(checks):
    moves = (d20() + 3).map(lambda total: (total >= 15) + (total >= 22) - (total <= 5))
    return Die([1]).map(lambda place, move: max(0, min(6, place + move)), moves, repeat=checks) == 0


def _lock():
    def attempt(state, hit):
        return state if state[0] == 4 or state[1] == 3 else (state[0] + hit, state[1] + (not hit))

    return Die([(0, 0)]).map(attempt, d20() + 5 >= 15, star=False, repeat=6).marginals[0] == 4


def _count(dice):
    return sum(die.if_else(1, 0) for die in dice)


CLIMB = "classic|pc Ash climb +6|pc Bree climb +2|pc Cor climb +2"
SNEAK = "classic|pc Dara stealth +7|npc Sentry x3 listen +4|npc Scout listen +6"
HIDE = "graded|pc Dara stealth +7|npc Guard x3 perception +5"
TALK = "graded|difficulty lv5|pc Bree appeal +3|npc Mara attitude unfriendly"
MARCH = "graded|difficulty lv5|pc Ash endurance +4|pc Eli endurance +1"
LOCK = "graded|pc Dara sleight-of-hand +5|challenge Vault 4 dc15/20/25"
# The set-up, the question, one of its outcomes, and Icepool's way to that outcome.
CASES = (
    (
        CLIMB,
        "ash climb dc20 aid bree aid cor",
        "success",
        lambda: d20() + 6 + 2 @ (d20() + 2 >= 10).if_else(2, 0) >= 20,
    ),
    (CLIMB, "ash,bree climb dc15", "1", lambda: _count(d20() + bonus >= 15 for bonus in (6, 2)) == 1),
    (SNEAK, "dara stealth vs scout listen", "win", lambda: d20() + 7 >= d20() + 6),
    (SNEAK, "dara stealth vs sentry listen", "win", lambda: d20() + 7 >= d20().highest(3) + 4),
    (HIDE, "hide dara", "hidden", lambda: d20() + 7 > max(15, 15, 15)),
    (f"{HIDE}|hide dara 13", "move dara 20ft", "hidden", lambda: d20().lowest(2) + 7 > 15),
    (f"{HIDE}|hide dara 13", "search guard-1 dara", "found", lambda: d20() + 5 > 20),
    (TALK, "talk bree mara appeal bargain", "hostile", lambda: _talk(1)),
    (TALK, "talk bree mara appeal bargain x3", "hostile", lambda: _talk(3)),
    (MARCH, "march x10", "1", lambda: _count(highest([d20() + b < 10] * 2) for b in (4, 1)) == 1),
    (LOCK, "attempt dara vault sleight", "won", _lock),
    ("classic", "roll 4d6kh3", "18", lambda: Die(range(1, 7)).highest(4, 3) == 18),
)

# The set-up, the steps of a plan, and Icepool's way to the chance that it works.
PLANS = (
    (
        HIDE,
        ("hide dara", "search guard-1 dara"),
        lambda: (d20() + 7).map(lambda total: (d20() + 5 <= total) if total > 15 else False),
    ),
    (CLIMB, ("ash climb dc15", "bree climb dc12"), lambda: (d20() + 6 >= 15) & (d20() + 2 >= 12)),
)


def timed(work, clear):
    taken = []
    for _ in range(TRIES):
        clear()
        start = time.process_time()
        found = work()
        taken.append(time.process_time() - start)
    return median(taken), found


def posed(set_up, line):
    rules, *lines = set_up.split("|")
    campaign = new_campaign("Benchmark", rules)
    for text in lines:
        campaign = understand(text, campaign).meaning.play(campaign, Context(Dice(Random(0)))).campaign
    return campaign, understand(line, campaign).question


def measure(set_up, line, outcome, oracle):
    campaign, question = posed(set_up, line)
    ours, found = timed(lambda: ask(campaign, question.request, question.times).chances, rolls.kept_faces.cache_clear)
    return compared(line, ours, found[outcome], oracle)


def measure_plan(set_up, lines, oracle):
    campaign, _ = posed(set_up, lines[0])
    steps = [understand(line, campaign).question for line in lines]
    ours, found = timed(lambda: plan_odds(campaign, steps).done, rolls.kept_faces.cache_clear)
    return compared(" then ".join(lines), ours, found, oracle)


def compared(line, ours, chance, oracle):
    theirs, die = timed(oracle, d.cache_clear)
    assert chance == Fraction(die.quantity(True), die.denominator()), line
    print(f"{line:36} {ours * 1e6:6.0f} µs beside {theirs * 1e6:6.0f}, {theirs / ours:5.1f}x")
    return theirs / ours


if __name__ == "__main__":
    print(f"Geometric mean: {geometric_mean(measure(*case) for case in CASES):.2f}x faster (reach 3x)")
    print(f"Plans: {geometric_mean(measure_plan(*plan) for plan in PLANS):.2f}x")
