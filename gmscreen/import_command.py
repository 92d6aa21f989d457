"""`gmscreen import`: the characters in a file, shown or added to a campaign."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from gmscreen.errors import Refusal, Unopenable
from gmscreen.formatting import count, signed
from gmscreen.game import Game
from gmscreen.importers.reading import Plain
from gmscreen.importers.source import read_file
from gmscreen.model.imported import ImportedCharacter
from gmscreen.operations.importing import ImportCharacters
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import ABILITIES, Sheet
from gmscreen.storage import conflicts
from gmscreen.storage.store import Store
from gmscreen.wording.events import in_full


def run(file: Path, rules_name: str | None, into: Path | None, plain: Plain | None, as_json: bool) -> int:
    """Runs the command, and gives its exit status: 0, or 1 if the file is refused.

    A campaign that cannot be opened is left to the caller.
    """
    try:
        if into is None:
            rules = rule_set(rules_name or "")
            reading = read_file(file, rules, plain)
            outcome = f"Found {count(len(reading.characters), 'character')}. Nothing was saved."
        else:
            if conflict := conflicts.warning(into):
                print(conflict, file=sys.stderr)
            with closing(Store.open(into)) as store:
                rules = store.campaign.rules
                reading = read_file(file, rules, plain)
                outcome = in_full(Game(store).apply(ImportCharacters(reading.characters)).event)
    except Unopenable:
        raise
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        if as_json:
            _print_json({"ok": False, "text": str(refusal), "characters": [], "warnings": [str(refusal)]})
        return 1
    warnings = list(reading.warnings)
    if reading.plain and not plain:
        warnings.append(_plain_numbers_warning(reading.plain))
    if as_json:
        characters = [_as_json(who, rules) for who in reading.characters]
        _print_json({"ok": True, "text": outcome, "characters": characters, "warnings": warnings})
    else:
        for who in reading.characters:
            print(_as_text(who, rules))
        for warning in warnings:
            print(f"Warning: {warning}")
        print(outcome)
    return 0


def _print_json(answer: dict[str, Any]) -> None:
    print(msgspec.json.encode(answer).decode())


def _plain_numbers_warning(read_as: Plain) -> str:
    other = "totals" if read_as == "ranks" else "ranks"
    return f"Numbers without a sign are read as {read_as}. If they are {other}, add --plain {other}."


def _as_json(who: ImportedCharacter, rules: RuleSet) -> dict[str, Any]:
    sheet = who.sheet
    return {
        "name": who.name,
        "pc": bool(who.pc),
        "abilities": {ability: sheet.score(ability) for ability in ABILITIES},
        "skills": {skill: rules.total(sheet, skill) for skill in sheet.skills},
        "conditionals": [msgspec.structs.asdict(bonus) for bonus in sheet.conditionals],
        **{field: rules.field_value(sheet, field) for field in ("size", "speed", "fortitude") if field in who.gives},
    }


def _as_text(who: ImportedCharacter, rules: RuleSet) -> str:
    """Three lines: the name, the scores and the skills."""
    title = f"{who.name} (PC)" if who.pc else who.name
    scores = ", ".join(_score_text(who.sheet, ability, rules) for ability in ABILITIES)
    skills = ", ".join(_skill_text(who.sheet, skill, rules) for skill in who.sheet.skills)
    return f"{title}\n  {scores}\n  {skills or 'No skills'}"


def _score_text(sheet: Sheet, ability: str, rules: RuleSet) -> str:
    score = sheet.score(ability)
    return f"{rules.ability_shorts[ability]} {'—' if score is None else score}"


def _skill_text(sheet: Sheet, skill: str, rules: RuleSet) -> str:
    text = f"{skill} {signed(rules.total(sheet, skill))}"
    for bonus in sheet.conditionals:
        if bonus.skill == skill:
            text += f" ({signed(bonus.value)} more {bonus.when})"
    return text
