"""Really playing agrees with the odds. The dice are seeded, and four standard errors are allowed."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from gmscreen.commands.line import understand
from gmscreen.engine.request import Context

PLAYS = 1_200


def _npc(campaign):
    return campaign.npcs_here[0]


def _challenge(campaign):
    return "won" if campaign.scene.challenges[0].successes >= 3 else "lost"


CASES = [
    (
        "classic",
        [],
        "hide ash",
        1,
        lambda c: "hidden" if c.pcs[0].hiding and not c.pcs[0].hiding.noticed else "visible",
    ),
    ("classic", [], "talk ash guard-1 diplomacy aid bo", 2, lambda c: c.attitude(_npc(c)).lower()),
    ("classic", ["hours 7"], "march", 3, lambda c: str(sum(pc.health.fatigue > 0 for pc in c.pcs))),
    ("graded", [], "talk ash guard-1 appeal deceive", 3, lambda c: c.attitude(_npc(c)).lower()),
    ("graded", ["weather bad"], "march", 2, lambda c: str(sum(bool(pc.health.ailments) for pc in c.pcs))),
    ("graded", ["challenge Lock 3 shared"], "attempt ash lock repair force", 5, _challenge),
]


@pytest.mark.parametrize(("rules", "before", "line", "times", "outcome"), CASES)
def test_playing_agrees(quick, rules, before, line, times, outcome):
    table = quick(rules)
    table("pc Ash stealth +9", "pc Bo", "npc Guard x2", *before)
    odds = table.odds(line if "attempt" in line or times == 1 else f"{line} x{times}")
    request, context, seen = understand(line, table.campaign).meaning, Context(Random(7), True), Counter()
    for _ in range(PLAYS):
        campaign = table.campaign
        for _ in range(times):
            campaign = request.play(campaign, context).campaign
        seen[outcome(campaign)] += 1
    assert seen.keys() <= odds.keys()
    for name, chance in odds.items():
        assert abs(seen[name] / PLAYS - chance) <= 4 * sqrt(chance * (1 - chance) / PLAYS) + 1 / PLAYS
