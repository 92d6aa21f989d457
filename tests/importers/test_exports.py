from pathlib import Path

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.source import read_file, read_text
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Sheet, Training

CLASSIC, GRADED = rule_set("classic"), rule_set("graded")
SAMPLES = Path(__file__).parent / "samples"
ACTOR = (SAMPLES / "foundry.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("root", ["system", "data"])
def test_a_foundry_actor(root):
    reading = read_text(ACTOR.replace("system", root), CLASSIC)
    skills = {
        "Intimidate": Training(ranks=5, printed=8),
        "Knowledge (the planes)": Training(ranks=0, printed=0),
        "Spot": Training(ranks=2),
        "Craft (alchemy)": Training(ranks=4, printed=4),
        "Haunting": Training(ranks=3, printed=6),
    }
    scores = {"str": 12, "dex": 14, "con": None, "int": 11, "wis": 13, "cha": 16}
    assert [(who.name, who.sheet) for who in reading.characters] == [
        ("Pale Usher", Sheet(scores, skills, size="Large", speed=40, traits={"fortitude": 3}))
    ]
    assert reading.warnings == ()


def test_a_total_without_ranks_is_not_training():
    for rules in (CLASSIC, GRADED):
        sheet = read_text(ACTOR, rules).characters[0].sheet
        assert rules.trained(sheet, "Intimidate") and not rules.trained(sheet, "Knowledge (the planes)")


def test_a_value_that_is_no_number_is_listed():
    reading = read_text(ACTOR.replace('"mod": 8', '"mod": "lots"'), CLASSIC)
    assert reading.warnings == ("Pale Usher: could not read the total of “Intimidate”, “lots”, so it is left out.",)


def test_a_pcgen_export():
    reading = read_file(SAMPLES / "pcgen.xml", CLASSIC)
    scores = {"str": 8, "dex": 16, "con": None, "int": 14, "wis": 10, "cha": 12}
    skills = {"Open Lock": Training(ranks=4.5, printed=7), "Swim": Training(ranks=0, printed=-1)}
    assert [(who.name, who.sheet) for who in reading.characters] == [
        ("Oda Flint", Sheet(scores, skills, size="Small", speed=20, traits={"fortitude": 2}))
    ]
    assert reading.warnings == ()


OTHERS = {
    "empty": (b"", "empty"),
    "PDF": (b"%PDF-1.7\n", "cannot be read as a PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n", "This is a picture"),
    "program": (bytes(range(256)) * 4, "not a text file"),
    "prose": (b"Dear diary, today we met a goblin.", "No stat block or party sheet"),
    "web page": (b"<html><p>Goblin</html>", "not a PCGen character"),
    "entities": (b'<!DOCTYPE c [<!ENTITY a "b">]><character/>', "not a PCGen character"),
    "cut XML": (b"<character>\n<basics>", "damaged at line 2"),
    "cut JSON": (ACTOR.encode()[:30], "damaged at line 3"),
    "other JSON": (b'{"name": "Rope", "system": {"weight": 10}}', "not an actor"),
    "other system": (b'{"system": {"abilities": {"str": {}}, "skills": {"acr": {}, "ste": {}}}}', "not an actor"),
    "deep JSON": (b"[" * 200_000, "nested too deeply"),
    "too large": (b"x" * 10_000_001, "The limit is 10 MB"),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_a_file_of_another_kind_is_told_so(tmp_path, kind):
    data, cause = OTHERS[kind]
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        read_file(tmp_path / "file", CLASSIC)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="could not be read"):
        read_file(tmp_path / "gone", CLASSIC)
    with pytest.raises(Refusal, match="is a folder"):
        read_file(tmp_path, CLASSIC)
