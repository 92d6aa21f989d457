"""The powers of 3.5, Pathfinder and 4e blocks, the SRD's pages, and the creatures that come with the older rules."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.features.fight.spell_powers import Caster, power_of
from gmscreen.importers.bundled import read_bundled
from gmscreen.importers.older_powers.fourth_powers import read_fourth_powers
from gmscreen.importers.repertoires import repertoire_of
from gmscreen.importers.source import read_text
from gmscreen.library.plain_foes import plain_foe
from gmscreen.model.powers import Inflicted, KnownSpell, PowerSave, Uses
from gmscreen.rules.book import Book, HouseRule
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.kin import is_lent
from gmscreen.rules.sets import rule_set
from ui.widgets.power_words import of_traits

CLASSIC = rule_set("classic")
GRADED = rule_set("graded")

PATHFINDER = """Ash Warden CR 6
XP 2,400
CE Large outsider
Init +2; Senses darkvision 60 ft.; Perception +9
AC 19, touch 11, flat-footed 17
hp 68 (8d10+24); regeneration 2 (cold)
Fort +9, Ref +8, Will +4
Defensive Abilities evasion; DR 5/silver; Immune fire, paralysis; Resist acid 10, sonic 5
Weaknesses vulnerability to cold
Speed 30 ft.
Melee mwk glaive +12/+7 (2d8+6/19–20/×3 plus 1d6 fire), bite +6 (1d8+2 plus choking)
Ranged cinder +9 touch (2d6 fire)
Special Attacks breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 17 half, usable every 1d4 rounds)
Spell-Like Abilities (CL 8th)
3/day—burning hands (DC 13)
Str 19, Dex 14, Con 17, Int 10, Wis 11, Cha 14
Skills Perception +9
SPECIAL ABILITIES
Choking (Ex) One who is bitten must succeed on a DC 15 Fortitude save or be nauseated for 2 rounds.
"""
ORCUS = """Some prose.

