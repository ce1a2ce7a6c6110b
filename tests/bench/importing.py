"""Times `tilth import` beside Tiled's own conversion of the same map.

Usage: python3 tests/bench/importing.py build/bin/tilth
"""

import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path


def write_map(path: Path, side: int, objects: int) -> None:
    """Three layers, of which the upper two are a fifth full, and objects with properties."""
    chance = random.Random(1)
    parts = [f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" '
             'tileheight="16"><tileset firstgid="1" name="land" tilewidth="16" tileheight="16">']
    parts += [f'<tile id="{tile}"/>' for tile in range(48)] + ['</tileset>']
    for layer, share in enumerate((1, 0.2, 0.2)):
        tiles = (chance.randint(1, 48) if chance.random() < share else 0 for _ in range(side**2))
        parts.append(f'<layer name="L{layer}" width="{side}" height="{side}">'
                     f'<data encoding="csv">{",".join(map(str, tiles))}</data></layer>')
    parts.append('<objectgroup>')
    for number in range(1, objects + 1):
        x, y = (chance.randrange(16, side * 16 - 32) for _ in 'xy')
        shape = 'gid="3"' if number % 4 else 'width="32" height="32"'
        parts.append(f'<object id="{number}" type="C{number % 7}" x="{x}" y="{y}" {shape}>'
                     f'<properties><property name="gold" type="int" value="{number}"/>'
                     '</properties></object>')
    path.write_text(''.join(parts) + '</objectgroup></map>')


def measure(*command: str) -> str:
    """The best time of three runs, and the most memory."""
    best, memory = float('inf'), 0
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    settings = {**os.environ, 'QT_QPA_PLATFORM': 'offscreen'}
    for _ in range(3):
        start = time.perf_counter()
        child = os.posix_spawnp(command[0], command, settings, file_actions=quiet)
        _, status, usage = os.wait4(child, 0)
        if status != 0:
            sys.exit(f'{command[0]} failed')
        best, memory = min(best, time.perf_counter() - start), max(memory, usage.ru_maxrss)
    return f'{best:.2f} s, {memory // 1024} MB'


def main(tilth: str) -> None:
    print('| Map | Import | Tiled, to JSON | Loading the mod |')
    for side, objects in ((256, 1000), (810, 10000)):
        with tempfile.TemporaryDirectory() as folder:
            path, mod = f'{folder}/map.tmx', f'{folder}/mod'
            write_map(Path(path), side, objects)
            ours = measure(tilth, 'import', path, '-o', mod)
            peer = 'not installed'
            if shutil.which('tiled'):
                peer = measure('tiled', '--export-map', 'json', path, f'{folder}/map.json')
            loading = measure(tilth, 'run', '--mod', mod, '--ticks', '0')
            print(f'| {side}x{side}, {objects:,} objects | {ours} | {peer} | {loading} |')


if __name__ == '__main__':
    main(sys.argv[1])
