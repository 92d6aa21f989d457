"""What the GM is told of a sneak, and what she is offered next. The numbers are worked by hand."""

from fractions import Fraction

import pytest

from gmscreen.features.stealth.odds import chances_to_notice
from gmscreen.features.stealth.sneaking import Hide, Search
from gmscreen.narration.sums import as_said
from gmscreen.narration.verdicts import verdict
from gmscreen.odds.question import ask
from gmscreen.table.next_steps import after


@pytest.fixture
def heist(quick):
    """The owl always sees and never hears, the bat the reverse, and the mole does neither."""
    play = quick("classic")
    play("pc Vex stealth +5", "npc Owl spot +40 listen -40", "npc Bat spot -40 listen +40")
    play("npc Mole spot -40 listen -40")
    return play


@pytest.fixture
def ambush(quick):
    play = quick("graded")
    play("pc Vex stealth +5", "pc Bo stealth +0", "npc Guard perception +2")
    return play


def told(play):
    return verdict(play.campaign, play.game.last_step().event)


def offered(play):
    return [offer.text for offer in after(play.campaign, play.game.last_step())]


def test_classic_keeps_whether_she_was_seen_or_only_heard(heist):
    heist("hide vex 10")
    hiding = heist.campaign.position(heist.who("Vex")).hiding
    senses = {
        name: [each.sense for each in hiding.sensed if each.watcher == heist.who(name).id]
        for name in ("Owl", "Bat", "Mole")
    }
    assert senses == {"Owl": ["Spot"], "Bat": ["Listen"], "Mole": []}
    assert told(heist).headline == "Seen"
    assert "Noticed by Owl and Bat (only heard by Bat)" in told(heist).told
    heist("remove owl", "hide vex 10")
    assert told(heist).headline == "Only heard"


def test_only_covers_that_differ_are_offered(heist, ambush):
    assert heist.campaign.rules.stealth.covers == ("none", "basic")
    assert ambush.campaign.rules.stealth.covers == ("none", "basic", "superior")


def test_a_search_is_coloured_by_how_it_goes_for_the_searcher(ambush):
    ambush("hide vex 10")
    assert (told(ambush).headline, told(ambush).tone) == ("Hidden", "strong")
    assert offered(ambush) == ["Move far", "All search"]
    ambush("search guard vex 13")
    assert (told(ambush).headline, told(ambush).tone, told(ambush).figure) == ("Misses Vex", "failure", "15")
    ambush("search guard vex 14")
    assert (told(ambush).headline, told(ambush).tone) == ("Found", "strong")
    assert offered(ambush) == ["Hide again", "Start a fight"]


def test_an_attack_tells_of_its_edge(ambush):
    ambush("hide vex 10", "attack vex")
    assert told(ambush).headline == "Vex attacks with Edge"
    assert told(ambush).told == ("The attack has Edge against Guard", "Vex is visible")


def test_the_exposed_end_their_action_and_then_take_cover(ambush):
    ambush("hide vex 10", "cover vex none")
    assert (told(ambush).headline, offered(ambush)) == ("Exposed", ["End the action", "Start a fight"])
    ambush("done vex")
    assert (told(ambush).headline, offered(ambush)) == ("In view", ["Take cover", "Start a fight"])


def test_a_group_is_told_who_noticed_whom(ambush):
    assert "Bo is noticed by Guard" in ambush("hide party 10 10")["text"]
    answer = told(ambush)
    assert (answer.headline, answer.told) == ("1 of 2 hidden", ("Guard notices Bo",))
    assert [(tile.who, tile.figure, tile.word) for tile in answer.tiles] == [
        ("Vex", "15", "Hidden"),
        ("Bo", "10", "Noticed"),
    ]
    assert offered(ambush) == ["Search for Vex", "Hide again", "Start a fight"]


def test_each_watchers_own_chances(ambush):
    vex, bo, guard = (ambush.who(name).id for name in ("Vex", "Bo", "Guard"))
    # A passive of 12 notices totals up to 12: faces up to 7 at +5, and up to 12 at +0.
    chances = chances_to_notice(ambush.campaign, Hide((vex, bo)))
    assert chances == {vex: {guard: Fraction(7, 20)}, bo: {guard: Fraction(12, 20)}}
    ambush("hide vex 10")
    assert ask(ambush.campaign, Search((guard,), vex), force=True).headline == Fraction(
        7, 20
    )  # 14 or more, at +2, beats 15


def test_a_crowd_that_does_not_fit_is_counted(quick):
    play = quick("graded")
    for number in range(8):
        play(f"pc Hider{number} stealth +{number}", f"npc Watcher{number} perception +{number}")
    play("hide party 10 10 10 10 10 10 10 10")
    answer = told(play)
    # Each hider ties with the watcher of her own number, and loses to all the later ones.
    assert [tile.word for tile in answer.tiles] == [*(f"Noticed by {many}" for many in range(8, 1, -1)), "Noticed"]
    assert answer.told[0] == "Watcher0 notices Hider0"
    assert answer.told[-1].startswith("5 more watchers")


def test_a_tile_does_not_count_a_hearer_as_having_seen(heist):
    heist("pc Bo", "hide party 10 10")
    assert [tile.word for tile in told(heist).tiles] == ["Seen by 1", "Seen by 1"]


def test_the_sum_of_a_search_says_each_thing_once(graded):
    graded("pc Ash", "npc Mara", "set ash hidden 14", "search mara ash 17")
    event = graded.game.last_step().event
    said = as_said(graded.campaign, event, verdict(graded.campaign, event))
    assert said.sum.endswith("Mara searches for Ash · 17 on the die + Perception 0, against Stealth 14")
