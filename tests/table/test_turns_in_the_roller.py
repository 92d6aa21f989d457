"""What a fight leaves in the roller and the answer, also once the campaign is opened again."""

import pytest

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.due_saves import SaveToEnd
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import Power
from gmscreen.narration.events import details, in_brief
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.sets import RULE_SETS
from gmscreen.table import next_steps
from gmscreen.table.plain_attacks import PLAIN_ATTACK, as_typed
from gmscreen.table.table import Table

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


@pytest.fixture
def play(quick, rules):
    play = quick(rules)
    play("pc Ash hp 60", "pc Bree hp 60", "npc Drake hp 100")
    play("power drake Bite +5 1d8 x2", "power drake Breath +9 1d6 fire recharge5", "fight drake=20 ash=10 bree=5")
    return play


def test_a_restart_loads_only_what_is_left_of_the_action(play):
    play("use drake bite on ash 2")
    roll = Table(play.game).roll
    assert (roll.power.name, roll.made, roll.then) == ("Bite", 1, ())
    play("use drake bite on ash 2")
    assert not isinstance(Table(play.game).roll, UsePower)
    play("undo", "undo", "use drake breath on party 2 2")
    assert not isinstance(Table(play.game).roll, UsePower)


def test_no_check_is_loaded_unasked_for_one_who_has_no_attack_or_cannot_act(play):
    table = play.table
    play("turn")
    assert table.roll is None
    assert table.why_idle.startswith("Ash’s turn. Pick a skill")
    table.load(table.check)
    assert isinstance(table.roll, RollCheck)
    play("hurt bree 61", "turn", "death-save bree 12")
    assert table.roll is None
    assert table.why_idle.startswith("Bree is dying")
    table.select([play.who("Ash").id])
    assert isinstance(table.roll, RollCheck)


def test_an_undone_death_save_is_loaded_again(play):
    play("hurt bree 61", "turn", "turn")
    save = play.table.roll
    assert isinstance(save, DeathSave)
    play("death-save bree 12", "undo")
    assert play.table.roll == save


def test_each_roll_of_an_area_attack_names_its_target(play):
    play("use drake breath on party 15 3")
    event = play.game.last_step().event
    assert [line.partition(",")[0] for line in details(event)[:2]] == ["Drake at Ash", "Drake at Bree"]
    assert "Drake at Bree 12" in in_brief(event)


def test_the_xp_comes_before_a_skipped_save(play):
    play.game.apply(AddCreatures(Kind("Imp", particulars=Particulars(xp=100))))
    play("set imp hp 5", "fight join imp imp=1", "power drake Glare +5 blinded save-ends", "use drake glare on ash 20")
    play("turn", "turn", "hurt imp 50", "fight end")
    offers = next_steps.after(play.campaign, play.game.last_step())
    assert [type(offer.request).__name__ for offer in offers][:2] == ["GiveXp", "SaveToEnd"]


def test_a_plain_attack_is_read_back_from_the_log(play):
    ash = play.who("Ash").id
    for bonus in (3, 4):
        play.table.play(UsePower(ash, Power(PLAIN_ATTACK, attack=bonus, damage=(DamagePart("1d8+2"),))))
    play("use drake bite on ash 2")
    assert as_typed(Table(play.game).roles.plain_attacks()[ash]) == ("+4", "1d8+2")


def test_a_plain_attack_is_loaded_on_the_next_turn(play):
    play("turn")
    attack = UsePower(play.who("Ash").id, Power(PLAIN_ATTACK, attack=3), (play.who("Drake").id,))
    play.table.play(attack)
    play("turn", "turn", "turn")
    assert play.table.roll == Table(play.game).roll == attack


def test_a_restart_loads_a_due_save_and_then_the_turn(play):
    play("power drake Glare +5 blinded save-ends", "use drake glare on bree 20", "turn", "turn", "turn")
    table = Table(play.game)
    assert table.roll == SaveToEnd(play.who("Bree").id, "Blinded")
    table.play(table.roll)
    assert table.roll.power.name == "Bite"


def test_a_fight_ends_with_someone_selected_who_can_act(play):
    play("hurt ash 61", "turn", "fight end")
    assert play.table.roll.who == play.table.ids == (play.who("Bree").id,)
