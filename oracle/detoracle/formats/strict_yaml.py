"""YAML with every scalar as text, so that each field decides what `010`, `1e-3` or `no` means."""

from collections.abc import Iterator
from typing import Any

import yaml

from detoracle.errors import InputError

DEEPEST = 20


def load(data: bytes, name: str) -> Any:
    """One document. Aliases, duplicate keys and deep nesting are refused."""

    def refuse(event: yaml.Event, what: str) -> InputError:
        return InputError(f"{name}, line {event.start_mark.line + 1 if event.start_mark else 1}: {what}.")

    def children(depth: int) -> Iterator[tuple[yaml.Event, Any]]:
        for event in events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            if isinstance(event, yaml.NodeEvent):
                yield event, node(event, depth)

    def node(event: yaml.Event, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if isinstance(event, yaml.AliasEvent):
            raise refuse(event, "aliases are not allowed")
        if depth >= DEEPEST:
            raise refuse(event, f"nested more than {DEEPEST} deep")
        items = list(children(depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return [value for _, value in items]
        mapping = {}
        for (at, key), (_, value) in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, str) or key in mapping:
                raise refuse(
                    at, f"the key {key} is given twice" if isinstance(key, str) else "a key must be text"
                )
            mapping[key] = value
        return mapping

    try:
        events = yaml.parse(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        documents = list(children(0))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{name}, line {line}: not YAML: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not YAML: {str(error).splitlines()[0]}.") from None
    if len(documents) != 1:
        raise InputError(f"{name}: holds {len(documents)} YAML documents, not one.")
    return documents[0][1]
