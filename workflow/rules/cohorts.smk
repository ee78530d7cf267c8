rule cohort:
    """Analyse a real cohort."""
    input:
        ancient(plan.jobs.inputs("cohort")),
    output:
        OUTPUTS["cohort"],
    log:
        "logs/cohort/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("cohort"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
