"""Every campaign, backup and export of format 1 answers as it did in the release that saved it.

format_1_answers.jsonl was recorded with that release. For each file it has everyone's `status`, and the SHA-256 of the
whole log's text and of both recaps of it.
"""

import gzip
import json
import re
import shutil
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmscreen.commands.line import run
from gmscreen.formatting import day_and_time
from gmscreen.game import Game
from gmscreen.model.status import chips
from gmscreen.players import record
from gmscreen.reports import log_csv, recap
from gmscreen.storage import archive
from gmscreen.storage.store import Store
from gmscreen.wording.events import in_full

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


def with_released_chips(text):
    """The release ran a numbered ailment and its stage together, as in “Road ailment 2 1”."""
    return re.sub(r"(\w), stage (\d)", r"\1 \2", text)


def with_distraction(said, rule_set):
    """By C15 the distracted take -5 on any Spot or Listen. The release left that out of their passives."""
    if rule_set != "classic" or not re.search(r"\bDistracted\b", said):
        return said
    return re.sub(r"(passive (?:Spot|Listen)) (-?\d+)", lambda found: f"{found[1]} {int(found[2]) - 5}", said)


def digest(text):
    return sha256(text.encode()).hexdigest()


def test_no_file_is_left_out():
    files = [path for kind in ("campaign.json", "backups/*", "*.gmscreen") for path in FORMATS.glob(f"1-*/{kind}")]
    assert {path.relative_to(FORMATS).as_posix() for path in files} == ANSWERS.keys()


def test_everyone_has_the_status_that_she_had(opened):
    game, released = opened
    assert {"", *(who.name for who in game.campaign.cast.values())} == released["status"].keys()
    for name, status in released["status"].items():
        answer = run(game, f'status "{name}"' if name else "status")
        assert answer["status"].items() >= status.items()
        said = (with_distraction(line, game.campaign.rule_set) for line in released["said"][name].split("\n"))
        assert with_released_chips(answer["text"]) == "\n".join(said)


def test_the_log_and_the_recaps_have_the_text_that_they_had(opened):
    game, released = opened
    lines = list(game.log())[::-1]
    assert digest("\n".join(f"{line.entry.number} {in_full(line.entry.event)}" for line in lines)) == released["log"]
    # The release's recaps were lists of rolls, which are now the appendices. They are cut out and set in its frame.
    campaign = game.campaign
    own = recap.for_gm(campaign, lines, rolls=True)
    entries = own.partition("\n## The rolls\n")[2].replace("\n### ", "\n## ")
    states = [(who.name, ", ".join(chips(campaign, who))) for who in campaign.present]
    standing = [f"{day_and_time(campaign.clock)}, {recap._plain(campaign.scene.name)}"]
    standing += [f"{recap._plain(name)}: {recap._plain(state)}" for name, state in states if state]
    ending = "\n## Where things stand\n\n" + "".join(f"- {text}\n" for text in standing)
    assert digest(with_released_chips(own.splitlines(keepends=True)[0] + entries + ending)) == released["gm"]
    public = record.evening(campaign, lines)
    # Its table named each outcome by its key.
    rolls = tuple(replace(roll, label=roll.outcome) for roll in public.rolls)
    text = recap.for_players(public._replace(events=(), rolls=rolls), rolls=True)
    # The release called a person-day of supplies a day of food.
    text = text.replace("person-days of supplies", "days of food").replace("person-day of supplies", "day of food")
    assert digest(text) == released["players"]
    assert recap.for_players(public)
    assert log_csv.log_csv(lines).count(b"\n") > len(lines)
