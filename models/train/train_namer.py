"""Trains the namer on drawn tiles and, once relabel.py has cut them, on tiles of real screens."""

import numpy as np
import torch
from fit import arguments, as_input, fit
from networks import TILE, Namer
from tiles import CLASSES, ROOMY_TILE
from torch import Tensor
from torch.nn import functional

BATCH = {"drawn": 224, "real": 32}
# The families do not always draw what their names say. Late in training, so many of a batch's worst are let go.
DOUBTED = 6


def between(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def varied(tiles: Tensor) -> Tensor:
    """Shifts, zooms and recolours tiles by about as much as the detector's boxes and real themes vary."""
    count = len(tiles)
    zoom = TILE / ROOMY_TILE * 2 ** between(-0.3, 0.55, count, 1, 1)
    warp = torch.cat([torch.eye(2) * zoom + between(-0.04, 0.04, count, 2, 2), between(-0.08, 0.08, count, 2, 1)], 2)
    grid = functional.affine_grid(warp, [count, 3, TILE, TILE], align_corners=False)
    tiles = functional.grid_sample(tiles, grid, padding_mode="border", align_corners=False)[:, torch.randperm(3)]
    gain = between(0.45, 1.4, count, 1, 1, 1).clamp(max=1)
    tiles = tiles * gain + (1 - gain) * between(0, 1, count, 1, 1, 1)
    return torch.where(between(0, 1, count, 1, 1, 1) < 0.2, 1 - tiles, tiles).contiguous(
        memory_format=torch.channels_last
    )


def main() -> None:
    args = arguments(__doc__, steps=14000)
    sets = {name: dict(np.load(path)) for name in BATCH if (path := args.work / f"{name}_tiles.npz").exists()}
    network = Namer(len(CLASSES))

    def next_loss(done: float) -> Tensor:
        picks = {name: np.random.randint(len(tiles["classes"]), size=BATCH[name]) for name, tiles in sets.items()}
        pictures, classes = (
            torch.from_numpy(np.concatenate([sets[name][part][i] for name, i in picks.items()]))
            for part in ("pictures", "classes")
        )
        tiles = varied(as_input(pictures))
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(tiles)
        losses = functional.cross_entropy(logits.float(), classes, reduction="none", label_smoothing=0.02)
        return losses.sort().values[: len(losses) - DOUBTED * (done > 0.3)].mean()

    fit(network, next_loss, args.work / "namer.pt", args)


if __name__ == "__main__":
    main()
