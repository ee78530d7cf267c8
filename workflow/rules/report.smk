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


# The reports, the index and cells.csv, whose file names hold no key
for name, job in plan.fixed.items():

    rule:
        name:
            name
        localrule: True
        input:
            ancient(job.inputs),
        output:
            job.outputs,
        log:
            f"logs/{name}.log",
        params:
            python=interpreter,
            call=constant(job.call),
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
