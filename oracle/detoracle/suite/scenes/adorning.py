"""Scenes at the caps of other protocols."""

from detoracle.problem import make_scene, place_box
from detoracle.reference.scene import Detection, Object, Scene


def at_the_cap(cap: int, classes: int) -> Scene:
    """Hits just inside a cap, and just past it."""
    detections = [Detection(1, 1 + k % classes, place_box(k), 1 - (k + 1) / 1024) for k in range(cap + 2)]
    return make_scene([Object(1, d.label, d.box) for d in detections[-4:]], detections)
