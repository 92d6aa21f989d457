"""The exact side of a fight's risk. Expected values are from hand arithmetic or Icepool."""

from fractions import Fraction as F

import pytest
from icepool import Die, d

from gmscreen.advice.risk.budget import book_measure
from gmscreen.advice.risk.options import needed_of_victim
from gmscreen.advice.risk.real_average import real_average
from gmscreen.advice.risk.sides import has_fight, sides_of
from gmscreen.advice.risk.worst import worst_case
from gmscreen.advice.ways_past import has_speech
from gmscreen.errors import Refusal
from gmscreen.model.powers import Power
from gmscreen.rules.sets import RULE_SETS

OGRE = "npc Ogre hp 30 armor 10"


def drops(table, *lines):
    table(*lines)
    return worst_case(table.campaign, table.campaign.live, table.game.library)[0].drops


def sides(table, *lines):
    table(*lines)
    return sides_of(table.campaign, table.campaign.live, table.game.library)


def reaching(hit_points, *totals):
    return tuple(total.probability(">=", hit_points) for total in totals)


def by_turn(hit_points, turn):
    return reaching(hit_points, turn, 2 @ turn, 3 @ turn)


def attack(needs, hit, critical, d20=d(20)):  # noqa: B008
    return d20.map(lambda face: critical if face == 20 else hit if face >= needs else 0)


