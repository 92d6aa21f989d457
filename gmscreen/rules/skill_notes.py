"""What the rule tables say of one skill, as sentences and as the rows behind them."""

from collections.abc import Iterator

from gmscreen import names
from gmscreen.formatting import signed
from gmscreen.rules.book import Row
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import covers

_TIME_SENTENCES = {"varies": "It takes as long as you say.", "part of a move": "It is part of a move."}


def facts(rules: RuleSet, name: str) -> Iterator[str]:
    """Sentences on how the skill is used."""
    skill = rules.skill(name)
    if skill.ability:
        yield f"Its key ability is {rules.ability_names[skill.ability]}."
    if skill.trained_only:
        untrained_limit = _row(rules, "untrained", name)
        yield f"It needs training above DC {untrained_limit.text}." if untrained_limit else "It needs training."
    if skill.armor == 1:
        yield "The armor check penalty counts."
    elif skill.armor:
        yield f"The armor check penalty counts {skill.armor} times."
    if not skill.retry:
        yield "A failed task cannot be tried again."
    if "take-10" in rules.options and not skill.take_10:
        yield "Nobody can take 10."
    if "take-20" in rules.options:
        yield "Taking 20 is allowed." if skill.take_20 else "Nobody can take 20."
    if skill.time:
        yield _time_sentence(skill.time)
    if contest := _row(rules, "contest", name):
        yield f"It is usually opposed by {contest.text}."
    if skill.specialties:
        yield _specialties_sentence(rules, name)


def _time_sentence(time: str) -> str:
    if time in _TIME_SENTENCES:
        return _TIME_SENTENCES[time]
    if time.endswith(("action", "full round")) and time not in ("no action", "an action"):
        return f"It takes a {time}."
    return f"It takes {time}."


def _specialties_sentence(rules: RuleSet, name: str) -> str:
    specialties = []
    for other in rules.skills:
        if other != name and covers(name, other):
            _, _, specialty = other.partition(" (")
            specialties.append(specialty.removesuffix(")"))
    if not specialties:
        return "Each specialty is a skill of its own."
    return f"Each specialty is a skill of its own: {', '.join(specialties)}."


def bonuses(rules: RuleSet, name: str) -> Iterator[str]:
    """A sentence for each bonus that the skill gets from a race or another skill, or gives to another."""
    if "synergy" not in rules.book.tables:
        return
    ranks = rules.book.number("check", "synergy-ranks")
    for row in _bonus_rows(rules, name):
        source = f"{ranks} ranks in {row.name}" if row.table == "synergy" else row.name
        for bonus in read_bonuses(str(row.cells[0])):
            if _is_or_falls_under(bonus.skill, name) or _is_synergy_from(row, name):
                condition = f" ({bonus.when})" if bonus.when else ""
                yield f"{source}: {signed(bonus.value)} to {bonus.skill}{condition}."


def rows(rules: RuleSet, name: str) -> Iterator[Row]:
    """The rows of the rule tables that those sentences come from."""
    for table in ("skill", "specialty", "untrained", "contest"):
        if row := _row(rules, table, name):
            yield row
    yield from _bonus_rows(rules, name)


def _row(rules: RuleSet, table: str, name: str) -> Row | None:
    """The row, if these rules have both the table and the row."""
    if table not in rules.book.tables:
        return None
    return rules.book.tables[table].rows.get(name)


def _bonus_rows(rules: RuleSet, name: str) -> Iterator[Row]:
    """The synergies and races that give a bonus to the skill, and the synergies that come from it."""
    for row in rules.book.rows():
        if row.table in ("synergy", "race"):
            given = read_bonuses(str(row.cells[0]))
            if any(_is_or_falls_under(bonus.skill, name) for bonus in given) or _is_synergy_from(row, name):
                yield row


def _is_synergy_from(row: Row, name: str) -> bool:
    return row.table == "synergy" and _is_or_falls_under(row.name, name)


def _is_or_falls_under(skill: str, name: str) -> bool:
    """Whether `skill` is the skill `name` or a specialty of it. A house rule may spell it in any case."""
    without_specialty, _, _ = skill.partition(" (")
    return names.fold(name) in (names.fold(skill), names.fold(without_specialty))
