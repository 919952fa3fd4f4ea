"""Chapter 7's reference against other people's code, and every number in its prose."""

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy import special
from scipy.interpolate import make_interp_spline
from scipy.optimize import approx_fprime
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from autograder.exercises.multilayer_networks import by_hand, runs
from autograder.reference import multilayer_networks as ref
from autograder.reference.activations import relu, smooth_slopes, softmax
from labkit.chapters import network_problems as problems
from labkit.chapters.multilayer_networks import digit_run
from labkit.chapters.network_widgets import UNITS, largest_error
from labkit.recorded import recording

ACTIVATIONS = runs.ACTIVATIONS
RELU, TANH = ACTIVATIONS["ReLU"], ACTIVATIONS["tanh"]
SMALL = (
    [np.array([[1.0, 1], [1, -1]]), np.array([[1.0, 3], [-1, 2]])],
    [np.array([[-1.0], [0]]), np.array([[-1.0], [3]])],
)
SMALL_X, SMALL_Y = np.array([[1.0], [2]]), np.array([[1.0], [0]])


def network(*widths):
    rng = np.random.RandomState(1)
    return [[rng.normal(0, 0.7, s) for s in shapes] for shapes in ref.layer_shapes([*widths])[:2]]


def flat(*lists):
    return np.concatenate([np.ravel(array) for arrays in lists for array in arrays])


def scores(Ws, bs, X, phi):
    return ref.forward_pass(Ws, bs, X, phi)[0][-1]


def gradients(Ws, bs, X, Y, phi, slope):
    Zs, Hs = ref.forward_pass(Ws, bs, X, phi)
    return ref.backward_pass(Ws, Zs, Hs, ref.softmax_output(Zs[-1], Y)[1], slope)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_training_takes_scikit_learns_steps_on_real_penguins(name):
    (X, Y), (Ws, bs) = problems.species(), network(2, 5, 4, 3)
    plain = {"solver": "sgd", "alpha": 0, "momentum": 0, "batch_size": X.shape[1]}
    theirs = MLPClassifier((5, 4), name.lower(), learning_rate_init=0.1, **plain)
    theirs.partial_fit(X.T, Y.argmax(0), classes=[0, 1, 2])
    assert ref.layer_shapes([2, 5, 4, 3])[0] == [W.T.shape for W in theirs.coefs_]
    assert ref.layer_shapes([2, 5, 4, 3])[2] == flat(theirs.coefs_, theirs.intercepts_).size
    theirs.coefs_, theirs.intercepts_ = [W.T.copy() for W in Ws], [b.flatten() for b in bs]
    for _ in range(30):
        theirs.partial_fit(X.T, Y.argmax(0))
    Ws, bs, costs = ref.train_network(Ws, bs, X, Y, *ACTIVATIONS[name], 0.1, 30)
    assert costs == approx(theirs.loss_curve_[1:])
    assert flat([W.T for W in Ws], bs) == approx(flat(theirs.coefs_, theirs.intercepts_))
    assert approx(theirs.predict_proba(X.T)) == softmax(scores(Ws, bs, X, ACTIVATIONS[name][0])).T


def test_backpropagation_gives_scipys_finite_differences():
    (X, Y), (Ws, bs) = problems.rings(), network(2, 4, 5, 2, 3)

    def cost(numbers):
        parts = np.split(numbers, np.cumsum([each.size for each in Ws + bs])[:-1])
        parts = [part.reshape(each.shape) for part, each in zip(parts, Ws + bs, strict=True)]
        A = special.softmax(scores(parts[:4], parts[4:], X, np.tanh), axis=0)
        return log_loss(Y.argmax(0), A.T)

    theirs = approx_fprime(flat(Ws, bs), cost)
    assert flat(*gradients(Ws, bs, X, Y, *TANH)) == approx(theirs, abs=1e-6)


