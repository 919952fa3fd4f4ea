"""The numbers that the chapter's widgets show."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from autograder.authoring.listing import rewritten
from autograder.reference import computation_graph as reference
from labkit.chapters.graph_examples import GRAPHS, INPUT, NEURONS, Example
from labkit.chapters.step_size import CLAIMS, errors

from .checking import ONE_SIDED


def _walk(
    example: Example, values: dict[str, float], slopes: dict[str, Sequence[float]]
) -> dict[str, Any]:
    """The computed nodes with their values, then each edge with its slope, share and new total."""
    order = [name for name in reference.topological_order(example.graph) if name in slopes]
    totals, backward = defaultdict(float, {example.output: 1.0}), []
    for name in reversed(order):
        for i, slope in enumerate(slopes[name]):
            parent, share = example.graph[name][1][i], totals[name] * slope
            totals[parent] += share
            backward.append((name, i, slope, share, totals[parent]))
    return {"forward": [(name, values[name]) for name in order], "backward": backward}


def _neuron_walk(example: Example) -> dict[str, Any]:
    w1, w2, b, x1, x2, y = example.inputs.values()
    z, a, L = reference.neuron_forward(w1, w2, b, x1, x2, y)
    dL_da, da_dz, *of_z = reference.local_derivatives(a, y, x1, x2)
    return _walk(example, {"z": z, "a": a, "L": L}, {"L": [dL_da], "a": [da_dz], "z": of_z})


def _graph_walk(example: Example) -> dict[str, Any]:
    values = reference.graph_forward(example.graph, example.inputs)

    def local(name: str) -> list[float]:
        """The backward pass through this node alone, with a separate input for each edge."""
        operation, parents = example.graph[name]
        ends = {str(i): values[parent] for i, parent in enumerate(parents)}
        alone = {**dict.fromkeys(ends, INPUT), name: (operation, tuple(ends))}
        d = reference.graph_backward(alone, ends | {name: values[name]}, name)
        return [d[end] for end in ends]

    return _walk(example, values, {n: local(n) for n in values if n not in example.inputs})


def _walks() -> dict[str, Any]:
    neurons = {key: _neuron_walk(example) for key, example in NEURONS.items()}
    return neurons | {key: _graph_walk(example) for key, example in GRAPHS.items()}


def _errors() -> dict[str, Any]:
    one_sided = rewritten(reference.gradient_check, ONE_SIDED)["gradient_check"]
    checks = {"central": reference.gradient_check, "one-sided": one_sided}
    return {claim: {kind: errors(f, claim) for kind, f in checks.items()} for claim in CLAIMS}


RECORDINGS = {"walks": _walks, "errors": _errors}
