"""Checks the floors of docs/architecture.md: floors.py BUILD

A file may include or require only its own folder and lower floors. No C files call each other in
a circle, going by the objects in BUILD, and no Lua modules require each other in one."""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterator

FLOORS = {
    "core": ["base", "schema", "grid records", "compute travel", "state", "step", "world"],
    "lua_bindings": [
        "runtime", "state", "values", "packages", "registry compiler", "api", "lifecycle"
    ],
}

Graph = dict[str, set[str]]


def uses_of(path: Path) -> set[str]:
    pattern = r'require\("([\w.]+)"\)' if path.suffix == ".lua" else r'#include "([\w/]+)\.h"'
    return {name.replace(".", "/") for name in re.findall(pattern, path.read_text("utf-8"))}


def check_floors(library: str) -> Iterator[str]:
    floor = {name: at for at, names in enumerate(FLOORS[library]) for name in names.split()}
    for path in sorted(Path(library).glob("*/*.*")):
        own = path.parent.name
        for used in uses_of(path) if own in floor else ():
            folder = used.split("/")[0]
            if folder != own and floor.get(folder, -1) >= floor[own]:
                yield f"{path} uses {used}, which is not on a lower floor"
    private = re.compile(r'#include ["<](\.\./)*(\w+/)?(%s)/' % "|".join(floor))
    for path in sorted([*Path("demo").rglob("*.[ch]"), *Path("lua_bindings/cli").rglob("*.[ch]")]):
        if private.search(path.read_text("utf-8")):
            yield f"{path} uses a private header of {library}"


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
    if not graph:
        yield f"found no files of {what}"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"{what} has a circle: {' <- '.join(error.args[1])}"


def check(build: Path) -> Iterator[str]:
    for library in FLOORS:
        yield from check_floors(library)
        objects = sorted(build.glob(f"{library}/CMakeFiles/*_objects.dir/*/*.o"))
        yield from check_circles(library, calls_among(objects))
    files = Path("lua_bindings").glob("*/*.lua")
    modules = {f"{path.parent.name}/{path.stem}": uses_of(path) for path in files}
    yield from check_circles("the bindings' Lua", modules)


sys.exit("\n".join(check(Path(sys.argv[1]))) or None)
