import json

import pytest

from gmscreen.cli import main
from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.entries import untagged
from gmscreen.importers.source import read_path, read_text
from gmscreen.library.shelf import Shelf
from gmscreen.model.powers import KnownSpell, Uses
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")
NEWT = {
    "name": "Kiln Newt",
    "source": "HB",
    "size": ["L"],
    "type": {"type": "dragon", "tags": ["newt"]},
    "ac": [{"ac": 15, "from": ["{@item hide armor|phb}"]}, {"ac": 17, "condition": "when curled"}],
    "hp": {"average": 52, "formula": "7d10 + 14"},
    "speed": {"walk": {"number": 25, "condition": "(on land)"}, "swim": 40},
    **{"str": 16, "dex": 14, "con": 15, "int": 6, "wis": 12, "cha": 8},
    "initiative": {"proficiency": 2},
    "save": {"con": "+5"},
    "skill": {"sleight of hand": "+5"},
    "passive": 16,
    "resist": ["cold", {"resist": ["piercing"], "note": "from nonmagical attacks", "cond": True}],
    "immune": ["fire"],
    "cr": {"cr": "5", "lair": "6"},
    "action": [
        {"name": "Bite", "entries": ["{@atkr m} {@hit 6}, reach 5 ft. {@h}10 ({@damage 2d6 + 3}) Piercing damage."]},
        {
            "name": "Cinders {@recharge 5}",
            "entries": [
                "{@actSave dex} {@dc 13}, each creature near the newt. {@actSaveFail} 14 ({@damage 4d6}) Fire damage. "
                "{@actSaveSuccess} Half damage."
            ],
        },
    ],
    "legendaryActions": 2,
    "legendary": [{"name": "Snap", "entries": ["The newt makes one Bite attack."]}],
    "spellcasting": [
        {
            "name": "Spellcasting",
            "headerEntries": ["The newt casts with Wisdom (spell save {@dc 12}):"],
            "daily": {"2e": ["{@spell Ember|HB} (level 3 version)"]},
            "spells": {"2": {"slots": 3, "spells": ["{@spell soot}"]}},
            "ability": "wis",
        }
    ],
}
EMBER = "A creature must make a Dexterity saving throw. It takes 3d8 fire damage on a failed save."
COMPENDIUM = f"""<?xml version="1.0"?><compendium version="5">
<monster><name>Mud Imp</name><size>T</size><type>fiend (imp, lesser), bog book</type><ac>12 (mud)</ac><hp>7 (3d4)</hp>
<speed>20 ft.</speed><str>8</str><dex>14</dex><con>10</con><int>9</int><wis>10</wis><cha>11</cha>
<save>Dexterity +4</save><save>Con +2, Wis -1</save><vulnerable>cold</vulnerable><cr>1/4</cr>
<action><name>Claw</name><text>Melee Weapon Attack: +1 to hit, one target. Hit: 2 (1d6 — 1) slashing damage.</text>
<recharge>D4</recharge></action>
<action><name>Kick (Bonus Action)</name><attack>Kick|+3|1d4+1</attack></action>
<legendary><name>Legendary Actions (2/Turn)</name><text>It acts after others.</text></legendary>
<legendary><name>Slip</name><text>It moves.</text></legendary>
<legendary><name>Regional Effects</name><text>All is damp.</text></legendary>
<spells>Ember, Soot</spells><slots>2,3,1,0</slots></monster>
<spell><name>Ember</name><school>EV</school><duration>Concentration, up to 1 minute</duration><text>{EMBER}</text>
<text/><text>Source: Bog Book</text></spell></compendium>"""
NOTE = f"""---
tags: [spell]
---
# Ember
*2nd-level, Evocation*

- **Casting time:** 1 action
- **Duration:** Concentration, up to 1 minute

{EMBER.replace("3d8", "`3d8`")}

*Source: Bog Book*"""


def read_json(**lists):
    return read_text(json.dumps(lists), FIFTH)


def copy_of_newt(**changes):
    return {"name": "Old Newt", "source": "HB", "_copy": {"name": "Kiln Newt", "source": "HB", "_mod": changes}}


