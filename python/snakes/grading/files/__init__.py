"""The files that a teacher keeps: `export` makes their contents, and `saving` writes them."""
