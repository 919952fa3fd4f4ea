"""Paths against edges."""

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference
from labkit.chapters.graph_examples import ladder

from .graphs import FAN_OUT, pick, shuffled
from .ordering import TOPOLOGICAL_ORDER, UNORDERED
from .passes import GRAPH_FORWARD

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
    needs=[TOPOLOGICAL_ORDER, GRAPH_FORWARD],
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
        Mistake(
            "the start counts 0",
            "`start` has no parents, so adding theirs up gives 0, and then so does every other "
            "node. Does your loop overwrite its count of 1?",
            swap("1 if name == start else ", ""),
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