def test_a_5etools_creature_is_read_from_its_structure():
    (newt,) = read_json(monster=[NEWT]).characters
    assert (newt.hit_points, newt.sheet.number("armor"), newt.sheet.speed, newt.sheet.size) == (52, 15, 25, "Large")
    assert newt.sheet.number("initiative") == 2 + 2 * 3
    assert (FIFTH.total(newt.sheet, "Sleight of Hand"), newt.saves) == (5, {"con": 5})
    assert newt.sheet.skills["Perception"].passive == 16 - 11
    assert (newt.particulars.type, newt.particulars.challenge, newt.particulars.xp) == ("dragon", "5", 1800)
    powers = {power.name: power for power in newt.repertoire.powers}
    assert (powers["Bite"].attack, powers["Bite"].damage) == (6, (DamagePart("2d6+3", "piercing"),))
    assert (powers["Cinders"].save.dc, powers["Cinders"].save.half, powers["Cinders"].uses.recharge) == (13, True, 5)
    traits = {trait.type: bool(trait.exception) for trait in newt.repertoire.damage_traits}
    assert traits == {"cold": False, "piercing": True, "fire": False}
    casting = newt.repertoire.casting
    assert (casting.dc, casting.slots, newt.repertoire.legendary_actions) == (12, (0, 3), 2)
    assert casting.spells == (KnownSpell("Ember", Uses("day", 2), 3), KnownSpell("soot", None, 2, takes_slot=True))
    assert "Armor Class 15 (hide armor), 17 when curled" in newt.block and "{@" not in newt.block


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atk mw,rw} {@hit -1} to hit", "Melee or Ranged Weapon Attack: -1 to hit"),
        ("{@i a {@creature goblin|MM|small foe}}", "a small foe"),
        ("{@scaledamage 8d6|3-9|1d6}", "1d6"),
        ("{@recharge} {@actSaveFail 2}", "(Recharge 6) Second Failure:"),
        ("{@filter beasts|bestiary|type=beast}", "beasts"),
    ],
)
def test_tags_become_their_words(tagged, shown):
    assert untagged(tagged) == shown


def test_a_copy_changes_its_original_and_leaves_that_alone():
    gum = {"name": "Gum", "entries": ["{@atk mw} {@hit 2} to hit. {@h}2 ({@damage 1d4}) bludgeoning damage."]}
    copy = copy_of_newt(
        **{"*": {"mode": "replaceTxt", "replace": "the newt", "with": "Gran", "flags": "i"}},
        action={"mode": "replaceArr", "replace": "Bite", "items": gum},
        spellcasting="remove",
    )
    old, newt = read_json(monster=[copy | {"hp": {"average": 30}}, NEWT]).characters
    assert [power.name for power in old.repertoire.powers] == ["Gum", "Cinders", "Snap"]
    assert (old.hit_points, old.repertoire.casting) == (30, None)
    assert "Gran makes" in old.block and "Gran" not in newt.block and "Gum" not in newt.block


def test_what_a_copy_cannot_do_is_named():
    slow = copy_of_newt(action={"mode": "replaceTxt", "replace": "(.*)*x", "with": ""})
    orphan = {"name": "Orphan", "_copy": {"name": "Elsewhere", "source": "MM"}}
    loop = {"name": "Loop", "_copy": {"name": "Loop"}}
    reading = read_json(monster=[NEWT, slow, orphan, loop])
    warnings = " ".join(reading.warnings)
    assert len(reading.characters) == 2
    assert "“Elsewhere”, which is not in this file" in warnings and "no original" in warnings
    assert "Old Newt: the change “replaceTxt”" in warnings


@pytest.mark.parametrize("odd", [None, 10**30, "x", [[1], {"a": None}], {"special": [], "items": 3}])
def test_a_value_of_the_wrong_shape_spoils_only_itself(odd):
    monsters = [NEWT | {key: odd} for key in NEWT if key != "name"]
    assert len(read_json(monster=monsters).characters) == len(monsters)


def test_a_fight_club_monster_is_read_from_its_structure():
    (imp,) = read_text(COMPENDIUM, FIFTH).characters
    assert (imp.hit_points, imp.saves) == (7, {"dex": 4, "con": 2, "wis": -1})
    assert (imp.particulars.type, imp.particulars.source, imp.particulars.xp) == ("fiend", "bog book", 50)
    claw, kick, slip = imp.repertoire.powers
    assert (claw.damage[0].dice, claw.uses.recharge) == ("1d6-1", 4)
    assert (kick.name, kick.section, kick.attack, kick.damage[0].dice) == ("Kick", "bonus", 3, "1d4+1")
    assert (slip.section, imp.repertoire.legendary_actions, imp.repertoire.casting.slots) == ("legendary", 2, (3, 1))
    assert "All is damp." in imp.block


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (COMPENDIUM[:-30], "cut short or damaged"),
        ('<!DOCTYPE compendium [<!ENTITY a "b">]><compendium>&a;</compendium>', "entities"),
        ("<compendium><item/></compendium>", "no monsters and no spells"),
        (json.dumps({"monster": [{}] * 5001}), "limit is 5,000"),
    ],
    ids=["cut", "entity", "empty", "many"],
)
def test_a_bad_file_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_text(text, FIFTH)


