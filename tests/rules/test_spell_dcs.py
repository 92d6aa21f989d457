"""A DC that was given for one spell, and what it makes of the caster's other spells."""

import pytest
from msgspec.structs import replace

from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Talent
from gmscreen.features.fight.spells import CastSpell
from gmscreen.model.powers import Power, PowerSave, Spell
from gmscreen.rules.damage import DamagePart

BURN = Power("Burn", save=PowerSave("reflex", half=True), damage=(DamagePart("1d6", "fire"),))


@pytest.mark.parametrize(("rules", "dcs"), [("classic", [15, 17, 18]), ("graded", [15, 17, 18]), ("fifth", [17] * 3)])
def test_a_dc_given_for_one_level_moves_with_the_level_except_in_fifth(quick, rules, dcs):
    table = quick(rules)
    table("pc Ash")
    ash = table.campaign.party[0].id
    table.game.apply(Edit((ash,), (Talent("spell-dc", 17, level=3),)))
    casts = [CastSpell(ash, Spell("Burn", level, power=BURN)) for level in (1, 3, 4)]
    assert [cast.power_roll(table.campaign).power.save.dc for cast in casts] == dcs
    assert replace(casts[0], dc=12).save_dc(table.campaign) == 12

    table("set ash spell-dc 18")
    assert [cast.save_dc(table.campaign) for cast in casts] == [dc + 1 for dc in dcs]
    table("set ash spell-dc none", "set ash spell-dc 14")
    assert [cast.save_dc(table.campaign) for cast in casts] == [14] * 3
