"""What runs in the child process: the student's code, and the judging of it."""