LASTING = {"type": "timed", "duration": {"type": "minute", "amount": 1}, "concentration": True}
SPELL_FORMS = {
    "5etools": json.dumps({"name": "Ember", "level": 2, "school": "V", "duration": [LASTING], "entries": [EMBER]}),
    "fight club": COMPENDIUM.replace("<school>", "<level>2</level><school>"),
    "obsidian": NOTE,
    "2024": "#### Ember\n\n_Level 2 Evocation (Wizard)_\n\n**Casting Time:** Action\n"
    f"**Duration:** Concentration\n{EMBER}",
    "html": "<h2>Ember</h2><p><i>2nd-level evocation</i></p><p><b>Casting Time:</b> 1 action<br>"
    f"<b>Duration:</b> Concentration, up to 1 minute</p><p>{EMBER}</p><h2>Traps</h2><p>It takes 1d4 cold damage.</p>",
}


@pytest.mark.parametrize("form", SPELL_FORMS)
def test_a_spell_is_the_same_in_every_form(form):
    (ember,) = read_text(SPELL_FORMS[form], FIFTH).spells
    assert (ember.name, ember.level, ember.school, ember.concentration) == ("Ember", 2, "evocation", True)
    assert (ember.power.save.kind, ember.power.damage) == ("dex", (DamagePart("3d8", "fire"),))
    assert "Duration: Concentration" in ember.text and ember.text.endswith(EMBER)


@pytest.fixture
def vault(tmp_path):
    folder = tmp_path / "vault"
    (folder / "spells").mkdir(parents=True)
    (folder / "spells" / "ember.md").write_text(NOTE, encoding="utf-8")
    (folder / "newt.json").write_text(json.dumps({"monster": [NEWT]}), encoding="utf-8")
    (folder / "diary.md").write_text("| Name | Str |\n|---|---|\n| Ada | 14 |", encoding="utf-8")
    (folder / "torn.xml").write_text(COMPENDIUM[:200], encoding="utf-8")
    return folder


def test_a_folder_is_read_with_progress_and_a_bad_file_is_named(vault):
    steps = []
    reading = read_path(vault, FIFTH, progress=lambda done, total: steps.append((done, total)))
    assert [each.name for each in (*reading.characters, *reading.spells)] == ["Kiln Newt", "Ember"]
    assert steps == [(0, 4), (1, 4), (2, 4), (3, 4)]
    assert reading.warnings[0].startswith("“torn.xml” is left out")


def test_the_command_shows_powers_and_spells_and_saves_only_when_asked(vault, tmp_path, capsys):
    home = tmp_path / "home"
    assert main(["import", str(vault), "--rules", "fifth", "--json"], home) == 0
    answer = json.loads(capsys.readouterr().out)
    (newt,) = answer["characters"]
    assert (newt["cr"], newt["xp"], newt["resistances"], newt["multiattack"]) == ("5", 1800, ["cold"], 1)
    assert newt["powers"][1] == {
        "name": "Cinders",
        "section": "action",
        "attack": None,
        "save": {"kind": "dex", "dc": 13},
        "damage": [{"dice": "4d6", "type": "fire"}],
        "recharge": 5,
    }
    assert (answer["spells"][0]["save"], home.exists()) == ("dex", False)
    assert main(["import", str(vault), "--library", "--rules", "classic"], home) == 0
    assert "Added 1 creature and 1 spell to the library of Classic." in capsys.readouterr().out
    assert Shelf("classic", home).kind("kiln newt").particulars.xp == 1800


def test_damage_that_the_casting_does_not_deal_is_named_and_is_no_power():
    reading = read_text(NOTE.split("A creature")[0] + "Your weapon hits deal an extra 1d4 cold damage.", FIFTH)
    (spell,) = reading.spells
    assert (spell.power, spell.other_damage) == (None, (DamagePart("1d4", "cold"),))
    assert "does not deal the 1d4 damage" in reading.warnings[0]


