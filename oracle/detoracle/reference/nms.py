"""Non-maximum suppression."""

from collections.abc import Mapping, Sequence

from gmpy2 import mpq

from .overlap import Corners, OverlapRules
from .scene import Detection


class NmsRules(OverlapRules):
    def suppresses(self, overlap: mpq, threshold: mpq) -> bool:
        """N2: whether an overlap is too much. One that equals the IoU threshold is not."""
        return overlap > threshold

    def measure_rivals(self, best: Detection, waiting: Mapping[Detection, Corners]) -> dict[Detection, mpq]:
        """N3: one box's overlap with each waiting box of its class. Without labels there is one class."""
        region = self.find_region(best)
        return {d: self.measure_iou(region, other) for d, other in waiting.items() if d.label == best.label}

    def run_nms(self, boxes: Sequence[Detection], threshold: mpq, score_threshold: float) -> list[Detection]:
        """N1: the boxes that stay, best first. Keep the best, drop what it suppresses, and repeat."""
        waiting = {d: self.find_region(d) for d in boxes if d.score >= score_threshold}  # N4
        kept = []
        for best in sorted(waiting, key=lambda d: d.score, reverse=True):  # N5: ties stay as listed.
            if best in waiting:
                kept.append(best)
                del waiting[best]
                for rival, overlap in self.measure_rivals(best, waiting).items():
                    if self.suppresses(overlap, threshold):
                        del waiting[rival]
        return kept
