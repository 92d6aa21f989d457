"""XP, loot, Hit Dice, and the players' words for wounds."""

import pytest

from gmscreen.features.spoils.experience import xp_of
from gmscreen.features.spoils.loot import AddLoot, read_loot
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.players import record
from gmscreen.players.order import order
from gmscreen.reports import recap
from gmscreen.reports.evenings import last_evening


@pytest.mark.parametrize(
    ("rules", "particulars", "xp"),
    [
        ("fifth", Particulars(challenge="1/8"), 25),
        ("fifth", Particulars(challenge="18"), 20_000),
        ("fifth", Particulars(challenge="0", xp=0), 0),
        ("classic", Particulars(challenge="1/3"), 100),
        ("graded", Particulars(challenge="3"), 150),
        ("graded", Particulars(challenge="3", xp=300), 300),
        ("graded", Particulars(), None),
    ],
)
def test_what_a_creature_is_worth(rules, particulars, xp):
    campaign = Campaign("Test", rules, 1, 9, kinds={2: Kind("Orc", particulars=particulars)})
    assert xp_of(campaign, Character(3, "Orc", kind=2)) == xp


def test_a_foe_disabled_at_no_hit_points_is_defeated(classic):
    classic("pc Ash", "npc Orc hp 5 level 1", "rule xp.1 300", "fight", "hurt orc 5")
    assert classic.who("Orc").health.life == "disabled"
    assert "300 XP for Orc" in classic("fight end")["text"]


def test_a_fight_offers_the_xp_of_the_known_defeated_and_both_recaps_tell_it(classic):
    classic("pc Ash", "pc Bo", "npc Orc hp 5 level 1", "npc Ogre hp 30 level 3", "npc Spy hp 5 level 9")
    classic("rule xp.1 301", "fight", "hurt orc,spy 20", "hurt ogre 3", "set spy unseen")
    assert "301 XP for Orc" in classic("fight end")["text"]
    classic.restart()
    classic("xp", "loot 50 gp", "loot Silver key", "loot -20 GP", "xp 10 bo")
    classic.refuses("xp", "No fight’s XP is waiting")
    classic.refuses("xp 10 ogre", "no PC")
    classic.refuses("loot -31 gp", "only 30 gp")
    lines = last_evening(classic.game.log())
    theirs = recap.for_players(record.evening(classic.campaign, lines))
    assert "Spy" not in theirs
    for text in (theirs, recap.for_gm(classic.campaign, lines, rolls=False)):
        for told in ("Ash and Bo earned 150 XP each", "gained 30 gp and Silver key", "XP: 150 for Ash · 160 for Bo"):
            assert told in text


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [("1,200gp", "gp", 1200), ("+1 longsword", "+1 longsword", 1), ("10-foot pole", "10-foot pole", 1)],
)
def test_a_count_of_loot_is_told_from_its_name(text, name, count):
    assert read_loot(text) == AddLoot(name, count)


def test_a_short_rest_takes_everyones_hit_dice_in_one_step(quick):
    table = quick("fifth")
    table("pc Ash level 3 con 14 hp 30", "pc Bo level 2 con 6 hp 12", "hurt ash 25", "hurt bo 10")
    table.refuses("short-rest ash 1", "not known yet")
    table.refuses("short-rest ash 2d10=21", "cannot come to 21")
    table("short-rest ash 2d10=10 bo 2d6:1,5")
    assert [table.who(name).body.hit_points for name in ("Ash", "Bo")] == [5 + 10 + 4, 2 + 1 + 3]
    table.forbids("short-rest ash 2", "1 Hit Die left")
    table("short-rest ash 1:4")
    assert table.who("Ash").body.hit_points == 19 + 6
    table("rest", "short-rest ash 3")


def test_only_fifth_spends_hit_dice(graded):
    graded("pc Ash")
    graded.refuses("short-rest ash 1d8", "spends no Hit Dice")


@pytest.mark.parametrize(
    ("most", "taken", "word"), [(67, 6, "scratched"), (20, 5, "hurt"), (23, 13, "bloodied"), (20, 15, "badly hurt")]
)
def test_the_players_order_grades_wounds(quick, most, taken, word):
    table = quick("fifth")
    table("pc Ash", f"npc Orc hp {most}", "fight ash=1 orc=20", f"hurt orc {taken}")
    assert repr(word) in repr(order(table.campaign))
