"""What the charts share, and the timeline."""

from datetime import date, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta
from nicegui import ui

from kbuild.records.rows import Rows
from kbuild.web.markup import PALETTE, card
from kbuild.web.site import go

# Drawn as SVG, a chart takes its colours from the style sheet, and so follows light and dark.
INK, MUTED, LINE, PAPER = (f"var(--{name})" for name in ("ink", "muted", "line", "paper"))
# A string from a formatter would be markup.
TOOLTIP = {
    ":formatter": "p => p.data.tip ? Object.assign(document.createElement('div'), {textContent: p.data.tip}) : ''",
    "className": "tip",
    "confine": True,
}
_PERIODS = {
    "day": (relativedelta(days=1), "%d %b %Y"),
    "week": (relativedelta(weeks=1), "%d %b %Y"),
    "month": (relativedelta(months=1), "%b %Y"),
    "quarter": (relativedelta(months=3), "%b %Y"),
    "year": (relativedelta(years=1), "%Y"),
}


def chart(options: dict[str, Any], description: str, height: str) -> ui.echart:
    drawn = ui.echart({"animation": False, "textStyle": {"fontFamily": "Roboto"}, **options}, renderer="svg")
    drawn.props.update({"role": "img", "aria-label": description})
    return drawn.style(f"height: {height}")


def timeline(title: str, rows: Rows, columns: tuple[str, ...], query: str, **parameters: Any) -> None:
    """Bars of `columns` by period. A click on one lists `query` for that period."""
    if not rows:
        return
    unit, by_start = rows[0]["unit"], {row["period"]: row for row in rows}
    step, spelling = _PERIODS[unit]
    starts: list[date] = [rows[0]["period"]]
    while starts[-1] < rows[-1]["period"]:
        starts.append(starts[-1] + step)
    labels = [start.strftime(spelling).lstrip("0") for start in starts]
    series = [
        {
            "type": "bar",
            "name": column,
            "color": fill,
            "barMaxWidth": 28,
            "barGap": 0,
            "data": [
                {"value": (count := by_start.get(start, {}).get(column, 0)), "tip": f"{label}: {count:,} {column}"}
                for start, label in zip(starts, labels, strict=True)
            ],
        }
        for column, fill in zip(columns, PALETTE, strict=False)
    ]
    text = {"color": MUTED, "fontSize": 11}
    options = {
        "grid": {"left": 0, "right": 8, "top": 28, "bottom": 26},
        "legend": {"top": 0, "right": 0, "itemWidth": 10, "itemHeight": 10, "textStyle": text},
        "xAxis": {"data": labels, "axisLabel": text, "axisLine": {"lineStyle": {"color": LINE}}},
        "yAxis": {"minInterval": 1, "splitNumber": 3, "axisLabel": text, "splitLine": {"lineStyle": {"color": LINE}}},
        "tooltip": TOOLTIP,
        "series": series,
    }

    def open_period(number: int) -> None:
        go("list", query, **parameters, since=starts[number], until=starts[number] + step - timedelta(days=1))

    with card(f"{title} by {unit}"):
        drawn = chart(options, f"{title} from {labels[0]} to {labels[-1]}", "11rem")
        drawn.on_point_click(lambda event: open_period(event.data_index))
