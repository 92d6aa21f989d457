"""Skills that allow no retry, and who can watch or search."""

import pytest
from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.errors import Forbidden
from gmscreen.model.changes.common import Warned


def warnings(table, line):
    table(line)
    return [change.text for change in table.game.last_step().event.all_of(Warned)]


def test_a_check_in_the_text_is_a_named_task(classic):
    classic("pc Ash", "pc Bo")

    def written(line, key):
        return replace(understand(line, classic.campaign).meaning, written=key)

    classic.game.apply(written("ash appraise dc15 2", "gem"))
    with pytest.raises(Forbidden, match="no retry"):
        classic.game.apply(written("ash appraise dc15 20", "gem"))
    classic.game.apply(written("bo appraise dc15 20", "gem"))
    classic.game.apply(written("ash appraise dc15 20", "ring"))


@pytest.mark.parametrize("line", ["try ash gem", "talk ash odo diplomacy task:toll", "talk ash odo bluff task:toll"])
def test_a_prepared_check_and_a_talk_with_a_task_are_named_tasks(classic, line):
    classic("pc Ash", "npc Odo sense-motive +30", "prepare Gem appraise dc15", f"{line} 2")
    classic.forbids(f"{line} 20", "no retry")


def test_an_unnamed_second_try_carries_a_warning(classic):
    classic("pc Ash", "pc Bo")
    assert not warnings(classic, "ash appraise dc15 2")
    assert not warnings(classic, "bo appraise dc15 2")
    assert not warnings(classic, "ash appraise dc16 2")
    assert not warnings(classic, "ash climb dc15 2") + warnings(classic, "ash climb dc15 2")
    (warning,) = warnings(classic, "ash appraise dc15 20")
    assert "second try" in warning
    classic("scene Cellar")
    assert not warnings(classic, "ash appraise dc15 2")


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
@pytest.mark.parametrize("felled", ["condition orc unconscious", "set orc dying", "hurt orc 99"])
def test_the_fallen_and_the_unconscious_neither_watch_nor_search(quick, rules, felled):
    table = quick(rules)
    table("pc Ash stealth +20", "npc Orc hp 5 wis 30", felled)
    assert table.odds("hide ash") == {"hidden": 1}
    table("npc Imp", "set ash hidden 15")
    table.refuses("search orc ash", "cannot search")
    assert table.odds("search orc,imp ash") == table.odds("search imp ash")
