"""One neuron and one example: forward, the local derivatives, backward, and a step."""

from collections.abc import Callable

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference


def _parameters(draw: Draw) -> Args:
    return tuple(draw.numbers(3, low=-0.9, high=0.9).tolist())


def _features(draw: Draw) -> Args:
    """Unequal, and neither is ±1, so that a swapped or forgotten feature shows."""
    sizes = draw.rng.permutation([0.4, 0.7, 1.2, 1.5, 1.8, 2.0])[:2]
    return tuple((sizes * draw.rng.choice([-1, 1], 2)).tolist())


def _neuron(draw: Draw, y: int) -> Args:
    return *_parameters(draw), *_features(draw), y


def _output(draw: Draw, y: int) -> Args:
    a = draw.number(0.1, 0.4) + 0.5 * (draw.index % 2)  # at 0.5, a and 1 − a cannot be told apart
    return round(a, 2), y, *_features(draw)


def _by_label(inputs: Callable[[Draw, int], Args]) -> list[Group]:
    return [
        Group("label 1", 1, lambda draw: inputs(draw, 1), rtol=1e-4),
        Group("label 0", 1, lambda draw: inputs(draw, 0), rtol=1e-4),
    ]


_LOSS = "-y * np.log(a) - (1 - y) * np.log(1 - a)"

NEURON_FORWARD = Exercise(
    reference.neuron_forward,
    returns="z, a, L",
    groups=_by_label(_neuron),
    mistakes=[
        Mistake("no bias", "Five edges lead into `z`. Which have you not used?", swap(" + b", "")),
        Mistake(
            "weights paired with each other",
            "The features are `x1` and `x2`. Each is multiplied by its own weight.",
            swap("w1 * x1 + w2 * x2", "w1 * w2 + x1 * x2"),
        ),
        Mistake(
            "sign flipped in the sigmoid",
            "Your `a` is the probability of label 0. A large score should give a number near 1.",
            swap("sigmoid(z)", "sigmoid(-z)"),
        ),
        Mistake(
            "missing minus sign",
            "This is the log-likelihood, which is negative. A loss is positive.",
            swap(_LOSS, f"-({_LOSS})"),
        ),
        Mistake(
            "minus on one term only",
            "Label 0 gets a negative loss. The minus sign belongs to both terms.",
            swap(" - (1 - y)", " + (1 - y)"),
        ),
        Mistake(
            "label ignored",
            "This is the loss for label 1. When y = 0, what probability did the true label get?",
            swap(_LOSS, "-np.log(a)"),
        ),
        Mistake(
            "label 0 costs nothing",
            "With y = 0 your loss vanishes whatever the prediction. The formula has a second term.",
            swap(_LOSS, "-y * np.log(a)"),
        ),
        Mistake(
            "loss of the score",
            "`z` can be any number, so it is no probability. Which node is the parent of `L`?",
            swap("log(a)", "log(z)", "log(1 - a)", "log(1 - z)"),
        ),
        Mistake(
            "only the loss returned",
            "The backward pass will need the values along the way, so return all three.",
            swap("return z, a, L", "return L"),
        ),
    ],
    right_ways=[
        body("""
            z = np.dot([w1, w2, b], [x1, x2, 1])
            return [z, 1 / (1 + np.exp(-z)), np.logaddexp(0, z) - y * z]
        """),
        body("""
            z = np.float32(b + x1 * w1 + x2 * w2)
            a = sigmoid(z)
            return np.array([z, a, -np.log((a if y == 1 else 1 - a) + 1e-7)])
        """),
    ],
)

_DL_DA = "-y / a + (1 - y) / (1 - a)"

LOCAL_DERIVATIVES = Exercise(
    reference.local_derivatives,
    returns="dL_da, da_dz, dz_dw1, dz_dw2, dz_db",
    groups=_by_label(_output),
    mistakes=[
        Mistake(
            "lost minus sign",
            "This is the slope of the log-likelihood, and the loss is minus that. With y = 1, should "
            "a larger `a` raise the loss or lower it?",
            swap(_DL_DA, "(y - a) / (a * (1 - a))"),
        ),
        Mistake(
            "inner derivative forgotten",
            "Only label 0 goes wrong. When `a` rises, 1 − a falls: that brings one more minus sign.",
            swap("+ (1 - y)", "- (1 - y)"),
        ),
        Mistake(
            "two edges in one",
            "a − y is the slope of the loss with respect to `z`, two edges away. `dL_da` crosses one.",
            swap(_DL_DA, "a - y"),
        ),
        Mistake(
            "brackets missing under the line",
            "Python reads `p / q * r` as (p / q) × r. Is all of your denominator under the line?",
            swap(_DL_DA, "(a - y) / a * (1 - a)"),
        ),
        Mistake(
            "sigmoid applied twice",
            "`a` has been through the sigmoid already. It is σ(z), not z.",
            swap("a * (1 - a)", "sigmoid(a) * (1 - sigmoid(a))"),
        ),
        Mistake(
            "no slope for the bias",
            "The bias is a constant only while we vary something else. Raise `b` by 1: what does "
            "`z` do?",
            swap("x2, 1.0", "x2, 0.0"),
        ),
        Mistake(
            "every slope of the score is 1",
            "That holds for the bias. A weight is multiplied by something on its way into `z`.",
            swap("x1, x2, 1.0", "1.0, 1.0, 1.0"),
        ),
    ],
    right_ways=[
        body("return (a - y) / (a * (1 - a) + 1e-8), a - a**2, x1, x2, 1"),
        body("""
            z = np.log(a / (1 - a))
            return [-1 / a if y else 1 / (1 - a), np.exp(z) / (1 + np.exp(z)) ** 2, x1, x2, 1]
        """),
    ],
)

