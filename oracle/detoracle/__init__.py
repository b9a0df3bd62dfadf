"""A conformance suite and exact reference oracle for object-detection evaluation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from detoracle.errors import InputError
from detoracle.version import __version__

if TYPE_CHECKING:
    from detoracle.api import check, evaluate, iou, load_cases, nms

__all__ = ["InputError", "__version__", "check", "evaluate", "iou", "load_cases", "nms"]


def __getattr__(name: str) -> Any:
    """The functions load on first use, so that the command line starts quickly."""
    if name == "strategies":
        return import_module("detoracle.strategies")
    if name in __all__:
        return getattr(import_module("detoracle.api"), name)
    raise AttributeError(f"module 'detoracle' has no attribute {name!r}")
