"""Chapter 4's reference against other people's code, and every number in its prose."""

from graphlib import TopologicalSorter
from itertools import permutations

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy.differentiate import derivative
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

from autograder.authoring.declare import swap
from autograder.authoring.listing import rewritten
from autograder.authoring.record import hidden_sheet, visible_sheet
from autograder.exercises import computation_graph as chapter
from autograder.exercises.computation_graph.checking import ONE_SIDED
from autograder.exercises.computation_graph.ordering import _parents_come_first
from autograder.reference import computation_graph as ref
from labkit.chapters import computation_graph as show
from labkit.chapters.graph_examples import FAN_OUT, GRAPHS, NEURONS, ladder, sigmoid_chain
from labkit.chapters.graph_stepper import frames
from labkit.chapters.step_size import CLAIMS, STEP_SIZES

THETA, X = (0.5, -0.2, 1.0), (2.0, 3.0)
OPERATIONS = {
    "add": lambda p, q: p + q,
    "sub": lambda p, q: p - q,
    "mul": lambda p, q: p * q,
    "sigmoid": lambda p: 1 / (1 + sympy.exp(-p)),
    "log": sympy.log,
}


def printed(numbers):
    return approx(numbers, abs=5e-4)


def formula(graph, name, cut=None):
    """The node as one expression in the inputs and, if there is one, the node `cut`."""
    operation, parents = graph[name]
    if name == cut or not parents:
        return sympy.Symbol(name)
    return OPERATIONS[operation](*(formula(graph, parent, cut) for parent in parents))


def cases(exercise):
    sheets = visible_sheet(exercise), hidden_sheet(exercise)
    return [case.args for sheet in sheets for _, case in sheet.cases]


@pytest.mark.parametrize("y", [0, 1])
def test_the_neuron_has_sympys_derivatives_and_scikit_learns_loss(y):
    w1, w2, b, z, a = sympy.symbols("w1 w2 b z a")
    score, output = w1 * X[0] + w2 * X[1] + b, OPERATIONS["sigmoid"](z)
    loss = -y * sympy.log(a) - (1 - y) * sympy.log(1 - a)
    *values, L = ref.neuron_forward(*THETA, *X, y)
    at = dict(zip((w1, w2, b, z, a), (*THETA, *values), strict=True))
    assert values == approx([float(score.subs(at)), float(output.subs(at))])
    assert log_loss([y], [values[1]], labels=[0, 1]) == approx(L)
    local = [loss.diff(a), output.diff(z), *(score.diff(p) for p in (w1, w2, b))]
    assert ref.local_derivatives(values[1], y, *X) == approx([float(e.subs(at)) for e in local])
    whole = loss.subs(a, output).subs(z, score)
    exact = [float(whole.diff(p).subs(at)) for p in (w1, w2, b)]
    assert ref.neuron_backward(*THETA, *X, y) == approx(exact)
    assert sympy.simplify(output.diff(z) - sympy.exp(z) / (1 + sympy.exp(z)) ** 2) == 0


def test_an_epoch_is_scikit_learns():
    examples = np.array([[2, 3, 1], [-1, 0.5, 0], [0.3, -2, 1], [1, 1, 0]])
    theirs = SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=0.3)
    theirs.set_params(shuffle=False).partial_fit(examples[:, :2], examples[:, 2], classes=[0, 1])
    assert ref.train_epoch(0, 0, 0, examples, 0.3) == approx([*theirs.coef_[0], *theirs.intercept_])


def test_the_estimate_is_scipys():
    estimate, _ = ref.gradient_check(lambda t: np.sin(t).sum(), np.array(THETA), np.ones(3), 1e-5)
    assert estimate == approx(derivative(np.sin, np.array(THETA)).df)


def test_both_passes_are_sympys_on_every_case():
    for graph, inputs in cases(chapter.GRAPH_FORWARD):
        exact = {name: float(formula(graph, name).evalf(subs=inputs)) for name in graph}
        assert ref.graph_forward(graph, inputs) == approx(exact)
    for graph, values, output in cases(chapter.GRAPH_BACKWARD):
        at = {sympy.Symbol(name): sympy.Float(value) for name, value in values.items()}
        exact = {n: float(formula(graph, output, n).diff(n).xreplace(at)) for n in graph}
        assert ref.graph_backward(graph, values, output) == approx(exact)


def test_paths_are_the_derivative_when_every_node_adds():
    for graph, start, end in cases(chapter.COUNT_PATHS):
        sums = {}
        for name in TopologicalSorter({k: v[1] for k, v in graph.items()}).static_order():
            parents = graph[name][1]
            sums[name] = sum(sums[p] for p in parents) if parents else sympy.Symbol(name)
        assert ref.count_paths(graph, start, end)[0] == sums[end].diff(start)


def test_exactly_the_valid_orders_are_accepted():
    graph = FAN_OUT.graph
    accepted = {"".join(o) for o in permutations(graph) if not _parents_come_first(o, graph)}
    assert accepted == {"xyuvf", "yxuvf"}
    assert ref.topological_order(graph) == list("xyuvf")


