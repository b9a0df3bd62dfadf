"""How much a line reads like the code of a rule. cues.toml has the words."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from detoracle.diagnosis.location import Line

NUMBER = re.compile(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?")
FADING = 0.65  # What a pattern is worth beside the one before it.
LONGEST = 500  # What is read of a line. On a table of data, the patterns would take quadratic time.


class Cue(msgspec.Struct):
    keys: list[str]
    patterns: list[str]
    lacks: str = ""


class Cues(msgspec.Struct):
    words: dict[str, str]
    stages: dict[str, str]
    cues: list[Cue]

    def matches(self, pattern: str, code: str) -> bool:
        """Whether the code has each part of a pattern, and no part that starts with "!"."""
        parts = re.sub(r"\{(\w+)\}", lambda name: f"(?:{self.words[name[1]]})", pattern).split(" & ")
        return all(bool(re.search(p.removeprefix("!"), code, re.I)) != p.startswith("!") for p in parts)

    def find_cue(self, keys: Sequence[str]) -> Cue:
        """The cue of the first key that has one."""
        return next((cue for key in keys for cue in self.cues if key in cue.keys), Cue([], []))

    def rate_line(self, cue: Cue, code: str) -> float:
        """1 if the code has the cue's first pattern, less for a later one, and 0 for none."""
        return next((FADING**k for k, pattern in enumerate(cue.patterns) if self.matches(pattern, code)), 0)

    def read_code(self, line: Line) -> str:
        """A line without its comment, or the name that it defines. Nothing of one that prints or checks."""
        code = re.sub(r"^def \w+", "def ", line.text.partition("#")[0].strip()[:LONGEST])
        return "" if self.matches("{aside}", code) else code


def list_numbers(text: str) -> list[float]:
    return [float(digits) for digits in NUMBER.findall(text)]


def read_cues() -> Cues:
    return msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Cues)
