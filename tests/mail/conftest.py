import ssl
import threading
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller

from tests.mail.imap_server import ImapServer
from tests.mail.postbox import ANN, Postbox
from tests.mail.smtp_server import Server
from tests.support import Seat


@pytest.fixture
def post(alice, tmp_path):
    alice("mail", "setup", "game@example.org", "--allow", "example.org")
    return Postbox(alice, tmp_path / "out")


@pytest.fixture
def board(post, bob):
    """The last mail to ann, who must now guess bob's OYPB. Her own code is PRBG."""
    bob("new", "ann@example.org", "--code", "OYPB")
    [challenge] = post.send()
    return post.reply(challenge, "accept --code PRBG")


@pytest.fixture(scope="session")
def certificates():
    """They cannot be made while the clock is frozen."""
    authority = trustme.CA()
    return authority, authority.issue_cert("127.0.0.1")


@pytest.fixture
def imap(certificates, tmp_path, monkeypatch):
    authority, certificate = certificates
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("SMARTERMIND_IMAP_PASSWORD", "sesame")
    with ImapServer(tls) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def ann(db):
    return Seat(db, ANN)


@pytest.fixture
def fetch(post, imap):
    return lambda: post.operator("mail", "fetch", imap.url, "--via", post.via)


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def serve(**options):
            server = Server()
            options |= {"authenticator": server.log_in, "auth_require_tls": False}
            controller = Controller(server, "127.0.0.1", server.port, ready_timeout=60, **options)
            controller.start()
            stack.callback(controller.stop)
            return server

        yield serve
