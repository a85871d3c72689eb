"""From submissions to marks.

`marking` grades them and applies the teacher's `overrides`. The `class_report` adds what needs
`attention`, and `overview` shows it.
"""
