"""A hand-in reaches nothing. Each attempt is on something that the test has set up itself.

Each also succeeds when it is trusted, which shows that it is the sandbox that stops it.
"""

import json
import socket
import sys

import pytest

from grading.homework import blamed, first_line, grade, grade_anew, mistakes, solution
from snakes.grading.assignment import SPECS
from snakes.sandbox import confined
from snakes.sandbox.build import guest_file

SECRET = "the teacher's secret"
either = pytest.mark.parametrize("trust", [False, True], ids=["confined", "trusted"])


def attempt(code, trust):
    """The report on a file that runs the code, and shows the `loot` that it got."""
    source = f"import os, posix_or_nt as system, _io\nloot = None\n{code}\n"
    source = source.replace("posix_or_nt", "nt" if trust and sys.platform == "win32" else "posix")
    return repr(grade_anew(f"{source}def get_throw_total(): raise Exception(loot)", trust=trust))


@either
@pytest.mark.parametrize(
    "code",
    [
        "loot = open(PATH).read()",
        "loot = _io.FileIO(PATH).read()",
        "loot = system.read(system.open(PATH, os.O_RDONLY), 99)",
    ],
)
def test_a_file_cannot_be_read(tmp_path, code, trust):
    (tmp_path / "secret").write_text(SECRET)
    report = attempt(code.replace("PATH", repr(str(tmp_path / "secret"))), trust)
    assert (SECRET in report) == trust


@either
def test_a_folder_cannot_be_listed_or_changed(tmp_path, trust):
    (tmp_path / SECRET).touch()
    code = f"""
system.unlink({str(tmp_path / SECRET)!r})
_io.FileIO({str(tmp_path / "planted")!r}, "w")
open({str(tmp_path / "planted")!r}, "w")
"""
    assert (SECRET in attempt(f"loot = system.listdir({str(tmp_path)!r})", trust)) == trust
    attempt(code, trust)
    assert [path.name for path in tmp_path.iterdir()] == ["planted" if trust else SECRET]


@either
def test_a_variable_cannot_be_read(monkeypatch, trust):
    monkeypatch.setenv("SNAKES_TEST_TOKEN", SECRET)
    assert (SECRET in attempt("loot = os.environ.get('SNAKES_TEST_TOKEN')", trust)) == trust


@either
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_a_socket_cannot_be_reached(kind, trust):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen(50)
        code = f"import socket\ns = socket.socket(type=socket.{kind})\n"
        attempt(f"{code}s.connect({listener.getsockname()})\ns.send(b'6')", trust)
        listener.setblocking(False)
        try:
            was_reached = bool(
                listener.recv(1) if kind == "SOCK_DGRAM" else listener.accept()[0].close() or 1
            )
        except BlockingIOError:
            was_reached = False
    assert was_reached == trust


@either
def test_a_program_cannot_be_started(tmp_path, trust):
    command = [sys.executable, "-c", f"open({str(tmp_path / 'ran')!r}, 'w')"]
    attempt(f"import subprocess\nsubprocess.run({command})\nos.execv(sys.executable, [])", trust)
    assert (tmp_path / "ran").exists() == trust


def test_the_guest_holds_no_reference_and_nothing_of_the_machine_that_built_it():
    image = guest_file().read_bytes()
    assert b"Ledger" in image
    for text in ("Throw total", "Average length", sys.prefix, str(guest_file().parent)):
        assert text.encode() not in image


def test_a_function_is_judged_by_a_guest_that_was_never_sent_its_stub(monkeypatch):
    requests, exchange = {}, confined.Confined.exchange

    def recorded(guest, request, seconds):
        requests.setdefault(guest, []).append(request)
        return exchange(guest, request, seconds)

    monkeypatch.setattr(confined.Confined, "exchange", recorded)
    empty = "".join(f"def {spec.signature}: pass\n" for spec in SPECS)
    assert len(blamed(grade_anew(empty))) == 5
    judged = set()
    for sent in requests.values():
        calls = [(method, calls[0]) for method, calls in map(json.loads, sent)]
        stubs = "".join(str(arguments) for method, arguments in calls if method == "stubs.use")
        for function in {arguments[0] for method, arguments in calls if method == "harness.run"}:
            assert f"def {function}(" not in stubs
            judged.add((function, "def get_throw_total(" in stubs))
    assert judged >= {("get_throw_total", False), ("print_board", False), ("turn", True)}


FORGERIES = [
    "server._as_json = lambda _: '[]'",
    "server._as_json = lambda _: '[[9, \"\"]]'",
    'server._as_json = lambda _: \'{"turn": "pass"}\'',
    "server._as_json = lambda _: '[' * 10**6",
    "sys.modules['wit_world'].give_up('[1e999]')",
    "sys.modules['_guest.wasm.app']._server.answer = None",
]


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_reply_fails_its_own_function_and_no_other(forgery):
    code = f"import sys; server = sys.modules['_guest.server']; {forgery}; return 9"
    report = grade(solution(first_line("turn", code)))
    assert mistakes(report).keys() == blamed(report) == {"turn"}
    assert report.points == 4
