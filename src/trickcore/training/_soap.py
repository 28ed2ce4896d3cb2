"""The optimiser: Adam in the eigenbasis of the gradients' row and column covariances (SOAP, by Vyas and
others, 2024). For networks this small it learns several times as much from each game as plain Adam."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

_DECAY = 0.01  # of the weights, for each unit of the rate
_STEPS_PER_COVARIANCE = 2
_STEPS_PER_BASIS = 50


class Matrix:
    """Weights, and all that the optimiser remembers about them."""

    def __init__(self, weights: Floats) -> None:
        rows, columns = weights.shape
        self.weights = weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)  # both in the eigenbasis
        self.row_covariance = np.zeros((rows, rows), np.float32)
        self.column_covariance = np.zeros((columns, columns), np.float32)
        self.left, self.right = np.eye(rows, dtype=np.float32), np.eye(columns, dtype=np.float32)

    def learn(self, slopes: Floats, rate: float, step: int) -> None:
        if step % _STEPS_PER_COVARIANCE == 0:
            self.row_covariance += 0.02 * (slopes @ slopes.T - self.row_covariance)
            self.column_covariance += 0.02 * (slopes.T @ slopes - self.column_covariance)
        if step % _STEPS_PER_BASIS == 0:
            mean = self.left @ self.mean @ self.right.T
            self.left, self.right = _eigenbasis(self.row_covariance), _eigenbasis(self.column_covariance)
            self.mean = self.left.T @ mean @ self.right
        turned = self.left.T @ slopes @ self.right
        self.mean += 0.05 * (turned - self.mean)
        self.square += 0.02 * (turned * turned - self.square)
        scale = np.sqrt(self.square / np.float32(1 - 0.98 ** (step + 1)))
        # The floor keeps rounding errors in rows that no game uses from being scaled up into steps.
        change = np.clip(self.mean / (scale + 1e-4 * scale.mean() + 1e-12), -3, 3)
        self.weights *= 1 - rate * _DECAY
        self.weights -= self.left @ (rate * change) @ self.right.T


def _eigenbasis(covariance: Floats) -> Floats:
    return np.linalg.eigh(covariance.astype(np.float64))[1].astype(np.float32)
