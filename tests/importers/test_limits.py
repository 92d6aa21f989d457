"""A text that is far past a limit is refused before any of it is read."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.adventure.reading import read_adventure
from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")


@pytest.mark.parametrize("read", [read_text, read_adventure])
@pytest.mark.parametrize(
    "block",
    ["Rat\n- **Armor Class** 10\n- **Hit Points** 1\n", "Rat\nStr 2, Dex 15\n", "```statblock\nname: Rat\n```\n"],
)
def test_too_many_stat_blocks_are_refused(read, block):
    with pytest.raises(Refusal, match="5,000 characters in one import, and this has 20,000"):
        read(block * 20_000, FIFTH)


def test_deeply_nested_yaml_is_refused():
    with pytest.raises(Refusal, match="nested more than 50 deep"):
        read_text(f"```statblock\nname: Rat\nstats: {'[' * 5000}{']' * 5000}\n```", FIFTH)
