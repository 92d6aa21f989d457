"""The checks that a text asks for, however they are written.

Each DC takes the skills that stand next to it, or else those named nearby. Every pattern reads a bounded stretch of
text, so the time taken grows only with its length.
"""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from gmscreen.prose.enrichers import ENRICHER, enricher_dc, enricher_skills
from gmscreen.prose.masking import masked
from gmscreen.prose.skill_words import ABILITIES, SkillMention, find_skill_mentions, is_save

_SPACE = r"[ ]{0,8}\n?[ ]{0,8}"  # a line may break inside a check, but a paragraph may not
_NUMBER = r"(?P<dc>[1-9][0-9]?)(?![0-9]|d[0-9]|[.,][0-9]|%)"
_DC = re.compile(
    rf"\b(?:DC|D\.C\.|Difficulty(?: Class)?){_SPACE}(?:(?:[:=-]|of|is){_SPACE})?{_NUMBER}(?: \([0-9]{{1,2}}\))?",
    re.IGNORECASE,
)
_OR = re.compile(rf"{_SPACE}(?:(?P<word>,?{_SPACE}(?:and/or|or|and){_SPACE}(?:an? )?|/)|,){_SPACE}", re.IGNORECASE)
_SKILL_TO_DC = re.compile(
    rf"{_SPACE}(?:(?:[(,:|=–—-]|at|vs\.?|versus|against|with|of|is){_SPACE}){{0,2}}"
    r"(?:(?:an?|the|easy|moderate|medium|hard|basic) )?[ ]{0,30}",
    re.IGNORECASE,
)
_DC_TO_SKILL = re.compile(
    rf"{_SPACE}(?:(?P<mark>[(:|,–—-]|\)){_SPACE})?(?:(?:basic|group|passive|secret) {_SPACE})?", re.IGNORECASE
)
_CLOSING = re.compile(r"[ ]{0,4}\)")
_BARE_NUMBER = re.compile(rf"[ ]{{1,5}}{_NUMBER}(?=[ ]{{0,4}}:)")
_SAVE_NUMBER = re.compile(rf"[ ]{{1,5}}{_NUMBER}(?=[ ]{{0,4}}\)| negates| half| for half)")
_NUMBER_FIRST = re.compile(rf"(?<![\w+-]){_NUMBER} DC[ ]{{1,5}}$")
_RESULT = re.compile(
    rf"(?:\s{{1,4}}(?:score|result))?\s{{1,4}}(?:(?:of|is)\s{{1,4}})?(?:at least )?{_NUMBER}"
    r"(?:\+|\s{1,4}or\s{1,4}(?:higher|more|better|above|greater))"
)
_SENTENCE_END = re.compile(r"[.!?;]\s|\n\s{0,8}\n|\n\s{0,8}[-#|]")
_BONUS = re.compile(r"[ :]{0,4}[+−–-]?[0-9]")
_SPELL_DC = re.compile(
    r"\b(?:spell save|spells?|spell-like|cantrips?|at will|[0-9]/day|(?:CL|caster level) [0-9]{1,2}\w\w)\b"
    r"|\b[0-9](?:st|nd|rd|th)[ ]{0,3}[—–(-]",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"[\s|+•-]{0,12}(?:[^\n.]{1,30}[:|–—-][ ]{0,8})?")
_DC_CELL = re.compile(rf"[ ]{{0,20}}{_NUMBER}\+?[ ]{{0,20}}(?:\||$)")
_DC_HEADING = re.compile(r"^[^\n]{0,120}?\bDC(?=[ ]{0,30}\|)", re.MULTILINE)
_SAVE = r"(?:saving\s{1,8}throws?|saves?)\b"
_SAVE_AFTER_DC = re.compile(rf"[ ]{{0,4}}\)?{_SPACE}{_SAVE}(?![ ]{{1,4}}(?:ends|DC)\b)", re.IGNORECASE)
_SAVE_TO_ABILITY = re.compile(rf"{_SPACE}{_SAVE}{_SPACE}(?:\(|using|with|of|on){_SPACE}", re.IGNORECASE)
_SAVE_BEFORE_ABILITY = re.compile(rf"\b{_SAVE}{_SPACE}(?:using|with|of|on|against|vs\.?){_SPACE}$", re.IGNORECASE)
_WORD = re.compile(r"[a-z]+")
_NEARBY = 300  # characters
_MOST_SKILLS = 8
_NO_SAVE = re.compile(r"\b(?:escape|spell\ssave)\s$", re.IGNORECASE)


