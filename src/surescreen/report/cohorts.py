"""The part of a report that is about real patients."""

from collections.abc import Mapping
from statistics import fmean

from surescreen.arrays import listing
from surescreen.report.cell_tables import level_label
from surescreen.report.document import Entry, Heading, Item, Panel, Row, Table, Text, simple_table
from surescreen.study.config import Cohort, Study
from surescreen.study.results import PERTURBATIONS, RANDOM, Cell, CohortResult, CohortSummary
from surescreen.study.scenarios import choose_methods

Cells = Mapping[tuple[str, str], Cell]

HONEST = (
    "Honest protocol: the scaling, the screen, the Cox model and the cut between the risk groups "
    "are all learnt on the training patients, and judged on the test patients."
)
IN_SAMPLE = (
    "The supplement's protocol, as inferred from its numbers: the features are screened on the "
    "training patients, but the Cox model is fitted on the test patients and judged on those same "
    "patients."
)
_PRINTED = {
    "C": "C",
    "C_se": "SE",
    "C_lower": "Lower",
    "C_upper": "Upper",
    "logrank_p": "Log-rank p",
}


def cohort_items(study: Study, cohort: Cohort, summary: CohortSummary, ranks: str) -> list[Item]:
    """The features that each method keeps, and how well they predict. `ranks` names a file."""
    methods = choose_methods(study, cohort.methods)
    labels = {method: level_label(study, "method", method) for method in methods}
    if summary.result is None:
        return _not_regenerated(cohort, summary.published_genes, labels)
    result, cells = summary.result, {(cell.method, cell.metric): cell for cell in summary.cells}
    items: list[Item] = [Text(f"{_size(result)} {cohort.description}")]
    for method, error in result.errors.items():
        items.append(Text(f"{labels.pop(method)} failed on the main split. {error}", "notice"))
    items.append(_genes(cohort, summary, labels, cells, ranks))
    if "in_sample" in result.predictions:
        items.append(_in_sample(cohort, labels, cells))
    if result.predictions:
        items += [_protocols(cohort, result, labels, cells), *_meaning(labels, cells)]
    return items


def _size(result: CohortResult) -> str:
    text = (
        f"{result.patients} patients, of whom {result.events} "
        f"({result.events / result.patients:.1%}) had the event, and {result.features} features."
    )
    if tested := len(result.test_time):
        text += f" The main split trains on {result.patients - tested} and tests on {tested}."
    return text + (f" Left out: {listing(result.left_out, 20)}." if result.left_out else "")


def _numbers(columns: list[int]) -> str:
    return ", ".join(map(str, columns))


def _name(table: object) -> str:
    return f"Table {getattr(table, 'table', '')}" if table else ""


def _not_regenerated(
    cohort: Cohort, genes: Mapping[str, list[int]], labels: Mapping[str, str]
) -> list[Item]:
    notice = Text(
        f"Not regenerated: this cohort's data are not included. {cohort.supply}", "notice"
    )
    rows: list[list[Entry | str]] = [[labels.get(k, k), _numbers(v)] for k, v in genes.items()]
    caption = "As published, not regenerated: the columns that each method keeps."
    table = simple_table(
        {"Method": "left", "Genes": "prose"}, rows, caption, name=_name(cohort.genes)
    )
    return [Text(cohort.description), notice, *[table] * bool(rows)]


def _genes(
    cohort: Cohort, summary: CohortSummary, labels: Mapping[str, str], cells: Cells, ranks: str
) -> Table:
    assert summary.result is not None
    kept, published = summary.result.kept, summary.published_genes
    patients = "the training patients" if cohort.is_split else "all patients"
    caption = f"The features that each method keeps from {patients}, best first."
    notes = [
        "A ranking is no test of significance: a screen keeps this many features whether or not "
        "any matters." + (f" All ranks are in {ranks}." if ranks else "")
    ]
    rows: list[list[Entry | str]] = []
    if not published:
        rows = [[label, ", ".join(kept[method].names)] for method, label in labels.items()]
        columns = {"Method": "left", "Features": "prose"}
        return simple_table(columns, rows, caption, notes, _name(cohort.genes))  # type: ignore[arg-type]
    for method, label in labels.items():
        ours, theirs = kept[method].columns, published.get(method, [])
        text = ", ".join(f"{k}{'*' * (bool(theirs) and k not in theirs)}" for k in ours)
        if missed := [column for column in theirs if column not in ours]:
            text += f". Published instead: {_numbers(missed)}"
        rows.append([label, _entry(cells.get((method, "shared")), 0), text])
    notes.insert(0, "Shared counts the published genes that we keep too; a * marks our others.")
    columns = {"Method": "left", "Shared": "right", "Genes, by column": "prose"}
    return simple_table(columns, rows, caption, notes, _name(cohort.genes))  # type: ignore[arg-type]


