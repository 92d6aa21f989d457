"""A number read from a file is held to the same limits as one that is typed."""

import json

import pytest

from gmscreen import limits
from gmscreen.errors import Damaged, Refusal
from gmscreen.storage import exchange
from gmscreen.storage.store import Store

HUGE = 10**15
SHARED = """pc Ash dex 14 stealth +3; npc Mara x2 distance 20 progress 1 speed 25 hidden 12; conceal Door dc14
effect mara-1 Luck +1 until:2h; effect scene Fog -2 until:9h; challenge Lock 3; attempt ash lock stealth 1
route Far 9mi; supplies 3; weather bad; march =1"""
OWN = {
    "classic": "sway mara diplomacy adv; talk ash mara-1 diplomacy 9; prepare Wall climb dc15+2; set mara climb 4",
    "graded": "sway mara appeal adv; talk ash mara-1 appeal 9 9; prepare Wall arcana lv3; afflict mara poison Venom",
}


@pytest.fixture(params=OWN)
def played(request):
    evening = request.getfixturevalue(request.param)
    evening(*f"{SHARED};{OWN[request.param]}".replace("\n", ";").split(";"))
    return evening


def edits(data, where=""):
    """Makes each number in the data huge in turn, and says where it is."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from edits(value, f"{where}/{key}")
        elif type(value) in (int, float):
            for huge in (HUGE, -HUGE):
                data[key] = huge
                yield f"{where}/{key}={huge}"
            data[key] = value


def test_a_huge_number_anywhere_in_a_scene_file_is_refused(played, tmp_path):
    path = tmp_path / "scene.json"
    exchange.export_scene(played.campaign, played.campaign.live, path)
    file = json.loads(path.read_bytes())
    accepted = []
    for where in edits(file):
        path.write_text(json.dumps(file))
        try:
            played.game.apply(exchange.read_scene(played.campaign, path))
        except Refusal:
            continue
        played("undo")
        accepted.append(where)
    # A scene and its NPCs get new ids when they are loaded.
    assert [where for where in accepted if "/id=" not in where and "/cast/" not in where] == []


def test_a_huge_number_anywhere_in_a_campaign_is_refused(played):
    played.game.store.close()
    path = played.game.store.folder / "campaign.json"
    tables = json.loads(path.read_bytes())
    accepted = []
    for where in edits({name: table for name, table in tables.items() if name != "log"}):
        path.write_text(json.dumps(tables))
        try:
            Store.open(path.parent).close()
        except Refusal:
            continue
        accepted.append(where)
    # These are ids, which then refer to nobody, as they do after a character is removed.
    assert [where for where in accepted if "/marks/0/who=" not in where and "/sickened/" not in where] == []


def test_a_scene_file_cannot_put_an_effect_past_the_end_of_the_clock(graded, tmp_path):
    graded("effect scene Fog -2 until:2h")
    exchange.export_scene(graded.campaign, graded.campaign.live, path := tmp_path / "scene.json")
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "clock": -limits.CLOCK}))
    with pytest.raises(Refusal, match="end of an effect"):
        graded.game.apply(exchange.read_scene(graded.campaign, path))


@pytest.mark.parametrize(("table", "field"), [("characters", "sways"), ("log", "at")])
def test_the_refusal_names_the_field_and_the_file_is_left_alone(graded, table, field):
    graded("npc Mara", "sway mara appeal adv")
    graded.game.store.close()
    path = graded.game.store.folder / "campaign.json"
    tables = json.loads(path.read_bytes())
    if field == "sways":
        tables[table]["2"]["standing"]["sways"]["Appeal"] = 10**12
    else:
        tables[table]["2"]["at"] = 10**12
    path.write_text(json.dumps(tables))
    with pytest.raises(Damaged, match=rf"In {table} 2: .*<=.*\.{field}"):
        Store.open(path.parent)
    assert json.loads(path.read_bytes()) == tables
