"""Regenerate the studies' tables and figures. See docs/reproducing.md."""


include: "workflow/rules/common.smk"


rule all:
    """Every study's report, the index and cells.csv."""
    default_target: True
    localrule: True
    input:
        plan.outputs,


rule pdf:
    """The reports as PDF; needs pdflatex."""
    localrule: True
    input:
        expand("reports/{study}.pdf", study=plan.wanted),


rule reference:
    """The reports of the stored full run, in reports/reference/, without simulating."""
    localrule: True
    input:
        plan.reference_outputs,


for study in plan.studies:

    rule:
        name:
            study
        localrule: True
        input:
            plan.outputs,


include: "workflow/rules/designs.smk"
include: "workflow/rules/replicates.smk"
include: "workflow/rules/cohorts.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"
