#!/usr/bin/env python3
"""Write a seeded workload of shots as JSON Lines, in the format of docs/shots.md.

usage: make_shots.py {break,midgame,carom} COUNT [SEED]
"""

import json
import math
import random
import sys

POOL_RADIUS, POOL_LENGTH, POOL_WIDTH = 0.028575, 2.54, 1.27
CAROM_RADIUS, CAROM_LENGTH, CAROM_WIDTH = 0.03075, 2.84, 1.42
EIGHT_BALL_RACK = [1, 9, 2, 10, 8, 3, 11, 4, 12, 5, 6, 13, 7, 14, 15]

Layout = dict[str, list[float]]


def heading(start: list[float], target: list[float]) -> float:
    return math.degrees(math.atan2(target[1] - start[1], target[0] - start[0]))


def scatter(rng: random.Random, names: list[str], radius: float, length: float, width: float) -> Layout:
    reach_x, reach_y = length / 2 - 1.5 * radius, width / 2 - 1.5 * radius
    balls: Layout = {}
    for name in names:
        while True:
            spot = [rng.uniform(-reach_x, reach_x), rng.uniform(-reach_y, reach_y)]
            if all(math.dist(spot, other) > 2.2 * radius for other in balls.values()):
                balls[name] = spot
                break
    return balls


def stroke_at(rng: random.Random, cue: list[float], target: list[float], radius: float, speed: float) -> dict[str, float]:
    """A stroke at `target` with a random cut and tip offset."""
    widest_cut = math.degrees(math.asin(2 * radius / math.dist(cue, target)))
    return {
        "speed": speed,
        "aim": heading(cue, target) + 0.8 * rng.uniform(-widest_cut, widest_cut),
        "side": rng.uniform(-0.3, 0.3),
        "height": rng.uniform(-0.3, 0.3),
    }


def break_shot(rng: random.Random) -> dict[str, object]:
    """A full rack with gaps of about 0.1 mm, as a good wooden triangle leaves it."""
    pitch, jitter = 2 * POOL_RADIUS + 1e-4, 3e-5
    balls: Layout = {"cue": [-POOL_LENGTH / 4, rng.uniform(-0.3, 0.3)]}
    places = [(row, seat) for row in range(5) for seat in range(row + 1)]
    for number, (row, seat) in zip(EIGHT_BALL_RACK, places):
        balls[str(number)] = [
            POOL_LENGTH / 4 + row * pitch * math.sqrt(3) / 2 + rng.uniform(-jitter, jitter),
            (seat - row / 2) * pitch + rng.uniform(-jitter, jitter),
        ]
    stroke = {"speed": rng.uniform(6, 8), "aim": heading(balls["cue"], balls["1"]) + rng.uniform(-0.2, 0.2)}
    return {"table": "pool-9ft", "balls": balls, "stroke": stroke}


def midgame_shot(rng: random.Random) -> dict[str, object]:
    names = ["cue", *map(str, rng.sample(range(1, 16), rng.randint(5, 15)))]
    balls = scatter(rng, names, POOL_RADIUS, POOL_LENGTH, POOL_WIDTH)
    stroke = stroke_at(rng, balls["cue"], balls[names[1]], POOL_RADIUS, rng.uniform(0.7, 3))
    return {"table": "pool-9ft", "balls": balls, "stroke": stroke}


def carom_shot(rng: random.Random) -> dict[str, object]:
    balls = scatter(rng, ["cue", "yellow", "red"], CAROM_RADIUS, CAROM_LENGTH, CAROM_WIDTH)
    stroke = stroke_at(rng, balls["cue"], balls["red"], CAROM_RADIUS, rng.uniform(1.5, 3.5))
    return {"table": "carom", "balls": balls, "stroke": stroke}


KINDS = {"break": break_shot, "midgame": midgame_shot, "carom": carom_shot}


def main() -> None:
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in KINDS:
        sys.exit(__doc__)
    kind, count = sys.argv[1], int(sys.argv[2])
    rng = random.Random(int(sys.argv[3]) if len(sys.argv) == 4 else 0)
    for index in range(count):
        print(json.dumps({"id": f"{kind}-{index}", **KINDS[kind](rng)}))


if __name__ == "__main__":
    main()
