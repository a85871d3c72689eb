"""What was handed in, and by whom.

`collecting` finds the files, and `sifting` tells which are `submissions`. `ownership` finds their
`authors` from course `systems`, `folders` and `names`, and sees that nobody is left out. With a
`roster`, `matching` has the last word.
"""
