import numpy as np


def moving_average(readings: np.ndarray, width: int) -> np.ndarray:
    """Return the mean of each run of width neighbours."""
    raise NotImplementedError
