"""Chapter 6's reference against other people's code, and every number in its prose."""

from pathlib import Path

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy.optimize import minimize_scalar
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.preprocessing import StandardScaler

from autograder.reference import image_classifier as ref
from autograder.reference.logistic_regression import forward
from autograder.reference.losses import log_loss_from_scores
from labkit import data
from labkit.chapters import image_classifier as show
from labkit.chapters import picture_runs as runs
from labkit.data.faces import _animals, drawings, shortcut_drawings
from labkit.recorded import recording

X, Y = np.array([[1.0, -1]]), np.array([[1.0, 0]])


def weight(w):
    return np.array([[float(w)]])


def recorded(name):
    return recording("06_image_classifier", name)


@pytest.fixture(scope="module")
def digits():
    """Real handwriting, 3 against 8, with some pixels that never vary."""
    images, labels = data.digits()
    chosen = np.isin(labels, (3, 8))
    X, Y = images[chosen].reshape(-1, 64).T / 16, (labels[None, chosen] == 8) * 1.0
    return X[:, :200], Y[:, :200], X[:, 200:], Y[:, 200:]


def test_standardise_is_scikit_learns_scaler(digits):
    X, _, X_val, _ = digits
    X, X_val = np.vstack([X, np.full(200, 0.1)]), np.vstack([X_val, X_val[20]])
    assert (np.ptp(X, axis=1) == 0).sum() > 1
    assert ref.standardise(X, X_val) == approx(StandardScaler().fit(X.T).transform(X_val.T).T)


def test_training_finds_scikit_learns_penalised_optimum(digits):
    X, Y, X_val, Y_val = digits
    X, X_val, lam = ref.standardise(X, X), ref.standardise(X, X_val), 0.1
    w, b, _, costs = ref.fit(X, Y, X_val, Y_val, np.tile(np.arange(200), (900, 1)), 200, 0.5, lam)
    theirs = LogisticRegression(C=1 / (lam * 200), tol=1e-10, max_iter=1000).fit(X.T, Y[0])
    assert [*w.ravel(), b] == approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)
    assert costs[-1] == approx(metrics.log_loss(Y_val[0], theirs.predict_proba(X_val.T)), 1e-4)


def test_an_epoch_of_single_examples_is_scikit_learns_sgd(digits):
    X, Y, _, _ = digits
    order = np.random.default_rng(0).permutation(200)
    w, b = ref.epoch(np.zeros((64, 1)), 0.0, X, Y, order, 1, 0.05, 0.1)
    theirs = SGDClassifier(
        "log_loss", alpha=0.1, learning_rate="constant", eta0=0.05, shuffle=False
    )
    theirs.partial_fit(X.T[order], Y[0, order], classes=[0, 1])
    assert [*w.ravel(), b] == approx([*theirs.coef_[0], *theirs.intercept_])


@pytest.mark.parametrize("seed", range(6))
def test_evaluate_is_scikit_learns_confusion_matrix_and_dummy(seed):
    rng = np.random.default_rng(seed)
    A, Y, Y_train = rng.random((1, 30)), rng.integers(0, 2, (1, 30)), rng.integers(0, 2, (1, 9))
    counts, accuracy, baseline = ref.evaluate(A, Y, Y_train, 0.4)
    assert (counts == metrics.confusion_matrix(Y[0], A[0] >= 0.4)).all()
    assert accuracy == approx(metrics.accuracy_score(Y[0], A[0] >= 0.4))
    assert baseline == approx(DummyClassifier().fit(Y_train.T, Y_train[0]).score(A.T, Y[0]))


def test_the_penalised_cost_and_gradient_are_sympys():
    w, b = sympy.symbols("w b")
    losses = sympy.log(1 + sympy.exp(-w - b)) + sympy.log(1 + sympy.exp(-w + b))
    J = losses / 2 + 0.3 * w**2 / 2
    exact = [float(each.subs({w: 0.7, b: -0.4})) for each in (J, J.diff(w), J.diff(b))]
    args = weight(0.7), -0.4, X, Y, 0.3
    dw, db = ref.penalised_gradients(*args)
    assert [ref.penalised_cost(*args), dw.item(), db] == approx(exact)


