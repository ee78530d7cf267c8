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
