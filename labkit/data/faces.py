"""Animal faces drawn from a seed.

They are painted with numpy alone, so that every machine gets the same pixels.
"""

from functools import cache

import numpy as np

from labkit.data.pictures import SIDE, Pictures, Split

_CAT, _DOG, _BEAR, _RABBIT = range(4)
_COATS = np.array(
    [(200, 115, 45), (120, 80, 50), (115, 115, 120), (55, 50, 50), (165, 130, 85), (235, 225, 205)]
)
_COAT_SHARES = [0.2, 0.22, 0.18, 0.2, 0.14, 0.06]
_WARM = np.array([32, 0, -32])  # sums to 0, so a tint leaves no trace in the grey picture


@cache
def drawings() -> Pictures:
    """400 cats, and 200 each of dogs, bears and rabbits. Only shape tells them apart.

    One label in twenty is wrong, as in real collections. That gives a model something to overfit.
    """
    rng = np.random.RandomState(6)
    animals = _animals(rng, 1000)
    images = _draw(rng, animals, np.zeros(len(animals)))
    cats, others = (np.flatnonzero(kind)[-25:] for kind in (animals == _CAT, animals != _CAT))
    animals[cats], animals[others] = animals[others], animals[cats]
    return _labelled(images, animals)


@cache
def shortcut_drawings() -> Split:
    """Training, validation and test drawings in which the background's colour is a shortcut.

    In the first two every cat has a warm background, and every other animal a cool one. In the
    test set half of each class has each.
    """
    rng = np.random.RandomState(7)

    def part(m: int, gives_away: bool) -> Pictures:
        animals = _animals(rng, m)
        warm = animals == _CAT if gives_away else np.argsort(np.argsort(animals, stable=True)) % 2
        return _labelled(_draw(rng, animals, np.where(warm, 1, -1)), animals)

    return part(600, True), part(200, True), part(200, False)


def _animals(rng: np.random.RandomState, m: int) -> np.ndarray:
    return rng.permutation(np.resize([_CAT, _CAT, _DOG, _BEAR, _RABBIT], m))


def _labelled(images: np.ndarray, animals: np.ndarray) -> Pictures:
    Y = (animals[None] == _CAT) * 1.0
    images.flags.writeable = Y.flags.writeable = False  # they are cached
    return Pictures(images, Y, ("not cat", "cat"), "drawings")


def _draw(rng: np.random.RandomState, animals: np.ndarray, warmth: np.ndarray) -> np.ndarray:
    faces = [_face(rng, animal, warm) for animal, warm in zip(animals, warmth, strict=True)]
    return np.array(faces).round().clip(0, 255).astype(np.uint8)


class _Canvas:
    """Paints in the face's own coordinates: x from its midline, y upwards, 1 to the edge.

    x has no sign, so each shape appears on both sides.
    """

    def __init__(self, rng: np.random.RandomState, warmth: float) -> None:
        across, up = np.meshgrid(np.linspace(-1, 1, SIDE), np.linspace(1, -1, SIDE))
        slope, cast = rng.uniform(-12, 12, 2), rng.uniform(-1, 1, 3)
        light = rng.uniform(140, 195) + slope[0] * across + slope[1] * up
        self.pixels = light[..., None] + (8 * cast + warmth * _WARM if warmth else 35 * cast)
        tilt, self.size = rng.uniform(-0.25, 0.25), rng.uniform(0.85, 1.1)
        across, up = across - rng.uniform(-0.11, 0.11), up + 0.15 - rng.uniform(-0.11, 0.11)
        self.x = np.abs(across * np.cos(tilt) + up * np.sin(tilt)) / self.size
        self.y = (up * np.cos(tilt) - across * np.sin(tilt)) / self.size

    def _fill(self, depth: np.ndarray, colour: np.ndarray) -> None:
        """`depth` is the distance inside the shape. An edge fades over one pixel."""
        cover = (depth * self.size * SIDE / 2 + 0.5).clip(0, 1)
        self.pixels += cover[..., None] * (colour - self.pixels)

    def oval(self, x: float, y: float, wide: float, tall: float, colour: np.ndarray) -> None:
        reach = np.sqrt(((self.x - x) / wide) ** 2 + ((self.y - y) / tall) ** 2)
        self._fill((1 - reach) * min(wide, tall), colour)

    def triangle(self, corners: list[tuple[float, float]], colour: np.ndarray) -> None:
        """The corners go anticlockwise."""
        depths = [
            ((x1 - x0) * (self.y - y0) - (y1 - y0) * (self.x - x0)) / np.hypot(x1 - x0, y1 - y0)
            for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True)
        ]
        self._fill(np.min(depths, axis=0), colour)


def _face(rng: np.random.RandomState, animal: int, warmth: float) -> np.ndarray:
    canvas = _Canvas(rng, warmth)
    coat = _COATS[rng.choice(len(_COATS), p=_COAT_SHARES)] + rng.uniform(-15, 15, 3)
    pale, dark, ear = coat * 0.55 + 105, np.full(3, 20), rng.uniform(0.9, 1.1)
    if animal == _CAT:
        canvas.triangle([(0.08, 0.38), (0.56, 0.05), (0.6 * ear, 0.92 * ear)], coat)
    elif animal == _BEAR:
        canvas.oval(0.44, 0.38, 0.17 * ear, 0.17 * ear, coat)
    elif animal == _RABBIT:
        canvas.oval(0.18, 0.68, 0.12, 0.38 * ear, coat)
    canvas.oval(0, 0, rng.uniform(0.52, 0.6), rng.uniform(0.46, 0.54), coat)
    if animal == _DOG:
        canvas.oval(0.58, 0, 0.16, 0.38 * ear, coat * 0.7)
    canvas.oval(0, -0.2, rng.uniform(0.18, 0.26), 0.17, pale)
    canvas.oval(0, -0.13, 0.08, 0.055, dark)
    canvas.oval(0.23, 0.12, 0.105, 0.1, pale + 25)
    canvas.oval(0.23, 0.12, 0.055, 0.07, dark)
    return canvas.pixels + rng.normal(0, rng.uniform(4, 14), canvas.pixels.shape)
