rule design:
    """Fix one scenario: its parameters, true set, solved constants and seed."""
    output:
        OUTPUTS["design"],
    log:
        "logs/design/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)
