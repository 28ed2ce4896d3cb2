"""Lists the public API. Run it to rewrite public_api.txt."""

import enum
import inspect
from pathlib import Path

import trickcore as tc

MODULES = [tc, tc.stages, tc.scoring, tc.ai, tc.events, tc.envs, tc.capi]
PINNED = Path(__file__).with_name("public_api.txt")


def public_values():
    for module in MODULES:
        for name in module.__all__:
            if not inspect.ismodule(value := getattr(module, name)):
                yield f"{module.__name__}.{name}", value


def members(kind):
    """Only trickcore's own: not those of tuple, Enum or Exception."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("trickcore")]
    names = {name for base in ours for name in [*vars(base), *vars(base).get("__annotations__", ())]}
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
        lines.append(name + parameters(value))
        if inspect.isclass(value):
            lines += [
                f"{name}.{member}{parameters(getattr(value, member, None))}" for member in members(value)
            ]
    return lines


if __name__ == "__main__":
    PINNED.write_text("\n".join(listing()) + "\n")
