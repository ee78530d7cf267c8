rule replicates:
    """Draw a block of one scenario's replicates, and run one set of methods on them."""
    input:
        ancient(plan.jobs.inputs("replicates")),
    output:
        OUTPUTS["replicates"],
    log:
        "logs/replicates/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)
