"""Text in, and a character for each stat block in it."""

import re
import unicodedata
from collections.abc import Iterator

from gmscreen import names
from gmscreen.importers.blocks import scores
from gmscreen.importers.blocks.lost_columns import separate
from gmscreen.importers.blocks.side_by_side import WIDEST, unstack
from gmscreen.importers.blocks.skill_list import begins_list, read_senses, read_skill_list
from gmscreen.importers.blocks.splitting import Block, split
from gmscreen.importers.blocks.words import SIZE, SIZE_AND_TYPE, SKILLS
from gmscreen.importers.draft import SIZES, Draft, check_count, finish
from gmscreen.importers.reading import Progress, Reading, quoted
from gmscreen.rules.ruleset import RuleSet

_TYPESET = {
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "＋": "+",
    "\u00ad": "",
    "\u200b": "",
    "\ufeff": "",
}
_SENSES_END = re.compile(r"\b(?:DEFENSE|Defense|Languages|AC|hp|HP|Speed|Fort)\b")
_FORTITUDE = re.compile(r"\bFort(?:itude)?:?\s?([-+])\s?(\d{1,9})")
_SPEED = re.compile(r"\b(?:Speed|Spd)\s?:?\s{0,2}(?:[A-Za-z]{3,6}\s)?(\d{1,9})(\s?(?:ft|feet|'|’))?")
_SIZE_FIELD = re.compile(rf"\b(?:Size|SZ):?\s(?:([{''.join(size[0] for size in SIZES)}])|({SIZE}))\b|;\s({SIZE})\b")
_FEET_A_SQUARE = 5
_LONGEST_LIST = 6_000
_MOST_HEADINGS = 20
_TOP = 200_000


def prints_scores(text: str) -> bool:
    """Whether scores stand beside their names, as in a block and never in a sheet's cells."""
    top = names.plain_minus(text[:_TOP])
    return any("\t" not in score["gap"] for run in scores.runs(top) for score in run)


def read_blocks(text: str, rules: RuleSet, progress: Progress) -> Reading | None:
    """None if nothing in the text looks like a block."""
    # A rough count, so that far too many are refused before any is read.
    check_count(len(re.findall(r"Str \d{1,3}\D{1,8}(?:Dex|Agy) \d", text)))
    warnings: list[str] = []
    text = unstack(_plain(text), warnings)
    # Finding the blocks and reading them take about as long as each other.
    blocks = split(text, lambda done, total: progress(done, 2 * total))
    drafts: list[Draft] = []
    for block in blocks:
        progress(len(text) + block.title.start, 2 * len(text))
        if _is_table(text, block):
            drafts += _read_table(text, block, rules)
        elif draft := _read(text, block, rules, warnings):
            drafts.append(draft)
    if blocks and (lead := text[: blocks[0].title.start].strip()):
        warnings.insert(0, f"The text before the first block is left out: {quoted(lead)}.")
    return finish(drafts, warnings) if blocks else None


def _plain(text: str) -> str:
    text = names.plain_minus(unicodedata.normalize("NFC", text))
    text = re.sub("\u00ad\\s?|\\*\\*(?=[A-Z\\s])(?<![\\d)]\\*\\*)", "", text)
    for typeset, plain in _TYPESET.items():
        text = text.replace(typeset, plain)
    lines = [_spaced(line) for line in text.splitlines()]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def _spaced(line: str) -> str:
    cells = line.split("\t") if "\t" in line else re.split(r" {3,}", line)
    return "\t".join(" ".join(cell.split()) for cell in cells) if line.strip() else ""


def _is_table(text: str, block: Block) -> bool:
    runs = block.runs
    return 2 <= len(runs) <= WIDEST and not text[runs[0][-1].end() : runs[1][0].start()].strip(" \n\t,;|")


def _read_table(text: str, block: Block, rules: RuleSet) -> Iterator[Draft]:
    runs = [text[run[0].start() : run[-1].end()] for run in block.runs]
    table = text[block.title.start : min(block.end, block.title.start + WIDEST * _LONGEST_LIST)]
    for name, body in separate(block.title.name, table, runs):
        draft = Draft(name, rules)
        draft.warn("the table had lost its columns, so check the name and skills. The speed is left out.")
        scores.read_scores(next(scores.runs(body), []), draft)
        if _read_skills(body, 0, draft):
            draft.gives |= {"skills", "conditionals"}
        else:
            draft.warn("no list of skills could be told from the others'.")
        _read_fields(body, block.layout, draft)
        yield draft


def _read(text: str, block: Block, rules: RuleSet, warnings: list[str]) -> Draft | None:
    draft = Draft(block.title.name, rules)
    runs = block.runs
    body = text[block.title.start : block.end]
    scores_at = runs[0][0].start() - block.title.start if runs else len(body)
    listed = _read_skills(body, scores_at, draft)
    _read_senses(text, block, draft)
    if not runs and not draft.skills:
        warnings.append(f"{quoted(draft.name)} is left out: it starts like a stat block, but has no scores or skills.")
        return None
    if block.title.guessed and block.title.name:
        draft.warn("no line break marks where the name begins, so check it.")
    if not listed and (block.layout != "init" or not draft.skills) and block.layout != "level":
        draft.warn("no list of skills was found.")
    scores.read_scores(runs[0] if runs else [], draft)
    for run in runs[1:]:
        draft.warn(f"a second set of scores is left out: {quoted(text[run[0].start() : run[-1].end()])}.")
    _read_fields(body[len(block.title.name) :], block.layout, draft)
    draft.gives |= {"skills", "conditionals"}
    return draft


def _read_skills(body: str, scores_at: int, draft: Draft) -> bool:
    """The list nearest after the scores is the block's own. Tactics may give another before them."""
    labels = [label.end() for label in SKILLS.finditer(body)]
    after, before = [at for at in labels if at > scores_at], [at for at in labels if at <= scores_at]
    for at in (*after[:_MOST_HEADINGS], *before[::-1][:_MOST_HEADINGS]):
        end = min(at + _LONGEST_LIST, scores_at if at <= scores_at else len(body))
        if begins_list(body[at:end], draft):
            read_skill_list(body[at:end], draft)
            return True
    if labels:
        draft.unread("the skills", body[labels[0] : labels[0] + 200].strip().partition("\n")[0])
    return bool(labels)


def _read_senses(text: str, block: Block, draft: Draft) -> None:
    if block.layout == "level":
        start = block.landmarks[0].end
        top = text[start : min(start + 400, block.end)].partition("Skills")[0]
    elif init := next((landmark for landmark in block.landmarks if landmark.kind == "init"), None):
        top = _SENSES_END.split(text[init.end : min(init.end + 500, block.end)], maxsplit=1)[0]
        top = re.split(r"\b(?:Skills|Aura)\b", top, maxsplit=1)[0]
    else:
        return
    read_senses(top, draft)


def _read_fields(body: str, layout: str, draft: Draft) -> None:
    if size := SIZE_AND_TYPE.search(body, 0, 500):
        draft.fields["size"] = next((name for name in SIZES if name.lower() == size["size"].lower()), "Medium")
    elif size := _SIZE_FIELD.search(body, 0, 500):
        draft.fields["size"] = next(name for name in SIZES if name.startswith(size[1] or size[2] or size[3]))
    if speed := _SPEED.search(body):
        draft.number("speed", int(speed[1]) * (_FEET_A_SQUARE if layout == "level" and not speed[2] else 1))
    # In 4e Fortitude is a defence, and nothing that is rolled.
    if layout != "level" and (save := _FORTITUDE.search(body)):
        draft.number("fortitude", int(save[1] + save[2]))
