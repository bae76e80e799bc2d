"""The rows that app screens and game panels are stacked from. Each returns the height that it took."""

import random
from collections.abc import Callable

import skia
from labels import TOGGLES, Box, Mark, around
from painter import Painter, opposite, paint
from stock import Color, chance, ink_on, mix, vivid
from toggles import toggle
from widgets import avatar, button, field, icon, slider

Row = Callable[[Painter, float, float, float, Color], float]


def list_rows(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    height, size, count = random.uniform(38, 76), random.uniform(12, 20), random.randint(1, 4)
    lead = random.choice(["", "", "icon", "icon", "plated", "avatar", *TOGGLES])
    trail = random.choice(["", "", "icon", "icon", "text", "button", "switch", *TOGGLES])
    gap, divided, carded, ink = random.uniform(5, 28), chance(0.4), chance(0.2), ink_on(ground)
    for i in range(count):
        middle, x, end = y + (i + 0.5) * height, left, right
        if carded:
            p.rect(
                (left - 6, middle - height / 2 + 3, right + 6, middle + height / 2 - 3),
                paint(mix(ground, opposite(ground), 0.09)),
                min(p.theme.radius, 12),
            )
            p.marks.append(Mark("plate", (left - 6, middle - height / 2, right + 6, middle + height / 2), sure=False))
        elif divided:
            p.rect(
                (left - 16, middle + height / 2, right + 16, middle + height / 2 + 0.7),
                paint(mix(ground, opposite(ground), 0.15)),
            )
        if lead:
            x = ornament(p, lead, x + 20, middle, height, ground)[2] + gap
        if trail:
            end = ornament(p, trail, end - 24, middle, height, ground)[0] - 18
        if height > 2.9 * size and chance(0.6):
            p.text(x, middle - 0.62 * size, end - x, size, ink)
            p.text(x, middle + 0.62 * size, end - x, size * 0.8, mix(ground, ink, 0.7), words=random.randint(1, 7))
        else:
            p.text(x, middle, end - x, size, ink)
    return count * height


def ornament(p: Painter, kind: str, x: float, y: float, height: float, ground: Color) -> Box:
    box = around(x, y, min(height - 8, 44), min(height - 8, 44))
    if kind in TOGGLES:
        return toggle(p, kind, x, y, ground)
    if kind == "text":
        return p.text(x + 20, y, 70, random.uniform(11, 17), ink_on(ground), words=1, align=1)
    if kind == "button":
        box = (x - random.uniform(35, 70), box[1] + 2, x + 22, box[3] - 2)
        button(p, box, ground)
    elif kind == "avatar":
        avatar(p, x, y, box[2] - box[0])
    else:
        return icon(
            p, x, y, box[2] - box[0] if kind == "plated" else random.uniform(10, 26), ground, plated=kind == "plated"
        )
    return box


def paragraph(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    size, ink, align = random.uniform(9, 19), ink_on(ground), random.choice([0, 0, 0.5])
    pitch, count = size * random.uniform(1.14, 1.6), random.randint(1, 5)
    for i in range(count):
        p.text(
            left + align * (right - left),
            y + 6 + (i + 0.5) * pitch,
            right - left,
            size,
            ink,
            words=14 if i < count - 1 else random.randint(1, 5),
            align=align,
        )
    return count * pitch + 12


def heading(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    size, align = random.choice([random.uniform(17, 34)] * 3 + [random.uniform(34, 90)]), random.choice([0, 0.5])
    p.text(
        left + align * (right - left),
        y + size * 0.75,
        right - left,
        size,
        ink_on(ground),
        words=random.randint(1, 3),
        align=align,
        fancy=p.theme.ornate and chance(0.7),
    )
    return size * 1.5


def buttons(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    count, height, gap = random.choice([1, 1, 2, 2, 3, 4]), random.uniform(26, 68), random.uniform(4, 24)
    inset = random.uniform(0, 0.3) * (right - left) if count == 1 else 0
    width = (right - left - 2 * inset + gap) / count
    for i in range(count):
        button(p, (left + inset + i * width, y + 6, left + inset + (i + 1) * width - gap, y + 6 + height), ground)
    return height + 14


def fields(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    height, above = random.uniform(26, 58), 0
    if chance(0.45):
        p.text(left, y + 12, right - left, random.uniform(11, 16), ink_on(ground))
        above = 20
    elif chance(0.25):
        left = p.text(left, y + 6 + height / 2, 80, 15, ink_on(ground), words=1)[2] + 12
    field(
        p, (left, y + above + 6, max(left + 130, right - random.choice([0, 0, 0, 90])), y + above + 6 + height), ground
    )
    return above + height + 14


def icon_bar(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    plated, captioned = chance(0.35), chance(0.5)
    size = random.uniform(30, 60) if plated else random.choice([random.uniform(14, 28)] * 3 + [random.uniform(28, 56)])
    count = random.randint(2, max(2, min(7, int((right - left) / (size * 1.5)))))
    step, ink, small = (right - left) / count, ink_on(ground), random.uniform(8, 13)
    for i in range(count):
        icon(p, left + (i + 0.5) * step, y + 8 + size / 2, size, ground, plated=plated)
        if captioned:
            p.text(
                left + (i + 0.5) * step,
                y + size + 12 + small * 0.7,
                step - 12,
                small,
                ink,
                words=1,
                align=0.5,
                fancy=p.theme.ornate and chance(0.5),
            )
    return size + 18 + captioned * 20


def table(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    """Tabs, a calendar, a key pad or a table: short texts side by side that must stay apart."""
    look = random.choice(["words", "words", "digits", "keys"])
    columns = random.randint(2, 5) if look == "words" else random.randint(3, 10)
    step, ink, count = (right - left) / columns, ink_on(ground), random.randint(1, 3)
    size = random.uniform(11, 22 if look == "words" else max(12, min(44, 0.75 * step)))
    height = size * random.uniform(1.7, 3)
    for i in range(count * columns):
        x, middle = left + (i % columns + 0.5) * step, y + (i // columns + 0.5) * height
        text = {
            "words": "",
            "digits": str(random.randint(0, random.choice([1, 9, 9, 31] if step > 2 * size else [1, 9]))),
            "keys": random.choice("qwertyuiopasdfghjkzcvbnmQWERTYUPASDFGHJKZCVBNM"),
        }[look]
        if look != "words" and columns % 2:
            p.rect(around(x, middle, step - 5, height - 5), paint(mix(ground, opposite(ground), 0.13)), 5)
            p.marks.append(Mark("button", around(x, middle, step - 5, height - 5)))
        p.text(
            x,
            middle,
            step - size * 1.1 if look == "words" else step - 6,
            size,
            ink,
            words=random.choice([1, 2]),
            align=0.5,
            text=text,
        )
    return count * height


def inline(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    """Icons and texts that take turns, closely: a rating, a price, a count of likes."""
    size, x = random.uniform(11, 22), left + random.uniform(0, 60)
    while x < right - 4 * size:
        glyph = p.stock.glyph(random.choice(["down", "forward", "back", "star"])) if chance(0.3) else None
        for _ in range(5 if glyph and glyph.name == "star" else 1):
            x = icon(p, x + size * 0.6, y + size, size * random.uniform(0.7, 1.25), ground, glyph=glyph)[
                2
            ] + size * random.uniform(0.2, 0.7)
        x = p.text(x, y + size, right - x, size, ink_on(ground), words=1, fancy=p.theme.ornate and chance(0.5))[
            2
        ] + size * random.choice([0.15, 0.3, 0.5, 1, 3])
    return size * 2


def menu(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    """Buttons one over another, whose gaps must not pass for empty fields."""
    height, gap, count = random.uniform(34, 70), random.uniform(8, 50), random.randint(2, 3)
    inset = random.uniform(0, 0.25) * (right - left)
    for i in range(count):
        top = y + 6 + i * (height + gap)
        button(p, (left + inset, top, right - inset, top + height), ground)
    return count * (height + gap)


def bar(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    if chance(0.4):
        left = p.text(left, y + 20, 90, 14, ink_on(ground), words=1)[2] + 16
    slider(p, left, max(left + 60, right), y + 20, ground, thumb=chance(0.7))
    return 40


def banner(p: Painter, left: float, right: float, y: float, ground: Color) -> float:
    height = random.uniform(100, 220)
    box = (left, y + 4, right, y + height)
    if chance(0.3):
        p.glyph(
            random.choice(p.stock.sprites) if chance(0.6) else p.stock.glyph(),
            (left + right) / 2,
            y + height / 2 + 20,
            height + 20,
            vivid(),
        )
        return height + 44
    p.art(box)
    if chance(0.5):
        p.text(left + 10, y + height - 22, right - left - 20, random.uniform(14, 28), (255, 255, 255), fancy=True)
    if chance(0.7):
        plated = chance(0.5)
        icon(p, right - 28, y + 30, 36 if plated else 22, ground if plated else (0, 0, 0), plated=plated)
    if chance(0.2):
        toggle(p, "radio", left + 24, y + 28, (0, 0, 0))
    for i in range(random.choice([0, 0, 3, 5])):  # A pager's dots.
        p.rect(around((left + right) / 2 + 14 * i - 20, y + height + 10, 7, 7), paint(ink_on(ground)), 9)
    return height + 20


WEIGHTS: dict[Row, float] = {
    list_rows: 7,
    paragraph: 2.5,
    heading: 2,
    buttons: 4,
    fields: 4,
    icon_bar: 3,
    table: 2.5,
    inline: 3,
    menu: 1.2,
    bar: 1.5,
    banner: 0.8,
}


def stack(p: Painter, box: Box, ground: Color) -> None:
    """Fills box with rows. The last is cut off, as a list's is."""
    kept, p.marks = p.marks, []
    p.canvas.save()
    p.canvas.clipRect(skia.Rect(*box))
    margin, y = random.uniform(8, 24), box[1] + random.uniform(0, 14)
    while y < box[3] - 30:
        y += random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0](
            p, box[0] + margin, box[2] - margin, y, ground
        ) + random.choice([0, 0, 6, 20])
    p.canvas.restore()
    p.cover((-999, box[3], 9999, 9999))
    p.cover((box[2], -999, 9999, 9999))
    p.marks += kept
