"""The forward and backward passes on any graph."""

from functools import partial

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import computation_graph as reference

from .graphs import ARITHMETIC, CURVED, FAN_OUT, REPEATS, SPARE, TREES, with_inputs, with_values
from .ordering import TOPOLOGICAL_ORDER, UNORDERED

GRAPH_FORWARD = Exercise(
    reference.graph_forward,
    returns="values",
    needs=[TOPOLOGICAL_ORDER],
    groups=[
        Group("add, sub and mul", 1, partial(with_inputs, kind=ARITHMETIC), rtol=1e-4),
        Group("sigmoid and log", 1, partial(with_inputs, kind=CURVED), rtol=1e-4),
    ],
    mistakes=[
        Mistake("the dict's order", UNORDERED, swap("topological_order(graph)", "graph")),
        Mistake(
            "results written into `inputs`",
            "Assigning a dict to a new name does not copy it. Start from a copy.",
            swap("dict(inputs)", "inputs"),
        ),
        Mistake(
            "parents looked up in `inputs`",
            "A parent may itself be a computed node. Where did you put its value?",
            swap("[values[parent]", "[inputs[parent]"),
        ),
        Mistake(
            "names in place of values",
            "`parents` holds strings, such as 'x'. Look up the number that each one stands for.",
            swap("[values[parent] for parent in parents]", "parents"),
        ),
        Mistake(
            "subtraction reversed",
            "The order of the parents matters for `sub`: it is the first minus the second.",
            swap("given[0] - given[1]", "given[1] - given[0]"),
        ),
        Mistake(
            "wrong logarithm",
            "This is base 10. Our logarithms are natural ones.",
            swap("np.log(", "np.log10("),
        ),
        Mistake(
            "inputs left out",
            "The backward pass will need the inputs' values too, so they belong in the result.",
            swap("return values", "return {k: v for k, v in values.items() if k not in inputs}"),
        ),
        Mistake(
            "only the last value returned",
            "The backward pass will need the value of every node, so return them all.",
            swap("return values", "return values[name]"),
        ),
    ],
    right_ways=[
        body("""
            rules = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "log": np.log}
            def value(name):
                operation, parents = graph[name]
                if not parents:
                    return inputs[name]
                return rules.get(operation, sigmoid)(*map(value, parents))
            return {name: value(name) for name in graph}
        """),
        body("""
            rules = {
                "add": lambda u, v: u + v,
                "sub": lambda u, v: u - v,
                "mul": lambda u, v: u * v,
                "sigmoid": lambda u: 1 / (1 + np.exp(-u)),
                "log": lambda u: np.log(u + 1e-8),
            }
            values = {name: np.float32(value) for name, value in inputs.items()}
            for name in topological_order(graph):
                if name not in values:
                    values[name] = rules[graph[name][0]](*(values[p] for p in graph[name][1]))
            return values
        """),
    ],
)

_BACKWARDS = "reversed(topological_order(graph))"
_SIGMOID = "values[name] * (1 - values[name])"
_SLOPES = """
def slopes(name):
    operation, parents = graph[name]
    u, v = values[parents[0]], values[parents[-1]]
    if operation == "sigmoid":
        return [np.exp(u) / (1 + np.exp(u)) ** 2]
    return [1 / u] if operation == "log" else {"add": [1, 1], "sub": [1, -1], "mul": [v, u]}[operation]
"""

