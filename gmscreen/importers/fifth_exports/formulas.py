"""The arithmetic that Foundry allows in a bonus, such as `floor(@prof / 2) + 1`. It is parsed, and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

_LONGEST = 200
_REFERENCE = re.compile(r"@([\w.]+)")
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max}


def work_out(formula: object, known: Mapping[str, int]) -> float | None:
    """The formula's value, with `known` for its @ references. None if it has dice, or anything else unknown."""
    if formula is None or not str(formula).strip():
        return 0
    if len(str(formula)) > _LONGEST:
        return None
    try:
        text = _REFERENCE.sub(lambda reference: f"({known[reference[1]]})", str(formula))
        if re.search(r"\d[a-zA-Z]|[\"'\\]", text):
            return None
        value = float(_value(ast.parse(text.strip(), mode="eval").body))
    except (KeyError, SyntaxError, ValueError, TypeError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.UnaryOp(op=ast.UAdd()):
            return _value(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand)
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_value(node.left), _value(node.right))
        case ast.Call(func=ast.Name(id=name)):
            return _FUNCTIONS[name](*map(_value, node.args))
    raise ValueError("not arithmetic")
