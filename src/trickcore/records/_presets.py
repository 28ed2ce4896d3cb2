"""The presets in a record. The rules are always there in full; these say which class makes them."""

import contextlib
from typing import Any

from trickcore.declaring._reading import Field
from trickcore.errors import InvalidRules, shown
from trickcore.games._options import options_of
from trickcore.games._preset import BUILT_IN, PRESETS, Preset, is_built_in, option_values
from trickcore.records._versions import VERSION_1_PRESETS
from trickcore.rules import Rules


def built_in_preset(rules: Rules) -> dict[str, Any] | None:
    """The name and the options of the built-in game that these rules are, if they are one."""
    kind = BUILT_IN.get(rules.name)
    if kind is None or not isinstance(rules, kind):
        return None
    if type(rules) is kind:
        return {"game": rules.name, **option_values(rules, kind)}
    # A subclass is that game only if some options of the game make the same rules.
    twin = Rules.__new__(kind)
    Rules.__init__(twin, **rules._definition.arguments())
    with contextlib.suppress(InvalidRules, IndexError, TypeError):  # the options may look for a missing part
        if kind(**(options := option_values(twin, kind))) == twin:
            return {"game": rules.name, **options}
    return None


def write_presets(rules: Rules) -> dict[str, Any]:
    """A reader must know the game in `preset`, so a user's own goes in a field that it may pass over."""
    fields: dict[str, Any] = {"preset": built_in_preset(rules)}
    if isinstance(rules, Preset) and rules._preset and not is_built_in(rules._preset):
        values = option_values(rules, rules._preset)
        if all(map(_is_plain, values.values())):
            fields["user_preset"] = {"game": rules._preset_name, "options": values}
    return fields


def _is_plain(option: object) -> bool:
    return abs(option) <= 2**31 if type(option) is int else option is None or type(option) in (bool, str)


def _made(kind: type[Preset], field: Field, names: list[str]) -> Rules:
    options, values = options_of(kind), dict[str, Any]()
    for name in names:
        if name not in options:
            field.refuse(f"has the unknown option {shown(name)}")
        option, given = options[name], field[name]
        if not given and (option.may_be_none or option.default is None):
            values[name] = None
        elif option.kind is None:
            values[name] = given.value
        elif option.kind is bool:
            values[name] = given.of_type(bool)
        else:
            values[name] = given.integer() if option.kind is int else given.text()
    with field.blamed():
        return kind(**values)


def read_preset(field: Field) -> Rules:
    known = BUILT_IN if field.version > 1 else {name: BUILT_IN[name] for name in VERSION_1_PRESETS}
    kind = field["game"].one_of(known)
    return _made(kind, field, [name for name in field.names(20) if name != "game"])


def as_user_preset(field: Field, rules: Rules) -> Rules:
    """The same rules, of the user's class if the record names one that exists here and makes them."""
    if "user_preset" not in field:
        return rules
    field["user_preset"].allow_only(("game", "options"))
    name, options = field["user_preset"]["game"].text(), field["user_preset"]["options"]
    names = options.names(100)
    if name in PRESETS:
        with contextlib.suppress(Exception):  # a user's constructor may refuse an old option in any way
            if (made := _made(PRESETS[name], options, names)) == rules:
                return made
    return rules