def test_the_neuron_worked_by_hand():
    assert [*NEURONS["y = 1"].inputs.values()] == [*THETA, *X, 1]
    z, a, L = before = ref.neuron_forward(*THETA, *X, 1)
    assert (z, a, L, ref.neuron_forward(*THETA, *X, 0)[2]) == printed((1.4, 0.802, 0.220, 1.620))
    assert ref.local_derivatives(a, 1, *X) == printed((-1.247, 0.159, 2, 3, 1))
    assert ref.local_derivatives(a, 0, *X) == printed((5.055, 0.159, 2, 3, 1))
    with pytest.raises(ZeroDivisionError):
        ref.local_derivatives(1.0, 1, *X)
    nudged = np.subtract(ref.neuron_forward(0.501, *THETA[1:], *X, 1), before)
    assert nudged == approx([0.002, 0.00032, -0.0004], abs=5e-6)
    one, zero = (ref.neuron_backward(*THETA, *X, y) for y in (1, 0))
    assert (*one, zero[2]) == printed((-0.396, -0.593, -0.198, 0.802))
    assert zero[0] / one[0] == approx(-4, abs=0.1)
    after = ref.train_epoch(*THETA, [(*X, 1)], 0.5)
    assert (*after, ref.neuron_forward(*after, *X, 1)[2]) == printed((0.698, 0.097, 1.099, 0.060))
    assert -0.2 - 0.5 * ref.neuron_backward(after[0], *THETA[1:], *X, 1)[1] == printed(0.014)


def test_the_finite_differences_worked_by_hand():
    one_sided = rewritten(ref.gradient_check, ONE_SIDED)["gradient_check"]
    cube = (lambda t: t[0] ** 3, np.array([2.0]), np.array([12.0]))
    slopes = [check(*cube, h)[0][0] for h in (1, 0.1) for check in (one_sided, ref.gradient_check)]
    assert slopes == approx([19, 13, 12.61, 12.01])
    assert ref.gradient_check(*cube, 0.1)[1] == approx(0.0004, abs=5e-5)
    for y in (0, 1):
        claimed = np.array(ref.neuron_backward(*THETA, *X, y))
        neuron = (lambda t, y=y: ref.neuron_forward(*t, *X, y)[2], np.array(THETA), claimed, 1e-5)
        assert ref.gradient_check(*neuron)[1] < 1e-7 < one_sided(*neuron)[1] < 1e-4
    card = show.neuron_checked(ref.neuron_forward, ref.neuron_backward, ref.gradient_check)
    assert card.text.count("-0.395632, -0.593448, -0.197816") == 2


def test_what_is_said_of_the_step_size():
    curves = chapter.RECORDINGS["errors"]()
    right, wrong, kink = (dict(zip(STEP_SIZES, curves[c]["central"], strict=True)) for c in CLAIMS)
    one_sided = dict(zip(STEP_SIZES, curves[next(iter(CLAIMS))]["one-sided"], strict=True))
    assert right[1e-5] < 1e-7 < right[1e-14]
    assert 1e-6 <= min(right, key=right.get) <= 3e-5
    assert right[0.01] / right[0.001] == approx(100, rel=0.01)
    assert one_sided[0.01] / one_sided[0.001] == approx(10, rel=0.01)
    assert min(wrong.values()) > 1e-7
    assert all((kink[h] > 1e-7) == (h > 0.001) for h in STEP_SIZES if h >= 1e-12)


def test_the_graphs_worked_by_hand():
    graph = FAN_OUT.graph
    values = ref.graph_forward(graph, FAN_OUT.inputs)
    assert values == {"x": 3, "y": 2, "u": 5, "v": 15, "f": 10}
    assert sympy.expand(formula(graph, "f") - sympy.sympify("(x + y) * (x - 1)")) == 0
    assert ref.graph_backward(graph, values, "f") == {"f": 1, "v": 1, "u": 2, "x": 7, "y": 2}
    assert [ref.count_paths(graph, "x", end) for end in "uvf"] == [(1, 6), (2, 6), (3, 6)]
    hasty = rewritten(ref.graph_backward, swap("reversed(topological_order(graph))", "'fuvxy'"))
    d = hasty["graph_backward"](graph, values, "f")
    assert (d["x"], d["y"]) == (4, -1)
    assert len(ladder(10)) == 22
    counts = [ref.count_paths(ladder(layers), "x", "f") for layers in (10, 11, 30)]
    assert counts == [(1024, 40), (2048, 44), (2**30, 120)]
    chain = sigmoid_chain(10)
    for x in np.linspace(-6, 6, 13):
        assert ref.graph_backward(chain, ref.graph_forward(chain, {"s0": x}), "s10")["s0"] < 1e-6


def test_the_steppers_end_on_the_references_numbers():
    assert len({len(frames(key)) for key in GRAPHS}) == 1
    for key, example in GRAPHS.items():
        last, _ = frames(key)[-1]
        assert last.values == approx(ref.graph_forward(example.graph, example.inputs))
        assert last.totals == approx(ref.graph_backward(example.graph, last.values, "f"))
    du = [frame.totals["u"] for frame, _ in frames("fan-out") if "u" in frame.totals]
    assert (du[0], du[-1]) == (-1, 2)
    twice, _ = frames("a parent used twice")[-1]
    assert twice.slopes["s", 0] == twice.slopes["s", 1] == 3


def test_a_stepper_says_where_the_students_pass_differs():
    overwriting = rewritten(ref.graph_backward, swap("+=", "="))["graph_backward"]
    player = show.graph_steps(ref.graph_forward, overwriting)
    assert "agrees" in player.caption.value
    player.scene.controls["step"].value = 10
    assert "dx = 3, where this pass ends with 7" in player.caption.value
