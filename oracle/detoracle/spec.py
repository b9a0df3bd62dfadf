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
    voc_protocols: list[str]
    sections: dict[str, str]
    rules: dict[str, Rule]

    def find_authority(self, number: str, protocol: str) -> str:
        rule = self.rules[number]
        return (protocol.partition("-")[0] in self.voc_protocols and rule.voc_authority) or rule.authority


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
    """For each rule, the first line of each function, class or file whose comments cite its number."""
    package, places = Path(__file__).parent, defaultdict[str, list[CodePlace]](list)
    for file in [
        *sorted(package.glob("reference/[a-z]*.py")),
        *sorted(package.glob("reference/beyond/*.py")),
    ]:
        source, path = file.read_text("utf-8"), file.relative_to(package).as_posix()
        nodes = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef | ast.ClassDef)]
        for line, text in enumerate(source.splitlines(), 1):
            around = [
                n.name for n in nodes if n.lineno <= line <= (n.end_lineno or 0) and n.name != "__call__"
            ]
            name = around[-1] if around else file.name
            # A label stands in a comment or a docstring. F1 without a colon is the score.
            for number in re.findall(
                r"\b(?:F1(?=:)|(?!F1)[A-Z]\d\b)", "".join(re.findall(r'(?:#|""").*', text))
            ):
                if all(place[:2] != (name, path) for place in places[number]):
                    places[number].append(CodePlace(name, path, line))
    return places
