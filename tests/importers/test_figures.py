from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from gmscreen import import_command, limits
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.spoils.experience import xp_of
from gmscreen.importers.adventure.reading import read_adventure_path
from gmscreen.importers.party.export import party_csv
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import new_campaign
from gmscreen.model.character import Character
from gmscreen.rules.damage import WEAPON_DAMAGE, DamageTrait
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Sheet

CLASSIC = rule_set("classic")
GRADED = rule_set("graded")
SAMPLES = Path(__file__).parent / "samples"
FIGURES = ("hp", "armor", "initiative", "fortitude", "reflex", "will", "level")


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def figures(text, rules=CLASSIC):
    return [tuple(map(who.sheet.number, FIGURES)) for who in read_text(text, rules).characters]


def play(request, campaign):
    return request.play(campaign, Context(Dice(Random(0)))).campaign


def paste(text, campaign):
    return play(ImportCharacters(read_text(text, campaign.rules).characters), campaign)


@pytest.mark.parametrize(
    ("name", "rules", "printed"),
    [
        ("srd", CLASSIC, [(45, 15, 1, 5, 3, 6, 6)]),
        ("side-by-side", CLASSIC, [(3, None, 3, 0, 5, 2, 1), (22, None, 1, 3, 5, 4, 4)]),
        ("warcraft", CLASSIC, [(11, 14, 2, 4, 2, -1, 2)]),
        ("late", CLASSIC, [(7, 15, 2, 1, 4, 0, 1)]),
        ("run-in", CLASSIC, [(15, 16, 4, 2, 7, 1, 3)]),
        ("pathfinder", CLASSIC, [(None, 16, 3, -1, 6, 1, None)]),
        ("fourth", GRADED, [(37, 17, 9, 14, 16, 13, 3)]),
        ("fourth", CLASSIC, [(37, 17, 9, None, None, None, 3)]),
        ("srd", GRADED, [(45, 15, 1, None, None, None, 6)]),
    ],
)
def test_each_layout_gives_its_figures_with_or_without_its_lines(name, rules, printed):
    assert figures(sample(name), rules) == printed
    assert figures(" ".join(sample(name).split()), rules) == printed


def test_the_json_has_what_the_sheet_cannot_use(capsys):
    import_command.run(SAMPLES / "srd.txt", "graded", None, None, True)
    answer = capsys.readouterr().out
    assert '"hp":45,"ac":15,"initiative":1,"saves":{"fortitude":5,"reflex":3,"will":6}' in answer
    assert "Graded has defences, not save bonuses" in answer
    import_command.run(SAMPLES / "fourth.txt", "classic", None, None, True)
    answer = capsys.readouterr().out
    assert '"defences":{"fortitude":14,"reflex":16,"will":13}' in answer
    assert '"saves"' not in answer


def test_hit_dice_are_added_up_and_thousands_are_read():
    text = sample("srd").replace("6d8+18 (45 hp)", "60d8+1,000 plus 2d10 (1,281 hp)")
    (who,) = read_text(text, CLASSIC).characters
    assert (who.hit_points, who.sheet.number("level")) == (1281, 62)


def test_a_party_sheet_gives_its_figures():
    text = "Name,HP,Max HP,Armor Class,Init,Fort,Ref,Will,Lvl\nAda,9,31,17,+2,14,+5,3,4"
    assert figures(text) == [(31, 17, 2, 14, 5, 3, 4)]
    assert figures(text, GRADED) == [(31, 17, 2, 14, None, None, 4)]
    assert figures("Name,HP,Will defense,Fort save\nAda,9/31,14,12") == [(31, None, None, 12, None, None, None)]


@pytest.mark.parametrize("rules", [CLASSIC, GRADED])
def test_exported_figures_come_back(rules):
    traits = dict(zip((*FIGURES, "surges"), (31, 17, 0, 14, 9, 12, 4, 7), strict=True))
    text = party_csv([Character(1, "Ada", True, Sheet(traits=traits))], rules).decode("utf-8-sig")
    assert read_text(text, rules).characters[0].sheet.traits == traits


