"""Short files, where one or two bytes are all that tells the encoding."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.source import read_file
from gmscreen.rules.sets import rule_set

UNICODE = ["utf-8", "utf-8-sig", "utf-16"]


def read(tmp_path, data, rules="graded"):
    (tmp_path / "file").write_bytes(data)
    (who,) = read_file(tmp_path / "file", rule_set(rules)).characters
    return who.name, {skill: training.printed for skill, training in who.sheet.skills.items()}


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Ada", "Zoë", "Søren", "Łucja", "Иван", "カイ"])
def test_a_sheet_with_a_real_minus_sign(tmp_path, name, encoding):
    assert read(tmp_path, f"Name,Dex,Stealth\n{name},8,−1\n".encode(encoding)) == (name, {"Stealth": -1})


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Éowyn", "Núñez", "D’Arcy", "Œil"])
def test_a_sheet_with_accents_and_a_dash_for_minus(tmp_path, name, encoding):
    assert read(tmp_path, f"Name;Stealth\r\n{name};–2\r\n".encode(encoding)) == (name, {"Stealth": -2})


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_block_with_a_real_minus_sign(tmp_path, encoding):
    block = "Ox\nStr 20, Dex 8, Con 16, Int 2, Wis 10, Cha 4\nSkills: Hide −5"
    assert read(tmp_path, block.encode(encoding), "classic") == ("Ox", {"Hide": -5})


def test_big_endian_utf_16(tmp_path):
    assert read(tmp_path, "\ufeffName,Stealth\nZoë,−1".encode("utf-16-be")) == ("Zoë", {"Stealth": -1})


def test_utf_16_without_its_mark_is_refused_with_the_cure(tmp_path):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read(tmp_path, "Name,Stealth,Arcana\nAda,+1,+2".encode("utf-16-le"))


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_statblock_of_yaml_is_read_with_any_line_ends(tmp_path, line_end):
    file = tmp_path / "rat.md"
    file.write_bytes(
        line_end.join(["```statblock", "name: Rat", "ac: 10", "hp: 1", "stats: [2,11,9,2,10,4]", "```"]).encode()
    )
    (rat,) = read_file(file, rule_set("fifth")).characters
    assert (rat.name, rat.sheet.score("dex")) == ("Rat", 11)
