title: Genes and survival in lymphoma
description: The library at work on real patients, with its default options.

methods:
  Cuts: {method: cuts, basis: ours, note: The default for censored times.}
  RCDCS:
    method: rcdcs
    basis: reconstructed
    note: The supplement to Yang, Yuan and Yin names this method without defining it.

cohorts:
  genes:
    title: Diffuse large B-cell lymphoma
    survset: DLBCL
    splits: 0
    description: >-
      Survival after chemotherapy, and gene expression from cDNA microarrays (Rosenwald et al.,
      2002), as distributed in the SurvSet package. The number in a gene's name is its column there.

figures:
  scores:
    kind: scores
    cohort: genes
    caption: The scores of all genes, in order. The dashed line is the cut-off.
