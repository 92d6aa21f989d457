"""Finding things in the library, and keeping the GM's own safely."""

import io
import json

import pytest
from filelock import FileLock

from gmscreen import cli
from gmscreen.advice.ways_past import has_speech
from gmscreen.errors import NotSaved, Refusal
from gmscreen.importers.reading import CharactersRead
from gmscreen.library import bundled, own_file
from gmscreen.library.shelf import FOLDER, Shelf
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import Spell
from gmscreen.rules.sheet import Sheet
from gmscreen.storage import atomic

SNARK = Kind("Snark", Sheet(traits={"hp": 42}))


@pytest.fixture
def shelf():
    shelf = Shelf("classic")
    for name, challenge in (("Zog", "1/4"), ("Old Zog", "5"), ("Zogling", "1/2"), ("Wyrm, Zog", "15"), ("Zog 5", "2")):
        shelf.keep(Kind(name, particulars=Particulars("boojum", challenge)))
    return shelf


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("zog", ["Zog", "Zog 5", "Zogling", "Old Zog", "Wyrm, Zog"]),
        ("boojum cr 5", ["Old Zog"]),
        ("CR5 booj", ["Old Zog"]),
        ("boojums 1/4", ["Zog"]),
        ("boojum ½-2", ["Zog 5", "Zogling"]),
        ("boojum 5+", ["Old Zog", "Wyrm, Zog"]),
        ("old zog cr", ["Old Zog"]),
        ("zog 5", ["Zog 5"]),
        ("zog wyrms", ["Wyrm, Zog"]),
        ("boojum 1/0", []),
    ],
)
def test_search(shelf, text, found):
    assert [kind.name for kind in shelf.search(text)] == found


@pytest.mark.parametrize(
    ("plain", "meant"),
    [("goblins", "Goblin Warrior"), ("Wolves", "Wolf"), ("thug", "Tough"), ("bear, black", "Black Bear")],
)
def test_plain_names(plain, meant):
    assert Shelf("fifth").kind(plain).name == meant


def test_an_adventure_may_count_a_creature_by_its_2014_name(tmp_path, capsys):
    path = tmp_path / "fen.md"
    path.write_text("## 1. Pool\n\nQuipper (2)\n\n## 2. Lake\n\nFour quippers swim here.\n", encoding="utf-8")
    cli.main(["import", str(path), "--adventure", "--rules", "fifth", "--json"], home=tmp_path / "home")
    casts = [scene["cast"] for scene in json.loads(capsys.readouterr().out)["scenes"]]
    assert casts == [[{"name": "Quipper", "count": count, "kind": "Piranha"}] for count in (2, 4)]


def test_spells_are_found_by_school_and_level():
    shelf = Shelf("classic")
    shelf.add(CharactersRead((), spells=(Spell("Zap", 3, school="Zymurgy"), Spell("Zip", 0, school="Zymurgy"))))
    assert [[spell.name for spell in shelf.search_spells(text)] for text in ("zym level 3", "zym cantrip")] == [
        ["Zap"],
        ["Zip"],
    ]


def test_campaigns_of_one_rule_set_share_the_library_and_lose_nothing_of_each_others(tmp_path):
    one = Shelf("classic", tmp_path)
    other = Shelf("classic", tmp_path)
    assert other.kind("snark") is None
    one.keep(SNARK)
    other.keep(Kind("Jubjub"))
    assert (one.is_own("jubjub"), other.kind("snarks"), Shelf("graded", tmp_path).kind("snark")) == (True, SNARK, None)
    one.forget("Snark")
    assert other.kind("snark") is None
    with pytest.raises(Refusal, match="nothing called"):
        one.forget("Snark")


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b'{"format":1,"kinds":[{"na', "cut short"), (b'{"format":2}', "newer"), (b'{"format":1,"kinds":3}', "mistake")],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(tmp_path, content, reason):
    shelf = Shelf("classic", tmp_path)
    shelf.keep(SNARK)
    path = tmp_path / FOLDER / "classic.json"
    whole = path.read_bytes()
    path.write_bytes(content)
    assert shelf.kind("snark") is None
    assert reason in shelf.problem()
    with pytest.raises(Refusal, match=reason):
        shelf.keep(Kind("Jubjub"))
    assert path.read_bytes() == content
    path.write_bytes(whole)  # as when a sync client brings the rest
    assert (shelf.kind("snark"), shelf.problem()) == (SNARK, "")


