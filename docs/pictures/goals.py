"""Draws goals.svg from the table in performance.md: each ratio to a peer, over its goal."""

import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

HERE = Path(__file__).resolve().parent
ROW = re.compile(
    r"^\| (.*) \| .*of (.*(?='s)|by hand)(?:'s)? \| \**([\d.]+)\** \| ([<>])= (.*) \|$", re.M
)


def main() -> None:
    rows = ROW.findall((HERE / "../internals/performance.md").read_text())
    rows = [row for row in rows if not re.search("Lua 5.4|LuaJIT|copy|first", row[1])][::-1]
    labels = [f"{re.sub(', avx512|: Tilth .*', '', work)} ({peer})" for work, peer, *_ in rows]
    margins = [
        (float(ratio) / float(goal)) ** (1 if sign == ">" else -1) for *_, ratio, sign, goal in rows
    ]
    figure = Figure(figsize=(9, 0.17 * len(rows) + 0.8), layout="constrained")
    axes = figure.subplots()
    colors = ["#4a9d5f" if margin >= 1 else "#d0583c" for margin in margins]
    axes.barh(range(len(rows)), [margin - 1 for margin in margins], left=1, color=colors)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_yticks(range(len(rows)), labels, fontsize=7)
    axes.margins(y=0.01)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xlabel("Tilth's speed, as a multiple of its goal")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tilth"}):
        figure.savefig(HERE / "goals.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
