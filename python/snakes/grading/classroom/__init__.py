"""From what was handed in to what the teacher gets.

`collecting` finds the `submissions`, and `names` says whose they are. `marking` grades them and
applies the teacher's `overrides`. The `class_report` adds what needs `attention`; `overview` shows
it, `export` turns it into files, and `saving` writes those. `checking` is the public face.
"""
