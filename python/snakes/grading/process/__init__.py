"""The child process that a submission runs in, and the supervisor that watches it."""
