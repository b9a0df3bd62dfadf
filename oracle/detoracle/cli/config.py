"""Defaults from `[tool.detoracle]` in the nearest pyproject.toml."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from detoracle.cli.options import PLACES
from detoracle.errors import InputError
from detoracle.formats.files import read_bytes

LARGEST_FILE = 1 << 20
MOST_DOTS = 2000  # In one line.
# One command's report is not to be overwritten by another's, and `generate` takes no source unasked.
ONLY_FOR = {
    **dict.fromkeys(("json", "junit", "html"), ("check",)),
    **dict.fromkeys(("cases", "gt", "dt"), ("check", "diff")),
}


def nearest() -> Path | None:
    above = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    return next(filter(Path.is_file, above), None)


def table_in(path: Path) -> dict[str, Any]:
    if b"detoracle" not in (data := read_bytes(path, LARGEST_FILE)):
        return {}
    if any(
        line.count(b".") > MOST_DOTS for line in data.splitlines()
    ):  # tomllib is quadratic in a key's parts.
        raise InputError(f"{path}: nested too deeply.")
    import tomllib

    try:
        tools = tomllib.loads(data.decode("utf-8-sig")).get("tool", {})
    except ValueError as error:
        raise InputError(f"{path}: not TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply.") from None
    table = tools.get("detoracle", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise InputError(f"{path}: [tool.detoracle] must be a table.")
    return table


def as_typed(value: Any) -> str:
    """As it would stand on the command line."""
    if isinstance(value, list | dict) or "\0" in str(value):
        raise click.BadParameter("it must be one number, flag or text.")
    return str(value)


def value_for(parameter: click.Parameter, value: Any, folder: Path) -> Any:
    """Paths are relative to the file. `set` may be a table, and a repeatable option one value."""

    def listed(value: Any) -> list[str]:
        return [*map(as_typed, value if isinstance(value, list) else [value])]

    if parameter.multiple and isinstance(value, dict):
        return [f"{name}={','.join(listed(item))}" for name, item in value.items()]
    if parameter.multiple:
        return listed(value)
    text = as_typed(value)
    is_path = (
        (parameter.metavar in PLACES and text != "-")
        or (parameter.name == "python" and "/" in text)
        or (parameter.name == "target" and re.fullmatch(r"[^:]*\.py:[\w.]+", text))
    )
    return parameter.type(str(folder / text) if is_path and folder != Path.cwd() else text)


def defaults(commands: Mapping[str, click.Command]) -> dict[str, dict[str, Any]]:
    """For each command, by parameter name. Keys are the options' long names, and `target`."""
    found: dict[str, dict[str, Any]] = {name: {} for name in commands}
    if (path := nearest()) is None:
        return found
    for written, value in table_in(path).items():
        key = written.replace("_", "-")
        spelled = key if key == "target" else f"--{key}"
        takers = {name: p for name, command in commands.items() for p in command.params if spelled in p.opts}
        if not takers:
            raise InputError(f"{path}: [tool.detoracle] has {written[:60]!r}, which is not an option.")
        for name in takers.keys() & ONLY_FOR.get(key, takers):
            try:
                found[name][str(takers[name].name)] = value_for(takers[name], value, path.parent)
            except click.BadParameter as error:
                raise InputError(f"{path}: [tool.detoracle], {written}: {error.message}") from None
    return found
