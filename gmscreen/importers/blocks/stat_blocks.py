"""Reading a text of stat blocks, into a character for each."""

import re
from collections.abc import Iterator, Sequence

from gmscreen import names
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.blocks.fields import read_fields
from gmscreen.importers.blocks.figures import (
    has_fourth_edition_defences,
    has_hit_points,
    is_minion,
    listed_level,
    read_figures,
)
from gmscreen.importers.blocks.leftovers import warn_of_leftovers
from gmscreen.importers.blocks.lost_columns import separate_creatures
from gmscreen.importers.blocks.scores import find_score_sets, joined, read_scores
from gmscreen.importers.blocks.side_by_side import MOST_CREATURES, tables_as_blocks
from gmscreen.importers.blocks.skill_list import begins_list, read_senses, read_skill_list
from gmscreen.importers.blocks.variants import variants_of
from gmscreen.importers.blocks.words import SKILLS_LABEL
from gmscreen.importers.draft import CharacterDraft, check_count, finish
from gmscreen.importers.fifth_blocks.plain import BOX_END, without_marks
from gmscreen.importers.older_powers.reading import read_older_powers
from gmscreen.importers.reading import CharactersRead, Progress, ignore_progress, quoted
from gmscreen.importers.splitting.older import OlderSpan, older_blocks
from gmscreen.importers.splitting.older_titles import PAGE_HEADER
from gmscreen.importers.splitting.splitter import LandmarkKind
from gmscreen.rules.ruleset import RuleSet

PREAMBLE_WARNING = "The text before the first block is left out"
_AFTER_SENSES = re.compile(r"\b(?:DEFENSE|Defense|Languages|AC|hp|HP|Speed|Fort|Skills|Aura)\b")
_LONGEST_SKILL_LIST = 6_000
_DESCRIPTION = re.compile(r"\n.*[.!?”]\n+\Z", re.DOTALL)
_NEXT_RUN_IN_TITLE = re.compile(r"\n\n(?=[A-Z]{4}[A-Z -]{0,40}[.(])")
_LIST_REACH = 20_000  # how far above a block a list of opponents is looked for
_LEVELS = (LandmarkKind.LEVEL_AND_ROLE, LandmarkKind.RUN_IN_LEVEL)
_MOST_SKILL_LABELS = 20
_TEXT_SEARCHED = 200_000


def has_block_scores(text: str) -> bool:
    """Whether scores stand beside their names, as in a block and never in a sheet's cells."""
    top = names.plain_minus(text[:_TEXT_SEARCHED])
    return any("\t" not in score["gap"] for found in find_score_sets(top) for score in found.scores)


def read_blocks(text: str, rules: RuleSet, progress: Progress, among_prose: bool = False) -> CharactersRead | None:
    """Reads every block in the text. None if nothing in it looks like one.

    A text `among_prose` is a book's or an adventure's, already `cleaned`, and most of it may be no block.
    """
    warnings: list[str] = []
    text = tables_as_blocks(text if among_prose else cleaned(text), warnings)
    # Finding the blocks and reading them take about as long as each other, so each is half of the progress.
    blocks = older_blocks(text, lambda done, total: progress(done, 2 * total), among_prose)
    if not blocks:
        return None
    drafts: list[CharacterDraft] = []
    for block in blocks:
        progress(len(text) + block.start, 2 * len(text))
        if _is_table_without_columns(text, block):
            drafts += _read_table_without_columns(text, block, rules)
        elif draft := _read_block(text, block, rules, warnings):
            drafts += [draft, *variants_of(draft)]
    if among_prose:  # An adventure prints a block again wherever it is needed.
        drafts = list({(draft.name, *draft.block.split()): draft for draft in drafts}.values())
    elif preamble := text[: blocks[0].start].strip():
        warnings.insert(0, f"{PREAMBLE_WARNING}: {quoted(preamble)}.")
    return finish(drafts, warnings)


def read_named_blocks(
    blocks: Sequence[tuple[str, str]], rules: RuleSet, warnings: list[str], progress: Progress
) -> list[CharacterDraft]:
    """Reads blocks that a file's markup has already told apart, each given as its name and its text."""
    check_count(len(blocks))
    drafts = []
    for place, (name, text) in enumerate(blocks):
        progress(place, len(blocks))
        if draft := _read_named_block(name, text, rules, warnings):
            drafts.append(draft)
    return drafts


def _read_named_block(name: str, text: str, rules: RuleSet, warnings: list[str]) -> CharacterDraft | None:
    text = cleaned(text)
    blocks = older_blocks(text, ignore_progress)
    if not blocks:
        warnings.append(f"{quoted(name)} is left out: its figures could not be read.")
        return None
    title = blocks[0].title._replace(name=name, start=0, is_doubtful=False)
    return _read_block(text, OlderSpan(title, blocks[0].landmarks, len(text), len(text)), rules, warnings)


def _is_table_without_columns(text: str, block: OlderSpan) -> bool:
    """Whether a block is a table that lost its tabs, and so has one set of scores right after another."""
    if not 2 <= len(block.score_sets) <= MOST_CREATURES:
        return False
    first, second, *_ = block.score_sets
    return not text[first.end : second.start].strip(" \n\t,;|")


def _read_table_without_columns(text: str, block: OlderSpan, rules: RuleSet) -> Iterator[CharacterDraft]:
    end = min(block.end, block.start + MOST_CREATURES * _LONGEST_SKILL_LIST)
    score_texts = [score_set.text for score_set in block.score_sets]
    for creature in separate_creatures(block.title.name, text[block.start : end], score_texts):
        draft = CharacterDraft(creature.name, rules)
        draft.warn("the table had lost its columns, so check the name and skills. The speed is left out.")
        read_scores(next(find_score_sets(creature.body), None), draft)
        if _read_skills(creature.body, 0, draft):
            draft.gives |= {"skills", "conditionals"}
        else:
            draft.warn("no list of skills could be told from the others'.")
        read_fields(creature.body, block.opens_with is LandmarkKind.LEVEL_AND_ROLE, draft)
        read_figures(creature.body, block.opens_with is LandmarkKind.LEVEL_AND_ROLE, draft)
        draft.keep_block(text[block.start : end])
        yield draft


