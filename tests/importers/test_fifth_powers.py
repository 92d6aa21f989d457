"""The wording of fifth-edition powers and spells, and the bundled SRD. The creatures and spells here are our own."""

import random

import msgspec
import pytest

from gmscreen.importers.bundled import read_bundled
from gmscreen.importers.fifth_powers import read_repertoire, read_spell
from gmscreen.importers.source import read_text
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import Inflicted, KnownSpell, PowerSave, Repertoire, Uses
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")
SCORES = "STR DEX CON INT WIS CHA\n18 (+4) 10 (+0) 16 (+3) 8 (-1) 12 (+1) 7 (-2)"
WYRM = f"""Bog Wyrm
Large dragon, neutral evil
Armor Class 16
Hit Points 1,017 (90d10 + 522)
Speed 9 m
{SCORES}
Damage Resistances cold; bludgeoning and slashing from
nonmagical attacks that aren't silvered
Damage Immunities poison
Condition Immunities poisoned, prone
Senses darkvision 60 ft., passive Perception 11
Challenge 9 (5,000 XP)
Legendary Resistance (2/Day). It may turn a failure into a success.
Magic Resistance. Spells slide off it.
Regeneration. The wyrm regains 5 hit points at the start of its turn,
unless it took fire damage.
Spellcasting. The wyrm is a 3rd-level spellcaster. Its spellcasting ability
is Wisdom (spell save DC 12, +4 to hit with spell attacks).
Cantrips (at will): mud dart
1st level (3 slots): reed whip, wall of
flies
1/day each: sink
Actions
Multiattack. The wyrm makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 15 (2d10
+ 4) piercing damage plus 3 (1d6) acid dam-
age.
Claw. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage.
Breath Weapons (Recharge 5–6). The wyrm uses one of the following.
Mud Breath. Each creature in a 30-foot cone must make a DC 14 Dexterity saving throw, taking 21 (6d6) acid damage on
a failed save, or half as much damage on a successful one.
Gas Breath. Each creature near it must succeed on a DC 14 Constitution saving throw or be poisoned for 1 minute. It
can repeat the saving throw at the end of each of its turns.
Legendary Actions
The wyrm can take 2 legendary actions.
Swipe (Costs 2 Actions). The wyrm makes a claw attack."""


def power_of(text):
    repertoire, warnings = read_repertoire([("action", "Blow", text)], {})
    return repertoire.powers[0], warnings


def test_a_wrapped_block_gives_its_whole_repertoire():
    (wyrm,) = read_text(WYRM, FIFTH).characters
    has = wyrm.repertoire
    powers = {power.name: power for power in has.powers}
    assert (wyrm.hit_points, wyrm.sheet.speed) == (1017, 30)
    assert wyrm.particulars == Particulars("dragon", "9", 5000, "darkvision 60 ft., passive Perception 11")
    assert powers["Bite"].damage == (DamagePart("2d10+4", "piercing"), DamagePart("1d6", "acid"))
    assert [each.powers for each in has.multiattacks] == [("Bite", "Claw", "Claw")]
    assert powers["Mud Breath"].save == PowerSave("dex", 14, half=True)
    assert powers["Mud Breath"].is_area
    assert powers["Mud Breath"].uses == powers["Gas Breath"].uses == Uses("recharge", 1, 5, shared="Breath Weapons")
    assert powers["Gas Breath"].inflicts == (Inflicted("poisoned", rounds=10, save_ends=True),)
    assert (powers["Swipe"].makes, powers["Swipe"].cost) == ("Claw", 2)
    assert (has.legendary_actions, has.legendary_resistances, has.magic_resistance) == (2, 2, True)
    assert (has.regeneration, has.regeneration_stopped_by) == (5, ("fire",))
    assert has.immune_to == ("poisoned", "prone")
    assert has.damage_traits == (
        DamageTrait("resist", "cold"),
        DamageTrait("resist", "bludgeoning", exception="magical or silver"),
        DamageTrait("resist", "slashing", exception="magical or silver"),
        DamageTrait("immune", "poison"),
    )
    assert (has.casting.dc, has.casting.attack, has.casting.caster_level, has.casting.slots) == (12, 4, 3, (3,))
    assert has.casting.spells == (
        KnownSpell("Mud Dart"),
        KnownSpell("Reed Whip", level=1, takes_slot=True),
        KnownSpell("Wall of Flies", level=1, takes_slot=True),
        KnownSpell("Sink", Uses("day")),
    )


