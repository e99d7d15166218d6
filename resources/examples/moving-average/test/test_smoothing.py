import numpy as np
from numpy.testing import assert_allclose
from smoothing import moving_average


def test_week_of_temperatures():
    readings = np.array([12.5, 14.0, 9.5, 11.0, 15.5, 18.0, 16.0])
    assert_allclose(moving_average(readings, 3), [12.0, 11.5, 12.0, 44.5 / 3, 16.5])


def test_one_window():
    assert_allclose(moving_average(np.array([2.0, 4.0, 9.0]), 3), [5.0])


def test_readings_are_left_alone():
    readings = np.array([1.0, 3.0, 8.0, 4.0])
    moving_average(readings, 2)
    assert_allclose(readings, [1.0, 3.0, 8.0, 4.0])
