"""A room's word, its sneak and its talk, and the changes that give a fight a wanted risk."""

from fractions import Fraction

import pytest

from gmscreen.advice.adventure import known_room_odds, room_odds
from gmscreen.advice.choices import kept
from gmscreen.advice.obstacles import report
from gmscreen.advice.risk.changes import changes_for, with_one_more
from gmscreen.advice.risk.forecast import forecast
from gmscreen.advice.risk.grades import word_for
from gmscreen.errors import NumbersMissing
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.scenes.choices import AddChoice
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.library.plain_foes import plain_foe
from gmscreen.rules.sets import RULE_SETS

PARTY = ("pc Ash hp 24 armor 16 level 2", "pc Bo hp 24 armor 16 level 2")


def ways(table):
    return {row.name: row.about for row in report(table.campaign, 1) if row.part in ("sneak", "talk")}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_sneak_is_rated_where_there_is_one_against_those_who_watch(quick, rules):
    table = quick(rules)
    friendly = table.campaign.rules.talk.ladder[-1]
    table("pc Ash", "npc Kobold", f"npc Guard attitude {friendly}", "npc Zombie unseen", "npc Drunk")
    table("condition drunk unconscious")
    assert ways(table) == {}
    table("way-sneak")
    assert ways(table) == {"Sneak past": "Kobold"}
    table("way-sneak guard,zombie")
    assert ways(table) == {"Sneak past": "Guard and Zombie"}
    table("remove guard,zombie")
    assert ways(table) == {"Sneak past": "nobody is watching"}
    table("way-sneak none")
    assert ways(table) == {}
    table.refuses("way-sneak ash", "with the party")


@pytest.mark.parametrize(
    ("notes", "found"),
    [
        ("The party can sneak past.", {"Sneak past": "Cinder Drake and Zombie ×2"}),
        ("The drake sleeps, and zombies shuffle. One can creep by.", {"Sneak past": "Zombie ×2"}),
        ("Two zombies lie in stone coffins. Anyone who sneaks is safe.", {"Sneak past": "Cinder Drake"}),
        ("At night the drake sleeps. Slip past it.", {"Sneak past": "Cinder Drake and Zombie ×2"}),
        ("The drake has Sneak Attack. It cannot be bribed, and refuses to parley.", {}),
        ("The drake is willing to talk.", {"Win over Cinder Drake": "Neutral, 3 checks"}),
    ],
)
def test_the_text_gives_a_sneak_or_a_talk(graded, notes, found):
    graded("pc Ash", 'npc "Cinder Drake"', "npc Zombie x2")
    graded.game.apply(EditScene(notes=notes))
    assert ways(graded) == found


def test_a_plan_gives_a_sneak_and_the_gm_chooses_the_listener(graded):
    graded("pc Ash", "npc Mara", "npc Odo", "way-talk odo")
    graded.game.apply(AddChoice(kept("Quietly", [Hide((graded.who("Ash").id,))])))
    assert set(ways(graded)) == {"Sneak past", "Win over Odo"}


@pytest.mark.parametrize(
    ("dc", "word"), [(3, "walkover"), (6, "easy"), (7, "fair"), (12, "hard"), (16, "hard"), (17, "a wall")]
)
def test_the_word_for_a_check(classic, dc, word):
    classic("pc Ash", f"prepare Wall climb dc{dc}")
    odds = room_odds(classic.campaign, 1)
    assert (odds.verdict, odds.chance) == (word, Fraction(21 - dc, 20))


