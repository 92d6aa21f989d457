"""Several files of characters, read as one import."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import CharactersRead, Plain, Progress, ignore_progress
from gmscreen.importers.source import originals_in, read_path
from gmscreen.rules.ruleset import RuleSet


def read_files(
    paths: Sequence[Path],
    rules: RuleSet,
    plain: Plain | None = None,
    progress: Progress = ignore_progress,
    earlier: CharactersRead | None = None,
) -> CharactersRead:
    """The characters and spells in several files or folders, after those of an `earlier` reading.

    A refused file among others is a warning.
    """
    whole = earlier or CharactersRead(())
    refusals = []
    neighbours = originals_in(paths) if len(paths) > 1 else None
    for path in paths:
        try:
            whole = _joined(whole, read_path(path, rules, progress, plain, neighbours))
        except Refusal as refusal:
            if len(paths) == 1:
                raise
            refusals.append(f"{path.name} is left out. {refusal}")
    if len(refusals) == len(paths) or not (whole.characters or whole.spells):
        raise Refusal(" ".join(refusals[:3]) or "No creature or spell was found in these files.")
    return replace(whole, warnings=(*refusals, *whole.warnings))


def _joined(first: CharactersRead, second: CharactersRead) -> CharactersRead:
    """Two readings as one. A name that is taken is numbered, as an import would otherwise update its namesake."""
    check_count(len(first.characters) + len(second.characters))
    earlier = {names.fold(who.name) for who in first.characters}
    taken = earlier | {names.fold(who.name) for who in second.characters}
    renamed = {}
    for who in second.characters:
        name = who.name
        number = 1
        while names.fold(who.name) in earlier and names.fold(name) in taken:
            number += 1
            name = names.numbered(who.name, number)
        taken.add(names.fold(name))
        renamed[who.name] = name
    numbered = {new for old, new in renamed.items() if new != old}
    return CharactersRead(
        (*first.characters, *(replace(who, name=renamed[who.name]) for who in second.characters)),
        first.warnings + second.warnings,
        first.plain or second.plain,
        notes=first.notes + second.notes,
        sources={**first.sources, **{renamed.get(name, name): text for name, text in second.sources.items()}},
        namesakes=first.namesakes | second.namesakes | numbered,
        spells=first.spells + second.spells,
    )
