"""The example that posts the table's news to a chat."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support import ROOT, environment

pytestmark = pytest.mark.slow


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        if self.path == "/no-http":
            self.wfile.write(b"220 ready\r\n")
            return
        self.server.posts.append(text)
        self.send_response(204 if len(text) <= 2000 else 400)
        self.end_headers()


def test_a_long_line_is_split_and_a_strange_answer_loses_nothing(alice, match, db, tmp_path):
    line = " ".join(["word"] * 419)
    (tmp_path / ".smartermind-news").write_text(f"{line}\n")
    with HTTPServer(("127.0.0.1", 0), Chat) as chat:
        chat.posts = []
        threading.Thread(target=chat.serve_forever, args=[0.01], daemon=True).start()
        refused, taken = (
            subprocess.run(
                [
                    sys.executable,
                    ROOT / "examples" / "post_news.py",
                    f"http://127.0.0.1:{chat.server_port}/{path}",
                ],
                env=environment(HOME=str(tmp_path), SMARTERMIND_DB=str(db), no_proxy="*"),
                capture_output=True,
                text=True,
            )
            for path in ("no-http", "hook")
        )
        chat.shutdown()
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert (taken.returncode, "".join(chat.posts).split()) == (0, line.split())
