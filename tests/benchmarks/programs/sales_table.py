import numpy as np
import pandas as pd

N = 300


def totals(sales):
    result = {}
    for index, row in sales.iterrows():
        sales.loc[index, "total"] = row["price"] * row["count"]
        result[row["shop"]] = result.get(row["shop"], 0) + sales.at[index, "total"]
    return result


rng = np.random.default_rng(13)
shops = rng.choice(["north", "south", "east"], N)
sales = pd.DataFrame({"shop": shops, "price": rng.uniform(1, 9, N), "count": rng.integers(1, 5, N), "total": 0.0})
print(totals(sales), sales.groupby("shop")["total"].sum())
