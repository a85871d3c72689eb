"""Decides which functions are wrong, and why. It knows each only through its `Spec`."""
