"""Turns outcomes into sentences, in the language that the student reads."""
