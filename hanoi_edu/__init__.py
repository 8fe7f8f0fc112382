"""The helper package of the hanoi-edu course.

__init__.pyi lists the public names. Each loads on first use, so the solvers need no Jupyter.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
