"""Chapter 2's reference against other people's code, and every number in its prose."""

import re

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy import special

from autograder.reference import activations as ref
from labkit.chapters import activations as show
from labkit.chapters.softmax_bars import scores

WIDE = np.concatenate([np.linspace(-40, 40, 161), [-1000, -710, -355, 355, 710, 1000]])
LN3 = np.log(3)
ACTIVATIONS = ref.sigmoid, ref.tanh, ref.relu, ref.hard_tanh
z = sympy.Symbol("z", real=True)
SIGMOID = 1 / (1 + sympy.exp(-z))
FORMULAS = SIGMOID, sympy.tanh(z), sympy.Max(0, z), sympy.Max(sympy.Min(z, 1), -1)


def slopes(at):
    """Of the sigmoid, tanh, ReLU and hard tanh."""
    at = np.asarray(at, float)
    return np.array([*ref.smooth_slopes(at), *ref.kinked_slopes(at)])


def softmax(*column):
    return ref.softmax(np.array(column, float)[:, None])[:, 0]


def test_the_smooth_activations_are_scipys_and_never_overflow():
    Z = np.random.default_rng(0).normal(size=(5, 4)) * [1, 1, 1, 1000] + [0, 1000, -1000, 0]
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert ref.sigmoid(WIDE) == approx(special.expit(WIDE), rel=1e-12, abs=1e-300)
        assert ref.tanh(WIDE) == approx(np.tanh(WIDE), rel=0, abs=1e-15)
        assert ref.softmax(Z) == approx(special.softmax(Z, axis=0), rel=1e-12)
        assert np.isfinite(slopes(WIDE)).all()


@pytest.mark.parametrize("i", range(4))
def test_values_and_slopes_are_sympys(i):
    points = np.array([-1000, -20, -2.5, -1.01, -0.99, -0.01, 0.01, 0.99, 1.01, 2.5, 20, 1000])
    for ours, formula in (
        (ACTIVATIONS[i](points), FORMULAS[i]),
        (slopes(points)[i], FORMULAS[i].diff(z)),
    ):
        assert ours == approx([float(formula.subs(z, point)) for point in points], abs=1e-14)


def test_the_algebra():
    e, sigmoid, tanh = sympy.exp, sympy.Lambda(z, SIGMOID), sympy.tanh(z)
    other = sympy.Symbol("other", real=True)
    equal = [
        (SIGMOID, e(z) / (1 + e(z))),
        (sigmoid(-z), 1 - SIGMOID),
        (SIGMOID / (1 - SIGMOID), e(z)),
        (tanh, (e(2 * z) - 1) / (e(2 * z) + 1)),
        (tanh + 1, 2 * e(2 * z) / (1 + e(2 * z))),
        (SIGMOID.diff(z), e(-z) / (1 + e(-z)) ** 2),
        (SIGMOID.diff(z), e(z) / (1 + e(z)) ** 2),
        (SIGMOID.diff(z), SIGMOID * (1 - SIGMOID)),
        (tanh.diff(z), ((e(z) + e(-z)) ** 2 - (e(z) - e(-z)) ** 2) / (e(z) + e(-z)) ** 2),
        (e(z) / (e(z) + e(other)), sigmoid(z - other)),
        (3 * (2 * z + 1) - 4, 6 * z - 1),
    ]
    for left, right in equal:
        assert sympy.cancel(sympy.expand((left - right).rewrite(e))) == 0, (left, right)
    assert ref.relu(WIDE) + ref.relu(-WIDE) == approx(np.abs(WIDE))
    assert ref.relu(WIDE + 1) - ref.relu(WIDE - 1) - 1 == approx(ref.hard_tanh(WIDE))


def test_the_values_worked_by_hand():
    W, b = np.array([[2, -1], [-1, 1]]), np.array([[-1], [0.5]])
    Z, A = ref.layer(W, b, np.array([[3, 1, 0], [1, 1, 2]]), ref.relu)
    assert Z.tolist() == [[4, 0, -3], [-1.5, 0.5, 2.5]]
    assert A.tolist() == [[4, 0, 0], [0, 0.5, 2.5]]
    assert np.array(ref.identity_and_sign(Z[0])).tolist() == [[4, 0, -3], [1, 1, -1]]
    assert ref.sigmoid(np.array([0, LN3, -LN3])) == approx([0.5, 0.75, 0.25])
    assert approx(0.549, abs=5e-4) == LN3 / 2
    assert ref.tanh(np.array([LN3 / 2, LN3, 0.1])) == approx([0.5, 0.8, 0.0997], abs=5e-5)
    assert ref.relu(np.array([-3, 0, 0.4, 250])).tolist() == [0, 0, 0.4, 250]
    table = np.array([-2.5, 0.4, 1, 3])
    assert ref.hard_tanh(table).tolist() == [-1, 0.4, 1, 1]
    assert ref.tanh(table) == approx([-0.987, 0.380, 0.762, 0.995], abs=5e-4)
    assert abs(WIDE[np.abs(ref.hard_tanh(WIDE) - ref.tanh(WIDE)).argmax()]) == 1