class WrittenCheck(NamedTuple):
    """One DC, the skills that may meet it, and the words to make a link of."""

    start: int
    end: int
    dc: int
    skills: tuple[str, ...]
    words: tuple[str, ...] = ()  # the rest of its sentence, with those most likely to say what is done first


def find_checks(text: str) -> list[WrittenCheck]:
    """The checks in plain text or Markdown, in order. No two overlap."""
    return list(_checks_in(text))


@lru_cache(maxsize=256)
def _checks_in(text: str) -> tuple[WrittenCheck, ...]:
    checks = []
    for enricher in ENRICHER.finditer(text):
        dc = enricher_dc(enricher)
        skills = enricher_skills(enricher)
        if dc is not None and skills:
            checks.append(WrittenCheck(enricher.start(), enricher.end(), dc, skills))
    words = masked(ENRICHER.sub(lambda enricher: "." * len(enricher[0]), text))
    reader = _CheckFinder(words)
    checks += reader.with_dc() + reader.without_dc() + reader.in_tables()
    apart: list[WrittenCheck] = []
    for check in sorted(checks):
        if not apart or check.start >= apart[-1].end:
            apart.append(check)
    return tuple(check._replace(words=_words_around(words, check)) for check in apart)


def _words_around(text: str, check: WrittenCheck) -> tuple[str, ...]:
    before = _SENTENCE_END.split(text[max(0, check.start - _NEARBY) : check.start])[-1]
    after = _SENTENCE_END.split(text[check.end : check.end + _NEARBY])[0]
    # What stands beyond another DC belongs to that one.
    behind = _WORD.findall(_DC.split(before)[-1].lower())
    ahead = _WORD.findall(_DC.split(after)[0].lower())
    if after[:1].isspace() and ahead[:1] == ["to"]:  # as in “DC 15 Athletics check to swim”
        return (*ahead, *reversed(behind))
    return (*reversed(behind), *ahead)


def _skills_of(mentions: list[SkillMention]) -> tuple[str, ...]:
    skills = [skill for mention in mentions for skill in mention.skills]
    # "Strength or Dexterity saving throw" says "saving throw" once for both.
    if skills and skills[-1].endswith(" save"):
        skills = [f"{skill} save" if skill in ABILITIES else skill for skill in skills]
    return tuple(dict.fromkeys(skills))