> #### Mire Stalker
> **Level 4 Elite Wrecker** (350 XP)
> Large Natural Beast (Unaligned)
> **Senses:** Perception +6, darkvision
> **Str:** 18 (+6), **Con:** 16 (+5), **Dex:** 12 (+3)
> **Int:** 3 (-2), **Wis:** 12 (+3), **Cha:** 6 (+0)
>
> **Initiative:** +3; **Speed:** 6
> **AC:** 16; **Fort:** 18, **Ref:** 15, **Will:** 14
> **HP:** 90, **Staggered:** 45
> **Immune:**&nbsp;poison, **Resist:**&nbsp;acid, cold 5, **Vulnerable:**&nbsp;fire 10
>
> ‡\t**Claw** (standard, at-will)
> +9 vs AC; 1d10+4 damage, and the target is immobile until the end of its next turn.
> †\t**Frenzy** (standard, at-will)
> The stalker makes two *claw* attacks.
> **Bile** (standard, refresh 5, 6) ● **Acid**
> Near arc 3; +7 vs Reflex; 2d6+3 acid damage and 5 persistent acid damage (save ends). *Miss:* Half damage.
"""
PAGE = """<!DOCTYPE html><html><body><h2>Marsh Cat</h2><table>
<tr><td></td><th>Marsh Cat</th><th>Great Marsh Cat</th></tr>
<tr><td></td><td>Small Animal</td><td>Large Animal</td></tr>
<tr><th>Hit Dice:</th><td>1d8+1 (5 hp)</td><td>5d8+10 (32 hp)</td></tr>
<tr><th>Armor Class:</th><td>14, touch 13</td><td>15, touch 11</td></tr>
<tr><th>Attack:</th><td>Bite +3 melee (1d4&ndash;1)</td><td>Claw +7 melee (1d6+4)</td></tr>
<tr><th>Full Attack:</th><td>Bite +3 melee (1d4&ndash;1)</td><td>2 claws +7 melee (1d6+4)</td></tr>
<tr><th>Abilities:</th><td>Str 8, Dex 15, Con 12, Int 2, Wis 12, Cha 6</td>
<td>Str 18, Dex 15, Con 14, Int 2, Wis 12, Cha 6</td></tr>
<tr><th>Challenge Rating:</th><td>1/2</td><td>3</td></tr></table>
<h3>Great Marsh Cat</h3>
<p><b>Breath Weapon (Su):</b> 20-foot line, twice per day, damage 3d6 acid, Reflex DC 14 half.</p>
<h2>Ember Rain</h2><p>Evocation [Fire]</p><p><b>Level:</b> Drd 4, Sor/Wiz 3</p><p><b>Area:</b> 20-ft. radius</p>
<p><b>Saving Throw:</b> Reflex half</p>
<p>It deals 1d6 points of fire damage per caster level (maximum 10d6). A ranged touch attack aims it at a gap.</p>
<h2>Ember Rain, Greater</h2><p>Evocation</p><p><b>Level:</b> Sor/Wiz 6</p>
<p>This spell functions like ember rain, but deals 12d6 points of fire damage.</p>
<h2>Drift</h2><p>Transmutation</p><p><b>Level:</b> Brd 2</p><p>If it ends you fall, for 1d6 points of damage.</p>
</body></html>"""


def test_a_pathfinder_block_gives_its_attacks_and_its_full_attack() -> None:
    (warden,) = read_text(PATHFINDER, CLASSIC).characters
    glaive, bite, cinder, *_ = warden.repertoire.powers
    assert (glaive.attack, glaive.iteratives, glaive.threat, glaive.multiplier) == (12, (7,), 19, 3)
    assert glaive.damage == (DamagePart("2d8+6"), DamagePart("1d6", "fire"))
    assert (bite.save, bite.inflicts) == (PowerSave("fortitude", 15), (Inflicted("nauseated", rounds=2),))
    assert (cinder.defence, cinder.ranged) == ("touch", True)
    assert [each.powers for each in warden.repertoire.multiattacks] == [("Mwk glaive", "Mwk glaive", "Bite")]
    assert (warden.particulars.challenge, warden.particulars.xp, warden.particulars.type) == ("6", 2400, "outsider")


def test_a_pathfinder_block_gives_its_breath_its_spells_and_what_it_withstands() -> None:
    repertoire, _ = repertoire_of(PATHFINDER, CLASSIC)
    breath = next(power for power in repertoire.powers if power.name == "Breath weapon")
    assert (breath.save, breath.damage) == (PowerSave("reflex", 17, half=True), (DamagePart("6d6", "fire"),))
    assert (breath.uses, breath.is_area) == (Uses("recharge", wait="1d4"), True)
    assert set(repertoire.damage_traits) == {
        DamageTrait("resist", "weapons", 5, "silver"),
        DamageTrait("resist", "acid", 10),
        DamageTrait("resist", "sonic", 5),
        DamageTrait("immune", "fire"),
        DamageTrait("vulnerable", "cold"),
    }
    assert (repertoire.evasion, repertoire.touch_ac, repertoire.immune_to) == (True, 11, ("paralyzed",))
    assert (repertoire.regeneration, repertoire.regeneration_stopped_by) == (2, ("cold",))
    assert repertoire.casting
    assert repertoire.casting.spells == (KnownSpell("Burning hands", Uses("day", 3), dc=13),)


@pytest.mark.parametrize("text", ["Bite +5 melee (1d6+4)", "Bite +5 to hit, 1d6+4", "Bite +5 vs AC; 1d6+4 damage"])
def test_free_text_gives_its_attack(text: str) -> None:
    (bite,) = repertoire_of(text, CLASSIC)[0].powers
    assert (bite.name, bite.attack, bite.damage) == ("Bite", 5, (DamagePart("1d6+4"),))


def test_the_loss_of_an_ability_is_not_taken_for_damage() -> None:
    (touch,) = repertoire_of("Touch +4 melee (1d4 Wisdom drain)", CLASSIC)[0].powers
    assert (touch.attack, touch.damage) == (4, ())


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_an_orcus_block(line_end: str) -> None:
    reading = read_text(ORCUS.replace("\n", line_end), GRADED)
    (stalker,) = reading.characters
    claw, bile = stalker.repertoire.powers
    assert reading.warnings == ()
    assert (stalker.name, stalker.particulars.challenge, stalker.particulars.xp) == ("Mire Stalker", "4", 350)
    assert claw.inflicts == (Inflicted("immobilized", until="victim-end"),)
    assert (bile.attack, bile.defence, bile.is_area, bile.half_on_miss) == (7, "Reflex", True, True)
    assert (bile.uses, bile.damage) == (Uses("recharge", recharge=5), (DamagePart("2d6+3", "acid"),))
    assert bile.inflicts == (Inflicted(ongoing=DamagePart("5", "acid"), save_ends=True),)
    assert stalker.repertoire.multiattacks[0].powers == ("Claw", "Claw")
    traits = [(each.type, each.amount) for each in stalker.repertoire.damage_traits]
    assert traits == [("poison", 0), ("acid", 5), ("cold", 5), ("fire", 10)]


@pytest.mark.parametrize(
    ("name", "shown", "unused"),
    [
        ("graded", ["Resists acid 5, cold 5", "Vulnerable to fire 10"], []),
        ("classic", ["Resists acid 5, cold 5", "Vulnerable to fire"], ["a vulnerability", "against AC"]),
        ("fifth", ["Resists acid, cold", "Vulnerable to fire"], ["a resistance", "a vulnerability", "against AC"]),
    ],
)
def test_a_number_that_the_rules_ignore_is_warned_of_and_not_shown(name, shown, unused):
    rules = rule_set(name)
    reading = read_text(ORCUS, rules)
    assert list(of_traits(rules, reading.characters[0].repertoire))[1:3] == shown
    warnings = " ".join(reading.warnings)
    assert [each for each in ("a resistance", "a vulnerability", "against AC") if each in warnings] == unused


def test_the_later_layout_of_a_fourth_edition_power() -> None:
    text = "m Hook (weapon) ✦ Recharge ⚄ ⚅\nAttack: Melee 1 (one creature); +8 vs. AC\nHit: 1d8 + 4 damage."
    (hook,) = repertoire_of(text, GRADED)[0].powers
    assert (hook.name, hook.attack, hook.damage) == ("Hook", 8, (DamagePart("1d8+4"),))
    assert hook.uses == Uses("recharge", recharge=5)


def test_each_column_of_a_page_is_a_creature_with_its_own_prose() -> None:
    small, great = read_text(PAGE, CLASSIC).characters
    assert (small.name, small.hit_points, small.particulars.challenge) == ("Marsh Cat", 5, "1/2")
    assert [power.damage for power in small.repertoire.powers] == [(DamagePart("1d4-1"),)]
    _, breath = great.repertoire.powers
    assert (breath.damage, breath.uses) == ((DamagePart("3d6", "acid"),), Uses("day", 2))
    assert great.repertoire.multiattacks[0].powers == ("Claw", "Claw")


def test_the_spells_of_a_page() -> None:
    reading = read_text(PAGE, CLASSIC)
    rain, greater, drift = reading.spells
    assert rain.power and greater.power and drift.power
    assert (rain.level, rain.levels, rain.per_caster_levels, rain.most_times) == (3, {"Drd": 4, "Sor/Wiz": 3}, 1, 10)
    assert (rain.power.attack, rain.power.damage) == (None, (DamagePart("1d6", "fire"),))
    assert greater.power.save == PowerSave("reflex", half=True)
    assert (drift.power.damage, drift.power.is_unread) == ((), True)
    assert any(warning.startswith("Drift:") for warning in reading.warnings)


@pytest.mark.parametrize("name", ["classic", "graded"])
def test_every_stand_in_can_fight_and_has_its_spells(name: str) -> None:
    bundle = read_bundled(rule_set(name))
    spells = {spell.name.lower() for spell in bundle.spells}
    assert bundle.warnings == ()
    assert len(bundle.characters) >= 20
    for each in bundle.characters:
        casting = each.repertoire.casting
        assert each.particulars.is_stand_in and each.particulars.challenge
        assert each.sheet.number("hp") and each.sheet.number("armor") and each.repertoire.powers[0].damage
        assert casting is None or {spell.name.lower() for spell in casting.spells} <= spells


@pytest.mark.parametrize(("name", "hp", "attack"), [("classic", 62, 9), ("graded", 64, 10), ("fifth", 94, 6)])
def test_a_plain_foe_follows_its_table(name: str, hp: int, attack: int) -> None:
    foe = plain_foe(rule_set(name), 5)
    assert (foe.sheet.number("hp"), foe.repertoire.powers[0].attack) == (hp, attack)
    with pytest.raises(Refusal):
        plain_foe(rule_set(name), 0)


def test_a_house_rule_changes_plain_foes() -> None:
    rules = type(GRADED)(Book("graded", [HouseRule("plain-foe", "hp", (10, 2.5))]))
    assert plain_foe(rules, 3).sheet.number("hp") == 17


def test_a_list_of_spells_goes_on_past_the_end_of_a_line() -> None:
    text = "Spells Known (CL 4th)\n1st (5/day)—mage armor, magic\nmissile, sleep\n(DC 14)\nStatistics"
    casting = repertoire_of(text, CLASSIC)[0].casting
    assert casting
    assert casting.slots == (5,)
    assert [(spell.name, spell.dc) for spell in casting.spells][1:] == [("Magic missile", None), ("Sleep", 14)]


def test_a_swarm_deals_its_damage_without_a_roll_to_hit() -> None:
    (swarm,) = repertoire_of("Attack: Swarm (2d6 plus poison)", CLASSIC)[0].powers
    assert (swarm.attack, swarm.damage) == (None, (DamagePart("2d6"),))


def test_classic_casters_use_their_own_dcs_and_levels(quick) -> None:
    table = quick("classic")
    table("pc Ash hp 60 reflex 0", "add mage", "add priest")
    table("cast mage fireball on ash 15 damage 20")  # DC 16
    assert table.status("ash")["hp"] == 40
    table("cast mage burning-hands on ash 15 damage 10")  # DC 14
    assert table.status("ash")["hp"] == 35
    table.forbids("cast mage fireball on ash 15 damage 20", "nothing left")
    cure = table.game.library.spell("Cure Light Wounds")
    priest = table.who("Priest")
    caster = Caster(CLASSIC, priest, table.campaign.repertoire(priest).casting)
    assert power_of(cure, caster, 1).heals == "1d8+3"


@pytest.mark.parametrize(("printed", "bonus"), [("+2", 2), ("+5; +7 against fear", 5), ("+2 against fear", 0)])
def test_an_elite_has_its_bonus_on_saves(printed, bonus):
    text = ORCUS.replace("**Will:** 14", f"**Will:** 14; **Saving Throws:** {printed}")
    (stalker,) = read_text(text, GRADED).characters
    assert GRADED.total(stalker.sheet, "Save") == bonus


EARLIER_ORCUS = """### Pit Grub
It is pale and blind.

