import numpy as np


def moving_average(readings, width):
    count = len(readings) - width + 1
    return np.array([readings[start : start + width].mean() for start in range(count)])
