"""The odds of every kind of request equal playing out every face, and each shortcut equals the general way."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import get_args

import pytest

from gmscreen.catalogue import AnyRequest
from gmscreen.commands.line import understand
from gmscreen.engine.request import Request
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.features.checks.free_dice import ThrowDice
from gmscreen.features.fight.recharging import Recharge
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.travel.march import March
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.kinds import Kind
from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.odds import shortcuts
from gmscreen.odds.question import ask
from gmscreen.rules.sets import RULE_SETS
from tests.odds.oracle import every_throw, played_out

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
effect ash Bless +1d4 checks; ash athletics dc15 x2
condition ash paralyzed; party dex-save dc10
condition ash paralyzed; ash dex-save 20 vs odo athletics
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
set ash hp 50; cast ash bless on ash; hurt ash 24; concentration ash
set ash hp 50; cast ash bless on ash; hurt ash 24; hurt ash 3; concentration ash x2
set ash spell-dc 13; cast ash hold-person on odo
set ash spell-dc 13; cast ash hold-person on odo 1; shake-off odo paralyzed x2
set ash armor 15; power odo Bite +3 1d2; use odo bite on ash
power odo Gas con-save dc12 half 1d2; use odo gas on party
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
set ash armor 15; power odo Bite +3 2 crit19; use odo bite on ash x2
hurt party 1d2 save reflex dc14
effect bo Luck +5 until:1h; party climb dc15 time:1h ash:9 x2
effect ash Luck +5 until:1h; ash bluff 9 vs odo sense-motive time:1h x2
ash fortitude +30 vs odo fortitude 9
ash fortitude +1d2 vs odo fortitude 20
party fortitude -30 +1d2 bo:20 vs odo fortitude
ash fortitude =25 vs odo fortitude
roll 2d4ro<3+4
roll 3d3r1kh2+1d2x10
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
power odo Gas save dc12 half 1d2; use odo gas on ash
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


@pytest.mark.parametrize(("rules", "case"), CASES)
def test_the_odds_are_those_of_playing_every_face(quick, rules, case):
    evening, line = set_up(quick, rules, case)
    question = understand(line, evening.campaign, evening.game.library).question
    expected = Counter()
    for outcome, chance in played_out(evening.campaign, question.request, question.times):
        expected[str(outcome)] += chance
    assert sum(expected.values()) == 1
    assert evening.odds(line) == dict(expected)


def test_the_odds_of_damage_are_those_of_playing_every_face(quick):
    """Only the roller asks for these, so there is no line to type."""
    evening = quick("classic")
    evening("pc Ash hp 30")
    (ash,) = evening.campaign.party
    damage = RollDamage((ash.id,), "2d4+1")
    expected = Counter()
    for after, _, chance in every_throw(evening.campaign, damage):
        expected[str(30 - after.cast[ash.id].body.hit_points)] += chance
    assert expected["6"] == Fraction(4, 16)
    assert ask(evening.campaign, damage).chances == dict(expected)


def test_the_odds_of_loaded_free_dice_are_those_of_playing_every_face(quick):
    campaign = quick("classic").campaign
    expected = Counter()
    for _, event, chance in every_throw(campaign, ThrowDice("2d4+1")):
        expected[str(event.rolls[0].total)] += chance
    assert expected["6"] == Fraction(4, 16)
    assert ask(campaign, ThrowDice("2d4+1")).chances == dict(expected)


def test_the_odds_of_a_table_and_of_its_creatures_are_those_of_playing_every_face(quick):
    campaign = quick("classic").campaign
    roll = RollTable(RandomTable("Omens", "2d4", (TableRow(2, 4, "2–4"), TableRow(6, None, "6+"))), campaign.live)
    rows = Counter()
    for _, event, chance in every_throw(campaign, roll):
        rows["".join(event.first_of(RowRolled).texts) or "No row"] += chance
    assert (
        ask(campaign, roll).chances == rows == {"2–4": Fraction(3, 8), "No row": Fraction(1, 4), "6+": Fraction(3, 8)}
    )
    eels = AddRolledCreatures(Kind("Eel"), "1d3+1")
    added = {str(len(after.npcs_here)): chance for after, _, chance in every_throw(campaign, eels)}
    assert ask(campaign, eels).chances == added == dict.fromkeys("234", Fraction(1, 3))


def test_the_odds_of_massive_damage_are_those_of_playing_every_face(quick):
    """It is only ever offered, so there is no line to type."""
    evening = quick("classic")
    evening("pc Ash hp 90 fortitude +4")
    (ash,) = evening.campaign.party
    save = MassiveDamageSave((ash.id,))
    lives = sum(chance for after, _, chance in every_throw(evening.campaign, save) if after.party)
    assert ask(evening.campaign, save).headline == lives == Fraction(1, 2)


def test_the_odds_of_a_recharge_are_those_of_playing_every_face(quick):
    evening = quick("fifth")
    evening("pc Ash", "npc Odo", "power odo Roar wis-save dc9 recharge5", "use odo roar on ash")
    odo = evening.who("Odo").id
    recharge = Recharge(odo, "Roar")
    back = sum(chance for after, _, chance in every_throw(evening.campaign, recharge) if not after.cast[odo].spent)
    assert ask(evening.campaign, recharge).headline == back == Fraction(1, 3)


def test_no_rule_set_and_no_request_that_rolls_is_left_out(quick):
    asked = {RollDamage, Recharge, ThrowDice, MassiveDamageSave, RollTable, AddRolledCreatures}
    for rules, case in CASES:
        evening, line = set_up(quick, rules, case)
        asked.add(type(understand(line, evening.campaign, evening.game.library).question.request))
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
