"""Copies the package to a folder, and compiles its modules there with another platform's compiler.

It takes the C that the native build left in build/cython, which is the same for every platform.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PACKAGE = Path("src/trickcore")
ENGINE = PACKAGE / "_engine"
KERNELS = ENGINE / "simulate" / "kernels"
DISPATCH = KERNELS.with_name("dispatch.pyx")
NOT_SHIPPED = shutil.ignore_patterns("*.so", "*.pyx", "*.pxd", "*.c", "*.h", "__pycache__", "kernels")
# Fused multiply-adds would make seeded results differ between machines.
FLAGS = ["-w", "-fwrapv", "-ffp-contract=off", f"-I{ENGINE}", f"-I{PACKAGE / 'include'}"]


def build_module(pyx, args):
    sources = [Path("build/cython") / pyx.with_suffix(".c")]
    level = args.engine if ENGINE in pyx.parents else args.rest
    if pyx == DISPATCH:
        sources, level = [*sources, *sorted(KERNELS.glob("*.c"))], 3
    module = args.folder / "trickcore" / pyx.relative_to(PACKAGE).with_suffix(args.suffix)
    compiler, *options = args.compiler
    with tempfile.TemporaryDirectory() as folder:
        objects = [Path(folder, f"{number}.o") for number in range(len(sources))]
        for source, made in zip(sources, objects, strict=True):
            subprocess.check_call([compiler, "-c", f"-O{level}", *FLAGS, *options, source, "-o", made])
        # Above -O1, Emscripten's linker runs a wasm-opt that is newer than the one conda-forge gives it.
        subprocess.check_call([compiler, "-O1", *objects, *options, "-o", module])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suffix", required=True, help="of a compiled module")
    parser.add_argument("--engine", default="3", help="the optimisation level of _engine; the kernels get 3")
    parser.add_argument("--rest", default="1", help="that of the other modules")
    parser.add_argument("compiler", nargs="+", help="the command, with its options")
    args = parser.parse_args()

    shutil.rmtree(args.folder, ignore_errors=True)
    shutil.copytree(PACKAGE, args.folder / "trickcore", ignore=NOT_SHIPPED)
    for name in ("capi.pxd", "include/trickcore.h"):
        shutil.copy(PACKAGE / name, args.folder / "trickcore" / name)
    slowest_first = sorted(PACKAGE.rglob("*.pyx"), key=lambda pyx: (pyx != DISPATCH, pyx))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda pyx: build_module(pyx, args), slowest_first))


if __name__ == "__main__":
    main()
