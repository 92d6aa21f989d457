"""Copies, templates and lairs that reach across the files of one import."""

import json

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.several import read_files
from gmscreen.importers.source import read_path, read_text
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")
MOAT = {"name": "Moat", "source": "HB"}
SOOTY = {"name": "Sooty", "source": "HB"}
STAB = "{@atk mw} {@hit 5} to hit. {@h}5 ({@damage 1d6 + 2}) piercing damage."
WARDEN = {
    **{"name": "Warden", "source": "HB", "size": ["L"], "ac": [14], "hp": {"average": 45}, "speed": {"walk": 30}},
    **{"str": 14, "dex": 12, "con": 12, "int": 10, "wis": 14, "cha": 16, "cr": "5"},
    "senses": ["darkvision 60 ft."],
    "action": [{"name": "Stab", "entries": [STAB]}],
    "legendaryGroup": MOAT,
    "spellcasting": [{"daily": {"1e": ["{@spell soot}"]}, "spells": {"1": {"slots": 2, "spells": ["{@spell ember}"]}}}],
}
PUFF = (
    "<$title_short_name$> puffs. A creature must make a {@dc <$dc__cha$>} Dexterity saving throw, "
    "taking <$damage_avg__3.5+str$> ({@damage 1d6<$damage_mod__str$>}) fire damage on a failed save."
)
TEMPLATE = SOOTY | {
    "apply": {
        "_root": {"speed": {"walk": 25}, "ac": [11]},
        "_mod": {
            "resist": {"mode": "appendIfNotExistsArr", "items": "fire"},
            "action": {"mode": "appendArr", "items": {"name": "Puff", "entries": [PUFF]}},
        },
    }
}


def copy(**how):
    return {"name": "Old Warden", "source": "X", "_copy": {"name": "Warden", "source": "hb", **how}}


def written(folder, **files):
    for name, lists in files.items():
        (folder / f"{name}.json").write_text(json.dumps(lists), encoding="utf-8")
    return sorted(folder.iterdir())


def changed(**changes):
    reading = read_text(json.dumps({"monster": [copy(_mod=changes), WARDEN]}), FIFTH)
    assert not [warning for warning in reading.warnings if "not applied" in warning]
    return reading.characters[0]


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_copy_finds_its_original_template_and_lair_in_other_files(tmp_path, as_folder):
    paths = written(
        tmp_path,
        adventure={"monster": [copy(_templates=[SOOTY]) | {"ac": [19]}]},
        bestiary={"monster": [WARDEN]},
        groups={"legendaryGroup": [MOAT | {"lairActions": [{"type": "list", "items": ["The water rises."]}]}]},
        template={"monsterTemplate": [TEMPLATE]},
    )
    reading = read_path(tmp_path, FIFTH) if as_folder else read_files(paths, FIFTH)
    old, warden = reading.characters
    stab, puff = (power for power in old.repertoire.powers if power.section == "action")
    assert (old.sheet.speed, old.sheet.number("armor"), old.hit_points) == (25, 19, 45)
    assert (puff.save.dc, puff.damage[0].dice, stab.attack) == (8 + 3 + 3, "1d6+2", 5)
    assert "The old warden puffs" in old.block and "taking 5 (" in old.block
    assert [trait.type for trait in old.repertoire.damage_traits] == ["fire"]
    assert "The water rises" in warden.block and "The water rises" not in old.block
    assert not reading.warnings


def test_a_missing_template_and_a_missing_lair_are_named():
    monsters = [WARDEN, copy(_templates=[SOOTY], _preserve={"legendaryGroup": True})]
    warnings = " ".join(read_text(json.dumps({"monster": monsters}), FIFTH).warnings)
    assert "Old Warden: the template “Sooty”" in warnings and "Old Warden: its lair is left out" in warnings


def test_files_that_only_serve_others_are_refused(tmp_path):
    paths = written(tmp_path, template={"monsterTemplate": [TEMPLATE]}, groups={"legendaryGroup": [MOAT]})
    for chosen in ([tmp_path], paths):
        with pytest.raises(Refusal, match="No creature or spell"):
            read_files(chosen, FIFTH)


def test_a_copy_changes_figures():
    old = changed(
        _=[
            {"mode": "addSkills", "skills": {"stealth": 2}},
            {"mode": "addSaves", "saves": {"wis": 1}},
            {"mode": "addSenses", "senses": {"type": "darkvision", "range": 120}},
            {"mode": "maxSize", "max": "M"},
        ],
        hp={"mode": "scalarMultProp", "prop": "average", "scalar": 0.5, "floor": True},
        action=[{"mode": "scalarAddHit", "scalar": -2}, {"mode": "replaceName", "replace": "Stab", "with": "Poke"}],
    )
    poke = old.repertoire.powers[0]
    assert (poke.name, poke.attack, old.hit_points, old.sheet.size) == ("Poke", 3, 22, "Medium")
    assert (old.sheet.skills["Stealth"].printed, old.saves) == (1 + 2 * 3, {"wis": 2 + 3})
    assert old.particulars.senses == "darkvision 120 ft."


def test_a_copy_changes_spells():
    old = changed(
        _=[
            {"mode": "addSpells", "will": ["{@spell glow}"], "spells": {"1": {"spells": ["{@spell ash}"]}}},
            {"mode": "replaceSpells", "spells": {"1": [{"replace": "{@spell ember}", "with": "{@spell spark}"}]}},
            {"mode": "removeSpells", "daily": {"1e": ["{@spell soot}"]}},
        ]
    )
    casting = old.repertoire.casting
    assert ([spell.name for spell in casting.spells], casting.slots) == (["glow", "spark", "ash"], (2,))


@pytest.mark.parametrize("odd", [None, 1e308, "x", [[1], {"a": None}], {"1": 3, "spells": {"1": [None]}}])
def test_a_change_of_the_wrong_shape_spoils_no_other_creature(odd):
    modes = "addSkills addSaves addSenses maxSize addSpells removeSpells replaceSpells scalarMultProp scalarAddDc"
    parts = dict.fromkeys(("skills", "saves", "senses", "max", "spells", "daily", "prop", "scalar"), odd)
    copies = [copy(_mod={"_": {"mode": mode, **parts}}, _templates=odd, _preserve=odd) for mode in modes.split()]
    assert len(read_text(json.dumps({"monster": [WARDEN, *copies]}), FIFTH).characters) == 1 + len(copies)
