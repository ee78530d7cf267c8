# micromamba create -f environment.yml, from the project's folder.
name: surescreen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - filelock
  - jinja2
  - lifelines>=0.30.3
  - matplotlib-base
  - numba
  - numpy>=2
  - pandas
  - pyarrow
  - pydantic>=2.8
  - pyyaml
  - rich
  - scikit-learn
  - scipy
  - threadpoolctl
  - webencodings
  - pip
  # Snakemake, which conda-forge lacks, comes from PyPI with the package's other requirements.
  - pip:
      - -e .