def test_one_layer_and_the_softmax_give_sympys_derivatives():
    ([W], [b]), h, y = network(2, 3), np.array([[0.4], [-1.1]]), np.array([[0.0], [1], [0]])
    symbols = [
        sympy.symarray(name, each.shape) for name, each in zip("Wbh", (W, b, h), strict=True)
    ]
    e = [sympy.exp(z) for z in (symbols[0] @ symbols[2] + symbols[1]).ravel()]
    L, at = -sympy.log(e[1] / sum(e)), dict(zip(flat(symbols), flat([W, b, h]), strict=True))
    J, dZ = ref.softmax_output(W @ h + b, y)
    assert approx(float(L.subs(at))) == J
    assert flat(ref.layer_backward(W, h, dZ)) == approx([float(L.diff(s).subs(at)) for s in at])


def test_collapse_is_sympys_expansion_and_a_bottleneck_has_rank_one():
    (Ws, bs), x = network(3, 4, 1, 2), sympy.Matrix(sympy.symbols("x:3"))
    h = x
    for W, b in zip(Ws, bs, strict=True):
        h = sympy.Matrix(W) * h + sympy.Matrix(b)
    W, b = ref.collapse(Ws, bs)
    assert approx(np.array(h.jacobian(x), float)) == W
    assert b == approx(np.array(h.subs(dict.fromkeys(x, 0)), float))
    assert (W.shape, np.linalg.matrix_rank(W)) == ((2, 3), 1)


def test_join_dots_is_scipys_linear_spline():
    knots, x = np.array([-1, -0.7, 0.5, 0.6, 2]), np.linspace(-1, 2, 61)
    W1, b1, W2, b2 = ref.join_dots(knots, np.cos(3 * knots))
    theirs = make_interp_spline(knots, np.cos(3 * knots), k=1)(x)
    assert scores([W1, W2], [b1, b2], x[None], relu)[0] == approx(theirs)


def test_the_networks_built_by_hand():
    assert ref.layer_shapes([3, 5, 4, 2])[::2] == ([(5, 3), (4, 5), (2, 4)], 20 + 24 + 10)
    fold = [np.array([[1], [-1]]), np.ones((1, 2))], [0, -1]
    assert scores(*fold, np.array([[-2, 0, 2]]), relu).tolist() == [[1, -1, 1]]
    W1, b1, W2, b2 = ref.xor_network()
    X = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    assert ((scores([W1, W2], [b1, b2], X, relu)[0] > 0) == X[0] ^ X[1]).all()
    *_, changes, height = ref.join_dots(np.array([0, 1, 3, 4]), np.array([1, 3, 1, 1]))
    assert flat(changes, height).tolist() == [2, -3, 1, 1]


def test_the_small_network_forwards_backwards_and_one_step_on():
    Zs, Hs = ref.forward_pass(*SMALL, SMALL_X, relu)
    assert flat(Zs, Hs).tolist() == [2, -1, 1, 1, 1, 2, 2, 0]
    assert flat(ref.collapse(*SMALL)).tolist() == [4, -2, 1, -3, -2, 4]
    assert scores(*SMALL, SMALL_X, np.positive).ravel().tolist() == [-2, -1]
    dZ = ref.softmax_output(Zs[-1], SMALL_Y)[1]
    assert flat(ref.layer_backward(SMALL[0][1], Hs[1], dZ)) == approx(
        [-1, 0, 1, 0, -0.5, 0.5, -1, -0.5]
    )
    dWs, dbs = gradients(*SMALL, SMALL_X, SMALL_Y, *RELU)
    assert flat(dWs[0], dbs[0]) == approx([-1, -2, 0, 0, -1, 0])
    Ws, bs, _ = ref.train_network(*SMALL, SMALL_X, SMALL_Y, *RELU, 0.1, 1)
    assert flat(Ws, bs) == approx([1.1, 1.2, 1, -1, 1.1, 3, -1.1, 2, -0.9, 0, -0.95, 2.95])
    Zs, Hs = ref.forward_pass(Ws, bs, SMALL_X, relu)
    assert flat(Hs[1], Zs[1]) == approx([2.6, 0, 1.91, 0.09])
    costs = ref.train_network(*SMALL, SMALL_X, SMALL_Y, *RELU, 0.1, 2)[2]
    assert costs == approx([0.693, 0.150], abs=5e-4)


