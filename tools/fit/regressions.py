"""Posterior modes of the small models, under Gaussian priors on the weights of standardised features."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from engine import Array


def standardised(features: Array) -> tuple[Array, Array, Array]:
    mean, spread = features.mean(0), features.std(0)
    spread[spread < 1e-6] = np.inf
    return (features - mean) / spread, mean, spread


def logistic(features: Array, targets: Array, weights: Array, shrinkage: float) -> tuple[Array, float]:
    """Weights and intercept for targets from 0 to 1."""
    scaled, mean, spread = standardised(features)
    design = np.c_[scaled, np.ones(len(scaled))]
    penalty = np.diag(np.r_[np.full(scaled.shape[1], shrinkage), 0])
    weights, fit = weights / weights.sum(), np.zeros(design.shape[1])
    for _ in range(12):
        chance = expit(design @ fit)
        curvature = (design.T * (weights * chance * (1 - chance))) @ design + penalty
        fit += np.linalg.solve(curvature, design.T @ (weights * (targets - chance)) - penalty @ fit)
    return fit[:-1] / spread, float(fit[-1] - fit[:-1] @ (mean / spread))


def ordered_logistic(cues: Array, outcomes: Array, shrinkage: float) -> tuple[Array, Array]:
    """Weights and two thresholds. A mixed row is one above the lower threshold and one below the upper."""
    scaled, mean, spread = standardised(cues)
    lower, upper = outcomes < 3, outcomes > 1
    design = np.zeros((lower.sum() + upper.sum(), scaled.shape[1] + 2), "f4")
    design[:, :-2] = np.r_[scaled[lower], scaled[upper]]
    design[: lower.sum(), -2] = design[lower.sum() :, -1] = -1
    targets = np.r_[outcomes[lower] == 2, outcomes[upper] == 3]
    penalty = np.diag(np.r_[np.full(scaled.shape[1], shrinkage * len(cues)), 0, 0])
    widen, mixed = np.r_[np.zeros(scaled.shape[1]), -1, 1], np.count_nonzero(outcomes == 2)
    fit = 0.02 * widen
    for _ in range(30):
        chance, gap = expit(design @ fit.astype("f4")), np.expm1(fit @ widen)
        slope = design.T @ (targets - chance) + mixed / gap * widen - penalty @ fit
        curvature = (
            (design.T * (chance * (1 - chance))) @ design
            + mixed * (1 + gap) / gap**2 * np.outer(widen, widen)
            + penalty
        )
        step = np.linalg.solve(curvature, slope)
        fit += step
        if step @ slope < 1e-5 * len(cues):
            break
    return fit[:-2] / spread, fit[-2:] + fit[:-2] @ (mean / spread)


def blend(features: Array, losses: Array, shrinkage: float) -> Array:
    """Weights whose softmax over each photo's hypotheses has the least expected loss."""
    centred = features - features.mean(1, keepdims=True)
    spread = standardised(centred.reshape(-1, centred.shape[2]))[2]
    scaled = centred / spread

    def expected_loss(weights: Array) -> tuple[float, Array]:
        shares = softmax(scaled @ weights, axis=1)
        expected = (shares * losses).sum(1, keepdims=True)
        slope = np.einsum("ph,phf->f", shares * (losses - expected), scaled) / len(losses)
        return float(expected.mean() + shrinkage * weights @ weights), slope + 2 * shrinkage * weights

    return np.asarray(minimize(expected_loss, np.zeros(len(spread)), jac=True).x / spread)
