"""Say what was simulated, from the configuration that was run."""

from collections.abc import Sequence

from surescreen.report.cell_tables import level_label, span
from surescreen.report.document import Align, Entry, Item, Text, simple_table
from surescreen.study import covariates as laws
from surescreen.study.config import Study
from surescreen.study.design import Censoring, Design, Effects
from surescreen.study.formula import variables
from surescreen.study.results import Summary
from surescreen.study.scenarios import Scenario, cohorts_of, natural, resolve_methods

BASES = (
    "Stated: given in the supplement. Cited: taken from the source named. Reconstructed: inferred, "
    "because the main paper was not available. Calibrated: tuned to the printed numbers, so that "
    "agreement with them confirms nothing. Ours: not from the papers."
)
_DISTRIBUTIONS = {
    "normal": "N(0, 1)",
    "cauchy": "standard Cauchy",
    "exponential": "Exp(1)",
    "uniform": "U(0, 1)",
}


def describe(study: Study, scenarios: Sequence[Scenario], summary: Summary) -> list[Item]:
    """The designs, methods and further definitions of a study."""
    items: list[Item] = [*_designs(study, scenarios, summary), _methods(study, scenarios)]
    censored: list[list[Entry | str]] = [
        [scenario.name, f"{summary.censored[scenario.name]:.3f}", scenario.published_censoring]
        for scenario in scenarios
        if scenario.published_censoring and scenario.name in summary.censored
    ]
    if censored:
        headings: dict[str, Align] = {"Scenario": "left", "Ours": "right", "Published": "right"}
        items.append(simple_table(headings, censored, "The share of times that are censored."))
    if study.definitions:
        rows: list[list[Entry | str]] = [
            [entry.name, entry.text, _basis(entry.basis)] for entry in study.definitions
        ]
        columns: dict[str, Align] = {"Subject": "left", "Definition": "prose", "Basis": "left"}
        items.append(simple_table(columns, rows, "Further definitions."))
    marked = any(method.basis for method in study.methods.values())
    return items + [Text(BASES)] * bool(marked or study.definitions)


def _designs(study: Study, scenarios: Sequence[Scenario], summary: Summary) -> list[Item]:
    if not scenarios:
        return []
    groups: list[list[Entry | str]] = []
    varied = {key for levels in study.factors.values() for x in levels.values() for key in _set(x)}
    for name in dict.fromkeys(scenario.levels["group"] for scenario in scenarios):
        members = [scenario for scenario in scenarios if scenario.levels["group"] == name]
        group = study.scenarios[name]
        assert group is not None
        grid = [f"{factor}: {', '.join(levels)}" for factor, levels in sorted(group.grid.items())]
        grid += [
            "without " + ", ".join(f"{f} = {' or '.join(x)}" for f, x in sorted(entry.items()))
            for entry in group.exclude
        ]
        replicates = span(sorted(summary.replicates[scenario.name] for scenario in members))
        text = "; ".join([*grid, *_phrases(group, _set(group))])
        groups.append([name, text, str(len(members)), replicates])
        varied |= _set(group) | group.grid.keys()
    common = _phrases(study.design, (Design.model_fields.keys() - varied) | _set(study.design))
    items: list[Item] = [
        Text(
            "Each replicate draws new covariates x1, x2, ... and an independent error e; u is the "
            "index b1*x1 + b2*x2 + ... All methods see the same data."
            + (f" Unless said otherwise: {'; '.join(common)}." if common else "")
        ),
        simple_table(
            {"Group": "left", "Grid": "prose", "Scenarios": "right", "Replicates": "right"},
            groups,
            "Scenarios.",
        ),
    ]
    used = {pair for scenario in scenarios for pair in scenario.levels.items()}
    levels: list[list[Entry | str]] = [
        [factor, name, f"{'; '.join(_phrases(x, _set(x)))}. {x.note}", _basis(x.basis)]
        for factor in sorted(study.factors)
        for name, x in sorted(study.factors[factor].items(), key=lambda item: natural(item[0]))
        if (factor, name) in used
    ]
    columns: dict[str, Align] = {"Factor": "left", "Level": "left", "Definition": "prose"}
    return items + ([simple_table(columns | {"Basis": "left"}, levels, "Factors.")] * bool(levels))