class _CheckFinder:
    """Pairs the DCs of a masked text with its mentions of skills."""

    def __init__(self, words: str) -> None:
        self.words = words
        self.mentions = find_skill_mentions(words)
        self.starts = [mention.start for mention in self.mentions]
        self.dcs = list(_DC.finditer(words))
        self.dc_starts = [dc.start() for dc in self.dcs]

    def with_dc(self) -> list[WrittenCheck]:
        checks: list[WrittenCheck] = []
        for dc in self.dcs:
            last = checks[-1] if checks else None
            check = self._beside(dc, last.end if last else 0)
            if check is None and (skills := self._nearby(dc, last)):
                check = WrittenCheck(dc.start(), dc.end(), int(dc["dc"]), skills)
            if check:
                checks.append(check)
        return checks

    def without_dc(self) -> list[WrittenCheck]:
        """The checks without “DC”, such as “Search 25:”, or that say it last, as “a 15 DC Spot check”."""
        checks = []
        for mention in self.mentions:
            is_score = mention.skills[0] in ABILITIES and not mention.rolled
            number = _BARE_NUMBER.match(self.words, mention.end) or _RESULT.match(self.words, mention.end)
            if number is None and mention.rolled:
                number = _SAVE_NUMBER.match(self.words, mention.end)
            if number and not is_score:
                checks.append(WrittenCheck(mention.start, number.end(), int(number["dc"]), mention.skills))
            elif first := _NUMBER_FIRST.search(self.words, max(0, mention.start - 12), mention.start):
                checks.append(WrittenCheck(first.start(), mention.end, int(first["dc"]), mention.skills))
        return checks

    def in_tables(self) -> list[WrittenCheck]:
        """The numbers of a column headed “DC”. The skill is in the row, in the heading or above the table."""
        checks = []
        read_to = 0
        for heading in _DC_HEADING.finditer(self.words):
            if heading.start() < read_to:
                continue
            above = self._named_before(heading.end(), heading.start() - _NEARBY)
            read_to = self._line_end(heading.end()) + 1
            while "|" in self.words[read_to : self._line_end(read_to)]:
                if check := self._in_row(read_to, heading[0].count("|"), above):
                    checks.append(check)
                read_to = self._line_end(read_to) + 1
        return checks

    def _in_row(self, start: int, column: int, above: list[SkillMention]) -> WrittenCheck | None:
        cells = self.words[start : self._line_end(start)].split("|")
        position = start + sum(len(cell) + 1 for cell in cells[:column])
        number = _DC_CELL.match(self.words, position, self._line_end(start))
        if number is None:
            return None
        skills = _skills_of(self._named_before(position, start) or self._run_after(number.end("dc")) or above)
        return WrittenCheck(number.start("dc"), number.end("dc"), int(number["dc"]), skills) if skills else None

    def _line_end(self, position: int) -> int:
        end = self.words.find("\n", position)
        return len(self.words) if end < 0 else end

    def _beside(self, dc: re.Match[str], free_from: int) -> WrittenCheck | None:
        before = self._run_before(dc.start(), free_from)
        after = self._run_after(dc.end())
        if save := self._parted_save(dc, before):
            return save
        if before and after:
            # In "to spot (DC 15 Perception)" the first is only a verb.
            gap = self.words[dc.end() : after[0].start]
            is_verb = not before[-1].capital and not before[-1].rolled
            in_bracket = "(" in self.words[before[-1].end : dc.start()]
            is_surer = is_verb or (not before[-1].rolled and (after[-1].rolled or in_bracket) and "\n" not in gap)
            if gap.strip() or not is_surer or self._leads_to_dc(after[-1]):
                after = []
        if after:
            return self._check(dc.start(), after[-1].end, dc, after)
        if before:
            return self._check(before[0].start, dc.end(), dc, before)
        return None

    def _parted_save(self, dc: re.Match[str], before: list[SkillMention]) -> WrittenCheck | None:
        """A save whose ability stands apart from the word, as in “Dex DC 13 save” and “DC 13 save (Dex)”."""
        abilities = before
        start = before[0].start if before else dc.start()
        if before and (word := _SAVE_AFTER_DC.match(self.words, dc.end())):
            end = word.end()
        elif before and _SAVE_BEFORE_ABILITY.search(self.words, max(0, start - 40), start):
            end = dc.end()
        elif (joint := _SAVE_TO_ABILITY.match(self.words, dc.end())) and (abilities := self._run_after(joint.end())):
            end = abilities[-1].end
        else:
            return None
        if any(mention.rolled or mention.skills[0] not in ABILITIES for mention in abilities):
            return None
        saves = [mention._replace(skills=(f"{mention.skills[0]} save",)) for mention in abilities]
        return self._check(start, end, dc, saves)

    def _check(self, start: int, end: int, dc: re.Match[str], mentions: list[SkillMention]) -> WrittenCheck:
        closing = _CLOSING.match(self.words, end)
        if closing and self.words.count("(", start, end) > self.words.count(")", start, end):
            end = closing.end()
        return WrittenCheck(start, end, int(dc["dc"]), _skills_of(mentions))

    def _leads_to_dc(self, mention: SkillMention) -> bool:
        following = bisect_left(self.dc_starts, mention.end)
        if following == len(self.dcs):
            return False
        dc = self.dcs[following]
        if not _SKILL_TO_DC.fullmatch(self.words, mention.end, dc.start()):
            return False
        # A DC with a skill of its own behind it has no need of this one.
        behind = bisect_left(self.starts, dc.end())
        if behind == len(self.starts) or self.starts[behind] - dc.end() > 8:
            return True
        return bool(self.words[dc.end() : self.starts[behind]].strip()) or self.words[mention.end : dc.start()] == " "

    def _run_before(self, position: int, free_from: int) -> list[SkillMention]:
        """The skills that lead straight up to a DC."""
        run = self._run_ending(bisect_left(self.starts, position) - 1, free_from)
        if run and _SKILL_TO_DC.fullmatch(self.words, run[-1].end, position):
            return run
        return []

    def _run_ending(self, index: int, free_from: int) -> list[SkillMention]:
        """A mention and those listed before it, as in “Arcana, History or Religion”."""
        run: list[SkillMention] = []
        while index >= 0 and len(run) < _MOST_SKILLS and self.starts[index] >= free_from:
            mention = self.mentions[index]
            if run:
                joint = _OR.fullmatch(self.words, mention.end, run[0].start)
                if not joint or mention.capital != run[0].capital or (len(run) == 1 and not joint["word"]):
                    break
            run.insert(0, mention)
            index -= 1
        return run

    def _run_after(self, position: int) -> list[SkillMention]:
        """The skills that follow straight on a DC."""
        index = bisect_left(self.starts, position)
        following = self.mentions[index : index + _MOST_SKILLS]
        if not following:
            return []
        first = following[0]
        gap = _DC_TO_SKILL.fullmatch(self.words, position, first.start)
        if not gap:
            return []
        stands_alone = self.words[first.end : first.end + 20].lstrip(" ")[:1] in ("", ")", "|", "\n", ":", ".")
        if gap["mark"] and not (first.rolled or stands_alone or gap["mark"] == "("):
            return []
        if gap["mark"] and self._leads_to_dc(first):
            return []
        run = [first]
        complete = 1
        for mention in following[1:]:
            joint = _OR.fullmatch(self.words, run[-1].end, mention.start)
            if not joint or mention.capital != first.capital or self._leads_to_dc(mention):
                break
            run.append(mention)
            if joint["word"]:
                complete = len(run)
        return run[:complete]

    def _named_before(self, position: int, earliest: int) -> list[SkillMention]:
        """The last skills in a stretch of text that are surely meant as skills."""
        index = bisect_left(self.starts, position) - 1
        while index >= 0 and self.starts[index] >= earliest:
            if self._is_meant(self.mentions[index]):
                return self._run_ending(index, earliest)
            index -= 1
        return []

    def _is_meant(self, mention: SkillMention) -> bool:
        """Whether it is neither an everyday word nor a stat block's “Spot +4”."""
        if mention.rolled:
            return True
        return mention.capital and mention.skills[0] not in ABILITIES and not _BONUS.match(self.words, mention.end)

    def _nearby(self, dc: re.Match[str], last: WrittenCheck | None) -> tuple[str, ...]:
        """The skills for a DC that has none beside it: from its sentence, its list or its paragraph."""
        earliest = max(0, dc.start() - _NEARBY)
        behind = self.words[earliest : dc.start()]
        sentence = _SENTENCE_END.split(behind)[-1]
        line = behind.rpartition("\n")[2]
        named = self._named_before(dc.start(), dc.start() - len(sentence))
        if named and (named[-1].rolled or not _SPELL_DC.search(sentence)):
            return _skills_of(named)
        if _SPELL_DC.search(line) or re.search(r"\b(?:save|escape)[ (]{1,4}$", sentence, re.IGNORECASE):
            return self._save_before(dc, line)
        ahead = _SENTENCE_END.split(self.words[dc.end() : dc.end() + 80])[0]
        if not _DC.search(ahead):
            named = self._named_before(dc.end() + len(ahead), dc.end())
            if named and not self._leads_to_dc(named[-1]):
                return _skills_of(named)
        is_listed = _LIST_ITEM.fullmatch(line) is not None
        if sentence.rstrip().endswith("(") and not is_listed:
            return ()
        if not is_listed:
            earliest = dc.start() - len(behind.rpartition("\n\n")[2])
        earliest = max(earliest, dc.start() - len(behind.rpartition("\n#")[2]))
        named = self._named_before(dc.start(), earliest)
        if last and last.end >= earliest and (not named or named[-1].start < last.end):
            return last.skills
        return _skills_of(named)

    def _save_before(self, dc: re.Match[str], line: str) -> tuple[str, ...]:
        """The save that an earlier sentence names, as in “… make a Will save. The save DC is 14”.

        A stat block's spells name no save, and so are no checks.
        """
        named = self._named_before(dc.start(), dc.start() - len(line))
        if named and named[-1].rolled and is_save(named[-1].skills[0]):
            return _skills_of(named)
        return ()


def find_block_checks(text: str) -> list[WrittenCheck]:
    """A stat block’s DCs, without those that only seem to belong to a save that was named before them."""
    return [check for check in find_checks(text) if not _NO_SAVE.search(text, max(0, check.start - 12), check.start)]
