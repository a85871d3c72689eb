"""The process that runs one submission.

`loading` runs the file, and `blame` decides which functions are at fault. It has each one tried
(`trial`) in two ways: with scripted dice (`examples`, `dialect`, `comparison`), and with its
own (`observation`, `frequencies`). Every call goes through the `harness`, and every expected
answer comes from `reference`.
"""
