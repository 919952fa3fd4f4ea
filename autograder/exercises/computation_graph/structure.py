"""What can be told from a graph's edges alone: an order for its nodes, and its number of paths."""

from typing import Any

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference
from labkit.chapters.graph_examples import ladder

from .graphs import ARITHMETIC, FAN_OUT, TREES, pick, shuffled

UNORDERED = (
    "You reached a node before its parents were ready. The dict lists the nodes in no particular "
    "order, and you have a function that finds a working one."
)


def _parents_come_first(order: Any, graph: Any) -> str | None:
    """Every node is listed once, and no edge points backwards."""
    if not isinstance(order, list | tuple) or not all(isinstance(x, str) for x in order):
        return "The result should be a list of the nodes' names."
    if set(order) - set(graph):
        return "The list holds a name that is not in the graph."
    if len(set(order)) < len(order):
        return "A node is listed more than once."
    if missing := set(graph) - set(order):
        computed = any(graph[name][1] for name in missing)
        return "A computed node is missing." if computed else "An input node is missing."
    early = [[order.index(x) < order.index(p) for p in graph[x][1]] for x in graph if graph[x][1]]
    if not any(map(any, early)):
        return None
    if list(order) == list(graph):
        return "This is the dict's own order, in which a node comes before its parent."
    if list(order) == sorted(graph):
        return "This is alphabetical order, in which a node comes before its parent."
    if all(map(all, early)):
        return "Every node comes before its parents."
    if any(map(all, early)):
        return "A node comes before any of its parents has been listed."
    return "A node comes after one of its parents, but before the other."


TOPOLOGICAL_ORDER = Exercise(
    reference.topological_order,
    returns="order",
    groups=[
        Group("no fan-out", 1, lambda draw: (pick(draw, TREES),), accept=_parents_come_first),
        Group("fan-out", 1, lambda draw: (pick(draw, ARITHMETIC),), accept=_parents_come_first),
    ],
    mistakes=[
        Mistake(
            "the dict's order",
            "A dict remembers the order in which it was typed, which need not follow the edges.",
            body("return list(graph)"),
        ),
        Mistake(
            "sorted by name",
            "Names say nothing about what depends on what. Only the edges do.",
            body("return sorted(graph)"),
        ),
        Mistake(
            "back to front",
            "That order suits the backward pass. Here the inputs come first.",
            swap("return order", "return order[::-1]"),
        ),
        Mistake(
            "only one round",
            "A node that was not ready when you passed it needs another chance later.",
            swap("while len(order) < len(graph):", "if graph:"),
        ),
        Mistake(
            "one ready parent is enough",
            "A node cannot be computed until *all* of its parents have values.",
            swap(
                "all(parent in order for parent in parents)",
                "(not parents or any(parent in order for parent in parents))",
            ),
        ),
        Mistake(
            "inputs left out",
            "The inputs are nodes too. With no parents to wait for, they are ready from the start.",
            swap("return order", "return [name for name in order if graph[name][1]]"),
        ),
        Mistake(
            "a node listed again",
            "A node stays ready once it is ready, and can be reached by several routes. Have you "
            "listed it already?",
            swap("name not in order and ", ""),
        ),
        Mistake(
            "nodes removed from the graph",
            "Crossing nodes off is a good idea, but the caller still needs the graph. Use a copy.",
            swap("return order", "graph.clear()\nreturn order"),
        ),
    ],
    right_ways=[
        body("""
            order = []
            def visit(name):
                if name not in order:
                    for parent in graph[name][1]:
                        visit(parent)
                    order.append(name)
            for name in graph:
                visit(name)
            return order
        """),
        body("""
            def depth(name):
                return 1 + max(map(depth, graph[name][1]), default=0)
            return tuple(sorted(graph, key=depth))
        """),
        body("""
            from graphlib import TopologicalSorter
            return list(TopologicalSorter({k: v[1] for k, v in graph.items()}).static_order())
        """),
    ],
)

# A parent is listed twice in each, and in the last of each three no path leads from x to f.
_AWKWARD = [
    "s mul x x; t add s y; f mul t s",
    "u add x y; f mul u u; g sub f x",
    "s mul y y; f sigmoid s; g add f x",
    "p add x x; q mul p p; f sub q w; g log f",
    "s sub x y; t mul s s; u add t x; f mul u t",
    "p add w w; f mul p y; g mul x f",
]


def _layered(draw: Draw) -> Args:
    """Two small graphs, and then one with many paths, though few enough to follow one by one."""
    if draw.index % 3 < 2:
        return pick(draw, FAN_OUT), "x", "f"
    return shuffled(draw, ladder(8 if draw.hidden else 5)), "x", "f"


_ARRIVING = "sum(paths[parent] for parent in parents)"

COUNT_PATHS = Exercise(
    reference.count_paths,
    returns="paths, edges",
    needs=[TOPOLOGICAL_ORDER],
    groups=[
        Group("fan-out and layers", 1, _layered),
        Group("repeated parents and dead ends", 1, lambda draw: (pick(draw, _AWKWARD), "x", "f")),
    ],
    mistakes=[
        Mistake("the dict's order", UNORDERED, swap("topological_order(graph)", "graph")),
        Mistake(
            "paths from every input",
            "You counted paths that begin at the other inputs too. How many lead from `start` to "
            "one of those?",
            swap("name == start", "not parents"),
        ),
        Mistake(
            "counts multiplied",
            "A path arrives through one parent *or* through the other. How do such counts combine?",
            swap(_ARRIVING, "int(np.prod([paths[p] for p in parents])) * bool(parents)"),
        ),
        Mistake(
            "only the last parent counts",
            "Each parent's count overwrites the one before. Paths arrive through all of them.",
            swap(_ARRIVING, "(paths[parents[-1]] if parents else 0)"),
        ),
        Mistake(
            "each node visited once",
            "You found whether `end` can be reached, but not in how many ways. Different paths may "
            "share a node.",
            swap(_ARRIVING, f"min(1, {_ARRIVING})"),
        ),
        Mistake(
            "a repeated parent counted once",
            "In x × x there are two edges from x, and a change in x travels along both.",
            swap("in parents)", "in set(parents))", "len(parents)", "len(set(parents))"),
        ),
        Mistake(
            "nodes counted, not edges",
            "The paths are right. An edge is an arrow: one for each entry in a tuple of parents.",
            swap("paths[end], edges", "paths[end], len(graph)"),
        ),
        Mistake(
            "two edges for every node",
            "`graph[name]` is the pair (operation, parents), so its length is always 2. Which part "
            "holds the edges?",
            swap("paths[end], edges", "paths[end], 2 * len(graph)"),
        ),
    ],
    right_ways=[
        body("""
            def routes(name):
                return 1 if name == start else sum(map(routes, graph[name][1]))
            return [routes(end), len([p for node in graph.values() for p in node[1]])]
        """),
        body("""
            names = list(graph)
            joins = np.array([[graph[to][1].count(name) for to in names] for name in names])
            walks = sum(np.linalg.matrix_power(joins, k) for k in range(len(names)))
            return walks[names.index(start), names.index(end)], joins.sum()
        """),
    ],
)
