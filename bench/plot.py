"""Plots of the MovingAI results, as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT = 640, 360
LEFT, RIGHT, TOP, BOTTOM = 56, 530, 40, 310
# From Okabe and Ito's palette for colour-blind readers.
COLOURS = ["#0072b2", "#d55e00", "#009e73"]
SHORTEST = 0.001

# For costs: the height of an instance's line, and the ends of the axis.
LINE, AXIS_LEFT, AXIS_RIGHT = 22, 228, 610
# A bar for the bound, then a ring, a diamond and a cross. They stay apart where they overlap.
BOUND_MARK = "m0-7v14"
MARKS = ["m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0", "m-6 0l6-6 6 6-6 6z", "m-4-4l8 8m0-8l-8 8"]
# In percent. Anything less is drawn as this, since the axis is logarithmic.
LEAST_EXCESS = 0.01


@dataclass(frozen=True)
class Costs:
    """The sums of one instance."""

    label: str
    distances: int
    bound: int
    # By the name of each program that found a plan.
    plans: Mapping[str, int]

    def excess(self, cost: int) -> float:
        return max(100 * (cost / max(self.distances, 1) - 1), LEAST_EXCESS)


def proven_against_time(proofs: Mapping[str, Sequence[float]], total: int, limit: float) -> str:
    """One staircase for each program, from the seconds that each of its proofs took."""
    longest = max(limit, *(max(times, default=0) for times in proofs.values()))

    def x(seconds: float) -> float:
        share = math.log(max(seconds / SHORTEST, 1), longest / SHORTEST)
        return round(LEFT + share * (RIGHT - LEFT), 1)

    def y(count: int) -> float:
        return round(BOTTOM - count / total * (BOTTOM - TOP), 1)

    parts = [
        text(LEFT, TOP - 16, f"Instances proven optimal, of {total}", 'font-weight="bold"'),
        text((LEFT + RIGHT) / 2, HEIGHT - 10, "CPU time, one thread", 'text-anchor="middle"'),
    ]
    for count in sorted({round(total * third / 3) for third in range(4)}):
        parts.append(f'<path d="M{LEFT} {y(count)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y(count) + 4, str(count), 'text-anchor="end"'))
    for power in range(round(math.log10(SHORTEST)), math.floor(math.log10(longest)) + 1):
        seconds = 10.0**power
        label = f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"
        parts.append(f'<path d="M{x(seconds)} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        parts.append(text(x(seconds), BOTTOM + 18, label, 'text-anchor="middle"'))
    taken = -math.inf
    ranked = sorted(zip(proofs.items(), COLOURS, strict=False), key=lambda it: -len(it[0][1]))
    for (name, times), colour in ranked:
        steps = "".join(f"H{x(time)}V{y(count)}" for count, time in enumerate(sorted(times), 1))
        stroke = f'fill="none" stroke="{colour}" stroke-width="2"'
        parts.append(f'<path d="M{LEFT} {BOTTOM}{steps}H{RIGHT}" {stroke}/>')
        # Where two lines end close together, the second label moves down.
        taken = max(y(len(times)) + 4, taken + 16)
        parts.append(text(RIGHT + 8, taken, f"{name}: {len(times)}", f'fill="{colour}"'))
    return picture(parts, HEIGHT)


def costs_and_bounds(lines: Sequence[Costs], programs: Sequence[str]) -> str:
    """One line for each instance, shaded from our bound to the best plan."""
    most = max(line.excess(cost) for line in lines for cost in [line.bound, *line.plans.values()])
    decades = max(math.ceil(math.log10(most / LEAST_EXCESS)), 1)
    top, bottom = TOP + LINE, TOP + LINE * (len(lines) + 1)

    def x(excess: float) -> float:
        share = math.log10(excess / LEAST_EXCESS) / decades
        return round(AXIS_LEFT + share * (AXIS_RIGHT - AXIS_LEFT), 1)

    styles = dict(zip(programs, zip(MARKS, COLOURS, strict=True), strict=False))
    bound_style = (BOUND_MARK, COLOURS[0])
    title = "Sum of costs above the sum of distances; further left is a better plan"
    parts = [text(16, TOP - 16, title, 'font-weight="bold"')]
    for place, (name, style) in enumerate({"Our bound": bound_style, **styles}.items()):
        left = AXIS_LEFT + place * (AXIS_RIGHT - AXIS_LEFT) / 4
        parts += [
            mark(left, TOP + 6, *style),
            text(left + 12, TOP + 10, name, f'fill="{style[1]}"'),
        ]
    for excess in (LEAST_EXCESS * 10**decade for decade in range(decades + 1)):
        label = f"{'&#8804; ' * (excess == LEAST_EXCESS)}{excess:,g}%"
        parts.append(f'<path d="M{x(excess)} {top}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x(excess), bottom + 18, label, 'text-anchor="middle"'))
    for place, line in enumerate(lines):
        y = top + LINE * (place + 0.5)
        bound = x(line.excess(line.bound))
        plans = {name: x(line.excess(cost)) for name, cost in line.plans.items()}
        best = min(plans.values(), default=bound)
        parts.append(text(AXIS_LEFT - 14, y + 4, escape(line.label), 'text-anchor="end"'))
        parts.append(f'<path d="M{AXIS_LEFT} {y}H{AXIS_RIGHT}" stroke="#eee"/>')
        parts.append(f'<path d="M{bound} {y}H{best}" stroke="#bde" stroke-width="6"/>')
        parts.append(mark(bound, y, *bound_style))
        parts += [mark(plans[name], y, *styles[name]) for name in reversed(plans)]
    return picture(parts, bottom + 32)


def picture(parts: Sequence[str], height: int) -> str:
    head = f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="13"'
    paper = f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {head}>', paper, *parts, "</svg>\n"]
    )


def mark(x: float, y: float, shape: str, colour: str) -> str:
    return f'<path d="M{x:g} {y:g}{shape}" fill="none" stroke="{colour}" stroke-width="2"/>'


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{words}</text>'
