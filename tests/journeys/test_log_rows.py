"""What a row of the log names."""

from ui.panels.log.entries import _row_of


def test_the_row_of_a_save_names_the_caster_and_the_spell(quick):
    table = quick("fifth")
    table("pc Ash", "npc Odo hp 90", "cast ash fireball on odo dc15 2 damage 30")
    row = _row_of(table.campaign, next(iter(table.game.log())))
    assert row.title.startswith("Ash: Fireball")
    assert row.details.startswith("Odo fails: 30 damage")


def test_a_marchs_entry_has_all_its_rolls_in_sight(gm):
    gm.begin("Classic", *(f"pc {name}" for name in "ABCDEFGHIJ"), "hours 8", "march", "note Onward")
    gm.open_entry("March")
    rolls = gm.named("Rolls")
    assert rolls.visibleRegion().boundingRect().height() >= 10 * rolls.row_height
