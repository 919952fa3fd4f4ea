"""Chapter 3. Every Exercise that is visible here belongs to the chapter."""

from .convexity import CURVATURE, HIDDEN_SADDLE, VIOLATING_CHORD
from .predictions import LOG_LIKELIHOOD_AND_COST, LOG_LOSS, SIGNED_LOG_LOSS, SQUARED_LOSS
from .recordings import RECORDINGS
from .scores import CROSS_ENTROPY, LOG_LOSS_FROM_SCORES

__all__ = [
    "CROSS_ENTROPY",
    "CURVATURE",
    "HIDDEN_SADDLE",
    "LOG_LIKELIHOOD_AND_COST",
    "LOG_LOSS",
    "LOG_LOSS_FROM_SCORES",
    "RECORDINGS",
    "SIGNED_LOG_LOSS",
    "SQUARED_LOSS",
    "VIOLATING_CHORD",
]
