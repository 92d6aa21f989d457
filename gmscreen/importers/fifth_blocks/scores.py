"""Finding the six ability scores, whether they stand in a table, in a row, three to a row or one to a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gmscreen.rules.sheet import ABILITIES

# Small capitals come out of a PDF with a space inside the word.
ABILITY = (
    r"strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|s ?t ?r|d ?e ?x|c ?o ?n|i ?n ?t|w ?i ?s|c ?h ?a"
)
_FIRST_LABEL = re.compile(r"[Ss](?<!\w.)(?i:(?:trength| ?t ?r)(?![a-ce-z]))")
_PIECE = re.compile(
    r"[\s,;:./#]{0,40}+(?:"
    rf"(?P<label>{ABILITY})"
    r"|[-+]\d{1,2} ?\((?P<score_in_brackets>\d{1,2})\)(?<!\(0\))"
    r"|(?P<score>\d{1,3})(?![\dd])"
    r"|(?P<signed>[-+] ?\d{1,2})"
    r"|(?P<modifier>\( ?[-+±]? ?\d{0,2} ?\))"
    r"|(?P<no_score>[-—])"
    r"|(?P<heading>modifiers?|mods?|saves?|scores?|ability|stat)\b)",
    re.IGNORECASE | re.ASCII,
)
_MOST_PIECES = 60


@dataclass
class ScoreCell:
    """A score, and the signed numbers after it. In 2024 those are its modifier and its save."""

    score: int | None
    signed: list[int] = field(default_factory=list)


@dataclass
class ScoreTable:
    start: int
    end: int
    labels: list[str] = field(default_factory=list)
    cells: list[ScoreCell] = field(default_factory=list)
    unsigned_saves: list[str] = field(default_factory=list)  # the abilities whose save has lost its sign

    @property
    def scores(self) -> dict[str, int | None]:
        return {label: cell.score for label, cell in zip(self.labels, self.cells, strict=True)}

    @property
    def saves(self) -> dict[str, int]:
        after_last = self.cells[-1].signed
        if len(after_last) == 2 * len(ABILITIES):  # a row of modifiers, and then a row of saves
            return dict(zip(self.labels, after_last[len(ABILITIES) :], strict=True))
        pairs = zip(self.labels, self.cells, strict=True)
        return {label: cell.signed[1] for label, cell in pairs if len(cell.signed) == 2}


def ability_key(label: str) -> str:
    return label.replace(" ", "").lower()[:3]


def find_score_tables(text: str) -> Iterator[ScoreTable]:
    end = 0
    for label in _FIRST_LABEL.finditer(text):
        if label.start() >= end and (table := _table_at(text, label.start())):
            end = table.end
            yield table


def _table_at(text: str, start: int) -> ScoreTable | None:
    """Read a table of scores, pairing labels and scores in order however the layout mixes the two."""
    table = ScoreTable(start, start)
    place = start
    for _ in range(_MOST_PIECES):
        piece = _PIECE.match(text, place)
        if piece is None or not _take(piece, table):
            break
        place = piece.end()
        if not piece["heading"]:
            table.end = place
    return table if len(table.cells) == len(ABILITIES) else None


def _take(piece: re.Match[str], table: ScoreTable) -> bool:
    """Adds the piece to the table, or answers that it cannot belong there."""
    awaits_score = len(table.cells) < len(table.labels)
    score = piece["score"] or piece["score_in_brackets"]
    if piece["label"]:
        if ability_key(piece["label"]) in table.labels:
            return False
        table.labels.append(ability_key(piece["label"]))
    elif awaits_score and (score or piece["no_score"]):
        table.cells.append(ScoreCell(int(score) if score else None))
    elif score:
        signed = table.cells[-1].signed
        if len(signed) == 1 and "\n" not in piece[0] and score != "0":
            table.unsigned_saves.append(table.labels[-1])
        elif score != "0":
            return False
        signed.append(int(score))
    elif piece["signed"]:
        if not table.cells:
            return False
        table.cells[-1].signed.append(int(piece["signed"].replace(" ", "")))
    return True
