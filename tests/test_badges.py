"""The order of a character's badges."""

from ui.widgets.states import fight_badges


def test_the_turn_order_shows_what_bears_on_a_turn_first(graded):
    graded("pc Ash", "afflict ash disease Fever", "effect ash Bless +1", "effect ash Hex -2", "condition ash dazed")
    shown = fight_badges(graded.campaign, graded.who("Ash"))
    assert [badge.name for badge in shown] == ["Dazed", "Hex", "Bless", "Fever"]
