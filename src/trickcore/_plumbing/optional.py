"""Imports of the packages that only an extra installs."""

import importlib
from typing import Any


def require(module: str, extra: str, feature: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {error.name or module}, which comes with trickcore's '{extra}' extra: "
            f"install trickcore[{extra}], as in pip install '.[{extra}]' from a clone",
            name=error.name,
        ) from error


def require_numpy(feature: str) -> Any:
    """For what needs none of the other packages in the rl extra."""
    try:
        return importlib.import_module("numpy")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs only NumPy: install it with pip install numpy. trickcore[rl] has it too",
            name=error.name,
        ) from error
