"""Names in any script come through every importer whole, and stay apart."""

import json

import pytest

from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set

SOURCES = {
    "sheet": lambda name: f"Name,Str\n{name},12",
    "block": lambda name: f"{name}\nStr 14, Dex 10, Con 12, Int 9, Wis 11, Cha 8\nSkills: Climb +3",
    "Foundry": lambda name: json.dumps({"name": name, "system": {"abilities": {"str": {"total": 12}}}}),
    "PCGen": lambda name: f"<character><basics><name>{name}</name></basics><abilities/></character>",
}
NAMES = {
    "joined emoji": "Mira 🧙\u200d♀\ufe0f",
    "a regional flag": "Isla 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "a recent emoji": "Rose \U0001fa77",
    "Persian": "علی\u200cرضا",
    "Sinhala": "ශ්\u200dරී",
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_unseen_parts(source, name):
    (who,) = read_text(SOURCES[source](NAMES[name]), rule_set("classic")).characters
    assert who.name == NAMES[name]


def test_names_that_differ_by_a_mark_are_not_numbered():
    reading = read_text("Name,Str\nराम,8\nरीमा,9\nカイ,10\nガイ,11", rule_set("classic"))
    assert [who.name for who in reading.characters] == ["राम", "रीमा", "カイ", "ガイ"]
    assert reading.warnings == ()
