import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(__file__).parent / "samples"


def gmscreen(*arguments, lines=""):
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=False)


def test_a_file_is_shown_as_json():
    answer = json.loads(gmscreen("import", SAMPLES / "party.csv", "--rules", "graded", "--json").stdout)
    tomas, wren = answer["characters"]
    assert (tomas["name"], answer["warnings"]) == ("Tomás", [])
    assert tomas["abilities"] == {"str": 15, "dex": 11, "con": 10, "int": 10, "wis": 10, "cha": 10}
    # Str 15 is +2, Expert +8 and the quest +2. A printed total stands alone.
    assert (tomas["skills"], wren["skills"]) == ({"Athletics": 12}, {"Stealth": 9, "Brewing": 4})


def test_importing_twice_into_a_campaign_leaves_one_character_who_can_roll(tmp_path):
    gmscreen("run", tmp_path, "--new", "classic")
    for verb in ("Added", "Updated"):
        done = gmscreen("import", SAMPLES / "srd.txt", "--into", tmp_path)
        assert done.returncode == 0 and f"{verb} Bog Lurker, Elder" in done.stdout
    played = gmscreen("run", tmp_path, "--json", lines="bog jump 14 dc12\nstatus\n")
    roll, status = map(json.loads, played.stdout.splitlines())
    assert (roll["rolls"][0]["total"], status["status"]["cast"]) == (14 - 2, 1)


def test_it_says_how_plain_numbers_were_read_unless_it_was_told(tmp_path):
    (tmp_path / "party.csv").write_text("Name,Str,Climb\nAda,14,5", encoding="utf-8")
    asked = ("import", tmp_path / "party.csv", "--rules", "classic")
    guessed, told = gmscreen(*asked).stdout, gmscreen(*asked, "--plain", "totals").stdout
    assert "Climb +7" in guessed and "read as ranks" in guessed
    assert "Climb +5" in told and "Warning" not in told


def test_a_refused_file_exits_1_and_a_missing_campaign_2(tmp_path):
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.7")
    refused = gmscreen("import", tmp_path / "book.pdf", "--rules", "classic", "--json")
    assert (refused.returncode, json.loads(refused.stdout)["characters"]) == (1, [])
    assert "book.pdf is damaged" in refused.stderr
    assert gmscreen("import", SAMPLES / "srd.txt", "--into", tmp_path / "nowhere").returncode == 2


def test_an_adventure_is_shown_as_json_and_added_to_a_campaign(tmp_path):
    file = Path(__file__).parent / "adventures" / "obsidian.md"
    door = json.loads(gmscreen("import", file, "--adventure", "--rules", "classic", "--json").stdout)["scenes"][2]
    assert list(door) == [
        "name",
        "chapter",
        "note",
        "page",
        "pictures",
        "read_aloud",
        "notes",
        "checks",
        "traps",
        "cast",
    ]
    assert door["checks"] == [
        {"dc": 16, "skills": ["Reflex"]},
        {"dc": 21, "skills": ["Search"]},
        {"dc": 18, "skills": ["Disable Device"]},
    ]
    save = {"kind": "Reflex", "dc": 16}
    assert door["traps"] == [{"name": "Falling Slab Trap", "find": 21, "disarm": 18, "save": save}]
    gmscreen("run", tmp_path, "--new", "classic")
    assert "2 new rooms\n1 new note" in gmscreen("import", file, "--adventure", "--into", tmp_path).stdout
    again = json.loads(gmscreen("import", file, "--adventure", "--into", tmp_path, "--json").stdout)
    assert "3 rooms updated" in again["text"] and again["updated"] == 3


def test_a_newcomer_from_pcgen_is_a_pc(tmp_path):
    file = tmp_path / "ada.xml"
    file.write_text("<character><basics><name>Ada</name></basics><abilities/></character>", encoding="utf-8")
    assert json.loads(gmscreen("import", file, "--rules", "classic", "--json").stdout)["characters"][0]["pc"]
