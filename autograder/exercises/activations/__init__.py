"""Chapter 2. Every Exercise that is visible here belongs to the chapter."""

from .layers import LAYER, SOFTMAX
from .recordings import RECORDINGS
from .slopes import KINKED_SLOPES, SMOOTH_SLOPES
from .smooth import SIGMOID, TANH
from .straight import HARD_TANH, IDENTITY_AND_SIGN, RELU

__all__ = [
    "HARD_TANH",
    "IDENTITY_AND_SIGN",
    "KINKED_SLOPES",
    "LAYER",
    "RECORDINGS",
    "RELU",
    "SIGMOID",
    "SMOOTH_SLOPES",
    "SOFTMAX",
    "TANH",
]
