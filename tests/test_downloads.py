"""Downloads, against a server on loopback that can misbehave."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import affixvec
from affixvec import downloads

FILES = {"/v.txt": b"walk 1 2\n" * 1000, "/more": b"jump 3 4\n"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        body = FILES[self.path]
        self.send_response(503 if fault == "busy" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:5], "wrong": body.upper()}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFIXVEC_CACHE", str(tmp_path))
    monkeypatch.setattr("time.sleep", lambda _: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults = [], []
        server.source = {
            "url": [f"http://127.0.0.1:{server.server_port}{name}" for name in FILES],
            "hash": [f"md5:{hashlib.md5(body).hexdigest()}" for body in FILES.values()],
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_parts_are_retried_joined_and_fetched_once(server, capsys):
    server.faults = ["cut", "busy", "wrong"]
    for _ in range(2):
        assert downloads.locate(server.source).read_bytes() == b"".join(FILES.values())
    assert server.asked == ["/v.txt"] * 4 + ["/more"]
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["cut", "wrong"])
def test_a_broken_download_never_counts_and_the_next_run_resumes(server, fault):
    server.faults = [None] + [fault] * (downloads.RETRIES + 1)
    with pytest.raises(affixvec.InputError, match="/more: the download failed"):
        downloads.locate(server.source)
    assert downloads.locate(server.source).read_bytes() == b"".join(FILES.values())
    assert server.asked.count("/v.txt") == 1
