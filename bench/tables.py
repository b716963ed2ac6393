"""Markdown tables."""

import math
from collections.abc import Sequence

Row = Sequence[str]

TARGET_HEADINGS = ["Measure", "Fluidview", "Target", "Result"]


def table(title: str, headings: Row, rows: Sequence[Row]) -> str:
    if not rows:
        return ""
    lines = ["| " + " | ".join(row) + " |" for row in (headings, ["---"] * len(headings), *rows)]
    return f"### {title}\n\n" + "\n".join(lines) + "\n\n"


def figure(value: float) -> str:
    """Three significant digits, and no exponent."""
    decimals = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{min(3, max(0, decimals))}f}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
