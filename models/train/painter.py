"""A canvas that notes where each text and icon that it draws ends up. Lengths are Android's dp."""

import math
import random
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import skia
from assets import Glyph
from labels import Box, Mark, around, covered
from numpy.typing import NDArray
from stock import BLACK, WHITE, Color, Stock, brightness, chance, mix, vivid

# Where an icon is repeated beneath itself, in a contrasting colour.
SHADOW = [(0.5, 1.0)]
OUTLINE = [(math.cos(i * math.tau / 8), math.sin(i * math.tau / 8)) for i in range(8)]


@dataclass
class Theme:
    ground: Color
    accent: Color
    font: skia.Typeface
    script: str
    radius: float
    ornate: bool  # a game's look: outlines, gradients and shadows


def pick_theme(stock: Stock, *, ornate: bool) -> Theme:
    script = random.choices(["latin", "cjk", "cyrillic"], [72, 24, 4])[0]
    fonts = random.choices(
        [stock.plain_fonts, stock.web_fonts, stock.display_fonts], [1, 4, 6] if ornate else [5, 3, 2]
    )[0]
    fonts = {"cjk": stock.cjk_fonts, "cyrillic": stock.plain_fonts}.get(script, fonts)
    grounds = [
        WHITE,
        WHITE,
        mix(WHITE, BLACK, 0.05),
        mix(WHITE, vivid(), 0.15),
        mix(BLACK, WHITE, random.uniform(0, 0.25)),
        mix(BLACK, vivid(), 0.3),
        vivid(),
    ]
    ground = random.choice(grounds[3:] if ornate else grounds)
    return Theme(ground, vivid(), random.choice(fonts), script, random.choice([0, 2, 4, 6, 10, 16, 99]), ornate)


def paint(color: Color, *, stroke: float = 0, alpha: float = 1, blur: float = 0) -> skia.Paint:
    brush = skia.Paint(AntiAlias=True, Color=skia.Color(*color, round(255 * alpha)))
    if stroke:
        brush.setStyle(skia.Paint.kStroke_Style)
        brush.setStrokeWidth(stroke)
        brush.setStrokeJoin(skia.Paint.kRound_Join)
    if blur:
        brush.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    return brush


def gradient(top: Color, bottom: Color, box: Box) -> skia.Paint:
    shader = skia.GradientShader.MakeLinear(
        [(box[0], box[1]), (box[0], box[3])], [skia.Color(*top), skia.Color(*bottom)]
    )
    return skia.Paint(AntiAlias=True, Shader=shader)


def opposite(color: Color) -> Color:
    return mix(BLACK if brightness(color) > 0.5 else WHITE, vivid(), random.uniform(0, 0.35))


