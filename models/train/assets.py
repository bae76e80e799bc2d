"""Turns the npm packages of package.json into what the generators draw with: icon masks, sprites and fonts."""

import argparse
import json
import pickle
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import skia
from fontTools.ttLib import TTFont
from icon_names import UNNAMED, name_of
from numpy.typing import NDArray

COLOR_FAMILIES = {"twemoji", "fluent-emoji-flat"}
LEFT_OUT = {"mingcute"}  # Never trained on, so that the namer can be measured on a family that it has not seen.
# Its icons that show something other than their names say: a calendar as "schedule", sliders as "settings-2".
MISNAMED = re.compile(r"(clock|clock-2|schedule|dots|dots-vertical|save|settings-2|sun-2|video|map-2)-(line|fill)")
UNNAMED_PER_FAMILY = 450
SPRITES_PER_FAMILY = 1300
# Coloured pictures that look like one of our names.
SPRITE_NAMES = {
    "gear": "settings", "star": "star", "red-heart": "favorite", "blue-heart": "favorite", "green-heart": "favorite",
    "purple-heart": "favorite", "house": "home", "magnifying-glass-tilted-left": "search", "bell": "notifications",
    "magnifying-glass-tilted-right": "search", "cross-mark": "close", "cross-mark-button": "close", "trophy": "trophy",
    "check-mark": "check", "wastebasket": "delete", "pencil": "edit", "locked": "lock", "envelope": "mail",
    "wrapped-gift": "gift", "crown": "crown", "shopping-cart": "cart", "plus": "add", "left-arrow": "back",
    "right-arrow": "forward", "play-button": "play", "pause-button": "pause", "information": "info", "key": "key",
    "red-question-mark": "help", "warning": "warning", "speaker-high-volume": "volume", "shield": "shield",
}  # fmt: skip
# Pages and canvases often type their icons instead of drawing them.
TYPED_ICONS = {
    "back": "←‹❮<⬅◀◄", "forward": "→›❯>➔➜", "close": "×✕✖✗╳", "menu": "☰≡", "more": "⋮⋯…", "settings": "⚙",
    "add": "+✚", "check": "✓✔", "star": "★☆", "favorite": "♥♡❤", "play": "▶►▷", "refresh": "↻⟳↺⟲", "home": "⌂",
    "edit": "✎✏", "mail": "✉", "down": "▼▾↓", "up": "▲▴↑", "warning": "⚠", "music": "♪♫", "flag": "⚑", "minus": "−",
}  # fmt: skip
SYSTEM_FONTS = Path("/usr/share/fonts")


@dataclass(frozen=True)
class Glyph:
    """An icon cut close: a mask when pixels has two dimensions, otherwise RGBA."""

    family: str
    source: str
    name: str
    pixels: NDArray[Any]


def cut_close(pixels: NDArray[Any]) -> NDArray[Any]:
    x, y, width, height = cv2.boundingRect((pixels[..., 3] > 24).astype(np.uint8))
    return pixels[y : y + height, x : x + width].copy()


def rasterise(body: str, width: float, height: float, side: int) -> NDArray[Any]:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'
    document = skia.SVGDOM.MakeFromStream(skia.MemoryStream(svg.replace("currentColor", "#000").encode(), True))
    pixels = np.zeros((side, side, 4), np.uint8)
    document.setContainerSize(skia.Size(side, side))
    document.render(skia.Canvas(pixels, colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kPremul_AlphaType))
    return cut_close(pixels)


def family_glyphs(folder: Path, rng: random.Random) -> Iterator[Glyph]:
    family = json.loads((folder / "icons.json").read_text())
    colored = folder.name in COLOR_FAMILIES
    names = {icon: name_of(folder.name, icon) for icon in family["icons"]}
    if folder.name in LEFT_OUT:
        names = {icon: name for icon, name in names.items() if not MISNAMED.fullmatch(icon)}
    if colored:
        names = {icon: SPRITE_NAMES.get(icon, None if name else name) for icon, name in names.items()}
    unnamed = [icon for icon, name in names.items() if name == UNNAMED and "skin" not in icon]
    wanted = SPRITES_PER_FAMILY if colored or folder.name == "game-icons" else UNNAMED_PER_FAMILY
    for icon in [icon for icon, name in names.items() if name] + rng.sample(unnamed, min(wanted, len(unnamed))):
        drawing = {"width": 16, "height": 16, **family, **family["icons"][icon]}
        pixels = rasterise(drawing["body"], drawing["width"], drawing["height"], 128 if colored else 64)
        if pixels.size and "<mask" not in drawing["body"] and "broken" not in icon:
            yield Glyph(folder.name, icon, str(names[icon]), pixels if colored else pixels[..., 3].copy())


def typed_glyphs() -> Iterator[Glyph]:
    for pattern in (
        "DejaVuSans.ttf",
        "DejaVuSans-Bold.ttf",
        "NotoSansSymbols*-Regular.ttf",
        "NotoSansCJK-*.ttc",
        "LiberationSans-*.ttf",
    ):
        for path in sorted(SYSTEM_FONTS.rglob(pattern)):
            font = skia.Font(skia.Typeface.MakeFromFile(str(path)), 64)
            for name, characters in TYPED_ICONS.items():
                for character in filter(lambda c: font.unicharToGlyph(ord(c)), characters):
                    pixels = np.zeros((128, 128, 4), np.uint8)
                    skia.Canvas(pixels).drawString(character, 24, 90, font, skia.Paint(AntiAlias=True))
                    yield Glyph("typed", character, name, cut_close(pixels)[..., 3].copy())


def unpack_fonts(packages: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for family in sorted(packages.iterdir()):
        for path in family.glob(f"files/{family.name}-latin-[479]00-normal.woff"):
            font = TTFont(path)
            font.flavor = None
            font.save(out / f"{path.stem}.ttf")


def load_glyphs(work: Path) -> list[Glyph]:
    return [Glyph(*fields) for fields in pickle.loads((work / "glyphs.pickle").read_bytes())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    rng = random.Random(1)
    glyphs = list(typed_glyphs())
    for folder in sorted((args.node_modules / "@iconify-json").iterdir()):
        glyphs += family_glyphs(folder, rng)
    (args.work / "glyphs.pickle").write_bytes(pickle.dumps([(g.family, g.source, g.name, g.pixels) for g in glyphs]))
    unpack_fonts(args.node_modules / "@fontsource", args.work / "fonts")


if __name__ == "__main__":
    main()
