rule figure:
    """Draw one figure, as SVG and PDF."""
    input:
        ancient(plan.jobs.inputs("figure")),
    output:
        OUTPUTS["figure"],
    log:
        "logs/figure/{name}.log",
    run:
        workers.run(plan.jobs[rule, wildcards.name], log[0], threads)


# The reports, the index and cells.csv, whose file names hold no key
for name, job in plan.fixed.items():

    rule:
        name:
            name
        localrule: True
        input:
            ancient(job.inputs),
        output:
            job.outputs,
        log:
            f"logs/{name}.log",
        run:
            workers.run(plan.fixed[rule], log[0], threads)


rule typeset:
    """Compile one study's LaTeX report."""
    localrule: True
    input:
        report_files,
    output:
        "reports/{study,[^/]+}.pdf",
    log:
        "logs/typeset/{study}.log",
    run:
        workers.run(Job(list(input), list(output), TYPESET), log[0])
