"""Edits of one definition: as the tracer takes them, and as the user reads them."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, unified_diff
from functools import cached_property, partial
from typing import Any

from detoracle.diagnosis.location import Fix
from detoracle.grouping import group_by
from detoracle.locating.rewrites import Rewrite, list_rewrites
from detoracle.locating.source import Function, Source, Statement


def split_around(lines: Sequence[str], node: Any) -> tuple[str, str, str]:
    """The node's source, between the rest of its first line and of its last. ast counts UTF-8 bytes."""
    text = "".join(lines[node.lineno - 1 : node.end_lineno]).encode()
    end = len(text) - len(lines[node.end_lineno - 1].encode()) + node.end_col_offset
    return text[: node.col_offset].decode(), text[node.col_offset : end].decode(), text[end:].decode()


def write_patch(source: Source, altered: Sequence[str]) -> str:
    """A unified diff that applies to the file as it is saved, whatever its line breaks."""

    def restore_breaks(lines: Sequence[str]) -> list[str]:
        *inner, last = (line.removesuffix("\n") for line in lines)
        end = source.newline if source.ends_line else "\n\\ No newline at end of file\n"
        return [*(line + source.newline for line in inner), last + end]

    return "".join(
        unified_diff(restore_breaks(source.lines), restore_breaks(altered), source.name, source.name)
    )


@dataclass(frozen=True, eq=False)
class Edit:
    """One or more rewrites that are tried together."""

    source: Source
    statement: Statement  # The first that it changes.
    rewrites: Sequence[Rewrite]  # In the order of the file, and none inside another.

    @property
    def numbers(self) -> list[int]:
        return [*dict.fromkeys(rewrite.node.lineno for rewrite in self.rewrites)]

    @cached_property
    def lines(self) -> list[str]:
        """What becomes of each line of the file: any number of lines, or none."""
        lines = list(self.source.lines)
        for node, text, _ in reversed(self.rewrites):
            before, _, after = split_around(lines, node)
            is_gone = not (text or before.strip() or after.partition("#")[0].strip())
            lines[node.lineno - 1 : node.end_lineno] = [
                "" if is_gone else before + text + after,
                *[""] * ((node.end_lineno or 0) - node.lineno),
            ]
        return lines

    @cached_property
    def definition(self) -> dict[str, Any]:
        """The outermost function around it, or else its own statement, as the arguments of the tracer."""
        around = [*self.statement.around, self.statement.node]
        node = next((node for node in around if isinstance(node, Function)), self.statement.node)
        classes = [outer.name for outer in around[: around.index(node)] if isinstance(outer, ast.ClassDef)]
        opening = f"class {classes[-1]}:\n" if classes else "if True:\n" if node.col_offset else ""
        part = (
            "body"
            if node is not self.statement.node
            else "defaults"
            if isinstance(node, Function)
            else "constant"
        )
        return {
            "path": self.source.path,
            "name": getattr(node, "name", ""),
            "line": min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))),
            "part": part,
            "source": opening + "".join(self.lines[node.lineno - 1 : node.end_lineno]),
        }

    def describe_fix(self, inputs: int) -> Fix:
        old = self.source.lines
        new = [line + "\n" for line in "".join(self.lines).split("\n")[:-1]]
        changes = [
            ([self.source.quote_line(k + 1) for k in range(start, end)], [*map(str.rstrip, new[first:last])])
            for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
            if kind != "equal"
        ]
        return Fix(changes, write_patch(self.source, new), inputs)


def quote_node(source: Source, node: ast.AST) -> str:
    return split_around(source.lines, node)[1]


def list_edits(
    source: Source, statements: Sequence[Statement], wanted: Mapping[float, str]
) -> Iterator[Edit]:
    """Each rewrite of these statements alone, and those of one kind together in each function."""
    editable = [s for s in statements if s.functions or isinstance(s.around[-1], ast.Module)]
    quote = partial(quote_node, source)
    single = [Edit(source, s, [each]) for s in editable for each in list_rewrites(s, quote, wanted)]
    yield from single
    joinable = [
        e for e in single if e.rewrites[0].kind and e.statement.functions[:1] not in ([], [e.statement.node])
    ]
    for alike in group_by(joinable, lambda e: (e.statement.functions[0], e.rewrites[0].kind)).values():
        apart: list[Rewrite] = []
        for each in sorted(
            (edit.rewrites[0] for edit in alike), key=lambda r: (r.node.lineno, r.node.col_offset)
        ):
            end = (apart[-1].node.end_lineno, apart[-1].node.end_col_offset) if apart else (0, 0)
            apart += [each] if (each.node.lineno, each.node.col_offset) >= end else []
        if len(apart) > 1:
            yield Edit(source, alike[0].statement, apart)
