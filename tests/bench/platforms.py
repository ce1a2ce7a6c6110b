"""Times a tick on Linux, under wine and in Chromium, once ./run has built for all three."""

import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build"
WORKS = [("city:grown_town", 6000), ("wolves:pasture", 3000), ("lenia:dish", 3000)]
ROUNDS = 3

# The module keeps no history, so neither do the others.
COMMANDS = {
    "Linux": [f"{BUILD}/bin/tilth", "run", "--history", "0"],
    "wine": ["wine", f"{BUILD}/windows/bin/tilth.exe", "run", "--history", "0"],
    "Chromium": ["node", f"{ROOT}/demo/web/tests/run.mjs", "chromium", "run"],
}


def seconds_of(command: list[str], scenario: str, ticks: int) -> float:
    options = ["--mod", scenario.split(":")[0], "--scenario", scenario, "--ticks", str(ticks)]
    environment = os.environ | {"TILTH_SITE": f"{BUILD}/web", "WINEDEBUG": "-all"}
    start = time.perf_counter()
    subprocess.run(command + options, check=True, env=environment, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    for scenario, ticks in WORKS:
        runs = [
            (name, count, seconds_of(command, scenario, count))
            for _ in range(ROUNDS)
            for name, command in COMMANDS.items()
            for count in (0, 0, ticks)  # The first may have to start wine's server.
        ]
        best = {run[:2]: run[2] for run in sorted(runs, key=lambda run: -run[2])}
        tick = {name: (best[name, ticks] - best[name, 0]) / ticks for name in COMMANDS}
        for name, seconds in tick.items():
            print(f"{scenario:18}{name:10}{seconds * 1e3:8.3f} ms{seconds / tick['Linux']:7.2f}")


if __name__ == "__main__":
    main()
