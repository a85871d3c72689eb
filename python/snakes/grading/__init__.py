"""The grader. A fault travels as data, and becomes a sentence only at the end:

    hand_ins -> supervisor -> child (running, judging) -> journal -> wording -> marks -> files

`assignment` says what is checked in each function, and `facts` holds the data that travels.
docs/contributing.md has a glossary.
"""
