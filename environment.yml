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
  - python-calamine
  - pyyaml
  - rich
  - scikit-learn
  - scipy
  - threadpoolctl
  - typer>=0.19
  - webencodings
  - pip
  # conda-forge has no Snakemake; it comes from PyPI with the package's other requirements.
  - pip:
      - -e .