def test_a_foundry_actor_gets_a_block():
    text = """{"name": "Mole", "system": {"abilities": {"str": {"total": 14}}, "traits": {"size": "sm"},
      "attributes": {"hp": {"value": 2, "max": 9}, "ac": {"normal": {"total": 13}}, "init": {"total": -1},
        "bab": {"total": 1}, "savingThrows": {"ref": {"total": 2}}}},
      "items": [{"name": "Claw", "type": "attack", "system": {"actionType": "mwak", "damage": {"parts": [["1d4", ""]]},
        "ability": {"attack": "str", "damage": "str", "damageMult": 1.5}}}]}"""
    block = read_text(text, CLASSIC).characters[0].block
    assert block.startswith("Mole\nhp 9; AC 13; Init -1\nRef +2\nMelee Claw +4 (1d4+3)\n")
    by_id = text.partition('"items"')[0] + '"items": ["a1b2"]}'
    assert "holds no attacks" in str(read_text(by_id, CLASSIC))


def test_a_pcgen_character_gets_a_block():
    text = """<character><basics><name>Oda</name></basics><abilities/><hit_points><points>12</points></hit_points>
      <armor_class><total>14</total></armor_class><initiative><total>+3</total></initiative>
      <weapons><weapon><common><name><short>*Sling</short></name><category>Ranged</category></common>
      <ranges><range><to_hit>+5</to_hit><damage>1d3</damage></range></ranges></weapon></weapons></character>"""
    assert read_text(text, CLASSIC).characters[0].block == "Oda\nhp 12; AC 14; Init +3\nRanged Sling +5 (1d3)"


def test_a_pcgen_character_keeps_her_level_and_touch_ac():
    text = """<character><basics><name>Oda</name><classes><levels_total>5</levels_total></classes></basics><abilities/>
      <armor_class><total>16</total><touch>13</touch></armor_class></character>"""
    campaign = paste(text, new_campaign("Test", "classic"))
    (who,) = campaign.cast.values()
    assert (who.sheet.number("level"), campaign.repertoire(who).touch_ac) == (5, 13)


@pytest.mark.parametrize(
    "text",
    [
        """<character><basics><name>Oda</name></basics><abilities/>
          <hit_points><damage_reduction>5/Silver</damage_reduction></hit_points><ability_objects>
          <ability_object><name>Immunity To Fire</name></ability_object>
          <ability_object><name>Resistance To Cold</name></ability_object></ability_objects></character>""",
        """{"name": "Oda", "system": {"abilities": {"str": {"total": 14}},
          "traits": {"dr": "5/Silver", "eres": "Cold", "di": {"value": ["fire"], "custom": ""}}}}""",
    ],
    ids=["PCGen", "Foundry"],
)
def test_an_export_keeps_what_she_withstands(text):
    campaign = paste(text, new_campaign("Test", "classic"))
    (who,) = campaign.cast.values()
    expected = (DamageTrait("resist", WEAPON_DAMAGE, 5, "silver"), DamageTrait("immune", "fire"))
    assert campaign.repertoire(who).damage_traits == expected
    # This resistance has no amount.
    assert "“resistance to cold” is kept in the block's text" in str(read_text(text, CLASSIC)).replace("\\", "")


def test_a_newer_export_renews_her_attacks():
    text = """<character><basics><name>Oda</name></basics><abilities/>
      <weapons><unarmed><total>+2</total><damage>1d3</damage></unarmed></weapons></character>"""
    campaign = paste(text.replace("+2", "+7"), paste(text, new_campaign("Test", "classic")))
    (who,) = campaign.cast.values()
    assert [power.attack for power in campaign.repertoire(who).powers] == [7]


def test_a_foundry_character_keeps_her_touch_ac():
    text = """{"name": "Oda", "type": "character", "system": {"abilities": {"dex": {"total": 10}}, "skills": {},
      "attributes": {"ac": {"normal": {"total": 16}, "touch": {"total": 13}}}}}"""
    campaign = paste(text, new_campaign("Test", "classic"))
    (who,) = campaign.cast.values()
    assert campaign.repertoire(who).touch_ac == 13


