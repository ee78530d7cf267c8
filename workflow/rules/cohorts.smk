rule cohort:
    """Screen and predict on the main split of a real cohort."""
    input:
        ancient(plan.jobs.inputs("cohort")),
    output:
        OUTPUTS["cohort"],
    log:
        "logs/cohort/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)


rule splits:
    """Repeat that on a block of further splits."""
    input:
        ancient(plan.jobs.inputs("splits")),
    output:
        OUTPUTS["splits"],
    log:
        "logs/splits/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)