def _entry(cell: Cell | None, decimals: int | None = 3) -> Entry:
    """With no `decimals`, show three significant digits."""
    if cell is None:
        return Entry("")
    if cell.value is None:
        return Entry("undefined", cell.verdict, cell.published or "")
    text = f"{cell.value:.3g}" if decimals is None else f"{cell.value:.{decimals}f}"
    detail = f"Ours {cell.value:.5g}."
    if cell.published:
        detail += f" Chance and rounding allow a gap of {cell.tolerance:.2g}: {cell.verdict}."
    return Entry(text, cell.verdict, cell.published or "", detail=detail)


def _in_sample(cohort: Cohort, labels: Mapping[str, str], cells: Cells) -> Table:
    rows: list[list[Entry | str]] = [
        [label, *(_entry(cells[method, m], None if m == "logrank_p" else 3) for m in _PRINTED)]
        for method, label in labels.items()
    ]
    note = (
        f"The standard error is from {PERTURBATIONS} perturbations of the pairs, the censoring "
        "curve and the Cox coefficients, and the bounds are C ± 1.96 SE. The risk groups are cut "
        "at the mean risk (reconstructed). C and p involve no chance, so they agree only if they "
        "round to the printed number."
    )
    columns = {"Method": "left"} | dict.fromkeys(_PRINTED.values(), "right")
    return simple_table(columns, rows, IN_SAMPLE, [note], _name(cohort.prediction))  # type: ignore[arg-type]


def _protocols(
    cohort: Cohort, result: CohortResult, labels: Mapping[str, str], cells: Cells
) -> Table:
    def error(cell: Cell | None) -> Entry:
        return Entry("" if cell is None or cell.se is None else f"{cell.se:.3f}")

    rows = []
    for method, label in (dict(labels) | {RANDOM: "Random features"}).items():
        fitted, honest, p, repeated = (
            cells.get((method, metric)) for metric in ("C", "honest_C", "honest_p", "splits_C")
        )
        entries = [Entry(_entry(fitted).text)] * cohort.in_sample
        entries += [_entry(honest), error(honest), _entry(p, None)]
        if cohort.splits and repeated:
            entries += [_entry(repeated), error(repeated), Entry(str(repeated.failed))]
        rows += [Row([Entry(label), *entries], method == RANDOM)] if honest else []
    groups = {"Supplement's": ["C"]} if cohort.in_sample else {}
    groups["Honest, main split"] = ["C", "SE", "Log-rank p"]
    if cohort.splits:
        groups[f"Honest, {cohort.splits} further splits"] = ["Mean C", "SE", "Undefined"]
    titles = ["Method", *(title for group in groups.values() for title in group)]
    top = [Heading(""), *(Heading(name, len(group)) for name, group in groups.items())]
    notes = [
        "Random features are drawn anew for each further split, and the row shows their means. "
        "The error of a mean over splits covers the choice of split, not that of the patients. A "
        "split is undefined if its test patients have no comparable pair, or a screen or fit fails."
    ] * bool(cohort.splits)
    for protocol, predictions in result.predictions.items():
        for method, fit in predictions.items():
            where = f"{labels[method]}, {protocol.replace('_', ' ')}"
            notes += [f"{where}: {fit.undefined}."] * bool(fit.undefined)
            notes += [f"{where}: dropped as redundant, {listing(fit.dropped)}."] * bool(fit.dropped)
    name = "" if cohort.in_sample else _name(cohort.prediction)
    header = [top, [Heading(title) for title in titles]]
    align = ["left", *["right"] * (len(titles) - 1)]
    dividers = frozenset(k for k, title in enumerate(titles) if k > 1 and title.endswith("C"))
    return Table(header, align, [Panel("", rows)], name, f"Uno's C. {HONEST}", notes, dividers)  # type: ignore[arg-type]


def _meaning(labels: Mapping[str, str], cells: Cells) -> list[Item]:
    def means(metric: str) -> tuple[float, float] | None:
        found = {k[0]: c.value for k, c in cells.items() if k[1] == metric and c.value is not None}
        ours = [value for method, value in found.items() if method in labels]
        return (fmean(ours), found[RANDOM]) if ours and RANDOM in found else None

    fitted, honest = means("C"), means("splits_C")
    text = ""
    if fitted:
        text = (
            f"By the supplement's protocol the screened features reach a mean C of "
            f"{fitted[0]:.2f}, and as many random features reach {fitted[1]:.2f}. What random "
            "features gain over 0.5 there is mostly the overfitting of many coefficients to few "
            "patients, and says nothing of the screeners. "
        )
    if honest:
        text += (
            f"On patients that the model has not seen, the screened features reach {honest[0]:.2f} "
            f"and random ones {honest[1]:.2f}. That is what to expect for a new patient; 0.5 is a "
            "coin toss."
        )
    return [Text(text, "notice")] if text else []
