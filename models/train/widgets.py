"""Icons, buttons, fields and sliders, in the looks of many toolkits and games."""

import math
import random

import skia
from assets import Glyph
from labels import Box, Mark, around, centre, grown
from painter import Painter, gradient, opposite, paint
from stock import BLACK, WHITE, Color, chance, ink_on, mix, number, vivid


def plate(p: Painter, box: Box, ground: Color, radius: float) -> Color:
    """Draws the body of a button or panel, and returns the colour that its contents stand on."""
    left, top, right, bottom = box
    fill = random.choice(
        [p.theme.accent, p.theme.accent, vivid(), mix(ground, opposite(ground), random.uniform(0.1, 0.3))]
    )
    if chance(0.18):
        p.rect(box, paint(ink_on(ground), stroke=random.uniform(0.8, 2.2)), radius)
        return ground
    if chance(0.4):
        drop = random.uniform(1, 5 if p.theme.ornate else 2)
        p.rect(
            (left, top + drop, right, bottom + drop),
            paint(mix(fill, BLACK, 0.6), alpha=random.uniform(0.3, 1), blur=random.choice([0, 2])),
            radius,
        )
    brush = (
        gradient(mix(fill, WHITE, random.uniform(0, 0.4)), mix(fill, BLACK, random.uniform(0, 0.3)), box)
        if chance(0.7 if p.theme.ornate else 0.12)
        else paint(fill)
    )
    rim = paint(
        random.choice([WHITE, BLACK, vivid(), mix(fill, BLACK, 0.5), (235, 190, 80)]),
        stroke=random.uniform(1, 4 if p.theme.ornate else 1.5),
    )
    rimmed = chance(0.65 if p.theme.ornate else 0.15)
    if p.theme.ornate and chance(0.22):
        cut, middle = min(bottom - top, right - left) * random.uniform(0.15, 0.5), (top + bottom) / 2
        points = random.choice(
            [
                [
                    (left + cut, top),
                    (right - cut, top),
                    (right, middle),
                    (right - cut, bottom),
                    (left + cut, bottom),
                    (left, middle),
                ],
                [(left + cut / 2, top), (right, top), (right - cut / 2, bottom), (left, bottom)],
            ]
        )
        for coat in [brush, rim][: 1 + rimmed]:
            p.polygon(points, coat)
        return fill
    for coat in [brush, rim][: 1 + rimmed]:
        p.rect(box, coat, radius)
    if p.theme.ornate and chance(0.3):
        p.rect((left + 3, top + 2, right - 3, (top + bottom) / 2), paint(WHITE, alpha=0.22), radius)
    if p.theme.ornate and chance(0.2):
        p.rect(grown(box, -4), paint(mix(fill, WHITE, 0.5), stroke=1), radius)
    return fill


def icon(
    p: Painter, x: float, y: float, size: float, ground: Color, *, plated: bool = False, glyph: Glyph | None = None
) -> Box:
    """An icon about `size` across, plate included."""
    glyph = glyph or (random.choice(p.stock.sprites) if chance(0.2 if p.theme.ornate else 0.08) else p.stock.glyph())
    fancy = p.theme.ornate and chance(0.45)
    if plated:
        box = around(x, y, size * random.choice([1, 1, 1, random.uniform(1, 1.4)]), size)
        ground = plate(p, box, ground, random.choice([99, 99, p.theme.radius, size / 4]))
        p.glyph(glyph, x, y, size * random.uniform(0.22, 0.68), ink_on(ground), fancy=fancy)
    else:
        box = p.glyph(glyph, x, y, size, ink_on(ground), fancy=fancy)
    if chance(0.05):
        p.rect(around(box[2] - 1, box[1] + 1, size * 0.3, size * 0.3), paint((235, 50, 50)), 99)
    p.marks.append(Mark("icon", box, glyph.name))
    return box


def avatar(p: Painter, x: float, y: float, size: float) -> None:
    """A small picture in a list, which a tree lists as it does an icon."""
    box = around(x, y, size, size)
    p.canvas.save()
    p.canvas.clipRRect(skia.RRect.MakeRectXY(skia.Rect(*box), *[random.choice([0, 6, size / 2])] * 2), True)
    p.rect(box, paint(vivid()))
    if chance(0.5):
        p.art(box)
    if chance(0.7):
        p.glyph(random.choice(p.stock.sprites), x, y, size * random.uniform(0.6, 1.1), WHITE)
    p.canvas.restore()
    p.marks.append(Mark("icon", box))


def item(p: Painter, box: Box, ground: Color) -> None:
    """A game's picture with its name or its count written across its lower edge."""
    (x, y), side = centre(box), box[3] - box[1]
    size, ink = max(10, side * random.uniform(0.17, 0.3)), mix(WHITE, vivid(), random.random() ** 3)
    if chance(0.6):
        icon(p, x, y, side, ground, plated=chance(0.6))
    else:
        plate(p, box, ground, random.choice([6, 99]))
        p.glyph(random.choice(p.stock.sprites), x, y - 0.1 * side, side * random.uniform(0.6, 0.9), WHITE)
        p.marks.append(Mark("icon", box))
    if chance(0.4):
        p.text(box[2] - 3, box[3] - 0.7 * size, side, size, ink, align=1, text=number(), fancy=True)
    else:
        p.text(x, box[3] + size * random.uniform(-0.9, 0.6), side * 1.3, size, ink, words=1, align=0.5, fancy=True)


