"""Labels a square of bytes with SciPy. Prints the median seconds, and the number of regions."""

import math
import statistics
import sys
import time

import numpy
from scipy import ndimage  # type: ignore[import-untyped]


def main(path: str, rounds: int) -> None:
    tiles = numpy.fromfile(path, dtype=numpy.bool_)
    tiles = tiles.reshape(math.isqrt(tiles.size), -1)
    labels, seconds = numpy.zeros(tiles.shape, dtype=numpy.int32), []
    for _ in range(rounds):
        start = time.process_time()
        count = ndimage.label(tiles, output=labels)
        seconds.append(time.process_time() - start)
    print(statistics.median(seconds), count)


main(sys.argv[1], int(sys.argv[2]))
