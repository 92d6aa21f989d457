"""A long seeded script under each rule set still gets the answers that were released.

`released/SET.txt` is the script, in sittings, and `released/SET.jsonl` has the answer to each line. An answer is edited
only to correct a wrong result, and the commit names the rule or the fault that corrects it.
"""

import io
import json
from pathlib import Path

import pytest

from gmscreen.cli import main

RELEASED = Path(__file__).with_name("released")


def holds(recorded, found):
    """A later release may add keys to an answer, but no outcome to its odds."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        if recorded.get("odds", {}).keys() != found.get("odds", {}).keys():
            return False
        return all(key in found and holds(value, found[key]) for key, value in recorded.items())
    if isinstance(recorded, list) and isinstance(found, list):
        return len(recorded) == len(found) and all(map(holds, recorded, found))
    return recorded == found


@pytest.mark.parametrize("rules", ["classic", "graded"])
def test_the_answers_are_those_of_the_release(rules, tmp_path, monkeypatch, capsys):
    script = (RELEASED / f"{rules}.txt").read_text(encoding="utf-8")
    folder = tmp_path / f"1-{rules}-evenings"
    for number, sitting in enumerate(script.split("# sitting\n")[1:], 1):
        new = ["--new", rules] if number == 1 else []
        monkeypatch.setattr("sys.stdin", io.StringIO(sitting))
        main(["run", str(folder), *new, "--seed", str(number), "--json"])

    lines = [line for line in script.splitlines() if not line.startswith("#")]
    recorded = map(json.loads, (RELEASED / f"{rules}.jsonl").read_text(encoding="utf-8").splitlines())
    found = map(json.loads, capsys.readouterr().out.splitlines())
    answers = zip(lines, recorded, found, strict=True)
    assert [(line, then, now) for line, then, now in answers if not holds(then, now)] == []
