rule figure:
    """Draw one figure, as SVG and PDF."""
    input:
        ancient(plan.jobs.inputs("figure")),
    output:
        OUTPUTS["figure"],
    log:
        "logs/figure/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("figure"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB


for study, study_plan in plan.studies.items():

    rule:
        name:
            f"report.{study}"
        localrule: True
        input:
            ancient(study_plan.report.inputs),
        output:
            study_plan.report.outputs,
        log:
            f"logs/report/{study}.log",
        params:
            python=interpreter,
            call=constant(study_plan.report.call),
        conda:
            ENVIRONMENT
        shell:
            RUN_JOB


rule index:
    """The page that answers: does it reproduce?"""
    localrule: True
    input:
        ancient(plan.index.inputs),
    output:
        plan.index.outputs,
    log:
        "logs/index.log",
    params:
        python=interpreter,
        call=constant(plan.index.call),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB


rule typeset:
    """Compile one study's LaTeX report."""
    localrule: True
    input:
        report_files,
    output:
        "reports/{study,[^/]+}.pdf",
    log:
        "logs/typeset/{study}.log",
    params:
        python=interpreter,
        call=constant('{"function": "surescreen.report.pdf:typeset", "settings": {}}'),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
