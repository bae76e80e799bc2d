"""Times mobagent's whole first look against its peers' OCR, taking turns on the same images and cores."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engines import ENGINES, Engine
from run import ElementMap, add_shared_arguments, confine, list_images, look, start

# Turns are short, so that a change in the machine's load falls on every tool alike.
IMAGES_A_TURN = 8

Tool = Callable[[list[Path]], list[ElementMap]]


def run_mobagent(program: Path, cores: int, images: list[Path]) -> list[ElementMap]:
    """The first pass warms the new process. Images are independent, so no result carries over to the second."""
    command = [program, "perceive", "--vision-only", "--json", "--threads", str(cores), *images, *images]
    done = subprocess.run([str(word) for word in command], capture_output=True, check=False)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [json.loads(line) for line in done.stdout.splitlines()[len(images) :]]


def run_peer(engine: Engine, images: list[Path]) -> list[ElementMap]:
    return [look(engine, image) for image in images]


def print_table(maps: dict[str, list[ElementMap]]) -> None:
    times = {name: [m["timing_ms"]["total"] for m in found] for name, found in maps.items()}
    ours = times["mobagent"]
    print(f"{len(ours)} images, from decoded pixels; mobagent read with {maps['mobagent'][0].get('ocr')}")
    print(f"{'':14}{'median ms':>10}{'mean ms':>10}{'max ms':>10}{'x median':>10}{'x mean':>10}")
    for name, ms in times.items():
        median, mean = statistics.median(ms), statistics.mean(ms)
        ratios = f"{median / statistics.median(ours):10.1f}{mean / statistics.mean(ours):10.1f}"
        print(f"{name:14}{median:10.1f}{mean:10.1f}{max(ms):10.1f}{ratios}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_shared_arguments(parser)
    parser.add_argument("--mobagent", type=Path, default=Path(__file__).resolve().parents[2] / "bin" / "mobagent")
    parser.add_argument("--peer", action="append", choices=ENGINES, help="may be repeated (default: all)")
    parser.add_argument("--out", type=Path, help="write each tool's maps to OUT/TOOL.jsonl, for scoring")
    args = parser.parse_args()
    if not args.mobagent.is_file():
        sys.exit(f"{args.mobagent} is missing; `make build` writes it")
    images = list_images(args.paths, args.limit)
    confine(args.cores)

    tools: dict[str, Tool] = {"mobagent": partial(run_mobagent, args.mobagent.resolve(), args.cores)}
    for name in args.peer or ENGINES:
        tools[name] = partial(run_peer, start(name, args.cores, images[0]))
    maps: dict[str, list[ElementMap]] = {name: [] for name in tools}
    for first in range(0, len(images), IMAGES_A_TURN):
        print(f"{first} of {len(images)} images done", file=sys.stderr)
        for name, tool in tools.items():
            maps[name] += tool(images[first : first + IMAGES_A_TURN])

    print_table(maps)
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)
        for name, found in maps.items():
            (args.out / f"{name}.jsonl").write_text("".join(json.dumps(m) + "\n" for m in found))


if __name__ == "__main__":
    main()
