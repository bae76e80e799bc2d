"""Labels real screens from their trees and the teacher's lines, with every box drawn in to the ink."""

import argparse
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import cv2
import labels
import numpy as np
from labels import Box, Mark, Screen, area, around, centre, covered, grown
from numpy.typing import NDArray

SHORT_SIDE = 512  # What the detector sees.
TOGGLE_CLASSES = {"CheckBox": "checkbox", "RadioButton": "radio", "Switch": "switch", "SwitchCompat": "switch"}


def crop(picture: NDArray[Any], box: Box) -> NDArray[Any]:
    left, top, right, bottom = (max(0, round(side)) for side in box)
    return picture[top:bottom, left:right]


def ink_box(picture: NDArray[Any], box: Box) -> tuple[Box | None, bool]:
    """The box of what differs from the rim's colour (None when nothing does), and whether the rim is plain."""
    pixels = crop(picture, box).astype(np.int16)
    if min(pixels.shape[:2]) < 4:
        return None, True
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground = np.median(rim, axis=0)
    distance = np.abs(pixels - ground).max(axis=2)
    threshold = max(12, min(0.4 * distance.max(), 45))
    x, y, width, height = cv2.boundingRect((distance > threshold).astype(np.uint8))
    left, top = max(0, round(box[0])) + x, max(0, round(box[1])) + y
    return (left, top, left + width, top + height) if width else None, (
        np.abs(rim - ground).max(axis=1) > threshold
    ).mean() < 0.02


def icon_marks(
    picture: NDArray[Any], row: dict[str, Any], nodes: list[tuple[Box, dict[str, str]]], unit: float
) -> Iterator[Mark]:
    toggles = {box: node for box, node in nodes if node.get("class", "").rsplit(".")[-1] in TOGGLE_CLASSES}
    for icon in row["icons"]:
        box = tuple(icon["bounds"])
        ink, plain = ink_box(picture, grown(box, -1))
        if not plain:
            ink, plain = ink_box(picture, grown(box, 3))
        if ink is None:
            continue  # Hidden, or not drawn at all.
        mark = Mark("icon", ink if plain else box, icon.get("guess", ""))
        if node := toggles.get(box):
            mark = Mark(
                TOGGLE_CLASSES[node["class"].rsplit(".")[-1]],
                mark.box,
                "on" if node.get("checked") == "true" else "off",
            )
        sides = sorted((mark.box[2] - mark.box[0], mark.box[3] - mark.box[1]))
        yield mark if 6 * unit < sides[1] < 100 * unit and sides[0] > 2 * unit else Mark("thing", box, sure=False)


