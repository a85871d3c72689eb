"""The data that travels from the child process to the wording."""
