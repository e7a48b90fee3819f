#!/usr/bin/env python3
"""Time `ferrule simulate`, the whole process with its JSON, beside pooltool's solver on the same workloads.

Each figure is the best of several turns, taken alternately, so that both meet the same load on the machine.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
# How many shots each engine gets: enough for a run of about a second.
WORKLOADS = {"break": (20_000, 20), "midgame": (200_000, 300), "carom": (300_000, 1000)}
TURNS = 5


def write_shots(path: Path, kind: str, count: int, seed: int) -> Path:
    with open(path, "w", encoding="utf-8") as file:
        subprocess.run([sys.executable, HERE / "make_shots.py", kind, str(count), str(seed)], stdout=file, check=True)
    return path


def ferrule_seconds(program: str, shots: Path, threads: int) -> float:
    start = time.perf_counter()
    subprocess.run([program, "simulate", shots, "--threads", str(threads)], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def pooltool_microseconds(shots: Path) -> float:
    reply = subprocess.run([sys.executable, HERE / "pooltool_peer.py", shots], capture_output=True, check=True)
    return float(json.loads(reply.stdout)["us_per_shot"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ferrule", metavar="PROGRAM", required=True)
    parser.add_argument("--seed", type=int, default=77)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for kind, (many, few) in WORKLOADS.items():
            ours = write_shots(Path(folder, "ours.jsonl"), kind, many, args.seed)
            theirs = write_shots(Path(folder, "theirs.jsonl"), kind, few, args.seed)
            turns = [
                (ferrule_seconds(args.ferrule, ours, 1), ferrule_seconds(args.ferrule, ours, 2), pooltool_microseconds(theirs))
                for _ in range(TURNS)
            ]
            one, two, peer = map(min, zip(*turns))
            figures = {
                "workload": kind,
                "ferrule_us": round(1e6 * one / many, 2),
                "pooltool_us": round(peer),
                "ratio": round(peer * many / (1e6 * one)),
                "two_threads": round(one / two, 2),
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