def test_what_is_said_of_pixels():
    a = np.array([200, 0, 0], np.uint8)
    assert [(a + 100)[0], (a - 1)[1], (2 * a - 1)[2]] == [44, 255, 255]
    pixels = np.array([[[[200, 100, 60], [40, 20, 30]]]], np.uint8)
    assert ref.to_grey(pixels).ravel() == approx([120, 30])
    assert pixels.sum(axis=3, dtype=np.uint8).ravel() / 3 == approx([34.7, 30], abs=0.05)
    assert data.cat_photo().mean(axis=(0, 1)).argmax() == 0
    numbered = np.arange(12, dtype=np.uint8).reshape(1, 2, 2, 3)
    assert 255 * ref.flatten(numbered).ravel() == approx([0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11])
    assert runs.as_picture(255 * ref.flatten(numbered), (2, 2, 3)) == approx(numbered[0])
    assert np.zeros((4, 5, 6)).transpose(1, 2, 0).shape == (5, 6, 4)
    assert np.array([[1, 2, 3], [4, 5, 6]]).reshape(3, 2).tolist() == [[1, 2], [3, 4], [5, 6]]
    seen, new = np.array([[0.2, 0.2, 0.6, 0.6]]), np.array([[0.2, 0.6, 0.7]])
    assert ref.standardise(seen, new)[0] == approx([-1, 1, 1.5])
    border = np.full((1, 600), 200 / 255)
    assert 1e-17 < border.std() < 1e-15
    assert ref.standardise(border, border[:, :1] + 0.1) == approx(0.1)


def test_evaluate_is_given_integer_labels_in_the_figures_too():
    def indexing(A, Y, Y_train, threshold):
        assert Y.dtype.kind == Y_train.dtype.kind == "i"
        return ref.evaluate(A, Y, Y_train, threshold)

    sets = runs.Sets(drawings().split(), ref.flatten, ref.standardise)
    assert sets.score(sets.Y[runs.VALIDATION], runs.VALIDATION, indexing)[1] == 1


def test_what_is_said_of_the_penalty():
    assert np.logaddexp(0, 10) - 2 * 10 == approx(-10, abs=1e-3)
    plain, penalised = (
        [ref.penalised_cost(weight(w), 0, X, Y, lam) for w in (1, 10, 100)] for lam in (0, 0.1)
    )
    assert plain == approx([0.313, 4.5e-5, 3.7e-44], rel=0.01, abs=0)
    assert penalised == approx([0.363, 5, 500], rel=1e-3)
    best = minimize_scalar(lambda w: ref.penalised_cost(weight(w), 0, X, Y, 0.1))
    assert best.x == approx(1.634, abs=5e-4)
    slopes = [
        ref.penalised_gradients(weight(w), 0, X, Y, lam)[0].item()
        for w in (1, 1.634, 3)
        for lam in (0, 0.1)
    ]
    assert slopes == approx([-0.269, -0.169, -0.163, 0, -0.047, 0.253], abs=5e-4)
    with np.errstate(all="ignore"):
        assert np.isnan(ref.fit(X, Y, X, Y, np.tile([0, 1], (200, 1)), 1, 100, 0.1)[3][-1])


def test_the_training_worked_by_hand():
    for order, size, wanted in ([0], 1, (0.5, 0.5)), ([0, 1], 1, (1, 0)), ([0, 1], 2, (0.5, 0)):
        w, b = ref.epoch(weight(0), 0, X, Y, np.array(order), size, 1, 0)
        assert (w.item(), b) == wanted
    assert divmod(len(drawings().split()[0]), runs.BATCH_SIZE) == (9, 24)
    losses = log_loss_from_scores(np.outer([0, 1, 10], [1, 2, -0.5]), 1)
    table = [[0.693] * 4, [0.313, 0.127, 0.974, 0.551], [0, 0, 5.007, 2.503]]
    assert np.c_[losses, losses[:, 1:].mean(axis=1)] == approx(np.array(table), abs=5e-4)
    costs = np.array([[0.6, 0.25, 0.02, np.nan], [0.61, 0.35, 0.8, np.nan]])[..., None]
    assert ref.choose_rate([0.0001, 0.003, 0.1, 100], *costs) == 0.003
    assert np.argmin(costs[1]) == 3


def test_the_evaluation_worked_by_hand():
    A, Y = (
        np.array([[0.9, 0.6, 0.5, 0.4, 0.2, 0.1, 0.1, 0.8]]),
        np.array([[1, 0, 0, 1, 0, 0, 0, 1]]),
    )
    counts, accuracy, baseline = ref.evaluate(A, Y, Y * 0, 0.5)
    assert (counts.tolist(), accuracy, baseline) == ([[3, 2], [1, 2]], 5 / 8, 5 / 8)
    assert metrics.recall_score(Y[0], A[0] >= 0.5) == 2 / 3
    assert metrics.precision_score(Y[0], A[0] >= 0.5) == 2 / 4
    assert np.sqrt(0.8 * 0.2 / 200) == approx(0.03, abs=0.002)


