"""Arithmetic formulas from configuration files, evaluated on arrays and unable to run code."""

import ast
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from simpleeval import InvalidExpression, SimpleEval

from surescreen.arrays import listing

_FROM_NUMPY = "abs cbrt ceil clip cos exp floor log log1p sign sin sqrt tanh where"
FUNCTIONS: dict[str, Any] = {
    **{name: getattr(np, name) for name in _FROM_NUMPY.split()},
    "max": np.maximum,
    "min": np.minimum,
    "softplus": lambda x: np.logaddexp(0.0, x),
}
# numpy would take a further argument as an array to overwrite.
_ARITY = {"clip": 3, "where": 3, "max": 2, "min": 2}
_OPERATORS: dict[Any, Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Lt: lambda a, b: np.less(a, b) * 1.0,
    ast.LtE: lambda a, b: np.less_equal(a, b) * 1.0,
    ast.Gt: lambda a, b: np.greater(a, b) * 1.0,
    ast.GtE: lambda a, b: np.greater_equal(a, b) * 1.0,
}


@cache
def variables(formula: str) -> frozenset[str]:
    """Return the names of the values that `formula` reads."""
    names = frozenset(node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name))
    return names - {*FUNCTIONS, "pi"}


def evaluate(formula: str, values: Mapping[str, Any]) -> Any:
    """Evaluate `formula` elementwise in double precision. Overflow gives inf, not a warning.

    >>> float(evaluate("2 * floor(n / log(n))", {"n": 200}))
    74.0
    """
    if unknown := variables(formula) - values.keys():
        raise ValueError(f"formula {formula!r} uses {listing(sorted(unknown))}, not defined here")
    evaluator = SimpleEval(_OPERATORS, FUNCTIONS, {"pi": np.pi, **values})
    try:
        with np.errstate(all="ignore"):
            return evaluator.eval(formula, previously_parsed=_parse(formula))
    except (InvalidExpression, TypeError) as error:
        raise ValueError(f"formula {formula!r} cannot be evaluated: {error}") from None
    finally:
        # The evaluator refers to itself, so it would hold the arrays until cycles are collected.
        evaluator.names.clear()


@cache
def _parse(formula: str) -> ast.expr:
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"formula {formula!r} is not valid: {error.msg}") from None
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in FUNCTIONS and node not in called:
            raise ValueError(f"formula {formula!r} uses the function {node.id} as a number")
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            node.value = float(node.value)  # type: ignore[arg-type]
        elif not _is_arithmetic(node):
            raise ValueError(
                f"formula {formula!r} may hold only numbers, names, + - * / ** %, single "
                f"comparisons and the functions {', '.join(sorted(FUNCTIONS))}"
            )
    return tree


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", "")
        return name in FUNCTIONS and len(node.args) == _ARITY.get(name, 1)
    if isinstance(node, ast.Compare):
        return len(node.ops) == 1
    return isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Name, ast.Load, *_OPERATORS))
