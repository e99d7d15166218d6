import sys

import numpy as np
import pandas as pd


def grown():
    local = np.arange(2)
    local.resize(3)
    return local


numbers = np.arange(4)
numbers.resize(6, refcheck=sys.version_info < (3, 14))  # From then on, numpy refuses a global.
numbers[numbers > 1] *= 2
print(grown(), numbers, np.asarray(numbers) is numbers)

frame = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
frame["c"] = frame.a * 2
frame.loc[frame.a > 1, "b"] = "z"
print(frame.groupby("b").sum().to_dict(), frame.query("a > @numbers[1]").shape)
