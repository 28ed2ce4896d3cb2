"""Builds the Cython and C examples: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import trickcore

include = [trickcore.get_include()]
setup(
    ext_modules=[
        *cythonize(
            Extension("monte_carlo_cython", ["monte_carlo_cython.pyx"], include_dirs=include),
            build_dir="build",
        ),
        Extension("first_moves", ["first_moves.c"], include_dirs=include),
    ]
)
