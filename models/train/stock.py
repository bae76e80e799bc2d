"""Random picks from the prepared assets: fonts, words, icons, colours and artwork."""

import colorsys
import json
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import skia
from assets import LEFT_OUT, SYSTEM_FONTS, Glyph, load_glyphs
from icon_names import UNNAMED
from numpy.typing import NDArray

Color = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
COMMON_NAMES = "back back close close search menu more more settings add share delete edit home favorite star refresh play pause check send info filter forward down".split()  # noqa: E501, SIM905
PLAIN_FONTS = ("Roboto-[RMLB]*r.ttf", "Roboto-Medium.ttf", "Roboto-Light.ttf", "Roboto-Bold.ttf", "Roboto-Italic.ttf")
WEB_FONTS = ("DejaVuS*.ttf", "Liberation*.ttf", "NotoSans-*.ttf", "NotoSerif-*.ttf", "RobotoCondensed-*.ttf")


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def brightness(color: Color) -> float:
    return (0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]) / 255


def vivid() -> Color:
    red, green, blue = colorsys.hsv_to_rgb(random.random(), random.uniform(0.35, 1), random.uniform(0.4, 1))
    return round(red * 255), round(green * 255), round(blue * 255)


def ink_on(ground: Color) -> Color:
    """A colour that can be read on ground: mostly plain, sometimes tinted or faint."""
    strong = WHITE if brightness(ground) < random.uniform(0.5, 0.72) else BLACK
    tinted = vivid()
    if random.random() < 0.22 and abs(brightness(tinted) - brightness(ground)) > 0.25:
        return tinted
    return mix(ground, strong, random.choice([1, 1, 0.87, 0.87, 0.7, 0.55, random.uniform(0.28, 0.6)]))


def chance(share: float) -> bool:
    return random.random() < share


def typefaces(folder: Path, *patterns: str) -> list[skia.Typeface]:
    return [skia.Typeface.MakeFromFile(str(path)) for pattern in patterns for path in sorted(folder.rglob(pattern))]


class Stock:
    def __init__(self, work: Path, *, left_out: bool = False) -> None:
        self.plain_fonts = typefaces(SYSTEM_FONTS, *PLAIN_FONTS)
        self.web_fonts = typefaces(SYSTEM_FONTS, *WEB_FONTS)
        self.display_fonts = typefaces(work / "fonts", "*.ttf")
        self.cjk_fonts = typefaces(SYSTEM_FONTS, "Noto*CJK-*.ttc")
        self.words = [
            word for word in Path("/usr/share/dict/words").read_text().split() if len(word) < 9 and "'" not in word
        ]
        self.glyphs: dict[str, list[Glyph]] = defaultdict(list)
        self.sprites: list[Glyph] = []
        for glyph in load_glyphs(work):
            if glyph.pixels.ndim == 3 and glyph.name == UNNAMED:
                self.sprites.append(glyph)
            elif (glyph.family in LEFT_OUT) == left_out:
                # Android's own family is the one met most.
                self.glyphs[glyph.name] += [glyph] * (2 if glyph.family in ("ic", "typed") else 1)
        self.names = sorted(name for name in self.glyphs if name)
        self.artwork = [cv2.imread(str(path)) for path in sorted((work / "artwork").glob("*.png"))]
        read = [
            line["text"] for row in (work / "games.jsonl").read_text().splitlines() for line in json.loads(row)["lines"]
        ]
        self.ideographs = [c for c in "".join(read) if c >= "\u3041" and c.isalnum()]

    def glyph(self, name: str | None = None) -> Glyph:
        if name is None:
            name = random.choices([UNNAMED, random.choice(COMMON_NAMES), random.choice(self.names)], [3, 4, 4])[0]
        return random.choice(self.glyphs[name])

    def phrase(self, words: int, script: str) -> str:
        if chance(0.2) and words <= 2:
            return number()
        if script == "cjk":
            runs = ["".join(random.choices(self.ideographs, k=random.randint(1, 4))) for _ in range(words)]
            joints = [""] * 14 + [*"，，，、、。：（）「」“”！一", f" {number()} ", number(), random.choice(self.words)]
            return "".join(run + random.choice(joints) for run in runs)
        picked = [
            number()
            if chance(0.07)
            else random.choice("-|·&/–+")
            if chance(0.04 * (words > 2))
            else random.choice(self.words)[: random.choice([2, 3, 4, 9, 9, 9])]
            for _ in range(words)
        ]
        text = random.choice([" "] * 12 + [", ", " - ", ": ", " & ", " / ", ". "]).join(picked[:2]) + "".join(
            " " + word for word in picked[2:]
        )
        if script == "cyrillic":
            text = text.lower().translate(str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз"))
        elif chance(0.1):
            text = text.translate(str.maketrans("aeoucn", random.choice(["äeöücn", "àéôuçn", "áéoucñ"])))
        styled: str = random.choice([str.capitalize, str.capitalize, str.capitalize, str.title, str.upper, str.lower])(
            text
        )
        return styled + random.choice([""] * 14 + [".", "!", "?", ":", "...", " (2)"])

    def art(self, width: int, height: int) -> NDArray[Any]:
        """A piece of a real picture, mirrored at its edges to fill the size, in shuffled colours."""
        picture, zoom = random.choice(self.artwork), random.uniform(0.7, 2.2)
        shift = np.float32([[zoom, 0, -random.uniform(0, 2000)], [0, zoom, -random.uniform(0, 2000)]])
        piece = cv2.warpAffine(picture, shift, (width, height), borderMode=cv2.BORDER_REFLECT)[
            ..., random.sample(range(3), 3)
        ]
        return cv2.cvtColor(np.ascontiguousarray(piece), cv2.COLOR_RGB2RGBA)


def number() -> str:
    n = random.randint(0, 10 ** random.randint(1, 6))
    digit, pair = random.randint(0, 9), random.randint(10, 59)
    return random.choice(
        [
            f"{digit}",
            f"{digit}",
            f"{digit}",
            "0",
            f"{pair}",
            f"{n}",
            f"{n:,}",
            f"${n / 100:.2f}",
            f"-{pair}.{digit}",
            f"+{n}",
            f"{pair}%",
            f"{digit}:{pair}",
            f"{digit}/{pair}",
            f"{pair} / {n}",
            f"x{pair}",
            f"{digit}.{digit}K",
            f"Lv.{pair}",
            f"20{pair}-0{digit}-{pair}",
            f"{pair}°C",
            random.choice("ABCDEFGHKMNPQRSTUVWYZ"),
            random.choice(["OK", "No", "On", "Go", "km", "Off", "All"]),
        ]
    )
