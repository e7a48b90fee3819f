#!/usr/bin/env python3
"""Repeat published laboratory measurements in Ferrule and in pooltool, and print each one's RMS error."""

import argparse
import csv
import json
import math
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

POOL_RADIUS, SNOOKER_RADIUS = 0.028575, 0.02625
SNOOKER = str(Path(__file__).with_name("snooker.toml"))
# The same balls and cloth for pooltool, with the two restitutions that suit it best, as ours were fitted.
POOLTOOL_SNOOKER = {"R": SNOOKER_RADIUS, "m": 0.1406, "e_b": 0.895, "u_s": 0.21, "u_r": 0.0128, "e_c": 0.99}
# The source only names its speeds; these are the ones that its author's theory gives those names, m/s.
NAMED_SPEEDS = {"slow": 0.447, "medium": 1.341, "fast": 3.129}
BANK_SPEED = 3.5  # m/s. The source says only "fast".
SIGHT_SETBACK = 0.0937  # From a cushion's nose to its diamonds, m.
SIZES = {"9ft": ("pool-9ft", 2.54), "7ft": ("pool-7ft", 1.9812)}

Shot = dict[str, Any]
Row = dict[str, str]
State = tuple[complex, complex]  # Position and velocity, seen from above.
Engine = Callable[[Shot], dict[str, State]]
Test = Callable[[Engine, Row], Iterator[float]]


def ferrule_engine(program: str) -> Engine:
    def run(shot: Shot) -> dict[str, State]:
        reply = subprocess.run([program, "simulate"], input=json.dumps(shot), capture_output=True, text=True, check=True)
        balls = json.loads(reply.stdout)["balls"]
        return {name: (complex(*ball["position"][:2]), complex(*ball["velocity"][:2])) for name, ball in balls.items()}

    return run


def pooltool_engine(shot: Shot) -> dict[str, State]:
    import pooltool as pt
    from pooltool_peer import TABLES, system_of

    table, constants = ("pool-9ft", POOLTOOL_SNOOKER) if shot["table"] == SNOOKER else (shot["table"], {})
    system = system_of({"stroke": {"speed": 0, "aim": 0}} | shot | {"table": table}, **constants)
    for name, launch in shot.get("launch", {}).items():
        state = system.balls[name].state
        state.rvw[1:] = [[-y, x, z] for x, y, z in (launch["velocity"], launch["spin"])]
        state.s = pt.constants.sliding
    pt.simulate(system, inplace=True, t_final=shot["until"])
    centre = complex(TABLES[table][0].l, TABLES[table][0].w) / 2
    states = {name: pt.interpolate_ball_states(ball, [shot["until"]], extrapolate=True)[0].rvw for name, ball in system.balls.items()}
    return {name: (complex(p[1], -p[0]) - centre.conjugate(), complex(v[1], -v[0])) for name, (p, v, _) in states.items()}


def heading(velocity: complex) -> float:
    return math.degrees(math.atan2(velocity.imag, velocity.real))


