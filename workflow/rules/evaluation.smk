rule summary:
    """Give each cell of a study's tables an estimate, a standard error and a verdict."""
    input:
        ancient(plan.jobs.inputs("summary")),
    output:
        OUTPUTS["summary"],
    log:
        "logs/summary/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("summary"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB


rule cells:
    """Gather the cells of all studies."""
    localrule: True
    input:
        ancient(plan.cells.inputs),
    output:
        plan.cells.outputs,
    log:
        "logs/cells.log",
    params:
        python=interpreter,
        call=constant(plan.cells.call),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
