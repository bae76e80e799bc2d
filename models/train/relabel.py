"""Cleans the real screens' icon labels with a first detector and namer, and cuts the namer's real tiles.

A tree lists icons that are hidden, boxes them loosely, and says nothing of those inside a text view or a web page.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import labels
import numpy as np
import torch
from fit import as_input
from labels import TOGGLES, Box, Mark, Screen, area, covered, grown
from networks import DISTANCE_UNIT, STRIDE, Detector, Namer
from numpy.typing import NDArray
from tiles import CLASSES, NOTHING, central, class_of, cut_tile, save_tiles

Tile = tuple[NDArray[Any], int]


def things(detector: Detector, picture: NDArray[Any], scale: float) -> Iterator[tuple[Box, float]]:
    """What the detector takes for an icon or a toggle, however faintly, with its score."""
    size = np.round(np.array(picture.shape[1::-1]) * scale / 16).astype(int) * 16
    with torch.autocast("cpu", torch.bfloat16):
        scores, distances = detector(as_input(torch.from_numpy(cv2.resize(picture, size.tolist())[None])))
    chance, sides = scores[0, 1].float().sigmoid().numpy(), distances[0, 4:8].float().numpy() * DISTANCE_UNIT
    count, cores = cv2.connectedComponents((chance > 0.25).astype(np.uint8))
    for core in range(1, count):
        rows, columns = np.nonzero(cores == core)
        votes = (np.stack([columns, rows] * 2) + 0.5) * STRIDE + sides[:, rows, columns] * np.array(
            [[-1], [-1], [1], [1]]
        )
        left, top, right, bottom = np.average(votes, 1, chance[rows, columns] ** 2) * np.tile(
            picture.shape[1::-1] / size, 2
        )
        yield (left, top, right, bottom), float(chance[rows, columns].max())


def agreed_class(mark: Mark, chances: NDArray[Any]) -> int | None:
    """The tree's word where the namer does not contradict it, or else the namer's where it is sure."""
    if mark.name and chances[class_of(mark)] > (0.01 if mark.kind in TOGGLES else 0.08):
        return class_of(mark)
    best = int(chances.argmax())
    return best if chances[best] > 0.8 and CLASSES[best] != NOTHING else None


def relabel(screen: Screen, detector: Detector, namer: Namer, tiles: list[Tile]) -> Screen:
    picture = cv2.imread(screen.image)
    listed = [mark for mark in screen.marks if mark.sure and mark.head == "thing"]
    marks = [mark for mark in screen.marks if mark not in listed]
    unknown = [mark.box for mark in marks if mark.head == "thing"]
    words = [mark.box for mark in marks if mark.sure and mark.head == "text"]
    system_bars = [
        (0, 0, picture.shape[1], 32 / screen.scale),
        (0, picture.shape[0] - 64 / screen.scale, *picture.shape[1::-1]),
    ]
    for box, score in sorted(things(detector, picture, screen.scale), key=lambda thing: -thing[1]):
        tile = cut_tile(picture, box)
        chances = namer(as_input(torch.from_numpy(central(tile[None])))).softmax(1)[0].numpy()
        match = next(
            (mark for mark in listed if covered(box, grown(mark.box, 4)) > 0.6 and area(box) > 0.12 * area(mark.box)),
            None,
        )
        in_doubt = any(covered(box, region) > 0.5 for region in unknown)
        on_words = any(covered(box, region) > 0.6 for region in words)
        in_bar = any(covered(box, bar) > 0.5 for bar in system_bars)
        if match or (
            in_doubt and not on_words and not in_bar and score > 0.75 and chances[CLASSES.index(NOTHING)] < 0.1
        ):
            if match:
                listed.remove(match)
            mark = match or Mark("icon", box)
            marks.append(mark if covered(mark.box, grown(box, 5)) > 0.85 else Mark(mark.kind, box, mark.name))
            if (agreed := agreed_class(mark, chances)) is not None:
                tiles.append((tile, agreed))
        elif not (in_doubt or in_bar) or on_words:
            if score > 0.8 and not on_words:
                marks.append(Mark("thing", grown(box, 4), sure=False))
            elif chances[CLASSES.index(NOTHING)] > 0.12:
                tiles.append((tile, CLASSES.index(NOTHING)))
    # The detector saw nothing of these: hidden, or too odd to learn from.
    return Screen(screen.image, screen.scale, marks + [mark.doubted() for mark in listed])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    detector, namer = Detector().eval(), Namer(len(CLASSES)).eval()
    detector.load_state_dict(torch.load(args.work / "detector.pt"))
    namer.load_state_dict(torch.load(args.work / "namer.pt"))
    tiles: list[Tile] = []
    with torch.inference_mode():
        screens = [relabel(screen, detector, namer, tiles) for screen in labels.load(args.work / "real.jsonl")]
    labels.save(screens, args.work / "relabelled.jsonl")
    # An app repeats its toolbar on every screen; one of each look is enough.
    save_tiles(
        iter(
            {
                (cv2.resize(tile, (8, 8), interpolation=cv2.INTER_AREA) // 32).tobytes(): (tile, i) for tile, i in tiles
            }.values()
        ),
        args.work / "real_tiles.npz",
    )


if __name__ == "__main__":
    main()
