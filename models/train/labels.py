"""What is where on a training screen, whether it was drawn here or labelled from a tree."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

Box = tuple[float, float, float, float]  # left, top, right, bottom

TOGGLES = ("checkbox", "radio", "switch")
PLATES = ("button", "input", "slider")
# The detector has a head for each of these, and each head can be told to disregard a region.
HEADS = ("text", "thing", "plate")


@dataclass
class Mark:
    kind: str  # text, icon, one of TOGGLES or one of PLATES; or, when not sure, one of HEADS
    box: Box
    name: str = ""  # an icon's name, or "on" or "off" for a toggle
    rise: float = 0  # how much lower a slanted line ends than it starts
    sure: bool = True  # False: there may or may not be something here, so nothing is learnt from it

    @property
    def head(self) -> str:
        return self.kind if self.kind in HEADS else "plate" if self.kind in PLATES else "thing"

    def doubted(self) -> "Mark":
        return Mark(self.head, self.box, sure=False)


@dataclass
class Screen:
    image: str
    scale: float  # from the image's pixels to the size at which the detector sees it
    marks: list[Mark]


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def covered(box: Box, cover: Box) -> float:
    """The share of box that lies inside cover."""
    shared = (max(box[0], cover[0]), max(box[1], cover[1]), min(box[2], cover[2]), min(box[3], cover[3]))
    return area(shared) / max(area(box), 1)


def grown(box: Box, by: float) -> Box:
    return (box[0] - by, box[1] - by, box[2] + by, box[3] + by)


def around(x: float, y: float, width: float, height: float) -> Box:
    return (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def save(screens: Iterable[Screen], path: Path) -> None:
    with path.open("w", buffering=1) as out:
        for screen in screens:
            print(json.dumps(asdict(screen), default=float), file=out)


def load(path: Path) -> list[Screen]:
    rows = map(json.loads, path.read_text().splitlines())
    return [Screen(row["image"], row["scale"], [Mark(**mark) for mark in row["marks"]]) for row in rows]
