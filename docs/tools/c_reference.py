"""Turns the public headers into the C reference, with the examples of docs/reference."""

import re
from collections.abc import Iterator
from pathlib import Path

from lua_reference import anchor

HEADERS = ("core/include/tilth/tilth.h", "lua_bindings/include/tilth/mods.h")

OPENING = """# C reference

<!-- Written by docs/tools/reference.py from the headers and examples.c. Edit those files. -->

All that a host can call. [Embedding](../embedding/README.md) is the guide. The examples are
parts of [examples.c](examples.c), which the tests compile and run. In them, `OK` stops the program
if a call fails and `EXPECT` if a condition does. Each starts from a new world: an empty one if it
is given only the `world`; one with the base game's town if it is given `mods`; and otherwise this:

```c
{stage}
```

{contents}
"""

COMMENT = r"/\*(?:(?!\*/).)*\*/"

# A comment that begins a line, or a declaration with any comment that ends its last line.
ITEM = re.compile(rf"(?ms)^({COMMENT})|^((?:typedef|enum|TILTH_API)[^;{{]*(?:\{{.*?\}}[^;]*)?;)")


def as_prose(comment: str) -> str:
    """Indented lines become a list, and what Markdown would misread becomes code."""
    text = re.sub(r"(?m)^(/\* | \* ?)", "", comment.removesuffix("*/")).strip()
    text = re.sub(r"(?m)^  (\[\w+\]) +", r"- \1 ", text)
    text = re.sub(r"(?m)^(- .*\n)(?!- )", r"\1\n", text)
    code = r"<tilth/\w+\.h>|[*$]?(?:tilth|TILTH)_\w+|\[[a-z]+\]|\*[a-z]+\b(?!\*)"
    return re.sub(rf"(?<![`\w])({code})", r"`\1`", text)


def read_examples(root: Path) -> dict[str, str]:
    """The body of each function, by the name of the call that it stands under."""
    text = (root / "docs/reference/examples.c").read_text(encoding="utf-8")
    bodies = re.findall(r"(?ms)^static void (?:show_(\w+)|prepare)\([^)]*\) \{\n(.*?)\n\}$", text)
    return {name and "tilth_" + name: re.sub(r"(?m)^    ", "", body) for name, body in bodies}


def name_of(declaration: str) -> str:
    for pattern in (r"^TILTH_API[^(]*?(\w+)\(", r"\(\*(\w+)\)\(", r"(\w+);\Z", r"(TILTH_\w+) ="):
        if found := re.search(pattern, declaration):
            return found[1]
    raise ValueError(f"this declares nothing:\n{declaration}")


def show_header(text: str, examples: dict[str, str], shown: set[str]) -> Iterator[str]:
    about = ""
    for index, (comment, declaration) in enumerate(ITEM.findall(text)):
        if section := re.match(r"/\* ---- (.*?) -+ ?(.*)", comment, re.S):
            title, _, remark = section[1].partition(": ")
            yield from (about, f"### {title}", remark and remark.capitalize() + ".")
            yield as_prose(section[2].strip("\n"))
            about = ""
        elif index == 0:
            yield as_prose(comment)
        elif comment:
            about = as_prose(comment)
        else:
            name = name_of(declaration)
            code = declaration
            if code.startswith("TILTH_API "):
                code = code.removeprefix("TILTH_API ").replace("\n" + " " * len("TILTH_API "), "\n")
            if declaration.startswith("enum"):
                names = re.findall(r"(TILTH_\w+) =", declaration)
                name = name if len(names) == 1 else f"{name}` to `{names[-1]}"
            yield f"#### `{name}`"
            yield from (f"```c\n{code}\n```", about)
            about = ""
            users = [key for key, body in examples.items() if key and f"{name}(" in body]
            if name in examples:
                shown.add(name)
                yield f"```c\n{examples[name]}\n```"
            elif users and not name.endswith("_init"):
                yield f"There is an example under [`{users[0]}`](#{users[0]})."


def write(root: Path) -> str:
    examples, shown, parts = read_examples(root), {""}, []
    for header in HEADERS:
        parts.append(f"## tilth/{Path(header).name}")
        parts += show_header((root / header).read_text(encoding="utf-8"), examples, shown)
    if examples.keys() - shown:
        raise ValueError(f"these examples are of no call: {examples.keys() - shown}")
    titles = [part.split(" ", 1) for part in parts if re.match("###? ", part)]
    contents = [f"{'  ' * (len(mark) - 2)}- [{title}](#{anchor(title)})" for mark, title in titles]
    opening = OPENING.format(stage=examples[""], contents="\n".join(contents))
    return opening + "\n" + "\n\n".join(filter(None, parts)) + "\n"
