rule replicates:
    """Draw a block of one scenario's replicates, and run one set of methods on them."""
    input:
        ancient(plan.jobs.inputs("replicates")),
    output:
        OUTPUTS["replicates"],
    log:
        "logs/replicates/{name}.log",
    params:
        python=interpreter,
        call=plan.jobs.call("replicates"),
    conda:
        ENVIRONMENT
    shell:
        RUN_JOB
