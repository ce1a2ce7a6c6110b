"""Reads the city's heat into numpy, and plots it beside a picture of the town.

It reads commands: build TYPE X Y, run TICKS, plot FILE.
"""

import ctypes as c
import json
import sys

import numpy as np
import numpy.typing as npt
import tilth
from matplotlib.figure import Figure


class City:
    def __init__(self) -> None:
        self.world, self.mods = c.POINTER(tilth.world)(), c.POINTER(tilth.mods)()
        tilth.world_create(None, c.byref(self.world))
        tilth.mods_create(self.world, None, c.byref(self.mods))
        tilth.mods_add(self.mods, b"city")
        tilth.mods_start(self.mods, b"city:small_town", 1)

    def close(self) -> None:
        tilth.mods_destroy(self.mods)
        tilth.world_destroy(self.world)

    def read(self, name: str) -> npt.NDArray[np.float32]:
        field, info = c.c_uint32(), tilth.map_info()
        tilth.name_id(self.world, name.encode(), c.byref(field))
        tilth.map_get_info(self.world, 1, c.byref(info), c.sizeof(info))
        cells = np.empty((info.height, info.width), np.float32)
        tilth.map_read(self.world, 1, field, None, cells.ctypes.data, cells.nbytes)
        return cells

    def draw(self, zoom: int) -> npt.NDArray[np.uint8]:
        drawer, view, picture = c.POINTER(tilth.drawer)(), tilth.view(), tilth.picture()
        rows, columns = self.read("city:heat").shape
        tilth.view_init(c.byref(view), c.sizeof(view))
        view.width, view.height, view.zoom = columns * zoom, rows * zoom, zoom
        tilth.drawer_create(self.mods, c.byref(drawer))
        tilth.drawer_look(drawer, c.byref(view))
        tilth.drawer_pixels(drawer, c.byref(view), c.byref(picture), c.sizeof(picture))
        pixels = np.ctypeslib.as_array(picture.pixels, (view.height, view.width, 4)).copy()
        tilth.drawer_destroy(drawer)
        return pixels

    def run_command(self, verb: str, *words: str) -> None:
        if verb == "build":
            arguments = {"type": words[0], "x": int(words[1]), "y": int(words[2])}
            tilth.mods_act(self.mods, b"city:build", json.dumps(arguments).encode(), None)
        elif verb == "run":
            for _ in range(int(words[0])):
                tilth.mods_step(self.mods)
        elif verb == "plot":
            figure = Figure(figsize=(12, 4))
            figure.add_subplot(1, 2, 1).imshow(self.draw(32))
            heat = figure.add_subplot(1, 2, 2).imshow(self.read("city:heat"), cmap="inferno")
            figure.colorbar(heat, label="heat")
            figure.savefig(words[0])
        else:
            raise ValueError("the commands are: build TYPE X Y, run TICKS, plot FILE")


def main() -> None:
    city = City()
    for line in sys.stdin:
        try:
            city.run_command(*line.split() or [""])
            print(f"total heat {city.read('city:heat').sum(dtype=np.float64):.2f}")
        except (tilth.Error, ValueError, IndexError) as error:
            print(f"no: {error}")
    city.close()


if __name__ == "__main__":
    main()
