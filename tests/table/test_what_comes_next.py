"""What the table selects and loads, which is the same whether an action was clicked or typed."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.wounds import SaveForHalf
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.stealth.sneaking import Hide, Move
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.traps.springing import Spring
from gmscreen.features.travel.march import March
from gmscreen.features.travel.survival import Navigate
from gmscreen.importers.block_texts import block_edit
from gmscreen.model.actions import Area
from gmscreen.odds.question import Question
from gmscreen.rules.sets import RULE_SETS

CLAW = "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage."


def throw(table, *faces):
    """Makes the loaded roll with these faces, as the roller does."""
    roll = table.roll
    return table.play(replace(roll, approach=replace(roll.approach, given=tuple(map(Given, faces)))))


def ids(play, *names):
    return tuple(play.who(name).id for name in names)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_check_stays_for_the_next_roller_without_the_last_ones_luck(quick, rules):
    play = quick(rules)
    play("pc Ash", "pc Bo", "bo strength 3 dc12 +2")
    assert play.table.ids == ids(play, "Bo")
    play.table.select(ids(play, "Ash"))
    roll = play.table.roll
    assert (roll.who, roll.skill, roll.approach.circumstances) == (ids(play, "Ash"), "Strength", ())
    assert roll.approach.target.dcs[0] == 12


@pytest.mark.parametrize("rules", ["graded", "classic"])
def test_the_loaded_sneak_is_always_the_selected_characters(quick, rules):
    play = quick(rules)
    play("pc Ash", "pc Dara", "npc Guard", "hide ash =40")
    table = play.table
    table.load_usual(Area.STEALTH)
    assert isinstance(table.roll, Move)
    table.select(ids(play, "Dara"))
    assert table.roll == Hide(ids(play, "Dara"))
    table.select(ids(play, "Ash"))
    assert (type(table.roll), table.roll.who) == (Move, play.who("Ash").id)
    play("reveal ash")
    assert isinstance(table.roll, RollCheck)


def test_selecting_changes_the_speaker_or_the_listener(quick):
    play = quick("graded")
    play("pc Ash", "pc Bo", "npc Mara", "npc Odo", "talk ash mara debate 12")
    play.table.select(ids(play, "Odo"))
    play.table.select(ids(play, "Bo"))
    assert play.table.roll == Talk(*ids(play, "Bo", "Odo"), "Debate")
    assert (play.table.roles.speaker(play.campaign).name, play.table.npc.name) == ("Bo", "Odo")


def test_a_roll_that_cannot_be_made_again_gives_way_to_a_plain_check_of_its_roller(quick):
    play = quick("graded")
    play("pc Ash", "pc Eli survival trained", "ash arcana 5 lv9", "forage eli 12")
    assert play.table.roll == RollCheck(ids(play, "Eli"), "Survival")


def test_navigating_leads_to_the_march_and_a_camp_to_the_next_days_navigating(quick):
    play = quick("graded")
    play("pc Ash", "journey Town 90mi", "map off", "navigate ash 20")
    assert play.table.roll == March(until="day")
    play("camp")
    assert play.table.roll == Navigate(play.who("Ash").id)


def test_a_turn_loads_the_first_attack_which_keeps_its_target(quick):
    play = quick("fifth")
    play("pc Ash hp 20 armor 12", "pc Bo hp 20 armor 12", "npc Ghoul")
    table = play.table
    table.play(block_edit(table.campaign, play.who("Ghoul").id, CLAW))
    play("fight ghoul=20 ash=10 bo=5")
    assert (type(table.roll), table.roll.victims) == (UsePower, ids(play, "Ash"))
    table.select(ids(play, "Bo"))
    throw(table, 8)
    assert 12 <= play.status("bo")["hp"] <= 17
    assert (type(table.roll), table.roll.victims) == (UsePower, ids(play, "Bo"))
    play("turn", "turn", "turn")
    assert table.roll.victims == ids(play, "Bo")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_dying_have_one_save_loaded_in_their_turn(quick, rules):
    play = quick(rules)
    play("pc Ash hp 20", "npc Orc", "fight orc=20 ash=10", "hurt ash 23", "turn")
    assert play.table.roll == DeathSave(play.who("Ash").id)
    throw(play.table, 15)
    assert play.table.roll is None


def test_a_botched_disarm_loads_the_save(quick):
    play = quick("classic")
    play("pc Ash disable-device 1", "trap Pit dc5 dc20 reflex dc14 1d6", "look ash pit 20", "disarm ash pit 1")
    assert play.table.roll == Spring(ids(play, "Ash"), "Pit")


@pytest.mark.parametrize(("face", "skill"), [(20, "Arcana"), (1, "Athletics")])
def test_a_plan_goes_on_only_while_it_goes_well(quick, face, skill):
    play = quick("graded")
    play("pc Ash")
    play.table.play_plan([Question(RollCheck(ids(play, "Ash"), each)) for each in ("Athletics", "Arcana")])
    throw(play.table, face)
    assert play.table.roll.skill == skill


def test_a_pc_joins_a_fight_from_another_scene(quick):
    play = quick("classic")
    play("pc Ash", "pc Bo", "npc Orc", "split bo Cellar", "fight ash=10 orc=5", "fight join bo bo=7")
    assert (play.status()["here"], play.status()["fight"]["order"]) == (["Ash", "Bo"], ["Ash", "Bo", "Orc"])


def test_a_name_that_is_a_verb_is_written_in_quotes(quick):
    play = quick("graded")
    assert play.roll("pc Turn", '"turn" athletics 10') == (10, "weak")
    play.refuses("turn athletics 10", "not understood")


def test_extra_dice_are_corrected(quick):
    play = quick("fifth")
    assert play.roll("pc Ash", "ash athletics 10 +1d4 -1d6", "correct 2 extra:4,1") == (13, "failure")
    assert play.roll("correct 2 12") == (15, "success")
    play.refuses("correct 2 extra:4", "2 extra dice; 1 given")
    play.refuses("correct 2 extra:5,1", "no face 5")


@pytest.mark.parametrize("line", ["investigate ash research salt 10", "detect ash 10", "ritual ash 10"])
def test_a_job_of_one_roll_leaves_a_plain_check(quick, line):
    play = quick("graded")
    play("pc Ash arcana trained", "fact Salt true Cut", line)
    assert isinstance(play.table.roll, RollCheck)


def test_the_victims_of_a_save_for_half_do_not_stay_selected(classic):
    classic("pc Ash hp 30", "pc Bo hp 30", "npc Drake hp 30")
    blast = SaveForHalf(ids(classic, "Ash", "Bo"), "Reflex", "8")
    classic.table.load(blast)
    throw(classic.table)
    assert classic.table.ids == ids(classic, "Ash")
    classic("fight ash:1 bo:2 drake:20")
    classic.table.load(blast)
    throw(classic.table)
    assert classic.table.ids == ids(classic, "Drake")


def test_a_restart_in_a_fight_loads_the_turns_attack(classic):
    play = classic
    play("pc Ash hp 20", "npc Orc hp 9", "power orc Axe +5 1d8+2", "fight orc=20 ash=1")
    attack = play.table.roll
    play.restart()
    assert play.table.roll == attack and attack.power.name == "Axe"


def test_undo_and_redo_move_a_multiattack_back_and_on(classic):
    classic("pc Ash hp 90 armor 12", "add troll", "fight troll=20 ash=1")
    table = classic.table
    for _ in range(3):  # two claws and a bite
        throw(table, 1)
    made = []
    for line in ("undo", "undo", "undo", "redo", "redo"):
        classic(line)
        made.append(table.roll.made)
    assert made == [2, 1, 0, 1, 2]
    classic("redo")
    assert isinstance(table.roll, RollCheck)
