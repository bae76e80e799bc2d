"""Random crops of labelled screens, with what the detector should answer for each."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from labels import HEADS, Mark, Screen, centre
from networks import DISTANCE_UNIT, HEAD_KINDS, SCORES, STRIDE
from numpy.typing import NDArray

SIDE = 224
CELLS = SIDE // STRIDE
CENTRES = (np.arange(CELLS, dtype=np.float32) + 0.5) * STRIDE
KINDS = [kind for kinds in HEAD_KINDS.values() for kind in kinds]
CHANNELS = {head: slice(KINDS.index(kinds[0]), KINDS.index(kinds[-1]) + 1) for head, kinds in HEAD_KINDS.items()}
FARTHEST_SIDE = 48  # A cell is not asked where a box ends that runs on further than this.
LEAST_CORE = 2.8  # Half a core's side, so that it always holds a cell's centre.


class Crop(NamedTuple):
    picture: NDArray[Any]
    scores: NDArray[Any]
    score_weights: NDArray[Any]
    distances: NDArray[Any]
    distance_weights: NDArray[Any]


def cells(low: float, high: float) -> slice:
    return slice(max(0, int(low // STRIDE)), max(0, int(high // STRIDE) + 1))


def add_mark(crop: Crop, mark: Mark, box: list[float], rise: float) -> None:
    left, top, right, bottom = box
    rows, columns, head = cells(top, bottom), cells(left, right), HEADS.index(mark.head)
    if not mark.sure:
        crop.score_weights[CHANNELS[mark.head], rows, columns] = 0
        return
    width, height = max(right - left, 1), max(bottom - top - abs(rise), 1)
    x, y = CENTRES[columns][None] - (left + right) / 2, CENTRES[rows][:, None] - (top + bottom) / 2
    y = y - x * (rise / width)
    half_width = width / 4 if mark.head == "thing" else width / 2 - min(width, height) / 4
    depth = np.minimum(max(half_width, LEAST_CORE) - np.abs(x), max(height / 4, LEAST_CORE) - np.abs(y))
    core = np.clip(depth / max(2, height / 8) + 0.5, 0, 1)
    channel = KINDS.index(mark.kind if mark.head == "plate" else mark.head)
    np.maximum(crop.scores[channel, rows, columns], core, out=crop.scores[channel, rows, columns])
    # A lone digit or a small icon has few cells, and matters as much as a long line does.
    emphasis = min(4, max(0.6, 6 / max(4 * half_width * height / 4 / STRIDE**2, 1) ** 0.5))
    crop.score_weights[CHANNELS[mark.head], rows, columns] = 1 + (emphasis - 1) * core
    if mark.head == "text":
        words = crop.score_weights[CHANNELS["thing"], rows, columns]
        np.maximum(words, core, out=words)  # Words are no icon, whatever else is unknown there.

    inside, sides = core > 0.2, slice(4 * head, 4 * head + 4)
    wanted = np.stack(np.broadcast_arrays(width / 2 + x, height / 2 + y, width / 2 - x, height / 2 - y))
    weights = core * (emphasis * (16 / max(height, 12)) ** 0.75) * (wanted < max(FARTHEST_SIDE, height * 0.8))
    np.copyto(crop.distances[sides, rows, columns], wanted / DISTANCE_UNIT, where=inside)
    np.copyto(crop.distance_weights[sides, rows, columns], weights, where=inside)


def recoloured(picture: NDArray[Any]) -> NDArray[Any]:
    gain = random.choice([1, 1, 1, random.uniform(0.4, 1)])
    matrix = np.c_[
        np.eye(3)[random.sample(range(3), 3)] * gain,
        np.full(3, random.choice([0, random.uniform(0, 255 * (1 - gain))])),
    ]
    if random.random() < 0.08:
        matrix[:, :3] = gain / 3
    if random.random() < 0.2:
        matrix = np.c_[-matrix[:, :3], 255 - matrix[:, 3]]
    return cv2.transform(picture, matrix)


def crops_of(screen: Screen, picture: NDArray[Any], count: int) -> Iterator[Crop]:
    sure = [mark for mark in screen.marks if mark.sure]
    things = [mark for mark in sure if mark.head != "text"]
    for _ in range(count):
        scale = screen.scale * 2 ** random.triangular(-0.75, 0.6, 0)
        span = np.minimum(round(SIDE / scale), picture.shape[1::-1])
        corner = np.random.uniform(-0.15 * span, picture.shape[1::-1] - 0.85 * span)
        if near := random.choice([things, sure, sure, []]):
            corner = centre(random.choice(near).box) - np.random.uniform(0.1, 0.9, 2) * span
        x, y = np.clip(corner, 0, picture.shape[1::-1] - span).astype(int).tolist()
        piece = cv2.resize(picture[y : y + span[1], x : x + span[0]], (SIDE, SIDE))
        if random.random() < 0.08:
            piece = cv2.GaussianBlur(piece, (3, 3), random.uniform(0.4, 0.9))
        score_shape, distance_shape = (SCORES, CELLS, CELLS), (4 * len(HEADS), CELLS, CELLS)
        crop = Crop(
            recoloured(piece),
            np.zeros(score_shape, "f"),
            np.ones(score_shape, "f"),
            np.zeros(distance_shape, "f"),
            np.zeros(distance_shape, "f"),
        )
        across, down = (SIDE / span).tolist()
        for mark in sorted(screen.marks, key=lambda mark: mark.sure):
            left, top, right, bottom = box = [
                (mark.box[0] - x) * across,
                (mark.box[1] - y) * down,
                (mark.box[2] - x) * across,
                (mark.box[3] - y) * down,
            ]
            if right > 0 and bottom > 0 and left < SIDE and top < SIDE:
                shown_width, shown_height = min(right, SIDE) - max(left, 0), min(bottom, SIDE) - max(top, 0)
                cut = shown_height < 0.7 * (bottom - top) or shown_width < min(0.7 * (right - left), 2 * (bottom - top))
                add_mark(crop, mark.doubted() if cut else mark, box, mark.rise * down)
        yield crop