def cut_to_nodes(line: dict[str, Any], texts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The teacher often takes in the icon or the label beside a text; the tree says where each text ends."""
    left, top, right, bottom = line["bounds"]
    read = line["text"].replace(" ", "").lower()
    parts = [
        {**line, "text": text["text"], "bounds": [max(left, box[0] - 2), top, min(right, box[2] + 2), bottom]}
        for text in texts
        if covered((box := text["bounds"]), (left, box[1], right, box[3])) > 0
        and box[1] < (top + bottom) / 2 < box[3]
        and text["text"].replace(" ", "").lower() in read
    ]
    explained = sum(len(part["text"].replace(" ", "")) for part in parts)
    return parts if parts and len(read) - 1 <= explained <= len(read) else [line]


def text_marks(
    picture: NDArray[Any], lines: list[dict[str, Any]], row: dict[str, Any], icons: list[Mark]
) -> Iterator[Mark]:
    status_bar = row["unlabelled"][0]
    for line in (part for whole in lines for part in cut_to_nodes(whole, row["texts"])):
        box = tuple(line["bounds"])
        letters = "".join(filter(str.isalnum, line["text"]))
        listed = any(
            letters and letters.lower() in text["text"].lower() and covered(box, text["bounds"]) > 0.5
            for text in row["texts"]
        )
        touched = [icon for icon in icons if icon.sure and covered(icon.box, box) > 0.5]
        if len(letters) <= 1 and (touched or any(icon.sure and covered(box, icon.box) > 0.5 for icon in icons)):
            continue  # The teacher takes many icons for a character.
        if (
            not listed
            and (
                letters in ("", "口", "三", "日", "回", "目") or (len(letters) == 1 and covered(box, status_bar) > 0.5)
            )
            and 0.5 < (box[3] - box[1]) / (box[2] - box[0]) < 2
        ):
            continue
        ink, plain = ink_box(picture, box)
        if not plain or ink is None:
            ink, plain = ink_box(picture, grown(box, -0.08 * (box[3] - box[1])))
        legible = line["confidence"] > 0.85 and (
            len(letters) > 1 or bool(re.fullmatch(r"[2-9a-hkmnp-uwyzA-HKMNPR-UWYZ]", line["text"]))
        )
        trusted = (
            (listed or legible) and not touched and (len(letters) == 1 or box[3] - box[1] < 1.8 * (box[2] - box[0]))
        )
        if covered(box, status_bar) > 0.5:
            trusted = bool(re.fullmatch(r"\d+:\d+", line["text"])) and box[2] - box[0] < 2.6 * (box[3] - box[1])
        if trusted and plain and ink and (re.search("[，。、：；！？]", line["text"]) or not has_gap(picture, ink)):
            yield Mark("text", ink)
        elif trusted and not plain and len(letters) > 2:
            yield Mark("text", grown(box, -0.17 * (box[3] - box[1])))
        else:
            yield Mark("text", grown(box, 2), sure=False)


def has_gap(picture: NDArray[Any], box: Box) -> bool:
    """Whether the teacher may have run two things together: tabs, or an icon and its caption."""
    inked = np.flatnonzero(np.ptp(crop(picture, grown(box, 1))[..., 1], axis=0) > 20)
    return len(inked) > 1 and np.diff(inked).max() > 0.75 * (box[3] - box[1])


def plate_marks(
    picture: NDArray[Any], nodes: list[tuple[Box, dict[str, str]]], texts: list[Mark], unit: float
) -> Iterator[Mark]:
    for box, node in nodes:
        kind, height = node.get("class", "").rsplit(".")[-1], box[3] - box[1]
        is_field = kind.endswith(("EditText", "AutoCompleteTextView"))
        if not 20 * unit < height < 130 * unit or not (
            is_field or node.get("clickable") == "true" or kind in ("Button", "SeekBar")
        ):
            continue
        ink, plain = ink_box(picture, grown(box, 2))
        wide = ink is not None and plain and ink[2] - ink[0] > 0.85 * (box[2] - box[0])
        if ink and wide and kind == "SeekBar":
            yield Mark("slider", around(*centre(ink), ink[2] - ink[0], 27 * unit))
        elif (
            ink
            and wide
            and is_field
            and (edge := np.ptp(crop(picture, (ink[0] + 20, ink[3] - 5, ink[2] - 20, ink[3] + 2))[..., 1], axis=0)).size
            and edge.min() > 10
        ):
            yield Mark("input", (ink[0], min(ink[1], box[1] + 0.15 * height), ink[2], ink[3]))
        elif ink and wide and kind == "Button" and any(covered(text.box, grown(ink, -4)) > 0.95 for text in texts):
            yield Mark("button", ink)
        else:
            yield Mark("plate", grown(box, 14 * unit if is_field else 0), sure=False)


def bounds_of(node: ElementTree.Element) -> Box:
    left, top, right, bottom = map(int, re.findall(r"-?\d+", node.attrib["bounds"]))
    return left, top, right, bottom


def label(path: Path, row: dict[str, Any], lines: list[dict[str, Any]], tree: bytes) -> Screen:
    picture = cv2.imread(str(path))
    height, width = picture.shape[:2]
    unit = min(height, width) / SHORT_SIDE
    nodes = [(bounds_of(node), node.attrib) for node in ElementTree.fromstring(tree).iterfind(".//*[@bounds]")]
    icons = list(icon_marks(picture, row, nodes, unit))
    texts = list(text_marks(picture, lines, row, icons))
    marks = icons + texts + list(plate_marks(picture, nodes, texts, unit))

    # The status bar holds no icon of the app's, so it is learnt as background. The navigation bar is not: its
    # buttons look like a radio button and a checkbox.
    left, top, right, bottom = row["window"]
    status = row["unlabelled"][0][3]
    outside = [
        (0, status, width, top),
        (0, min(bottom, height - 64 * unit), width, height),
        (0, status, left, height),
        (right, status, width, height),
    ]
    unjudged = [(box[0], max(box[1], status), box[2], box[3]) for box in row["unlabelled"][1:]]
    marks += [Mark("thing", box, sure=False) for box in outside + unjudged if area(box)]
    marks += [
        Mark("plate", box, sure=False)
        for box in outside + [box for box in unjudged if box[3] - box[1] > 130 * unit]
        if area(box)
    ]
    return Screen(str(path), 1 / unit, marks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", type=Path, help="a folder with pictures, labels.jsonl and trees.tar.xz")
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    lines = {
        row["image"]: row["lines"] for row in map(json.loads, (args.work / "teacher.jsonl").read_text().splitlines())
    }
    with tarfile.open(args.screens / "trees.tar.xz") as archive:
        trees = {Path(member.name).stem: file.read() for member in archive if (file := archive.extractfile(member))}
    rows = map(json.loads, (args.screens / "labels.jsonl").read_text().splitlines())
    screens = (
        label(args.screens / row["image"], row, lines[row["image"]], trees[Path(row["image"]).stem]) for row in rows
    )
    labels.save(screens, args.work / "real.jsonl")


if __name__ == "__main__":
    main()
