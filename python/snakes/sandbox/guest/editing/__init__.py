"""Small edits of a function, which the judge tries in order to find the line of a mistake."""
