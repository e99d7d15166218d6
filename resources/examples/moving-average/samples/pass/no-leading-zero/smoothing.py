import numpy as np


def moving_average(readings, width):
    sums = readings.cumsum()
    sums[width:] = sums[width:] - sums[:-width]
    return np.asarray(sums[width - 1 :] / width)
