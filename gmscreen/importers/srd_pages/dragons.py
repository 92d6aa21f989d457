"""The true dragons of an SRD page. Each variety has two tables with a row for each age, and each age is a creature.

The dice of their natural weapons come from a third table, by size, which all the varieties share.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.older_powers.words import DICE, damage_type
from gmscreen.importers.srd_pages.creatures import PageCreature
from gmscreen.importers.srd_pages.page import PagePiece

_Row = dict[str, str]  # by the letters of each column's heading, in lower case

_SIZES = {size[0]: size for size in ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal")}
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_SECONDARY = -5
# The column, the words in a full attack, the bonus to hit, and how many halves of the Strength bonus it deals.
_WEAPONS = (
    ("bite", "Bite", 0, 2),
    ("claws", "2 claws", _SECONDARY, 1),
    ("wings", "2 wings", _SECONDARY, 1),
    ("tailslap", "tail slap", _SECONDARY, 3),
)
_SHAPE_OF_BREATH = re.compile(r"Breath Weapon[^.]{0,120}?\b((?:line|cone) of [^.,]{1,40}?)(?: and |[.,])")
_DICE_AND_DC = re.compile(rf"({DICE}) ?\((\d{{1,2}})\)")
_REDUCTION = re.compile(r"DR \d")
_ABILITY = re.compile(r"[A-Z][\w -]{2,40} \((?:Ex|Su|Sp)\)")
_MOST_AGES = 20
_LONGEST_SECTION = 200  # pieces


class _Variety(NamedTuple):
    name: str
    ages: list[_Row]
    abilities: list[_Row]
    prose: list[str]


def page_dragons(pieces: list[PagePiece], warnings: list[str]) -> Iterator[PageCreature]:
    weapons = {row["size"]: row for piece in pieces for row in _rows(piece, "size", "bite")}
    for variety in _varieties(pieces):
        if not variety.abilities or _ages(variety.ages) != _ages(variety.abilities):
            warnings.append(f"{variety.name}: left out, since its two tables by age do not match.")
            continue
        if not weapons:
            warnings.append(f"{variety.name}: the page has no table of damage by size, so its attacks have no dice.")
        warnings.append(f"{variety.name}: its skills, feats, spells and any second breath are left to you.")
        for place, age in enumerate(variety.ages):
            name = f"{age['age'].title()} {variety.name}"
            try:
                yield PageCreature(name, "\n".join((name, *_block(variety, place, weapons))))
            except (KeyError, ValueError):
                warnings.append(f"{name}: left out, since its row of the tables by age could not be read.")


def _letters(words: str) -> str:
    return re.sub(r"[^a-z]", "", words.lower().partition("(")[0])


def _rows(piece: PagePiece, first: str, other: str) -> list[_Row]:
    """The rows of a table that has these two columns, without its title and its footnotes."""
    for place, row in enumerate(piece.rows[:3]):
        columns = [_letters(cell) for cell in row]
        if columns[:1] == [first] and other in columns:
            body = (each for each in piece.rows[place + 1 :] if len(set(each)) > 1)
            return [dict(zip(columns, each, strict=False)) for each in body][:_MOST_AGES]
    return []


def _ages(rows: list[_Row]) -> list[str]:
    return [_letters(row["age"]) for row in rows]


def _varieties(pieces: list[PagePiece]) -> Iterator[_Variety]:
    start = 0
    for place, piece in enumerate(pieces):
        if piece.heading:
            start = place
        elif ages := _rows(piece, "age", "hitdice"):
            section = list(_section(pieces, start))
            abilities = next(filter(None, (_rows(each, "age", "ac") for each in section)), [])
            prose = [each.text for each in section if each.text]
            yield _Variety(pieces[start].text or "Dragon", ages, abilities, prose)


def _section(pieces: list[PagePiece], start: int) -> Iterator[PagePiece]:
    for piece in pieces[start + 1 : start + _LONGEST_SECTION]:
        if 0 < piece.heading <= pieces[start].heading and piece.text.lower() != "combat":
            return
        yield piece


def _block(variety: _Variety, place: int, weapons: dict[str, _Row]) -> Iterator[str]:
    """One age as the lines of an ordinary block."""
    row = variety.ages[place] | variety.abilities[place]
    size = _SIZES[row["size"][:1]]
    strength = (int(row["str"]) - 10) // 2
    attacks = list(_attacks(int(row["attack"]), strength, weapons.get(size, {})))
    qualities = "; ".join(_qualities(variety.abilities[: place + 1]))
    yield f"{size} Dragon"
    yield f"Hit Dice: {row['hitdice'].replace(')', ' hp)')}"
    yield f"Initiative: {row['initiative']}"
    yield f"Speed: {row['speed']}"
    yield f"Armor Class: {row['ac']}"
    yield f"Base Attack/Grapple: {row.get('baseattackgrapple', '-')}"
    yield f"Full Attack: {' and '.join(attacks)}"
    yield f"Special Qualities: {qualities}"
    yield f"Saves: Fort {row['fortsave']}, Ref {row['refsave']}, Will {row['willsave']}"
    yield f"Abilities: {', '.join(f'{score.title()} {int(row[score])}' for score in _SCORES)}"
    yield "Skills: -"
    yield from _challenge(variety, row["age"])
    yield "Combat"
    yield from _special_attacks(variety, row)
    yield from _body_attacks(row, strength, weapons.get(size, {}))
    titles = ((line, line.partition(" (")[0].lower()) for line in variety.prose if _ABILITY.match(line))
    yield from (line for line, title in titles if title == "breath weapon" or title in qualities.lower())


def _dice(dice: str, strength: int, halves: int) -> str:
    """A penalty for Strength counts whole."""
    bonus = strength * halves // 2 if strength > 0 else strength
    return f"{dice}{bonus:+}" if bonus else dice


def _attacks(bonus: int, strength: int, dice: _Row) -> Iterator[str]:
    if not dice:
        yield f"Bite {bonus:+} melee"
    for column, words, penalty, halves in _WEAPONS:
        if re.fullmatch(DICE, dice.get(column, "")):
            yield f"{words} {bonus + penalty:+} melee ({_dice(dice[column], strength, halves)})"


def _qualities(ages: list[_Row]) -> Iterator[str]:
    """A dragon keeps what it had at each younger age, but only its latest damage reduction."""
    gained = [each.strip() for age in ages for each in age.get("specialabilities", "").split(",")]
    yield from [each for each in gained if _REDUCTION.match(each)][-1:]
    yield from (each for each in gained if _letters(each) and not _REDUCTION.match(each))
    yield "immunity to sleep and paralysis; blindsense 60 ft.; darkvision 120 ft."
    if (resistance := ages[-1].get("sr", "")).isdecimal():
        yield f"spell resistance {resistance}"
    if _letters(level := ages[-1].get("casterlevel", "")):
        yield f"casts as a sorcerer of {level} level"


def _challenge(variety: _Variety, age: str) -> Iterator[str]:
    listed = next((line for line in variety.prose if line.startswith("Challenge Rating")), "")
    for each, rating in re.findall(r"([A-Za-z][A-Za-z ]{1,20}) (\d{1,2})\b", listed):
        if names.fold(each) == names.fold(age):
            yield f"Challenge Rating: {rating}"


def _special_attacks(variety: _Variety, row: _Row) -> Iterator[str]:
    shape = _SHAPE_OF_BREATH.search(" ".join(variety.prose))
    if breath := _DICE_AND_DC.match(row.get("breathweapon", "")):
        words = shape[1] if shape else "line or cone"
        damage = " ".join(filter(None, (breath[1], damage_type(words.replace("lightning", "electricity")))))
        yield f"Breath Weapon (Su): A {words}, once every 1d4 rounds, {damage} damage, Reflex DC {breath[2]} half."
    if (dc := row.get("frightfulpresencedc", "")).isdecimal():
        yield (
            f"Frightful Presence (Ex): Will DC {dc} for those with fewer Hit Dice in a radius of 30 feet for each age. "
            "A failure lasts 4d6 rounds, and is panic at up to 4 Hit Dice and being shaken above that."
        )


def _body_attacks(row: _Row, strength: int, dice: _Row) -> Iterator[str]:
    """The crush and the tail sweep, whose DC is the breath's."""
    breath = _DICE_AND_DC.match(row.get("breathweapon", ""))
    for column, name, smaller, result in (("crush", "Crush", 3, "negates"), ("tailsweep", "Tail Sweep", 4, "half")):
        if breath and re.fullmatch(DICE, dice.get(column, "")):
            damage = f"{_dice(dice[column], strength, 3)} bludgeoning damage"
            victims = f"All within its reach that are {smaller} sizes smaller"
            yield f"{name} (Ex): {victims}, {damage}, Reflex DC {breath[2]} {result}."
