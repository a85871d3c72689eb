"""From what was handed in to what the teacher gets.

`collecting` finds the files, `sifting` tells which are `submissions`, `names` says whose they are,
and the `roll` sees that nobody is left out. `marking` grades them and applies the teacher's
`overrides`. The `class_report` adds what needs `attention`; `overview` shows it, `export` turns it
into files, and `saving` writes those. `checking` is the public face.
"""