def test_what_is_said_of_slopes():
    assert slopes(LN3)[:2] == approx([0.1875, 0.36])
    assert ref.sigmoid(LN3 + 0.01) - 0.75 == approx(0.00187, abs=5e-6)
    assert slopes([-2, -0.5, 3])[2:].tolist() == [[0, 0, 1], [0, 1, 0]]
    assert (ref.relu(0.1) - ref.relu(-0.1)) / 0.2 == 0.5
    assert slopes(0)[:2] == approx([0.25, 1])
    assert slopes(3)[:2] == approx([0.045, 0.0099], rel=5e-3)
    assert slopes(5) == approx([0.0066, 0.0002, 1, 0], abs=5e-5)
    assert slopes(-5) == approx([0.0066, 0.0002, 0, 0], abs=5e-5)
    assert slopes(WIDE)[0].max() == 0.25
    assert 0.25**10 < 1e-6
    assert [slopes(10)[0], 1 / slopes(10)[0]] == approx([0.000045, 22_000], rel=0.01)
    assert (slopes(WIDE) >= 0).all()


def test_what_is_said_of_softmax():
    start = scores(2, 1)[:, 0]
    assert start.tolist() == [2, 1, -1]
    assert ref.sigmoid(start) == approx([0.88, 0.73, 0.27], abs=5e-3)
    assert [*np.exp(start), np.exp(start).sum()] == approx([7.389, 2.718, 0.368, 10.475], abs=5e-4)
    assert softmax(*start) == approx([0.705, 0.259, 0.035], abs=5e-4)
    assert softmax(*start)[0] / softmax(*start)[1] == approx(2.72, abs=5e-3)
    assert [softmax(*start * k)[0] for k in (0, 2, 4)] == approx([1 / 3, 0.879, 0.982], abs=5e-4)
    assert softmax(3, 1, -1)[1] < softmax(*start)[1]
    for pair in ((1000, 1001), (-1001, -1000)):
        assert softmax(*pair) == approx([0.269, 0.731], abs=5e-4)


@np.errstate(all="ignore")
def test_where_floats_give_out():
    largest = np.finfo(float).max
    assert largest / 1e308 == approx(1.8, abs=5e-3)
    limits = np.log([largest, float(np.finfo(np.float32).max), largest**0.5])
    assert limits == approx([709.8, 88.7, 354.9], abs=0.05)
    up, down = np.exp([-1000, 1000]), np.exp([1000, -1000])
    assert (1 / (1 + down)).tolist() == [0, 1]
    assert np.isnan(up / (1 + up)).tolist() == np.isnan(up / (1 + up) ** 2).tolist() == [0, 1]
    assert np.isnan(down / (1 + down) ** 2).tolist() == [1, 0]
    doubled = np.exp(2 * np.array([354.8, 355]))
    assert np.isnan((doubled - 1) / (doubled + 1)).tolist() == [0, 1]
    assert ref.sigmoid(36.0) < ref.sigmoid(37.0) == 1
    pixel = np.array([1], np.uint8)
    assert (-pixel, 1 / (1 + np.exp(-pixel)), ref.sigmoid(pixel)) == (255, 0, 0)


def test_what_is_said_of_the_layer_at_work():
    update = show.digit_layer(
        ref.layer, *ACTIVATIONS, ref.smooth_slopes, ref.kinked_slopes
    ).scene.update

    def per_cent_and_dead(*controls):
        return [int(number) for number in re.findall(r"\*\*(\d+)", update(*controls))]

    assert per_cent_and_dead("tanh", 0.1, 0) == [0, 0]
    assert per_cent_and_dead("tanh", 3, 0)[0] == approx(80, abs=3)
    assert per_cent_and_dead("ReLU", 0.1, -2) == [100, 8]
    assert per_cent_and_dead("ReLU", 0.03, 0) == per_cent_and_dead("ReLU", 3, 0)
