"""Free dice expressions, such as 4d6kh3+2."""

import re
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.names import plain_minus, tidy
from gmscreen.rules.record import Record

if TYPE_CHECKING:
    from lark import Lark

# Terms joined by + or -. Each is a number, or dice such as d20, d%, 4d6kh3 (keep the highest 3), 4d6dl (drop the
# lowest), d20min10 (no die counts for less), 2d6ro<3 (roll a 1 or a 2 again, once) or d6*10.
# A part in square brackets is None in the parsed tree when it is left out.
# The labels, such as [Stealth], are skipped.
_GRAMMAR = r"""
    start: first term*
    first: [SIGN] _body
    term: (SIGN | TWO_SIGNS) _body
    _body: dice | NUMBER
    dice: [NUMBER] "d" (NUMBER | PERCENT) [REROLL] [("min" | "mi") NUMBER] [KEEP [NUMBER]] [("*" | "x" | "×") NUMBER]
    SIGN: "+" | "-"
    TWO_SIGNS.2: /[+-]\s*[+-]/
    KEEP.2: "kh" | "kl" | "dh" | "dl" | "k" | "d"
    REROLL: /ro?(<=|<|=)?[0-9]{1,9}/
    PERCENT: "%"
    NUMBER: /[0-9]{1,9}/
    %ignore /\s+/
    %ignore /\[[^\[\]]*\]/
"""
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_FIRST = re.compile(r"(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)(?P<bonus>[+-][0-9]+)?|(?P<flat>[0-9]+))(?=[+-]|$)")
_DICE = re.compile(r"(?:^|(?<=[+-]))(\d*)d(?=[\d%])")
_MULTIPLIER_FIRST = re.compile(r"(?<![\w<=%])(\d{1,9}) ?[*x×] ?(\d*d(?:\d+|%))")  # 10×2d4
_BRACKETS = re.compile(r"(^|\+) ?\((\d*d\d+) ?(?:([+-]) ?(\d{1,9}))?\) ?[*x×] ?(\d{1,9})")  # (1d4+1)×10
_SHORT_SELECTORS = {"k": "kh", "d": "dl"}


class Term(Record, frozen=True):
    """One set of like dice. 4d6kh3 has a count of 4 and 6 sides, and keeps the highest 3."""

    sign: int  # 1 if it is added, and -1 if it is taken away
    count: int
    sides: int
    keep: int
    highest: bool = True
    least: int = 1  # what a lower face counts as
    multiplier: int = 1
    # The faces that are rolled again, once. Such a term throws a spare for each die, so `count` is twice its dice.
    rerolled: tuple[int, ...] = ()

    @property
    def dice(self) -> int:
        """How many dice it has, not counting the spares of a reroll."""
        return self.count // 2 if self.rerolled else self.count

    def value(self, faces: list[int]) -> int:
        """What the term adds to the total when its dice show these faces."""
        if self.rerolled:
            pairs = zip(faces[: self.dice], faces[self.dice :], strict=True)
            faces = [spare if face in self.rerolled else face for face, spare in pairs]
        kept = sorted(faces, reverse=self.highest)[: self.keep]
        return self.sign * self.multiplier * sum(max(face, self.least) for face in kept)


class Expression(Record, frozen=True):
    """A dice expression that has been read. `constant` is the sum of its plain numbers."""

    text: str
    terms: tuple[Term, ...]
    constant: int

    @property
    def totals(self) -> range:
        """From the least that it can come to, to the most."""
        ends = [(term.value([1] * term.count), term.value([term.sides] * term.count)) for term in self.terms]
        return range(sum(map(min, ends)) + self.constant, sum(map(max, ends)) + self.constant + 1)

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        """Rolls it, and gives the total and every face, kept or not."""
        total = self.constant
        all_faces: list[int] = []
        for term in self.terms:
            faces = [dice.randint(1, term.sides) for _ in range(term.count)]
            total += term.value(faces)
            all_faces += faces
        return total, tuple(all_faces)


@cache
def _parser() -> "Lark":
    from lark import Lark  # imported on use: most evenings never need it, and it slows the start

    return Lark(_GRAMMAR, parser="lalr")


