"""The geometry of small charts, which a template writes out as SVG.

matplotlib would take longer to load and draw these than the whole analysis takes.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from surescreen.arrays import Floats

_RIGHT, _TOP, _BOTTOM = 12, 8, 36
_TITLE_WIDTH, _DIGIT_WIDTH = 24, 6
_MAX_DOTS = 1500


@dataclass(frozen=True)
class Axis:
    """A linear range, and the values to label in it."""

    title: str
    low: float
    high: float
    ticks: dict[float, str]

    def place(self, values: ArrayLike, start: int, end: int) -> Floats:
        """Turn values into pixels, from `start` at the low end to `end` at the high one."""
        shares = (np.asarray(values, float) - self.low) / (self.high - self.low)
        return np.round(start + (end - start) * shares.clip(0, 1), 1)


def linear_axis(title: str, values: ArrayLike, count: int = 4, margin: float = 0.04) -> Axis:
    """Span some values, with about `count` ticks at round numbers.

    >>> list(linear_axis("x", [0.03, 0.97]).ticks.values())
    ['0', '0.25', '0.5', '0.75', '1']
    """
    low, high = float(np.min(values)), float(np.max(values))
    pad = (high - low) * margin if high > low else max(abs(low) / 10, 0.5)
    low, high = low - pad, high + pad
    rough = (high - low) / count
    steps = 10.0 ** np.floor(np.log10(rough)) * np.array([1, 2, 2.5, 5, 10])
    step = steps[np.argmin(np.abs(np.log(steps / rough)))]
    ticks = np.arange(np.ceil(low / step), np.floor(high / step + 1e-9) + 1) * step + 0.0
    digits = int(np.clip(np.ceil(np.log10(max(abs(low), abs(high)) / step)) + 2, 5, 15))
    return Axis(title, low, high, {float(t): f"{t:.{digits}g}".replace("-", "−", 1) for t in ticks})


def rank_axis(title: str, most: int) -> Axis:
    """Span the base-10 logarithms of the ranks from 1 to `most`."""
    high = float(np.log10(max(most, 2)))
    factors = (1, 2, 5) if most < 1000 else (1,)
    ranks = [f * 10**power for power in range(int(high) + 1) for f in factors]
    ticks = {float(np.log10(rank)): f"{rank:,}" for rank in ranks if rank <= most}
    return Axis(title, -0.02 * high, 1.02 * high, ticks)


@dataclass(frozen=True)
class Chart:
    """Paths in pixels, each with the CSS classes that style it."""

    width: int
    height: int
    x: Axis
    y: Axis
    paths: list[tuple[str, str]] = field(default_factory=list)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom edges of the plotting area."""
        left = _TITLE_WIDTH + _DIGIT_WIDTH * max(map(len, ["0.5", *self.y.ticks.values()]))
        return left, _TOP, self.width - _RIGHT, self.height - _BOTTOM

    def across(self, values: ArrayLike) -> Floats:
        left, _, right, _ = self.box
        return self.x.place(values, left, right)

    def down(self, values: ArrayLike) -> Floats:
        _, top, _, bottom = self.box
        return self.y.place(values, bottom, top)

    def line(self, x: ArrayLike, y: ArrayLike, style: str) -> None:
        """Join points by straight lines."""
        self.paths.append(("M" + "L".join(self._points(x, y)), f"line {style}"))

    def steps(self, x: Floats, y: Floats, style: str) -> None:
        """Hold each value until the next point."""
        self.line(np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1], style)

    def dots(self, x: Floats, y: Floats, style: str) -> None:
        """Mark points, or an even choice of them if they are too many to tell apart."""
        every = len(x) // _MAX_DOTS + 1
        points = self._points(x[::every], y[::every])
        self.paths.append(("".join(f"M{point}h0" for point in points), f"dots {style}"))

    def _points(self, x: ArrayLike, y: ArrayLike) -> list[str]:
        pixels = np.column_stack([self.across(x), self.down(y)])
        moved = np.diff(pixels, axis=0, prepend=-1).any(axis=1)
        return [f"{across:g} {down:g}" for across, down in pixels[moved].tolist()]
