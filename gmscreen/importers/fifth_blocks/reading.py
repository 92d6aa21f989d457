"""Reading a text of fifth-edition stat blocks, into a character for each."""

import re

from gmscreen import limits
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING
from gmscreen.importers.draft import CharacterDraft, finish
from gmscreen.importers.fifth_blocks.entries import ARMOR, HIT_POINTS, INITIATIVE, SPEED
from gmscreen.importers.fifth_blocks.obsidian import FENCE, with_fences_written_out
from gmscreen.importers.fifth_blocks.paragraphs import read_paragraphs
from gmscreen.importers.fifth_blocks.particulars import read_defence_lines, read_particulars
from gmscreen.importers.fifth_blocks.plain import BOX_END, NAME_END, plain_text, without_marks
from gmscreen.importers.fifth_blocks.totals import read_saves, read_senses, read_skills
from gmscreen.importers.fifth_powers import read_repertoire
from gmscreen.importers.reading import CharactersRead, Progress, quoted
from gmscreen.importers.splitting.fifth import FifthBlock, fifth_blocks
from gmscreen.rules.ruleset import RuleSet

# Quick looks, which spare other texts the whole reading.
_MAY_HOLD_BLOCK = re.compile(r"passive\s+perception|hit\spoints|\bhp\b")
_DATA_START = re.compile(r"\s*+(?:\[\s*+)*+\{\s*+\"|\s*+<\?xml|\s*+<character\b")
# What the SRD 5.1's PDF has for a space and for a hyphen.
_PDF_WORD_GAP = re.compile(r" ?\t[\r\n] \xa0 ?")
_PDF_HYPHEN = re.compile(" ?-\N{SOFT HYPHEN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}?")
_PAGE_HEADER = re.compile(
    r"^(?:\d{1,3}\n)?(?:Not for resale\..*|System Reference Document [\d. ]+)\n(?:\d{1,3}\n)?", re.MULTILINE
)
_FIGURES = {"armor": ARMOR, "hp": HIT_POINTS, "speed": SPEED, "initiative": INITIATIVE}
_NEEDED_FIGURES = {"armor": "armor class", "hp": "hit points", "speed": "walking speed"}
_FORMULA = re.compile(r" ?(?:\+|plus\b|times\b|[x×] |per\b|for each\b)")
_METRES = re.compile(r"(?:[.,](\d))? ?(?:m|met(?:er|re)s?)\b")
_METRES_A_SQUARE = 1.5
_POWERS_START = re.compile(
    rf"^#* ?(?:Actions|ACTIONS|Traits|TRAITS)$|^.*{NAME_END}"
    r"|^(?!Speed|Senses|Languages? )[A-Z][A-Za-z ]{2,30}(?:\([^()\n]*\))?\. [A-Z][a-z]* [a-z]",
    re.MULTILINE,
)
_HEAD_END = re.compile(r"^(?:#* ?(?:Actions|Traits)$|Challenge\b.*\n(?!\n?Init))", re.IGNORECASE | re.MULTILINE)


def read_fifth_blocks(text: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads every fifth-edition block in the text. None if it has none."""
    if "\xa0" in text or "\N{SOFT HYPHEN}" in text:
        text = _PDF_HYPHEN.sub("-", _PDF_WORD_GAP.sub(" ", text))
    text = re.sub(r"\r\n?", "\n", text)
    if _DATA_START.match(text) or not (_MAY_HOLD_BLOCK.search(text.lower()) or FENCE.search(text)):
        return None
    warnings: list[str] = []
    text = plain_text(with_fences_written_out(text, warnings))
    blocks = fifth_blocks(text)
    if not blocks:
        return finish([], warnings) if warnings else None
    if preamble := without_marks(text[: blocks[0].title.start]):
        warnings.insert(0, f"{PREAMBLE_WARNING}: {quoted(preamble)}.")
    drafts = []
    for place, block in enumerate(blocks):
        progress(place, len(blocks))
        if not block.is_fifth:
            warnings.append(f"{quoted(block.title.name)} is left out: it seems of another edition. Import it alone.")
            continue
        drafts.append(read_block(block, rules))
    return finish(drafts, warnings)


def text_around_blocks(text: str) -> str | None:
    """The plain text that stands outside the fifth-edition blocks. None if there are none."""
    text = plain_text(with_fences_written_out(text, []))
    blocks = fifth_blocks(text)
    if not blocks:
        return None
    starts = [0, *(block.end for block in blocks)]
    ends = [*(block.title.start for block in blocks), len(text)]
    return "\n\n".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def read_block(block: FifthBlock, rules: RuleSet) -> CharacterDraft:
    draft = CharacterDraft(block.title.name, rules)
    if block.title.is_doubtful:
        draft.warn("the name does not stand where a block has it, so check it.")
    if block.title.size:
        draft.fields["size"] = block.title.size
    if block.scores:
        for ability, score in block.scores.scores.items():
            draft.set_score(ability, score)
    draft.warn_of_missing_scores()
    _read_figures(block.figures, draft)
    read_skills(block.figures, draft)
    read_saves(block.figures, block.scores, draft)
    read_senses(block.figures, draft)
    _read_powers(block, draft)
    draft.keep_block(without_marks(block.text))
    return draft


def _read_powers(block: FifthBlock, draft: CharacterDraft) -> None:
    start = max(block.text.find(block.figures[:40]), 0)
    body = _PAGE_HEADER.sub("", block.text[start : start + limits.TEXT].replace(BOX_END, ""))
    paragraphs = read_paragraphs(body)
    head_end = _POWERS_START.search(body)
    head = body[: head_end.start()] if head_end else body
    title = block.text[:start].replace(block.title.name, "", 1)
    draft.particulars = read_particulars(title, title + head)
    draft.repertoire, warnings = read_repertoire(paragraphs, read_defence_lines(head))
    draft.warnings += warnings


def _read_figures(figures: str, draft: CharacterDraft) -> None:
    """The first of each counts. Those among the actions are of something else, such as a web."""
    head = _HEAD_END.split(figures, maxsplit=1)[0]
    for field, pattern in _FIGURES.items():
        found = pattern.search(head)
        if not found:
            if field in _NEEDED_FIGURES:
                draft.warn(f"found no {_NEEDED_FIGURES[field]}.")
            continue
        number = int(re.sub("[ ,]", "", found["number"]))
        rest = head[found.end() :].partition("\n")[0]
        if field in ("armor", "hp") and _FORMULA.match(rest):
            draft.warn(f"{quoted(found[0] + rest)} is a formula, so it is left for you to fill in.")
        elif field == "speed" and (metres := _METRES.match(rest)):
            draft.set_number(field, round(float(f"{number}.{metres[1] or 0}") / _METRES_A_SQUARE) * 5)
        else:
            draft.set_number(field, number)
