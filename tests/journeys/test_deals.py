"""Saying on the sheet what a PC deals."""


def test_the_sheet_takes_a_figure_or_the_weapons_and_offers_the_real_average(gm):
    turns = ["hurt ogre 13", "turn", "turn"] * 12
    gm.begin("Classic", "pc Ash hp 20", "npc Ogre hp 500", "fight ash:20 ogre:1", *turns, "fight end")
    gm.row_menu("Ash", "Open the sheet")
    gm.click("Health and defences")
    for typed, kept in (("18", 18), ("weapons", "weapons"), ("typical", None)):
        gm.enter("Deals", f"{typed}\n")
        assert gm.who("Ash").deals == kept
    gm.click("Use 20, from 12 logged turns")
    assert gm.who("Ash").deals == 20
