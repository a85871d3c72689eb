"""Runs a student's code where it can reach nothing: in CPython on WebAssembly, under wasmtime.

    workers -> importing -> session -> confined, or trusted -> guest

`workers` runs a job for each student, each core in a process of its own. A job imports a `Program`
through `importing`, which gives it a `Session` for requests to the `guest`. All that comes back is
plain data, which is checked against `guest.protocol`, and any of it may be a lie.
"""
