"""What the manual shows is what the product does."""

import io
import re
import shlex
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gmscreen import cli, manual, samples
from gmscreen.commands import line
from gmscreen.game import Game
from gmscreen.table.table import Table
from tests.importers.made_modules import write_module

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}


def blocks(*kinds):
    fenced = ((page, *found) for page, text in PAGES.items() for found in re.findall(r"(?s)```(\w+)\n(.*?)```", text))
    return [pytest.param(kind, body.splitlines(), id=page.stem) for page, kind, body in fenced if kind in kinds]


@pytest.mark.parametrize(("rules", "lines"), blocks("graded", "classic"))
def test_typed_lines_play_in_the_sample(tmp_path, rules, lines):
    with closing(samples.create_sample(tmp_path, rules)) as store:
        game = Game(store, Random(1))
        assert all(line.run(Table(game), text)["text"] for text in lines)
        assert game.entries == sum(not text.startswith("?") and text != "share" for text in lines)


@pytest.mark.parametrize(("_", "lines"), blocks("sh"))
def test_terminal_commands_succeed(tmp_path, monkeypatch, capsys, _, lines):
    monkeypatch.chdir(tmp_path)
    samples.create_sample(tmp_path / "my-campaign", "graded").close()
    Path("goblins.txt").write_bytes((ROOT / "tests/importers/samples/srd.txt").read_bytes())
    Path("barrow.md").write_text("# Barrow\n\n## 1. Stairs\n\nDamp steps.\n\n## 2. Tomb\n\nTwo dire rats.\n", "utf-8")
    Path("bestiary.json").write_text('{"monster": [{"name": "Newt", "ac": [9], "hp": {"average": 2}}]}', "utf-8")
    write_module(Path("barrow.pdf"))
    Path("my-vault").mkdir()
    Path("my-vault/1. Gate.md").write_text("A rusted gate.\n", "utf-8")
    Path("party.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", PAGES[ROOT / "docs/importing.md"])[1], "utf-8")
    for text in lines:
        words = shlex.split(text, comments=True)
        monkeypatch.setattr("sys.stdin", io.StringIO(words[1] if words[0] == "echo" else ""))
        assert cli.main(words[words.index("gmscreen") + 1 :], tmp_path / "home") == 0, text
        assert capsys.readouterr().out


def test_every_verb_and_word_is_listed():
    page = PAGES[ROOT / "docs/reference/commands.md"].replace("\\|", "|")
    usages = (*(verb.usage for verb in line.VERBS.values()), *(usage for usage, _ in line.ROLL_WORDS))
    assert [usage for usage in usages if f"`{usage}`" not in page] == []


def test_links_and_paths_lead_somewhere():
    links = [page.parent / link for page, text in PAGES.items() for link in re.findall(r"\]\(([^)#]+)", text)]
    paths = re.findall(r"`((?:gmscreen|ui|tests|scripts)/[\w/.]*)`", "".join(PAGES.values()))
    assert [path for path in (*links, *(ROOT / path for path in paths)) if not path.exists()] == []


def test_help_has_every_page_heading_and_picture_that_is_linked():
    docs = ROOT / "docs"
    listed = {docs / page.path for page in manual.contents()}
    assert listed == set(PAGES) - {ROOT / "README.md", docs / manual.CONTENTS}
    headings = {section.address for section in manual.sections()}
    for page in listed:
        for path, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", PAGES[page]):
            target = (page.parent / path).resolve() if path else page.resolve()
            assert f"{target.relative_to(docs.resolve()).as_posix()}#{anchor}" in headings, page.name
    shown = set(re.findall(r"images/(\w+\.png)", "".join(PAGES.values())))
    assert shown == {path.name for path in (docs / "images").iterdir()}
