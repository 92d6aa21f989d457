"""Free dice expressions, such as 4d6kh3+2."""

from functools import cache
from random import Random
from typing import TYPE_CHECKING

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.names import plain_minus
from gmscreen.rules.record import Record

if TYPE_CHECKING:
    from lark import Lark

_GRAMMAR = r"""
    start: first term*
    first: [SIGN] _body
    term: SIGN _body
    _body: dice | NUMBER
    dice: [NUMBER] "d" (NUMBER | PERCENT) [KEEP [NUMBER]]
    SIGN: "+" | "-"
    KEEP.2: "kh" | "kl" | "dh" | "dl"
    PERCENT: "%"
    NUMBER: /[0-9]{1,9}/
    %ignore /\s+/
"""


class Term(Record, frozen=True):
    sign: int
    count: int
    sides: int
    keep: int
    highest: bool = True

    def value(self, faces: list[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.highest)[: self.keep])


class Expression(Record, frozen=True):
    text: str
    terms: tuple[Term, ...]
    constant: int

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        """The total, and every face."""
        thrown = [[dice.randint(1, term.sides) for _ in range(term.count)] for term in self.terms]
        total = self.constant + sum(term.value(faces) for term, faces in zip(self.terms, thrown, strict=True))
        return total, tuple(face for faces in thrown for face in faces)


@cache
def _parser() -> "Lark":
    from lark import Lark  # on use: most evenings never need it, and it slows the start

    return Lark(_GRAMMAR, parser="lalr")


def expression(text: str) -> Expression:
    from lark import Tree, UnexpectedInput

    limits.at_most("characters in a line", len(text), limits.LINE)
    text = " ".join(plain_minus(text).lower().split())
    try:
        parts = [part for part in _parser().parse(text).children if isinstance(part, Tree)]
    except UnexpectedInput:
        raise Refusal(f"“{text}” is not a dice expression. Write one like 2d6+1, d% or 4d6kh3.") from None
    limits.at_most("terms in a dice expression", len(parts), limits.TERMS)
    terms, constant = [], 0
    for part in parts:
        sign, body = -1 if part.children[0] == "-" else 1, part.children[1]
        if isinstance(body, Tree):
            terms.append(_term(sign, *(None if word is None else str(word) for word in body.children)))
        else:
            limits.within("A number in a dice expression", int(body), 0, limits.AMOUNT)
            constant += sign * int(body)
    limits.at_most("dice in an expression", sum(term.count for term in terms), limits.DICE)
    return Expression(text.replace(" ", ""), tuple(terms), constant)


def _term(sign: int, *words: str | None) -> Term:
    many, faces, keeping, some = words
    count, sides, number = int(many or 1), 100 if faces == "%" else int(faces or 0), int(some or 1)
    limits.within("The number of dice", count, 1, limits.DICE)
    limits.within("A die's sides", sides, 1, limits.SIDES)
    if keeping is None:
        return Term(sign, count, sides, count)
    keep = number if keeping[0] == "k" else count - number
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count}d{sides} you cannot {'keep' if keeping[0] == 'k' else 'drop'} {number}.")
    return Term(sign, count, sides, keep, keeping in ("kh", "dl"))
