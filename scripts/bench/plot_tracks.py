#!/usr/bin/env python3
"""Draw simulated over tracked paths for six of the shots that track_score.py scored, spread from its best to its worst."""

import argparse
import json
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from track_score import LENGTH, WIDTH, read_tracks

COLOURS = {"cue": "tab:blue", "yellow": "goldenrod", "red": "tab:red"}
PERCENTILES = (10, 25, 40, 50, 75, 90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scores", type=Path, help="what track_score.py printed")
    parser.add_argument("picture", type=Path)
    parser.add_argument("--ferrule", metavar="PROGRAM", required=True)
    parser.add_argument("--data", type=Path, required=True, help="the folder of three_cushion_tracks.csv")
    args = parser.parse_args()
    shots = sorted(map(json.loads, args.scores.read_text(encoding="utf-8").splitlines()[:-1]), key=lambda shot: shot["rms_cm"])
    tracks = read_tracks(args.data)
    figure, panels = plt.subplots(3, 2, figsize=(10, 8.4), layout="constrained")
    for panel, percentile in zip(panels.flat, PERCENTILES):
        shot = shots[percentile * len(shots) // 100]
        panel.set(xlim=(-LENGTH / 2, LENGTH / 2), ylim=(-WIDTH / 2, WIDTH / 2), xticks=[], yticks=[], aspect=1)
        panel.set_title(f"{percentile}th percentile: {shot.pop('rms_cm'):.1f} cm")
        command = [args.ferrule, "simulate", "--trace", "0.005"]
        reply = subprocess.run(command, input=json.dumps(shot), capture_output=True, text=True, check=True)
        for name, path in json.loads(reply.stdout)["trace"].items():
            panel.plot(*tracks[shot["id"]][name][:, 1:].T, ".", color=COLOURS[name], markersize=2.5, alpha=0.5)
            panel.plot(*np.array(path)[:, :2].T, "-o", color=COLOURS[name], linewidth=0.8, markevery=[0])
    figure.suptitle("Tracked (dots) and simulated (lines), on shots left out of the fit")
    figure.savefig(args.picture, dpi=90)


if __name__ == "__main__":
    main()
