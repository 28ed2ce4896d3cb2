"""The flag --model."""

import argparse
import os
from collections.abc import Iterable
from typing import Literal

from trickcore.ai import Model
from trickcore.rules import Rules

NONE = "none"


def add_argument(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--model", metavar="FILE", help=f"a trained model {purpose}; or {NONE}")


def for_rules(typed: str | None, played: Iterable[Rules]) -> Model | Literal[False] | None:
    """As Expert takes it. A model for other rules is refused now, and not at some move."""
    if typed is None:
        return None
    if typed.strip().casefold() == NONE:
        return False
    model = Model(typed)
    for rules in played:
        model._networks_for(rules)
    return model


def lasting_name(model: Model | Literal[False] | None) -> str:
    """What to type for it in any folder."""
    return os.path.abspath(model.path) if model else NONE
