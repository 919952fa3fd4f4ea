"""Chapter 7. Every Exercise that is visible here belongs to the chapter."""

from .backward import BACKWARD_PASS, LAYER_BACKWARD, SOFTMAX_OUTPUT
from .by_hand import JOIN_DOTS, XOR_NETWORK
from .layers import COLLAPSE, FORWARD_PASS, LAYER_SHAPES
from .runs import RECORDINGS
from .training import TRAIN_NETWORK

__all__ = [
    "BACKWARD_PASS",
    "COLLAPSE",
    "FORWARD_PASS",
    "JOIN_DOTS",
    "LAYER_BACKWARD",
    "LAYER_SHAPES",
    "RECORDINGS",
    "SOFTMAX_OUTPUT",
    "TRAIN_NETWORK",
    "XOR_NETWORK",
]
