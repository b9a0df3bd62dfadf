"""The two changes of the input that most settings make: leaving boxes out, and altering them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from detoracle.reference.scene import Scene

from .setting import Rewrite

BOTH = ("objects", "detections")


def filter_scene(scene: Scene, test: Callable[[Any], object], *sides: str) -> Scene:
    kept: dict[str, Any] = {side: list(filter(test, getattr(scene, side))) for side in sides}
    return replace(scene, **kept)


def map_scene(scene: Scene, change: Callable[[Any], Any], *sides: str) -> Scene:
    changed: dict[str, Any] = {side: list(map(change, getattr(scene, side))) for side in sides}
    return replace(scene, **changed)


def keep_if(test: Callable[[Any], object], *sides: str) -> Rewrite:
    return lambda oracle, scene: filter_scene(scene, test, *sides)


def change_each(change: Callable[[Any], Any], *sides: str) -> Rewrite:
    return lambda oracle, scene: map_scene(scene, change, *sides)
