"""A topological order, judged by the property."""

from typing import Any

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference

from .graphs import ARITHMETIC, TREES, pick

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
            "inputs first, the rest as they come",
            "The inputs do go first, but computed nodes can be parents of each other too.",
            body("return sorted(graph, key=lambda name: bool(graph[name][1]))"),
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
