name: hanoi-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13.4
  - ipywidgets>=8.1.7
  - jinja2>=3.1.6
  - jupyterlab>=4.4.10,<5
  - lazy-loader>=0.4
  - matplotlib-base>=3.9.4
  - mistune>=3.1.3
  - nbclient>=0.10.2
  - nbconvert-core>=7.16.6
  - pygments>=2.19.1
  - pip
  - pip:
      - .