def expression(text: str) -> Expression:
    """Reads a dice expression. One that is malformed or past a limit is refused."""
    from lark import Tree, UnexpectedInput

    limits.at_most("characters in a line", len(text), limits.LINE)
    as_typed = text
    text = " ".join(plain_minus(text).lower().split())
    try:
        parts = [part for part in _parser().parse(_multipliers_last(text)).children if isinstance(part, Tree)]
    except UnexpectedInput:
        raise Refusal(f"“{text}” is not a dice expression. Write one like 2d6+1, d% or 4d6kh3.") from None
    limits.at_most("terms in a dice expression", len(parts), limits.TERMS)
    terms = []
    constant = 0
    for part in parts:
        sign_word, body = part.children
        sign = -1 if str(sign_word).count("-") == 1 else 1
        if isinstance(body, Tree):
            count, sides, reroll, *words = ["" if word is None else str(word) for word in body.children]
            terms.append(_with_reroll(_term(sign, count, sides, *words), reroll))
        else:
            limits.within("A number in a dice expression", int(body), 0, limits.AMOUNT)
            constant += sign * int(body)
    limits.at_most("dice in an expression", sum(term.count for term in terms), limits.DICE)
    reach = sum(term.count * term.sides * term.multiplier for term in terms)
    limits.within("The most that the dice can come to", reach, 0, limits.DICE * limits.SIDES)
    return Expression(_tidied(as_typed), tuple(terms), constant)


def _multipliers_last(text: str) -> str:
    """Rewrites 10×2d4 as 2d4*10, and (1d4+1)×10 as 1d4*10+10."""

    def multiplied_out(found: re.Match[str]) -> str:
        before, dice, sign, bonus, times = found.groups()
        return f"{before}{dice}*{times}" + (f"{sign}{int(bonus) * int(times)}" if bonus else "")

    return _BRACKETS.sub(multiplied_out, _MULTIPLIER_FIRST.sub(r"\2*\1", text))


def _with_reroll(term: Term, word: str) -> Term:
    """The term with the reroll that a word such as ro<3, ro<=2 or r1 asks for."""
    if not word:
        return term
    face = int(word.lstrip("ro<="))
    highest = face - 1 if "<" in word and "=" not in word else face
    limits.within(f"A face of a d{term.sides} to roll again", highest, 1, term.sides)
    lowest = 1 if "<" in word else face
    return replace(term, count=2 * term.count, rerolled=tuple(range(lowest, highest + 1)))


def with_dice_times(text: str, times: int) -> str:
    """The same expression with so many times the dice, and the same numbers: twice 1d8+2 is 2d8+2."""
    return _DICE.sub(lambda dice: f"{int(dice[1] or 1) * times}d", _multipliers_last(expression(text).text))


def with_first_times(text: str, times: int) -> str:
    """The first dice and their bonus so many times, and the rest once: twice 1d8+2+1d6 is 2d8+4+1d6."""
    text = expression(text).text
    first = _FIRST.match(text)
    if first is None:
        return text
    if first["flat"]:
        return f"{int(first['flat']) * times}{text[first.end() :]}"
    bonus = f"{int(first['bonus']) * times:+}" if first["bonus"] else ""
    return f"{int(first['count'] or 1) * times}d{first['sides']}{bonus}{text[first.end() :]}"


def _tidied(text: str) -> str:
    """The dice in lower case and without spaces, and each label as it was written."""
    tidied = ""
    for place, part in enumerate(_LABEL.split(text)):
        is_label = place % 2 == 1
        if is_label:
            tidied += f" [{tidy(part, 'A label')}]"
        else:
            tidied += "".join(plain_minus(part).lower().split())
    return tidied.strip()


def _term(
    sign: int, count_word: str, sides_word: str, least_word: str, selector: str, selected_word: str, times_word: str
) -> Term:
    """A term from its words, which for 4d6min2kh3*5 are 4, 6, 2, kh, 3 and 5. A word that was left out is empty."""
    count = int(count_word or 1)
    sides = 100 if sides_word == "%" else int(sides_word)
    limits.within("The number of dice", count, 1, limits.DICE)
    limits.within("A die's sides", sides, 1, limits.SIDES)
    least = int(least_word or 1)
    multiplier = int(times_word or 1)
    limits.within(f"The least that a d{sides} counts for", least, 1, sides)
    limits.within("A multiplier", multiplier, 1, limits.AMOUNT)
    if not selector:
        return Term(sign, count, sides, keep=count, least=least, multiplier=multiplier)
    selector = _SHORT_SELECTORS.get(selector, selector)
    selected = int(selected_word or 1)
    action = "keep" if selector in ("kh", "kl") else "drop"
    keep = selected if action == "keep" else count - selected
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count}d{sides} you cannot {action} {selected}.")
    # Dropping the lowest is keeping the highest.
    return Term(sign, count, sides, keep, highest=selector in ("kh", "dl"), least=least, multiplier=multiplier)
