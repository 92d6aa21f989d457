"""`gmscreen import`: characters, spells or an adventure, shown or added to a campaign or the library."""

import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gmscreen.errors import Refusal, Unopenable
from gmscreen.features.cast.importing import ImportCharacters, updated_by
from gmscreen.features.cast.updating import updated
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.scenes.recognising import recognise
from gmscreen.formatting import count, signed
from gmscreen.game import Game
from gmscreen.import_json import character_as_json, spell_as_json
from gmscreen.importers.adventure.inline import without_italics
from gmscreen.importers.adventure.passages import marked_passages
from gmscreen.importers.adventure.reading import read_adventure_path
from gmscreen.importers.doubts import doubts
from gmscreen.importers.page_ranges import read_pages
from gmscreen.importers.reading import CharactersRead, Plain, Progress, grouped, ignore_progress
from gmscreen.importers.source import ONLY_SPELLS, characters_in, read_path
from gmscreen.library.matching import Match, kind_names, kinds_to_bring, match_creatures
from gmscreen.library.shelf import Shelf
from gmscreen.model.adventure import Occupants, Room
from gmscreen.model.campaign import new_campaign
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.scene import Concealed
from gmscreen.names import fold, listed
from gmscreen.narration.events import in_full
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import ABILITIES, Sheet
from gmscreen.storage import conflicts
from gmscreen.storage.store import Store

_LIKELIEST_RULES = "fifth"
_PROGRESS_STEP = 50


def run(
    file: Path, rules_name: str | None, into: Path | None, plain: Plain | None, as_json: bool, pages: str | None = None
) -> int:
    """Runs the command, and gives its exit status: 0, or 1 if the file is refused.

    A campaign that cannot be opened is left to the caller.
    """
    try:
        if into is None:
            rules = rule_set(rules_name or "")
            campaign = new_campaign("Preview", rules_name or "")
            reading = _read_characters(file, rules, pages, plain=plain)
            outcome = f"Found {_contents(reading)}. Nothing was saved."
        else:
            with _opened(into) as store:
                rules = store.campaign.rules
                reading = _read_characters(file, rules, pages, plain=plain)
                if not reading.characters:
                    raise Refusal(ONLY_SPELLS)
                campaign = store.campaign
                outcome = in_full(Game(store).apply(ImportCharacters(reading.characters)).event)
    except Unopenable:
        raise
    except Refusal as refusal:
        return _refused(refusal, as_json, ["characters", "spells"])
    warnings = list(reading.warnings)
    doubted = doubts(campaign, ImportCharacters(reading.characters), reading.namesakes)
    imported = []
    for who, old, its_doubts in zip(reading.characters, updated_by(campaign, reading.characters), doubted, strict=True):
        imported.append(replace(who, pc=updated(campaign, old, who).pc if old else who.is_pc(None)))
        warnings += [f"{who.name}: {doubt}" for doubt in its_doubts]
    if into and reading.spells:
        warnings.append("Its spells are left out, as a campaign holds none. Add them with --library.")
    if reading.plain and not plain:
        warnings.append(_plain_numbers_warning(reading.plain))
    if as_json:
        characters = [character_as_json(who, rules) for who in imported]
        found = {"characters": characters, "spells": [spell_as_json(spell) for spell in reading.spells]}
        _print_json({"ok": True, "text": outcome, **found, "warnings": warnings, "notes": reading.notes})
    else:
        for who in imported:
            print(_as_text(who, rules))
        for spell in reading.spells:
            print(f"{spell.name} (level {spell.level} spell)")
        for note in grouped(reading.notes):
            print(f"Note: {note}")
        for warning in grouped(warnings):
            print(f"Warning: {warning}")
        print(outcome)
    return 0


