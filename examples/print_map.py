"""A typical evaluation script: it takes two COCO files, and prints a rounded percentage."""

import json
import sys
from pathlib import Path

from in_house import evaluate

gt, dt = (json.loads(Path(name).read_text("utf-8")) for name in sys.argv[1:])
ap50 = evaluate(gt, dt)["AP50"]
print(f"mAP@0.5: {float('nan') if ap50 is None else 100 * ap50:.2f}%")
