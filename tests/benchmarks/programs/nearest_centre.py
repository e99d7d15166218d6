import numpy as np

N = 1000


def assign(points, centres):
    labels = np.zeros(len(points), dtype=int)
    for i in range(len(points)):
        distances = np.sqrt(np.sum((centres - points[i]) ** 2, axis=1))
        labels[i] = np.argmin(distances)
    return labels


points = np.random.default_rng(12).normal(size=(N, 3))
labels = assign(points, points[:4])
print([points[labels == k].mean(axis=0) for k in range(4)])
