"""The C header of the compiled interface: see :func:`trickcore.get_include`."""
