"""What was handed in, and by whom.

`collecting` finds the files, `sifting` tells which are `submissions`, `names` says whose they are,
and `ownership` sees that nobody is left out.
"""
