"""Snakes and Ladders on any board: its rules, batches, exact answers, files and pictures."""
