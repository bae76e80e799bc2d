"""Draws app screens and game screens whose every box is known."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import cv2
import labels
from labels import Box, Mark, Screen, around, centre, covered, grown
from painter import Painter, gradient, opposite, paint, pick_theme
from rows import icon_bar, stack
from stock import BLACK, WHITE, Color, Stock, chance, ink_on, mix, vivid
from widgets import button, decoration, field, icon, item

DENSITY = 1.5  # Pixels per dp in the saved pictures.
DETECTOR_DENSITY = 1.25  # A phone of 411 dp, seen 512 pixels wide.


def app(p: Painter) -> None:
    ground, y, bottom = p.theme.ground, 0.0, p.height
    header = random.choice([ground, p.theme.accent, p.theme.accent, mix(ground, BLACK, 0.8)])
    if chance(0.8):
        y = random.choice([0, 24])
        p.rect((0, 0, p.width, y + 56), paint(header))
        x = (
            icon(
                p,
                28,
                y + 28,
                random.uniform(14, 24),
                header,
                glyph=p.stock.glyph(random.choice(["back", "back", "menu", "close", None])),
            )[2]
            if chance(0.75)
            else 0
        )
        actions = random.randint(0, 3)
        for i in range(actions):
            icon(
                p,
                p.width - 24 - 46 * i,
                y + 28,
                random.uniform(15, 24),
                header,
                glyph=p.stock.glyph("more" if i == 0 and chance(0.4) else None),
            )
        p.text(
            x + random.uniform(8, 36), y + 28, p.width - x - 56 - 46 * actions, random.uniform(16, 23), ink_on(header)
        )
        y += 56
    if chance(0.3):
        bottom -= 70
        icon_bar(p, 0, p.width, bottom, ground)
    stack(p, (0, y, p.width, bottom), ground)
    if chance(0.25):
        spot = around(p.width - 48, bottom - 48, 56, 56)
        p.cover(spot)
        p.rect(spot, paint(ground), 99)
        icon(p, p.width - 48, bottom - 48, 56, ground, plated=True)


def sparks(p: Painter) -> None:
    """Stars, snow or confetti, which must not pass for dots, digits or radio buttons."""
    largest, radius, color = (
        random.choice([2, 4, 6, 10]),
        random.choice([99, 99, 99, 0]),
        random.choice([WHITE, vivid()]),
    )
    for _ in range(int(p.width * p.height / random.uniform(500, 4000))):
        size = 0.8 + largest * random.random() ** 2
        spot = around(random.uniform(0, p.width), random.uniform(0, p.height), size, size)
        p.rect(spot, paint(color if chance(0.6) else mix(WHITE, vivid(), 0.5), alpha=random.uniform(0.3, 1)), radius)


def scenery(p: Painter) -> Color:
    """Paints a game's background, and returns roughly its colour."""
    whole = (0, 0, p.width, p.height)
    if chance(0.55):
        p.art(whole)
        p.rect(whole, paint(p.theme.ground, alpha=random.choice([0, 0, 0.3, 0.6])))
    else:
        p.rect(whole, gradient(p.theme.ground, mix(p.theme.ground, vivid(), random.uniform(0, 0.7)), whole))
        if chance(0.25):
            step, brush = (
                random.uniform(14, 60),
                paint(opposite(p.theme.ground), alpha=random.uniform(0.04, 0.25), stroke=random.choice([1, 1, 8])),
            )
            lean = random.choice([0, 0, p.height])
            for at in range(-int(lean), int(max(p.width, p.height)), int(step)):
                p.canvas.drawLine(at, 0, at + lean, p.height, brush)
                p.canvas.drawLine(0, at, p.width * (lean == 0), at, brush)
        for _ in range(random.choice([0, 8, 25, 60]) * max(1, int(p.width * p.height) // 20000) // 12):
            decoration(
                p,
                random.uniform(0, p.width),
                random.uniform(0, p.height),
                random.choice([2, 3, 5, 9, 20, 45, 130]) * random.uniform(0.7, 1.4),
            )
    if chance(0.5):
        sparks(p)
    red, green, blue, _ = cv2.mean(p.pixels)
    return round(red), round(green), round(blue)


def lettering(p: Painter, box: Box, ground: Color) -> None:
    ink = ink_on(ground) if chance(0.5) else mix(WHITE, vivid(), random.random() ** 2)
    p.text(*centre(box), box[2] - box[0], box[3] - box[1], ink, align=0.5, fancy=chance(0.85))


def lone_icon(p: Painter, box: Box, ground: Color) -> None:
    icon(p, *centre(box), box[3] - box[1], ground, plated=box[2] - box[0] > 1.2 * (box[3] - box[1]))


def game(p: Painter) -> None:
    # What is strewn over a game: how often, its least and greatest height, and its width in heights.
    pieces = [
        (lone_icon, 5, (15, 54), (1, 1)),
        (lone_icon, 5, (24, 66), (1.4, 1.4)),
        (item, 4, (36, 80), (1, 1.3)),
        (button, 4, (24, 72), (2, 5)),
        (lettering, 6, (8, 22), (2, 9)),
        (lettering, 1, (24, 85), (2, 5)),
        (field, 0.7, (32, 56), (4, 7)),
        (panel, 0.8, (200, 330), (1.2, 1.5)),
    ]
    ground = scenery(p)
    taken: list[Box] = []
    for draw, _, heights, widths in random.choices(pieces, [piece[1] for piece in pieces], k=random.randint(25, 80)):
        height = random.uniform(*heights)
        width = min(p.width - 8, height * random.uniform(*widths))
        x, y = random.uniform(width / 2, p.width - width / 2), random.uniform(height / 2, p.height - height / 2)
        box = around(x, y, width, height)
        if not any(covered(grown(box, 9), other) for other in taken):
            taken.append(box)
            draw(p, box, ground)


def panel(p: Painter, box: Box, ground: Color) -> None:
    fill = random.choice([WHITE, p.theme.ground, mix(ground, BLACK, 0.6), mix(WHITE, vivid(), 0.25)])
    p.cover(box)
    p.rect(box, paint(fill), min(p.theme.radius, 20))
    if p.theme.ornate:
        p.rect(box, paint(vivid(), stroke=random.uniform(1, 5)), min(p.theme.radius, 20))
    stack(p, (box[0], box[1] + 6, box[2], box[3] - 6), fill)


def dialog(p: Painter) -> None:
    dimming = random.uniform(0.25, 0.85)
    p.rect((0, 0, p.width, p.height), paint(BLACK, alpha=dimming))
    if blurred := chance(0.2):
        p.pixels[:] = cv2.blur(p.pixels, (13, 13))
    if dimming > 0.65 or blurred:
        p.marks = [
            mark.doubted() for mark in p.marks if not blurred or mark.head == "plate" or mark.box[3] - mark.box[1] > 20
        ]
    box = around(
        p.width / 2, p.height / 2, min(p.width - 40, random.uniform(260, 420)), random.uniform(0.3, 0.7) * p.height
    )
    panel(p, box, p.theme.ground)
    if chance(0.6):
        x, y = box[2] - random.choice([4, 24]), box[1] + random.choice([4, 24])
        p.cover(around(x, y, 38, 38))
        p.rect(around(x, y, 36, 36), paint(p.theme.accent), 99)
        p.glyph(p.stock.glyph("close"), x, y, random.uniform(12, 22), ink_on(p.theme.accent))
        p.marks.append(Mark("icon", around(x, y, 36, 36), "close"))


def screens(stock: Stock, folder: Path, count: int) -> Iterator[Screen]:
    for i in range(count):
        ornate = chance(0.45)
        theme = pick_theme(stock, ornate=ornate and chance(0.75))
        p = Painter(
            stock,
            theme,
            *random.choice([(400, 620), (360, 620), (640, 380)] if ornate else [(400, 620), (360, 620)]),
            DENSITY,
        )
        (game if ornate else app)(p)
        if chance(0.18):
            dialog(p)
        picture, marks = p.finish()
        path = folder / f"{i:05}.jpg"
        cv2.imwrite(str(path), picture, [cv2.IMWRITE_JPEG_QUALITY, random.choice([55, 75, 90, 95, 98, 98])])
        yield Screen(str(path), DETECTOR_DENSITY / DENSITY, marks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--count", type=int, default=14000)
    args = parser.parse_args()
    random.seed(1)
    (args.work / "drawn").mkdir(exist_ok=True)
    labels.save(screens(Stock(args.work), args.work / "drawn", args.count), args.work / "drawn.jsonl")


if __name__ == "__main__":
    main()
