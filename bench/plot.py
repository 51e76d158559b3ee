"""A plot of instances proven against time, as SVG."""

import math
from collections.abc import Mapping, Sequence

WIDTH, HEIGHT = 640, 360
LEFT, RIGHT, TOP, BOTTOM = 56, 530, 40, 310
# From Okabe and Ito's palette for colour-blind readers.
COLOURS = ["#0072b2", "#d55e00"]
SHORTEST = 0.001


def proven_against_time(proofs: Mapping[str, Sequence[float]], total: int, limit: float) -> str:
    """One staircase for each program, from the seconds that each of its proofs took."""
    longest = max(limit, *(max(times, default=0) for times in proofs.values()))

    def x(seconds: float) -> float:
        share = math.log(max(seconds / SHORTEST, 1), longest / SHORTEST)
        return round(LEFT + share * (RIGHT - LEFT), 1)

    def y(count: int) -> float:
        return round(BOTTOM - count / total * (BOTTOM - TOP), 1)

    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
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
    head = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {head}>', *parts, "</svg>\n"])


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{words}</text>'
