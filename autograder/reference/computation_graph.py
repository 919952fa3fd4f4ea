"""Chapter 4: backpropagation, through one neuron and then through any graph."""

from collections.abc import Callable

import numpy as np

from autograder.reference import Array
from autograder.reference.activations import sigmoid

Graph = dict[str, tuple[str, tuple[str, ...]]]


def neuron_forward(
    w1: float, w2: float, b: float, x1: float, x2: float, y: float
) -> tuple[float, float, float]:
    """The forward pass of a sigmoid neuron with two features, on one example.

    Every argument is a number, and the label y is 0 or 1.
    Returns three numbers: the score z, the probability a, and the log loss L (natural logarithm).
    """
    z = w1 * x1 + w2 * x2 + b
    a = float(sigmoid(z))
    L = -y * np.log(a) - (1 - y) * np.log(1 - a)
    return z, a, L


def local_derivatives(
    a: float, y: float, x1: float, x2: float
) -> tuple[float, float, float, float, float]:
    """The local derivative on each edge between the parameters and the loss.

    a is the neuron's output, strictly between 0 and 1. The label y is 0 or 1.
    Returns five numbers, in this order: dL_da, da_dz, dz_dw1, dz_dw2, dz_db.
    """
    dL_da = -y / a + (1 - y) / (1 - a)
    da_dz = a * (1 - a)
    dz_dw1, dz_dw2, dz_db = x1, x2, 1.0
    return dL_da, da_dz, dz_dw1, dz_dw2, dz_db


def neuron_backward(
    w1: float, w2: float, b: float, x1: float, x2: float, y: float
) -> tuple[float, float, float]:
    """The derivatives of one example's log loss with respect to the three parameters.

    Every argument is a number, and the label y is 0 or 1.
    Returns three numbers: dw1, dw2, db.
    """
    _, a, _ = neuron_forward(w1, w2, b, x1, x2, y)
    dL_da, da_dz, dz_dw1, dz_dw2, dz_db = local_derivatives(a, y, x1, x2)
    dz = dL_da * da_dz
    return dz * dz_dw1, dz * dz_dw2, dz * dz_db


def train_epoch(
    w1: float, w2: float, b: float, examples: list[tuple[float, float, float]], learning_rate: float
) -> tuple[float, float, float]:
    """One step of gradient descent for each example in turn, from the first to the last.

    examples is a list of one or more tuples (x1, x2, y). Leave it unchanged, and do not shuffle.
    Each step starts where the last one ended, and moves all three parameters together.
    Returns three numbers: w1, w2, b after the last step.
    """
    for x1, x2, y in examples:
        dw1, dw2, db = neuron_backward(w1, w2, b, x1, x2, y)
        w1 = w1 - learning_rate * dw1
        w2 = w2 - learning_rate * dw2
        b = b - learning_rate * db
    return w1, w2, b


def gradient_check(
    f: Callable[[Array], float], theta: Array, claimed: Array, h: float
) -> tuple[Array, float]:
    """Compare a claimed gradient of f at theta with central differences of step h.

    theta and claimed are float arrays of shape (n,). Leave them unchanged.
    f takes one array of shape (n,) and returns a number.
    Returns estimate, of shape (n,), and the number error: the length of claimed - estimate,
    divided by the sum of their two (Euclidean) lengths. That sum is never 0 here.
    """
    estimate = np.zeros(len(theta))
    for j in range(len(theta)):
        nudge = np.zeros(len(theta))
        nudge[j] = h
        estimate[j] = (f(theta + nudge) - f(theta - nudge)) / (2 * h)
    length = np.linalg.norm
    error = length(claimed - estimate) / (length(claimed) + length(estimate))
    return estimate, float(error)


def topological_order(graph: Graph) -> list[str]:
    """A list that names every node once, each after all of its parents. Any such order is right.

    graph is a dict, in no particular order, from a node's name to (operation, parents).
    It has no cycle. It may have several outputs, and a node may list the same parent twice.
    Leave it unchanged.
    """
    order: list[str] = []
    while len(order) < len(graph):
        for name, (_, parents) in graph.items():
            if name not in order and all(parent in order for parent in parents):
                order.append(name)
    return order


def graph_forward(graph: Graph, inputs: dict[str, float]) -> dict[str, float]:
    """A new dict with the value of every node, the input nodes included.

    graph is as for topological_order, and inputs holds the value of each "input" node.
    The other operations are "add", "sub" (first parent minus second) and "mul", with two
    parents, and "sigmoid" and "log" (natural), with one. Leave both dicts unchanged.
    """
    values = dict(inputs)
    for name in topological_order(graph):
        operation, parents = graph[name]
        given = [values[parent] for parent in parents]
        if operation == "add":
            values[name] = given[0] + given[1]
        elif operation == "sub":
            values[name] = given[0] - given[1]
        elif operation == "mul":
            values[name] = given[0] * given[1]
        elif operation == "sigmoid":
            values[name] = float(sigmoid(given[0]))
        elif operation == "log":
            values[name] = np.log(given[0])
    return values


def count_paths(graph: Graph, start: str, end: str) -> tuple[int, int]:
    """Two whole numbers: the paths from start to end, and the edges in the whole graph.

    graph is as for topological_order. Leave it unchanged.
    start names an input node, and end names a computed node.
    A parent that is listed twice is joined by two edges, and paths may take either.
    """
    paths: dict[str, int] = {}
    for name in topological_order(graph):
        _, parents = graph[name]
        paths[name] = 1 if name == start else sum(paths[parent] for parent in parents)
    edges = sum(len(parents) for _, parents in graph.values())
    return paths[end], edges


def graph_backward(graph: Graph, values: dict[str, float], output: str) -> dict[str, float]:
    """A new dict with the derivative of the node named output with respect to every node.

    graph is as for graph_forward, and values holds the value of every node, in no particular
    order. Leave both unchanged. output may be any computed node. Its own entry is 1, and a node
    that it does not depend on gets 0.
    """
    d = dict.fromkeys(graph, 0.0)
    d[output] = 1.0
    for name in reversed(topological_order(graph)):
        operation, parents = graph[name]
        given = [values[parent] for parent in parents]
        if operation == "add":
            local = [1.0, 1.0]
        elif operation == "sub":
            local = [1.0, -1.0]
        elif operation == "mul":
            local = [given[1], given[0]]
        elif operation == "sigmoid":
            local = [values[name] * (1 - values[name])]
        elif operation == "log":
            local = [1 / given[0]]
        for i, parent in enumerate(parents):
            d[parent] += d[name] * local[i]
    return d