def run_library(path: Path, rules_name: str | None, home: Path, as_json: bool, pages: str | None = None) -> int:
    """Like `run`, but adds to the library of the named rules, or else of the game that the source is written for."""
    try:
        reading = _read_characters(path, rule_set(rules_name or _LIKELIEST_RULES), pages, _show_progress)
        if rules_name is None:
            rules_name = _rules_written_for(reading)
            if rules_name != _LIKELIEST_RULES:
                reading = _read_characters(path, rule_set(rules_name), pages, _show_progress)
        shelf = Shelf(rules_name, home)
        shelf.add(reading)
        if conflict := shelf.conflict():
            print(f"Warning: {conflict}", file=sys.stderr)
    except Refusal as refusal:
        return _refused(refusal, as_json, ["characters", "spells"])
    rules = rule_set(rules_name)
    outcome = f"Added {_contents(reading, 'creature')} to the library of {rules.title}."
    if as_json:
        characters = [character_as_json(who, rules) for who in reading.characters]
        found = {"characters": characters, "spells": [spell_as_json(spell) for spell in reading.spells]}
        _print_json({"ok": True, "text": outcome, **found, "warnings": reading.warnings, "notes": reading.notes})
    else:
        for warning in grouped(reading.warnings):
            print(f"Warning: {warning}")
        print(outcome)
    return 0


def _rules_written_for(reading: CharactersRead) -> str:
    """Only 4e has defences, and only 3.5 has a Fortitude bonus or a spell's level by class."""
    games = Counter("classic" if spell.levels else _LIKELIEST_RULES for spell in reading.spells)
    for who in reading.characters:
        games["graded" if who.defences else "classic" if "fortitude" in who.saves else _LIKELIEST_RULES] += 1
    return games.most_common(1)[0][0]


def _show_progress(done: int, total: int) -> None:
    """Keeps a count on one line of a terminal, and wipes it at the end."""
    is_last = done + 1 == total
    if (is_last or done % _PROGRESS_STEP == 0) and sys.stderr and sys.stderr.isatty():
        line = f"Reading {done:,} of {total:,}"
        print(" " * len(line) if is_last else line, end="\r", file=sys.stderr, flush=True)


def run_adventure(
    path: Path,
    rules_name: str | None,
    into: Path | None,
    as_json: bool,
    home: Path | None = None,
    pages: str | None = None,
) -> int:
    """Like `run`, for the rooms in a file or a folder."""
    known_rooms: dict[str, int] = {}
    try:
        if into is None:
            rules = rule_set(rules_name or "")
            blank = new_campaign("Preview", rules_name or "")
            shelf = Shelf(blank.rule_set, home)
            kinds = kind_names(blank, shelf)
            adventure = read_adventure_path(path, rules, _show_progress, _pages_of(path, pages), kinds).adventure
            matches = match_creatures(adventure, blank, shelf)
            outcome = f"Found {count(len(adventure.rooms), 'scene')}. Nothing was saved."
            if unmatched := [each.name for each in matches.values() if each.kind is None]:
                outcome += f" No numbers for {listed(unmatched)}."
        else:
            with _opened(into) as store:
                rules = store.campaign.rules
                shelf = Shelf(store.campaign.rule_set, home)
                kinds = kind_names(store.campaign, shelf)
                read = read_adventure_path(path, rules, _show_progress, _pages_of(path, pages), kinds)
                adventure = read.adventure
                known_rooms["updated"] = len(recognise(store.campaign, adventure).scenes)
                matches = match_creatures(adventure, store.campaign, shelf)
                request = ImportAdventure(adventure, kinds=kinds_to_bring(matches.values()), finds_opponents=True)
                game = Game(store)
                request.check(game.campaign)
                game.attachments.keep({name: read.files[name] for name in request.files()})
                outcome = in_full(game.apply(request).event)
    except Unopenable:
        raise
    except Refusal as refusal:
        return _refused(refusal, as_json, ["scenes", "characters"])
    if as_json:
        scenes = [_room_as_json(room, matches) for room in adventure.rooms]
        characters = [character_as_json(who, rules) for who in adventure.creatures]
        found = {"scenes": scenes, "characters": characters, "warnings": adventure.warnings}
        pictures = {picture.file for room in adventure.rooms for picture in room.pictures}
        _print_json({"ok": True, "text": outcome, **found, "pictures": len(pictures), **known_rooms})
    else:
        for room in adventure.rooms:
            print(_room_as_text(room))
        for who in adventure.creatures:
            print(_as_text(who, rules))
        for warning in grouped(adventure.warnings):
            print(f"Warning: {warning}")
        print(outcome)
    return 0


