"""Objects that nobody has to find, whatever their size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .poses import is_unlabelled
from .scene import Object

if TYPE_CHECKING:
    from .protocols import Protocol


def is_crowd(obj: Object, protocol: Protocol) -> bool:
    return obj.crowd and protocol.ignore_crowd


def is_flagged(obj: Object, protocol: Protocol) -> bool:
    """C1, C2: a protocol knows only its own flag."""
    return is_crowd(obj, protocol) or (obj.difficult and protocol.ignore_difficult)


def is_reusable(obj: Object, protocol: Protocol) -> bool:
    """C4: a flagged object is never used up."""
    return protocol.flag_reusable and is_flagged(obj, protocol)


def exemption(obj: Object, protocol: Protocol) -> str | None:
    """The rule by which an object is ignored, if there is one."""
    if is_flagged(obj, protocol):
        if protocol.flag_credit:  # G2: a group is to be found.
            return None
        return "C1" if is_crowd(obj, protocol) else "C2"
    if protocol.ignore_key and obj.ignore:
        return "C5"
    if protocol.ignore_unlabelled and is_unlabelled(obj):
        return "K3"
    return None
