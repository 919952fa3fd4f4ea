"""Labelled pictures of one size, whether drawn or read from a folder."""

from dataclasses import dataclass, replace

import numpy as np

SIDE = 32
FEWEST = 5  # of a class: one each for validation and test, and three to train on


@dataclass(frozen=True, repr=False, eq=False)
class Pictures:
    images: np.ndarray  # (m, u, v, 3) in uint8
    Y: np.ndarray  # (1, m) of 0.0 and 1.0
    names: tuple[str, str]  # of label 0 and of label 1
    kind: str  # "drawings" or "pictures"
    skipped: tuple[str, ...] = ()  # the files that were left out, each with its reason

    def __len__(self) -> int:
        return len(self.images)

    def __repr__(self) -> str:
        ones, (_, u, v, _) = int(self.Y.sum()), self.images.shape
        lines = [
            f"{len(self):,} {self.kind} of {u} × {v} pixels: {ones:,} {self.names[1]} (label 1) "
            f"and {len(self) - ones:,} {self.names[0]} (label 0).",
            *(f"Left out {each}" for each in self.skipped[:5]),
        ]
        if len(self.skipped) > 5:
            lines.append(f"… and {len(self.skipped) - 5:,} more, listed in `.skipped`.")
        return "\n".join(lines)

    def take(self, chosen: np.ndarray) -> "Pictures":
        return replace(self, images=self.images[chosen], Y=self.Y[:, chosen], skipped=())

    def split(self) -> "Split":
        """Three fifths, a fifth and a fifth of each class, chosen at random but always alike."""
        rng, fifth = np.random.RandomState(0), np.empty(len(self), int)
        for members in (self.Y[0] == 0, self.Y[0] == 1):
            fifth[members] = rng.permutation(members.sum()) % 5
        train, validation, test = (
            self.take(rng.permutation(np.flatnonzero(chosen)))
            for chosen in (fifth < 3, fifth == 3, fifth == 4)
        )
        return train, validation, test


Split = tuple[Pictures, Pictures, Pictures]  # training, validation, test
