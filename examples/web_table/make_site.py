"""Gathers the table that needs no server into a folder, which any host of static files can serve."""

import argparse
import json
import shutil
from pathlib import Path

from seat import TITLES

HERE = Path(__file__).parent
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("wheel", type=Path, help="what `make wasm` built")
parser.add_argument("pyodide", type=Path, help="the folder of Pyodide's npm package")
parser.add_argument("site", type=Path)
args = parser.parse_args()

shutil.copytree(HERE / "static", args.site, dirs_exist_ok=True)
for path in [
    args.wheel,
    HERE / "seat.py",
    HERE / "solo.py",
    *(args.pyodide / name for name in PYODIDE_FILES),
]:
    shutil.copy(path, args.site)
(args.site / "setup.json").write_text(json.dumps({"games": TITLES, "wheel": args.wheel.name}))
