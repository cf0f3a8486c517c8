"""Downloads, against a server on loopback that can misbehave."""

import hashlib
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from project import Project

import affixvec
from affixvec.runner import downloads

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


def test_no_password_or_token_reaches_a_file_or_the_screen(server, tmp_path, language, monkeypatch):
    project = Project(tmp_path / "run", language, methods=["cosmul"])
    monkeypatch.setitem(
        FILES, "/q?token=SECRET", body := (project.folder / "questions.txt").read_bytes()
    )
    url = f"http://me:SECRET@127.0.0.1:{server.server_port}/q?token=SECRET"
    setting = f"analogies={{msr: {{url: '{url}', hash: 'md5:{hashlib.md5(body).hexdigest()}'}}}}"
    project.run("results/report.html", "--config", setting)
    assert "SECRET" not in project.output and server.asked == ["/q?token=SECRET"]
    assert not [f for f in project.folder.rglob("*") if f.is_file() and b"SECRET" in f.read_bytes()]
    server.faults = ["busy"] * 9
    with pytest.raises(affixvec.InputError, match="503") as raised:
        downloads.locate({"url": url, "hash": "md5:0"})
    assert "SECRET" not in str(raised.value)


@pytest.mark.parametrize("kind", ["md5", "sha256"])
def test_a_wheel_is_checked_by_any_hash(tmp_path, monkeypatch, kind):
    with zipfile.ZipFile(wheel := tmp_path / "data-1-py3-none-any.whl", "w") as archive:
        archive.writestr(
            "data-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: data\nVersion: 1"
        )
        archive.writestr("data-1.dist-info/WHEEL", "Wheel-Version: 1.0")
    for name, value in {
        "AFFIXVEC_CACHE": tmp_path,
        "PIP_FIND_LINKS": tmp_path,
        "PIP_NO_INDEX": 1,
    }.items():
        monkeypatch.setenv(name, str(value))
    digest = hashlib.new(kind, wheel.read_bytes()).hexdigest()
    assert downloads.locate({"pypi": "data==1", "hash": f"{kind}:{digest}"}).name == wheel.name
    with pytest.raises(affixvec.InputError, match=digest):
        downloads.locate({"pypi": "data==1", "hash": f"{kind}:{digest[::-1]}"})
