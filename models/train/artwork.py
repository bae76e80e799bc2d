"""Collects backgrounds: game screens and large pictures from apps, with their lettering painted out."""

import argparse
import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from labels import Box
from numpy.typing import NDArray

BLOCK = 32


def without_text(picture: NDArray[Any], lines: list[Box]) -> NDArray[Any]:
    """Fills each line's box from a far smaller, inpainted copy, which is smooth and quick to make."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for left, top, right, bottom in np.array(lines, int).reshape(-1, 4):
        mask[max(0, top - 4) : bottom + 4, max(0, left - 4) : right + 4] = 255
    small = [cv2.resize(layer, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA) for layer in (picture, mask)]
    smooth = cv2.resize(cv2.inpaint(small[0], small[1], 2, cv2.INPAINT_TELEA), mask.shape[::-1])
    share = np.minimum(cv2.blur(mask, (9, 9)) / np.float32(160), 1)[..., None]
    return np.asarray(picture * (1 - share) + smooth * share, np.uint8)


def painted_region(picture: NDArray[Any], lines: list[Box]) -> tuple[slice, slice] | None:
    """The largest rectangle that is textured all over and holds hardly any text: a photo or a painting."""
    rows, columns = picture.shape[0] // BLOCK, picture.shape[1] // BLOCK
    blocks = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[: rows * BLOCK, : columns * BLOCK].reshape(
        rows, BLOCK, columns, BLOCK
    )
    worth = np.where((blocks == np.median(blocks, axis=(1, 3), keepdims=True)).mean(axis=(1, 3)) < 0.3, 1.0, -2.0)
    for left, top, right, bottom in np.array(lines, int).reshape(-1, 4) // BLOCK:
        worth[max(0, top - 1) : bottom + 2, max(0, left - 1) : right + 2] = -4
    sums = np.pad(worth.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    totals = sums[None, :, None, :] - sums[:, None, None, :] - sums[None, :, :, None] + sums[:, None, :, None]
    totals *= np.triu(np.ones((rows + 1,) * 2), 7)[:, :, None, None] * np.triu(np.ones((columns + 1,) * 2), 7)
    top, bottom, left, right = np.array(np.unravel_index(totals.argmax(), totals.shape)) * BLOCK
    return (slice(top, bottom), slice(left, right)) if totals.max() > 70 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path)
    parser.add_argument("lines", type=Path, help="what teacher.py wrote for those screens")
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    (args.work / "artwork").mkdir(exist_ok=True)
    for row in map(json.loads, args.lines.read_text().splitlines()):
        picture, lines = cv2.imread(str(args.screens / row["image"])), [line["bounds"] for line in row["lines"]]
        if region := painted_region(picture, lines):
            cv2.imwrite(
                str(args.work / "artwork" / f"{Path(row['image']).stem}.png"), without_text(picture, lines)[region]
            )


if __name__ == "__main__":
    main()
