rule summary:
    """Give each cell of a study's tables an estimate, a standard error and a verdict."""
    input:
        ancient(plan.jobs.inputs("summary")),
    output:
        OUTPUTS["summary"],
    log:
        "logs/summary/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)
