"""Turns the LuaCATS definitions in lua_bindings/types into the Lua reference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Any other file follows these, except the modules that only the bindings use.
ORDER = ("tilth tiles numbers rules maps entities events actions time travel derived zones "
         "display definitions migrations tests standard").split()
PRIVATE = ("native", "host")

# They serve the editor's checks, and are no part of the API.
HIDDEN = ("tilth.Strict", "tilth.Member")

OPENING = """# Lua reference

<!-- Written by docs/tools/reference.py from lua_bindings/types. Edit those files. -->

All that a mod can call, declare and read. An editor shows the same text, and reports misspelled
options and methods, when it has the `.luarc.json` that `tilth new` writes. A `?` marks what is
optional.

{contents}

Each example is run as part of this mod, which is named `farm`:

```lua
{farm}```

An example of a declaration, up to any `-- In play:`, is added to that file. The rest runs in a
[test](#tests), in which `t` is the test, `map` the meadow, `tile` its tile at 2, 2, and `sheep` a
sheep on that tile. `-->` is followed by the value of an expression.
"""


@dataclass
class Block:
    """The lines between two blank ones: a class, an alias or a function."""

    name: str
    lines: list[str]

    def tagged(self, tag: str) -> Iterator[tuple[str, str]]:
        """What follows each such tag, and the prose just above it."""
        prose: list[str] = []
        for line in self.lines:
            if line.startswith(f"---@{tag} "):
                yield line.split(" ", 1)[1], " ".join(prose)
            prose = [] if line.startswith("---@") else [*prose, line[3:]]

    def prose(self) -> str:
        end = next(at for at, line in enumerate(self.lines) if not re.match("---(?!@)", line))
        return "\n".join(line[3:] for line in self.lines[:end]).replace("\n```lua", "\n\n```lua")


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def split_type(text: str) -> tuple[str, str]:
    """A type ends at the first space that is outside brackets and follows no colon or comma."""
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "({<[") - (letter in ")}>]")
        if letter == " " and depth == 0 and text[at - 1] not in ":,":
            return text[:at], text[at + 1:]
    return text, ""


def show_type(given: str) -> str:
    """As code that is safe in a table, and links to the first class in it."""
    code = "`" + re.sub(r"^\((.*)\)$", r"\1", given).replace("|", "\\|") + "`"
    found = re.search(r"tilth\.(\w+)", given)
    return f"[{code}](#{anchor(found[1])})" if found else code


def read_blocks(text: str) -> Iterator[Block]:
    for part in text.strip().split("\n\n")[1:]:
        found = re.search(r"(?m)^(?:---@class|---@alias|function) ([\w.:]*\w)", part)
        if not found:
            raise ValueError(f"this declares nothing:\n{part}")
        if found[1] not in HIDDEN:
            yield Block(found[1], part.splitlines())


def show_class(block: Block) -> Iterator[str]:
    declared, _ = next(block.tagged("class"))
    parents = [name for name in re.findall(r"[\w.]+", declared)[1:] if name not in HIDDEN]
    if parents:
        yield f"It also has the keys of {' and '.join(map(show_type, parents))}."
    rows = ["| Key | Type | Meaning |", "| --- | --- | --- |"]
    for field, above in block.tagged("field"):
        key, rest = field.split(" ", 1)
        kind, beside = split_type(rest)
        if not key.startswith("["):
            if not above and not beside:
                raise ValueError(f"{block.name}.{key} has no description")
            rows.append(f"| `{key}` | {show_type(kind)} | {beside or above} |")
    yield "\n".join(rows)


def show_alias(block: Block) -> Iterator[str]:
    declared, _ = next(block.tagged("alias"))
    choices = re.findall(r'(?m)^---\| ("\w+")(?: # (.*))?', "\n".join(block.lines))
    if not choices:
        yield f"`{declared.split(' ', 1)[1]}`"
    elif choices[0][1]:
        rows = [f"| `{choice}` | {meaning} |" for choice, meaning in choices]
        yield "\n".join(["| Value | Meaning |", "| --- | --- |", *rows])
    else:
        yield ", ".join(f"`{choice}`" for choice, _ in sorted(choices))


def show_signature(block: Block, name: str) -> Iterator[str]:
    parameters, results, notes = [], [], []
    for parameter, _ in block.tagged("param"):
        key, rest = parameter.split(" ", 1)
        kind, note = split_type(rest)
        parameters.append(f"{key}: {kind}")
        if re.match(r"tilth\.(?!Tile$)", kind):
            note = "; ".join(filter(None, (show_type(kind), note)))
        notes += [f"- `{key.rstrip('?')}`: {note}"] if note else []
    for result, _ in block.tagged("return"):
        kind, rest = split_type(result)
        key, _, note = rest.partition(" ")
        results.append(f"{key}: {kind}" if key else kind)
        notes += [f"- `{key}`: {note}"] if note else []
    forms = [f"({', '.join(parameters)})" + (f" → {', '.join(results)}" if results else "")]
    for overload, _ in block.tagged("overload"):
        form = re.sub(r"^fun\((self: [\w.]+, )?", "(", overload)
        forms.append(re.sub(r"\): ([\w.?]+)$", r") → \1", form))
    yield "\n".join(["```text", *(name + form for form in forms), "```"])
    yield "\n".join(notes)


def show_block(block: Block) -> Iterator[str]:
    if block.lines[-1].startswith("function"):
        name = block.name[0].lower() + block.name[1:]
        signature, notes = show_signature(block, name)
        text, fence, example = block.prose().partition("```lua")
        yield from (f"### `{name}()`", signature, text.strip(), notes, fence + example)
    else:
        yield f"### {block.name.removeprefix('tilth.')}"
        yield block.prose()
        yield from show_alias(block) if any(block.tagged("alias")) else show_class(block)


def write(root: Path) -> str:
    paths = {path.stem: path for path in (root / "lua_bindings/types").glob("*.lua")}
    stems = [*ORDER, *sorted(paths.keys() - {*ORDER, *PRIVATE})]
    parts, contents = [], []
    for stem in stems:
        text = paths[stem].read_text(encoding="utf-8")
        title, *about = [line[3:] for line in text.split("\n\n")[0].splitlines()[1:]]
        contents.append(f"- [{title}](#{anchor(title)})")
        parts += [f"## {title}", "\n".join(about).strip()]
        for block in read_blocks(text):
            parts += show_block(block)
    farm = (root / "docs/reference/farm.lua").read_text(encoding="utf-8")
    opening = OPENING.format(contents="\n".join(contents), farm=farm)
    return opening + "\n" + "\n\n".join(filter(None, parts)) + "\n"
