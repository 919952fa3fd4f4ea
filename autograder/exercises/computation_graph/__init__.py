"""Chapter 4. Every Exercise that is visible here belongs to the chapter."""

from .checking import GRADIENT_CHECK
from .neuron import LOCAL_DERIVATIVES, NEURON_BACKWARD, NEURON_FORWARD, TRAIN_EPOCH
from .ordering import TOPOLOGICAL_ORDER
from .passes import GRAPH_BACKWARD, GRAPH_FORWARD
from .paths import COUNT_PATHS
from .recordings import RECORDINGS

__all__ = [
    "COUNT_PATHS",
    "GRADIENT_CHECK",
    "GRAPH_BACKWARD",
    "GRAPH_FORWARD",
    "LOCAL_DERIVATIVES",
    "NEURON_BACKWARD",
    "NEURON_FORWARD",
    "RECORDINGS",
    "TOPOLOGICAL_ORDER",
    "TRAIN_EPOCH",
]
