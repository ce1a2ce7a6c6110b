"""generate.py FOLDER HEADER... writes the declarations for Python, LuaJIT, C# and Rust."""

import sys
from pathlib import Path

import for_csharp
import for_luajit
import for_python
import for_rust
import headers

NOTE = "Generated from Tilth's headers, which describe every call. Do not edit."


def main(folder: Path, paths: list[str]) -> None:
    api = headers.read(paths)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {
        "tilth.py": f"# {NOTE}\n{for_python.write(api)}",
        "tilth.lua": f"-- {NOTE}\n{for_luajit.write(api)}",
        "Tilth.cs": f"// {NOTE}\n{for_csharp.write(api)}",
        "tilth.rs": f"// {NOTE}\n{for_rust.write(api)}",
    }.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
