"""Renders pages of web UI kits, and of Chromium's own controls, in Chromium."""

import argparse
import base64
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import labels
import numpy as np
from assets import Glyph
from generate import DENSITY, DETECTOR_DENSITY
from labels import Mark, Screen
from playwright.sync_api import Page, sync_playwright
from stock import Stock

NATIVE: dict[str, Any] = {"buttons": [""], "padded": True}
KITS: list[dict[str, Any]] = [
    NATIVE,
    NATIVE,
    {"css": "@picocss/pico/css/pico.min.css", "buttons": ["", "secondary", "outline", "contrast"], "switch": "switch"},
    {
        "css": "bootstrap/dist/css/bootstrap.min.css",
        "buttons": [
            f"btn btn-{look}" for look in ("primary", "secondary", "success", "danger", "warning", "outline-primary")
        ],
        "field": "form-control",
        "toggle": "form-check-input",
        "switch": "form-switch",
        "slider": "form-range",
    },
    {
        "css": "bulma/css/bulma.min.css",
        "buttons": [
            f"button {look}" for look in ("", "is-primary", "is-link is-rounded", "is-danger is-outlined", "is-warning")
        ],
        "field": "input",
        "heading": "title",
    },
]


def as_mask(glyph: Glyph) -> dict[str, Any]:
    png = cv2.imencode(".png", np.dstack([glyph.pixels] * 4))[1].tobytes()
    return {
        "name": glyph.name,
        "url": "data:image/png;base64," + base64.b64encode(png).decode(),
        "aspect": glyph.pixels.shape[1] / glyph.pixels.shape[0],
    }


def screens(page: Page, stock: Stock, packages: Path, folder: Path, count: int) -> Iterator[Screen]:
    script = Path(__file__).with_suffix(".js").read_text()
    for k, kit in enumerate(KITS):
        page.set_content("<!doctype html><body>")
        if "css" in kit:
            page.add_style_tag(path=packages / kit["css"])
        for i in range(count // len(KITS)):
            phrases = [stock.phrase(random.randint(1, 2), "latin") for _ in range(60)]
            icons = [as_mask(glyph) for glyph in (stock.glyph() for _ in range(8)) if glyph.pixels.ndim == 2]
            found = page.evaluate(script, {"kit": kit, "phrases": phrases, "icons": icons})
            path = folder / f"{k}-{i:04}.jpg"
            page.screenshot(path=path, quality=random.choice([70, 90, 97]), animations="disabled")
            marks = [
                Mark(mark["kind"], tuple(side * DENSITY for side in mark["box"]), mark.get("name", ""))
                for mark in found
            ]
            yield Screen(str(path), DETECTOR_DENSITY / DENSITY, marks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--count", type=int, default=600)
    args = parser.parse_args()
    random.seed(2)
    (args.work / "kits").mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 760}, device_scale_factor=DENSITY)
        labels.save(
            screens(page, Stock(args.work), args.node_modules, args.work / "kits", args.count), args.work / "kits.jsonl"
        )


if __name__ == "__main__":
    main()
