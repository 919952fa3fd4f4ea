"""The graphs that cases are made from, by kind.

Each is written as its computed nodes, "name operation parents", and its output is f. A kind has
three graphs for the visible cases and then three for the hidden ones.
"""

from autograder.authoring.declare import Draw
from autograder.reference import computation_graph as reference
from autograder.reference.computation_graph import Graph
from labkit.chapters.graph_examples import INPUT

TREES = [
    "u mul x y; v sub u z; f mul v w",
    "p sigmoid x; q log p; f add y q",
    "u add x y; s sigmoid u; t log z; f sub t s",
    "p sub x w; q mul y p; r sigmoid q; f mul r z",
    "s log w; t add s x; u mul t y; f sigmoid u",
    "p mul w x; q add y z; r log q; s sub p r; f mul b s",
]
ARITHMETIC = [
    "u add x y; v mul u x; f sub v u",
    "s mul x x; t sub y s; f add s t",
    "p sub x y; q mul p z; f add q x; g mul p p",
    "p mul w x; q sub p y; r mul q q; f add r p",
    "s sub y x; t add s z; u mul t s; f sub x u",
    "p add x x; q mul p y; g sub q z; f mul p q",
]
CURVED = [
    "p sigmoid x; q log p; f mul q y",
    "z mul w x; p sigmoid z; f sigmoid p",
    "s log x; t sigmoid s; f sub t s",
    "p mul w x; z add p b; a sigmoid z; f log a",
    "s sigmoid y; t sigmoid s; u log t; f sub x u",
    "p log x; q sigmoid p; g log q; f add p q",
]
# Some computed node has children at different distances from f, so the order of visits matters.
FAN_OUT = [
    "u add x y; v mul u x; f sub u v",
    "u mul x y; s sigmoid u; t mul s y; f add u t",
    "p log x; q mul p y; r sub q x; f mul r p",
    "p mul w x; q sigmoid p; r add q w; f mul p r",
    "s sub x y; t mul s z; u sigmoid t; v mul u x; f add s v",
    "a sigmoid x; p log a; q mul a p; r add q y; f sub r a",
]
# These two kinds have no sigmoid or logarithm, so that a slip in either costs nothing more here.
REPEATS = [
    "s mul x x; f add s y",
    "u add x x; f mul u y",
    "u sub x y; s mul u u; f add z s",
    "p mul w x; q mul p p; f sub q y",
    "s sub x w; t add s s; f mul y t",
    "s mul y y; t mul s s; f add x t",
]
# f does not depend on every node, and is not the last to be computed.
SPARE = [
    "f mul x y; g add f z",
    "s mul w x; f sub y s; g mul f z",
    "u add x y; t sub z y; f mul u w; g mul f t",
    "p mul w x; f add p y; g mul f b",
    "s add x w; t mul y x; f mul s z; g sub t f",
    "f sub x w; p add f z; g mul p y",
]


def pick(draw: Draw, kind: list[str]) -> Graph:
    rows = [node.split() for node in kind[draw.index % 3 + 3 * draw.hidden].split(";")]
    computed = {name: (operation, tuple(parents)) for name, operation, *parents in rows}
    inputs = {parent: INPUT for _, _, *parents in rows for parent in parents}
    return shuffled(draw, {**inputs, **computed})


def shuffled(draw: Draw, graph: Graph) -> Graph:
    """In an order that cannot be followed forwards or, given three computed nodes, backwards."""
    while True:
        names = [str(name) for name in draw.rng.permutation(sorted(graph))]
        ahead = [
            names.index(parent) > names.index(name)
            for name, (_, parents) in graph.items()
            for parent in parents
            if graph[parent][1]
        ]
        if any(ahead) and (len(set(names) - set(_inputs(graph))) < 3 or not all(ahead)):
            return {name: graph[name] for name in names}


def _inputs(graph: Graph) -> list[str]:
    return [name for name, node in graph.items() if node == INPUT]


def with_inputs(draw: Draw, kind: list[str]) -> tuple[Graph, dict[str, float]]:
    """Inputs all differ and none is 1. They are positive, as those under a logarithm must be."""
    graph = pick(draw, kind)
    numbers = draw.rng.permutation([0.3, 0.5, 0.8, 1.2, 1.5, 1.9, 2.4]).tolist()
    return graph, dict(zip(_inputs(graph), numbers, strict=False))


def with_values(draw: Draw, kind: list[str]) -> tuple[Graph, dict[str, float], str]:
    graph, inputs = with_inputs(draw, kind)
    values = reference.graph_forward(graph, inputs)
    return graph, {name: values[name] for name in graph}, "f"
