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

# Terms joined by + or -. Each is a number, or dice such as d20, d%, 4d6kh3 (keep the highest 3) or 4d6dl (drop the
# lowest). A part in square brackets is None in the parsed tree when it is left out.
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
    """One set of like dice. 4d6kh3 has a count of 4 and 6 sides, and keeps the highest 3."""

    sign: int  # 1 if it is added, and -1 if it is taken away
    count: int
    sides: int
    keep: int
    highest: bool = True

    def value(self, faces: list[int]) -> int:
        """What the term adds to the total when its dice show these faces."""
        kept = sorted(faces, reverse=self.highest)[: self.keep]
        return self.sign * sum(kept)


class Expression(Record, frozen=True):
    """A dice expression that has been read. `constant` is the sum of its plain numbers."""

    text: str
    terms: tuple[Term, ...]
    constant: int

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
    text = " ".join(plain_minus(text).lower().split())
    try:
        parts = [part for part in _parser().parse(text).children if isinstance(part, Tree)]
    except UnexpectedInput:
        raise Refusal(f"“{text}” is not a dice expression. Write one like 2d6+1, d% or 4d6kh3.") from None
    limits.at_most("terms in a dice expression", len(parts), limits.TERMS)
    terms = []
    constant = 0
    for part in parts:
        sign_word, body = part.children
        sign = -1 if sign_word == "-" else 1
        if isinstance(body, Tree):
            words = ["" if word is None else str(word) for word in body.children]
            terms.append(_term(sign, *words))
        else:
            limits.within("A number in a dice expression", int(body), 0, limits.AMOUNT)
            constant += sign * int(body)
    limits.at_most("dice in an expression", sum(term.count for term in terms), limits.DICE)
    return Expression(text.replace(" ", ""), tuple(terms), constant)


def _term(sign: int, count_word: str, sides_word: str, selector: str, selected_word: str) -> Term:
    """A term from its words, which for 4d6kh3 are 4, 6, kh and 3. A word that was left out is empty."""
    count = int(count_word or 1)
    sides = 100 if sides_word == "%" else int(sides_word)
    limits.within("The number of dice", count, 1, limits.DICE)
    limits.within("A die's sides", sides, 1, limits.SIDES)
    if not selector:
        return Term(sign, count, sides, keep=count)
    selected = int(selected_word or 1)
    action = "keep" if selector in ("kh", "kl") else "drop"
    keep = selected if action == "keep" else count - selected
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count}d{sides} you cannot {action} {selected}.")
    # Dropping the lowest is keeping the highest.
    return Term(sign, count, sides, keep, highest=selector in ("kh", "dl"))
