"""Writes the trained networks as 8-bit ONNX models that take RGBA bytes, for the binary to embed."""

import argparse
import itertools
import os
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from fit import as_input
from networks import DISTANCE_UNIT, TILE, Conv, Detector, Namer
from numpy.typing import NDArray
from tiles import CLASSES, central
from torch import Tensor, nn
from train_detector import shuffled_crops

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
from onnxruntime import quantization

# The detector answers in bytes: a score's logit is (byte - 128) / 16, and a distance is byte / 2 pixels.
STEP, ZERO = 1 / 16, 128


class Joined(nn.Module):
    """The detector with its scores and distances as one layer, on the scale of its bytes."""

    def __init__(self, detector: Detector) -> None:
        super().__init__()
        scores, distances = detector.scores.state_dict(), detector.distances.state_dict()
        gain = 2 * DISTANCE_UNIT * STEP
        weight = torch.cat([scores["weight"], distances["weight"] * gain])
        self.head = nn.Conv2d(weight.shape[1], len(weight), 1)
        self.head.load_state_dict(
            {"weight": weight, "bias": torch.cat([scores["bias"], distances["bias"] * gain - ZERO * STEP])}
        )
        self.detector = detector

    def forward(self, x: Tensor) -> Tensor:
        answer: Tensor = self.head(self.detector.features(x))
        return answer


class Samples(quantization.CalibrationDataReader):
    def __init__(self, batches: Iterator[Tensor]) -> None:
        self.batches = batches

    def get_next(self) -> dict[str, NDArray[Any]] | None:
        return next(({"x": batch.contiguous().numpy()} for batch in self.batches), None)


def with_alpha(x: Tensor) -> Tensor:
    return torch.cat([x, torch.ones_like(x[:, :1])], 1)


def fixed(step: float, zero: int) -> list[dict[str, NDArray[Any]]]:
    return [{"scale": np.array(step, np.float32), "zero_point": np.array(zero, np.uint8)}]


def quantised(
    network: nn.Module, batches: Iterator[Tensor], path: Path, output_scale: dict[str, Any]
) -> onnx.ModelProto:
    """Exports a network, and replaces its float input with bytes in the order of a Go image."""
    for name, module in list(network.named_modules()):
        if isinstance(module, Conv):
            network.set_submodule(name, module.folded())
    stem = next(module for module in network.modules() if isinstance(module, nn.Conv2d) and module.in_channels == 3)
    stem.weight = nn.Parameter(nn.functional.pad(stem.weight, (0, 0, 0, 0, 0, 1)))  # Alpha counts for nothing.
    free = {0: "count", 2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 4, TILE, TILE),),
        path,
        input_names=["x"],
        output_names=["y"],
        dynamic_axes={"x": free},
        dynamo=False,
    )
    # Weights keep to 7 bits, or sums would overflow on processors without VNNI.
    quantization.quantize_static(
        path,
        path,
        Samples(map(with_alpha, batches)),
        per_channel=True,
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize"],
        extra_options={"TensorQuantOverrides": {"x": fixed(1 / 255, 0), **output_scale}, "CalibMovingAverage": True},
    )
    model = onnx.load(path)
    first = next(node for node in model.graph.node if "x" in node.input)
    first.CopyFrom(onnx.helper.make_node("Transpose", ["pixels"], first.output, perm=[0, 3, 1, 2]))
    model.graph.input[0].CopyFrom(
        onnx.helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, ["count", "height", "width", 4])
    )
    del model.graph.value_info[:]
    return model


def double_by_copying(graph: onnx.GraphProto) -> None:
    """Replaces each Resize with two Concats of channel-last bytes, which ONNX Runtime runs ten times as fast."""
    graph.initializer.append(onnx.numpy_helper.from_array(np.int64([1, 2, 2, 1]), "doubling"))
    for resize in [node for node in graph.node if node.op_type == "Resize"]:
        before = next(node for node in graph.node if resize.input[0] in node.output)
        after = next(node for node in graph.node if resize.output[0] in node.input)
        small, wide, tall, shape, doubled, large = (f"{resize.name}/{step}" for step in range(6))
        steps = [
            onnx.helper.make_node("Transpose", before.input[:1], [small], perm=[0, 2, 3, 1]),
            onnx.helper.make_node("Concat", [small, small], [wide], axis=3),
            onnx.helper.make_node("Concat", [wide, wide], [tall], axis=2),
            onnx.helper.make_node("Shape", [small], [shape]),
            onnx.helper.make_node("Mul", [shape, "doubling"], [doubled]),
            onnx.helper.make_node("Reshape", [tall, doubled], [large]),
            onnx.helper.make_node("Transpose", [large], after.output, perm=[0, 3, 1, 2]),
        ]
        place = list(graph.node).index(after)
        for step in reversed(steps):
            graph.node.insert(place, step)
        for replaced in (before, resize, after):
            graph.node.remove(replaced)
        graph.node.remove(next(node for node in graph.node if resize.input[2] in node.output))  # Its scales.


def export_detector(work: Path, path: Path) -> None:
    detector = Detector()
    detector.load_state_dict(torch.load(work / "detector.pt"))
    crops = shuffled_crops(work)
    batches = (
        as_input(torch.from_numpy(np.stack([crop.picture for crop in itertools.islice(crops, 2)]))) for _ in range(60)
    )
    model = quantised(Joined(detector), batches, path, {"y": fixed(STEP, ZERO)})
    double_by_copying(model.graph)
    last = next(node for node in model.graph.node if "y" in node.output)
    last.CopyFrom(onnx.helper.make_node("Transpose", last.input[:1], ["cells"], perm=[0, 2, 3, 1]))
    model.graph.output[0].CopyFrom(
        onnx.helper.make_tensor_value_info("cells", onnx.TensorProto.UINT8, ["count", "rows", "columns", "channels"])
    )
    onnx.save(model, path)


def export_namer(work: Path, path: Path) -> None:
    namer = Namer(len(CLASSES))
    namer.load_state_dict(torch.load(work / "namer.pt"))
    tiles = as_input(torch.from_numpy(central(np.load(work / "drawn_tiles.npz")["pictures"][:4096])))
    model = quantised(nn.Sequential(namer, nn.Softmax(1)), iter(tiles.split(128)), path, {})
    model.graph.output[0].CopyFrom(
        onnx.helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, ["count", len(CLASSES)])
    )
    onnx.save(model, path)
    path.with_name("namer_classes.txt").write_text("\n".join(CLASSES) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    random.seed(4)
    np.random.seed(4)
    export_detector(args.work, args.out / "detector.onnx")
    export_namer(args.work, args.out / "namer.onnx")


if __name__ == "__main__":
    main()
