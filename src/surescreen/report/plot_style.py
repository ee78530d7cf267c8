"""What all figures have in common."""

from typing import Any

BLUE, ORANGE, GREY, GREEN = "#1f5f99", "#c2410c", "#6b7280", "#2f7d4f"
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # a label with dollar signs is text
    "svg.hashsalt": "surescreen",  # the same figure gives the same bytes
    "pdf.fonttype": 42,
}
