"""Finds the lines of a mistake, and the mistakes behind it. No verdict depends on it."""
