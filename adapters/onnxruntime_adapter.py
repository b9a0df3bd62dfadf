"""ONNX Runtime's NonMaxSuppression, as a graph of one node."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import TensorProto, helper
from onnxruntime import InferenceSession

INPUTS = {
    "boxes": TensorProto.FLOAT,
    "scores": TensorProto.FLOAT,
    "max_output_boxes_per_class": TensorProto.INT64,
    "iou_threshold": TensorProto.FLOAT,
    "score_threshold": TensorProto.FLOAT,
}
GRAPH = helper.make_graph(
    [helper.make_node("NonMaxSuppression", [*INPUTS], ["selected"])],
    "nms",
    [helper.make_tensor_value_info(name, kind, None) for name, kind in INPUTS.items()],
    [helper.make_tensor_value_info("selected", TensorProto.INT64, None)],
)
# Old versions of the format and the operator, so that a runtime older than `onnx` can read the model.
MODEL = helper.make_model(GRAPH, ir_version=6, opset_imports=[helper.make_opsetid("", 11)])
SESSION = InferenceSession(MODEL.SerializeToString(), providers=["CPUExecutionProvider"])


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float, score_threshold: float) -> Any:
    # Every box has a score in every class. Outside its own class, that is one which no threshold passes.
    class_scores = np.where(np.arange(labels.max(initial=0) + 1)[:, None] == labels, scores, -np.inf)
    values = [boxes[None], class_scores[None], [len(boxes)], [iou_threshold], [score_threshold]]
    feed = {
        name: np.asarray(value, helper.tensor_dtype_to_np_dtype(kind))
        for (name, kind), value in zip(INPUTS.items(), values)
    }
    return SESSION.run(None, feed)[0][:, 2]
