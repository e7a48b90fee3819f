#!/usr/bin/env python3
"""Run a workload through pooltool and print its processor time per shot.

usage: pooltool_peer.py SHOTS.jsonl      (docs/physics.md says how to install pooltool)
"""

import json
import sys
import time
from typing import Any

import attrs
import pooltool as pt
from pooltool.objects.table.specs import BilliardTableSpecs, PocketTableSpecs

TABLES: dict[str, tuple[Any, Any]] = {
    "pool-9ft": (PocketTableSpecs(l=2.54, w=1.27), pt.GameType.EIGHTBALL),
    "pool-8ft": (PocketTableSpecs(l=2.3368, w=1.1684), pt.GameType.EIGHTBALL),
    "pool-7ft": (PocketTableSpecs(l=1.9812, w=0.9906), pt.GameType.EIGHTBALL),
    "carom": (BilliardTableSpecs(l=2.84, w=1.42), pt.GameType.THREECUSHION),
}


def system_of(shot: dict[str, Any], **constants: float) -> pt.System:
    """pooltool's origin is a corner and its y runs along the table: a quarter turn from ours."""
    specs, game = TABLES[shot["table"]]
    params = attrs.asdict(pt.BallParams.default(game)) | constants
    balls = {}
    for name, (x, y) in shot["balls"].items():
        balls[name] = pt.Ball.create(name, xy=(specs.w / 2 - y, specs.l / 2 + x), **params)
    stroke = shot["stroke"]
    cue = pt.Cue(cue_ball_id="cue")
    cue.set_state(
        V0=stroke["speed"],
        phi=(stroke["aim"] + 90) % 360,
        theta=stroke.get("elevation", 0),
        a=-stroke.get("side", 0),
        b=stroke.get("height", 0),
    )
    return pt.System(cue=cue, table=pt.Table.from_table_specs(specs), balls=balls)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with open(sys.argv[1], encoding="utf-8") as lines:
        systems = [system_of(json.loads(line)) for line in lines]
    for system in systems[:5]:  # Compiles numba's kernels outside the timing.
        pt.simulate(system)
    start = time.process_time()
    for system in systems:
        pt.simulate(system, inplace=True)
    seconds = time.process_time() - start
    events = sum(len(system.events) for system in systems)
    print(json.dumps({"shots": len(systems), "us_per_shot": 1e6 * seconds / len(systems), "events_per_shot": events / len(systems)}))


if __name__ == "__main__":
    main()
