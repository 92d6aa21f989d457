"""Undo, redo, correct and retract, at their boundaries and across a restart."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gmscreen import limits
from gmscreen.commands.line import run
from gmscreen.engine.approach import Given
from gmscreen.errors import Refusal
from gmscreen.features.campaign.notes import LeaveOutOfRecap
from gmscreen.features.tasks.investigation import FillBlank
from gmscreen.game import Game
from gmscreen.history.new_dice import dealt
from gmscreen.model.changes.common import Replayed, Warned
from gmscreen.model.log import State
from gmscreen.narration.events import in_full
from gmscreen.players import record
from gmscreen.reports import recap
from gmscreen.reports.evenings import last_evening
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

FORMATS = Path(__file__).parents[1] / "formats"


def totals(play, number):
    return [roll.total for roll in play.game.line(number).entry.event.rolls]


def test_undo_and_redo_outlast_a_restart_across_log_segments(graded):
    states = [graded.campaign]
    for number in range(230):
        graded(f"pc P{number}" if number % 20 == 0 else f"supplies {number}")
        states.append(graded.campaign)
    graded.restart()
    assert list(graded.game.store.folder.glob("log/*"))
    for state in states[-2::-1]:
        graded("undo")
        assert graded.campaign == state
    graded.refuses("undo", "nothing to undo")
    graded.restart()
    for state in states[1:]:
        graded("redo")
        assert graded.campaign == state
    graded.refuses("redo", "nothing to redo")
    graded.restart()
    graded("retract 21")
    assert [pc.name for pc in graded.campaign.pcs] == [f"P{number}" for number in range(0, 230, 20) if number != 20]


def test_a_new_step_ends_the_redo_for_good(graded):
    graded("pc Ash", "pc Bo", "undo", "pc Cy")
    graded.restart()
    graded.refuses("redo", "nothing to redo")


@pytest.mark.parametrize(
    ("line", "dice", "expected"),
    [
        ("ash,bo climb 5 6", "7 8", [9, 8]),
        ("ash,bo climb 5 6", "bo:20", [7, 20]),
        ("ash,bo climb 5 6", "ash:1 9", [3, 9]),
        ("ash,bo climb 5 6", "ash=19", [19, 6]),
        ("ash climb 5 -1", "=19", [18]),
        ("ash climb =19", "5", [7]),
        ("ash climb 5 aid bo 9", "bo:10", [9, 10]),
        ("ash climb 5 aid bo 10", "6", [10, 10]),
        ("ash climb 5 vs odo climb 3", "odo:18", [7, 18]),
        ("ash climb 5 vs odo climb 3", "odo=2", [7, 2]),
        ("ash climb 5 edge1", "edge4", [11]),
        ("ash climb 5 edge3", "10", [15]),
        ("ash climb 5 edge3", "=10", [10]),
        ("ash climb adv 5 6", "17 2", [19]),
        ("roll 2d6+1d100+1", "6 5 99", [111]),
    ],
)
def test_whose_dice_are_corrected(quick, line, dice, expected):
    play = quick("classic")
    play("rule allow.edge on", "rule allow.advantage on", "pc Ash climb +2", "pc Bo", "npc Odo")
    number = play(line)["entry"]
    assert [roll["total"] for roll in play(f"correct {number} {dice}")["rolls"]] == expected
    assert totals(play, number) == expected


@pytest.mark.parametrize(
    ("line", "dice", "reason"),
    [
        ("ash arcana 5", "21", "no face 21"),
        ("ash arcana 5", "0", "no face 0"),
        ("ash arcana 5", "=1000", "must be from"),
        ("ash arcana 5", "5 6", "had 1 die; 2 given"),
        ("ash arcana 5", "bo:5", "did not roll"),
        ("ash arcana 5", "ash:5 ash:6", "twice"),
        ("ash arcana 5", "edge3", "0 Edge dice"),
        ("ash arcana 5", "hour:2 5", "from 1 to 1"),
        ("ash arcana 5", "hour:1", "Give the dice"),
        ("ash arcana 5 edge", "edge5", "from 1 to 4"),
        ("ash arcana adv", "5", "had 2 dice; 1 given"),
        ("roll 1d6", "7", "d6 has no face 7"),
        ("roll 1d6", "=4", "no called total"),
        ("supplies 3", "5", "threw no dice"),
    ],
)
def test_dice_that_do_not_fit_are_refused(quick, line, dice, reason):
    play = quick("graded")
    play("pc Ash", "pc Bo", line)
    play.refuses(f"correct 3 {dice}", reason)


def test_extra_dice_keep_their_faces(quick):
    play = quick("graded")
    total, _ = play.roll("pc Ash", "ash arcana 5 +9d100")
    assert play.roll("correct 2 15")[0] == total + 10


def test_an_hour_within_a_march(quick):
    play = quick("graded")
    play("pc Ash endurance +18", "difficulty lv1", "supplies 5", "weather bad", "march x3")
    first, _, third = totals(play, 5)
    play.refuses("correct 5 7", "Name one, such as hour:1")
    play.refuses("correct 5 hour:4 7", "from 1 to 3")
    play("correct 5 hour:2 =8")
    assert (totals(play, 5), play.status()["supplies"], play.status()["hours"]) == ([first, 8, third], 4.75, 3)
    play("correct 5 hour:2 =1")
    assert (totals(play, 5), play.status()["supplies"], play.status()["hours"]) == ([first, 1], 4.5, 2)
    # The third hour is now one that was never played.
    play("correct 5 hour:2 =30")
    assert (totals(play, 5), play.status()["supplies"], play.status()["hours"]) == ([first, 30], 5, 2)


def test_corrections_nest_and_are_undone_one_by_one_across_restarts(graded):
    def after_restart(line):
        graded(line)
        graded.restart()
        return graded.status("mara")["attitude"], totals(graded, 3), totals(graded, 4)

    graded("pc Bree", "npc Mara", "talk bree mara appeal 8", "talk bree mara appeal 8")
    history = [after_restart(line) for line in ("status", "correct 3 12", "correct 4 19", "correct 3 9")]
    assert history == [
        ("neutral", [8], [8]),
        ("cooperative", [12], [8]),
        ("helpful", [12], [19]),
        ("friendly", [9], [19]),
    ]
    assert [after_restart("undo") for _ in range(3)] == history[-2::-1]
    assert [after_restart("redo") for _ in range(3)] == history[1:]
    assert after_restart("retract 4")[0] == "neutral"
    assert [graded.game.line(number).remark for number in (2, 3, 4)] == ["", "corrected", "retracted"]


def test_a_step_is_undone_as_a_correction_left_it(quick):
    play = quick("graded")
    play("pc Bree", "npc Mara", "talk bree mara appeal 8", "correct 3 19", "talk bree mara appeal 12", "undo")
    assert play.status("mara")["attitude"] == "friendly"
    play("undo", "undo")
    assert (play.status("mara")["attitude"], play.status("mara")["progress"]) == ("neutral", 0)


@pytest.mark.parametrize(
    ("lines", "number", "reason"),
    [
        (["pc Ash"], 0, "no entry 0"),
        (["pc Ash"], 2, "no entry 2"),
        (["pc Ash", "pc Bo", "undo"], 2, "has been undone"),
        (["pc Ash", "undo"], 1, "has been undone"),
        (["pc Ash", "undo", "pc Bo"], 1, "has been undone"),
        (["pc Ash", "pc Bo", "undo"], 3, "only tells of another"),
        (["pc Ash", "undo", "redo"], 3, "only tells of another"),
        (["pc Ash", "retract 1"], 1, "has been retracted"),
        (["pc Ash", "retract 1"], 2, "only tells of another"),
    ],
)
def test_an_entry_that_does_not_stand_is_refused_with_the_reason(quick, lines, number, reason):
    play = quick("graded")
    play(*lines)
    play.refuses(f"retract {number}", reason)
    play.refuses(f"correct {number} 5 force", reason)


def test_an_entry_past_the_limit_is_too_old(quick, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 3)
    play = quick("graded")
    play("pc Ash", "pc Bo", "pc Cy", "pc Di")
    play.refuses("retract 1", "too old")
    play("retract 2")
    assert [pc.name for pc in play.campaign.pcs] == ["Ash", "Cy", "Di"]


def test_a_rehearsal_changes_only_its_own_entries(graded):
    graded("pc Ash", "rehearse on", "pc Bo")
    graded.refuses("retract 1", "before the rehearsal")
    graded("undo")
    graded.refuses("retract 2", "has been undone")


def test_an_entry_of_format_1_is_too_old_and_a_new_one_is_not(tmp_path):
    with closing(Store.open(shutil.copytree(FORMATS / "1-graded", tmp_path / "old"))) as store:
        game = Game(store)
        with pytest.raises(Refusal, match=r"Undo ends here.*upgraded"):
            game.undo()
        run(Table(game), "dara stealth =5")
        for number in (1, 100):
            with pytest.raises(Refusal, match=r"too old.*upgraded"):
                run(Table(game), f"retract {number}")
        assert run(Table(game), "correct 211 =15")["rolls"][0]["total"] == 15


def test_a_step_that_can_no_longer_be_played_is_named_and_force_drops_it(quick):
    play = quick("graded")
    play("pc Dara", "npc Guard", "hide dara 15", "search guard dara 2", "supplies 3")
    play.forbids("correct 3 1", "Entry 4 .Guard searches for Dara")
    assert play("correct 3 1 force")["dropped"] == (4,)
    assert (play.status("dara")["hiding"], play.status()["supplies"]) == ("visible", 3)
    play("undo")
    assert (play.status("dara")["hiding"], play.game.line(4).state) == ("hidden", State.STANDS)


def test_a_step_that_now_needs_another_die_is_kept_and_says_so(quick):
    play = quick("graded")
    play("pc Ash medicine trained", "pc Bo", "afflict bo disease Fever", "treat ash bo fever =8", "recover bo fever 9")
    assert "In entry 5 the app rolls a die for Bo’s Endurance" in play("correct 4 =12")["text"]
    assert play.game.line(5).entry.event.rolls[0].faces[0] == 9


def test_an_overruled_step_stays_overruled(quick):
    play = quick("graded")
    play("pc Ash", "pc Bo", "forage ash 20 force", "retract 2")
    assert (play.status()["supplies"], len(play.game.line(3).entry.event.overruled)) == (2, 1)


def test_ids_stay_as_they_were_and_are_never_used_again(graded):
    graded("pc Ash", "pc Bo", "scene Cellar", "bo arcana 9", "pc Cy")
    ids = {who.name: who.id for who in graded.campaign.pcs}
    live = graded.campaign.live
    graded("retract 1", "retract 5", "pc Di")
    graded.restart()
    assert (graded.who("Bo").id, graded.campaign.live) == (ids["Bo"], live)
    assert graded.who("Di").id > max(ids.values())
    graded.forbids("retract 2", "Entry 4")


def test_working_a_correction_out_changes_nothing_and_a_stale_one_is_refused(quick):
    play = quick("graded")
    play("pc Ash", "pc Bo")
    revision = play.game.work_out(1, None)
    assert (len(play.campaign.pcs), play.game.entries) == (2, 2)
    play("pc Cy")
    with pytest.raises(Refusal, match="gone on since"):
        play.game.revise(revision)


def test_restoring_an_undone_entry_does_not_put_it_back_in_a_recap(quick):
    play = quick("graded")
    play("pc Ash", "ash arcana 12", "undo")
    play.game.apply(LeaveOutOfRecap(2, struck=False))
    lines = last_evening(play.game.log())
    assert "Arcana" not in recap.for_gm(play.campaign, lines, rolls=True)
    assert record.evening(play.campaign, lines).rolls == ()


def test_striking_says_that_the_effect_stays_and_looks_unlike_undoing(quick):
    play = quick("graded")
    play("pc Ash", "npc Mara", "talk ash mara appeal deceive 1", "ash arcana 12", "undo")
    assert "stays done" in in_full(play.game.apply(LeaveOutOfRecap(3)).event)
    assert play.status("mara")["attitude"] == "uncooperative"
    assert [play.game.line(number).remark for number in (3, 4)] == ["struck out", "undone"]
    play("retract 3")
    assert play.status("mara")["attitude"] == "neutral"


def test_a_later_step_does_not_bring_back_the_part_that_was_retracted(graded):
    def retract_the_first(*lines):
        graded(*lines)
        graded(f"retract {graded.game.entries - 1}")

    graded("pc Ash", "afflict ash poison Venom", "prepare Wall athletics")
    retract_the_first("symptom ash venom 1 Pale", "symptom ash venom 2 Faint")
    assert [each.text for each in graded.campaign.pcs[0].health.ailments[0].symptoms] == ["Faint"]
    retract_the_first("outcome wall weak Slowly", "outcome wall strong At once")
    assert graded.campaign.scene.prepared[0].texts == {"strong": "At once"}
    retract_the_first("rule level.1 weak 9", "rule level.1 strong 20")
    assert graded.campaign.house[0].cells == (8, 12, 20)


def test_the_app_can_stand_in_for_a_die_that_is_newly_needed(quick):
    play = quick("classic")
    play("pc Ash", "pc Bo", "set bo hp 10", "hurt bo 14", "stabilize ash bo 1", "hours 8", "march 15")
    play.forbids("retract 4", "Entry 5 .* Bo is not dying")
    revision = play.game.work_out(4, None, force=True)
    assert revision.dropped == (4, 5)
    assert revision.event.changes[0].text == "In entry 7 the app rolls a die for Bo’s Stamina"
    play.game.revise(revision)
    ash, _ = play.campaign.road.ledger[0].marks
    assert (ash.total, play.campaign.road.miles) == (15, 3)


def test_a_march_keeps_its_real_dice_though_a_newcomer_to_it_is_knocked_out(quick):
    play = quick("classic")
    play("pc Ash", "pc Bo", "set bo hp 10", "hurt bo 10", "hurt bo 4", "stabilize ash bo 20", "hours 8")
    play("march 15", "march 16")
    (first, *_) = play.game.work_out(5, None, force=True).needed
    assert (first.entry, first.whose) == (8, "Bo’s Stamina")

    # At 0 hit points, any nonlethal damage knocks her out.
    failing = first._replace(draw=dealt([first.draw], [Given(1)])[0])
    revision = play.game.work_out(5, None, force=True, offered=[failing])
    assert revision.dropped == (5, 6)
    assert [change.why for change in revision.event.all_of(Replayed)][:2] == ["", "Bo is not dying."]
    assert Warned("Entry 9 is kept by overruling: Bo is unconscious, and cannot act") in revision.event.changes
    play.game.revise(revision)
    assert totals(play, 8) == [15, 1]
    assert totals(play, 9)[0] == 16
    assert play.campaign.road.miles == 4.5  # an hour at the half speed of the disabled, and one with Bo carried


def told(play):
    return [sorted((fact.true, fact.text) for fact in each.facts) for each in play.campaign.scene.topics[0].findings]


def fill_in_place(play, finding, true, text):
    """As the window does, which says which blank was clicked."""
    facts = play.campaign.scene.topics[0].findings[finding].facts
    place = next(place for place, fact in enumerate(facts) if fact.true == true and not fact.text)
    play.game.apply(FillBlank("Salt", text, (finding, place)))


def test_a_lie_that_was_filled_in_never_becomes_a_truth(graded):
    graded("pc Ash", "investigate ash research salt =0")
    number = graded.game.entries
    fill_in_place(graded, 0, False, "Chalk")
    graded.forbids(f"correct {number} =40", "no false blank")


def test_a_filled_blank_follows_its_investigation_when_an_earlier_one_is_retracted(graded):
    graded("pc Ash", "pc Bo", "investigate ash research salt =0")
    number = graded.game.entries
    graded("investigate bo research salt =40")
    fill_in_place(graded, 1, True, "Chalk")
    graded(f"retract {number}")
    assert told(graded) == [[(True, ""), (True, ""), (True, "Chalk")]]


@pytest.mark.parametrize("seed", range(6))
def test_a_filled_blank_never_overwrites_a_prepared_fact(quick, seed):
    play = quick("graded", seed)
    play("pc Ash", "fact Salt true Cut", "investigate ash research salt =40")
    number = play.game.entries
    play("investigate ash research salt =40")
    fill_in_place(play, 1, True, "Chalk")
    play("investigate ash research salt =0", f"correct {number} =0")
    assert told(play)[1] == [(True, ""), (True, "Chalk"), (True, "Cut")]


def test_a_roll_that_gains_a_die_keeps_its_first_and_takes_a_new_second(graded, monkeypatch):
    monkeypatch.setattr("gmscreen.engine.dice.Dice._faces", lambda _, wanted: (7, 20)[: wanted.count])
    graded("pc Bo next-endurance 1", "bo endurance 3 4")
    number = graded.game.entries
    graded("bo endurance", f"retract {number}")
    assert graded.game.line(number + 1).entry.event.rolls[0].faces == (7, 20)


@pytest.mark.parametrize(
    ("lines", "hit_points"),
    [
        ("hurt ash 4; correct 3 2", 20),
        ("hurt ash 4; hurt ash 3 fire; correct 3 2", 20),
        ("hurt ash 4; retract 3", 20),
        ("hurt ash 4; correct 3 17", 16),
        ("hurt ash 4; correct 3 2; correct 3 3", 20),
        ("hurt ash 4; correct 3 2; correct 3 17", 16),
        ("hurt ash 4; correct 3 2; undo", 16),
        ("hurt ash 4; correct 3 2; retract 3", 20),
        ("hurt ash 4; strike gob ash +4 19; hurt ash 5; correct 3 2", 15),
        ("hurt ash 4; strike gob ash +4 19; hurt ash 5; correct 5 2", 16),
        ("hurt ash 4; strike gob ash +4 19; hurt ash 5; correct 5 2; correct 3 2", 20),
        ("note Later; hurt ash 4; correct 3 2", 16),
    ],
)
def test_damage_typed_after_a_hit_goes_and_comes_back_with_it(graded, lines, hit_points):
    graded("pc Ash hp 20 armor 12", "npc Gob hp 9", "strike gob ash +4 18", *lines.split("; "))
    assert graded.status("ash")["hp"] == hit_points


@pytest.mark.parametrize("corrected", [3, 4])
def test_damage_that_may_be_another_hits_stays_with_a_warning(graded, corrected):
    graded("pc Ash hp 20 armor 12", "npc Gob hp 9", "strike gob ash +4 18", "strike gob ash +4 19", "hurt ash 4")
    graded(f"correct {corrected} 2")
    warning = Warned(f"The damage of entry 5 stays. Retract it if entry {corrected} dealt it")
    assert warning in graded.game.line(6).entry.event.changes
    assert graded.status("ash")["hp"] == 16


def test_the_dice_of_a_critical_that_is_corrected_away_are_named_once(quick):
    table = quick("fifth")
    table("pc Ash", "npc Ogre hp 90 armor 10", "power ash Axe +5 1d8+1d6", "use ash axe on ogre 20 damage =12")
    table(f"correct {table.game.entries} 15")
    warnings = [each.text for line in table.game.log() for each in line.entry.event.all_of(Warned)]
    assert [text.partition(" no longer uses ")[2] for text in warnings] == [
        "the 1d8 (the critical’s extra) and the 1d6 (the critical’s extra)"
    ]
