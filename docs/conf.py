import trickcore

project = "trickcore"
release = trickcore.__version__
html_title = f"trickcore {release}"
html_theme = "furo"
html_show_copyright = False
extensions = ["sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
autodoc_member_order = "groupwise"
autodoc_typehints = "none"
autodoc_default_options = {"members": True, "undoc-members": True}
toc_object_entries_show_parents = "hide"
