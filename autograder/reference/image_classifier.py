"""Chapter 6: an image classifier, from pixels to an honest score."""

import numpy as np

from autograder.reference import Array
from autograder.reference.logistic_regression import gradients
from autograder.reference.losses import log_loss_from_scores


def to_grey(images: Array) -> Array:
    """The plain mean of red, green and blue at every pixel, from 0 to 255 and not rounded.

    images is (m, u, v, 3) in uint8. Leave it unchanged.
    Returns floats of shape (m, u, v).
    """
    return images.astype(float).mean(axis=3)


def flatten(images: Array) -> Array:
    """One column for each picture, with its values divided by 255.

    images is (m, u, v, 3) in uint8. Leave it unchanged.
    Returns X of shape (3uv, m). A column holds the whole red plane, then the green, then
    the blue. Each plane is read like a page: left to right along a row, top row first.
    """
    planes_first = images.transpose(0, 3, 1, 2)
    return planes_first.reshape(len(images), -1).T / 255


def standardise(X_train: Array, X: Array) -> Array:
    """X with each feature centred and scaled by its mean and standard deviation in X_train.

    X_train is (n_x, m) and X is (n_x, k). Leave them unchanged. Returns shape (n_x, k).
    The standard deviation divides by m, not by m - 1.
    A feature that never varies in X_train is centred, and then divided by 1.
    """
    mean = X_train.mean(axis=1, keepdims=True)
    spread = X_train.std(axis=1, keepdims=True)
    spread[spread < 1e-12] = 1  # rounding can leave a constant's spread just above 0
    return (X - mean) / spread


def penalised_cost(w: Array, b: float, X: Array, Y: Array, lam: float) -> float:
    """The mean log loss, plus lam / 2 times the sum of the squared weights.

    w is (n_x, 1), X is (n_x, m) and Y is (1, m) of 0/1. b and lam are numbers.
    Returns the number J. The bias is not penalised. Leave the inputs unchanged.
    The result must stay accurate when scores are as large as 1000 or -1000.
    """
    losses = log_loss_from_scores(w.T @ X + b, Y)
    return np.mean(losses) + lam / 2 * np.sum(w**2)


def penalised_gradients(w: Array, b: float, X: Array, Y: Array, lam: float) -> tuple[Array, float]:
    """The gradient of penalised_cost.

    w is (n_x, 1), X is (n_x, m) and Y is (1, m) of 0/1. b and lam are numbers.
    Returns dw of shape (n_x, 1) and the number db. Leave the inputs unchanged.
    """
    dw_unpenalised, db = gradients(w, b, X, Y)
    return dw_unpenalised + lam * w, db


def epoch(
    w: Array,
    b: float,
    X: Array,
    Y: Array,
    order: Array,
    batch_size: int,
    learning_rate: float,
    lam: float,
) -> tuple[Array, float]:
    """One pass over the examples, with one step down the penalised cost for each mini-batch.

    w is (n_x, 1), b is a number, X is (n_x, m) and Y is (1, m) of 0/1.
    order is (m,): the column numbers, already shuffled. Its first batch_size entries are
    the first batch, and so on. The last batch may be smaller, and takes a step like the rest.
    Returns the new w of shape (n_x, 1) and the number b. Leave the inputs unchanged, w too.
    """
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        dw, db = penalised_gradients(w, b, X[:, batch], Y[:, batch], lam)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b


def fit(
    X: Array,
    Y: Array,
    X_val: Array,
    Y_val: Array,
    orders: Array,
    batch_size: int,
    learning_rate: float,
    lam: float,
) -> tuple[Array, float, list[float], list[float]]:
    """Train on X and Y from w = 0 and b = 0, with one epoch for each row of orders.

    X is (n_x, m), Y is (1, m), X_val is (n_x, k), Y_val is (1, k) and orders is (epochs, m).
    Returns w of shape (n_x, 1), the number b, and the lists train_costs and val_costs.
    Each list has one entry for each epoch: the mean log loss on that whole set *after* the
    epoch, *without* the penalty. Leave the inputs unchanged.
    """
    w, b = np.zeros((X.shape[0], 1)), 0.0
    train_costs, val_costs = [], []
    for shuffle in orders:
        w, b = epoch(w, b, X, Y, shuffle, batch_size, learning_rate, lam)
        train_costs.append(penalised_cost(w, b, X, Y, 0))
        val_costs.append(penalised_cost(w, b, X_val, Y_val, 0))
    return w, b, train_costs, val_costs


def choose_rate(rates: list[float], train_costs: Array, val_costs: Array) -> float:
    """The rate whose model, as it stands after the last epoch, should do best on new pictures.

    rates is a list. Both tables of costs are (len(rates), epochs): row i is the run at rates[i].
    Returns one of the rates. A tie goes to the one that comes first in the list.
    A run that ends in NaN never wins, and at least one does not. Leave the inputs unchanged.
    """
    return rates[np.nanargmin(val_costs[:, -1])]


def evaluate(A: Array, Y: Array, Y_train: Array, threshold: float) -> tuple[Array, float, float]:
    """How good the predictions are. A probability at or above the threshold predicts 1.

    A is (1, k) of probabilities. Y is (1, k) and Y_train is (1, m), both of the integers 0 and 1.
    Leave them unchanged. Returns (counts, accuracy, baseline):
    counts    always (2, 2); counts[i, j] examples have true label i and predicted label j;
    accuracy  the fraction of the k examples that are predicted rightly, from 0 to 1;
    baseline  the accuracy on Y of always answering Y_train's commoner label (1 on a tie).
    """
    predicted = np.where(threshold <= A, 1, 0)
    counts = np.array([[np.sum((i == Y) & (j == predicted)) for j in (0, 1)] for i in (0, 1)])
    commoner = int(Y_train.mean() >= 0.5)
    return counts, np.trace(counts) / Y.size, counts[commoner].sum() / Y.size
