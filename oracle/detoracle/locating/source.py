"""A file of the target's: its statements, and which of them ran."""

import ast
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from detoracle.diagnosis.location import Line

Function = ast.FunctionDef | ast.AsyncFunctionDef
BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    around: tuple[ast.AST, ...]  # What it stands in, from the module inwards.

    @property
    def functions(self) -> list[Function]:
        """Those that it stands in, from the outermost. A definition counts as standing in itself."""
        return [node for node in (*self.around, self.node) if isinstance(node, Function)]

    @property
    def span(self) -> range:
        return range(self.node.lineno, (self.node.end_lineno or self.node.lineno) + 1)

    @property
    def head(self) -> range:
        """Its lines, without those of the statements inside it."""
        ends = (getattr(node, "end_lineno", 0) for node in self.list_expressions())
        is_compound = any(hasattr(self.node, block) for block in BLOCKS)
        return range(self.node.lineno, max(self.node.lineno, 0, *ends) + 1) if is_compound else self.span

    def list_expressions(self) -> Iterator[ast.AST]:
        """Its nodes, without those of the statements inside it. Of a function, the defaults alone."""
        node = self.node
        if isinstance(node, Function):
            parts: list[object] = [*node.args.defaults, *node.args.kw_defaults]
        else:
            fields = [value for name, value in ast.iter_fields(node) if name not in (*BLOCKS, "annotation")]
            parts = [part for value in fields for part in (value if isinstance(value, list) else [value])]
        for part in parts:
            yield from ast.walk(part) if isinstance(part, ast.AST) else ()

    def is_inert(self) -> bool:
        """Whether it compiles to nothing that a trace is sure to show, as a docstring does."""
        match self.node:
            case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None) | ast.Global() | ast.Nonlocal():
                return True
        return isinstance(self.node, ast.Pass)


def walk_statements(node: ast.AST, around: tuple[ast.AST, ...] = ()) -> Iterator[Statement]:
    for child in (child for block in BLOCKS for child in getattr(node, block, ())):
        if isinstance(child, ast.stmt):
            yield Statement(child, (*around, node))
        yield from walk_statements(child, (*around, node))


@dataclass(frozen=True, eq=False)
class Source:
    path: str  # Absolute.
    lines: list[str]  # Each with its line break, as "\n".
    statements: list[Statement]
    newline: str  # As the file has it,
    ends_line: bool  # and whether it ends with one.

    @property
    def name(self) -> str:
        path, folder = Path(self.path), Path.cwd()
        return str(path.relative_to(folder) if path.is_relative_to(folder) else path)

    def quote_line(self, number: int) -> Line:
        return Line(self.name, number, self.lines[number - 1].rstrip())

    def list_reached(self, ran: Collection[int]) -> list[Statement]:
        """The statements that ran, the signatures of their functions, and the constants that they name."""
        candidates = [s for s in self.statements if not (s.is_inert() or isinstance(s.node, ast.ClassDef))]
        reached = [
            s for s in candidates if not isinstance(s.node, Function) and any(n in ran for n in s.head)
        ]
        entered = {function for statement in reached for function in statement.functions}
        reached += [statement for statement in candidates if statement.node in entered]
        named = {name for statement in reached for name in list_names(statement)}
        constants = [
            s for s in candidates if not s.functions and isinstance(s.node, ast.Assign | ast.AnnAssign)
        ]
        return [*dict.fromkeys([*reached, *(s for s in constants if next(list_names(s), "") in named)])]

    def list_unreached(self, ran: Collection[int]) -> list[Line]:
        """The first line of each statement that never ran, in the functions that did."""
        inside = [(s, f) for s in self.statements for f in s.functions[-1:]]
        inside = [(s, function) for s, function in inside if not (s.is_inert() or s.node is function)]
        reached = {statement for statement, _ in inside if any(line in ran for line in statement.span)}
        entered = {f for s, f in inside if s in reached and s.node.lineno > f.lineno}
        numbers = {s.node.lineno for s, function in inside if function in entered and s not in reached}
        return [self.quote_line(number) for number in sorted(numbers)]


def list_names(statement: Statement) -> Iterator[str]:
    for node in statement.list_expressions():
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr


def read_source(path: str) -> Source | None:
    """None if the file is gone, or is not Python that this interpreter can parse."""
    try:
        text = decode_source(data := Path(path).read_bytes())
        with warnings.catch_warnings(action="ignore"):
            statements = list(walk_statements(ast.parse(text)))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return None
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    return Source(path, lines, statements, "\r\n" if b"\r\n" in data else "\n", text.endswith("\n"))
