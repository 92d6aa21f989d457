"""Obsidian's fenced `statblock` of YAML, written out as the block that it shows."""

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from gmscreen.importers.fifth_blocks.entries import DECIMAL_CHALLENGES
from gmscreen.importers.fifth_blocks.plain import BOX_END, NAME_END
from gmscreen.importers.reading import quoted
from gmscreen.rules.sheet import ABILITIES

FENCE = re.compile(
    r"^[> \t]{0,12}(?:`{3,}|~{3,}) ?statblock[ \t\r]*\n"
    r"(?P<yaml>(?:(?![> \t]{0,12}(?:`{3,}|~{3,})[ \t\r]*$).*+(?:\n|\Z))*+).*",
    re.MULTILINE,
)
_KEY = re.compile(r"^(?=[\"']?\w[\w -]*\+?[\"']?:)", re.MULTILINE)
_LABELS_ABOVE = {"ac": "Armor Class", "hp": "Hit Points", "speed": "Speed", "initiative": "Initiative"}
_LABELS_BELOW = {
    "damage_vulnerabilities": "Damage Vulnerabilities",
    "damage_resistances": "Damage Resistances",
    "damage_immunities": "Damage Immunities",
    "condition_immunities": "Condition Immunities",
    "senses": "Senses",
    "languages": "Languages",
    "cr": "Challenge",
}
_SECTIONS = (
    *("traits", "spells", "actions", "bonus_actions", "reactions"),
    *("legendary_actions", "mythic_actions", "lair_actions", "regional_effects"),
)
_FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\n(?P<yaml>.*?)^---[ \t]*$", re.MULTILINE | re.DOTALL)
_IS_CREATURE = re.compile(r"^statblock: *[\"']?true", re.MULTILINE | re.IGNORECASE)
_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")
_PLAIN_VALUE = re.compile(r' +(?:(?:!!int )?"([^"\\\n]+)"|(\w[\w ,.()/+-]*+))\s*')
# The commonest fault of a block typed by hand is a colon or an asterisk in a text that has no quotes.
_UNQUOTED_TEXT = re.compile(r"^([- ]++(?:name|desc): ++)([^\"'|>\n].*)", re.MULTILINE)
_NULLS = ("", "~", "null")
_DEEPEST = 5
_DEEPEST_BRACKETS = 50
_LONGEST_VALUE = 50_000


def with_fences_written_out(text: str, warnings: list[str]) -> str:
    """A creature in the note's front matter is written out too, in place of a fence that only points to it."""
    if "statblock" not in text.lower():
        return text
    front = _FRONT_MATTER.match(text)
    if not front or not _IS_CREATURE.search(front["yaml"]):
        return FENCE.sub(lambda fence: _block_for(fence["yaml"], warnings), text)
    block = _block_for(front["yaml"], warnings)
    rest = text[front.end() :]
    return block + FENCE.sub(lambda fence: _block_for(fence["yaml"], warnings) if "stats" in fence[0] else "", rest)


def _block_for(source: str, warnings: list[str]) -> str:
    if _nesting(source) > _DEEPEST_BRACKETS:
        warnings.append(f"The statblock {quoted(source)} is left out: it is nested more than {_DEEPEST_BRACKETS} deep.")
        return ""
    fields = _fields(source)
    base = _words(fields.get("monster") or fields.get("creature") or fields.get("extends"))
    name = _words(fields.get("name")) or base
    stats = fields.get("stats")
    if not isinstance(stats, list) or len(stats) != len(ABILITIES):
        reason = "points to Obsidian's bestiary" if base else "has no list of six scores under “stats”"
        warnings.append(f"The statblock {quoted(name or source)} is left out: it {reason}.")
        return ""
    if base:
        warnings.append(f"{name}: what it takes from {quoted(base)} in Obsidian's bestiary is left out.")
    kind = f"{_words(fields.get('size'))} {_words(fields.get('type')).lower()}".strip()
    lines = [f"## {name or 'Unnamed'}"]
    if fields.get("size"):
        lines.append(f"{kind}, {_words(fields.get('alignment'))}".strip(", "))
    for key in ("initiative", "modifier"):
        if _WHOLE.fullmatch(bonus := _words(fields.get(key))):
            fields["initiative"] = f"{int(bonus):+}"
    if fields.get("ac") and fields.get("ac_class"):
        fields["ac"] = f"{_words(fields['ac'])} ({_words(fields['ac_class'])})"
    fields["cr"] = DECIMAL_CHALLENGES.get(_words(fields.get("cr")), fields.get("cr"))
    if fields.get("hp") and fields.get("hit_dice"):
        fields["hp"] = f"{_words(fields['hp'])} ({_words(fields['hit_dice'])})"
    lines += _labelled(fields, _LABELS_ABOVE)
    lines += ["\t".join(ABILITIES).upper(), "\t".join(_score(score) for score in stats)]
    for key, label in (("saves", "Saving Throws"), ("skillsaves" if fields.get("skillsaves") else "skills", "Skills")):
        if totals := ", ".join(_totals(fields.get(key))):
            lines.append(f"{label} {totals}")
    lines += _labelled(fields, _LABELS_BELOW)
    for key in _SECTIONS:
        if isinstance(faulty := fields.get(key), str) and faulty.startswith(("-", "[")):
            warnings.append(f"{name}: the YAML under “{key}” is faulty, so check what was read of it.")
        if entries := [*_entries(fields.get(key)), *_entries(fields.get(f"{key}+"))]:
            preamble = _entries(fields.get(key.replace("_actions", "_description"))) if "_actions" in key else []
            lines += ["", f"### {key.replace('_', ' ').title()}"]
            lines += [f"{_feature(entry)}\n" for entry in (*preamble, *entries)]
    return "\n".join(["", *lines, BOX_END, ""])