def test_an_update_renews_the_block_and_keeps_the_damage():
    campaign = paste(sample("late"), new_campaign("Test", "classic"))
    (who,) = campaign.cast.values()
    assert who.block == sample("late").strip()
    campaign = campaign.with_characters(replace(who, health=who.body.with_damage(3).health))
    tougher = sample("late").replace("hp 7", "hp 12")
    (who,) = paste(tougher, campaign).cast.values()
    assert (who.body.hit_points, who.block) == (9, tougher.strip())


def test_too_long_a_block_is_cut_with_a_warning():
    reading = read_text(sample("late") + "It waits. " * 3000, CLASSIC)
    assert len(reading.characters[0].block) == limits.TEXT
    assert any("was cut" in warning for warning in reading.warnings)


def test_an_occupant_takes_the_block_of_a_name_much_like_its_own(tmp_path):
    block = sample("late").replace("Ditch Scout", "Sticky-Tongue Toad")
    path = tmp_path / "pond.md"
    path.write_text(f"## 1. Pond\n\nTwo sticky-tongued toads sit here.\n\n## 2. Appendix\n\n{block}", encoding="utf-8")
    campaign = play(ImportAdventure(read_adventure_path(path, CLASSIC).adventure), new_campaign("Test", "classic"))
    pond = next(scene for scene in campaign.scenes.values() if "Pond" in scene.name)
    toads = [campaign.cast[who] for who in pond.cast]
    assert [toad.sheet.number("hp") for toad in toads] == [7, 7]
    assert all("AC 15, touch 13" in toad.block for toad in toads)


def test_a_minion_that_prints_no_hit_points_has_one(tmp_path):
    figures = "Initiative +3; Senses Perception +2\nAC 17; Fortitude 16, Reflex 14, Will 13\nSpeed 7\n"
    block = f"{figures}Spear (standard, at-will)\n+5 vs. AC; 5 damage.\n"
    (titled,) = read_text(f"Rat Level 2 Minion\n{block}", GRADED).characters
    assert titled.sheet.number("hp") == 1
    path = tmp_path / "crypt.md"
    path.write_text(
        f"# Crypt\n\n## 1. Pit\n\n* Ape guard (Level 2 Mook)\n\n#### Ape Guard\n\n{block}", encoding="utf-8"
    )
    (listed,) = read_adventure_path(path, GRADED).adventure.creatures
    assert listed.sheet.number("hp") == 1


def test_a_block_takes_its_level_and_so_its_xp_from_the_list_of_opponents(tmp_path):
    figures = "Initiative +3; Senses Perception +2\nAC 17; Fortitude 16, Reflex 14, Will 13\nSpeed 7\n"
    curse = "Curse (standard, at-will)\nLevel +6 vs Will; target dazed and takes a -2 penalty to attack rolls.\n💥\n"
    listed = "* Ape guard (Level 2 Mook): ♟\n* Long-horned seer (Level 2 Elite Spoiler (Leader)): ♛"
    blocks = f"#### Ape Guard\n\n{figures}{curse}\n#### Long-Horn Seer\n\n{figures}HP 76\n{curse}"
    path = tmp_path / "crypt.md"
    path.write_text(f"# Crypt\n\n## 1. Pit\n\n{listed}\n\n{blocks}", encoding="utf-8")
    adventure = read_adventure_path(path, GRADED).adventure
    power = adventure.creatures[1].repertoire.powers[0]
    assert (power.attack, power.inflicts[0].condition, power.text[-1]) == (8, "dazed", ".")
    assert (power.inflicts[1].bonus, power.inflicts[1].covers) == ("-2", ("attacks",))
    campaign = play(ImportAdventure(adventure), new_campaign("Test", "graded"))
    assert sorted(xp_of(campaign, who) for who in campaign.cast.values()) == [31, 250]
