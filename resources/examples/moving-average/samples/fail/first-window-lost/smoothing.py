import numpy as np


def moving_average(readings, width):
    totals = np.cumsum(readings)
    return (totals[width:] - totals[:-width]) / width