def _entries(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def _nesting(source: str) -> int:
    """How deep the brackets go. PyYAML takes seconds over a few thousand, so they are counted before it is asked."""
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", source)), default=0)


def _fields(source: str) -> dict[str, object]:
    """The YAML's values by key. Each is loaded alone, so that one faulty value stays as text and spoils no other."""
    if ">" in source:
        source = re.sub(r"^(?:> ?)+", "", source, flags=re.MULTILINE)
    source = source.expandtabs(4)
    if source[:1].isspace():
        source = textwrap.dedent(source)
    fields: dict[str, object] = {}
    for entry in _KEY.split(source)[1:]:
        key, _, text = entry.partition(":")
        key = key.strip("\"'").lower()
        value = _loaded(text)
        if key.rstrip("+") in _SECTIONS and isinstance(value, str):
            value = _loaded(_UNQUOTED_TEXT.sub(lambda line: line[1] + json.dumps(line[2], ensure_ascii=False), text))
        fields[key] = None if value in _NULLS else value
    return fields


def _loaded(text: str) -> object:
    """What follows a key, with every scalar as text and its tags ignored. If it is faulty, it is the text itself."""
    import yaml

    if plain := _PLAIN_VALUE.fullmatch(text):
        return plain[1] or plain[2]
    # libyaml is some ten times as fast, and is missing from a few builds.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    with suppress(yaml.YAMLError, ValueError):
        if len(text) < _LONGEST_VALUE:
            return _built(yaml.parse(f"value:{text}", loader))
    return text.strip()


def _built(events: Iterator[object]) -> object:
    """The value of a document's one key. An alias can stand for gigabytes, so it is an error, as is deep nesting."""
    import yaml

    open_lists: list[list[object]] = [[]]
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            open_lists[-1].append(event.value)
            continue
        if isinstance(event, yaml.CollectionStartEvent):
            open_lists.append([])
        elif isinstance(event, yaml.CollectionEndEvent):
            items = open_lists.pop()
            if len(open_lists) == 1:
                return items[1]
            is_list = isinstance(event, yaml.SequenceEndEvent)
            open_lists[-1].append(items if is_list else dict(zip(map(_words, items[::2]), items[1::2], strict=True)))
        if isinstance(event, yaml.AliasEvent) or len(open_lists) > _DEEPEST_BRACKETS:
            break
    raise ValueError("not a plain value")


def _labelled(fields: dict[str, object], labels: dict[str, str]) -> list[str]:
    return [f"{label} {_words(fields[key])}" for key, label in labels.items() if _words(fields.get(key))]


def _score(score: object) -> str:
    text = _words(score)
    return f"{text} ({(int(text) - 10) // 2:+})" if _WHOLE.fullmatch(text) else text


def _totals(value: object) -> Iterator[str]:
    """“Stealth +4” for each of `stealth: 4`, or of `name: Stealth` with `desc: +4`."""
    for entry in value if isinstance(value, list) else [value]:
        if not isinstance(entry, dict):
            yield _words(entry)
            continue
        totals = {entry["name"]: entry.get("desc")} if "name" in entry else entry
        for name, total in totals.items():
            number = _words(total)
            yield f"{_words(name).replace('_', ' ').title()} {'+' if number[:1].isdigit() else ''}{number}"


def _feature(entry: object) -> str:
    if isinstance(entry, dict) and "name" in entry:
        return _named(entry["name"], entry.get("desc"))
    if isinstance(entry, list) and entry:
        return _named(entry[0], entry[1:])
    return _words(entry)


def _named(name: object, text: object) -> str:
    title = _words(name).rstrip(".,:")
    return f"{title}{NAME_END}. {_words(text)}" if title else _words(text)


def _words(value: object, depth: int = 0) -> str:
    if value is None or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        return ", ".join(_words(each, depth + 1) for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_words(each, depth + 1)}" for key, each in value.items())
    return " ".join(str(value).split())
