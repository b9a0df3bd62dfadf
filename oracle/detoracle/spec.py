"""The numbered rules, as data."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from detoracle.departures import SETTINGS
from detoracle.departures.setting import Setting


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    authority: str
    text: str
    voc_authority: str | None = None
    mark: str | None = None


class Spec(msgspec.Struct, frozen=True):
    sections: dict[str, str]
    rules: dict[str, Rule]


@cache
def spec() -> Spec:
    return msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Spec)


def settings_of(rule: str) -> list[Setting]:
    return [setting for setting in SETTINGS.values() if setting.rule == rule]


class CodePlace(NamedTuple):
    name: str
    path: str  # Inside the package.
    line: int


def find_rules_in_code() -> defaultdict[str, list[CodePlace]]:
    """For each rule, the functions of the oracle that cite its number. Failing those, any other lines."""
    package = Path(__file__).parent
    functions, others = defaultdict[str, list[CodePlace]](list), defaultdict[str, list[CodePlace]](list)
    for file in [*sorted(package.glob("reference/*.py"))[1:], *sorted(package.glob("reference/beyond/*.py"))]:
        source, path = file.read_text("utf-8"), file.relative_to(package).as_posix()
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
        for line, text in enumerate(source.splitlines(), 1):
            node = next((n for n in nodes if n.lineno <= line <= (n.end_lineno or 0)), None)
            for number in re.findall(r"\b[A-Z]\d\b", text):
                place = CodePlace(node.name, path, node.lineno) if node else CodePlace(file.name, path, line)
                if place not in (found := (functions if node else others)[number]):
                    found.append(place)
    return others | functions
