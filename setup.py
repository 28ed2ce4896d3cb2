"""Builds the Cython modules. The package's metadata is in pyproject.toml."""

import gc
import multiprocessing
import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
ENGINE = SOURCE / "trickcore" / "_engine"
INCLUDE = SOURCE / "trickcore" / "include"
KERNELS = ENGINE / "simulate" / "kernels"
KERNEL_INTERFACE = ["kernels.h", "network.h", "tables.h", "quick_tables.h", "dice.h"]
C_SOURCES = {"trickcore._engine.simulate.dispatch": sorted(KERNELS.glob("*.c"))}
SELDOM_RUN = {
    "rules._compiler",
    "solver._driver",
    "ai._kernel_tables",
    "ai._quick",
    "_engine.players.quick.tables",
    "ai._row_names",
    "ai._advising",
    "_engine.players.search.advised_lookahead",
    "_engine.players.search.beliefs",
    "ai._players",
    "ai._searcher",
    "batch.core",
    "batch._episodes",
    "view._narration",
    "view._showing",
    "view._assuming",
    "view._following",
    "batch._parts",
    "_plumbing.threads",
    "batch._sources",
    "batch._asking",
    "training._self_play",
    "_engine.rules.limits",
    "_engine.simulate.kernel_rules",
    "_engine.network.encoding",
    "_engine.players.search.calibration",
}

# Set here because an inline .pxd function ignores the directives of the file that cimports it.
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": False,
    "cdivision": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "emit_code_comments": False,
    "wraparound": False,
}


def extension(pyx: Path) -> Extension:
    name = ".".join(pyx.relative_to(SOURCE).with_suffix("").parts)
    c_sources = C_SOURCES.get(name, [])
    headers = [*ENGINE.glob("*/*.h"), *INCLUDE.glob("*.h"), *(KERNELS / name for name in KERNEL_INTERFACE)]
    if c_sources:
        headers += KERNELS.glob("*.h")
    plain = os.environ.get("TRICKCORE_PLAIN_C") == "1"
    return Extension(
        name,
        [path.as_posix() for path in (pyx, *c_sources)],
        depends=sorted({path.as_posix() for path in headers}),
        include_dirs=[ENGINE.as_posix(), INCLUDE.as_posix()],
        define_macros=[("TRICKCORE_PLAIN_C", "1")] if plain else [],
    )


def optimisation(name: str) -> str:
    """Each level takes longer to compile, and only the loops in C gain from the highest."""
    part = name.removeprefix("trickcore.")
    if part in SELDOM_RUN:
        return "-O1"
    return "-O3" if part.startswith(("_engine.", "batch._stepping", "batch._frame", "simulation.")) else "-O2"


class BuildCython(build_ext):
    """Translates only when building, so that an sdist holds no generated C."""

    def run(self) -> None:
        from Cython.Build import cythonize

        if self.editable_mode or self.inplace:
            # pip would build in a new temporary folder, and so compile everything on every install.
            self.build_temp, self.build_lib = "build/editable/objects", "build/editable/modules"
        self.parallel = self.parallel or os.cpu_count()
        can_fork = multiprocessing.get_start_method() == "fork"
        gc.set_threshold(1_000_000)  # Cython's trees live long, and to keep scanning them slows the build
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            nthreads=self.parallel if can_fork else 0,
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
        super().run()

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            # Fused multiply-adds would make seeded results differ between machines. Vectorising a
            # two-word card set costs more in moves between registers than it saves.
            flags = ["-g0", "-ffp-contract=off", "-fno-tree-slp-vectorize"]
            flags += os.environ.get("TRICKCORE_CFLAGS", "").split()
            for module in self.extensions:
                module.extra_compile_args = [optimisation(module.name), *flags]
        super().build_extensions()


setup(
    ext_modules=[extension(pyx) for pyx in sorted(SOURCE.rglob("*.pyx"))],
    cmdclass={"build_ext": BuildCython},
)
