"""Chapter 1. Every Exercise that is visible here belongs to the chapter."""

from .gates import GATE_WEIGHTS
from .learning import SIGNED_LABELS, TRAIN, UPDATE
from .loss import PERCEPTRON_COST, PERCEPTRON_GRADIENTS
from .neuron import ABSORB_BIAS, PREDICT, WEIGHTED_SUM
from .runs import RECORDINGS

__all__ = [
    "ABSORB_BIAS",
    "GATE_WEIGHTS",
    "PERCEPTRON_COST",
    "PERCEPTRON_GRADIENTS",
    "PREDICT",
    "RECORDINGS",
    "SIGNED_LABELS",
    "TRAIN",
    "UPDATE",
    "WEIGHTED_SUM",
]