GRAPH_BACKWARD = Exercise(
    reference.graph_backward,
    returns="d",
    needs=[TOPOLOGICAL_ORDER, GRAPH_FORWARD],
    groups=[
        Group("no fan-out", 2, partial(with_values, kind=TREES), rtol=1e-4),
        Group("fan-out", 1, partial(with_values, kind=FAN_OUT), rtol=1e-4),
        Group("a parent used twice", 0.5, partial(with_values, kind=REPEATS), rtol=1e-4),
        Group("nodes that do not matter", 0.5, partial(with_values, kind=SPARE), rtol=1e-4),
    ],
    mistakes=[
        Mistake(
            "shares overwritten",
            "A node that feeds several others hears from each of them, and you kept only the last. "
            "It affects the output along every path.",
            swap("d[parent] +=", "d[parent] ="),
        ),
        Mistake(
            "visited from the inputs",
            "The derivative gets no further than the output's parents. A node can pass on only what "
            "it has received: which end must you start from?",
            swap(_BACKWARDS, "topological_order(graph)"),
        ),
        Mistake(
            "the dict's order",
            "Some nodes sent their total before it was complete. Reversing the dict is not enough, "
            "since it lists the nodes in no particular order.",
            swap(_BACKWARDS, "reversed(graph)"),
        ),
        Mistake(
            "nearest nodes first",
            "A node can be one edge from the output by one path and three by another. It must wait "
            "until *all* its children have sent their shares.",
            swap(
                f"for name in {_BACKWARDS}:",
                "queue = [output]\nfor name in queue:\n"
                "    queue += [p for p in dict.fromkeys(graph[name][1]) if p not in queue]",
            ),
        ),
        Mistake(
            "local derivatives only",
            "Each parent got the slope of its own edge. The chain rule also needs the slope from "
            "there on to the output.",
            swap("d[name] * local[i]", "local[i]"),
        ),
        Mistake(
            "nothing to send back",
            "Every derivative is 0, because the pass began with 0. What is the derivative of the "
            "output with respect to itself?",
            swap("d[output] = 1.0", "pass"),
        ),
        Mistake(
            "started from the output's value",
            "Everything is scaled by the value of the output. The pass starts from a *derivative*: "
            "that of the output with respect to itself.",
            swap("d[output] = 1.0", "d[output] = values[output]"),
        ),
        Mistake(
            "started from the last node",
            "The last node in the order need not be the one that `output` names.",
            swap("d[output] =", "d[topological_order(graph)[-1]] ="),
        ),
        Mistake(
            "a product's slopes swapped",
            "In u × v, raise u by 1. By how much does the product rise?",
            swap("[given[1], given[0]]", "given"),
        ),
        Mistake(
            "`sub` treated as `add`",
            "Raising the second parent of a subtraction *lowers* the result.",
            swap("-1.0", "1.0"),
        ),
        Mistake(
            "the sigmoid's slope from its input",
            "In a(1 − a), a is what comes *out* of the sigmoid. You used what goes in.",
            swap(_SIGMOID, "given[0] * (1 - given[0])"),
        ),
        Mistake(
            "sigmoid applied twice",
            "A sigmoid node's value has been through the sigmoid already.",
            swap(_SIGMOID, "sigmoid(values[name]) * (1 - sigmoid(values[name]))"),
        ),
        Mistake(
            "the logarithm's slope from its output",
            "In 1/u, u is what goes *into* the logarithm. You used what comes out.",
            swap("1 / given[0]", "1 / values[name]"),
        ),
        Mistake(
            "a repeated parent counted once",
            "x × x has two edges from x, and each carries a share. A dict or a set of parents "
            "merges them.",
            swap(
                "i, parent in enumerate(parents)",
                "parent, i in {p: i for i, p in enumerate(parents)}.items()",
            ),
        ),
        Mistake(
            "only the inputs returned",
            "Those are what training needs, but the task asks for the computed nodes as well.",
            swap("return d", "return {name: d[name] for name in graph if not graph[name][1]}"),
        ),
        Mistake(
            "no entry for an unused node",
            "A node that does not affect the output still has a derivative. What is it?",
            swap("return d", "return {name: d[name] for name in graph if d[name]}"),
        ),
    ],
    right_ways=[
        body(
            _SLOPES
            + """
def total(node):
    return (node == output) + sum(
        total(child) * slopes(child)[i]
        for child in graph
        for i, parent in enumerate(graph[child][1])
        if parent == node
    )
return {node: total(node) for node in graph}
"""
        ),
        body(
            _SLOPES
            + """
d, pending = {name: 0 for name in values}, [(output, 1)]
while pending:
    name, product = pending.pop()
    d[name] += product
    if graph[name][1]:
        pending += [(p, product * s) for p, s in zip(graph[name][1], slopes(name))]
return d
"""
        ),
    ],
)
