import numpy as np


def moving_average(readings, width):
    totals = np.zeros(len(readings) + 1)
    for i, reading in enumerate(readings):
        totals[i + 1] = totals[i] + reading
    return (totals[width:] - totals[:-width]) / width
