"""Lists the public API, which is what the reference shows. Run it to rewrite public_api.txt."""

import enum
import inspect
import re
from pathlib import Path

import trickcore as tc

MODULES = [tc, tc.stages, tc.scoring, tc.ai, tc.events, tc.envs, tc.capi, tc.pbn]
PINNED = Path(__file__).with_name("public_api.txt")
REFERENCE = (Path(__file__).parent.parent / "docs" / "reference.rst").read_text("utf-8")


def public_values():
    for module in MODULES:
        for name in module.__all__:
            if not inspect.ismodule(value := getattr(module, name)):
                yield f"{module.__name__}.{name}", value


def members(kind, inherited=True):
    """Only trickcore's own: not those of tuple, Enum or Exception."""
    ours = [
        base for base in (kind.__mro__ if inherited else [kind]) if base.__module__.startswith("trickcore")
    ]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    return sorted(name for name in names | set(getattr(kind, "__members__", ())) if not name.startswith("_"))


def parameters(value):
    if not callable(value) or isinstance(value, enum.EnumMeta) or value in (tc.Move, tc.AnyEvent):
        return ""
    try:
        signature = inspect.signature(value)
    except ValueError:
        return ""
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    return str(inspect.Signature(bare))


def listing():
    lines = []
    for name, value in public_values():
        entry = re.search(rf":: {re.escape(name)}(\(\))?\n( +:inherited-members:)?", REFERENCE)
        assert entry, f"{name} is not in the reference"
        lines.append(name if entry[1] else name + parameters(value))
        for member in members(value, inherited=bool(entry[2])) if inspect.isclass(value) else ():
            lines.append(f"{name}.{member}{parameters(getattr(value, member, None))}")
    return lines


if __name__ == "__main__":
    PINNED.write_text("\n".join(listing()) + "\n")
