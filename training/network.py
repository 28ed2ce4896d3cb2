"""A small multilayer perceptron and its optimiser, in NumPy."""

import itertools

import numpy as np


class Network:
    """Rectified layers. The last row of each weight matrix is the bias."""

    def __init__(self, sizes, rng):
        self.weights = []
        for inputs, outputs in itertools.pairwise(sizes):
            weights = rng.normal(0, (1 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
            weights[-1] = 0
            self.weights.append(weights)
        self.weights[-1] *= 0.1
        self.optimisers = [Soap(weights.shape) for weights in self.weights]

    def __call__(self, x):
        self.inputs = []
        for weights in self.weights:
            if self.inputs:
                np.maximum(x, 0, out=x)
            self.inputs.append(x)
            x = x @ weights[:-1]
            x += weights[-1]
        return x

    def learn(self, gradient, rate):
        """One step, from the loss's gradient for the outputs of the last call."""
        for layer in reversed(range(len(self.weights))):
            weights, x = self.weights[layer], self.inputs[layer]
            step = self.optimisers[layer].step(np.vstack([x.T @ gradient, gradient.sum(0)]))
            if layer:
                gradient = gradient @ weights[:-1].T
                gradient *= x > 0
            weights -= rate * (step + 0.01 * weights)


class Soap:
    """Adam in the eigenbasis of the gradients' row and column covariances (Vyas and others, 2024)."""

    def __init__(self, shape):
        self.mean = np.zeros(shape, np.float32)
        self.square = np.zeros(shape, np.float32)
        self.covariances = [np.zeros((size, size), np.float32) for size in shape]
        self.bases = None
        self.steps = 0

    def step(self, gradient):
        for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += 0.01 * (side @ side.T - covariance)
        if self.steps % 40 == 0:
            self.bases = [
                np.linalg.eigh(c.astype(np.float64))[1].astype(np.float32) for c in self.covariances
            ]
        self.steps += 1
        left, right = self.bases
        self.mean += 0.05 * (gradient - self.mean)
        self.square += 0.02 * ((left.T @ gradient @ right) ** 2 - self.square)
        scale = np.sqrt(self.square / (1 - 0.98**self.steps)) + 1e-9
        return left @ np.clip(left.T @ self.mean @ right / scale, -3, 3) @ right.T