def test_fifth_doubles_every_part_and_resists_each_alone(quick):
    found = drops(
        quick("fifth"),
        "pc Ash hp 30 damage 8 temp-hp 3 armor 15 resist fire",
        OGRE,
        "power ogre Bite +5 1d8+3 piercing 1d6 fire x2",
    )
    assert found == by_turn(25, 2 @ attack(10, d(8) + 3 + d(6) // 2, 2 @ d(8) + 3 + (2 @ d(6)) // 2))


def test_classic_confirms_criticals_before_damage_reduction(quick):
    found = drops(quick("classic"), "pc Ash hp 12 armor 15 resist weapons 5", OGRE, "power ogre Axe +4 1d8+3 crit19")
    hit = (d(8) - 2).clip(0)
    threat = Die([hit, 2 @ d(8) + 1])
    assert found == by_turn(12, Die([0] * 10 + [hit] * 8 + [threat] * 2))


def test_graded_meets_the_named_defence_and_a_critical_is_the_most(quick):
    found = drops(
        quick("graded"), "pc Ash hp 15 reflex 14 vulnerable fire 2", OGRE, "power ogre Ray +4 reflex 2d6 fire"
    )
    assert found == by_turn(15, attack(10, 2 @ d(6) + 2, 14))


def test_each_enemy_uses_what_hurts_that_pc_most(quick):
    lines = [OGRE, "power ogre Flame +5 4d6 fire", "power ogre Club +5 1d6 bludgeoning"]
    found = drops(quick("fifth"), "pc Ash hp 6 armor 15 immune fire", *lines)
    assert found == by_turn(6, attack(10, d(6), 2 @ d(6)))


def test_evasion_halves_even_a_failed_save(quick):
    found = drops(quick("fifth"), "pc Ash hp 9 evasion", OGRE, "power ogre Breath dex-save dc11 half 4d6 fire")
    assert found == by_turn(9, Die([0, (4 @ d(6)) // 2]))


BREATHER = ["pc Ash hp 25 armor 15", OGRE, "power ogre Bite +5 1d6"]
BITE = attack(10, d(6), 2 @ d(6))
BREATH = Die([4 @ d(8), (4 @ d(8)) // 2])
LATER_TURN = Die([BREATH, BITE, BITE])


def test_a_breath_is_used_whenever_it_has_recharged(quick):
    table = quick("fifth")
    found = drops(table, *BREATHER, "power ogre Breath dex-save dc11 half 4d8 recharge5")
    assert found == reaching(25, BREATH, BREATH + LATER_TURN, BREATH + 2 @ LATER_TURN)
    assert drops(table, "uses ogre breath 0") == by_turn(25, LATER_TURN)


def test_counted_uses_run_out(quick):
    table = quick("fifth")
    found = drops(table, *BREATHER, "power ogre Breath dex-save dc11 half 4d8 2/day")
    assert found == reaching(25, BREATH, 2 @ BREATH, 2 @ BREATH + BITE)
    assert drops(table, "uses ogre breath 0") == by_turn(25, BITE)


def test_a_caster_uses_its_spells(quick):
    # The mage's Arcane Bursts are force, which leaves Cone of Cold once, and then Fireball at level 4. The DC is 14.
    found = drops(quick("fifth"), "pc Ash hp 60 armor 15 immune force", "add mage")
    cone, fireball = (Die([dice] * 13 + [dice // 2] * 7) for dice in (8 @ d(8), 9 @ d(6)))
    assert found == reaching(60, cone, cone + fireball, cone + 2 @ fireball)


def test_a_condition_counts_for_as_long_as_it_lasts(quick):
    table = quick("fifth")
    lines = ["pc Ash hp 6 armor 15", OGRE, "power ogre Bite +5 1d6", "condition ash prone"]
    on_the_prone = attack(10, d(6), 2 @ d(6), d(20).highest(2))
    assert drops(table, *lines) == by_turn(6, on_the_prone)
    found = drops(table, "fight ash:20 ogre:1", "condition ogre stunned until:1rounds")
    assert found == (0, *by_turn(6, on_the_prone)[:2])
    assert sides_of(table.campaign, table.campaign.live).enemies[0].actions


@pytest.mark.parametrize(("rules", "usual"), [("fifth", 17), ("classic", 21), ("graded", 20)])
def test_a_pc_deals_the_higher_of_weapons_and_what_is_typical(quick, rules, usual):
    table = quick(rules)

    def dealt(*lines):
        return max(each.if_all_hit for each in sides(table, *lines).party[0].actions)

    assert dealt("pc Ash hp 30 armor 15 level 5", OGRE, "power ogre Club +5 1d6") == usual
    assert dealt("power ash Sword +5 1d8+3") == usual
    assert dealt("set ash deals weapons") == F(15, 2)
    assert dealt("set ash deals 4") == 4
    assert dealt("set ash deals typical", "power ash Maul +5 2d6+8 x2") == 30


def test_what_a_pc_deals_is_saved_and_told(classic):
    classic("pc Ash deals 18", "pc Bree deals weapons", "npc Ogre")
    classic.restart()
    assert [classic.status(who)["deals"] for who in ("ash", "bree", "ogre")] == [18, "weapons", None]
    classic.refuses("set ash deals -1", "from 0 to 999")
    classic.refuses("set ogre deals 5", "no PC")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_those_without_numbers_are_named(quick, rules):
    table = quick(rules)
    table("pc Ash hp 9", "npc Stranger", OGRE, "power ogre Club +5 1d6")
    table.refuses("? fight", "Ash has no AC; Stranger has no hit points and no attack")
    table("power stranger Shove +5 prone")
    table.refuses("? fight", "Stranger has no hit points and no attack that deals damage on a hit")


def test_too_many_fighters_are_refused(quick):
    with pytest.raises(Refusal, match="60 fighters"):
        sides(quick("classic"), "pc Ash hp 9 armor 10", "add plain-foe-1 x60")


def test_a_count_that_is_too_long_is_left_out(quick):
    lines = ["pc Ash hp 900 armor 15", "npc Hydra x50 hp 9", "power hydra Bite +5 6d12 x10"]
    assert drops(quick("fifth"), *lines) == ()


def test_only_real_enemies_fight(quick):
    table = quick("fifth")

    def is_a_fight(*lines):
        table(*lines)
        return has_fight(table.campaign, table.campaign.live)

    assert not is_a_fight("pc Ash hp 9 armor 10", "npc Innkeeper attitude friendly", "add commoner")
    assert not is_a_fight("set commoner away", "add guard", "set guard attitude indifferent")
    assert [each.who.name for each in sides(table, "status").enemies] == ["Guard"]
    table("set commoner present")
    assert is_a_fight("add wolf", "add ogre", "set ogre dead", "add mastiff", "set mastiff ally")
    found = sides(table, "status")
    assert [each.who.name for each in (*found.party, *found.enemies)] == ["Ash", "Mastiff", "Wolf"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_friend_stays_out_of_a_fight_but_counts_once_in_it(quick, rules):
    table = quick(rules)
    table("pc Ash hp 9 armor 10", OGRE, "power ogre Club +4 1d8", "npc Ulm hp 60 armor 17 attitude friendly")
    table("power ulm Axe +9 1d10", "fight")
    assert {table.campaign.cast[each.who].name for each in table.campaign.scene.fight.order} == {"Ash", "Ogre"}
    assert [each.who.name for each in sides(table, "status").enemies] == ["Ogre"]
    assert {each.who.name for each in sides(table, "fight join ulm").enemies} == {"Ogre", "Ulm"}


def test_the_book_says_whom_it_cannot_count(quick):
    table = quick("classic")
    table("pc Ash hp 9 armor 10 level 1", "add hobgoblin", OGRE, "power ogre Club +4 1d8")
    assert book_measure(table.campaign, table.campaign.live).summary.endswith(", without Ogre")


def test_the_mindless_cannot_be_talked_to(quick):
    table = quick("classic")
    table("add skeleton", "add hobgoblin")
    assert [has_speech(table.campaign, npc) for npc in table.campaign.npcs_here] == [False, True]


def test_a_scene_need_not_be_live(quick):
    table = quick("fifth")
    table("pc Ash hp 8 armor 12", "add goblin-warrior x3")
    lair = table.campaign.live
    table("scene Elsewhere")
    assert worst_case(table.campaign, lair)[0].drops[0] == F(35351, 48000)


@pytest.mark.parametrize(
    ("rules", "foes", "figures", "rating"),
    [
        ("fifth", "3 x2", {"xp": 1400, "low": 600, "moderate": 900, "high": 1600}, "high"),
        ("fifth", "3 x3", {"xp": 2100}, "beyond"),
        ("classic", "3", {"level": 3, "party_level": 3}, "moderate"),
        ("classic", "3 x4", {"level": 7}, "high"),
        ("classic", "1 x2", {"level": 2}, "low"),
        ("graded", "3 x4", {"xp": 600, "standard": 600}, "moderate"),
    ],
)
def test_the_books_measure(quick, rules, foes, figures, rating):
    table = quick(rules)
    table(*(f"pc {name} level 3" for name in ("Ash", "Bree", "Cy", "Dara")), f"add plain-foe-{foes}")
    measure = book_measure(table.campaign, table.campaign.live)
    assert (measure.rating, {key: measure.figures[key] for key in figures}) == (rating, figures)


def test_the_real_average_waits_for_a_dozen_turns(quick):
    table = quick("fifth")
    table("pc Ash hp 500", "npc Ogre hp 500", "fight ash:20 ogre:1")

    def after(*lines):
        table(*lines)
        return real_average(table.campaign, table.game.log(), table.who("Ash").id)

    assert after(*["hurt ogre 13", "turn", "hurt ash 5", "hurt ogre 1", "turn"] * 11, "hurt ogre 13") is None
    assert after("hurt ogre 99", "undo", "fight end", "hurt ogre 50") == (12, 13, 20)  # 65% of 20 is 13.


def test_the_question_answers_and_changes_nothing(quick):
    table = quick("fifth")
    table("pc Ash hp 12 armor 16 deals weapons", "power ash Sword +5 1d8+3", OGRE, "power ogre Blade +4 1d6+2")
    before = table.campaign
    answer = table("? fight")
    assert answer["worst"]["Ash"][0] == "1/120"  # a natural 20, and then 10 or more on 2d6
    assert F(answer["odds"]["won"]) + F(answer["odds"]["lost"]) == 1
    assert answer["budget"] is None
    assert answer["text"].index("Exact") < answer["text"].index("Sampled")
    assert table.campaign == before


def test_what_is_not_counted_is_listed(quick):
    found = sides(quick("fifth"), "pc Ash hp 9 armor 10", "add wolf", "add goblin-warrior", "add troll")
    wolf, goblin, troll = found.left_out
    assert wolf == "Wolf: Pack Tactics, Bite (prone)"
    assert "Scimitar (conditional damage)" in goblin
    assert "Regeneration" not in troll
    assert "Once down, Troll does not regenerate and rise." in found.assumptions


def test_many_enemies_who_recharge_add_up(quick):
    table = quick("fifth")
    table("pc Ash hp 150 armor 15", "npc Ogre x5 hp 9", "power ogre Bite +5 1d6")
    found = drops(table, "power ogre Breath dex-save dc11 half 4d8 recharge5")
    assert found == reaching(150, 5 @ BREATH, 5 @ (BREATH + LATER_TURN), 5 @ (BREATH + 2 @ LATER_TURN))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("secret", ["", "secret"])
def test_a_talk_that_moves_nothing_takes_nobody_out_of_the_fight(quick, rules, secret):
    table = quick(rules)
    talk = table.campaign.rules.talk
    table("pc Ash hp 20 armor 15", OGRE, "power ogre Club +5 1d6", "npc Wolf hp 9 armor 10")
    table("power wolf Bite +4 1d6")
    table(f"talk ash ogre {talk.skills[0]} {secret} ={7 if rules == 'graded' else 12}")
    assert table.campaign.attitude(table.who("Ogre")) == talk.middle
    assert [each.who.name for each in sides(table, "status").enemies] == ["Ogre", "Wolf"]
    assert "2 enemies" in table("share risk")["players"]["options"][0]["about"]
    assert len(sides(table, "duplicate ogre").enemies) == 3
    table("undo")
    assert [each.who.name for each in sides(table, f"set ogre attitude {talk.middle}").enemies] == ["Wolf"]


def test_a_power_that_needs_a_held_or_charmed_victim_is_left_out(quick):
    found = sides(quick("fifth"), "pc Ash hp 9 armor 10", "add succubus", "add mimic")
    succubus, mimic = found.left_out
    assert "Draining Kiss (needs a victim who is charmed)" in succubus
    assert "needs" not in mimic  # Its bite is only easier on a grappled target.
    assert "Draining Kiss" not in {option.name for each in found.enemies for option in each.actions}


def test_such_a_power_counts_as_part_of_a_multiattack(quick):
    (vampire,) = sides(quick("fifth"), "pc Ash hp 9 armor 10", "add vampire spawn").enemies
    routines = [[blow.power.name for blow in option.blows] for option in vampire.actions]
    assert routines == [["Claw", "Claw", "Bite"], ["Claw"]]


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("It kisses a creature charmed by it or a willing one. The target must save.", "charmed"),
        ("Melee Weapon Attack: +5 to hit, one prone creature. Hit: 7 damage.", "prone"),
        ("It bites a Small or smaller target it is grappling.", "grappled"),
        ("One creature within 5 feet that has the Restrained condition. Failure: 7 damage.", "restrained"),
        ("+5 to hit, one target. Hit: 7 damage, or 9 to a prone target.", ""),
        ("Each creature that isn’t charmed by it must save.", ""),
        ("It has advantage against a prone target. Hit: 7 damage.", ""),
    ],
)
def test_what_a_power_needs_of_its_victim_is_read_from_its_text(text, need):
    assert needed_of_victim(Power("Bite", text)) == need
