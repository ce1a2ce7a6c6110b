"""Fails if a page of the manual links to a file or a heading that does not exist."""

import re
import sys
from functools import cache
from pathlib import Path

from lua_reference import anchor

ROOT = Path(__file__).resolve().parents[2]


@cache
def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


@cache
def anchors_of(page: Path) -> set[str]:
    return {anchor(heading) for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def is_sound(page: Path, link: str) -> bool:
    file, _, heading = link.partition("#")
    target = (page.parent / file).resolve() if file else page
    return "://" in link or target.exists() and (not heading or heading in anchors_of(target))


pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("base_content/*/*.md")]
sys.exit("\n".join(f"{page.relative_to(ROOT)} links to {link}, which does not exist"
                   for page in pages for link in re.findall(r"\]\(([^)\s]+)\)", prose_of(page))
                   if not is_sound(page, link)) or 0)
