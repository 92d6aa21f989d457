"""Nobody gains or loses a turn when the order is changed, and effects end on time."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.fight.turns import EndTurn
from gmscreen.model.changes.common import Warned
from gmscreen.rules.sets import RULE_SETS
from gmscreen.table import summaries
from gmscreen.table.next_steps import after

NAMES = ("Ash", "Bo", "Cy", "Di")
someone = st.sampled_from(NAMES)


@pytest.fixture(params=RULE_SETS)
def play(quick, request):
    return fighting(quick(request.param))


def fighting(play):
    play(*(f"pc {name}" for name in NAMES), "fight ash=20 bo=15 cy=10 di=5")
    return play


def now(play):
    fight = play.status()["fight"]
    return fight["round"], fight["turn"]


def turns(play, many):
    return [play("turn") and now(play) for _ in range(many)]


@given(st.lists(st.one_of(st.none(), st.tuples(someone, someone)), max_size=25))
def test_everyone_has_one_turn_a_round_however_the_order_is_changed(quick, moves):
    play = fighting(quick("fifth"))
    taken = Counter([now(play)])
    for move in moves:
        if move is None:
            taken.update(turns(play, 1))
        else:
            play(f"order {move[0]} last" if move[0] == move[1] else f"order {move[0]} before {move[1]}")
    last_round, _ = now(play)
    taken.update(turn for turn in turns(play, len(NAMES)) if turn[0] == last_round)
    assert taken == {(number, name): 1 for number in range(1, last_round + 1) for name in NAMES}


def test_leaving_and_joining_again_gives_no_second_turn(play):
    play("turn", "fight leave ash", "fight join ash ash=7")
    assert turns(play, 4) == [(1, "Cy"), (1, "Di"), (2, "Bo"), (2, "Cy")]


def test_one_who_delayed_takes_the_turn_at_the_new_place(play):
    play("delay", "order ash before di")
    assert turns(play, 4) == [(1, "Cy"), (1, "Ash"), (1, "Di"), (2, "Bo")]


def test_an_interrupted_turn_is_counted_once(play):
    play("turn", "condition di prone until:2rounds", "turn", "turn", "turn", "delay", "order ash before bo")
    assert [now(play), *turns(play, 1)] == [(2, "Ash"), (2, "Bo")]
    assert play.status("di")["conditions"] == ["prone"]
    assert turns(play, 4)[-1] == (3, "Bo")
    assert play.status("di")["conditions"] == []


@pytest.mark.parametrize("gone", ["fight leave bo", "remove bo", "set bo dead"])
def test_an_effect_ends_on_time_though_its_source_has_gone(play, gone):
    play("turn", "condition di prone until:1rounds", "turn", gone, "turn", "turn")
    assert (now(play), play.status("di")["conditions"]) == ((2, "Ash"), ["prone"])
    assert (turns(play, 1), play.status("di")["conditions"]) == ([(2, "Cy")], [])


def test_copies_who_differ_in_advantage_roll_apart(quick):
    play = quick("fifth")
    rolls = play("pc Ash", "npc Guard x3", "fight surprised guard-2")["rolls"]
    assert [(roll["who"], len(roll["faces"])) for roll in rolls] == [("Ash", 1), ("Guard 1", 1), ("Guard 2", 2)]


@pytest.mark.parametrize(("words", "first"), [("", (0, "Ash")), ("surprised none", (1, "Guard"))])
def test_the_gm_may_say_that_nobody_is_surprised(quick, words, first):
    play = quick("graded")
    play("pc Ash", "npc Guard", "hide ash 20", f"fight ash:3 guard:18 {words}")
    assert now(play) == first


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_skipped_death_save_is_told_and_offered(quick, rules):
    play = quick(rules)
    play("pc Ash hp 20", "pc Bo hp 20", "npc Orc", "fight orc=20 bo=10 ash=5", "hurt bo 21", "turn")
    entry = play.table.play(EndTurn())
    assert [each.text for each in entry.event.all_of(Warned)] == ["Bo is dying, and has not rolled for life"]
    assert after(play.table.campaign, entry)[0].request == DeathSave(play.who("Bo").id)
    play("turn", "turn", "death-save bo 15")
    assert not play.table.play(EndTurn()).event.all_of(Warned)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("blow", ["hurt bo 21", "use orc axe on bo 15"])
def test_an_attack_is_put_away_when_its_victim_drops(quick, rules, blow):
    play = quick(rules)
    play("pc Bo hp 20 armor 10", "pc Ash", "npc Orc", "power orc Axe +5 1d2+20", "fight orc=20 bo=10 ash=5")
    assert play.table.roll.aimed_at() == (play.who("Bo").id,)
    play(blow)
    assert play.who("Bo").health.dying
    assert not play.table.roll.aimed_at()


def test_a_foe_in_a_fight_is_not_called_indifferent(quick):
    play = quick("classic")
    play("pc Ash", "npc Orc", "fight")
    assert summaries.of_talk(play.table).text == "Orc is fighting the party"
    play("fight end")
    assert summaries.of_talk(play.table).text == "Orc is indifferent"
