import numpy as np


def moving_average(readings, width):
    totals = np.add.accumulate(np.insert(readings, 0, 0))
    return np.array([(totals[end] - totals[end - width]) / width for end in range(width, len(totals))])
