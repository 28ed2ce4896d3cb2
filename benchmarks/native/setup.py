from Cython.Build import cythonize
from setuptools import Extension, setup

import trickcore

options = {"include_dirs": [trickcore.get_include()], "extra_compile_args": ["-O3", "-march=native"]}
modules = [Extension(name, [f"{name}.pyx"], **options) for name in ("compiled_moves", "plain_search")]
setup(
    ext_modules=cythonize(modules, quiet=True, compiler_directives={"language_level": 3, "cdivision": True})
)
