"""The graphs that chapter 4 draws: their nodes, their inputs, and where each node stands."""

from dataclasses import dataclass

from labkit.figures import Point

Graph = dict[str, tuple[str, tuple[str, ...]]]
INPUT = ("input", ())


@dataclass(frozen=True)
class Example:
    graph: Graph
    inputs: dict[str, float]
    places: dict[str, Point]  # in inches
    output: str = "f"


def _neuron(y: float) -> Example:
    inputs = {"w₁": 0.5, "w₂": -0.2, "b": 1.0, "x₁": 2.0, "x₂": 3.0, "y": y}
    computed: Graph = {
        "z": ("score", ("w₁", "w₂", "b", "x₁", "x₂")),
        "a": ("sigmoid", ("z",)),
        "L": ("loss", ("a", "y")),
    }
    places = {"w₁": (0.7, 2.75), "w₂": (0.7, 1.85), "b": (0.7, 0.95)}
    places |= {"x₁": (2.78, 0.45), "x₂": (4.22, 0.45), "y": (8.15, 0.45)}
    places |= {"z": (3.5, 1.85), "a": (6.0, 1.85), "L": (8.15, 1.85)}
    return Example({**dict.fromkeys(inputs, INPUT), **computed}, inputs, places, "L")


NEURONS = {"y = 1": _neuron(1.0), "y = 0": _neuron(0.0)}

FAN_OUT = Example(
    {
        "f": ("sub", ("v", "u")),
        "x": INPUT,
        "v": ("mul", ("u", "x")),
        "y": INPUT,
        "u": ("add", ("x", "y")),
    },
    {"x": 3.0, "y": 2.0},
    {"x": (1, 2.5), "y": (1, 0.7), "u": (3.4, 0.7), "v": (5.6, 2.5), "f": (8, 0.7)},
)

# One slider steps through any of these, so each has as many computed nodes plus edges: nine.
GRAPHS = {
    "fan-out": FAN_OUT,
    "a parent used twice": Example(
        {
            "x": INPUT,
            "y": INPUT,
            "s": ("mul", ("x", "x")),
            "t": ("mul", ("s", "y")),
            "f": ("add", ("t", "y")),
        },
        {"x": 3.0, "y": 2.0},
        {"x": (1, 2.5), "y": (3.3, 0.7), "s": (3.3, 2.5), "t": (5.6, 2.5), "f": (8, 0.7)},
    ),
    "nested sigmoids": Example(
        {
            "w": INPUT,
            "x": INPUT,
            "z": ("mul", ("w", "x")),
            "p": ("sigmoid", ("z",)),
            "q": ("sigmoid", ("p",)),
            "f": ("log", ("q",)),
        },
        {"w": 0.5, "x": 2.0},
        {"w": (0.7, 2.7), "x": (0.7, 0.5)}
        | {name: (2.3 + 2 * i, 1.6) for i, name in enumerate("zpqf")},
    ),
}


def ladder(layers: int) -> Graph:
    """From x to f through layers of two nodes, each joined to all of the layer before."""
    graph: Graph = {"x": INPUT, "p1": ("sigmoid", ("x",)), "q1": ("log", ("x",))}
    for k in range(1, layers):
        before = (f"p{k}", f"q{k}")
        graph |= {f"p{k + 1}": ("add", before), f"q{k + 1}": ("mul", before)}
    return graph | {"f": ("add", (f"p{layers}", f"q{layers}"))}


def sigmoid_chain(depth: int) -> Graph:
    """The input s0, and then s1, s2 and so on, each the sigmoid of the one before."""
    return {"s0": INPUT, **{f"s{k + 1}": ("sigmoid", (f"s{k}",)) for k in range(depth)}}
