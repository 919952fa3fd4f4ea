"""Chapter 4. Every Exercise that is visible here belongs to the chapter."""

from .checking import GRADIENT_CHECK
from .neuron import LOCAL_DERIVATIVES, NEURON_BACKWARD, NEURON_FORWARD, TRAIN_EPOCH
from .passes import GRAPH_BACKWARD, GRAPH_FORWARD
from .recordings import RECORDINGS
from .structure import COUNT_PATHS, TOPOLOGICAL_ORDER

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
