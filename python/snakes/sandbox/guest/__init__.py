"""All that runs beside a student's code. It uses the standard library alone.

The guest makes the calls that the host asks for, and reports what they did. It knows no rule of
either game, no expected answer and no verdict, since the student's code can read and change all of
it. `server` answers the requests, in WebAssembly (`wasm`) or in a trusted child (`process`).
"""
