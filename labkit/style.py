"""Colours that colour-blind readers can tell apart (Okabe and Ito), and the look of every figure."""

from typing import Any

BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY, GREY, INK = "#cc79a7", "#56b4e9", "#999999", "#222222"

# Figures keep their own white ground, so they read the same on a dark theme.
STYLE: Any = {
    "figure.facecolor": "white",
    "font.size": 10.5,
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]})",
    "lines.linewidth": 2,
    "legend.fontsize": 9.5,
    "legend.framealpha": 0.9,
}
