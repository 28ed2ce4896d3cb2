"""The networks that Expert plays with, for any rule set, in integers."""