def _read_characters(
    path: Path, rules: RuleSet, pages: str | None, progress: Progress = ignore_progress, plain: Plain | None = None
) -> CharactersRead:
    if wanted := _pages_of(path, pages):
        from gmscreen.importers.document.pdf.reading import read_pdf

        return characters_in(read_pdf(path, progress, wanted), rules, progress)
    return read_path(path, rules, progress, plain)


def _pages_of(path: Path, pages: str | None) -> list[int] | None:
    if pages is None:
        return None
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"Only a PDF has pages to choose from, and {path.name} is not one.")
    return read_pages(pages)


def _contents(reading: CharactersRead, character: str = "character") -> str:
    """How many characters and spells there are, in words."""
    found = {character: len(reading.characters), "spell": len(reading.spells)}
    return " and ".join(count(number, noun) for noun, number in found.items() if number)


def _opened(campaign: Path) -> closing[Store]:
    if conflict := conflicts.warning(campaign):
        print(conflict, file=sys.stderr)
    return closing(Store.open(campaign))


def _refused(refusal: Refusal, as_json: bool, empty_lists: list[str]) -> int:
    """Report a refusal, and return exit code 1. The JSON keeps its usual keys, with `empty_lists` empty."""
    print(refusal, file=sys.stderr)
    if as_json:
        nothing: dict[str, list[str]] = {key: [] for key in empty_lists}
        _print_json({"ok": False, "text": str(refusal), **nothing, "warnings": [str(refusal)]})
    return 1


def _passages(room: Room) -> list[str]:
    """List a room's read-aloud passages, including those marked in its notes."""
    return [passage for passage in (without_italics(room.read_aloud), *marked_passages(room.notes)) if passage]


def _checks(room: Room) -> list[WrittenCheck]:
    return find_checks(room.read_aloud) + find_checks(room.notes)


def _room_as_json(room: Room, matches: Mapping[str, Match]) -> dict[str, Any]:
    return {
        "name": room.name,
        "chapter": room.chapter or None,
        "note": room.is_note,
        "page": room.page.number if room.page else None,
        "pictures": len(room.pictures),
        "read_aloud": "\n\n".join(_passages(room)),
        "notes": room.notes,
        "checks": [{"dc": check.dc, "skills": check.skills} for check in _checks(room)],
        "traps": [_trap_as_json(hidden) for hidden in room.traps],
        "cast": [_occupants_as_json(group, matches[fold(group.name)]) for group in room.cast],
    }


def _occupants_as_json(group: Occupants, match: Match) -> dict[str, Any]:
    return {"name": group.name, "count": group.count, "kind": match.kind.name if match.kind else None}


def _trap_as_json(hidden: Concealed) -> dict[str, Any]:
    trap = hidden.trap
    return {
        "name": hidden.name,
        "find": hidden.dc,
        "disarm": trap.disarm if trap else None,
        "save": {"kind": trap.save.kind, "dc": trap.save.dc} if trap and trap.save else None,
    }


def _room_as_text(room: Room) -> str:
    """The name, and a line for each kind of thing that was found in the room."""
    passages = _passages(room)
    found = {
        "Chapter": room.chapter,
        "Page": str(room.page.number) if room.page else "",
        "Read aloud": count(len(passages), "passage") if passages else "",
        "Checks": ", ".join(f"{' or '.join(check.skills)} DC {check.dc}" for check in _checks(room)),
        "Traps": ", ".join(hidden.name for hidden in room.traps),
        "Cast": ", ".join(f"{group.name} ×{group.count}" for group in room.cast),
        "Pictures": str(len(room.pictures) or ""),
    }
    title = f"{room.name} (note)" if room.is_note else room.name
    return "\n".join([title, *(f"  {label}: {text}" for label, text in found.items() if text)])


def _print_json(answer: dict[str, Any]) -> None:
    print(msgspec.json.encode(answer).decode())


def _plain_numbers_warning(read_as: Plain) -> str:
    other = "totals" if read_as == "ranks" else "ranks"
    return f"Numbers without a sign are read as {read_as}. If they are {other}, add --plain {other}."


def _as_text(who: ImportedCharacter, rules: RuleSet) -> str:
    """Describe a character in three lines: the name, the scores and the skills."""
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
