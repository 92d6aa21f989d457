"""Exact chances as text. They go through Decimal, because Python will not write an int of over 4,300 digits."""

from decimal import Decimal
from fractions import Fraction


def write(chance: Fraction) -> str:
    if chance.denominator == 1:
        return str(chance.numerator)
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def read(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))