def test_the_softmax_and_the_slopes_worked_by_hand():
    J, dZ = ref.softmax_output(np.array([[2.0], [1], [0]]), np.array([[0], [1], [0]]))
    assert approx(1.41, abs=5e-3) == J
    assert dZ.ravel() == approx([0.665, -0.755, 0.090], abs=5e-4)
    assert smooth_slopes(np.linspace(-9, 9, 181))[0].max() == approx(0.25)
    assert 0.25**10 < 1e-6


def test_what_is_said_of_approximation():
    wave, root, jump = ({p: largest_error(curve, p) for p in UNITS} for curve in problems.CURVES)
    assert [wave[16] / wave[32], wave[32] / wave[64]] == approx([4, 4], abs=0.2)
    assert [root[4] / root[16], root[16] / root[64]] == approx([2, 2], abs=0.01)
    assert max(wave[64], root[64]) < 0.1
    assert min(jump.values()) >= 0.5
    for phi in (np.tanh, relu):
        assert not scores(network(2, 6, 4, 1)[0], [0, 0, 0], np.zeros((2, 1)), phi).any()


def test_the_cost_is_higher_between_two_orders_of_the_hidden_units():
    X, Y = problems.rings()
    (W1, W2), (b1, b2), _ = ref.train_network(*network(2, 3, 3), X, Y, *TANH, 0.3, 300)

    def cost(swapped):
        mix = (1 - swapped) * np.eye(3) + swapped * np.eye(3)[[1, 0, 2]]
        return ref.softmax_output(scores([mix @ W1, W2 @ mix], [mix @ b1, b2], X, np.tanh), Y)[0]

    assert cost(0) == approx(cost(1))
    assert cost(0.5) > cost(0) + 0.01


def test_equal_starting_weights_stay_equal():
    def trained(weight):
        Ws, bs = network(2, 4, 3)
        start = [W * 0 + weight for W in Ws], [b * 0 for b in bs]
        return ref.train_network(*start, *problems.species(), *TANH, 0.3, 20)

    Ws, (b1, b2), _ = trained(0)
    assert not flat(Ws, b1).any() and b2.all()
    (W1, W2), (b1, _), _ = trained(0.1)
    assert np.ptp(np.hstack([W1, b1, W2.T]), axis=0).max() < 1e-12


def test_what_is_said_of_the_boundaries():
    recorded = recording("07_multilayer_networks", "boundaries")["runs"]
    right = {setting: run["correct"] for setting, run in recorded.items()}
    for width in problems.WIDTHS:
        assert recorded["rings", "identity", width]["costs"][-1] == approx(np.log(3), abs=1e-3)
        for name in ("tanh", "ReLU"):
            assert right["rings", name, width] in (range(145, 151) if width > 2 else range(110))
            assert right["penguins", name, width] <= right["penguins", "identity", 2] + 1
    assert right["penguins", "identity", 2] / 333 == approx(0.96, abs=5e-3)
    assert runs.run("rings", "ReLU", 3, seed=1)["correct"] / 150 == approx(0.7, abs=0.02)
    assert max(run["costs"].max() for run in recorded.values()) < 2.1  # the top of the axis


def test_what_is_said_of_the_digits():
    (_, Y), (_, Y_test) = problems.digits()
    assert (Y.shape, Y_test.shape) == ((10, 1200), (10, 597))

    def shares(*widths):
        _, *both = digit_run(
            [*widths], ref.layer_shapes, ref.forward_pass, ref.train_network, *RELU
        )
        return [problems.correct(Z, y).mean() for Z, y in zip(both, (Y, Y_test), strict=True)]

    (flat_seen, flat_unseen), (seen, unseen) = shares(64, 10), shares(64, 32, 10)
    assert seen > 0.995
    assert 0 < unseen - flat_unseen < 0.02
    assert min(seen - unseen, flat_seen - flat_unseen) > 0.05


def test_xor_blames_a_score_of_zero_only_when_the_output_bias_can_cure_it():
    accept = by_hand.XOR_NETWORK.groups[0].accept
    for b2 in 0, -1:
        assert "exactly 0" in accept(([[1, -1], [-1, 1]], [[0], [0]], [[1, 1]], [[b2]]))
    assert "(0, 1)" in accept(([[1, -1]], [[0]], [[1]], [[0]]))
