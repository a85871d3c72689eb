"""The grader. A fault travels as data, and becomes a sentence only at the end:

    submissions -> judge (with a guest in the sandbox) -> messages -> gradebook -> export

`assignment` says what is checked in each function, and `model` holds the data that travels.
docs/contributing.md has a glossary.
"""
