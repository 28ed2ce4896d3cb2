from trickcore.rules import Rules

NUMBER_MARK: str

def row_names(rules: Rules, is_critic: bool) -> tuple[tuple[str, ...], ...]: ...
