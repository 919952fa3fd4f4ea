"""All that students import. It holds no answers and needs no nbgrader."""

from labkit.checker import Checker

__all__ = ["Checker"]
