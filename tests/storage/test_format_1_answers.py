"""In every campaign, backup and export of format 1, everyone has the status that she had in the release that saved it.

format_1_answers.jsonl was recorded with that release.
"""

import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gmscreen.commands.line import run
from gmscreen.game import Game
from gmscreen.narration.events import in_full
from gmscreen.players import record
from gmscreen.reports import log_csv, recap
from gmscreen.storage import archive
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

FORMATS = Path(__file__).parents[1] / "formats"
RECORDED = Path(__file__).with_name("format_1_answers.jsonl").read_text(encoding="utf-8")
ANSWERS = {answers["file"]: answers for answers in map(json.loads, RECORDED.splitlines())}


@pytest.fixture(params=ANSWERS)
def opened(request, tmp_path):
    """The game in a copy of the file, and what the release answered."""
    path = FORMATS / request.param
    if path.suffix == ".gmscreen":
        store = archive.unpack(path, tmp_path)
    else:
        folder = shutil.copytree(FORMATS / Path(request.param).parts[0], tmp_path / "copy")
        if path.suffix == ".gz":
            (folder / "campaign.json").write_bytes(gzip.decompress(path.read_bytes()))
        store = Store.open(folder)
    with closing(store):
        yield Game(store), ANSWERS[request.param]


def test_no_file_is_left_out():
    files = [path for kind in ("campaign.json", "backups/*", "*.gmscreen") for path in FORMATS.glob(f"1-*/{kind}")]
    assert {path.relative_to(FORMATS).as_posix() for path in files} == ANSWERS.keys()


def test_everyone_has_the_status_that_she_had(opened):
    game, released = opened
    assert {"", *(who.name for who in game.campaign.cast.values())} == released["status"].keys()
    for name, status in released["status"].items():
        answer = run(Table(game), f'status "{name}"' if name else "status")
        assert answer["status"].items() >= status.items()


def test_the_log_and_the_recaps_can_be_read(opened):
    game, _ = opened
    lines = list(game.log())[::-1]
    assert all(in_full(line.entry.event) for line in lines)
    assert recap.for_gm(game.campaign, lines, rolls=True).count("\n") > len(lines)
    assert recap.for_players(record.evening(game.campaign, lines))
    assert log_csv.log_csv(lines).count(b"\n") > len(lines)
