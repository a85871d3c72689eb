"""The files that a teacher keeps.

`export` and `page` make their contents, and `feedback` says which text is whose. `saving` is the
one way to all of them, and the `writer` sees that nothing which was there is lost.
"""
