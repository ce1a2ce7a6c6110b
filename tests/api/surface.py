"""Prints all that Tilth promises to keep, a line for each: surface.py ROOT PROGRAMS"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

root, programs = Path(sys.argv[1]), Path(sys.argv[2])
sys.path.insert(0, str(root / "demo/embed/ffi"))
import headers  # noqa: E402


def spell(slot):
    return "const " * slot.const + slot.base + "*" * slot.stars


def in_c():
    api = headers.read([root / "core/include/tilth/tilth.h",
                        root / "lua_bindings/include/tilth/mods.h"])
    for name, base in api.aliases.items():
        yield f"type {name}: {base}"
    for name, value in api.constants.items():
        yield f"constant {name}: {value}"
    for name, members in api.structs.items():
        offset = 0
        for slot in members:
            size, alignment = layout(api, slot)
            offset += -offset % alignment
            yield f"member {name}.{slot.name}: {spell(slot)} at {offset}"
            offset += size
    for kind, signatures in ("callback", api.callbacks), ("function", api.functions):
        for name, signature in signatures.items():
            parameters = ", ".join(map(spell, signature.parameters))
            yield f"{kind} {name}: {spell(signature.result)}({parameters})"


def layout(api, slot):
    """The size and alignment where pointers have 64 bits."""
    base = api.resolve(slot)
    if not slot.stars and base in api.structs:
        parts = [layout(api, member) for member in api.structs[base]]
        return sum(size for size, _ in parts), max(alignment for _, alignment in parts)
    size = 4 if not slot.stars and base in ("int32_t", "uint32_t", "float") else 8
    return size, size


def in_lua():
    """test_reference.lua holds these files to what the running bindings have."""
    for path in sorted((root / "lua_bindings/types").glob("*.lua")):
        if path.stem in ("native", "host"):
            continue
        subject = None
        for line in path.read_text(encoding="utf-8").splitlines():
            if re.match(r"---@\w+ tilth\.(Strict|Member)\b", line):
                continue  # these serve the editor's checks
            if found := re.match(r"---@(?:class|alias) ([\w.]+)(.*)", line):
                subject = found[1]
                yield from (f"lua {subject}: {word}" for word in re.findall(r'"(\w+)"', found[2]))
            elif found := re.match(r'---(?:@field |\| ")(\w+)', line):
                yield f"lua {subject}: {found[1]}"
            elif found := re.match(r"function ([\w.:]+)\((.*)\)", line):
                yield f"lua {found[1]}"
                for position, name in enumerate(re.findall(r"[\w.]+", found[2])):
                    yield f"lua {found[1]}: argument {position + 1}, {name}"


MANIFEST = """
return { name = "probe", version = "1.0.0", api = 1, depends = { "city", "biomes", "estates" } }
"""

PROBE = """
tilth.scenario("probe", { width = 1, height = 1, fill = "wild", setup = function()
  for mod in ("city biomes estates"):gmatch("%S+") do
    for name in pairs(require(mod .. ":api")) do print("function", mod .. ":" .. name) end
  end
  for kind in ([[tile layer field variable component prototype vehicle event action scenario
      property setting rule kind]]):gmatch("%S+") do
    for _, name in ipairs(tilth.list(kind)) do print(kind, name) end
  end
end })
"""


def in_base_content():
    """Its settings, the names in code spans on its page, and its full names on any page."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mod.lua").write_text(MANIFEST)
        Path(folder, "init.lua").write_text(PROBE)
        printed = subprocess.run([programs / "tilth", "run", "--mod", folder, "--ticks", "0"],
                                 check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                 text=True).stdout
    pages = {path: path.read_text(encoding="utf-8")
             for path in (*root.glob("docs/**/*.md"), *root.glob("base_content/*/README.md"))}
    for mod in "city", "biomes", "estates":
        documented = {*re.findall(r"`(\w+)[`(.]", pages[root / "base_content" / mod / "README.md"]),
                      *re.findall(rf"\b{mod}:(\w+)", " ".join(pages.values()))}
        for kind, name in re.findall(rf"(\w+)\t{mod}:(\w+)", printed):
            if kind == "setting" or name in documented:
                yield f"mod {mod}: {kind} {name}"


def help_of(*command):
    return subprocess.run([programs / "tilth", *command, "--help"], check=True,
                          capture_output=True, text=True).stdout


def flags():
    for command in re.findall(r"(?m)^  ([a-z]+) ", help_of()):
        yield f"command {command}"
        for flag in set(re.findall(r"(?m)^  (--?[a-z-]+)", help_of(command))):
            yield f"command {command}: {flag}"


print("\n".join(sorted({*in_c(), *in_lua(), *in_base_content(), *flags()})))