@pytest.mark.parametrize(
    ("duration", "shown"),
    [
        ({"type": "permanent", "ends": ["dispel", "trigger"]}, "Until dispelled or triggered"),
        ({"type": "permanent"}, "Permanent"),
        ({"type": "timed", "duration": {"type": "hour", "amount": 8, "upTo": True}}, "Up to 8 hours"),
        ({"type": "instant", "condition": "(see below)"}, "Instantaneous (see below)"),
    ],
)
def test_a_5etools_spell_shows_its_duration(duration, shown):
    entry = {"name": "Ember", "level": 1, "entries": [EMBER], "duration": [duration], "time": [{"unit": "special"}]}
    (spell,) = read_json(spell=[entry]).spells
    assert f"Casting Time: Special\nDuration: {shown}\n" in spell.text


def test_a_spell_whose_damage_has_no_dice_is_named():
    reading = read_json(spell=[{"name": "Ember", "level": 1, "entries": [EMBER.replace("3d8", "12")]}])
    assert reading.warnings == ("Ember: its damage has no dice, and is read as 12. Check it.",)


def test_a_fight_club_lair_gives_its_bullets_and_not_its_regional_effects():
    lair = """<legendary category="lair"><name>Mud Imp Lairs</name><text>They live in bogs.
    Lair Actions:
    • Mud bubbles.
    • Reeds sway.
    Regional Effects:
    • Boots leak.</text></legendary><mythic><name>Sink</name><text>It sinks.</text></mythic><spells>"""
    (imp,) = read_text(COMPENDIUM.replace("<spells>", lair), FIFTH).characters
    assert [power.text for power in imp.repertoire.powers if power.section == "lair"] == ["Mud bubbles.", "Reeds sway."]
    assert "Boots leak" in imp.block and "It sinks" in imp.block


def test_a_statblock_may_have_tags_nulls_and_a_decimal_challenge():
    note = """```statblock
"name": "Mud Imp"
"size": null
"ac": !!int "12"
"ac_class": "mud"
"hp": !!int "7"
"modifier": !!int "-1"
speed: 20 ft.
stats: [8, "14", 10, 9, 10, 11]
cr: 0.25
"actions":
- !!some.program.Trait
  "desc": "Melee Weapon Attack: +4 to hit, one target. Hit: 2 (1d4) slashing\\
    \\ damage."
  "name": "Claw."
```"""
    (imp,) = read_text(note, FIFTH).characters
    (claw,) = imp.repertoire.powers
    assert (claw.name, claw.attack, claw.damage[0].dice) == ("Claw", 4, "1d4")
    assert (imp.particulars.challenge, imp.sheet.abilities["dex"], imp.sheet.number("initiative")) == ("1/4", 14, -1)
    assert "Armor Class 12 (mud)" in imp.block and "null" not in imp.block


STATBLOCK = "```statblock\nname: Imp\nac: 12\nhp: 7\nspeed: 20 ft.\nstats: [8, 14, 10, 9, 10, 11]\nactions:\n{}\n```"


@pytest.mark.parametrize("name", ["Élan vital", "Огонь", "breath of the very old and weary sun", "St. Elmo's Fire"])
def test_a_statblock_names_its_powers_as_it_likes(name):
    text = EMBER.replace("a Dex", "a DC 12 Dex")
    (imp,) = read_text(STATBLOCK.format(f'- [Hop, It hops.]\n- name: "{name}"\n  desc: {text}'), FIFTH).characters
    assert [(power.name, power.text) for power in imp.repertoire.powers] == [("Hop", "It hops."), (name, text)]
    assert f"{name}. {text}" in imp.block


def test_a_statblock_needs_no_quotes_around_a_colon():
    action = "- name: Claw\n  desc: *Melee Weapon Attack:* +4 to hit. Hit: 2 (1d4) slashing damage."
    (imp,) = read_text(STATBLOCK.format(action), FIFTH).characters
    assert [(power.name, power.attack, power.damage[0].dice) for power in imp.repertoire.powers] == [("Claw", 4, "1d4")]


def test_a_faulty_list_in_a_statblock_is_named():
    reading = read_text(STATBLOCK.format("- [Claw, It scratches."), FIFTH)
    assert any("Imp: the YAML under “actions” is faulty" in warning for warning in reading.warnings)