def test_raw_pixels_have_one_steep_direction_and_random_labels_can_be_fitted():
    raw = ref.flatten(drawings().split()[0].images)
    scaled = ref.standardise(raw, raw)
    before, after = (np.linalg.eigvalsh(X.T @ X) for X in (raw, scaled))
    assert before[-1] > 50 * before[-2] and after[-1] < 5 * after[-2]
    signs = np.random.default_rng(0).choice([-1, 1], 600)
    w = raw @ np.linalg.solve(raw.T @ raw, signs)
    assert (raw.shape, w @ raw) == ((3072, 600), approx(signs))


def test_what_is_said_of_the_sweep():
    costs, star = recorded("rates")["costs"], recorded("rates")["chosen"]
    training, validation = costs[:, :, -1].T
    assert costs.shape == (9, 2, 50)
    assert 0 < star < 7
    assert min(training[0], validation[0]) > 0.6 and abs(training[0] - validation[0]) < 0.02
    assert (np.diff(training) < 0).all() and (np.diff(validation[star:]) > 0).all()
    rises = (np.diff(costs[:, 0]) > 0).sum(axis=1)
    assert rises[0] == 0 and rises[-1] > 10


def test_what_is_said_of_the_weights():
    numbers = recorded("penalties")
    training, validation = numbers["costs"].T
    assert runs.PENALTY_EPOCHS == 150
    assert (np.diff(numbers["lengths"]) < 0).all() and (np.diff(training) > 0).all()
    assert 0 < validation.argmin() < len(validation) - 1
    w = numbers["pictures"] - 128.0
    speckle = np.abs(np.diff(w, axis=2)).mean(axis=(1, 2, 3))
    assert speckle[-1] < 0.6 * speckle[0]
    for picture in w.mean(axis=3):
        ears = picture[6:11, 6:11].mean(), picture[6:11, 21:26].mean()
        assert max(ears) < -20 and picture[4:10, 15:17].mean() > 5
        assert abs(picture[14:].mean()) < 10


def test_what_is_said_of_the_threshold_and_the_errors():
    numbers, pictures = recorded("thresholds"), drawings().split()[1]
    alarms, misses = numbers["counts"][:, 0, 1], numbers["counts"][:, 1, 0]
    assert (np.diff(alarms) <= 0).all() and (np.diff(misses) >= 0).all()
    assert (misses[0], numbers["accuracies"][0]) == (0, pictures.Y.mean())
    assert numbers["baseline"] + 0.15 < numbers["accuracies"][10] < 0.95
    A, Y = numbers["A"], pictures.Y[0]
    worst = pictures.images[np.argsort(np.abs(A - Y))[-10:]]
    assert sum(image.tobytes() in mislabelled() for image in worst) >= 3
    missed = [i for i in pictures.images[(Y == 1) & (A < 0.5)] if i.tobytes() not in mislabelled()]
    assert sum(image[14:19, 14:18].mean() > image[-2:].mean() for image in missed) >= 3


def mislabelled():
    """The labels are drawn first, so the same seed gives them as they were before any swap."""
    true = _animals(np.random.RandomState(6), 1000) == 0
    wrong = drawings().images[true != drawings().Y[0]]
    assert len(wrong) == 1000 / 20
    return {image.tobytes() for image in wrong}


def test_colour_is_a_shortcut_and_grey_removes_it():
    def run(split):
        sets = runs.Sets(split, ref.flatten, ref.standardise)
        model = sets.train(ref.fit, runs.RATE, runs.LAM)
        scores = [
            sets.score(sets.probabilities(model, k, forward), k, ref.evaluate) for k in (0, 1, 2)
        ]
        return model, [accuracy for _, accuracy, _ in scores]

    model, accuracies = run(shortcut_drawings())
    assert accuracies == [1, 1, 0.5]
    assert (model.costs[:, -1] < 0.02).all()
    red, _, blue = runs.as_picture(model.w, (32, 32))[-2:].mean(axis=(0, 1))
    assert red > 0 > blue
    assert min(run(show.in_grey(shortcut_drawings(), ref.to_grey))[1]) > 0.8


def test_the_notebook_starts_from_the_recorded_choices():
    notebook = Path(__file__).parents[2] / "notebooks" / "06_image_classifier.md"
    assert f"rate, lam = {runs.RATE}, {runs.LAM}\n" in notebook.read_text(encoding="utf-8")


def test_the_widgets_live_on_recorded_runs_until_the_exercises_are_done():
    def blank(*args):
        raise NotImplementedError

    split = drawings().split()
    for player in (
        show.sweep(split, *[blank] * 4),
        show.weights(split, *[blank] * 3),
        show.threshold(split, *[blank] * 5, 0.003, 0.1),
    ):
        [control], before = player.scene.controls.values(), player.image.value
        control.index = len(control.options) - 1
        assert player.image.value != before
        assert "recorded for you" in player.caption.value
