"""Checkboxes, radio buttons and switches, on and off."""

import random

from labels import Box, Mark, around, grown
from painter import Painter, opposite, paint
from stock import BLACK, WHITE, Color, chance, mix


def toggle(p: Painter, kind: str, x: float, y: float, ground: Color) -> Box:
    on = chance(0.5)
    size = random.uniform(11, 32 if p.theme.ornate else 23)
    accent = p.theme.accent if chance(0.85) else mix(ground, opposite(ground), random.uniform(0.4, 1))
    edge = mix(ground, opposite(ground), random.uniform(0.25, 0.9))
    draw = {"checkbox": checkbox, "radio": radio, "switch": switch}[kind]
    box = draw(p, around(x, y, size, size), on, accent, edge)
    p.marks.append(Mark(kind, box, "on" if on else "off"))
    return box


def checkbox(p: Painter, box: Box, on: bool, accent: Color, edge: Color) -> Box:
    left, top, size = box[0], box[1], box[2] - box[0]
    radius, filled = size * random.choice([0, 0.1, 0.12, 0.25]), on and chance(0.65)
    if filled or chance(0.3):
        p.rect(box, paint(accent if filled else random.choice([WHITE, mix(edge, BLACK, 0.7)])), radius)
    if not filled:
        p.rect(box, paint(accent if on and chance(0.4) else edge, stroke=random.uniform(0.9, 2.4)), radius)
    if on:
        reach = 0 if filled or chance(0.6) else 0.25
        tick = [(0.22, 0.52), (0.42, 0.73), (0.8 + reach, 0.28 - reach)]
        ink = random.choice([WHITE, WHITE, opposite(accent)]) if filled else accent
        p.polygon(
            [(left + a * size, top + b * size) for a, b in tick],
            paint(ink, stroke=size * random.uniform(0.09, 0.17)),
            closed=False,
        )
    return box


def radio(p: Painter, box: Box, on: bool, accent: Color, edge: Color) -> Box:
    size = box[2] - box[0]
    if on and chance(0.25):
        p.rect(box, paint(accent), 99)
        p.rect(grown(box, -size * random.uniform(0.25, 0.33)), paint(WHITE), 99)
        return box
    if chance(0.25):
        p.rect(box, paint(WHITE), 99)
    p.rect(box, paint(accent if on and chance(0.75) else edge, stroke=random.uniform(0.9, 2.4)), 99)
    if on:
        p.rect(grown(box, -size * random.uniform(0.16, 0.3)), paint(accent), 99)
    return box


def switch(p: Painter, box: Box, on: bool, accent: Color, edge: Color) -> Box:
    x, y, height = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, (box[2] - box[0]) * 1.1 + 4
    width = height * random.uniform(1.6, 2.15)
    knob = around(x + (width - height) / (2 if on else -2), y, height, height)
    radius, faint = random.choice([99] * 7 + [3]), mix(edge, p.theme.ground, random.uniform(0, 0.5))
    if chance(0.4):  # Material 2: a knob larger than its track.
        p.rect(around(x, y, width * 0.9, height * 0.68), paint(accent if on else edge, alpha=0.5), radius)
        p.rect(grown(knob, 0.5), paint(BLACK, alpha=0.35, blur=1), radius)
        p.rect(knob, paint(accent if on else random.choice([(238, 238, 238), WHITE, (185, 185, 185)])), radius)
    elif not on and chance(0.3):  # Material 3: an outlined track and a small knob.
        p.rect(around(x, y, width, height), paint(edge, stroke=1.6), radius)
        p.rect(grown(knob, -height * random.uniform(0.14, 0.26)), paint(edge), radius)
    else:
        p.rect(around(x, y, width, height), paint(accent if on else faint), radius)
        p.rect(
            grown(knob, -height * random.uniform(0.05, 0.16)),
            paint(WHITE if chance(0.85) else opposite(accent if on else faint)),
            radius,
        )
    return around(x, y, width, height)
