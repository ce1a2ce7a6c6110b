"""Writes docs/reference/lua.md and c.md. With --check, only fails if either is out of date."""

import sys
from pathlib import Path

import c_reference
import lua_reference

ROOT = Path(__file__).resolve().parents[2]

for name, text in (("lua.md", lua_reference.write(ROOT)), ("c.md", c_reference.write(ROOT))):
    path = ROOT / "docs/reference" / name
    if sys.argv[1:] != ["--check"]:
        path.write_text(text, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"docs/reference/{name} is out of date; run python3 docs/tools/reference.py")
