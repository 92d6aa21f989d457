"""A table of several creatures as a PDF copies it, with nothing but a space between its columns."""

import re

from gmscreen import names
from gmscreen.importers.blocks.words import LABEL, SIZE_AND_TYPE, SKILLS

_FORTITUDE = re.compile(r"\bFort\s?[-+]\s?\d{1,3}")
# One list follows another where an item follows with no comma, or a dash stands for none.
_SEAM = re.compile(r"(?<=[\d)*])\s(?=[A-Z])(?![^()]{0,80}\))|(?<=-)\s(?!\d)|\s(?=-(?!\s?\d))")


def separate(title: str, body: str, scores: list[str]) -> list[tuple[str, str]]:
    """Each creature's name, and as much of its block as can be told apart from the others'."""
    count = len(scores)
    sizes = [found[0] for found in SIZE_AND_TYPE.finditer(body.partition("Hit Dice")[0])]
    saves = _FORTITUDE.findall(body)
    rows = (sizes[-count:], saves, [f"Abilities: {run}" for run in scores], _skill_lists(body))
    whole = [row for row in rows if len(row) == count]
    return list(zip(_names(title, count), map("\n".join, zip(*whole, strict=True)), strict=True))


def _names(title: str, count: int) -> list[str]:
    """Creatures that share a table mostly share the first or the last word of their names."""
    words = title.split()
    starts = [at for at, word in enumerate(words) if word == words[0]]
    ends = [at + 1 for at, word in enumerate(words) if word == words[-1]]
    for cuts in ([0, *ends], [*starts, len(words)], list(range(len(words) + 1))):
        if len(cuts) == count + 1:
            return [" ".join(words[cuts[at] : cuts[at + 1]]) for at in range(count)]
    return [f"{title} (column {at + 1})" for at in range(count)]


def _skill_lists(body: str) -> list[str]:
    label = SKILLS.search(body)
    if not label:
        return []
    end = LABEL.search(body, label.end())
    row = " ".join(body[label.end() : end.start() if end else None].partition("\n\n")[0].split())
    lists: list[list[str]] = []
    for part in _SEAM.split(row):
        # Each list is in alphabetical order, which tells a new one from a comma that the page forgot.
        last = re.findall(r"(?:^|, )([A-Z]\w+)", lists[-1][-1]) if lists else []
        if last and part != "-" and names.fold(part[:4]) > names.fold(last[-1][:4]):
            lists[-1].append(part)
        else:
            lists.append([part])
    return [f"Skills: {', '.join(parts)}" for parts in lists]
