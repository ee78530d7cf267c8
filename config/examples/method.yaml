# yaml-language-server: $schema=../schema.json
# Your method against the published ones, on some of a paper's designs:
# snakemake --cores 2 --configfile config/examples/method.yaml
studies:
  mine:
    extends: zhong2016
    title: Rank correlation with the distance from the median
    only: {group: exampleS1, model: II}
    methods:
      Folded: {function: "folded.py:score"}
