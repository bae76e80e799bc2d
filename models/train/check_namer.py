"""Measures the exported namer on an icon family that it never saw, and fails when a name is under its floor."""

import argparse
import os
import sys
from pathlib import Path

import cv2
import numpy as np
from icon_names import SHOWN_BY
from tiles import CLASSES, central

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

SURE = 0.7  # As in perception/icons.
FLOOR = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("namer", type=Path)
    args = parser.parse_args()
    tiles = np.load(args.work / "left_out_tiles.npz")
    pixels = np.stack([cv2.cvtColor(tile, cv2.COLOR_BGR2RGBA) for tile in central(tiles["pictures"])])
    session = onnxruntime.InferenceSession(args.namer)
    chances = np.concatenate([session.run(None, {"pixels": batch})[0] for batch in np.array_split(pixels, 40)])
    truth, best = np.array(CLASSES)[tiles["classes"]], np.array(CLASSES)[chances.argmax(1)]
    named = (chances.max(1) >= SURE) & np.isin(best, list(SHOWN_BY))
    right, wrong = named & (best == truth), named & (best != truth)
    shares = {str(name): right[truth == name].mean() for name in np.unique(truth)}
    for name in sorted(shares, key=shares.__getitem__):
        taken_for = ", ".join(np.unique(best[wrong & (truth == name)]))
        print(f"{name:14} right {shares[name]:.2f}  wrong {wrong[truth == name].mean():.2f}  {taken_for}")
    print(f"{len(shares)} names: right {right.mean():.3f}, wrong {wrong.mean():.3f}")
    if under := [name for name, share in shares.items() if share < FLOOR]:
        sys.exit(f"under the floor of {FLOOR}: {', '.join(under)}")


if __name__ == "__main__":
    main()
