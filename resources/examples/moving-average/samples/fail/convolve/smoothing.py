import numpy as np


def moving_average(readings, width):
    return np.convolve(readings, np.ones(width) / width, mode="valid")