def button(p: Painter, box: Box, ground: Color) -> None:
    fill = plate(p, box, ground, p.theme.radius)
    (x, y), width, height = centre(box), box[2] - box[0], box[3] - box[1]
    size = max(9, min(height * random.uniform(0.3, 0.55), 34))
    fancy = p.theme.ornate and chance(0.45)
    if width > 2.6 * height and chance(0.3):
        text = p.text(
            x + size * 0.7,
            y,
            width - 3.6 * size,
            size,
            ink_on(fill),
            words=random.choice([1, 1, 2]),
            align=0.5,
            fancy=fancy,
        )
        icon(p, text[0] - size * random.uniform(0.85, 1.3), y, size * random.uniform(0.9, 1.2), fill)
    elif width > 1.7 * height and chance(0.06):
        icon(p, x, y, size * 1.2, fill)
    elif height > 50 and chance(0.3):
        for dy in (-0.2, 0.2):
            p.text(x, y + dy * height, width - 14, height * 0.27, ink_on(fill), words=1, align=0.5, fancy=fancy)
    else:
        p.text(x, y, width - size, size, ink_on(fill), words=random.choice([1, 1, 2, 3]), align=0.5, fancy=fancy)
    p.marks.append(Mark("button", box))


def field(p: Painter, box: Box, ground: Color) -> None:
    left, top, right, bottom = box
    edge = p.theme.accent if chance(0.25) else mix(ground, opposite(ground), random.uniform(0.2, 0.7))
    look = random.choice(["underline", "outline", "outline", "filled", "both", "both"][p.theme.ornate :])
    fill = (
        ground
        if look in ("underline", "outline")
        else random.choice([WHITE, mix(ground, opposite(ground), 0.1), mix(ground, BLACK, 0.45)])
    )
    if fill == ground and look == "filled":
        look = "both"
    if look in ("filled", "both"):
        p.rect(box, paint(fill), p.theme.radius)
    if look in ("outline", "both"):
        p.rect(box, paint(edge, stroke=random.choice([1, 1, 1.5, 2, 3])), p.theme.radius)
    if look == "underline":
        p.rect((left, bottom - random.choice([1, 1, 2]), right, bottom), paint(mix(edge, opposite(ground), 0.3)))
    y, size = (top + bottom) / 2, min(24, max(11, (bottom - top) * random.uniform(0.3, 0.48)))
    x = left + (1 if look == "underline" else random.uniform(5, 18))
    if chance(0.2):
        x = (
            icon(
                p, x + 10, y, 17, fill, glyph=p.stock.glyph(random.choice(["search", "search", "user", "mail", "lock"]))
            )[2]
            + 12
        )
    if chance(0.15):
        icon(p, right - 18, y, 15, fill, glyph=p.stock.glyph(random.choice(["close", "eye", "microphone", "search"])))
    if chance(0.07):
        for i in range(random.randint(3, 8)):
            p.rect(around(x + 4 + i * size * 0.5, y, size * 0.3, size * 0.3), paint(opposite(fill)), 99)
        p.marks.append(Mark("text", (x, y - 4, x + size * 4, y + 4), sure=False))
    elif chance(0.65):
        ink = mix(fill, opposite(fill), random.choice([0.35, 0.5, 0.9, 1]))
        centred = p.theme.ornate and chance(0.2) and x < left + 20
        x = p.text(
            (left + right) / 2 if centred else x,
            y,
            right - x - 70,
            size,
            mix(fill, ink, 0.6) if centred else ink,
            align=0.5 * centred,
        )[2]
    if chance(0.2):
        p.rect(around(x + 2, y, 1.5, size * 1.2), paint(random.choice([p.theme.accent, opposite(fill)])))
    p.marks.append(Mark("input", box))


def slider(p: Painter, left: float, right: float, y: float, ground: Color, *, thumb: bool = True) -> None:
    """A slider or, without its thumb, a progress bar, which is no control."""
    thickness, x = random.choice([2, 3, 4, 6, 8, 12]), random.uniform(left + 8, right - 8)
    p.rect(
        (left, y - thickness / 2, right, y + thickness / 2),
        paint(mix(ground, opposite(ground), random.uniform(0.15, 0.4))),
        99,
    )
    if not thumb or chance(0.85):
        p.rect((left, y - thickness / 2, x, y + thickness / 2), paint(p.theme.accent), 99)
    if thumb:
        size = thickness + random.uniform(8, 18)
        knob = around(x, y, size * random.choice([1, 1, 1, 0.45]), size)
        p.rect(grown(knob, 0.8), paint(BLACK, alpha=0.3, blur=1), 99)
        p.rect(knob, paint(random.choice([p.theme.accent, p.theme.accent, WHITE])), random.choice([99, 99, 3]))
        p.marks.append(Mark("slider", (left, y - 11, right, y + 11)))


def decoration(p: Painter, x: float, y: float, size: float) -> None:
    """A shape that means nothing: a bubble, a spark, a streak."""
    brush = paint(
        random.choice([WHITE, vivid()]), alpha=random.uniform(0.08, 0.7), stroke=random.choice([0, 0, 0, 1.5])
    )
    if chance(0.6):
        p.rect(around(x, y, size * random.choice([1, 1, 3]), size), brush, random.choice([999, 999, 0]))
    else:
        turns = sorted(random.uniform(0, math.tau) for _ in range(random.randint(3, 6)))
        p.polygon([(x + size * math.cos(turn), y + size * math.sin(turn)) for turn in turns], brush)
