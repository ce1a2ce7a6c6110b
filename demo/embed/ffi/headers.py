"""Reads the public headers, which keep to a few regular forms."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# These are done with their callback when they return. Any other keeps it for the world's life.
PASSING = {"tilth_world_call", "tilth_world_run", "tilth_world_replay", "tilth_world_save_to"}


@dataclass
class Slot:
    """A parameter, a member or a result."""

    base: str
    stars: int
    const: bool
    name: str


@dataclass
class Signature:
    result: Slot
    parameters: list[Slot]


@dataclass
class Api:
    text: str = ""  # as plain C, with no comments or directives
    aliases: dict[str, str] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    constants: dict[str, int] = field(default_factory=dict)
    structs: dict[str, list[Slot]] = field(default_factory=dict)
    callbacks: dict[str, Signature] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)

    def resolve(self, slot: Slot) -> str:
        return self.aliases.get(slot.base, slot.base)

    def failure(self, callback: str) -> str:
        """What a callback answers when it throws: "fault", "file", "zero" or "nothing"."""
        signature = self.callbacks[callback]
        if signature.result.base == "tilth_status":
            return "fault" if signature.parameters[0].base == "tilth_world" else "file"
        return "zero" if signature.result.stars or signature.result.base != "void" else "nothing"


def read_slots(text: str) -> list[Slot]:
    """Reads a declaration such as "const char *a" or "int32_t x, y"."""
    found = re.fullmatch(r"(const )?(\w+) ?(.*)", text.strip())
    if not found:
        raise ValueError(f"cannot read {text!r}")
    const, base, names = found.groups()
    return [Slot(base, name.count("*"), bool(const), name.strip(" *")) for name in names.split(",")]


def read_signature(result: str, parameters: str) -> Signature:
    given = [] if parameters == "void" else parameters.split(",")
    return Signature(read_slots(result)[0], [read_slots(text)[0] for text in given])


def read_declaration(api: Api, text: str) -> None:
    if found := re.fullmatch(r"enum \{(.*)\}", text):
        value = -1
        for entry in found[1].split(","):
            name, _, given = entry.partition("=")
            value = api.constants[name.strip()] = int(given) if given else value + 1
    elif found := re.fullmatch(r"typedef struct (\w+) \{(.*); \} \1", text):
        api.structs[found[1]] = [slot for part in found[2].split(";") for slot in read_slots(part)]
    elif found := re.fullmatch(r"typedef struct (\w+) \1", text):
        api.handles.append(found[1])
    elif found := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\)", text):
        api.callbacks[found[2]] = read_signature(found[1], found[3])
    elif found := re.fullmatch(r"typedef (\w+) (\w+)", text):
        api.aliases[found[2]] = found[1]
    elif found := re.fullmatch(r"(.*?)(tilth_\w+)\((.*)\)", text):
        api.functions[found[2]] = read_signature(found[1], found[3])
    else:
        raise ValueError(f"the headers have a form that this does not know: {text!r}")


def read(paths: list[str]) -> Api:
    api = Api()
    text = "".join(Path(path).read_text(encoding="utf-8") for path in paths)
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = " ".join(re.sub(r"(?m)^#.*|TILTH_API", "", text).split())
    for declaration in re.findall(r"((?:[^;{]|\{[^}]*\})+);", text):
        read_declaration(api, declaration.strip())
        api.text += declaration.strip() + ";\n"
    return api
