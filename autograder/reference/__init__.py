"""The solutions, one module a chapter. Each is written once, here."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
