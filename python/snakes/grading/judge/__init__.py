"""Decides what is wrong with a hand-in, from outside the guest that runs it.

`hand_in` is the way in. `blame` says which `trial` to make, `naming` finds the mistake of a
function that fails, and `lines` finds where it is. Only `subject` talks to the guest.
"""
