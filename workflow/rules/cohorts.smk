rule cohort:
    """Screen and predict on the main split of a real cohort."""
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


rule splits:
    """Repeat that on a block of further splits."""
    input:
        ancient(plan.jobs.inputs("splits")),
    output:
        OUTPUTS["splits"],
    log:
        "logs/splits/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("splits"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