def _read_block(text: str, block: OlderSpan, rules: RuleSet, warnings: list[str]) -> CharacterDraft | None:
    draft = _named_draft(block.title.name, rules)
    body = _body(text, block)
    is_short = block.opens_with is LandmarkKind.RUN_IN_LEVEL  # it prints only what a fight needs
    is_fourth_edition = is_short or block.opens_with is LandmarkKind.LEVEL_AND_ROLE or has_fourth_edition_defences(body)
    score_sets = joined(block.score_sets)
    scores = score_sets[0] if score_sets else None
    scores_start = body.find(scores.text) if scores else len(body)
    has_skills_label = _read_skills(body, scores_start, draft)
    read_senses(_senses_text(text, block), draft)
    if not scores and not draft.skills and not is_short:
        warnings.append(f"{quoted(draft.name)} is left out: it starts like a stat block, but has no scores or skills.")
        return None
    if block.title.is_doubtful and block.title.name:
        draft.warn("no line break marks where the name begins, so check it.")
    # The later layouts print no list for a creature that has only its senses.
    may_lack_list = is_fourth_edition or (block.opens_with is LandmarkKind.INITIATIVE and bool(draft.skills))
    if not has_skills_label and not may_lack_list:
        draft.warn("no list of skills was found.")
    if scores or not is_short:
        read_scores(scores, draft)
    for extra in score_sets[1:]:
        draft.warn(f"a second set of scores is left out: {quoted(extra.text)}.")
    read_fields(body[len(block.title.name) :], is_fourth_edition, draft)
    read_figures(body, is_fourth_edition, draft)
    draft.keep_block(body)
    draft.repertoire, draft.particulars, unread = read_older_powers(body, is_fourth_edition)
    draft.warnings += unread
    if len(score_sets) <= 1:  # A second set has been warned of whole, and its skills go with it.
        warn_of_leftovers(draft)
    draft.gives |= {"skills", "conditionals"}
    return draft


def _body(text: str, block: OlderSpan) -> str:
    """The block's text without the splitter's marks, or a description between its heading and its level."""
    body = text[block.start : block.end]
    first = block.landmarks[0]
    if block.title.rank and first.kind is LandmarkKind.LEVEL_AND_ROLE:
        body = _DESCRIPTION.sub("\n", text[block.start : first.start]) + text[first.start : block.end]
    if first.kind is LandmarkKind.RUN_IN_LEVEL:
        body = _NEXT_RUN_IN_TITLE.split(body, maxsplit=1)[0]
    if "#" in body or BOX_END in body:
        body = without_marks(body)
    above = text[max(0, block.start - _LIST_REACH) : block.start]
    if any(each.kind in _LEVELS for each in block.landmarks) or not has_fourth_edition_defences(body):
        return body
    return _with_level(body, listed_level(block.title.name, above))


def _with_level(body: str, level: str) -> str:
    """The block with the level and role that it does not print itself, and a minion's one hit point."""
    if not level:
        return body
    title, _, rest = body.partition("\n")
    hit_points = ["HP 1"] if is_minion(level) and not has_hit_points(body) else []
    return "\n".join([title, level, *hit_points, rest.lstrip("\n")])


def _named_draft(title: str, rules: RuleSet) -> CharacterDraft:
    header = PAGE_HEADER.match(title)
    if header is None:
        return CharacterDraft(title, rules)
    draft = CharacterDraft(title[header.end() :], rules)
    draft.warn(f"{quoted(header[0])} looks like the head of a page, so it is left out of the name.")
    return draft


def _read_skills(body: str, scores_start: int, draft: CharacterDraft) -> bool:
    """Reads the block's own list of skills, and says whether it has a Skills label at all.

    Its own is the nearest after the scores, or else the nearest before them, where tactics may give another.
    """
    starts = [label.end() for label in SKILLS_LABEL.finditer(body)]
    if not starts:
        return False
    after_scores = [start for start in starts if start > scores_start]
    before_scores = [start for start in reversed(starts) if start <= scores_start]
    for start in after_scores[:_MOST_SKILL_LABELS] + before_scores[:_MOST_SKILL_LABELS]:
        limit = len(body) if start > scores_start else scores_start
        candidate = body[start : min(start + _LONGEST_SKILL_LIST, limit)]
        if begins_list(candidate, draft.rules):
            read_skill_list(candidate, draft)
            return True
    first_line = body[starts[0] : starts[0] + 200].strip().partition("\n")[0]
    draft.warn_unreadable("the skills", first_line)
    return True


def _senses_text(text: str, block: OlderSpan) -> str:
    """The stretch at the top of a block where the later layouts print what the creature notices."""
    if block.opens_with is LandmarkKind.LEVEL_AND_ROLE:
        start = block.landmarks[0].end
        return text[start : min(start + 400, block.end)].partition("Skills")[0]
    for landmark in block.landmarks:
        if landmark.kind is LandmarkKind.INITIATIVE:
            line_so_far = text[max(block.start, landmark.start - 200) : landmark.start].rpartition("\n")[2]
            if line_so_far.startswith("Senses"):
                return line_so_far
            after_initiative = text[landmark.end : min(landmark.end + 500, block.end)]
            return _AFTER_SENSES.split(after_initiative, maxsplit=1)[0]
    return ""
