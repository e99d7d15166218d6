import numpy as np
from numpy.testing import assert_allclose
from smoothing import moving_average


def test_width_of_one():
    assert_allclose(moving_average(np.array([3.0, -1.0, 4.0]), 1), [3.0, -1.0, 4.0])


def test_long_ramp():
    assert_allclose(moving_average(np.arange(200.0), 41), np.arange(20.0, 180.0))
