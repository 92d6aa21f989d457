"""The six ability scores, in any order and under either game's names."""

import re
from collections.abc import Iterator

from gmscreen.importers.draft import Draft
from gmscreen.importers.reading import quoted
from gmscreen.rules.ruleset import ABILITY_WORDS

Run = list[re.Match[str]]

_SCORE = re.compile(
    rf"(?<![^\W\d])(?P<word>{'|'.join(ABILITY_WORDS)})(?P<gap>[\s:_.]{{0,3}})"
    r"(?P<score>\d{1,9}|-{1,3}(?![-\d])|[Ø∅]|n/a)\*{0,2}"
    r"(?P<aside>/\d{1,3}|\s?\([^()]{0,60}\)|\s?\[[^\[\]]{0,60}\])?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[\s,;.|*†]{0,6}")
_MODIFIER = re.compile(r"\s?[(\[](?:[-+]\s?\d+|0|-)[)\]]")
# Fewer are a remark, such as a barbarian's scores while she rages.
_ENOUGH = 4


def _ability(score: re.Match[str]) -> str:
    return ABILITY_WORDS.get(score["word"].casefold(), "")


def runs(text: str) -> Iterator[Run]:
    """Each stretch where scores follow one another."""
    run: Run = []
    for score in filter(_ability, _SCORE.finditer(text)):
        if run and not (
            _BETWEEN.fullmatch(text, run[-1].end(), score.start()) and _ability(score) not in map(_ability, run)
        ):
            if len(run) >= _ENOUGH:
                yield run
            run = []
        run.append(score)
    if len(run) >= _ENOUGH:
        yield run


def read_scores(run: Run, draft: Draft) -> None:
    for found in run:
        score = int(found["score"]) if found["score"].isdecimal() else None
        draft.score(_ability(found), score)
        if "_" in found["gap"] or (found["aside"] and not _MODIFIER.fullmatch(found["aside"])):
            draft.warn(f"{quoted(found[0])} is read as {'no score' if score is None else score}.")
    draft.expect_scores()
