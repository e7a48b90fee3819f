#!/usr/bin/env python3
"""Time the whole program: the window's screens under Xvfb, and each command on a small input and a large one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SECONDS = 10
HERE = Path(__file__).parent


def xdotool(*commands: str) -> None:
    subprocess.run(["xdotool", *commands], check=True, stdout=subprocess.DEVNULL)


@contextmanager
def desktop(folder: Path) -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen([*command, "-fbdir", str(folder)], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        try:
            yield
        finally:
            server.terminate()


def play(program: str, *options: str) -> subprocess.Popen[bytes]:
    command = [program, "play", "--report", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def report_of(game: subprocess.Popen[bytes]) -> Any:
    return json.loads(game.communicate()[0])


def first_frame(program: str, screen: Path) -> float:
    """Seconds until the screen is no longer black."""

    def wait_until(lit: bool) -> None:
        while bool(screen.read_bytes()[-4 * 1280 * 200 : -4 * 1280 * 199].strip(b"\0\xff")) != lit:
            time.sleep(0.01)

    # The last window outlives its program by a moment.
    wait_until(lit=False)
    start = time.perf_counter()
    game = play(program, "--game", "practice")
    wait_until(lit=True)
    seconds = time.perf_counter() - start
    game.terminate()
    report_of(game)
    return seconds


def screens(program: str) -> None:
    rack = ["--game", "practice"]
    for name, options, keys in [
        ("a full rack, down the cue", rack, []),
        ("overhead", rack, ["o", "o"]),
        ("a match in play", ["--game", "eight-ball", "--device", "sim", "--seed", "9"], []),
        ("the first menu", [], []),
        ("the help", rack, ["h"]),
    ]:
        game = play(program, *options, "--seconds", str(SECONDS))
        xdotool("search", "--sync", "--onlyvisible", "--name", "^Ferrule$", "windowfocus", "sleep", "0.7")
        for key in keys:
            xdotool("key", key)
        time.sleep(SECONDS - 3)
        peak = next(line for line in Path(f"/proc/{game.pid}/status").read_text().splitlines() if "VmHWM" in line)
        frames = report_of(game)["frames"]
        print(f"{name}: {frames / SECONDS:.0f} frames a second, start included; {int(peak.split()[1]) >> 10} MB")


def idle(program: str) -> None:
    """The window is never given the focus."""
    game = play(program, "--game", "practice", "--seconds", str(SECONDS + 6))
    time.sleep(5)

    def seconds_run() -> float:
        return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{game.pid}/task").glob("*/schedstat")) / 1e9

    before = seconds_run()
    time.sleep(SECONDS)
    print(f"a still table behind: {100 * (seconds_run() - before) / SECONDS:.1f} % of a core")
    report_of(game)


def lateness(program: str, empty_loop: str) -> None:
    seconds = str(3 * SECONDS)
    match = ["--game", "eight-ball", "--device", "sim", "--opponent", "5", "--effort", "20", "--seconds", seconds]
    print("thinking, with no window:", json.dumps(report_of(play(program, *match, "--headless"))))
    game = play(program, *match)
    empty = subprocess.run([empty_loop, seconds], check=True, capture_output=True, text=True)
    print("drawing and thinking:", json.dumps(report_of(game)))
    print("an empty loop beside it:", empty.stdout.strip())


def commands(program: str, folder: Path) -> None:
    def shots(count: int) -> str:
        path = folder / f"{count}.jsonl"
        path.write_bytes(subprocess.check_output([sys.executable, HERE / "make_shots.py", "midgame", str(count), "4242"]))
        return str(path)

    picture = ["render", shots(1), "-o", str(folder / "shot.png"), "--size"]
    games = ["selfplay", "--game", "eight-ball", "--levels", "5,3", "--effort", "0.05", "--games"]
    for name, options in [
        ("simulate, 1 shot", ["simulate", shots(1)]),
        ("simulate, 100,000 shots", ["simulate", shots(100_000)]),
        ("simulate --trace 0.01, 1,000 shots", ["simulate", shots(1000), "--trace", "0.01"]),
        ("suggest, 1 layout", ["suggest", shots(1), "--game", "practice"]),
        ("suggest, 10 layouts", ["suggest", shots(10), "--game", "practice"]),
        ("render, 1280 x 720", [*picture, "1280x720"]),
        ("render, 3840 x 2160", [*picture, "3840x2160"]),
        ("selfplay, 10 games", [*games, "10"]),
        ("selfplay, 100 games", [*games, "100"]),
        ("doctor", ["doctor"]),
    ]:
        start = time.perf_counter()
        subprocess.run([program, *options], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        print(f"{name}: {time.perf_counter() - start:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ferrule", metavar="PROGRAM", required=True)
    parser.add_argument("--empty-loop", metavar="PROGRAM", required=True, help="the example of ferrule-devices")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, desktop(Path(name)):
        os.environ.update(FERRULE_HOME=name, FERRULE_DEVICE_SEARCH="off")
        # The first start fills the driver's shader cache.
        starts = [first_frame(args.ferrule, Path(name, "Xvfb_screen0")) for _ in range(4)][1:]
        print(f"start to the first frame: {max(starts):.2f} s")
        screens(args.ferrule)
        idle(args.ferrule)
        lateness(args.ferrule, args.empty_loop)
        commands(args.ferrule, Path(name))


if __name__ == "__main__":
    main()
