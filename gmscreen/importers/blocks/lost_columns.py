"""A table of several creatures as a PDF copies it, with nothing but a space between its columns."""

import re
from itertools import pairwise
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.blocks.words import LABEL, SIZE_AND_TYPE, SKILLS_LABEL

_SAVES = tuple(re.compile(rf"\b{save}\s?(?:[-+]\s?\d{{1,3}}|-)") for save in ("Fort", "Ref", "Will"))
_HIT_DICE_CELL = re.compile(r"\S[^()]{0,60}\([\d,]{1,9}\s?hp\)")
# The parts of a total stand in brackets, and an armor class may be followed by two lesser ones.
_NOT_A_TOTAL = re.compile(r"\([^()]{0,200}\)|(?i:touch|flat-?\s?footed)\s(?:-?\d{1,3}|-)")
# Where one list of skills may end: an item follows with no comma, or a dash stands for no skills.
_BETWEEN_LISTS = re.compile(r"(?<=[\d)*])\s(?=[A-Z])(?![^()]{0,80}\))|(?<=-)\s(?!\d)|\s(?=-(?!\s?\d))")
_FIRST_WORD_OF_SKILL = re.compile(r"(?:^|, )([A-Z]\w+)")


class CreatureColumn(NamedTuple):
    name: str
    body: str  # as much of its block as can be told apart from the others'


def separate_creatures(title: str, table: str, score_texts: list[str]) -> list[CreatureColumn]:
    """A creature for each set of scores. A row is used only if it comes apart into that many cells."""
    count = len(score_texts)
    sizes = [found[0] for found in SIZE_AND_TYPE.finditer(table.partition("Hit Dice")[0])]
    saves = [pattern.findall(_row(table, "Saves") or table) for pattern in _SAVES]
    hit_dice = [f"Hit Dice: {cell}" for cell in _HIT_DICE_CELL.findall(_row(table, "Hit Dice"))]
    initiatives = [f"Initiative: {total}" for total in _totals(_row(table, "Initiative"))]
    armor = [f"AC: {total}" for total in _totals(_row(table, "Armor Class|AC"))]
    abilities = [f"Abilities: {scores}" for scores in score_texts]
    rows = (sizes[-count:], hit_dice, initiatives, armor, *saves, abilities, _skill_lists(table))
    whole_rows = [row for row in rows if len(row) == count]
    creatures = []
    for column, name in enumerate(_separate_names(title, count)):
        creatures.append(CreatureColumn(name, "\n".join(row[column] for row in whole_rows)))
    return creatures


def _row(table: str, label: str) -> str:
    """What stands between this label and the next."""
    found = re.search(rf"\b(?:{label})\s?:", table)
    if not found:
        return ""
    next_label = re.search(rf"(?:{LABEL.pattern})[\w\s/]{{0,12}}:", table[found.end() :])
    return table[found.end() :][: next_label.start() if next_label else None]


def _totals(row: str) -> list[str]:
    return re.findall(r"[-+]?\d{1,3}", _NOT_A_TOTAL.sub("", row))


def _separate_names(title: str, count: int) -> list[str]:
    """Cuts a title into `count` names, which mostly share their last word or their first.

    “Clay Golem Iron Golem” is cut after each “Golem”, “Bear, Black Bear, Polar” before each “Bear,” and
    “Imp Quasit” at every word.
    """
    words = title.split()
    after_last_word = [0, *(index + 1 for index, word in enumerate(words) if word == words[-1])]
    before_first_word = [*(index for index, word in enumerate(words) if word == words[0]), len(words)]
    at_every_word = list(range(len(words) + 1))
    for cuts in (after_last_word, before_first_word, at_every_word):
        if len(cuts) == count + 1:
            return [" ".join(words[start:end]) for start, end in pairwise(cuts)]
    return [f"{title} (column {number})" for number in range(1, count + 1)]


def _skill_lists(table: str) -> list[str]:
    """The Skills row, cut into what seem to be its cells."""
    label = SKILLS_LABEL.search(table)
    if not label:
        return []
    next_label = LABEL.search(table, label.end())
    end = next_label.start() if next_label else len(table)
    row = " ".join(table[label.end() : end].partition("\n\n")[0].split())
    lists: list[list[str]] = []
    previous = ""
    for piece in _BETWEEN_LISTS.split(row):
        if _continues_list(previous, piece):
            lists[-1].append(piece)
        else:
            lists.append([piece])
        previous = piece
    return [f"Skills: {', '.join(pieces)}" for pieces in lists]


def _continues_list(previous: str, piece: str) -> bool:
    """Whether a skill continues the list before it, judged by alphabetical order where a comma is missing."""
    skills_before = _FIRST_WORD_OF_SKILL.findall(previous)
    if not skills_before or piece == "-":
        return False
    return names.fold(piece[:4]) > names.fold(skills_before[-1][:4])
