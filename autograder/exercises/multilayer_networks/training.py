"""Gradient descent on a whole network."""

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import multilayer_networks as reference

from .backward import BACKWARD_PASS, SOFTMAX_OUTPUT
from .inputs import ATOL, RTOL, activation, one_hot, parameters
from .layers import FORWARD_PASS


def _training(draw: Draw, hidden_layers: list[int], iterations: int) -> Args:
    n_x, n_y, m = (2, 3, 5) if draw.hidden else (1, 2, 3)
    network = parameters(draw, [n_x, *hidden_layers, n_y])
    examples = draw.numbers(n_x, m), one_hot(draw, n_y, m)
    return *network, *examples, *activation(draw), draw.number(0.2, 0.5), iterations


def _first_step(draw: Draw) -> Args:
    return _training(draw, [2 + draw.index % 2 + draw.hidden], 1)


def _many_steps(draw: Draw) -> Args:
    deep = draw.index % 2
    return _training(draw, [3, 2] if deep else [2], 2 + 2 * deep + 2 * draw.hidden)


_UPDATE_W = "Ws = [W - learning_rate * dW for W, dW in zip(Ws, dWs, strict=True)]"
_UPDATE_B = "bs = [b - learning_rate * db for b, db in zip(bs, dbs, strict=True)]"
_FORWARD = "Zs, Hs = forward_pass(Ws, bs, X, phi)"

TRAIN_NETWORK = Exercise(
    reference.train_network,
    returns="Ws, bs, costs",
    needs=[FORWARD_PASS, SOFTMAX_OUTPUT, BACKWARD_PASS],
    groups=[
        Group("the first step", 1, _first_step, cases=2, rtol=RTOL, atol=ATOL),
        Group("many steps", 2, _many_steps, cases=2, rtol=RTOL, atol=ATOL),
    ],
    mistakes=[
        Mistake(
            "the caller's network overwritten",
            "`-=` changes an array in place, and assigning to `Ws[i]` changes the list. Work on "
            "new lists of new arrays, so that the start can be used again.",
            swap(_UPDATE_W, "for i, dW in enumerate(dWs):\n        Ws[i] -= learning_rate * dW"),
        ),
        Mistake(
            "the update is thrown away",
            "The parameters never move. Assigning to a loop's variable does not change the list "
            "that it came from.",
            swap(f"\n    {_UPDATE_W}\n    {_UPDATE_B}", ""),
        ),
        Mistake(
            "biases never updated",
            "The biases are as they started. They are parameters too, and place the units' kinks.",
            swap(f"\n    {_UPDATE_B}", ""),
        ),
        Mistake(
            "climbing the cost",
            "Your steps go uphill. The gradient points to where the cost grows fastest.",
            swap("- learning_rate", "+ learning_rate"),
        ),
        Mistake(
            "learning rate ignored",
            "You stepped by the whole gradient. What sets the length of a step?",
            swap("learning_rate * ", ""),
        ),
        Mistake(
            "divided by m twice",
            "`backward_pass` already returns means, so the update needs no further 1/m.",
            swap("learning_rate *", "learning_rate / X.shape[1] *"),
        ),
        Mistake(
            "forward pass done only once",
            "Every cost is the same. Once the weights move, the stored `Zs` and `Hs` are out of date.",
            swap(f"    {_FORWARD}\n", "", "costs = []", f"costs = []\n{_FORWARD}"),
        ),
        Mistake(
            "softmax applied twice",
            "`softmax_output` expects scores, and turns them into probabilities itself.",
            swap("Zs[-1]", "softmax(Zs[-1])"),
        ),
        Mistake(
            "`phi` used on the way back",
            "The backward pass needs the activation's derivative, not the activation.",
            swap("dZ, slope", "dZ, phi"),
        ),
        Mistake(
            "`range(m)` for the iterations",
            "You took one step for each example. Every step uses all the examples; how many steps "
            "to take is a separate choice.",
            swap("range(iterations)", "range(X.shape[1])"),
        ),
        Mistake(
            "`return` inside the loop",
            "You stopped after one step. Check the indentation of your `return`.",
            swap("\nreturn", "\n    return"),
        ),
    ],
    right_ways=[
        body("""
            Ws, bs = [W.copy() for W in Ws], [b.copy() for b in bs]
            costs = np.zeros(iterations)
            for k in range(iterations):
                Zs, Hs = forward_pass(Ws, bs, X, phi)
                costs[k], dZ = softmax_output(Zs[-1], Y)
                dWs, dbs = backward_pass(Ws, Zs, Hs, dZ, slope)
                for parameter, gradient in zip(Ws + bs, dWs + dbs):
                    parameter -= learning_rate * gradient
            return Ws, bs, costs
        """),
        body("""
            Ws, bs, costs = list(Ws), list(bs), []
            while len(costs) < iterations:
                Zs, Hs = forward_pass(Ws, bs, X, phi)
                A = softmax(Zs[-1]).astype(np.float32)
                costs.append(-np.log(A[Y == 1] + 1e-7).mean())
                dZ = A - Y
                for i in range(len(Ws) - 1, -1, -1):
                    dW, db, dH = layer_backward(Ws[i], Hs[i], dZ)
                    Ws[i], bs[i] = Ws[i] - learning_rate * dW, bs[i] - learning_rate * db
                    dZ = dH * slope(Zs[i - 1]) if i else None
            return Ws, bs, costs
        """),
    ],
)
