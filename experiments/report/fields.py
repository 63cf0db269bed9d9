"""Our figures against the numbers that stood beside the puzzles in the input, such as another program's rating."""

import pandas as pd
from matplotlib.axes import Axes

from .database import Results
from .page import BLUE, ORANGE, Page, plain_label

MOST_FIELDS_PLOTTED = 4
MOST_BINS = 20


def largest_group(rows: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    """The one with the most values in this column."""
    groups = sorted((group for _, group in rows.groupby(by)), key=lambda group: -int(group[column].count()))
    return groups[0] if groups else rows


def our_figures(page: Page, results: Results) -> dict[str, pd.Series]:
    """By puzzle, each for one rule set, which the page is told."""
    figures: dict[str, pd.Series] = {}
    best = largest_group(results.best, ["rules", "free"], "length").set_index("puzzle_id")
    if not best.empty:
        page.text(f"Lengths and bounds are the best known with rules {best.rules.iloc[0]}, free {best.free.iloc[0]}.")
        figures |= {"length": best.length.dropna(), "bound": best.lower_bound[best.status != "stuck"]}
    rated = largest_group(results.ratings, ["rules", "free", "scale"], "rating").set_index("puzzle_id")
    if not rated.empty:
        first = rated.iloc[0]
        page.text(f"Ratings are those with rules {first.rules}, free {first.free}, on the scale {first.scale}.")
        figures["rating"] = rated.rating.dropna()
    return figures


def draw_against_field(plot: Axes, pairs: pd.DataFrame, field: str, figure: str) -> None:
    """Equal pairs are one larger dot."""
    dots = pairs.groupby(["theirs", "ours"]).size().reset_index(name="puzzles")
    sizes = 16 + 200 * (dots.puzzles - 1) / max(10, dots.puzzles.max())
    plot.scatter(dots.theirs, dots.ours, s=sizes, alpha=0.5, color=BLUE, linewidths=0, label="puzzles")
    bins = pairs.theirs if pairs.theirs.nunique() <= MOST_BINS else pd.cut(pairs.theirs, MOST_BINS, labels=False)
    means = pairs.groupby(bins.to_numpy()).mean()
    plot.plot(means.theirs, means.ours, color=ORANGE, label="mean")
    name = plain_label(field[:30])
    plot.set(title=f"{figure.capitalize()} against {name}", xlabel=name, ylabel=figure)
    plot.locator_params(axis="y", integer=True)


def rank_correlation(pairs: pd.DataFrame) -> float:
    return float(pairs.corr(method="spearman").iloc[0, 1]) if len(pairs) > 2 else float("nan")


def add_fields(page: Page, results: Results) -> None:
    page.section("Against the input's own numbers")
    fields = [(name, rows.set_index("puzzle_id").number) for name, rows in results.fields.groupby("field")]
    fields = sorted((field for field in fields if field[1].nunique() > 1), key=lambda field: -len(field[1]))
    if not fields:
        page.text("No input had a number that differs between its puzzles, such as a CSV column or ED=8.3/1.2/1.2.")
        return
    figures = our_figures(page, results)
    pairs = {
        (field, figure): pd.DataFrame({"theirs": numbers, "ours": values}).dropna()
        for field, numbers in fields
        for figure, values in figures.items()
    }
    rows = [[field, figure, len(pair), rank_correlation(pair)] for (field, figure), pair in pairs.items()]
    page.table("Rank correlations", pd.DataFrame(rows, columns=["field", "our figure", "puzzles", "Spearman's ρ"]))
    if len(fields) > MOST_FIELDS_PLOTTED:
        page.text(f"The plots show the {MOST_FIELDS_PLOTTED} fields that the most puzzles have.")
    for field, _ in fields[:MOST_FIELDS_PLOTTED]:
        drawn = [figure for figure in figures if not pairs[field, figure].empty]
        with page.plots(len(drawn)) as plots:
            for plot, figure in zip(plots, drawn):
                draw_against_field(plot, pairs[field, figure], field, figure)
