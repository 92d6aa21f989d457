"""The few phrases by which a block of 3.5, Pathfinder, 4e or Orcus can be found in any layout."""

import re
from collections.abc import Iterator
from heapq import merge

from gmscreen.importers.blocks.scores import ScoreSet, find_score_sets
from gmscreen.importers.blocks.words import SKILLS_LABEL
from gmscreen.importers.splitting.splitter import Landmark, LandmarkKind

# The order in which a block gives them.
_ORDER = {
    LandmarkKind.LEVEL_AND_ROLE: 0,
    LandmarkKind.RUN_IN_LEVEL: 0,
    LandmarkKind.RUN_IN_RATING: 0,
    LandmarkKind.RUN_IN_DICE: 1,
    LandmarkKind.HIT_DICE: 1,
    LandmarkKind.INITIATIVE: 2,
    LandmarkKind.SCORES: 3,
    LandmarkKind.SKILLS: 4,
}
# Each group is named by the value of its kind. The opening look at one letter is for speed.
_PHRASE = re.compile(
    r"(?=[CHIL;])(?:"
    r"(?P<run_in_level>(?<=\()Level\s\d{1,2}\b[A-Za-z ]{0,30}\)[.:;,]?\s{1,2}"
    r"(?=(?:HP:?\s\d{1,4}\W{1,3})?AC:?\s\d))"
    r"|(?P<level_and_role>\bLevel\s\d{1,2}\s(?:(?:Elite|Solo|Minion|Boss|Mook)\s)?"
    r"(?:Artillery|Brute|Controller|Lurker|Minion|Skirmisher|Soldier|Defender|Leader|Striker"
    r"|(?:Archer|Blocker|Skulker|Spoiler|Wrecker)(?=\s\([\d,]{1,9}\sXP))\b"
    r"|\bLevel\s\d{1,2}\b(?=[^\d]{1,60}\bHP\s\d{1,4};?\sBloodied))"
    r"|(?P<run_in_rating>\bCR:?\s?[-\d/½⅓¼⅙⅛.]{1,5}\s?;(?=[\s\S]{0,160}?\b(?:HD|hp|Init|Size)\b))"
    r"|(?P<run_in_dice>;\sHD:?\s\(?[\d/½]{1,4}\s?d\d)"
    r"|(?P<hit_dice>(?:Hit\sDice|HIT\sDICE)(?:\s?:\s{0,2}|\s{1,2})\(?(?:[\d/½¼]{1,4}\s?d\d|[\d/½¼]{1,4}\s?\())"
    r"|(?P<initiative>(?<![a-z])Init(?:iative)?\s?:?\s{0,2}[-+]\s?\d))"
)
_SKILL_AND_TOTAL = re.compile(r"[A-Za-z)]\s?[-+]\d")


def usually_follows(later: Landmark[ScoreSet], earlier: Landmark[ScoreSet]) -> bool:
    """Whether a block that has both gives them in this order."""
    return _ORDER[later.kind] > _ORDER[earlier.kind]


def find_landmarks(text: str) -> Iterator[Landmark[ScoreSet]]:
    """Every landmark but a list of skills, in the order of the text."""
    phrases = (
        Landmark[ScoreSet](LandmarkKind(found.lastgroup), found.start(), found.end())
        for found in _PHRASE.finditer(text)
    )
    scores = (Landmark(LandmarkKind.SCORES, found.start, found.end, found) for found in find_score_sets(text))
    return merge(phrases, scores, key=lambda landmark: landmark.start)


def find_skill_lists(text: str) -> Iterator[Landmark[ScoreSet]]:
    """The only landmarks of a GM's own note, which may be no more than a name and some skills."""
    for label in SKILLS_LABEL.finditer(text):
        if _SKILL_AND_TOTAL.search(text, label.end(), label.end() + 50):
            yield Landmark(LandmarkKind.SKILLS, label.start(), label.end())
