"""From submissions to marks.

`marking` grades them, and the teacher's `overrides` have the last word. `attention` lists what the
teacher should look at, and `overview` shows a class.
"""
