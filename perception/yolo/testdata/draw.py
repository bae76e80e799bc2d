"""Writes two tiny detectors, one in each layout, that find red and blue cells."""

from pathlib import Path

import numpy as np
import onnx

SIDE, CELL = 64, 16
CENTRES = np.array([(x, y) for y in range(CELL // 2, SIDE, CELL) for x in range(CELL // 2, SIDE, CELL)]).T
SCORES = """
    means = AveragePool <kernel_shape = [16, 16], strides = [16, 16]> (images)
    cells = Reshape (means, flat)
    scores = MatMul (hues, cells)
"""
CANDIDATES = "output0 = Concat <axis = 1> (boxes, scores)"
FINISHED = """
    best = ReduceMax <axes = [1]> (scores)
    number = ArgMax <axis = 1> (scores)
    class = Cast <to = 1> (number)
    columns = Concat <axis = 1> (boxes, best, class)
    output0 = Transpose <perm = [0, 2, 1]> (columns)
"""


def write(name: str, shape: list[int], steps: str, boxes: np.ndarray, end2end: bool) -> None:
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["": 13]>'
        f"cells (float[1, 3, {SIDE}, {SIDE}] images) => (float{shape} output0) {{ {SCORES} {steps} }}"
    )
    constants = {
        "flat": np.int64([1, 3, -1]),
        "hues": np.float32([[1, -1, 0], [0, -1, 1]]),
        "boxes": np.float32([boxes]),
    }
    model.graph.initializer.extend(onnx.numpy_helper.from_array(value, key) for key, value in constants.items())
    onnx.helper.set_model_props(model, {"task": "detect", "names": "{0: 'ruby', 1: 'close'}", "end2end": str(end2end)})
    onnx.save(model, Path(__file__).with_name(name))


write("candidates.onnx", [1, 6, 16], CANDIDATES, np.vstack([CENTRES, np.full_like(CENTRES, CELL)]), False)
write("finished.onnx", [1, 16, 6], FINISHED, np.vstack([CENTRES - CELL / 2, CENTRES + CELL / 2]), True)
