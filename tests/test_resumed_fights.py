"""The recaps of a fight that began on an earlier evening."""

import pytest

from gmscreen.players import record
from gmscreen.reports import recap
from gmscreen.reports.evenings import last_evening
from gmscreen.rules.sets import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
def test_those_who_took_a_turn_tonight_are_not_told_as_the_only_fighters(quick, rules):
    table = quick(rules)
    table("pc Ash hp 20", "pc Bo hp 20", "npc Ogre hp 5", "npc Orc hp 5", "fight ash:20 bo:10 ogre:2 orc:1")
    earlier = len(last_evening(table.game.log()))
    table("turn", "turn", "hurt ash 3", "hurt orc 50", "turn", "fight end")
    lines = last_evening(table.game.log())[earlier:]
    own = recap.for_gm(table.campaign, lines, rolls=False)
    public = recap.for_players(record.evening(table.campaign, lines), rolls=False)
    assert "The fight with Ogre and Orc went on, and ended in round 2." in own
    assert "Orc went on, and ended in round 2. Orc fell. Ash took 3 damage." in public
