"""YAML with every scalar as text, so that each field decides what `010`, `1e-3` or `no` means."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import yaml

from detoracle.errors import InputError
from detoracle.wording import shorten

DEEPEST = 20


def load(data: bytes, name: str) -> Any:
    """One document. Aliases, duplicate keys and deep nesting are refused."""

    def refuse(event: yaml.Event, what: str) -> InputError:
        return InputError(f"{name}, line {event.start_mark.line + 1 if event.start_mark else 1}: {what}.")

    def read_children() -> Iterator[yaml.Event]:
        return takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), events)

    def read_node(event: yaml.Event, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if isinstance(event, yaml.AliasEvent):
            raise refuse(event, "aliases are not allowed")
        if depth >= DEEPEST:
            raise refuse(event, f"nested more than {DEEPEST} deep")
        if isinstance(event, yaml.SequenceStartEvent):
            return [read_node(item, depth + 1) for item in read_children()]
        mapping = {}
        for item in read_children():
            if not isinstance(key := read_node(item, depth + 1), str):
                raise refuse(item, "a key must be text")
            if key in mapping:
                raise refuse(item, f"the key {shorten(key)} is given twice")
            mapping[key] = read_node(next(events), depth + 1)
        return mapping

    try:
        events = yaml.parse(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        documents = [read_node(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{name}, line {line}: not YAML: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not YAML: {str(error).splitlines()[0]}.") from None
    if len(documents) != 1:
        raise InputError(f"{name}: holds {len(documents)} YAML documents, not one.")
    return documents[0]
