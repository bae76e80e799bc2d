"""Runs `mobagent find` for each model-labelled button of game_targets.tsv, and says how many it would tap rightly."""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

SLACK = 12  # pixels; a label's point is only roughly in its button


def outcome(mobagent: Path, image: Path, target: str, x: int, y: int) -> str:
    found = subprocess.run([mobagent, "find", "--json", target, image], capture_output=True, text=True, check=False)
    if found.returncode == 1:
        return "missed"
    found.check_returncode()
    left, top, right, bottom = json.loads(found.stdout)["bounds"]
    return "right" if left - SLACK <= x <= right + SLACK and top - SLACK <= y <= bottom + SLACK else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mobagent", type=Path)
    parser.add_argument("games", type=Path, help="the folder of game screenshots")
    args = parser.parse_args()
    counts: dict[str, Counter[str]] = {"texts": Counter(), "icons": Counter()}
    with Path(__file__).with_name("game_targets.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            result = outcome(args.mobagent, args.games / row["image"], row["target"], int(row["x"]), int(row["y"]))
            counts["icons" if row["target"].startswith("icon:") else "texts"][result] += 1
            if result != "right":
                print(result, row["image"], row["target"], flush=True)
    for kind, count in counts.items():
        print(f"{kind}: {count['right']} of {count.total()} right, {count['wrong']} wrong")


if __name__ == "__main__":
    main()
