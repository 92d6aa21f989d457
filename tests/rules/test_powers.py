"""Typed damage, powers, criticals and multiattacks. The expected figures are worked out by hand."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.commands.line import run, understand
from gmscreen.engine.approach import Approach, Given
from gmscreen.engine.measure import Settled
from gmscreen.engine.request import planning
from gmscreen.features.care.damage import Damage, Resistances
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.fight.own_powers import GivePower
from gmscreen.features.fight.power_odds import of_power
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.character import Concentration
from gmscreen.model.powers import Inflicted, Power, PowerSave, Repertoire
from gmscreen.narration.verdicts import verdict
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.table.next_steps import after, waiting_hits
from gmscreen.table.table import Table
from tests.odds.oracle import every_throw

AXE = "power orc Axe +5 1d8+3 slashing 1d6 fire"
BOLT = "set orc quest 1; power orc Bolt +5 1d8+3 fire"
BREATH = "power orc Breath {} dc13 half 6d6 fire"
STING = Power(
    "Sting",
    attack=5,
    damage=(DamagePart("1d2", "piercing"),),
    save=PowerSave("con", 12, half=True),
    save_damage=(DamagePart("6", "poison"),),
    inflicts=(Inflicted("prone"),),
)


def opened(quick, rules, script=""):
    evening = quick(rules)
    evening("pc Ash hp 60 armor 15", "npc Orc", *filter(None, script.split(";")))
    return evening


def lost(evening, who="ash"):
    return 60 - evening.status(who)["hp"]


def give(evening, power):
    evening.game.apply(GivePower((evening.who("Orc").id,), power))


@pytest.mark.parametrize(
    ("rules", "script", "damage"),
    [
        ("fifth", "set ash resist fire vulnerable fire; hurt ash 9 fire", 8),
        ("fifth", "set ash resist fire resist all; hurt ash 15 fire half", 3),
        ("fifth", "set ash resist fire; condition ash petrified; hurt ash 12 fire", 6),
        ("fifth", "set ash resist fire; set ash resist fire none; hurt ash 9 fire", 9),
        ("fifth", "set ash evasion; hurt ash 21 save dex-save dc10 2", 10),
        ("fifth", "set ash evasion; hurt ash 21 save con-save dc10 18", 10),
        ("fifth", "set ash evasion; condition ash stunned; hurt ash 21 save dex-save dc10 18", 21),
        ("fifth", "set ash resist fire evasion; trap Jet dc9 dc9 dex-save dc30 half 12 fire; spring jet ash 2", 3),
        ("fifth", f"{AXE}; use orc axe on ash 20 damage 17 9", 26),
        ("fifth", f"{AXE}; use orc axe on ash 20 damage 8,7 1,2", 21),
        ("fifth", f"{AXE}; use orc axe on ash 9 damage 8 5; correct 4 10", 13),
        ("classic", f"set ash evasion; {BREATH.format('reflex')}; use orc breath on ash 2 damage 21", 21),
        ("classic", f"set ash evasion; {BREATH.format('dex')}; use orc breath on ash 13 damage 21", 0),
        ("classic", f"set ash resist weapons 5 except:silver; {AXE}; use orc axe on ash 12 damage 8 4", 7),
        ("classic", f"set ash resist weapons 5 except:silver; {AXE}; use orc axe on ash 12 silver damage 8 4", 12),
        ("classic", "set ash resist weapons 5 except:silver; hurt ash 8 slashing; hurt ash 8 slashing by:silver", 11),
        ("classic", "power orc Axe +5 4 2 fire crit19x3; use orc axe on ash 19 10", 14),
        ("classic", "power orc Axe +5 4 2 fire crit19x3; use orc axe on ash 19 9", 6),
        ("classic", "power orc Axe +0 4 crit12; use orc axe on ash 14 20", 0),
        ("classic", f"{AXE}; use orc axe on ash 20 10 damage 8,7 2", 23),
        ("graded", f"set orc quest 2; {AXE}; use orc axe on ash 20 damage 4 1 7", 11 + 6 + 7),
        ("graded", f"set ash resist fire 5; {BOLT}; use orc bolt on ash 20 damage 2 4", 11 + 4 - 5),
        ("graded", f"set ash vulnerable fire 5; {BOLT}; use orc bolt on ash 20 damage 2 4", 11 + 4 + 5),
        ("graded", f"condition orc weakened; {BOLT}; use orc bolt on ash 20 damage 2 3", (11 + 3) // 2),
        ("graded", f"{AXE} half; use orc axe on ash 2 damage 9 5", 6),
    ],
)
def test_what_is_taken(quick, rules, script, damage):
    evening = quick(rules)
    evening("pc Ash hp 60 armor 15", "npc Orc")
    for text in script.split(";"):
        evening(text.replace("correct 4", f"correct {evening.game.entries}"))
    assert lost(evening) == damage


def test_the_answer_shows_the_sum(quick):
    text = opened(quick, "fifth", f"set ash resist fire; {AXE}")("use orc axe on ash 12 damage 8 5")["text"]
    assert "Ash takes 10: 8 slashing (1d8+3) + 5 fire (1d6), resisted to 2" in text


def test_a_correction_changes_the_damage_the_save_and_the_condition(quick):
    evening = opened(quick, "fifth")
    give(evening, STING)
    entry = evening("use orc sting on ash 12 3 damage 2")["entry"]
    assert (lost(evening), evening.status("ash")["conditions"]) == (8, ["prone"])
    assert len(evening(f"correct {entry} 4")["rolls"]) == 1
    assert (lost(evening), evening.status("ash")["conditions"]) == (0, [])
    evening(f"correct {entry} 12 12")
    assert (lost(evening), evening.status("ash")["conditions"]) == (5, [])


def test_conditional_damage_is_off_until_it_is_switched_on(quick):
    evening = opened(quick, "fifth")
    parts = (DamagePart("3"), DamagePart("5", when="two hands", replaces=True), DamagePart("10", when="charging"))
    give(evening, Power("Spear", attack=5, damage=parts))
    for words, so_far in (("", 3), ("two", 8), ("charging", 21)):
        evening(f"use orc spear on ash 12 {words}")
        assert lost(evening) == so_far


def test_an_immunity_keeps_a_condition_off_and_magic_resistance_counts_on_spells(quick):
    evening = opened(quick, "fifth", "set ash immune prone magic-resistance; power orc Shove str dc30 prone")
    evening("use orc shove on ash 2")
    assert evening.status("ash")["conditions"] == []
    shove = understand("use orc shove on ash", evening.campaign).meaning
    plans = (roll.plan(evening.campaign, planning()) for roll in (shove, replace(shove, is_spell=True)))
    assert [plan.rollers[0].check.advantage for plan in plans] == [0, 1]


def test_copies_each_throw_their_own_damage(quick):
    evening = opened(quick, "fifth", "npc Wolf x3; power wolf-1,wolf-2,wolf-3 Bite +5 1d6")
    evening("use wolf-1,wolf-2,wolf-3 bite on ash 12 2 12 damage 1 2 4")
    assert lost(evening) == 5


def test_with_no_defence_known_the_hit_is_offered(quick):
    evening = opened(quick, "fifth", "pc Bo hp 60; power orc Axe +5 7")
    entry = evening.game.entry(evening("use orc axe on bo 12")["entry"])
    assert lost(evening, "bo") == 0
    evening.table.play(next(each for each in after(evening.campaign, entry) if each.text == "It hits Bo").request)
    assert lost(evening, "bo") == 7


def _hit(evening, entry, name):
    offers = after(evening.campaign, evening.game.entry(entry))
    evening.table.take(next(each for each in offers if each.text == f"It hits {name}"))


@pytest.mark.parametrize("dice", [(Given(20, called=True),), (Given(2), Given(5), Given(7))])
def test_damage_given_with_an_attack_on_an_unknown_defence_is_what_the_hit_deals(quick, dice):
    evening = opened(quick, "graded", "pc Bo hp 60; power orc Axe +5 3d10+6")
    use = understand("use orc axe on bo 12", evening.campaign).meaning
    evening.table.play(replace(use, approach=replace(use.approach, loose={0: dice})))
    _hit(evening, evening.game.entries, "Bo")
    assert lost(evening, "bo") == 20


def test_the_hit_of_one_copy_on_an_unknown_defence_deals_its_own_damage(quick):
    evening = opened(quick, "fifth", "pc Bo hp 60; npc Wolf x2; power wolf-1,wolf-2 Bite +5 1d100")
    _hit(evening, evening("use wolf-1,wolf-2 bite on bo 1 12 damage 3 41")["entry"], "Bo")
    assert lost(evening, "bo") == 41


def test_a_save_given_with_an_attack_on_an_unknown_defence_is_kept(quick):
    evening = opened(quick, "fifth", "pc Bo hp 60")
    bite = Power("Bite", attack=5, damage=(DamagePart("1d6"),), save=PowerSave("Constitution", 12))
    approach = Approach(given=(Given(12), Given(17)))
    evening.table.play(UsePower(evening.who("Orc").id, bite, (evening.who("Bo").id,), approach=approach))
    _hit(evening, evening.game.entries, "Bo")
    assert [roll.total for roll in evening.game.entry(evening.game.entries).event.rollers] == [17]


@pytest.mark.parametrize("given", [(Given(12), Given(17)), (Given(12),)])
def test_the_extra_die_of_a_save_given_with_an_attack_on_an_unknown_defence_is_kept(quick, given):
    evening = opened(quick, "fifth", "pc Bo hp 60; effect bo Bless +1d100 saves")
    bite = Power("Bite", attack=5, damage=(DamagePart("1d6"),), save=PowerSave("Constitution", 12))
    bo = evening.who("Bo").id
    approach = Approach(given=given, extra_faces={bo: (73,)})
    evening.table.play(UsePower(evening.who("Orc").id, bite, (bo,), approach=approach))
    _hit(evening, evening.game.entries, "Bo")
    (save,) = evening.game.entry(evening.game.entries).event.rollers
    assert save.total == save.natural + 73


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_each_hit_on_several_unknown_defences_is_offered_until_it_is_taken(quick, rules):
    evening = opened(quick, rules, "pc Bo hp 60; pc Cy hp 60; pc Di hp 60")
    burst = Power("Burst", attack=5, damage=(DamagePart("1d20"),), is_area=True)
    victims = tuple(evening.who(name).id for name in ("Bo", "Cy", "Di"))
    approach = Approach(given=(Given(12),) * 3, loose={0: (Given(7),)})
    evening.table.play(UsePower(evening.who("Orc").id, burst, victims, approach=approach))

    card = verdict(evening.campaign, evening.game.entry(evening.game.entries).event)
    assert (card.headline, {tile.word for tile in card.tiles}) == ("Ask if they hit", {"Ask"})

    def waiting():
        return {offer.text: offer for offer in waiting_hits(evening.campaign, evening.game.log())}

    _hit(evening, evening.game.entries, "Cy")
    assert list(waiting()) == ["It hits Bo", "It hits Di"]
    evening.table.take(waiting()["It hits Di"])
    assert list(waiting()) == ["It hits Bo"]
    assert [lost(evening, name) for name in ("bo", "cy", "di")] == [0, 7, 7]
    evening("hurt ash 1")
    assert not waiting()


def test_an_attack_on_an_unknown_defence_is_not_called_certain(quick):
    evening = opened(quick, "graded", "pc Bo hp 60; power orc Axe +5 3d10+6")
    use = understand("use orc axe on bo", evening.campaign).meaning
    assert isinstance(use.measure(evening.campaign, 1), Settled)


def test_a_turn_opens_with_the_multiattack_which_waits_for_saves_and_follows_the_selection(quick):
    evening = opened(quick, "classic", "pc Bo hp 60 armor 15; power orc Maul +5 50 x3; fight orc=30 ash=2 bo=1")
    table = evening.table
    ash, bo = evening.who("Ash").id, evening.who("Bo").id

    def throw(face):
        table.play(replace(table.roll, approach=understand(f"ash climb {face}", table.campaign).meaning.approach))

    assert (table.roll.victims, len(table.roll.then)) == ((ash,), 2)
    throw(12)
    assert isinstance(table.roll, MassiveDamageSave)
    throw(19)
    table.select([bo])
    assert (table.roll.victims, len(table.roll.then)) == ((bo,), 1)
    throw(2)
    throw(2)
    assert not isinstance(table.roll, UsePower)


def test_a_multiattack_goes_on_after_a_save_to_keep_concentrating(quick):
    evening = opened(quick, "fifth", "power orc Claw +5 3 x2; fight orc=30 ash=2")
    evening.game.campaign = evening.campaign.with_characters(
        replace(evening.who("Ash"), concentration=Concentration("Fog"))
    )
    evening("use orc multiattack on ash 12", "concentration ash 19")
    assert (evening.table.roll.made, evening.table.roll.then) == (1, ())


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("fifth", "set ash hp 5 resist fire vulnerable cold; power orc P +5 1d3+1 fire 1d2 cold"),
        ("fifth", "set ash hp 3 evasion; power orc P dex dc12 half 2d3 fire"),
        ("fifth", "set ash hp 7"),
        ("classic", "set ash hp 5 resist weapons 2; condition orc sickened; power orc P +5 1d2+3 1 fire crit19x3"),
        ("graded", "set ash hp 6 vulnerable fire 2; set orc quest 1; power orc P +5 1d3 fire half"),
    ],
)
def test_the_odds_of_damage_are_those_of_playing_every_face(quick, rules, script):
    evening = opened(quick, rules, script)
    if "power" not in script:
        give(evening, replace(STING, name="P"))
    campaign = evening.campaign
    ash = evening.who("Ash")
    roll = understand("use orc p on ash", campaign).meaning
    taken = Counter()
    drops = Fraction(0)
    for played, event, chance in every_throw(campaign, roll):
        taken[-sum(getattr(change, "change", 0) for change in event.changes)] += chance
        drops += chance * (played.cast[ash.id].health.life != "up")
    (found,) = of_power(campaign, roll, roll.plan(campaign, planning()))
    assert {amount: Fraction(ways, sum(found.amounts.values())) for amount, ways in found.amounts.items()} == taken
    answer = evening("? use orc p on ash")
    assert Fraction(answer["drops"]) == drops > 0
    assert Fraction(answer["damage"]) == sum(amount * chance for amount, chance in taken.items())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("use orc axe on ash 12 damage 1 2 3", "at most"),
        ("use orc club on ash", "club"),
        ("power orc Bad +5 1d6 crit30", "threat"),
        ("power orc Bad +5 1d0", "sides"),
        ("power orc Club none", "no power"),
    ],
)
def test_bad_lines_change_nothing(quick, text, reason):
    opened(quick, "fifth", AXE).refuses(text, reason)


@pytest.mark.parametrize(("exceptions", "taken"), [((), 5), (("silver",), 10), (("magical",), 10)])
def test_either_of_two_exceptions_gets_past_a_resistance(quick, exceptions, taken):
    campaign = opened(quick, "fifth").game.campaign
    trait = DamageTrait("resist", "slashing", exception="magical or silver")
    victim = replace(campaign.pcs[0], own=Repertoire(damage_traits=(trait,)))
    assert Resistances(campaign, victim, exceptions).adjust(Damage(10, "slashing")).amount == taken


def test_a_loaded_attack_is_put_away_when_its_user_dies(quick):
    evening = opened(quick, "classic", f"set orc hp 5;{AXE} x2")
    table = Table(evening.game)
    run(table, "fight orc=20 ash=10")
    assert isinstance(table.roll, UsePower)
    run(table, "hurt orc 30")
    assert not isinstance(table.roll, UsePower)


def test_plain_damage_is_not_said_twice(quick):
    text = opened(quick, "classic", "power orc Glare +5 20 psychic")("use orc glare on ash 12")["text"]
    assert "Ash takes 20 psychic" in text


@pytest.mark.parametrize(("level", "dice"), [(1, "1d4+1"), (5, "3d4+3"), (12, "5d4+5")])
def test_each_magic_missile_adds_its_own_point(quick, level, dice):
    evening = opened(quick, "classic", "add mage")
    assert f"force ({dice})" in evening(f"cast mage magic-missile on ash level{level}")["text"]


def test_an_attack_is_put_away_when_the_fight_ends(quick):
    table = Table(opened(quick, "classic", AXE).game)
    run(table, "fight orc=20 ash=1")
    assert isinstance(table.roll, UsePower)
    run(table, "fight end")
    assert not isinstance(table.roll, UsePower)


def test_a_critical_tells_its_extra_die(quick):
    table = quick("fifth")
    table("pc Ash hp 90 armor 10", "npc Rat", "power rat Bite +0 1d6+1")
    text = table("use rat bite on ash 20")["text"]
    extras = [90 - table.who("Ash").body.hit_points - first - 1 for first in range(1, 7)]
    assert any(f"(1d6+1, critical, with {extra} on the extra die)" in text for extra in extras)
