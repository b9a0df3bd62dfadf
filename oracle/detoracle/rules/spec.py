"""The numbered rules, as data."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from detoracle.rules.options import Setting
from detoracle.rules.settings import SETTINGS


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
