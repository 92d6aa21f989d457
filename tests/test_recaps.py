"""The last evening, its recaps, the card that opens the next, and paper."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.features.care.wounds import SaveForHalf
from gmscreen.features.cast.roster import AddCharacter
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.scenes.editing import AddScene
from gmscreen.features.talk.story import TalkThread
from gmscreen.model.actions import Action
from gmscreen.model.changes.talk import Progress
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Line
from gmscreen.model.named import Named
from gmscreen.narration.titles import title
from gmscreen.narration.verdicts import verdict
from gmscreen.players import record
from gmscreen.reports import last_time, markup, paper, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.reports.story.passages import passages
from gmscreen.rules.sets import RULE_SETS

YEAR = 9000  # in hours


@pytest.mark.parametrize(
    ("hours", "length"),
    [
        ([171, 168, 2], 2),
        ([171, YEAR, 170, 169, 2], 4),
        ([YEAR + 2, 1, 1, YEAR + 1, YEAR, 2], 5),
        ([YEAR * 200, 170, 169, 2], 3),
        ([171, YEAR * 200, 2], 2),
    ],
)
def test_a_clock_set_wrong_once_does_not_cut_the_evening(hours, length):
    assert len(last_evening(Line(Entry(1, 0, hour * 3600, "", Event(Action.NOTE))) for hour in hours)) == length


def test_the_card_reads_little_of_a_long_log(graded):
    log = iter([Line(Entry(1, 0, 0, "", Event(Action.NOTE)))] * 100_000)
    assert last_time.card(graded.campaign, log)
    assert len(list(log)) == 99_400


def test_a_step_towards_a_bargain_is_not_yet_a_bargain():
    odo = Named(2, "Odo")
    told = [TalkThread(odo)._turn(Event(Action.BARGAIN, changes=(Progress(steps, 3),)), True) for steps in (1, 3)]
    assert told == ["came closer to a bargain with {}", "struck a bargain with {}"]


def test_the_players_are_told_of_a_bargain_only_once_it_is_struck(graded):
    graded("pc Ash", "npc Odo", "talk ash odo appeal bargain 9")
    assert all("came closer to a bargain" in each and "struck" not in each for each in recaps(graded))
    graded("talk ash odo appeal bargain 9", "talk ash odo appeal bargain 9")
    assert all("struck a bargain" in each for each in recaps(graded))


def test_a_recap_tells_each_change_once_and_keeps_secrets_from_the_players(classic):
    classic("pc Ash", "npc Odo", "npc Mara", "npc Spy unseen", "journey Far 30mi", "march x2", "note Owes a favour")
    classic("talk ash odo diplomacy 15", "talk ash mara diplomacy 5", "talk ash spy diplomacy 15")
    lines = last_evening(classic.game.log())
    own = recap.for_gm(classic.campaign, lines, rolls=False)
    for text in (
        "Odo, who went from Indifferent to Friendly",
        "Mara, who stayed",
        "Spy",
        "marched 6 miles",
        "Owes a favour",
    ):
        assert text in own
    assert "The rolls" not in own
    public = recap.for_players(record.evening(classic.campaign, lines))
    assert "Ash talked to Odo, who went from Indifferent to Friendly." in public
    assert "Spy" not in public
    assert "favour" not in public


def test_a_roll_can_be_graded_from_paper(graded):
    graded("pc Ash", "prepare Wall athletics lv4")
    sheet = paper.gm_sheet(graded.campaign)
    assert "Level 1: 8/12/19" in sheet
    assert "Athletics, Level 4: 10/14/21" in sheet
    handout = paper.handout(record.handout(graded.campaign))
    assert "Roll a d20" in handout
    assert "Insight: each of us may ask one" in handout


def test_markdown_is_formatted_with_nothing_to_load():
    assert markup.html("**a** ![b](x.png) [c](y.md) <i>") == "<p><strong>a</strong> b c &lt;i&gt;</p>\n"
    assert markup.html("> [!read] Dust") == f"{markup.BOX_OPEN}<p> Dust</p>\n{markup.BOX_CLOSE}"


def test_an_attitude_set_by_hand_is_told_to_the_gm_alone(classic):
    classic("pc Ash", "npc Odo", "npc Mara", "talk ash mara diplomacy 15", "set mara attitude helpful")
    assert classic("set odo attitude hostile")["text"].count("Hostile") == 1
    lines = last_evening(classic.game.log())
    own = recap.for_gm(classic.campaign, lines, rolls=False)
    assert "Odo went from Indifferent to Hostile" in own
    assert "Mara, who went from Indifferent to Friendly" in own
    assert "Mara went from Friendly to Helpful" in own
    assert "Odo Indifferent → Hostile" in " ".join(last_time.card(classic.campaign, classic.game.log()).told)
    assert "Odo" not in recap.for_players(record.evening(classic.campaign, lines))
    *evening, last = lines
    next_week = replace(last, entry=replace(last.entry, at=last.entry.at + 7 * 24 * 3600))
    assert "Odo went" not in recap.for_gm(classic.campaign, [*evening, next_week], rolls=False)


def recaps(table):
    lines = last_evening(table.game.log())
    public = record.evening(table.campaign, lines)
    return recap.for_gm(table.campaign, lines, rolls=False), recap.for_players(public, rolls=False)


@pytest.mark.parametrize(("rules", "lowest"), [("graded", "−4"), ("classic", "−4"), ("fifth", "0")])
def test_a_fight_tells_who_fell_and_who_saved_them(quick, rules, lowest):
    table = quick(rules)
    table("pc Ash", "pc Bo", "npc Ogre", "set ash hp 20", "set ogre hp 5", "fight ash:20 bo:10 ogre:1")
    table("turn", "turn", "hurt ash 24", "turn", "stabilize bo ash =25", "hurt ogre 50", "fight end", "heal ash 9")
    own, public = recaps(table)
    assert "Ash and Bo fought Ogre for 2 rounds. Ogre was killed. Ash took 24 damage." in own
    assert "Ash and Bo fought Ogre for 2 rounds. Ogre fell. Ash took 24 damage." in public
    for text in (own, public):
        assert f"Ash fell to {lowest} hit points, was saved by Bo and got up again." in text


def test_a_lie_a_sneak_a_split_and_a_trap_are_told(classic):
    classic("pc Ash", "pc Bo", "npc Odo", "talk ash odo bluff =1 vs odo sense-motive =20", "split bo Attic")
    classic("hide ash =1", "trap Pit dc30 dc20 3d1", "look ash pit 1", "spring pit ash", "gather")
    own, public = recaps(classic)
    for text in (
        "saw through a lie",
        "Bo left the others for Attic",
        "Ash tried to hide",
        "Ash took 3 damage",
        "together again",
    ):
        assert text in own
        assert text in public
    for secret in ("Odo noticed", "failed to find Pit"):
        assert secret in own
        assert secret not in public


def test_a_check_of_the_text_is_told_to_the_gm_with_its_words(classic):
    classic("pc Ash", "scene-notes It is dark. A DC 15 Search check turns up a key. It opens the crypt.")
    (key,) = passages(classic.campaign.scene)
    approach = Approach(target=classic.campaign.rules.flat_target(0))
    classic.game.apply(RollCheck((classic.campaign.pcs[0].id,), "Search", written=key, approach=approach))
    own, public = recaps(classic)
    assert "Ash succeeded at Search: “A DC 15 Search check turns up a key. It opens the crypt.”" in own
    assert "- Ash succeeded at Search.\n" in public


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_bystander_in_the_turn_order_was_not_fought(quick, rules):
    table = quick(rules)
    table("pc Ash hp 20 armor 12", "npc Ogre", "npc Abbess", "power ogre Club +5 1d6", "fight ogre:20 ash:10 abbess:1")
    table("use ogre club on ash 15 damage 3", "fight end")
    assert "Ash fought Ogre for 1 round. Abbess was there too." in recaps(table)[0]


def test_whoever_fell_was_fought(quick):
    table = quick("fifth")
    table("pc Ash hp 20 armor 12", "npc Ogre", "npc Abbess hp 2 armor 5", "power ogre Club +5 1d6")
    table("fight ogre:20 ash:10 abbess:1", "use ogre club on ash 15 damage 3", "use ogre club on abbess 15 damage 3")
    table("fight end")
    for text in recaps(table):
        assert "Ash fought Ogre and Abbess for 1 round. Abbess " in text


@pytest.mark.parametrize("rules", RULE_SETS)
def test_both_recaps_name_the_same_foes(quick, rules):
    table = quick(rules)
    table("pc Ash hp 20 armor 12", "npc Ogre hp 5", "npc Imp hp 50 armor 12", "npc Abbess", "power ash Axe +0 1d6")
    table("fight ash:20 ogre:10 imp:5 abbess:1", "use ash axe on imp 2", "hurt ogre 30", "fight end")
    for text in recaps(table):
        assert "Ash fought Ogre and Imp for 1 round. Abbess was there too." in text


def test_a_lone_speaker_is_named_once(quick):
    table = quick("classic")
    table("pc Ash", "npc Ogre", "talk ash ogre intimidate =40")
    assert "Ash talked to Ogre, who went from Indifferent to Friendly, and was cowed." in recaps(table)[0]


def test_a_scene_that_was_marched_through_is_not_also_visited(quick):
    table = quick("graded")
    table("pc Ash")
    for name in ("Moor", "Gate"):
        table.game.apply(AddScene(name))
    table("scene moor", "march", "scene gate")
    assert "Also visited: Gate." in recaps(table)[0]


def test_the_log_reads_as_sentences(quick):
    table = quick("classic")
    table("pc Ash bluff +0 climb +4", "npc Odo")
    assert "Ash, Bluff: 17 wins (d20 17" in (text := table("ash bluff 17 vs odo sense-motive 2")["text"])
    assert "printed" not in text
    assert "(d20 10 + Climb 4" in table("ash climb 10 dc12")["text"]
    assert "Check, aid bonus: 3" in table("rule check.aid-bonus 3")["text"]
    text = table("condition ash paralyzed", "fight odo=20 ash=1", "turn")["text"]
    assert text.count("Round 1: Ash is paralyzed") == 1 and "acts" not in text
    table.game.apply(AddScene("Crypt"))
    added = table.game.apply(AddCharacter("Ogre", pc=False, scene=max(table.campaign.scenes)))
    assert title(added.event) == "Ogre joins the scene “Crypt”"


def test_the_road_is_its_own_chapter_and_claims_no_more_than_there_was(classic):
    # Two hours at 3 miles overshoot 5 miles, and two PCs need more than 1 day of supplies.
    classic("pc Ash", "pc Bo", "journey Far 5mi", "supplies 1", "march", "rest", "march", "scene Gate")
    for text in recaps(classic):
        assert (
            "The party marched, rested 1 night and reached Far. The supplies ran out." in text.split("## The road")[1]
        )


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_long_evening_stays_about_a_page(quick, rules):
    table = quick(rules)
    table("pc Ash", "pc Bo", "npc Ogre", "fight ash:20 bo:10 ogre:1", "fight end", "note Owes a favour")
    for room in range(40):
        table(f"scene Room{room}", f"split bo Side{room}", "gather", "hide ash", "reveal ash", *["ash stealth"] * 5)
    for text in recaps(table):
        assert len(text.split()) < 650
        assert len(text.splitlines()) < 130
        assert "fought Ogre" in text
        assert "Left out for room" in text


def test_the_evening_is_told_in_the_order_of_play(classic):
    classic("pc Ash", "pc Bo", "scene Hall", "ash climb =30", "scene Vault", "trap Pit dc30 dc20 3d1", "spring pit ash")
    classic("split bo Hall", "fight ash:20", "fight end", "gather", "journey Far 3mi", "march", "scene Hall")
    classic("ash jump =30")
    for text in recaps(classic):
        told = ("Climb", "Pit went off", "left the others", "fought", "together again", "reached Far", "Jump")
        places = [text.index(words) for words in told]
        assert places == sorted(places)


def test_a_rest_says_what_it_did_and_the_recap_does_not_outlast_it(quick):
    table = quick("fifth")
    table("pc Ash", "pc Bo", "set bo hp 10", "journey Far 90mi", "supplies 7", "hours 8")
    table("hurt bo 4", "march 1 20", "rest")
    text = verdict(table.campaign, table.game.last_step().event).told
    assert "Ash is no longer at exhaustion 1" in text
    assert "Bo heals 4" in text
    own, public = recaps(table)
    assert "5 person-days of supplies (2 days for 2)" in own
    assert "used 2 person-days of supplies. Ash went to rest at exhaustion 1." in public
    table("hurt bo 10", "stabilize ash bo =30", "rest")
    assert "Bo wakes and heals 10" in verdict(table.campaign, table.game.last_step().event).told


def test_a_trap_whose_damage_was_dealt_has_hit(classic):
    classic("pc Ash", "trap Dart dc30 dc20 attack +5 7d1", "spring dart ash")
    assert all("7 damage if it hit" in text for text in recaps(classic))
    classic("hurt ash 7")
    assert all("Ash took 7 damage" in text for text in recaps(classic))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("others", ["", "orc"])
@pytest.mark.parametrize("secrecy", ["", "secret"])
def test_the_players_hear_of_those_who_fell_to_a_save(quick, rules, others, secrecy):
    table = quick(rules)
    table("pc Ash", "npc Orc", "set ash hp 10", "set orc hp 3")
    who = tuple(table.who(name.title()).id for name in ("ash", *others.split()))
    approach = Approach(target=table.campaign.rules.flat_target(90), secret=bool(secrecy) or None)
    table.game.apply(SaveForHalf(who, "Stealth", "12", approach=approach))
    public = recaps(table)[1]
    assert "Ash fell" in public
    assert ("Orc fell" in public) == bool(others)


def test_the_players_hear_of_a_trap_that_also_caught_an_npc(classic):
    classic("pc Ash", "npc Orc", "set ash hp 2", "trap Pit dc30 dc20 reflex dc90 6d1", "spring pit ash,orc")
    public = recaps(classic)[1]
    assert "Pit went off" in public
    assert "Ash fell" in public


def test_the_players_recap_tells_where_they_went_and_what_they_learned_there(graded):
    graded("pc Eli", "scene Crypt", "scene Hall", "eli athletics =30", "scene Lair", "scene Hall", "eli athletics =1")
    graded("scene Stairs", "scene Library", "fact Salt true It is cut.", "investigate eli research salt 12")
    graded("scene Inn", "fill salt It is pure.", "fill salt It is dear.")
    public = recaps(graded)[1]
    assert "Where we were: Hall, Stairs, Library and Inn." in public
    assert "## Hall\n\n- Eli succeeded at Athletics." in public
    assert "## Library\n\n- Eli looked into Salt.\n\n### What we learned about Salt\n\n- It is cut." in public
    assert "Crypt" not in public
    assert "Lair" not in public


def test_the_players_recap_leaves_out_what_happens_where_no_pc_is(classic):
    classic("pc Ash", "scene Hall", "npc Orc", "set orc hp 3", "ash climb =30", "scene Yard", "hurt orc 9")
    classic("split ash Attic", "scene Lair", "npc Imp", "npc Rat", "fight", "turn", "hurt imp 3", "ash jump =30")
    public = recaps(classic)[1]
    assert "Ash succeeded at Jump" in public
    for secret in ("Orc", "Lair", "Imp", "fought"):
        assert secret not in public


def test_a_scene_that_is_made_live_to_prepare_it_is_not_a_place_that_they_went(classic):
    classic("pc Ash", "scene Hall", "ash climb =30", "scene Vault", "trap Pit dc30 dc20 3d1")
    assert "Vault" not in recaps(classic)[1]
    classic("ash jump =30")
    assert "## Vault" in recaps(classic)[1]


def test_an_ambusher_is_among_the_foes_once_it_has_attacked(classic):
    classic("pc Ash", "npc Orc", "npc Lurk hidden 30", "fight ash:20 orc:10 lurk:5")
    assert "Ash fought Orc for" in recaps(classic)[1]
    classic("strike orc ash +5", "strike lurk ash +5")
    assert "Ash fought Orc and Lurk for" in recaps(classic)[1]


@pytest.mark.parametrize("after", [(), ("turn",), ("turn", "fight end")])
def test_a_fight_from_an_earlier_evening_is_told_whole(quick, after):
    table = quick("fifth")
    table("pc Ash", "pc Bo", "pc Cy", "npc Ogre hp 5", "npc Imp hp 5", "fight ash:20 bo:10 cy:5 ogre:2 imp:1")
    earlier = table.game.entries
    table("hurt ogre 9", *after)
    lines = [line for line in last_evening(table.game.log()) if line.entry.number > earlier]
    text = recap.for_gm(table.campaign, lines, rolls=False)
    assert "Ash, Bo and Cy fought Ogre for 1 round" in text and "Imp was there too. Ogre was killed." in text
    assert "Ash, Bo and Cy fought" in recap.for_players(record.evening(table.campaign, lines), rolls=False)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_supplies_that_were_gone_already_do_not_run_out(quick, rules):
    table = quick(rules)
    table("pc Ash", "supplies 1", "supplies 0", "rest")
    for text in recaps(table):
        assert "It had no supplies." in text and "ran out" not in text


@pytest.mark.parametrize(("rules", "save"), [("classic", "Reflex"), ("fifth", "Dexterity save")])
@pytest.mark.parametrize(("secret", "shown"), [(None, ["Ash"]), (True, [])])
def test_a_foe_beside_a_pc_does_not_make_the_pcs_save_secret(quick, rules, save, secret, shown):
    table = quick(rules)
    table("pc Ash hp 40", "npc Ogre hp 40")
    approach = Approach(table.campaign.rules.flat_target(15), secret=secret)
    table.game.apply(SaveForHalf(tuple(table.campaign.cast), save, "8", approach=approach))
    assert [roll.who for roll in record.evening(table.campaign, last_evening(table.game.log())).rolls] == shown


def test_a_pc_caught_in_a_fireball_has_a_public_save(quick):
    table = quick("fifth")
    table("pc Ash", "pc Bo hp 90", "npc Ogre hp 90", "power ash Fireball dex dc15 8d6 fire half")
    table("use ash fireball on bo,ogre")
    assert [roll.who for roll in record.evening(table.campaign, last_evening(table.game.log())).rolls] == ["Bo"]
