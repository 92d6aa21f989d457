"""What the 3.5 SRD prints in ways of its own: dragons by age, attacks of one name, ability damage and cure spells."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.fight.spells import CastSpell
from gmscreen.importers.older_powers.reading import read_older_powers
from gmscreen.importers.source import read_text
from gmscreen.model.changes.common import Said
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import PowerSave, Uses
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.sets import rule_set

CLASSIC = rule_set("classic")


def html_table(title, *rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return f"<table><tr><th colspan='7'>{title}</th></tr><tr>{'</tr><tr>'.join(cells)}</tr></table>"


BY_SIZE = html_table(
    "Attacks",
    "Size|Space/Reach*|1 Bite|2 Claws|2 Wings|1 Tail Slap|1Crush|1 Tail Sweep",
    "Small|5 ft.|1d6|1d4|—|—|—|—",
    "Huge|15 ft.|2d8|2d6|1d8|2d6|2d8|—",
)
BY_AGE = html_table(
    "Slate Dragons by Age",
    "Age|Size|Hit Dice (hp)|Str|Dex|Con|Int|Wis|Cha|Base Attack/<br>Grapple|Attack|Fort Save|Ref Save|Will Save"
    "|Breath Weapon (DC)|Frightful Presence DC",
    "Young|S|5d12+5 (37)|13|10|13|8|11|8|+5/+2|+7|+5|+4|+4|2d6 (13)|—",
    "Old|H|20d12+80 (210)|25|10|19|12|13|12|+20/+35|+25|+16|+12|+13|12d6 (24)|21",
    "Very old|H|23d12+115 (264)|29|10|21|14|15|14|+23/+40|+30|+18|+13|+15|14d6 (26)|23",
)
ABILITIES = html_table(
    "Slate Dragon Abilities by Age",
    "Age|Speed|Initiative|AC|Special Abilities|Caster Level|SR",
    "Young|40 ft.|+0|15 (+1 size,+4 natural), touch 11|Immunity to acid and cold, vulnerability to fire|—|—",
    "Old|40 ft.|+0|27 (–2 size,+19 natural), touch 8|DR 5/magic|3rd|18",
    "Very old|40 ft.|+0|30 (–2 size,+22 natural), touch 8|DR 10/magic|5th|21",
)
DRAGONS = f"""<html><h2>Dragons</h2>{BY_SIZE}<h3>Slate Dragon</h3>
<p><b>Challenge Ratings:</b> Young 3; old 12; very old 15</p>{BY_AGE}{ABILITIES}<h4>Combat</h4>
<p><b>Breath Weapon (Su):</b> It has two, a line of lightning and a cone of dust.</p></html>"""
SPELLS = """<html><h2>Mend Flesh</h2><p>Conjuration</p><p><b>Level:</b> Clr 1</p>
<p><b>Saving Throw:</b> Will half (harmless); see text</p>
<p>It cures 1d8 points of damage. It hurts undead as much, instead of curing them.</p>
<h2>Mend More</h2><p>Conjuration</p><p><b>Level:</b> Clr 2</p>
<p>This spell functions like mend flesh, but cures 9d2 points of damage.</p>
<h2>Stop Heart</h2><p>Necromancy</p><p><b>Level:</b> Clr 7</p><p><b>Saving Throw:</b> Fortitude partial</p>
<p>It kills. One who saves takes 3d6 points of damage.</p>
<h2>Hail</h2><p>Evocation</p><p><b>Level:</b> Drd 4</p><p><b>Saving Throw:</b> None</p>
<p>It deals 2d6 points of bludgeoning damage and 1d6 points of cold damage.</p></html>"""


def powers_of(text):
    return read_older_powers(text).repertoire.powers


def blows(powers):
    return [(each.name, each.attack, each.damage[0].dice) for each in powers if each.attack is not None]


def test_each_age_of_a_dragon_is_a_creature():
    reading = read_text(DRAGONS, CLASSIC)
    young, _, eldest = reading.characters
    assert len(reading.warnings) == 1
    assert (young.name, young.hit_points, young.particulars.challenge) == ("Young Slate Dragon", 37, "3")
    assert blows(young.repertoire.powers) == [("Bite", 7, "1d6+1"), ("Claw", 2, "1d4")]
    assert (eldest.sheet.number("armor"), eldest.particulars.challenge, eldest.saves["will"]) == (30, "15", 15)
    has = eldest.repertoire
    wanted = [("Bite", 30, "2d8+9"), ("Claw", 25, "2d6+4"), ("Wing", 25, "1d8+4"), ("Tail slap", 25, "2d6+13")]
    assert blows(has.powers) == wanted
    assert len(has.multiattacks[0].powers) == 6
    breath, presence, crush = has.powers[4:]
    assert (breath.damage, breath.save) == ((DamagePart("14d6", "electricity"),), PowerSave("reflex", 26, True))
    assert breath.uses == Uses("recharge", wait="1d4")
    assert presence.save == PowerSave("will", 23)
    assert (crush.damage, crush.save) == ((DamagePart("2d8+13", "bludgeoning"),), PowerSave("reflex", 26))
    assert set(has.damage_traits) >= {
        DamageTrait("resist", "weapons", 10, "magical"),
        DamageTrait("immune", "cold"),
        DamageTrait("vulnerable", "fire"),
    }


@pytest.mark.parametrize(("old", "new", "left"), [("<td>25</td>", "<td>?</td>", 2), ("<td>AC</td>", "<td>?</td>", 0)])
def test_a_dragon_that_cannot_be_read_is_named(old, new, left):
    reading = read_text(DRAGONS.replace(old, new).replace("</html>", SPELLS), CLASSIC)
    assert len(reading.characters) == left
    assert any("Slate Dragon: left out" in warning for warning in reading.warnings)


def test_an_attack_printed_once_without_its_damage_is_one_attack():
    assert blows(powers_of("Attack: Bite +6 melee\nFull Attack: Bite +6 melee (1d6+3)")) == [("Bite", 6, "1d6+3")]


def test_attacks_of_one_name_are_told_apart_and_each_hand_has_its_damage():
    text = "Attack: Axe +5 melee (1d6+2) or axe +4 ranged (1d6+2)\nFull Attack: 2 axes +3 melee (1d6+2/x3, 1d6+1/x3)"
    names = [(name.partition(" ")[2], bonus, dice) for name, bonus, dice in blows(powers_of(text))]
    assert names == [("", 5, "1d6+2"), ("(ranged)", 4, "1d6+2"), ("(full attack)", 3, "1d6+2"), ("(1d6+1)", 3, "1d6+1")]


def test_a_trample_takes_its_dice_from_the_line_of_special_attacks():
    (trample,) = powers_of("Special Attacks: Trample 2d6+13\nTrample (Ex): Reflex DC 22 half.")
    assert (trample.damage, trample.save) == ((DamagePart("2d6+13"),), PowerSave("reflex", 22, half=True))


@pytest.mark.parametrize(
    ("poison", "loss"),
    [
        ("initial damage 1d4 Dex, secondary damage 2d6 Str", (DamagePart("1d4", "Dexterity damage"),)),
        ("initial and secondary damage 1d6 Con", (DamagePart("1d6", "Constitution damage"),)),
        ("initial damage sleep, secondary damage 2d6 Str", ()),
    ],
)
def test_a_poison_names_its_first_loss(poison, loss):
    sting, _ = powers_of(f"Attack: Sting +4 melee (1d4 plus poison)\nPoison (Ex): Injury, Fortitude DC 14, {poison}.")
    assert sting.ability_damage == loss


def test_a_hit_tells_of_ability_drain_and_takes_no_hit_points(quick):
    table = quick("classic")
    table.game.apply(AddCreatures(Kind("Shade", repertoire=read_older_powers("Chill +4 melee (1d4 Wisdom drain)")[0])))
    table("pc Ash hp 20 ac 10", "use shade chill on ash 15")
    assert Said("Ash takes 1d4 Wisdom drain, which is yours to apply") in table.game.last_step().event.changes
    assert table.status("ash")["hp"] == 20


def test_dice_that_a_failed_save_does_not_deal_are_not_dealt():
    *_, stop_heart, hail = read_text(SPELLS, CLASSIC).spells
    assert (stop_heart.power.damage, stop_heart.other_damage) == ((), (DamagePart("3d6"),))
    assert hail.power.damage == (DamagePart("2d6", "bludgeoning"), DamagePart("1d6", "cold"))


def test_a_cure_spell_harms_undead(quick):
    table = quick("classic")
    spell = read_text(SPELLS, CLASSIC).spells[1]
    table.game.apply(AddCreatures(Kind("Husk", particulars=Particulars(type="undead"))))
    table("pc Ash hp 40", "set husk hp 40", "hurt ash,husk 20")
    ash, husk = table.who("Ash").id, table.who("Husk").id
    for victim in (ash, husk):
        table.game.apply(CastSpell(ash, spell, (victim,), dc=12))
    assert table.status("ash")["hp"] >= 29
    assert table.status("husk")["hp"] <= 16
    with pytest.raises(Refusal, match="undead"):
        table.game.apply(CastSpell(ash, spell, (ash, husk), dc=12))


@pytest.mark.parametrize(
    ("more", "levels"),
    [
        ("For every two caster levels beyond 1st you get an additional missile, up to five at 9th.", (3, 5, 7, 9)),
        ("There is an additional ray for every four levels beyond 3rd (three rays at 11th level).", (7, 11)),
    ],
)
def test_missiles_and_rays_grow_in_number(more, levels):
    page = f"<h2>Darts</h2><p><b>Level:</b> Sor/Wiz 1</p><p>Each deals 1d4+1 points of force damage. {more}</p>"
    assert read_text(page, CLASSIC).spells[0].more_rays_at == levels


def test_each_of_two_attacks_of_one_name_can_be_typed(quick):
    table = quick("classic")
    has = read_older_powers("Full Attack: Bite +9 melee (7) and bite +9 melee (3)").repertoire
    table.game.apply(AddCreatures(Kind("Hound", repertoire=has)))
    table("pc Ash hp 20 ac 10", "use hound bite on ash 15")
    assert table.status("ash")["hp"] == 13
    table("use hound bite-3 on ash 15")
    assert table.status("ash")["hp"] == 10
