"""Runs one peer on images, and prints what `mobagent perceive --json` would: an element map a line."""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import cv2
from engines import ENGINES, Engine

ElementMap = dict[str, Any]
SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp"}


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="IMAGE_OR_FOLDER")
    parser.add_argument("--cores", type=int, default=2, help="how many cores every tool gets (default: 2)")
    parser.add_argument("--limit", type=int, help="take this many images, evenly spread")


def list_images(paths: list[Path], limit: int | None) -> list[Path]:
    images: list[Path] = []
    for path in paths:
        images += sorted(p for p in path.iterdir() if p.suffix.lower() in SUFFIXES) if path.is_dir() else [path]
    if not images:
        sys.exit("no PNG, JPEG, WebP or BMP images there")
    count = min(limit or len(images), len(images))
    return [images[i * len(images) // count] for i in range(count)]


def confine(cores: int) -> None:
    """Keeps this process and its children to some cores, and ONNX Runtime's telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    cv2.setNumThreads(cores)
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def start(name: str, cores: int, warm_up: Path) -> Engine:
    try:
        engine = ENGINES[name](cores)
    except ModuleNotFoundError as error:
        sys.exit(f"{name}: {error}; pip install -r {Path(__file__).with_name('requirements.txt')}")
    look(engine, warm_up)
    return engine


def look(engine: Engine, image: Path) -> ElementMap:
    pixels = cv2.imread(str(image))
    if pixels is None:
        sys.exit(f"{image}: cannot be read as an image")
    prepared = engine.prepare(pixels)
    began = time.perf_counter()
    lines = engine.read(prepared)
    total = (time.perf_counter() - began) * 1000
    elements = [
        {"id": i, "kind": "text", "text": line.text, "bounds": line.bounds, "confidence": round(line.confidence, 3)}
        for i, line in enumerate(lines, 1)
    ]
    size = {"width": pixels.shape[1], "height": pixels.shape[0]}
    return {"source": str(image), **size, "elements": elements, "timing_ms": {"total": round(total, 2)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=ENGINES)
    add_shared_arguments(parser)
    args = parser.parse_args()
    images = list_images(args.paths, args.limit)
    confine(args.cores)
    engine = start(args.peer, args.cores, images[0])
    for image in images:
        print(json.dumps(look(engine, image)), flush=True)


if __name__ == "__main__":
    main()
