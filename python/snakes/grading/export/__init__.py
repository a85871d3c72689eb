"""The files that a teacher keeps or sends back.

`tables`, `page`, `feedback` and `upload` make their contents. `saving` is the one way to all of
them, and `common.writer` sees that nothing which was there is lost.
"""
