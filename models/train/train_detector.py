"""Trains the detector on drawn screens, UI kits and real screens."""

import functools
import random
from collections.abc import Iterator
from pathlib import Path

import cv2
import labels
import numpy as np
import torch
from crops import Crop, crops_of
from fit import arguments, as_input, fit
from networks import Detector
from torch import Tensor
from torch.nn import functional

BATCH = 16
SHARES = {"drawn": 0.56, "kits": 0.05, "real": 0.39}
SHUFFLED = 256  # Crops held back, so that those of one screen land in different batches.
SCORE_IMPORTANCE = torch.tensor([1, 2, 0.4, 0.5, 0.7]).view(1, -1, 1, 1)


def shuffled_crops(work: Path) -> Iterator[Crop]:
    paths = {name: work / f"{name}.jsonl" for name in SHARES}
    if (relabelled := work / "relabelled.jsonl").exists():
        paths["real"] = relabelled
    sets = {name: labels.load(path) for name, path in paths.items()}
    remembered = functools.cache(cv2.imread)  # The real screens are few, and slow to decode.
    waiting: list[Crop] = []
    while True:
        name = random.choices(list(SHARES), list(SHARES.values()))[0]
        screen = random.choice(sets[name])
        waiting += crops_of(screen, (remembered if name == "real" else cv2.imread)(screen.image), 5)
        while len(waiting) > SHUFFLED:
            yield waiting.pop(random.randrange(len(waiting)))


def main() -> None:
    args = arguments(__doc__, steps=40000)
    network, crops = Detector(), shuffled_crops(args.work)

    def next_loss(_: float) -> Tensor:
        batch = zip(*(next(crops) for _ in range(BATCH)), strict=True)
        pictures, scores, score_weights, distances, distance_weights = (
            torch.from_numpy(np.stack(part)) for part in batch
        )
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(as_input(pictures))
        logits, measured = (output.float().contiguous() for output in outputs)
        # Most cells are plain background; the second factor turns attention to those that are still wrong.
        misses = functional.binary_cross_entropy_with_logits(logits, scores, reduction="none") * (
            (logits.detach().sigmoid() - scores).abs() + 0.15
        )
        score_loss = (misses * score_weights * SCORE_IMPORTANCE).sum()
        distance_loss = ((measured - distances).abs() * distance_weights).sum()
        return (score_loss + 0.15 * distance_loss) / (BATCH * 100)

    fit(network, next_loss, args.work / "detector.pt", args)


if __name__ == "__main__":
    main()
