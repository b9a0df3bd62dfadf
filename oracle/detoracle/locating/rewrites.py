"""The small changes that are tried on a statement. Each mends a common fault, or shows what it decides."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from detoracle.locating.source import Statement

COMPARISONS = {
    ">": (">=", "<"),
    ">=": (">", "<="),
    "<": ("<=", ">"),
    "<=": ("<", ">="),
    "==": ("!=",),
    "!=": ("==",),
}
OPPOSITES = (
    ("mean", "nanmean"),
    ("zeros", "ones"),
    ("max", "min"),
    ("maximum", "minimum"),
    ("any", "all"),
    ("left", "right"),
)
RIVALS = {
    **dict.fromkeys(("float32", "float16"), "float64"),
    **dict.fromkeys(("float", "half"), "double"),
    **dict.fromkeys(("int", "round"), "float"),
    **dict(OPPOSITES),
    **{b: a for a, b in OPPOSITES},
}
# Calls that return something much like their argument, which may do in their place.
FILTERS = re.compile(
    r"a?round|rint|floor|ceil|trunc|fix|clip|clamp.*|f?abs|astype|to|long|half|u?int\d*|float\d+"
    r"|max(imum)?|min(imum)?|sort(ed)?|reversed|flip|unique|nan_to_num|accumulate"
)
LIBRARIES = ("np", "numpy", "torch", "math")
Quote = Callable[[ast.AST], str]  # The source of a node.


class Rewrite(NamedTuple):
    node: ast.expr | ast.stmt
    text: str  # In its place.
    kind: str = ""  # Those of one kind are also tried together, throughout a function.


def rewrite_between(node: ast.Compare, quote: Quote) -> Iterator[Rewrite]:
    """Each operator of a comparison, changed; then a limit that everything passes, or nothing."""
    whole, end = quote(node), 0
    for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
        end = whole.index(quote(left), end) + len(quote(left))
        if found := re.match(r"([\s)\\]*)([<>]=?|[=!]=)", whole[end:]):
            start, stop = end + found.start(2), end + found.end(2)
            yield from (Rewrite(node, whole[:start] + new + whole[stop:]) for new in COMPARISONS[found[2]])
            if found[2][0] in "<>":
                limit = left if isinstance(left, ast.Constant) else right
                yield from (Rewrite(limit, f'float("{value}")') for value in ("-inf", "inf"))


def rewrite_call(node: ast.Call, quote: Quote) -> Iterator[Rewrite]:
    function, whole = node.func, quote(node)
    name = getattr(function, "attr", None) or getattr(function, "id", "")
    owner = function.value if isinstance(function, ast.Attribute) else None
    operands = [owner] if owner and quote(owner).partition(".")[0] not in LIBRARIES else node.args[:2]
    opened = whole[:-1].rstrip().removesuffix(",") + (", " if node.args or node.keywords else "")
    if FILTERS.fullmatch(name):
        yield from (
            Rewrite(node, quote(each), name) for each in operands if not isinstance(each, ast.Constant)
        )
    if name in ("argsort", "sort"):
        yield from (Rewrite(node, f"{opened}{how})", how) for how in ('kind="stable"', "stable=True"))
    if name == "searchsorted":
        yield Rewrite(node, f'{opened}side="right")')
    if name == "argmax" and operands:
        values = quote(operands[0])
        yield Rewrite(node, f"len({values}) - 1 - {whole.replace(values, f'{values}[::-1]', 1)}")
        yield Rewrite(node, whole.replace("argmax", "argmin"))


def rewrite_number(node: ast.Constant, value: float, wanted: Mapping[float, str]) -> Iterator[Rewrite]:
    if value in wanted:
        yield Rewrite(node, wanted[value], "wanted")
    yield Rewrite(node, "0" if value else "1", f"{value:g}" if isinstance(value, float) else "")
    if isinstance(value, int) and value:
        yield Rewrite(node, str(value + 1))


def rewrite_expression(node: ast.AST, quote: Quote, wanted: Mapping[float, str]) -> Iterator[Rewrite]:
    match node:
        case ast.Compare():
            yield from rewrite_between(node, quote)
        case ast.Call():
            yield from rewrite_call(node, quote)
        case ast.BoolOp(op, values):
            word = " and " if isinstance(op, ast.And) else " or "
            parts = [f"({quote(v)})" if isinstance(v, ast.BoolOp) else quote(v) for v in values]
            yield from (Rewrite(node, word.join(parts[:k] + parts[k + 1 :])) for k in range(len(parts)))
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            yield from (Rewrite(node, f"({quote(side)})") for side in (left, right))
        case ast.BinOp(left, op, right):
            yield Rewrite(node, quote(left), f"without {quote(right)}")
            if (
                isinstance(op, ast.Sub)
                and not isinstance(left, ast.BinOp)
                and not isinstance(right, ast.Constant)
            ):
                yield Rewrite(node, f"{quote(node)} + 1", "a pixel")
        case ast.IfExp(_, body, orelse):
            yield from (Rewrite(node, quote(side)) for side in (body, orelse))
        case ast.UnaryOp(ast.USub() | ast.Not() | ast.Invert(), operand):
            yield Rewrite(node, quote(operand))
        case ast.Subscript(value, ast.Slice() as cut):
            if found := re.fullmatch(r"(\w+)\.argsort\((.+)\)|(.+)\.argsort\(\)", quote(value)):
                stable = f"{found[1]}.argsort(-{found[2]}, " if found[1] else f"(-{found[3]}).argsort("
                yield from [Rewrite(node, f'{stable}kind="stable")', "falling")] if cut.step else ()
            yield Rewrite(node, quote(value))
        case ast.Constant(bool(value)):
            yield Rewrite(node, str(not value))
        case ast.Constant(int(value) | float(value)):
            yield from rewrite_number(node, value, wanted)
        case ast.Constant(str(name)) | ast.Name(name) | ast.Attribute(attr=name) if name in RIVALS:
            before, _, after = quote(node).rpartition(name)
            yield Rewrite(node, before + RIVALS[name] + after, name)


def rewrite_statement(statement: Statement, quote: Quote) -> Iterator[Rewrite]:
    """The statement left out, or its outcome forced."""
    node, parent = statement.node, statement.around[-1]
    is_alone = [node] in (getattr(parent, block, None) for block in ("body", "orelse", "finalbody"))
    removal = Rewrite(node, "pass" if is_alone else "")
    match node:
        case ast.If(test, _, orelse):
            yield Rewrite(test, "False") if orelse or quote(node).startswith("elif") else removal
            yield Rewrite(test, "True")
        case ast.Break() | ast.Continue():
            yield removal
            yield Rewrite(node, "continue" if isinstance(node, ast.Break) else "break")
        case ast.Return(ast.Constant(0 | 1) as value) | ast.Assign(value=ast.Constant(0 | 1) as value):
            yield Rewrite(value, 'float("nan")')
        case ast.Assign([ast.Name(name)], value) if not re.search(rf"\b{name}\b", quote(value)):
            pass  # Its first assignment cannot go.
        case ast.Expr() | ast.Assign() | ast.AugAssign() if statement.functions:
            yield removal


def list_rewrites(statement: Statement, quote: Quote, wanted: Mapping[float, str]) -> Iterator[Rewrite]:
    """`wanted` has, for a number that a finding names, the protocol's own."""
    nodes = list(statement.list_expressions())
    # Another index, axis or message only breaks the code.
    fixed: list[ast.AST] = [
        n.slice
        for n in nodes
        if isinstance(n, ast.Subscript) and isinstance(n.slice, ast.Constant | ast.Tuple | ast.UnaryOp)
    ]
    fixed += [n.value for n in nodes if isinstance(n, ast.keyword) and n.arg in ("axis", "dim")]
    fixed += [n for n in nodes if isinstance(n, ast.JoinedStr)]
    kept = {inner for node in fixed for inner in ast.walk(node)}
    for node in nodes:
        yield from rewrite_expression(node, quote, wanted) if node not in kept else ()
    yield from rewrite_statement(statement, quote)
