"""`gmscreen import`: the characters in a file, shown or added to a campaign."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from gmscreen.errors import Refusal, Unopenable
from gmscreen.formatting import count, signed
from gmscreen.game import Game
from gmscreen.importers.reading import Plain, Reading
from gmscreen.importers.source import read_file
from gmscreen.model.imported import ImportedCharacter
from gmscreen.operations.importing import ImportCharacters
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import ABILITIES
from gmscreen.storage.store import Store


def run(file: Path, rules_name: str | None, into: Path | None, plain: Plain | None, as_json: bool) -> int:
    """Exits 1 if the file is refused. A campaign that cannot be opened is left to the caller."""
    try:
        if into is None:
            rules = rule_set(rules_name or "")
            reading = read_file(file, rules, plain)
            outcome = f"Found {count(len(reading.characters), 'character')}. Nothing was saved."
        else:
            with closing(Store.open(into)) as store:
                rules = store.campaign.rules
                reading = read_file(file, rules, plain)
                outcome = Game(store).apply(ImportCharacters(reading.characters)).event.text
    except Unopenable:
        raise
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        if as_json:
            _print_json({"ok": False, "text": str(refusal), "characters": [], "warnings": [str(refusal)]})
        return 1
    warnings = [*reading.warnings, *([] if plain else _guessed(reading))]
    if as_json:
        characters = [_as_json(who, rules) for who in reading.characters]
        _print_json({"ok": True, "text": outcome, "characters": characters, "warnings": warnings})
    else:
        lines = (_for_a_person(who, rules) for who in reading.characters)
        print(*lines, *(f"Warning: {warning}" for warning in warnings), outcome, sep="\n")
    return 0


def _print_json(answer: dict[str, Any]) -> None:
    print(msgspec.json.encode(answer).decode())


def _guessed(reading: Reading) -> list[str]:
    other = "totals" if reading.plain == "ranks" else "ranks"
    said = f"Numbers without a sign are read as {reading.plain}. If they are {other}, add --plain {other}."
    return [said] if reading.plain else []


def _as_json(who: ImportedCharacter, rules: RuleSet) -> dict[str, Any]:
    sheet = who.sheet
    return {
        "name": who.name,
        "pc": bool(who.pc),
        "abilities": {ability: sheet.score(ability) for ability in ABILITIES},
        "skills": {skill: rules.total(sheet, skill) for skill in sheet.skills},
        "conditionals": [msgspec.structs.asdict(bonus) for bonus in sheet.conditionals],
        **{field: getattr(sheet, field) for field in ("size", "speed", "fortitude") if field in who.gives},
    }


def _for_a_person(who: ImportedCharacter, rules: RuleSet) -> str:
    sheet = who.sheet
    scores = (
        f"{rules.ability_shorts[key]} {'—' if sheet.score(key) is None else sheet.score(key)}" for key in ABILITIES
    )
    skills = (
        f"{skill} {signed(rules.total(sheet, skill))}"
        + "".join(f" ({signed(each.value)} more {each.when})" for each in sheet.conditionals if each.skill == skill)
        for skill in sheet.skills
    )
    return f"{who.name}{' (PC)' if who.pc else ''}\n  {', '.join(scores)}\n  {', '.join(skills) or 'No skills'}"
