"""How much two boxes overlap."""

from collections.abc import Sequence
from dataclasses import dataclass

from gmpy2 import mpq

from .scene import Detection, Number, Object

Corners = tuple[mpq, mpq, mpq, mpq]  # left, top, right, bottom
Overlaps = dict[Detection, dict[Object, mpq]]


def exact(value: Number) -> mpq:
    return mpq(*value.as_integer_ratio())  # B5: a double counts at its exact value, however small.


@dataclass(frozen=True, eq=False, kw_only=True)
class OverlapRules:
    pixel_offset: int  # B4: 1 for inclusive pixels, and 0 for continuous coordinates.
    knows_crowds: bool  # C1: if not, a crowd region is an ordinary object.

    def find_region(self, thing: Object | Detection) -> Corners:
        """B4: the corners of what a box covers. With inclusive pixels, that is one more pixel each way."""
        x, y, width, height = map(exact, thing.box)
        return x, y, x + width + self.pixel_offset, y + height + self.pixel_offset

    def measure_area(self, region: Corners) -> mpq:
        left, top, right, bottom = region
        return (right - left) * (bottom - top)

    def intersect(self, a: Corners, b: Corners) -> mpq:
        """B5: the area in both boxes. It is 0 if they only touch, or if one has no area."""
        width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        return width * height if width > 0 and height > 0 else mpq(0)

    def measure_iou(self, a: Corners, b: Corners, /) -> mpq:
        """O1: the intersection over the union."""
        shared = self.intersect(a, b)
        return shared / (self.measure_area(a) + self.measure_area(b) - shared) if shared else mpq(0)

    def measure_on_crowd(self, detection: Corners, crowd: Corners) -> mpq:
        """O2: the intersection over the detection's own area."""
        shared = self.intersect(detection, crowd)
        return shared / self.measure_area(detection) if shared else mpq(0)

    def measure_overlaps(self, detections: Sequence[Detection], objects: Sequence[Object]) -> Overlaps:
        """Every overlap above 0 between these detections and these objects, each in the order given."""
        regions = {obj: self.find_region(obj) for obj in objects}
        overlaps: Overlaps = {}
        for detection in detections:
            region = self.find_region(detection)
            for obj in objects:
                measure = self.measure_on_crowd if obj.crowd and self.knows_crowds else self.measure_iou  # O2
                if overlap := measure(region, regions[obj]):
                    overlaps.setdefault(detection, {})[obj] = overlap
        return overlaps
