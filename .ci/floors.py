"""Checks the floors that each floors.txt lists: floors.py BUILD

A file may include or require only its own folder and lower floors. No C files call each other in
a circle, going by the objects in BUILD, and no Lua modules require each other in one."""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterator

Graph = dict[str, set[str]]


def uses_of(path: Path) -> set[str]:
    pattern = r'require\("([\w.]+)"\)' if path.suffix == ".lua" else r'#include "([\w/]+)\.h"'
    return {name.replace(".", "/") for name in re.findall(pattern, path.read_text("utf-8"))}


def check_floors(part: Path, floors: dict[str, int]) -> Iterator[str]:
    for folder, floor in floors.items():
        if not (part / folder).is_dir():
            yield f"{part}/floors.txt lists {folder}, which is not there"
        for path in sorted((part / folder).glob("*.*")):
            for used in uses_of(path):
                other = used.rpartition("/")[0]
                if other != folder and floors.get(other, -1) >= floor:
                    yield f"{path} uses {used}, which is not on a lower floor"
    for path in sorted(part.rglob("*.c")):
        folder = path.parent.relative_to(part).as_posix()
        if folder not in floors and folder.split("/")[0] not in ("cli", "embed", "web"):
            yield f"{path} is in a folder that {part}/floors.txt does not list"


def check_privacy() -> Iterator[str]:
    """The programs are hosts like any other, with only the public headers."""
    for path in sorted([*Path("demo").rglob("*.[ch]"), *Path("lua_bindings/cli").rglob("*.[ch]")]):
        if re.search(r'#include ["<](\.\./|core/|lua_bindings/)', path.read_text("utf-8")):
            yield f"{path} reaches for a private header"


def calls_among(objects: list[Path]) -> Graph:
    homes: dict[str, str] = {}
    needs: Graph = {}
    for path in objects:
        listing = subprocess.run(["nm", "-gP", path], check=True, capture_output=True, text=True)
        symbols = [line.split()[:2] for line in listing.stdout.splitlines()]
        name = f"{path.parent.name}/{path.stem}"
        homes.update((symbol, name) for symbol, kind in symbols if kind == "T")
        needs[name] = {symbol for symbol, kind in symbols if kind == "U"}
    return {name: {homes[s] for s in needed if s in homes} for name, needed in needs.items()}


def check_circles(what: str, graph: Graph) -> Iterator[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"{what} has a circle: {' <- '.join(error.args[1])}"


def check(part: Path, build: Path) -> Iterator[str]:
    lines = (part / "floors.txt").read_text("utf-8").splitlines()
    floors = {name: at for at, line in enumerate(lines) for name in line.split("#")[0].split()}
    yield from check_floors(part, floors)
    sources = [path.relative_to(part) for name in floors for path in (part / name).glob("*.c")]
    objects = [found for path in sources for found in build.glob(f"{part}/*/*.dir/{path}.o")]
    if not objects:
        yield f"{build} has no objects of {part}"
    yield from check_circles(str(part), calls_among(objects))
    modules = {
        path.relative_to(part).with_suffix("").as_posix(): uses_of(path)
        for name in floors
        for path in (part / name).glob("*.lua")
    }
    yield from check_circles(f"the Lua of {part}", modules)


parts = [path.parent for path in sorted(Path().glob("*/floors.txt"))]
problems = [line for part in parts for line in check(part, Path(sys.argv[1]))]
sys.exit("\n".join([*problems, *check_privacy()]) or None)
