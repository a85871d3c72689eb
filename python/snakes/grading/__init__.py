"""The grader.

`submissions` finds the files, `supervisor` runs each in a process of its own, and `child` is the
code of that process. `marking` turns what it found into a `report`, which `export` writes out.
"""
