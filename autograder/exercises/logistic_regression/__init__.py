"""Chapter 5. Every Exercise that is visible here belongs to the chapter."""

from .descent import CHOOSE_RATES, RECORDINGS, TRAIN
from .gradients import GRADIENTS, GRADIENTS_LOOP, GRADIENTS_ONE_LOOP
from .model import COST, FORWARD, PREDICT

__all__ = [
    "CHOOSE_RATES",
    "COST",
    "FORWARD",
    "GRADIENTS",
    "GRADIENTS_LOOP",
    "GRADIENTS_ONE_LOOP",
    "PREDICT",
    "RECORDINGS",
    "TRAIN",
]
