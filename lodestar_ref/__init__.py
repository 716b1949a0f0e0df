"""scikit-learn's algorithms as plain code, ties and last bits included. A folder holds a family.

`__init__.pyi` lists the exports. Each loads on first use, because an estimator imports scikit-learn.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