class Painter:
    def __init__(self, stock: Stock, theme: Theme, width: float, height: float, density: float) -> None:
        self.stock, self.theme, self.width, self.height, self.density = stock, theme, width, height, density
        self.pixels = np.zeros((round(height * density), round(width * density), 4), np.uint8)
        self.canvas = skia.Canvas(self.pixels, colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kPremul_AlphaType)
        self.canvas.scale(density, density)
        self.canvas.clear(skia.Color(*theme.ground))
        self.marks: list[Mark] = []

    def finish(self) -> tuple[NDArray[Any], list[Mark]]:
        """The picture in BGR, and the marks in its pixels."""
        for mark in self.marks:
            left, top, right, bottom = (side * self.density for side in mark.box)
            mark.box, mark.rise = (left, top, right, bottom), mark.rise * self.density
        return cv2.cvtColor(self.pixels, cv2.COLOR_RGBA2BGR), self.marks

    def rect(self, box: Box, brush: skia.Paint, radius: float = 0) -> None:
        radius = min(radius, (box[3] - box[1]) / 2, (box[2] - box[0]) / 2)
        self.canvas.drawRoundRect(skia.Rect(*box), radius, radius, brush)

    def polygon(self, points: list[tuple[float, float]], brush: skia.Paint, *, closed: bool = True) -> None:
        self.canvas.drawPath(skia.Path().addPoly([skia.Point(*point) for point in points], closed), brush)

    def picture(self, pixels: NDArray[Any], box: Box, brush: skia.Paint | None = None) -> None:
        kind = skia.kAlpha_8_ColorType if pixels.ndim == 2 else skia.kRGBA_8888_ColorType
        image = skia.Image.fromarray(pixels, colorType=kind, alphaType=skia.kPremul_AlphaType)
        self.canvas.drawImageRect(image, skia.Rect(*box), skia.SamplingOptions(skia.FilterMode.kLinear), brush)

    def art(self, box: Box) -> None:
        self.picture(self.stock.art(*(max(2, int(self.density * (box[i + 2] - box[i]))) for i in (0, 1))), box)

    def cover(self, box: Box) -> None:
        """Forgets what box is about to hide, and doubts what it hides in part."""
        shares = [(mark, covered(mark.box, box)) for mark in self.marks]
        self.marks = [mark.doubted() if share > 0.02 else mark for mark, share in shares if share < 0.95]

    def text(
        self,
        x: float,
        y: float,
        room: float,
        size: float,
        ink: Color,
        *,
        words: int = 0,
        align: float = 0,
        text: str = "",
        fancy: bool = False,
    ) -> Box:
        """Draws a line with its middle at height y, and the share `align` of it left of x. Returns the ink's box."""
        text = text or self.stock.phrase(words or random.choice([1, 1, 2, 2, 3, 4]), self.theme.script)
        font = skia.Font(self.theme.font, size, 1, -0.22 if chance(0.08 if fancy else 0.02) else 0)
        font.setSubpixel(True)
        font.setEmbolden(chance(0.15))
        spacing = size * random.uniform(0.04, 0.3) if chance(0.07) else 0
        if len(text) == 2 and text.isalpha() and not text.isascii() and align == 0.5 and chance(0.3):
            spacing = size * random.uniform(0.3, 0.9)  # Two ideographs are often spread over a button.
        glyphs = font.textToGlyphs(text)
        starts = np.cumsum([0, *font.getWidths(glyphs)]) + spacing * np.arange(len(glyphs) + 1)
        count = max(1, int(np.searchsorted(starts, room)) - 1)
        path = skia.Path()
        for glyph, start in zip(glyphs[:count], starts, strict=False):
            if outline := font.getPath(glyph):
                path.addPath(outline, float(start), 0)
        flat = path.computeTightBounds()
        tilt = random.uniform(-11, 11) if fancy and chance(0.1) and flat.width() < 7 * size else 0
        path.transform(skia.Matrix.RotateDeg(tilt, (flat.centerX(), flat.centerY())))
        path.offset(x - flat.left() - align * flat.width(), y + 0.36 * size)
        bounds = path.computeTightBounds()
        box = (bounds.left(), bounds.top(), bounds.right(), bounds.bottom())
        if fancy:
            self.canvas.drawPath(
                path,
                paint(
                    opposite(ink), stroke=size * random.uniform(0.06, 0.22), blur=random.choice([0, 0, 0, 0.1 * size])
                ),
            )
        self.canvas.drawPath(
            path, gradient(ink, mix(ink, vivid(), 0.55), box) if fancy and chance(0.35) else paint(ink)
        )
        mark = Mark("text", box, rise=flat.width() * math.sin(math.radians(tilt)))
        self.marks.append(mark if flat.height() > 0.3 * size else mark.doubted())
        return box

    def glyph(self, glyph: Glyph, x: float, y: float, size: float, ink: Color, *, fancy: bool = False) -> Box:
        """Draws an icon, unmarked, with its longer side as long as size."""
        pixels = glyph.pixels
        if pixels.ndim == 2 and chance(0.5 if fancy else 0.12):
            pixels = cv2.dilate(
                np.pad(pixels, 3), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (random.randint(2, 4),) * 2)
            )
        elif (
            pixels.ndim == 2
            and chance(0.1)
            and (thinner := cv2.erode(pixels, np.ones((2, 2), np.uint8))).sum() > 0.5 * pixels.sum()
        ):
            pixels = thinner
        stretch = random.uniform(0.85, 1.18) if chance(0.4) else 1
        width, height = np.array([pixels.shape[1] * stretch, pixels.shape[0]]) * size / max(pixels.shape[:2])
        box = around(x, y, width, height)
        pixels = cv2.resize(
            pixels,
            (max(1, round(width * self.density)), max(1, round(height * self.density))),
            interpolation=cv2.INTER_AREA,
        )
        if fancy and pixels.ndim == 2:
            edge, reach = paint(opposite(ink)), size * random.uniform(0.03, 0.08)
            for dx, dy in random.choice([SHADOW, OUTLINE]):
                self.picture(pixels, around(x + dx * reach, y + dy * reach, width, height), edge)
        self.picture(pixels, box, gradient(ink, mix(ink, vivid(), 0.5), box) if fancy and chance(0.4) else paint(ink))
        return box
