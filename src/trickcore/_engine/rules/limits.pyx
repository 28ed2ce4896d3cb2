"""The limits of rule_limits.h, for Python."""
