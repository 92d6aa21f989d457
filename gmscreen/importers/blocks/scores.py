"""The six ability scores, in any order and under either game's names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.reading import quoted
from gmscreen.rules.ruleset import ABILITY_WORDS

# “Str 14”, “Con —” or “Dex 16 (+3)”.
_SCORE = re.compile(
    rf"(?<![^\W\d])(?P<word>{'|'.join(ABILITY_WORDS)})(?P<gap>[\s:_.]{{0,3}})"
    r"(?P<score>\d{1,9}|-{1,3}(?![-\d])|[Ø∅]|n/a)\*{0,2}"
    r"(?P<aside>/\d{1,3}|\s?\([^()]{0,60}\)|\s?\[[^\[\]]{0,60}\])?",
    re.IGNORECASE,
)
_BETWEEN_SCORES = re.compile(r"[\s,;.|*†]{0,6}")
_MODIFIER = re.compile(r"\s?[(\[](?:[-+]\s?\d+|0|-)[)\]]")
# Fewer are a remark, such as a barbarian's scores in a rage.
_FEWEST_SCORES = 4
_SCORES_LABEL = re.compile(r"(?:Abilities|ABILITIES|Ability Scores)\s?:?\s{0,2}\Z")


class ScoreSet(NamedTuple):
    """One creature's scores, as found side by side in a text."""

    scores: list[re.Match[str]]

    @property
    def start(self) -> int:
        return self.scores[0].start()

    @property
    def end(self) -> int:
        return self.scores[-1].end()

    @property
    def text(self) -> str:
        return self.scores[0].string[self.start : self.end]


class LooseScore(NamedTuple):
    ability: str
    score: int
    text: str


def loose_scores(text: str) -> Iterator[LooseScore]:
    """Everything that looks like a score, in a set or not."""
    for found in _SCORE.finditer(text):
        score = _value(found)
        is_dice = re.match(r"d\d", text[found.end("score") : found.end("score") + 2])
        if score is not None and _ability(found) and found["word"][0].isupper() and not is_dice:
            yield LooseScore(_ability(found), score, text[found.start() : found.end("score")])


def find_score_sets(text: str) -> Iterator[ScoreSet]:
    """Each stretch of the text where scores follow one another."""
    scores: list[re.Match[str]] = []
    for score in _SCORE.finditer(text):
        if not _ability(score):
            continue
        if scores and not _continues(scores, score):
            if _is_set(scores):
                yield ScoreSet(scores)
            scores = []
        scores.append(score)
    if scores and _is_set(scores):
        yield ScoreSet(scores)


def read_scores(score_set: ScoreSet | None, draft: CharacterDraft) -> None:
    """Sets the draft's scores, and warns of any that is missing or oddly written."""
    for found in score_set.scores if score_set else []:
        score = _value(found)
        draft.set_score(_ability(found), score)
        has_odd_aside = found["aside"] and not _MODIFIER.fullmatch(found["aside"])
        if has_odd_aside or "_" in found["gap"]:
            draft.warn(f"{quoted(found[0])} is read as {'no score' if score is None else score}.")
    draft.warn_of_missing_scores()


def joined(score_sets: list[ScoreSet]) -> list[ScoreSet]:
    """The sets, with the first two as one if a remark has only parted one creature's scores."""
    if len(score_sets) < 2:
        return score_sets
    scores = score_sets[0].scores + score_sets[1].scores
    if len(set(map(_ability, scores))) < len(scores):
        return score_sets
    return [ScoreSet(scores), *score_sets[2:]]


def _is_set(scores: list[re.Match[str]]) -> bool:
    start = scores[0].start()
    return len(scores) >= _FEWEST_SCORES or bool(_SCORES_LABEL.search(scores[0].string, max(0, start - 20), start))


def _value(found: re.Match[str]) -> int | None:
    """A score as a number. Of “14/18” (without and with gear) it is the second, which the block's totals use."""
    aside = found["aside"] or ""
    if aside.startswith("/"):
        return int(aside[1:])
    return int(found["score"]) if found["score"].isdecimal() else None


def _ability(score: re.Match[str]) -> str:
    """The ability that a word names. Empty for one that matched only by Unicode case folding, such as “İnt”."""
    return ABILITY_WORDS.get(score["word"].casefold(), "")


def _continues(scores: list[re.Match[str]], score: re.Match[str]) -> bool:
    """Whether `score` stands right after the others, and is of an ability that they lack."""
    is_adjacent = _BETWEEN_SCORES.fullmatch(score.string, scores[-1].end(), score.start()) is not None
    return is_adjacent and _ability(score) not in map(_ability, scores)
