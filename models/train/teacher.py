"""Records the lines of text that PP-OCR finds and reads on real screens, for the detector to learn from."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

SHORT_SIDE = 608  # Enough for the smallest text on a phone.
MEAN, DEVIATION = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])


class Teacher:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        reader = folder / "PP-OCRv6_tiny_rec_onnx"
        self.finder = onnxruntime.InferenceSession(folder / "PP-OCRv6_small_det_onnx/inference.onnx", options)
        self.reader = onnxruntime.InferenceSession(reader / "inference.onnx", options)
        characters = yaml.safe_load((reader / "inference.yml").read_text())["PostProcess"]["character_dict"]
        self.alphabet = ["", *characters, " "]

    def lines(self, picture: NDArray[Any]) -> list[dict[str, Any]]:
        height, width = picture.shape[:2]
        size = [round(side * SHORT_SIDE / min(height, width) / 32) * 32 for side in (width, height)]
        scaled = (cv2.resize(picture, size, interpolation=cv2.INTER_AREA) / np.float32(255) - MEAN) / DEVIATION
        chance = self.finder.run(None, {"x": scaled.transpose(2, 0, 1)[None]})[0][0, 0]
        stats = cv2.connectedComponentsWithStats((chance > 0.3).astype(np.uint8))[2]
        found = []
        for x, y, w, h, _ in stats[1:]:
            grow = 1.4 * w * h / (2 * (w + h))
            box = np.array([x - grow, y - grow, x + w + grow, y + h + grow]) * np.tile(
                np.divide((width, height), size), 2
            )
            left, top, right, bottom = np.clip(box, 0, [width, height] * 2).round().astype(int).tolist()
            if min(w, h) >= 3:
                found.append({"bounds": [left, top, right, bottom], **self.read(picture[top:bottom, left:right])})
        return found

    def read(self, crop: NDArray[Any]) -> dict[str, Any]:
        scaled = cv2.resize(crop, (max(16, round(48 * crop.shape[1] / crop.shape[0])), 48)) / np.float32(127.5) - 1
        chances = self.reader.run(None, {"x": scaled.transpose(2, 0, 1)[None]})[0][0]
        best = chances.argmax(1)
        kept = (best != 0) & (best != np.r_[0, best[:-1]])
        confidence = float(chances.max(1)[kept].mean()) if kept.any() else 0.0
        return {"text": "".join(self.alphabet[i] for i in best[kept]), "confidence": round(confidence, 3)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="a folder of PP-OCR models")
    parser.add_argument("screens", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    teacher = Teacher(args.models)
    with args.out.open("w", buffering=1) as out:
        for path in sorted(args.screens.iterdir()):
            if path.suffix in (".webp", ".png", ".jpg"):
                print(json.dumps({"image": path.name, "lines": teacher.lines(cv2.imread(str(path)))}), file=out)


if __name__ == "__main__":
    main()
