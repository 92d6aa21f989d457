"""What the players' cards say, and which of them follow the game."""

from gmscreen.players import cards, sharing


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
