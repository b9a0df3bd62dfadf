"""Defaults from `[tool.detoracle]` in the nearest pyproject.toml."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from detoracle.errors import InputError
from detoracle.formats.files import read_toml

# One command's report is not to be overwritten by another's, and `generate` takes no source unasked.
ONLY_FOR = {
    **dict.fromkeys(("json", "junit", "html"), ("check",)),
    **dict.fromkeys(("cases", "gt", "dt"), ("check", "diff")),
}
FILE_TARGET = re.compile(r"((?:[A-Za-z]:)?[^:]*\.py):([\w.]+)")


class Config(NamedTuple):
    path: Path | None
    defaults: dict[str, dict[str, Any]]  # By command, then by parameter.

    def covers(self, target: str) -> bool:
        """Whether the options that describe a target are for this one. With no `target`, all share them."""
        own = self.defaults.get("check", {}).get("target")
        return own is None or identify_target(own) == identify_target(target)

    def list_defaults(self, command: click.Command, typed: Mapping[str, Any]) -> dict[str, Any]:
        """The defaults of a command that was given these arguments, without those that it was given."""
        defaults = self.defaults.get(str(command.name), {})
        targets = [(defaults | dict(typed)).get(name, "") for name in ("target", "old", "new")]
        unwanted = set(typed)
        if defaults and not any(map(self.covers, targets)):
            unwanted |= {"settings", "without", "task", *list_target_options()}
            if "=" in defaults.get("protocol", ""):  # It has settings in it.
                unwanted.add("protocol")
        if "(detoracle " in typed.get("protocol", ""):  # A signature lists all its settings.
            unwanted.add("settings")
        return {name: value for name, value in defaults.items() if name not in unwanted}


def identify_target(target: str) -> str:
    """The same text for every path to one file, and for every release of one adapter."""
    if found := FILE_TARGET.fullmatch(target):
        return f"{os.path.realpath(found[1])}:{found[2]}"
    return target if ":" in target else target.partition("==")[0].lower()


def list_target_options() -> set[str]:
    from detoracle.harness.targets import Target
    from detoracle.tasks.wiring import Wiring

    return {*Wiring.OPTIONS, *Target.OPTIONS}


def list_foreign(target: str) -> set[str]:
    """The options of the running command that the file gave for another target."""
    context = click.get_current_context()
    return set() if context.obj.covers(target) else list_target_options() & set(context.default_map or ())


def find_file_in_use() -> Path | None:
    """The file, from the current folder, if the running command took an option from it."""
    context = click.get_current_context()
    return Path(os.path.relpath(context.obj.path)) if context.default_map else None


def as_text(value: Any) -> str:
    """A value as it would stand on the command line."""
    if isinstance(value, list | dict) or "\0" in str(value):
        raise click.BadParameter("it must be one number, flag or text.")
    return str(value)


def convert_value(parameter: click.Parameter, value: Any, folder: Path) -> Any:
    """A key's value for its option. `set` may be a table, and a repeatable option one value."""

    def as_texts(value: Any) -> list[str]:
        return [*map(as_text, value if isinstance(value, list) else [value])]

    def convert(text: str) -> Any:
        is_path = (
            (isinstance(parameter.type, click.Path) and text != "-")
            or (parameter.name == "python" and Path(text).name != text)
            or (parameter.name == "packages" and text.startswith("."))
            or (parameter.name == "target" and FILE_TARGET.fullmatch(text))
        )
        return parameter.type(str(folder / text) if is_path and folder != Path.cwd() else text)

    if parameter.multiple and isinstance(value, dict):
        return [f"{name}={','.join(as_texts(item))}" for name, item in value.items()]
    return [*map(convert, as_texts(value))] if parameter.multiple else convert(as_text(value))


def read_config(commands: Mapping[str, click.Command]) -> Config:
    """The nearest file's defaults. Its keys are the options' long names, and `target`."""
    above = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    if (path := next(filter(Path.is_file, above), None)) is None:
        return Config(None, {})
    defaults: dict[str, dict[str, Any]] = {name: {} for name in commands}
    for written, value in read_toml(path, "tool", "detoracle").items():
        key = written.replace("_", "-")
        spelled = key if key == "target" else f"--{key}"
        takers = {name: p for name, command in commands.items() for p in command.params if spelled in p.opts}
        if not takers:
            raise InputError(f"{path}: [tool.detoracle] has {written[:60]!r}, which is not an option.")
        for name in takers.keys() & ONLY_FOR.get(key, takers):
            try:
                defaults[name][str(takers[name].name)] = convert_value(takers[name], value, path.parent)
            except click.BadParameter as error:
                raise InputError(f"{path}: [tool.detoracle], {written}: {error.message}") from None
    return Config(path, defaults)
