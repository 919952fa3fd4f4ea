# conda env create -f environment.yml && conda activate first-neurons && autograder lab
name: first-neurons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - numpy>=2.0
  - pip
  - pip:
      - -e .[test]
