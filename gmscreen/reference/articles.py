"""The articles of the reference panel."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import msgspec

from gmscreen import names
from gmscreen.folders import ASSETS
from gmscreen.formatting import amount, signed
from gmscreen.rules import skill_notes
from gmscreen.rules.book import Row
from gmscreen.rules.cells import shown
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import family

# A blank in an article's text, which is filled with a cell of the rules in force: {table.row}.
# {+table.row} writes the number with its sign, and {table.row.2} takes the row's second cell.
_BLANK = re.compile(r"\{(?P<signed>\+?)(?P<table>[\w-]+)\.(?P<row>[^.}]+)(?:\.(?P<column>\d))?\}")
# The article that every skill of a group refers to.
_GROUP_ARTICLES = {"Mobility": "mobility", "Social": "attitude", "Investigation": "investigation"}
_OWN_SKILL = "A skill of this campaign's own."


class Article(Record, frozen=True):
    """One page of the reference, with the campaign's own numbers in it."""

    key: str
    title: str
    rule: str  # the ids of the rules that it explains, such as “G1, G2”
    text: str  # plain paragraphs, with a blank line between
    rows: tuple[Row, ...] = ()  # the rows of the rule tables that it rests on


class _Draft(Record, frozen=True):
    """An article as it is written, with blanks in its text."""

    title: str
    rule: str
    text: str
    rows: tuple[str, ...] = ()  # each is table.row, or the name of a whole table


class _ReferenceFile(Record, frozen=True):
    """A rule set's file in assets/reference."""

    article: Mapping[str, _Draft]
    skill: Mapping[str, str]  # each skill's opening paragraph
    see: Mapping[str, tuple[str, ...]]  # the keys of the articles that a skill refers to


@lru_cache(maxsize=4)
def articles(rules: RuleSet) -> tuple[Article, ...]:
    """Every article: the rules in their order, then the skills by name. A specialty is under its skill."""
    file = _reference_file(rules.name)
    general = {key: _rule_article(rules, key, draft) for key, draft in file.article.items()}
    skill_names = sorted(rules.book.names("skill"), key=names.fold)
    on_skills = [_skill_article(rules, name, file, general) for name in skill_names]
    return (*general.values(), *on_skills)


def search(rules: RuleSet, text: str) -> list[Article]:
    """The articles in which each typed word starts a word, those that have them in the title or rule id first."""
    wanted = names.fold(text).split()
    by_title = []
    by_rule = []
    by_text = []
    for article in articles(rules):
        if _has_all(wanted, article.title):
            by_title.append(article)
        elif _has_all(wanted, article.title, article.rule):
            by_rule.append(article)
        elif _has_all(wanted, article.title, article.rule, article.text):
            by_text.append(article)
    return by_title + by_rule + by_text


def about(rules: RuleSet, subject: str) -> Article | None:
    """The article for a skill, an ability, or an article's key such as "hiding"."""
    by_key = {article.key: article for article in articles(rules)}
    if subject in by_key:
        return by_key[subject]
    if subject.lower() in ABILITY_WORDS:
        return by_key["abilities"]
    skill = rules.skill(subject)
    if skill.group == "Save":
        return by_key.get("saves") or by_key["checks"]
    if _skill_key(subject) in by_key:
        return by_key[_skill_key(subject)]
    # The rules may know it by another name, as Stealth for Hide. A specialty is under its skill.
    return by_key.get(_skill_key(family(skill.name)))


def _has_all(wanted: list[str], *texts: str) -> bool:
    words = names.fold(" ".join(texts)).split()
    return all(_has(words, each) for each in wanted)


def _has(words: list[str], wanted: str) -> bool:
    # A word that ends in a digit must be there whole, or else G1 would find G10 to G18.
    if wanted[-1].isdigit():
        return wanted in words
    return any(word.startswith(wanted) for word in words)


@cache
def _reference_file(rule_set: str) -> _ReferenceFile:
    text = (ASSETS / "reference" / f"{rule_set}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _ReferenceFile)


def _rule_article(rules: RuleSet, key: str, draft: _Draft) -> Article:
    """A draft with its blanks filled. It rests on the rows that it lists, and on those that it quotes."""
    rows: list[Row] = []
    for name in draft.rows:
        rows += _rows_named(rules, name)
    for blank in _BLANK.finditer(draft.text):
        rows.append(rules.book.tables[blank["table"]].rows[blank["row"]])
    text = _BLANK.sub(lambda blank: _filling(rules, blank), draft.text)
    return Article(key, draft.title, draft.rule, text, _without_repeats(rows))


def _filling(rules: RuleSet, blank: re.Match[str]) -> str:
    column = int(blank["column"] or 1)
    cell = rules.book.cells(blank["table"], blank["row"])[column - 1]
    if isinstance(cell, bool | str):
        return shown(cell)
    if blank["signed"]:
        return signed(int(cell))
    return amount(cell)


def _rows_named(rules: RuleSet, name: str) -> list[Row]:
    table, _, row = name.partition(".")
    rows = rules.book.tables[table].rows
    return [rows[row]] if row else list(rows.values())


def _without_repeats(rows: Iterable[Row]) -> tuple[Row, ...]:
    by_key = {row.key: row for row in rows}
    return tuple(by_key.values())


def _skill_key(name: str) -> str:
    return f"skill.{names.typed(name)}"


def _skill_article(rules: RuleSet, name: str, file: _ReferenceFile, general: Mapping[str, Article]) -> Article:
    """A skill's own paragraph, what the tables say of it, and the `general` articles to see as well."""
    group_article = _GROUP_ARTICLES.get(rules.skill(name).group, "")
    related = [general[key] for key in (group_article, *file.see.get(name, ())) if key in general]
    paragraphs = [
        file.skill.get(name, _OWN_SKILL),
        " ".join(skill_notes.facts(rules, name)),
        " ".join(skill_notes.bonuses(rules, name)),
    ]
    if related:
        titles = [f"“{article.title}”" for article in related]
        paragraphs.append(f"See {names.listed(titles)}.")
    text = "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
    rule_ids = ", ".join(article.rule for article in related) or rules.book.tables["skill"].rule
    rule = ", ".join(sorted(set(rule_ids.split(", ")), key=_rule_order))
    return Article(_skill_key(name), name, rule, text, _without_repeats(skill_notes.rows(rules, name)))


def _rule_order(rule_id: str) -> tuple[str, int]:
    """Sorts by letter and then by number, so that G2 comes before G10."""
    return rule_id[0], int(rule_id[1:])