def test_damage_that_depends_on_something_is_a_switch():
    power, _ = power_of(
        "Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage, or 7 (1d8 + 3) Piercing damage if held "
        "in both hands, plus 2 (1d4) Cold damage. If it leapt, the target takes an extra 7 (2d6) Force damage."
    )
    assert power.damage == (
        DamagePart("1d6+3", "piercing"),
        DamagePart("1d8+3", "piercing", "if held in both hands", replaces=True),
        DamagePart("1d4", "cold"),
        DamagePart("2d6", "force", "if it leapt"),
    )


def test_a_save_after_a_hit_keeps_its_damage_apart():
    power, _ = power_of(
        "Melee Weapon Attack: +3 to hit. Hit: 1 piercing damage, and the target must make a DC 11 Constitution saving "
        "throw, taking 7 (2d6) poison damage on a failed save, or half as much damage on a successful one."
    )
    assert (power.damage, power.save_damage) == ((DamagePart("1", "piercing"),), (DamagePart("2d6", "poison"),))


def test_a_2024_save_gives_only_what_the_first_failure_brings():
    power, _ = power_of(
        "Wisdom Saving Throw: DC 13, one creature. Failure: 7 (2d6) Psychic damage, and the target has the Stunned "
        "condition until the start of the wyrm’s next turn. Second Failure: The target has the Petrified condition."
    )
    assert (power.save, power.is_area) == (PowerSave("wis", 13), False)
    assert power.inflicts == (Inflicted("stunned", until="user-start"),)


@pytest.mark.parametrize(
    "text",
    [
        "Melee Weapon Attack: your spell attack modifier to hit. Hit: 1d8 force damage.",
        "It must make a DC 12 Strength or Dexterity saving throw.",
        "It must make a DC 12 Constitution saving throw, taking 45 (l0d8) poison damage on a failed save.",
    ],
)
def test_an_uncertain_roll_stays_text_with_a_warning(text):
    power, warnings = power_of(text)
    assert power.is_unread
    assert not power.damage
    assert "Blow" in warnings[0]


@pytest.mark.parametrize(
    ("wording", "blows"),
    [
        ("makes two Axe attacks and one Sling attack.", [("Axe", "Axe", "Sling")]),
        ("makes two attacks, using Axe or Sling in any combination.", [("Axe", "Axe")]),
        ("makes three melee attacks or two ranged attacks.", [("Axe",) * 3, ("Sling",) * 2]),
        ("makes as many Axe attacks as it has arms.", []),
    ],
)
def test_multiattacks(wording, blows):
    sections = [
        ("action", "Multiattack", f"The troll {wording}"),
        ("action", "Axe", "Melee Attack Roll: +4. Hit: 3 (1d6) Slashing damage."),
        ("action", "Sling", "Ranged Attack Roll: +4. Hit: 2 (1d4) Bludgeoning damage."),
    ]
    repertoire, warnings = read_repertoire(sections, {})
    assert [each.powers for each in repertoire.multiattacks] == blows
    assert bool(warnings) == (not blows)


def test_a_penalty_spell_in_the_older_wording_allows_its_save():
    text = (
        "Two creatures must make Charisma saving throws. Whoever fails must roll a d6 and subtract the number rolled "
        "from the attack roll or saving throw."
    )
    power = read_spell("Jinx", 1, text, duration="Concentration, up to 1 minute").power
    assert power.save == PowerSave("cha")
    assert power.inflicts == (Inflicted(bonus="-1d6", covers=("attacks", "saves"), rounds=10),)


def test_a_swarm_keeps_its_name_and_a_formula_is_not_a_figure():
    block = f"Moth Cloud\nMedium swarm of Tiny beasts, unaligned\nArmor Class 12\nHit Points 5 + 10 a level\n{SCORES}"
    reading = read_text(block, FIFTH)
    (moths,) = reading.characters
    assert (moths.name, moths.sheet.size, moths.hit_points) == ("Moth Cloud", "Medium", None)
    assert any("formula" in warning for warning in reading.warnings)


