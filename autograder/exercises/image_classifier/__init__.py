"""Chapter 6. Every Exercise that is visible here belongs to the chapter."""

from .judging import CHOOSE_RATE, EVALUATE
from .penalty import PENALISED_COST, PENALISED_GRADIENTS
from .pixels import FLATTEN, STANDARDISE, TO_GREY
from .recordings import RECORDINGS
from .training import EPOCH, FIT

__all__ = [
    "CHOOSE_RATE",
    "EPOCH",
    "EVALUATE",
    "FIT",
    "FLATTEN",
    "PENALISED_COST",
    "PENALISED_GRADIENTS",
    "RECORDINGS",
    "STANDARDISE",
    "TO_GREY",
]
