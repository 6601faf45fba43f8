"""A bar chart of speed-ups as SVG."""

from html import escape

ROW, MARGIN = 32, 16
CHARACTER_WIDTH, VALUE_WIDTH = 8, 60
LONGEST_BAR, BAR_HEIGHT = 420, 20


def bar_chart(title: str, bars: list[tuple[str, float]]) -> str:
    """The background is drawn, so that the text can be read on a dark page too."""
    height = 2 * MARGIN + ROW * (len(bars) + 1)
    left = MARGIN + CHARACTER_WIDTH * max(len(label) for label, _ in bars)
    width = left + LONGEST_BAR + VALUE_WIDTH + MARGIN
    scale = LONGEST_BAR / max(value for _, value in bars)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
        ' font-family="sans-serif" font-size="14" fill="#1f2328">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="6" fill="#ffffff"/>',
        f'<text x="{MARGIN}" y="{MARGIN + 15}" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, value) in enumerate(bars, start=1):
        top = MARGIN + ROW * row
        length = value * scale
        lines += [
            f'<text x="{left - 10}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{left}" y="{top}" width="{length:.1f}" height="{BAR_HEIGHT}"'
            ' fill="#2f6fdb"/>',
            f'<text x="{left + length + 8:.1f}" y="{top + 15}">{value:,.0f}×</text>',
        ]
    return "\n".join([*lines, "</svg>", ""])