@pytest.mark.parametrize(
    "note",
    [
        "# Note\n```ad-statblock\ntitle: Hag\n*Medium fey*\n\n- **Armor Class** 17\n- **Hit Points** 82\n"
        f"{SCORES}\n## Actions\n***Claws.*** *Melee Weapon Attack:* +6 to hit. *Hit:* 4 (`1d8`) slashing damage.\n```",
        "---\nstatblock: true\nname: Hag\nac: 17\nhp: 82\nstats: [18, 12, 16, 13, 14, 14]\nactions+:\n  - name: Claws\n"
        '    desc: "Melee Weapon Attack: +6 to hit. Hit: 4 (1d8) slashing damage."\n---\n'
        "```statblock\nmonster: Hag\n```",
    ],
)
def test_obsidian_notes(note):
    (hag,) = read_text(note, FIFTH).characters
    assert (hag.name, hag.hit_points) == ("Hag", 82)
    assert [(power.name, power.attack) for power in hag.repertoire.powers] == [("Claws", 6)]


def test_scrambled_wording_is_read_into_records_that_can_be_saved():
    chance = random.Random(5)
    words = WYRM.split()
    for _ in range(300):
        start = chance.randrange(len(words))
        text = " ".join(word for word in words[start : start + 60] if chance.random() < 0.9)
        name = chance.choice(["Multiattack", "Spellcasting", "Bite (3/Day)", "(Recharge 6)"])
        repertoire, _ = read_repertoire([("action", name, text)], {"resistances": text})
        assert msgspec.json.decode(msgspec.json.encode(repertoire), type=Repertoire) == repertoire
        assert read_spell("Jinx", 1, text).text == text


@pytest.fixture(scope="module")
def srd():
    return read_bundled(FIFTH)


def test_the_srd_has_every_creature(srd):
    kinds = {each.name: each.as_kind() for each in srd.characters}
    assert len(kinds) == 330
    assert all(kind.particulars.challenge and kind.particulars.type for kind in kinds.values())
    assert msgspec.json.decode(msgspec.json.encode(kinds), type=dict[str, Kind]) == kinds
    dragon = kinds["Young Red Dragon"].repertoire
    rend, breath = dragon.powers
    assert (rend.attack, rend.damage) == (10, (DamagePart("2d6+6", "slashing"), DamagePart("1d6", "fire")))
    assert (breath.save, breath.uses) == (PowerSave("dex", 17, half=True), Uses("recharge", recharge=5))
    assert dragon.multiattacks[0].powers == ("Rend",) * 3


def test_the_srd_has_every_spell_that_its_creatures_cast(srd):
    spells = {spell.name: spell for spell in srd.spells}
    castings = [each.repertoire.casting for each in srd.characters if each.repertoire.casting]
    assert len(spells) == 339
    assert {known.name for casting in castings for known in casting.spells} <= spells.keys()


def test_the_srds_spells(srd):
    spells = {spell.name: spell for spell in srd.spells}
    fireball = spells["Fireball"]
    assert (fireball.power.damage, fireball.per_slot) == ((DamagePart("8d6", "fire"),), "1d6")
    assert "Otherworldly Slam" in spells["Find Steed"].text
    assert (spells["Magic Missile"].rays, spells["Magic Missile"].rays_per_slot) == (3, 1)
    assert (spells["Cure Wounds"].power.heals, spells["Cure Wounds"].adds_ability) == ("2d8", True)
    assert spells["Fire Bolt"].grows_at == (5, 11, 17)
    assert spells["Hold Person"].concentration
    assert spells["Hold Person"].power.inflicts == (Inflicted("paralyzed", rounds=10, save_ends=True),)
    assert spells["Bless"].power.inflicts[0].bonus == "+1d4"
    assert spells["Hex"].power is None


def test_a_copy_from_a_pdf_with_odd_spaces_and_a_page_break():
    copied = WYRM.replace("Claw. ", "System Reference Document 5.1 12\nClaw. ").replace(" ", "\t\r \xa0")
    (wyrm,) = read_text(copied, FIFTH).characters
    assert wyrm.name == "Bog Wyrm"
    assert wyrm.repertoire == read_text(WYRM, FIFTH).characters[0].repertoire


def test_languages_with_a_stop_are_no_trait_and_a_name_may_hold_a_level():
    text = WYRM.replace("Challenge 9", "Languages Old Draconic. It never speaks.\nChallenge 9").replace(
        "Claw. ", "Level 2 Stare. One target must succeed on a DC 12 Wisdom saving throw or be stunned.\nClaw. "
    )
    (wyrm,) = read_text(text, FIFTH).characters
    powers = {power.name: power for power in wyrm.repertoire.powers}
    assert (wyrm.particulars.challenge, wyrm.particulars.xp) == ("9", 5000)
    assert not any(name.startswith("Languages") for name in powers)
    assert (powers["Bite"].save, powers["Level 2 Stare"].save) == (None, PowerSave("wis", 12))
