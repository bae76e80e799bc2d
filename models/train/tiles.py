"""Draws the namer's examples: each icon, toggle or non-icon alone in a tile, among plausible neighbours."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from generate import scenery
from icon_names import SHOWN_BY, UNNAMED
from labels import TOGGLES, Box, Mark, around, centre
from networks import TILE, TILE_MARGIN
from numpy.typing import NDArray
from painter import Painter, paint, pick_theme
from stock import COMMON_NAMES, Stock, chance, ink_on
from toggles import toggle
from widgets import avatar, icon

NOTHING = "nothing"
CLASSES = [NOTHING, "unnamed", *(f"{kind}_{state}" for kind in TOGGLES for state in ("off", "on")), *SHOWN_BY]
ROOMY_TILE = 44  # Tiles are stored with room around them, to be shifted, turned and zoomed in training.
CANVAS = 120


def class_of(mark: Mark) -> int:
    return CLASSES.index(f"{mark.kind}_{mark.name}" if mark.kind in TOGGLES else mark.name or "unnamed")


def cut_tile(picture: NDArray[Any], box: Box, pixels: int = ROOMY_TILE) -> NDArray[Any]:
    side = max(4, round(max(box[2] - box[0], box[3] - box[1]) * TILE_MARGIN * pixels / TILE))
    x, y = centre(box)
    piece = cv2.getRectSubPix(picture, (side, side), (x - 0.5, y - 0.5))
    return cv2.resize(piece, (pixels, pixels), interpolation=cv2.INTER_AREA if side > pixels else cv2.INTER_LINEAR)


def central(tiles: NDArray[Any]) -> NDArray[Any]:
    """Stored tiles without the room around them: what the namer sees in use."""
    room = (ROOMY_TILE - TILE) // 2
    return tiles[:, room:-room, room:-room]


def drawn_tile(stock: Stock, name: str | None = None) -> tuple[NDArray[Any], int]:
    theme = pick_theme(stock, ornate=chance(0.35))
    p, middle = Painter(stock, theme, CANVAS, CANVAS, random.uniform(0.9, 2)), CANVAS / 2
    ground = scenery(p) if theme.ornate and chance(0.7) else theme.ground
    what = (
        "named"
        if name
        else random.choices(["named", "unnamed", "toggle", "avatar", "letters", "nothing"], [55, 20, 12, 3, 5, 5])[0]
    )
    if what in ("letters", "nothing"):
        if what == "letters":
            box = p.text(
                middle,
                middle,
                random.uniform(18, 70),
                24,
                ink_on(ground),
                words=random.randint(1, 3),
                align=0.5,
                fancy=theme.ornate,
            )
        else:
            if chance(0.7):
                scenery(p)
            else:
                corner = random.uniform(0, CANVAS), random.uniform(0, CANVAS)
                p.rect(around(*corner, 120, 90), paint(ink_on(ground)), 9)
            box = around(middle, middle, *[random.uniform(8, 40)] * 2)
        p.marks = [Mark("icon", box if box[2] - box[0] <= 40 else around(middle, middle, 30, 30), NOTHING)]
    elif what == "toggle":
        toggle(p, random.choice(TOGGLES), middle, middle, ground)
    elif what == "avatar":
        avatar(p, middle, middle, 40)
    else:
        name = UNNAMED if what == "unnamed" else name or random.choice(COMMON_NAMES if chance(0.35) else stock.names)
        glyph = (
            random.choice(stock.sprites) if what == "unnamed" and stock.sprites and chance(0.15) else stock.glyph(name)
        )
        plated = chance(0.5 if theme.ornate else 0.25)
        icon(
            p,
            middle,
            middle,
            random.uniform(30, 56) if plated else random.uniform(13, 36),
            ground,
            plated=plated,
            glyph=glyph,
        )
    if chance(0.2) and p.marks[0].name != NOTHING:
        box = p.marks[0].box
        x, y, align = random.choice([(box[2] + 5, middle, 0), (box[0] - 5, middle, 1), (middle, box[3] + 10, 0.5)])
        p.text(x, y, 70, 14, ink_on(ground), align=align)
    picture, marks = p.finish()
    if chance(0.3):
        picture = cv2.imdecode(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 90)])[1], cv2.IMREAD_COLOR
        )
    return cut_tile(picture, marks[0].box), class_of(marks[0])


def save_tiles(tiles: Iterator[tuple[NDArray[Any], int]], path: Path) -> None:
    pictures, classes = zip(*tiles, strict=True)
    np.savez(path, pictures=np.stack(pictures), classes=np.array(classes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--count", type=int, default=300_000)
    args = parser.parse_args()
    random.seed(3)
    stock, unseen = Stock(args.work), Stock(args.work, left_out=True)
    save_tiles((drawn_tile(stock) for _ in range(args.count)), args.work / "drawn_tiles.npz")
    save_tiles((drawn_tile(unseen, name) for name in unseen.names for _ in range(60)), args.work / "left_out_tiles.npz")


if __name__ == "__main__":
    main()
