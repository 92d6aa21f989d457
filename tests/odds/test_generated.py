"""The odds of rows and plans equal playing every face, in generated campaigns and under rules that are added later."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.engine.request import Done, planning
from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import Hurt
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.tasks.challenges import TryChallenge
from gmscreen.features.travel.march import March
from gmscreen.model.character import Effect
from gmscreen.model.draws import Role
from tests.odds.oracle import plan_played_out, played_out

SEEDS = range(6)
# The words that differ between rule sets.
WORDS = {
    "classic": {"skill": "climb", "talk": "diplomacy", "save": "fortitude", "sense": "spot", "target": "dc14"},
    "graded": {"skill": "athletics", "talk": "appeal", "save": "endurance", "sense": "perception", "target": "lv5"},
    "fifth": {"skill": "athletics", "talk": "persuasion", "save": "con-save", "sense": "perception", "target": "dc14"},
}
CAST = (
    "pc Ash {skill} +{a} stealth +{b} {talk} +{c} {save} +{a} hp {hp}|pc Bo {skill} +{b} away|"
    "npc Odo deaf {sense} +{c} hp 6|challenge Wall 2 {target}"
)
CIRCUMSTANCES = (
    "effect ash Luck +{c} until:1h",
    "effect ash Chill -2 until:2h",
    "effect scene Fog -3 until:90min",
    "effect odo Sharp +4 until:1h",
    "hurt ash 2",
    "set ash hidden 14",
    "weather bad",
    "hours 7",
    "set odo attitude unfriendly",
    "condition ash {condition} until:1h",
    "condition odo {condition}",
    "ash {skill} {target} task:door 1",
)
ROWS = (
    "ash {skill} {target} time:1h x3",
    "ash {skill} {target} task:door 12 x3",
    "ash {talk} {target} task:toll x2",
    "talk ash odo {talk} time:1h x2",
    "attempt ash wall {skill} time:40min",
    "hurt ash 1d2 save {save} {target} x2",
    "search odo ash time:1h x3",
    "march x2",
)
STEPS = (
    "ash {skill} {target} time:1h",
    "ash {save} {target}",
    "hurt ash 2d3",
    "hurt odo 1d4+3",
    "wait 45min",
    "march",
    "talk ash odo {talk}",
    "odo {skill} {target}",
    "search odo ash",
)


def generated(quick, rules, seed):
    """A campaign in some circumstances, a source of chance, and the words to fill lines in with."""
    random = Random(f"{rules} {seed}")
    table = quick(rules)
    words = {**WORDS[rules], **{name: random.randint(1, 7) for name in "abc"}, "hp": random.randint(3, 7)}
    conditions = [name for name, each in table.campaign.rules.conditions.items() if " " not in name and each.acts]
    words["condition"] = random.choice(conditions)
    table(*CAST.format(**words).split("|"))
    for line in random.sample(CIRCUMSTANCES, 5):
        before = table.campaign
        try:
            table(line.format(**words))
        except Refusal:
            continue
        if throws_two_dice(table.campaign, words) and table.campaign != before:
            table("undo")
    return table, random, words


def throws_two_dice(campaign, words):
    """A second die would make the oracle twenty times as slow."""
    lines = ("ash {skill} force", "ash {save} force", "odo {skill} force", "odo {sense} force")
    requests = (understand(line.format(**words), campaign).question.request for line in lines)
    return any(request.plan(campaign, planning(force=True)).rollers[0].check.dice > 1 for request in requests)


def oracle(table, line):
    if " then " in line:
        return plan_played_out(table.campaign, line.split(" then "))
    question = understand(line, table.campaign).question
    expected = Counter()
    for outcome, chance in played_out(table.campaign, question.request, question.times):
        expected[str(outcome)] += chance
    return dict(expected)


def compare(table, lines, wanted):
    """Checks the first so many lines that the rules allow."""
    compared = 0
    for line in lines:
        try:
            odds = table.odds(line)
        except Refusal as refusal:
            assert "work" not in str(refusal), line
            continue
        assert odds == oracle(table, line), line
        compared += 1
        if compared == wanted:
            return
    pytest.fail("Too few of the lines could be played.")


@pytest.mark.parametrize("rules", WORDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_rows_in_a_generated_campaign(quick, rules, seed):
    table, random, words = generated(quick, rules, seed)
    compare(table, [row.format(**words) for row in random.sample(ROWS, len(ROWS))], 2)


@pytest.mark.parametrize("rules", WORDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_plans_in_a_generated_campaign(quick, rules, seed):
    table, random, words = generated(quick, rules, seed)
    compare(table, [" then ".join(random.sample(STEPS, 3)).format(**words) for _ in range(12)], 1)


def with_effect(campaign, who, effect):
    bearer = campaign.cast[who]
    return campaign.with_characters(replace(bearer, effects=(*bearer.effects, effect)))


def add_rule(monkeypatch, kind, consequence):
    """Makes each result of this kind of roll have one more consequence, and changes nothing else."""
    settle = kind.settle

    def settle_with_the_rule(self, campaign, results, context):
        after, event = settle(self, campaign, results, context)
        for result in results:
            after = consequence(after, result)
        return Done(after, event)

    monkeypatch.setattr(kind, "settle", settle_with_the_rule)


def shaken_by_failure(campaign, result):
    return campaign if result.outcome.success else with_effect(campaign, result.who.id, Effect("Shaken", -2))


def inspired_by_a_20(campaign, result):
    is_20 = result.total - result.check.modifier == 20
    return with_effect(campaign, result.who.id, Effect("Inspired", 3)) if is_20 else campaign


def the_others_lose_heart(campaign, result):
    for pc in () if result.outcome.success else campaign.party:
        if pc.id != result.who.id:
            campaign = with_effect(campaign, pc.id, Effect("Glum", -4))
    return campaign


def bored_by_the_second_exchange(campaign, result):
    """It reads the NPC's history, which no plan reads."""
    (npc,) = campaign.npcs_here
    is_bored = sum(not exchange.outcome.success for exchange in npc.standing.history) == 2
    return with_effect(campaign, result.who.id, Effect("Boring", -5)) if is_bored else campaign


