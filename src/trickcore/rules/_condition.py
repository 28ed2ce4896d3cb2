"""The base of the parts that may have a condition."""

from dataclasses import dataclass, field
from typing import Annotated

from trickcore.declaring._field_types import optional
from trickcore.scoring._field_type import FORMULA, HasFormulas
from trickcore.scoring._formula import Formula


@dataclass(frozen=True, repr=False)
class Conditional(HasFormulas):
    when: Annotated[Formula | int | None, optional(FORMULA)] = field(
        default=None, kw_only=True, compare=False
    )