def test_a_fight_that_is_won_but_drops_a_pc_is_not_easy(quick):
    assert [word_for(1, drops) for drops in (0, 0.1, 0.5, 0.9)] == ["walkover", "easy", "fair", "hard"]
    table = quick("fifth")
    # It goes first, and its one blow drops the first PC that it hits. The other's answer is as sure.
    table("pc Ash hp 5 armor 1", "pc Bo hp 5 armor 1", "pc Cy hp 5 armor 1")
    table("npc Imp hp 1 armor 1 initiative +40", "power imp Sting +9 20")
    odds = room_odds(table.campaign, 1)
    assert odds.fight.won > 0.98
    assert odds.verdict == "hard"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_room_has_the_worse_of_its_fight_and_its_checks(quick, rules):
    table = quick(rules)
    ladder = table.campaign.rules.talk.ladder
    table(*PARTY, f"npc Guard attitude {ladder[-1]}")
    assert room_odds(table.campaign, 1).verdict == "none"
    table(f"set guard attitude {ladder[0]}")
    assert room_odds(table.campaign, 1).verdict == "no numbers"
    table("set guard hp 900 armor 30", "power guard Maul +30 40", "conceal Key dc1")
    assert room_odds(table.campaign, 1).verdict == "deadly"
    table("make-note")
    assert room_odds(table.campaign, 1).verdict == "none"


def test_a_room_is_worked_out_again_only_when_it_or_the_party_changes(graded):
    graded(*PARTY, "npc Rat hp 3 armor 10", "power rat Bite +0 1")
    first = room_odds(graded.campaign, 1)
    graded("scene Other", "npc Cook", "wait 1h")
    assert known_room_odds(graded.campaign, 1) is first
    graded.game.apply(EditScene(1, notes="Straw."))
    assert room_odds(graded.campaign, 1).fight is first.fight
    graded("hurt ash 23")
    assert known_room_odds(graded.campaign, 1) is None


@pytest.mark.parametrize(
    ("rules", "start", "wanted"), [("fifth", 1, "deadly"), ("classic", 9, "fair"), ("graded", 0, "easy")]
)
def test_each_change_gives_the_wanted_word_in_one_step(quick, rules, start, wanted):
    table = quick(rules)
    table(*PARTY, *(line.replace("pc ", "pc Mc") for line in PARTY))
    kinds = [plain_foe(table.campaign.rules, level) for level in (1, 2, 4, 8)]
    if rules == "graded":
        table("set party fortitude 14 reflex 14 will 14")
    if start:
        table.game.apply(AddCreatures(kinds[0], start))
    before = table.campaign
    found = changes_for(before, 1, wanted, kinds)
    assert found.changes, found.reason
    for change in found.changes:
        entry = table.game.apply(change.request)
        assert change.request.as_preparation(before, entry.event)
        assert room_odds(table.campaign, 1).verdict == wanted
        table("undo")
        assert table.campaign == before
    table.game.apply(found.changes[-1].request)
    assert "already" in changes_for(table.campaign, 1, wanted, kinds).reason


def test_one_more_and_the_reasons_for_no_change(quick):
    table = quick("fifth")
    giant = plain_foe(table.campaign.rules, 20)
    assert "no party" in changes_for(table.campaign, 1, "fair", [giant]).reason
    table(*PARTY)
    assert with_one_more(table.campaign, 1, giant).won < 0.01
    assert "mildest that was found is deadly" in changes_for(table.campaign, 1, "easy", [giant]).reason
    table("npc Stranger")
    assert "Stranger has no hit points" in changes_for(table.campaign, 1, "easy", [giant]).reason


def test_a_trap_that_is_found_but_hard_to_disarm_is_no_wall(quick):
    table = quick("fifth")
    table("pc Ash", "trap Needle dc5 dc20")
    assert room_odds(table.campaign, 1).verdict == "hard"


def test_missing_numbers_are_asked_of_guard_12_and_not_of_guard_1(classic):
    classic(*PARTY)
    classic.game.apply(AddCreatures(plain_foe(classic.campaign.rules, 1), 1))
    classic(f'rename "{classic.campaign.npcs_here[0].name}" "Guard 1"', 'npc "Guard 12" attitude hostile')
    with pytest.raises(NumbersMissing) as refused:
        forecast(classic.campaign, classic.campaign.live)
    assert list(refused.value.fighters) == list(refused.value.unarmed) == [classic.who("Guard 12").id]
