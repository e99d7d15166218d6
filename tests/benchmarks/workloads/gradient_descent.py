import numpy as np

N = 500


def fit(features, targets, rate, steps):
    weights = np.zeros(features.shape[1])
    losses = []
    for _ in range(steps):
        error = features @ weights - targets
        gradient = features.T @ error / len(targets)
        weights = weights - rate * gradient
        losses.append(float(np.mean(error**2)))
    return weights, losses


rng = np.random.default_rng(3)
features = rng.normal(size=(1000, 5))
targets = features @ np.array([2.0, -1.0, 0.5, 0.0, 3.0]) + rng.normal(scale=0.1, size=1000)
weights, losses = fit(features, targets, 0.05, N)
result = round(losses[-1], 6)