def test_a_failed_or_locked_save_changes_nothing(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left")

    shelf = Shelf("classic", tmp_path)
    shelf.keep(SNARK)
    monkeypatch.setattr(own_file, "_LOCK_SECONDS", 0)
    with FileLock(tmp_path / FOLDER / "library.lock"), pytest.raises(NotSaved, match="Another window"):
        shelf.forget("Snark")
    monkeypatch.setattr(atomic, "_flush_to_disk", fail)
    with pytest.raises(NotSaved, match="No space left"):
        shelf.forget("Snark")
    assert shelf.is_own("Snark")
    assert Shelf("classic", tmp_path).is_own("Snark")


def test_the_cache_gives_the_same_and_survives_damage(tmp_path, monkeypatch):
    parsed = bundled.bundled("fifth", tmp_path)
    (tmp_path / "fifth.json").write_bytes(b"{")
    assert bundled.bundled("fifth", tmp_path) == parsed
    monkeypatch.delattr(bundled, "_parsed")
    assert bundled.bundled("fifth", tmp_path) == parsed


def test_the_terminal_uses_the_library_and_the_campaign_opens_without_it(tmp_path, monkeypatch, capsys):
    def run(line, home, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(line))
        assert cli.main(["run", str(tmp_path / "campaign"), "--json", *options], home) == 0
        return json.loads(capsys.readouterr().out)

    Shelf("classic", tmp_path / "home").keep(SNARK)
    run("add snark x2", tmp_path / "home", "--new", "classic")
    assert run("status snark-2", tmp_path / "bare")["status"]["hp"] == 42
    assert not (tmp_path / "bare").exists()


def test_a_role_or_a_tag_is_found():
    assert "Captain" in [kind.name for kind in Shelf("graded").search("elite soldier")]
    assert ["Solo" in kind.text for kind in Shelf("graded").search("solo")] == [True]
    assert "Goblin Warrior" in [kind.name for kind in Shelf("fifth").search("goblinoid")]


@pytest.mark.parametrize(
    "name",
    ["classic (Ann's conflicted copy).json", "classic-LAPTOP.json", "classic 2.json", "classic.sync-conflict-1.json"],
)
def test_a_conflicted_copy_is_noticed_and_merged_with_nothing_lost(tmp_path, name):
    here = Shelf("classic", tmp_path)
    there = Shelf("classic", tmp_path / "there")
    for kind in (SNARK, Kind("Jubjub")):
        here.keep(kind)
    for kind in (Kind("Snark", Sheet(traits={"hp": 7})), Kind("Jubjub"), Kind("Tove")):
        there.keep(kind)
    assert here.problem() == ""
    (tmp_path / "there" / FOLDER / "classic.json").rename(tmp_path / FOLDER / name)
    assert name in here.problem()
    here.merge_copies()
    assert [here.kind(each).sheet.number("hp") for each in ("Snark", "Snark (other copy)")] == [42, 7]
    assert (here.is_own("Tove"), here.is_own("Jubjub (other copy)"), here.problem()) == (True, False, "")
    assert (tmp_path / FOLDER / "merged" / name).exists()


def test_only_a_creature_with_a_spoken_language_is_offered_for_talk(quick):
    table = quick("fifth")
    table("add skeleton", "add zombie", "add animated armor", "add ghoul", "add goblin")
    assert [has_speech(table.campaign, npc) for npc in table.campaign.npcs_here] == [False, False, False, True, True]


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_speech_takes_an_intelligence_of_3(quick, rules):
    table = quick(rules)
    table("npc Burrower", "set burrower int 2", "npc Brute", "set brute int 3", "npc Odo")
    assert [has_speech(table.campaign, npc) for npc in table.campaign.npcs_here] == [False, True, True]
