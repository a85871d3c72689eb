"""What was handed in, and by whom. It knows no assignment: the caller says what to look for.

    roster = read_roster("students.csv")                # from `roster`; or None
    found = collect(paths, functions=("turn", ...), roster=roster)      # from `collecting`
    for submission in found.submissions:
        submission.author.name, submission.content, submission.obstacle

`functions` are the names whose definitions mark a file as a hand-in, and tell it from a helper, a
test or somebody's notes. With none, every `.py` file and notebook is one. A submission with an
`obstacle` has no code to run: it is a document, say, or stands for a student on the roster who
handed in nothing. `found.skipped` lists every other file, with the reason.
"""
