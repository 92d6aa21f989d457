"""What the players' cards say, and which of them follow the game."""

import pytest
from msgspec.structs import replace

from gmscreen.odds.choices import course
from gmscreen.odds.proposals import proposals
from gmscreen.players import cards, sharing
from gmscreen.players.choices import option


def test_the_journey_follows_the_march(classic):
    classic("pc Ash", "journey Far 60mi")
    classic.game.show(sharing.road_ahead(classic.campaign))
    classic("march day")
    card = classic.game.card
    assert (card.miles, card.hours, card.risks[0].chance) == (24, 8, "11/20")  # DC 12 at +0
    classic("undo")
    assert classic.game.card.miles == 0
    classic("journey Ambush 9mi")
    assert classic.game.card == cards.Blank()


def test_a_ladder_follows_open_rolls_alone(classic):
    classic("pc Ash", "npc Odo", "share ladder odo", "talk ash odo diplomacy =15")
    assert classic.game.card.attitude == "Friendly"
    classic("undo")
    assert classic.game.card.attitude == "Indifferent"
    classic("talk ash odo diplomacy =15 secret", "talk ash odo diplomacy =30 force")
    assert classic.game.card.attitude == "Indifferent"


@pytest.mark.parametrize(
    ("rules", "lines", "word"),
    [
        ("classic", ["hide ash =40"], "Hidden"),
        ("classic", ["hide ash =0"], "Seen"),
        ("classic", ["set odo blind", "hide ash =0"], "Only heard"),
        ("graded", ["hide ash =0"], "Noticed"),
        ("fifth", ["hide ash =0"], "Noticed"),
        ("graded", ["hide odo =25", "search ash odo =30"], "Found"),
        ("graded", ["hide odo =25", "search ash odo =3"], "Missed"),
        ("classic", ["talk ash odo bluff =40"], "Believed"),
        ("classic", ["talk ash odo intimidate =0"], "Defied"),
    ],
)
def test_a_contests_result_is_in_game_words(quick, rules, lines, word):
    play = quick(rules)
    play("pc Ash", "npc Odo", *lines)
    assert play.game.latest_result().rolls[0].label == word


def test_the_last_hour_is_proposed_in_plain_words(classic):
    classic("pc Ash", "pc Bo", "journey Near 27mi", "march day")
    push, _ = proposals(classic.campaign, None)["Push on, or camp?"]
    shown = option(classic.campaign, course(push))
    assert (shown.name, shown.about, shown.chance) == ("Push on the last hour", "The party", "81/400")  # 45% each
    assert [share.label for share in shown.shares] == ["Nobody tires", "Someone tires"]


def test_passages_come_in_turn_with_their_styles(classic):
    notes = "A *secret*.\n\n> [!read]\n> It is ~~safe~~."
    campaign = classic.campaign.with_scene(replace(classic.campaign.scene, read_aloud="A *cold* hall.", notes=notes))
    first = sharing.next_reading(campaign, cards.Blank())
    second = sharing.next_reading(campaign, first)
    assert first == cards.Reading("A cold hall.", (cards.Stretch(2, 6, ("em",)),))
    assert second == cards.Reading("It is safe.", (cards.Stretch(6, 10, ("s",)),))
    assert sharing.next_reading(campaign, second) == first
