"""The activations that are made of straight pieces: identity, sign, ReLU and hard tanh."""

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import activations as reference

from .habits import one_decision, overwrites
from .inputs import moderate, with_zero

IDENTITY_AND_SIGN = Exercise(
    reference.identity_and_sign,
    returns="identity, sign",
    groups=[Group("right values", 1, moderate), Group("the sign of 0 is +1", 0.5, with_zero)],
    mistakes=[
        Mistake(
            "the sign of 0 is 0",
            "`np.sign` has three answers, and 0 is not a label. Which label does a tie get here?",
            body("return z, np.sign(z)"),
        ),
        Mistake(
            "the sign of 0 is −1",
            "Only a score of exactly 0 goes wrong. On which side of your comparison does it fall?",
            swap(">=", ">"),
        ),
        Mistake(
            "0 divided by 0",
            "Dividing a number by its own size gives its sign, except at 0, where it gives NaN. "
            "A comparison has no such gap.",
            body("return z, z / np.abs(z)"),
        ),
        Mistake(
            "signs of 0 and 1",
            "A comparison alone gives False and True, which count as 0 and 1. What should a "
            "negative score give?",
            body("return z, z >= 0"),
        ),
        Mistake(
            "signs swapped",
            "Every sign is the opposite. `np.where` takes its second argument where the condition "
            "holds, and its third elsewhere.",
            swap("1, -1", "-1, 1"),
        ),
        Mistake(
            "identity taken for 1",
            "The identity *function* is not the number 1. It hands back whatever it is given.",
            swap("return z,", "return np.ones_like(z),"),
        ),
        Mistake(
            "results in the wrong order",
            "Both arrays are right, but the docstring asks for the identity first.",
            body("return np.where(z >= 0, 1, -1), z"),
        ),
        one_decision("return z, (1 if z >= 0 else -1)"),
        overwrites("a = z\na[z >= 0] = 1\na[z < 0] = -1\nreturn z, a"),
        Mistake(
            "a loop over the rows",
            "z may have any shape. A loop over a matrix visits whole rows, and `if` cannot decide "
            "for a row. Look for the numpy function that decides entry by entry.",
            body("return z, np.array([1 if each >= 0 else -1 for each in z])"),
        ),
        Mistake(
            "only the sign returned",
            "The signs are right, but the docstring asks for two arrays, with the identity first.",
            swap("return z, ", "return "),
        ),
    ],
    right_ways=[
        body("return z.copy(), 2 * (z >= 0) - 1"),
        body("signs = np.sign(z)\nsigns[signs == 0] = 1\nreturn [1.0 * z, signs]"),
        body("return z, np.reshape([-1 if each < 0 else 1 for each in z.flat], z.shape)"),
    ],
)

RELU = Exercise(
    reference.relu,
    returns="a",
    needs=[IDENTITY_AND_SIGN],
    groups=[Group("right values", 1, moderate)],
    mistakes=[
        Mistake(
            "`np.max` along an axis",
            "`np.max` looks for the largest entry of *one* array, and read your 0 as an axis. You "
            "need the function that compares two things, entry by entry.",
            body("return np.max(z, 0)"),
        ),
        Mistake(
            "z given to `np.max` as an axis",
            "The second argument of `np.max` is an axis, not something to compare with. A function "
            "with a longer name compares two things, entry by entry.",
            swap("np.maximum", "np.max"),
        ),
        Mistake(
            "the wrong half kept",
            "You kept the negative entries. A floor at 0 means taking the *larger* of two numbers.",
            swap("np.maximum", "np.minimum"),
        ),
        Mistake(
            "negatives reflected",
            "This is the absolute value. ReLU does not turn a negative entry round: it silences it.",
            body("return np.abs(z)"),
        ),
        Mistake(
            "a step, not a ramp",
            "You say whether each entry is positive, but a positive entry should keep its size.",
            body("return z > 0"),
        ),
        Mistake(
            "capped at 1",
            "Not every activation squashes. ReLU has a floor and no ceiling.",
            body("return np.clip(z, 0, 1)"),
        ),
        Mistake(
            "negatives removed",
            "Indexing with a condition drops the other entries, and the shape with them. A "
            "negative entry should keep its place and become 0.",
            body("return z[z > 0]"),
        ),
        one_decision("return max(0, z)"),
        overwrites("a = z\na[a < 0] = 0\nreturn a"),
    ],
    right_ways=[
        body("return z * (z > 0)"),
        body("return (z + np.abs(z)) / 2"),
        body("a = z.copy()\na[a < 0] = 0\nreturn a"),
    ],
)

HARD_TANH = Exercise(
    reference.hard_tanh,
    returns="a",
    needs=[IDENTITY_AND_SIGN, RELU],
    groups=[Group("right values", 1.5, moderate)],
    mistakes=[
        Mistake(
            "max and min exchanged",
            "Every entry comes out as −1. Does a ceiling take the larger of two numbers, or the "
            "smaller? Follow z = 0.4 through your code.",
            body("return np.minimum(np.maximum(z, 1), -1)"),
        ),
        Mistake(
            "floor and ceiling exchanged",
            "Every entry comes out as 1. Which of the two limits is the floor? Follow z = 0.4 "
            "through your code.",
            body("return np.maximum(np.minimum(z, -1), 1)"),
        ),
        Mistake(
            "no floor",
            "Entries below −1 pass straight through. Hard tanh has a limit on both sides.",
            body("return np.minimum(z, 1)"),
        ),
        Mistake(
            "no ceiling",
            "Entries above 1 pass straight through. Does your second step start from the result "
            "of the first?",
            body("return np.maximum(z, -1)"),
        ),
        Mistake(
            "floor at 0",
            "0 is the floor of ReLU and the sigmoid. What is the lowest value of tanh?",
            swap("-1", "0"),
        ),
        Mistake(
            "zero outside",
            "Beyond ±1 it is the *slope* that is 0. The value stays at the limit that it reached.",
            body("return np.where(np.abs(z) <= 1, z, 0)"),
        ),
        Mistake(
            "the smooth tanh",
            "This is tanh itself. Its hard version is three straight pieces, and needs no tanh.",
            body("return np.clip(np.tanh(z), -1, 1)"),
        ),
        one_decision("return max(min(z, 1), -1)"),
        overwrites("a = z\na[a > 1] = 1\na[a < -1] = -1\nreturn a"),
        Mistake(
            "two ReLUs, not lowered",
            "The shape is right, but your values run from 0 to 2. Hard tanh passes through the "
            "origin.",
            body("return relu(z + 1) - relu(z - 1)"),
        ),
        Mistake(
            "`np.max` and `np.min` along an axis",
            "These search *one* array, and read your limits as axes. You need the functions that "
            "compare two things, entry by entry.",
            body("return np.max(np.min(z, 1), -1)"),
        ),
    ],
    right_ways=[
        body("return np.clip(z, -1, 1)"),
        body("return relu(z + 1) - relu(z - 1) - 1"),
        body("return np.where(np.abs(z) < 1, *identity_and_sign(z))"),
    ],
)
