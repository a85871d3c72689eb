"""Runs a student's code inside the child process, with dice that the grader controls."""