@pytest.mark.parametrize(
    ("rules", "kind", "consequence", "line"),
    [
        ("classic", RollCheck, shaken_by_failure, "ash climb dc14 x3"),
        ("graded", RollCheck, shaken_by_failure, "ash athletics lv5 x3"),
        ("fifth", RollCheck, inspired_by_a_20, "ash athletics dc14 x3"),
        ("fifth", RollCheck, inspired_by_a_20, "ash athletics dc14 then ash con-save dc14"),
        ("classic", RollCheck, the_others_lose_heart, "party climb dc14 ash:1 x2"),
        ("graded", Talk, shaken_by_failure, "talk ash odo appeal x2"),
        ("graded", Talk, bored_by_the_second_exchange, "talk ash odo appeal 1 x3"),
        ("classic", TryChallenge, shaken_by_failure, "attempt ash wall climb"),
        ("fifth", March, the_others_lose_heart, "march x2"),
    ],
)
def test_the_odds_follow_a_roll_that_gains_a_consequence(quick, monkeypatch, rules, kind, consequence, line):
    table = quick(rules)
    table(*CAST.format(**WORDS[rules], a=3, b=1, c=2, hp=30).split("|"), "set bo away off", "hours 8")
    ignoring_it = table.odds(line)
    add_rule(monkeypatch, kind, consequence)
    expected = oracle(table, line)
    assert ignoring_it != expected
    assert table.odds(line) == expected


def test_a_penalty_for_failing_by_hand(quick, monkeypatch):
    table = quick("classic")
    table("pc Ash climb +4")
    add_rule(monkeypatch, RollCheck, shaken_by_failure)
    half = Fraction(1, 2)
    assert table.odds("ash climb dc15 x2") == {
        "0": half * Fraction(3, 5),
        "1": half * Fraction(2, 5) + half * half,
        "2": half * half,
    }


def test_the_odds_follow_concentration(quick, monkeypatch):
    """Damage ends a blessing unless a d20 meets half of it, or 10. The oracle throws that d20 like any other."""
    table = quick("fifth")
    table("pc Ash athletics +0 hp 90", "effect ash Bless +5")
    line = "hurt ash 2d4*5 then ash athletics dc15"
    ignoring_it = table.odds(line)
    play = Hurt.play

    def play_with_concentration(self, campaign, context):
        after, event = play(self, campaign, context)
        (ash,) = after.party
        (face,) = context.dice.roll(Role.DAMAGE, ash.id, "concentration", 20)
        if face < max(10, (90 - ash.body.hit_points) // 2):
            after = after.with_characters(replace(ash, effects=()))
        return Done(after, event)

    monkeypatch.setattr(Hurt, "play", play_with_concentration)
    assert table.odds(line) == oracle(table, line) != ignoring_it


def test_damage_is_counted_by_totals(quick):
    table = quick("fifth")
    table("pc Ash hp 18", "npc Orc")
    # 5d6 is 17 or less in half its throws, and Ash is then still up to make an even check.
    assert table.odds("hurt ash 5d6 then ash athletics dc11")["done"] == Fraction(1, 4)
    assert sum(table.odds("hurt ash 20d6 then hurt orc 8d6+3d8 then orc athletics").values()) == 1
