import numpy as np


def moving_average(readings: np.ndarray, width: int) -> np.ndarray:
    """Return the mean of each run of width neighbours."""
    totals = np.concatenate(([0.0], np.cumsum(readings)))
    window_sums = totals[width:] - totals[:-width]
    return window_sums / width
