#!/usr/bin/env python3
"""Score a simulator against tracked three-cushion shots, which docs/physics.md describes.

The stroke was not measured, so it is fitted to each shot; the table's constants stay fixed. A shot's score is the
RMS distance between simulated and tracked balls over the whole shot, taken over every ball that really moved.
Both engines get the same search. Needs numpy and cma.
"""

import argparse
import csv
import json
import math
import subprocess
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cma
import numpy as np

LENGTH, WIDTH, RADIUS = 2.84, 1.42, 0.03075
SAMPLE_S = 0.1
HORIZONS_S = (1.2, 3.0, math.inf)
GENERATIONS, POPULATION = 22, 20

Shot = dict[str, Any]
Paths = dict[str, np.ndarray]  # Ball name to its (x, y) every SAMPLE_S.
Engine = Callable[[list[Shot]], list[Paths]]


def read_tracks(folder: Path) -> dict[str, Paths]:
    """Each unflagged shot as rows of (t, x, y) by ball name, with the origin at the table's centre."""
    with open(folder / "three_cushion_shots.csv", encoding="utf-8") as file:
        struck = {row["shot"]: row["cue_ball"] for row in csv.DictReader(file) if not row["flags"]}
    rows: dict[str, dict[str, list[tuple[float, ...]]]] = defaultdict(lambda: defaultdict(list))
    with open(folder / "three_cushion_tracks.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["shot"] in struck:
                name = "cue" if row["ball"] == struck[row["shot"]] else "red" if row["ball"] == "3" else "yellow"
                rows[row["shot"]][name].append((float(row["t_s"]), float(row["x_m"]) - LENGTH / 2, float(row["y_m"]) - WIDTH / 2))
    return {shot: {name: np.array(track) for name, track in balls.items()} for shot, balls in rows.items()}


def resting_layout(tracks: Paths) -> dict[str, list[float]]:
    """First rows, eased out of cushions and one another by no more than the tracking error."""
    reach = np.array([LENGTH, WIDTH]) / 2 - RADIUS - 1e-5
    spots = {name: track[0, 1:].copy() for name, track in tracks.items()}
    for _ in range(20):
        for name, spot in spots.items():
            for other in (other for key, other in spots.items() if key != name):
                gap = np.linalg.norm(spot - other)
                spot += (spot - other) / gap * max(0.0, 2 * RADIUS + 1e-4 - gap) / 2
            np.clip(spot, -reach, reach, out=spot)
    return {name: spot.tolist() for name, spot in spots.items()}


def observations(tracks: Paths, strike_s: float) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each ball that moved: sample numbers, and where it was then. It rests until its second row."""
    seen = {}
    for name, track in tracks.items():
        if np.ptp(track[:, 1:], axis=0).max() > 0.01:
            steps = np.arange(1, int((track[-1, 0] - strike_s) / SAMPLE_S) + 1)
            times = strike_s + steps * SAMPLE_S
            seen[name] = steps, np.stack([np.interp(times, track[1:, 0], track[1:, k], left=track[0, k]) for k in (1, 2)], axis=1)
    return seen


def rms(paths: Paths, seen: dict[str, tuple[np.ndarray, np.ndarray]], horizon_s: float) -> float:
    if not paths:
        return 10.0
    squares = []
    for name, (steps, where) in seen.items():
        early = steps * SAMPLE_S <= horizon_s
        squares.append(((paths[name][np.minimum(steps[early], len(paths[name]) - 1)] - where[early]) ** 2).sum(axis=1))
    return float(np.sqrt(np.concatenate(squares).mean()))


def fit(tracks: Paths, engine: Engine, seed: int) -> tuple[float, Shot]:
    cue = tracks["cue"]
    speed = float(np.linalg.norm(cue[2, 1:] - cue[1, 1:]) / (cue[2, 0] - cue[1, 0]))
    travel = cue[2, 1:] - cue[0, 1:]
    strike_s = float(np.clip(cue[1, 0] - np.linalg.norm(cue[1, 1:] - cue[0, 1:]) / speed, -0.05, cue[1, 0]))
    layout, seen = resting_layout(tracks), observations(tracks, strike_s)

    def shot_of(x: np.ndarray) -> Shot:
        offset = 0.2 * x[2:4]
        offset *= min(1.0, 0.49 / max(float(np.linalg.norm(offset)), 1e-9))
        stroke = {
            "speed": float(np.clip(speed / 1.2 * math.exp(0.2 * x[0]), 0.1, 9)),
            "aim": math.degrees(math.atan2(travel[1], travel[0])) + 1.5 * x[1],
            "side": offset[0],
            "height": offset[1],
            "elevation": min(abs(4 + 3 * x[4]), 30.0),
        }
        return {"table": "carom", "balls": layout, "stroke": stroke}

    best, spread = np.zeros(5), 1.0
    for horizon_s in HORIZONS_S:
        search = cma.CMAEvolutionStrategy(best, spread, {"popsize": POPULATION, "seed": seed, "verbose": -9})
        for _ in range(GENERATIONS):
            trials = search.ask()
            search.tell(trials, [rms(paths, seen, horizon_s) for paths in engine([shot_of(x) for x in trials])])
        best, spread = search.result.xbest, spread / 2.5
    return float(search.result.fbest), shot_of(best)


def ferrule_engine(program: str, table: str) -> Engine:
    def run(shots: list[Shot]) -> list[Paths]:
        text = "".join(json.dumps(shot | {"table": table}) + "\n" for shot in shots)
        reply = subprocess.run([program, "simulate", "--trace", str(SAMPLE_S)], input=text, capture_output=True, text=True, check=False)
        results = [json.loads(line) for line in reply.stdout.splitlines()]
        if len(results) != len(shots):
            raise SystemExit(f"simulate answered {len(results)} of {len(shots)} shots: {reply.stderr.strip()}")
        return [{name: np.array(path)[:, :2] for name, path in result.get("trace", {}).items()} for result in results]

    return run


def pooltool_engine(constants: dict[str, float]) -> Engine:
    import pooltool as pt
    from pooltool_peer import system_of

    def run_one(shot: Shot) -> Paths:
        system = pt.simulate(system_of(shot, **constants), inplace=True, max_events=300)
        times = np.arange(0, system.t + SAMPLE_S, SAMPLE_S)
        paths = {}
        for name, ball in system.balls.items():
            xy = np.array([state.rvw[0, :2] for state in pt.interpolate_ball_states(ball, times, extrapolate=True)])
            paths[name] = np.stack([xy[:, 1] - LENGTH / 2, WIDTH / 2 - xy[:, 0]], axis=1)
        return paths

    return lambda shots: [run_one(shot) for shot in shots]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    engines = parser.add_mutually_exclusive_group(required=True)
    engines.add_argument("--ferrule", metavar="PROGRAM")
    engines.add_argument("--pooltool", metavar="JSON", help="overrides of its BallParams, or {} for its defaults")
    parser.add_argument("--data", type=Path, required=True, help="the folder of three_cushion_tracks.csv")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="score only every Nth shot")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="skip the first N shots")
    parser.add_argument("--seed", type=int, default=0, help="another number gives another run of the search")
    parser.add_argument("--table", default="carom", help="a table file for Ferrule")
    args = parser.parse_args()
    engine = ferrule_engine(args.ferrule, args.table) if args.ferrule else pooltool_engine(json.loads(args.pooltool))
    errors = []
    for name, tracks in sorted(read_tracks(args.data).items())[args.first :: args.every]:
        error, shot = fit(tracks, engine, seed=int(name) + 1_000_000 * args.seed)
        errors.append(100 * error)
        print(json.dumps({"id": name, "rms_cm": round(errors[-1], 2), **shot}), flush=True)
    low, median, high = np.percentile(errors, [25, 50, 75]).round(2)
    print(json.dumps({"shots": len(errors), "median_cm": median, "quartiles_cm": [low, high]}))


if __name__ == "__main__":
    main()
