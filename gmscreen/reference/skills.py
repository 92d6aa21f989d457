"""What the rule tables say of one skill, as sentences and as the rows behind them."""

from collections.abc import Iterator

from gmscreen import names
from gmscreen.formatting import signed
from gmscreen.rules.book import Row
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import covers

_TIMES = {"varies": "It takes as long as you say.", "part of a move": "It is part of a move."}


def facts(rules: RuleSet, name: str) -> Iterator[str]:
    skill = rules.skill(name)
    if skill.ability:
        yield f"Its key ability is {rules.ability_names[skill.ability]}."
    if skill.trained_only:
        easy = _row(rules, "untrained", name)
        yield f"It needs training above DC {easy.text}." if easy else "It needs training."
    if skill.armor:
        yield f"The armor check penalty counts{'' if skill.armor == 1 else f' {skill.armor} times'}."
    if not skill.retry:
        yield "A failed task cannot be tried again."
    if "take-10" in rules.options and not skill.take_10:
        yield "She can never take 10."
    if "take-20" in rules.options:
        yield "She may take 20." if skill.take_20 else "She cannot take 20."
    if skill.time:
        article = "a " if skill.time.endswith(("action", "full round")) and skill.time != "no action" else ""
        yield _TIMES.get(skill.time, f"It takes {article}{skill.time}.")
    if contest := _row(rules, "contest", name):
        yield f"It is usually opposed by {contest.text}."
    if skill.specialties:
        known = [other.partition(" (")[2][:-1] for other in rules.skills if other != name and covers(name, other)]
        yield "Each specialty is a skill of its own" + (f": {', '.join(known)}." if known else ".")


def bonuses(rules: RuleSet, name: str) -> Iterator[str]:
    if "synergy" not in rules.book.tables:
        return
    ranks = rules.book.number("check", "synergy-ranks")
    for row in _granting(rules, name):
        for bonus in read_bonuses(str(row.cells[0])):
            if _related(name, bonus.skill) or (row.table == "synergy" and _related(name, row.name)):
                source = f"{ranks} ranks in {row.name}" if row.table == "synergy" else row.name
                yield f"{source}: {signed(bonus.value)} to {bonus.skill}{f' ({bonus.when})' if bonus.when else ''}."


def rows(rules: RuleSet, name: str) -> Iterator[Row]:
    own = (_row(rules, table, name) for table in ("skill", "specialty", "untrained", "contest"))
    yield from filter(None, own)
    yield from _granting(rules, name)


def _row(rules: RuleSet, table: str, name: str) -> Row | None:
    return rules.book.tables[table].rows.get(name) if table in rules.book.tables else None


def _granting(rules: RuleSet, name: str) -> Iterator[Row]:
    for row in rules.book.rows():
        if row.table in ("synergy", "race"):
            named = [bonus.skill for bonus in read_bonuses(str(row.cells[0]))]
            if any(_related(name, skill) for skill in (*named, *[row.name] * (row.table == "synergy"))):
                yield row


def _related(name: str, other: str) -> bool:
    """A house rule may spell a skill in any case."""
    return names.fold(name) in (names.fold(other), names.fold(other.partition(" (")[0]))