def _methods(study: Study, scenarios: Sequence[Scenario]) -> Item:
    uses = [scenario.methods for scenario in scenarios]
    for cohort in cohorts_of(study).values():
        uses.append(resolve_methods(study, cohort.methods, "screening", "survival"))
    rows: list[list[Entry | str]] = []
    for label in sorted({label for use in uses for label in use}, key=natural):
        method = study.methods[label]
        # One entry, such as "auto", can stand for another method in another scenario.
        meanings = dict.fromkeys(use[label].summary for use in uses if label in use)
        summary = "By scenario: " * (len(meanings) > 1) + "; or ".join(meanings)
        form = ", in its published form" if method.published else ""
        form += "".join(f", {key} = {value}" for key, value in sorted(method.options.items()))
        if method.censoring != "km":
            named = ", ".join(f"x{column}" for column in method.censoring_covariates or ())
            form += f", with G estimated by {method.censoring}{f' on {named}' if named else ''}"
        form += f", then the {method.sufficient} procedure" if method.sufficient else ""
        text = f"{summary}{form}. {method.note}"
        rows.append([level_label(study, "method", label), text, _basis(method.basis)])
    return simple_table(
        {"Method": "left", "Definition": "prose", "Basis": "left"}, rows, "Methods."
    )


def _basis(basis: str | None) -> Entry:
    return Entry(basis or "", basis or "")


def _set(design: Design) -> set[str]:
    return design.model_fields_set & Design.model_fields.keys()


def _number(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _phrases(design: Design, keys: set[str]) -> list[str]:
    phrases = {
        "n": f"n = {design.n}",
        "p": f"p = {design.p}",
        "parameters": ", ".join(f"{k} = {v:g}" for k, v in sorted(design.parameters.items())),
        "covariates": _covariates(design.covariates),
        "coefficients": ", ".join(
            f"b{k} = {_number(value)}" for k, value in sorted(design.coefficients.items())
        ),
        "effects": _effects(design.effects) if design.effects else "",
        "response": f"y = {design.response}",
        "classes": "the values of y are class labels" * design.classes,
        "error": f"e is {_distribution(design.error)}",
        "r2": f"e is scaled so that R² = {_number(design.r2)}" if design.r2 else "",
        "censoring": _censoring(design.censoring) if design.censoring else "",
        "permuted": "the outcomes are shuffled among the samples" * design.permuted,
        "size": f"a screen keeps {design.size or 'floor(n / log(n))'} features"
        * (design.task == "screening"),
        "test_size": f"predictions are judged on {design.test_size} new samples"
        * (design.task == "prediction"),
    }
    return [phrase for key, phrase in phrases.items() if key in keys and phrase]


def _distribution(name: str) -> str:
    if name.startswith("t"):
        return f"t with {name[1:]} degrees of freedom"
    return _DISTRIBUTIONS.get(name, f"standard {name}")


def _effects(effects: Effects) -> str:
    column = "j" if effects.every == 1 else f"1 + {effects.every}(j - 1)"
    random = ", with z ~ N(0, 1) and a random sign s" * bool({"z", "s"} & variables(effects.value))
    return (
        f"column {column} has the coefficient {effects.value} for j up to {effects.count}{random}"
    )


def _covariates(law: laws.Covariates) -> str:
    df, rho = getattr(law, "df", None), _number(getattr(law, "rho", 0))
    kind = f"multivariate t covariates ({_number(df)} df)" if df else "normal covariates"
    match law:
        case laws.Independent():
            return f"independent {_distribution(law.distribution)} covariates"
        case laws.Autoregressive():
            return f"{kind}, j and k with correlation {rho}**|j - k|"
        case laws.Compound():
            return f"{kind}, any two with correlation {rho}"
        case laws.Blocks():
            return f"{kind} with correlation {rho} within blocks of {law.size}"
        case laws.Hub():
            return f"{kind} with correlation {rho}, and sqrt({rho}) with x{law.column}"
        case laws.Proxies():
            return (
                f"{kind}, xj = (Zj + Wj) / sqrt(2) for j up to {law.count}, "
                f"and else (Zj + Z1 + ... + Z{law.count}) / 2"
            )
        case laws.Genotypes():
            return f"genotypes with allele frequency {_number(law.frequency)} and linkage {rho}"
        case laws.Real():
            return f"standardised rows and columns drawn from {law.survset or law.file}"


def _censoring(law: Censoring) -> str:
    scaled = f", scaled to censor a share of {_number(law.rate)}" if law.rate else ""
    return f"censored at {law.time}, where c is {_distribution(law.distribution)}{scaled}"