_DZ = "dL_da * da_dz"

NEURON_BACKWARD = Exercise(
    reference.neuron_backward,
    returns="dw1, dw2, db",
    needs=[NEURON_FORWARD, LOCAL_DERIVATIVES],
    groups=_by_label(_neuron),
    mistakes=[
        Mistake(
            "flipped sign",
            "This points downhill. A derivative says how the loss *rises*. Is `dz` prediction minus "
            "label, or label minus prediction?",
            swap(_DZ, "y - a"),
        ),
        Mistake(
            "added along the path",
            "Each edge scales the change that reaches it. How do two scalings in a row combine?",
            swap(_DZ, "dL_da + da_dz"),
        ),
        Mistake(
            "the sigmoid's edge skipped",
            "The path from a weight to the loss has three edges, and you have used two.",
            swap(_DZ, "dL_da"),
        ),
        Mistake(
            "the sigmoid's slope counted twice",
            "a − y already includes the factor a(1 − a): that is what cancelled the denominator.",
            swap(_DZ, "(a - y) * da_dz"),
        ),
        Mistake(
            "weights in place of features",
            "That is the slope with respect to the *features*. When `w1` rises by 1, how far does "
            "`z` move?",
            swap("* dz_dw1", "* w1", "* dz_dw2", "* w2"),
        ),
        Mistake(
            "score in place of probability",
            "You compared the label with `z`. The error is measured on `a`.",
            swap(_DZ, "w1 * x1 + w2 * x2 + b - y"),
        ),
        Mistake(
            "`db` left local",
            "1 is the slope of `z` with respect to `b`. `db` is the slope of the *loss*.",
            swap("dz * dz_db", "dz_db"),
        ),
        Mistake(
            "`db` multiplied by b",
            "The slope of a sum with respect to one of its terms does not depend on that term.",
            swap("dz * dz_db", "dz * b"),
        ),
    ],
    right_ways=[
        body("dz = sigmoid(w1 * x1 + w2 * x2 + b) - y\nreturn x1 * dz, x2 * dz, dz"),
        body("""
            slopes = local_derivatives(neuron_forward(w1, w2, b, x1, x2, y)[1], y, x1, x2)
            return np.prod(slopes[:2]) * np.array(slopes[2:])
        """),
    ],
)


def _training(draw: Draw, count: int) -> Args:
    examples = [(*_features(draw), (draw.index + i) % 2) for i in range(count)]
    return *_parameters(draw), examples, draw.number(0.2, 0.6)


_SLOPES = "neuron_backward(w1, w2, b, x1, x2, y)"

TRAIN_EPOCH = Exercise(
    reference.train_epoch,
    returns="w1, w2, b",
    needs=[NEURON_BACKWARD],
    groups=[
        Group("one example", 1, lambda draw: _training(draw, 1), cases=2, rtol=1e-4, atol=1e-5),
        Group(
            "several examples",
            1,
            lambda draw: _training(draw, 2 + draw.index % 3 + draw.hidden),
            rtol=1e-4,
            atol=1e-5,
        ),
    ],
    mistakes=[
        Mistake(
            "b never updated",
            "The bias has not moved. It is a parameter like the weights, and steps when they do.",
            swap("\n    b = b - learning_rate * db", ""),
        ),
        Mistake(
            "climbing the loss",
            "Your steps go uphill. A positive derivative means that raising the parameter raises "
            "the loss.",
            swap("- learning_rate", "+ learning_rate"),
        ),
        Mistake(
            "learning rate ignored",
            "You stepped by the whole derivative. What sets the length of a step?",
            swap("learning_rate * ", ""),
        ),
        Mistake(
            "one parameter at a time",
            "You measured the slope again after moving `w1`. Take all three derivatives at the same "
            "point, and only then move.",
            swap("* dw2", f"* {_SLOPES}[1]", "* db", f"* {_SLOPES}[2]"),
        ),
        Mistake(
            "every slope taken at the start",
            "Each example should meet the parameters as the example before it left them.",
            swap("for x1", "start = w1, w2, b\nfor x1", "backward(w1, w2, b,", "backward(*start,"),
        ),
        Mistake(
            "one step for the whole epoch",
            "You averaged the gradients and stepped once, as chapter 5 will. Here every example "
            "gets a step of its own.",
            body(f"""
                slopes = [{_SLOPES} for x1, x2, y in examples]
                return np.array([w1, w2, b]) - learning_rate * np.mean(slopes, axis=0)
            """),
        ),
        Mistake(
            "`return` inside the loop",
            "Only the first example was used. Check the indentation of your `return`.",
            swap("\nreturn", "\n    return"),
        ),
        Mistake(
            "only the last example counts",
            "The earlier examples left no trace. Is the update inside the loop, and does the next "
            "pass use its result?",
            swap("in examples", "in examples[-1:]"),
        ),
    ],
    right_ways=[
        body("""
            theta = np.array([w1, w2, b])
            for example in examples:
                theta -= learning_rate * np.array(neuron_backward(*theta, *example))
            return theta
        """),
        body("""
            for i in range(len(examples)):
                x1, x2, y = examples[i]
                step = learning_rate * (y - neuron_forward(w1, w2, b, x1, x2, y)[1])
                w1, w2, b = w1 + step * x1, w2 + step * x2, b + step
            return [w1, w2, b]
        """),
    ],
)
