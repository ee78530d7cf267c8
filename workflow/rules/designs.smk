rule design:
    """Fix one scenario: its parameters, true set, solved constants and seed."""
    output:
        OUTPUTS["design"],
    log:
        "logs/design/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("design"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