def toward(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def launch(table: str, spots: list[complex], velocity: complex, until: float, roll_radius: float = math.inf) -> Shot:
    """The cue ball on the first spot, rolling if its radius is given."""
    names = ["cue", *map(str, range(1, len(spots)))]
    spin = [-velocity.imag / roll_radius, velocity.real / roll_radius, 0]
    return {
        "table": table,
        "balls": {name: [spot.real, spot.imag] for name, spot in zip(names, spots)},
        "launch": {"cue": {"velocity": [velocity.real, velocity.imag, 0], "spin": spin}},
        "until": until,
    }


def stun(engine: Engine, cut: float, speed: float) -> complex:
    """The object ball's velocity just after a cut."""
    return engine(launch("pool-9ft", [-1e-6, 2 * POOL_RADIUS * toward(cut)], speed, 1e-3))["1"][1]


def throw(engine: Engine, cut: float, speed: float) -> float:
    return cut - heading(stun(engine, cut, speed))


def throw_by_cut(engine: Engine, row: Row) -> Iterator[float]:
    yield throw(engine, float(row["cut_deg"]), NAMED_SPEEDS[row["speed_class"]]) - float(row["throw_deg"])


def throw_by_speed(engine: Engine, row: Row) -> Iterator[float]:
    cut, wanted = float(row["cut_deg"]), float(row["object_speed_m_s"])
    yield throw(engine, cut, wanted * wanted / abs(stun(engine, cut, wanted))) - float(row["throw_deg"])


def throw_colenso(engine: Engine, row: Row) -> Iterator[float]:
    yield throw(engine, float(row["cut_deg"]), float(row["cue_ball_speed_m_s"])) - float(row["throw_deg"])


def throw_frozen(engine: Engine, row: Row) -> Iterator[float]:
    if row["chalk"] == "0":
        cut = float(row["cut_deg"])
        spots = [-2 * POOL_RADIUS - 1e-6, 0, (2 * POOL_RADIUS + float(row["gap_m"]) + 1e-9) * toward(cut)]
        after = engine(launch("pool-9ft", spots, NAMED_SPEEDS["medium"], 5e-3))
        yield cut - heading(after["2"][1]) - float(row["throw_deg"])


def ball_friction(engine: Engine, row: Row) -> Iterator[float]:
    yield math.tan(math.radians(throw(engine, 45, float(row["ball_speed_m_s"])))) - float(row["mu"])


def squirt(engine: Engine, row: Row) -> Iterator[float]:
    """Both engines have an ordinary cue, so the rows for special cues are left out."""
    if "ordinary" in row.get("cue", "ordinary"):
        stroke = {"speed": 2, "aim": 0, "side": float(row["tip_offset_m"]) / POOL_RADIUS}
        after = engine({"table": "pool-9ft", "balls": {"cue": [0, 0]}, "stroke": stroke, "until": 1e-3})
        yield heading(after["cue"][1]) - float(row["squirt_deg"])


def bank(engine: Engine, row: Row) -> Iterator[float]:
    """By how many millimetres along the rail a ball that slides into the cushion misses the corner."""
    table, length = SIZES[row["table"][:3]]
    origin = complex(length * (float(row["origin_diamonds"]) / 8 - 0.5), -length / 4 - SIGHT_SETBACK)
    line = complex(length * (float(row["aim_diamonds"]) / 8 - 0.5), length / 4 + SIGHT_SETBACK) - origin
    velocity, corner = line / abs(line) * BANK_SPEED, complex(POOL_RADIUS - length / 2, POOL_RADIUS - length / 4)
    at_cushion = origin + line * (-corner.imag - 1e-3 - origin.imag) / line.imag
    at, moving = engine(launch(table, [at_cushion], velocity, 0.5 * length / velocity.imag))["cue"]
    yield 1000 * (at + moving * (corner - at).imag / moving.imag - corner).real


def rebound(engine: Engine, row: Row) -> Iterator[float]:
    shot = launch(SNOOKER, [1.27 - SNOOKER_RADIUS - 1e-5], float(row["incident_m_s"]), 1e-3, SNOOKER_RADIUS)
    yield abs(engine(shot)["cue"][1]) - float(row["rebound_m_s"])


def snooker_cut(engine: Engine, cut: float, speed: float, until: float) -> dict[str, State]:
    spots = [-0.8 - 1e-6, -0.8 + 2 * SNOOKER_RADIUS * toward(cut)]
    return engine(launch(SNOOKER, spots, speed, until, SNOOKER_RADIUS))


def head_on(engine: Engine, row: Row) -> Iterator[float]:
    yield abs(snooker_cut(engine, 0, float(row["cue_speed_m_s"]), 1e-3)["1"][1]) - float(row["object_speed_m_s"])


def oblique(engine: Engine, row: Row) -> Iterator[float]:
    """Each ball's error in velocity once it rolls. The listed cut includes throw, so the true one is solved for."""
    speed, leaves, settled = float(row["cue_speed_m_s"]), float(row["object_exit_deg"]), 0.25
    cut = leaves
    for _ in range(3):
        cut += leaves - heading(snooker_cut(engine, cut, speed, settled)["1"][1])
    after = snooker_cut(engine, cut, speed, settled)
    yield abs(after["1"][1]) - float(row["object_roll_speed_m_s"])
    yield abs(after["cue"][1] - float(row["cue_roll_speed_m_s"]) * toward(-float(row["cue_exit_deg"])))


SETS: list[tuple[str, Test, str]] = [
    ("throw_vs_cut_alciatore2006", throw_by_cut, "degrees"),
    ("throw_vs_speed_alciatore2014", throw_by_speed, "degrees"),
    ("throw_frozen_alciatore2014", throw_frozen, "degrees"),
    ("throw_colenso2008", throw_colenso, "degrees"),
    ("ball_friction_marlow1995", ball_friction, "coefficient"),
    ("squirt_alciatore2007", squirt, "degrees"),
    ("squirt_by_cue_alciatore2007", squirt, "degrees"),
    ("bank_lines_alciatore2023", bank, "mm"),
    ("cushion_rebound_mathavan2010", rebound, "m/s"),
    ("ball_ball_head_on_mathavan2014", head_on, "m/s"),
    ("ball_ball_oblique_mathavan2014", oblique, "m/s"),
]


def rms_error(engine: Engine, test: Test, path: Path) -> float:
    with open(path, encoding="utf-8") as file:
        errors = [error for row in csv.DictReader(file) for error in test(engine, row)]
    return math.sqrt(sum(error * error for error in errors) / len(errors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ferrule", metavar="PROGRAM", required=True)
    parser.add_argument("--data", type=Path, required=True, help="the folder of the measurements")
    args = parser.parse_args()
    engines = {"ferrule": ferrule_engine(args.ferrule), "pooltool": pooltool_engine}
    for name, test, unit in SETS:
        errors = {key: float(f"{rms_error(engine, test, args.data / f'{name}.csv'):.3g}") for key, engine in engines.items()}
        print(json.dumps({"set": name, "unit": unit, **errors}), flush=True)


if __name__ == "__main__":
    main()