**Level 6 Wrecker** (250 XP)
Large Cosmic Monstrosity
**Senses:** Perception +3; blindsight 12
**Str** 14 (+2), **Con** 20 (+5), **Dex** 12 (+1), **Int** 2 (+-4), **Wis** 11 (+0), **Cha** 6 (+-2)

___

**Initiative:** +4
**AC:** 18; **Fort:** 20, **Ref:** 17, **Will** 16
**HP:** 70, **Staggered:** 35
**Resistance to:** radiant 5, **Vulnerability to:** psychic 5

___

**Speed** 6, climb 4
<span style='height: 25px;'>⚔️</span> **Bite** (standard, at-will) ● Acid
+11 vs AC; 2d8+4 acid damage.
 💥 **Spray** (standard, encounter) ● Acid
Near arc 2, +9 vs Fortitude; 1d8+4 acid damage and the target falls prone.

# Appendix
"""


def test_an_orcus_block_in_the_earlier_layout() -> None:
    reading = read_text(EARLIER_ORCUS, GRADED)
    (grub,) = reading.characters
    assert reading.warnings == ()
    assert (grub.name, grub.hit_points, grub.defences["will"], grub.sheet.score("int")) == ("Pit Grub", 70, 16, 2)
    attacks = [(power.name, power.attack, power.defence) for power in grub.repertoire.powers]
    assert attacks == [("Bite", 11, "AC"), ("Spray", 9, "Fortitude")]
    assert grub.repertoire.damage_traits == (
        DamageTrait("resist", "radiant", 5),
        DamageTrait("vulnerable", "psychic", 5),
    )


def test_a_trait_may_share_a_line_with_its_name():
    powers, _ = read_fourth_powers(
        "HP 40; AC 17\nFrost Aura 2: Water within the aura freezes.\nBite (standard, at-will)\n+7 vs. AC; 1d8 damage.\n"
        "Cold Snap: The target drops what it holds.\nThick Fur\nIt ignores the weather.\n"
        "Keen Nose: It smells anyone within ten squares."
    )
    assert [power.name for power in powers] == ["Frost Aura", "Bite", "Thick Fur", "Keen Nose"]
    assert (powers[0].section, powers[2].text) == ("trait", "It ignores the weather.")


def test_a_power_that_comes_back_by_the_clock_has_the_nearest_limit() -> None:
    limits = {"every 6 hours": Uses("day"), "per hour": Uses("encounter"), "per minute": Uses("recharge", wait="10")}
    for words, uses in limits.items():
        _, great = read_text(PAGE.replace("twice per day", f"once {words}"), CLASSIC).characters
        assert great.repertoire.powers[-1].uses == uses


def test_a_skill_that_was_lent_to_its_kin_is_known() -> None:
    rules = rule_set("graded")
    (stalker,) = read_text(ORCUS.replace("darkvision", "darkvision; **Skills:** Endure +3"), rules).characters
    sheet = stalker.sheet
    assert [skill for skill in sheet.skills if is_lent(rules, sheet, skill)] == ["Endure"]
