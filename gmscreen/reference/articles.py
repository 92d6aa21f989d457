"""The articles of the reference panel."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

import msgspec

from gmscreen import names
from gmscreen.folders import ASSETS
from gmscreen.formatting import amount, signed
from gmscreen.reference import skills
from gmscreen.rules.book import Row
from gmscreen.rules.cells import shown
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import family

_BLANK = re.compile(r"\{(\+?)([\w-]+)\.([^.}]+)(?:\.(\d))?\}")
_GROUP_ARTICLES = {"Mobility": "mobility", "Social": "attitude", "Investigation": "investigation"}
_OWN_SKILL = "A skill of this campaign's own."


class Article(Record, frozen=True):
    """`text` is plain paragraphs with a blank line between. `rows` are the rules that it rests on."""

    key: str
    title: str
    rule: str
    text: str
    rows: tuple[Row, ...] = ()


class _Draft(Record, frozen=True):
    title: str
    rule: str
    text: str
    rows: tuple[str, ...] = ()


class _Written(Record, frozen=True):
    article: Mapping[str, _Draft]
    skill: Mapping[str, str]
    see: Mapping[str, tuple[str, ...]]


@lru_cache(maxsize=4)
def articles(rules: RuleSet) -> tuple[Article, ...]:
    """The rules in their order, then the skills by name. A specialty is under its skill."""
    written = _written(rules.name)
    general = {key: _filled(rules, key, draft) for key, draft in written.article.items()}
    listed = sorted(rules.book.names("skill"), key=names.fold)
    return (*general.values(), *(_skill(rules, name, written, general) for name in listed))


def search(rules: RuleSet, text: str) -> list[Article]:
    """The articles in which each typed word starts a word, those that have them in the title or rule id first."""
    wanted = names.fold(text).split()

    def holds(*parts: str) -> bool:
        words = names.fold(" ".join(parts)).split()
        return all(_found(word, words) for word in wanted)

    found = [article for article in articles(rules) if holds(article.title, article.rule, article.text)]
    return sorted(found, key=lambda article: (not holds(article.title), not holds(article.title, article.rule)))


def about(rules: RuleSet, subject: str) -> Article | None:
    """The article for a skill, an ability, or an article's key such as "hiding"."""
    by_key = {article.key: article for article in articles(rules)}
    if subject in by_key:
        return by_key[subject]
    if subject.lower() in ABILITY_WORDS:
        return by_key["abilities"]
    if rules.skill(subject).group == "Save":
        return by_key["travel"]
    # Hide is Stealth to the rules, and Knowledge (arcana) is Knowledge.
    keys = (_skill_key(name) for name in (subject, family(rules.skill(subject).name)))
    return next((by_key[key] for key in keys if key in by_key), None)


def _found(word: str, words: list[str]) -> bool:
    # Or else G1 would find G10 to G18.
    return word in words if word[-1].isdigit() else any(other.startswith(word) for other in words)


@cache
def _written(rule_set: str) -> _Written:
    text = (ASSETS / "reference" / f"{rule_set}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Written)


def _filled(rules: RuleSet, key: str, draft: _Draft) -> Article:
    def value(blank: re.Match[str]) -> str:
        cell = rules.book.cells(blank[2], blank[3])[int(blank[4] or 1) - 1]
        if isinstance(cell, bool | str):
            return shown(cell)
        return signed(int(cell)) if blank[1] else amount(cell)

    quoted = (f"{blank[2]}.{blank[3]}" for blank in _BLANK.finditer(draft.text))
    rows = _once(row for name in (*draft.rows, *quoted) for row in _named(rules, name))
    return Article(key, draft.title, draft.rule, _BLANK.sub(value, draft.text), rows)


def _named(rules: RuleSet, name: str) -> Iterator[Row]:
    table, _, row = name.partition(".")
    rows = rules.book.tables[table].rows
    yield from [rows[row]] if row else rows.values()


def _once(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple({row.key: row for row in rows}.values())


def _skill_key(name: str) -> str:
    return f"skill.{names.typed(name)}"


def _skill(rules: RuleSet, name: str, written: _Written, general: Mapping[str, Article]) -> Article:
    keys = (_GROUP_ARTICLES.get(rules.skill(name).group, ""), *written.see.get(name, ()))
    related = [general[key] for key in keys if key in general]
    paragraphs = (
        written.skill.get(name, _OWN_SKILL),
        " ".join(skills.facts(rules, name)),
        " ".join(skills.bonuses(rules, name)),
        f"See {names.listed(f'“{article.title}”' for article in related)}." if related else "",
    )
    ids = ", ".join(article.rule for article in related) or rules.book.tables["skill"].rule
    rule = ", ".join(sorted(set(ids.split(", ")), key=lambda id_: (id_[0], int(id_[1:]))))
    return Article(_skill_key(name), name, rule, "\n\n".join(filter(None, paragraphs)), _once(skills.rows(rules, name)))
