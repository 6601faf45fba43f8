"""
A released Linux binary fetches over HTTPS in a root that holds next to nothing. This needs root,
and a network namespace of its own for the name server: .ci/release-check provides both.
"""

import shutil
import socketserver
import ssl
import struct
import threading

import support
from servers import ISOLATED, LOOPBACK, Identity, Reply, Server

RESOURCE = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: fetched\n"
HOST = "manifests.test"
TYPE_A = b"\0\1"


class NameServer(socketserver.BaseRequestHandler):
    """Gives every name the loopback address."""

    def handle(self):
        query, connection = self.request
        question = query[12:query.index(0, 12) + 5]
        answers = int(question[-4:-2] == TYPE_A)
        header = query[:2] + struct.pack("!5H", 0x8180, 1, answers, 0, 0)
        answer = struct.pack("!3HIH4B", 0xC00C, 1, 1, 0, 4, *map(int, LOOPBACK.split(".")))
        connection.sendto(header + question + answer * answers, self.client_address)


class EmptyRoot(support.TestCase):
    def setUp(self):
        self.identity = Identity.make(self.tree(), "server", hosts=f"DNS:{HOST},IP:{LOOPBACK}")
        self.authority = self.identity.certificate.read_text()
        self.server = Server(self, {"/map.yaml": Reply(RESOURCE)}, identity=self.identity)

    def build(self, files, host=LOOPBACK, **env):
        url = f"https://{host}:{self.server.server_port}/map.yaml"
        root = self.tree({"app/kustomization.yaml": f"resources: [{url}]\n", **files})
        shutil.copy(support.KUSTC, root / "kustc")
        env = {**ISOLATED, "SSL_CERT_FILE": "", "SSL_CERT_DIR": "", **env}
        return support.run("chroot", root, "/kustc", "build", "/app", env=env)

    def assert_fetched(self, result):
        self.assertEqual((result.stdout, result.stderr), (RESOURCE, ""))

    def test_the_authorities_of_each_system_are_found(self):
        rhel = "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem"
        link = support.Symlink(f"/{rhel}")
        for system, files in {
            "Alpine and Debian": {"etc/ssl/certs/ca-certificates.crt": self.authority},
            "older Alpine": {"etc/ssl/cert.pem": self.authority},
            "RHEL": {rhel: self.authority, "etc/pki/tls/certs/ca-bundle.crt": link},
            "openSUSE": {"etc/ssl/ca-bundle.pem": self.authority},
            "a mounted file": {"etc/ssl/certs/company.pem": self.authority},
        }.items():
            with self.subTest(system):
                self.assert_fetched(self.build(files))

    def test_the_environment_can_name_them(self):
        files = {"trusted/company": self.authority}
        self.assert_fetched(self.build(files, SSL_CERT_FILE="/trusted/company"))
        self.assert_fetched(self.build(files, SSL_CERT_DIR="/absent:/trusted"))

    def test_nothing_else_is_trusted(self):
        other = Identity.make(self.tree(), "other").certificate.read_text()
        self.assertIn("is not trusted", self.build({"etc/ssl/cert.pem": other}).stderr)
        self.assertIn("no trusted certificate authority", self.build({}).stderr)

    def test_the_name_is_verified(self):
        files = {"etc/ssl/cert.pem": self.authority, "etc/hosts": f"{LOOPBACK} {HOST} other.test\n"}
        self.assert_fetched(self.build(files, HOST))
        self.assertIn("is not trusted", self.build(files, "other.test").stderr)

    def test_names_are_looked_up_in_the_dns(self):
        files = {"etc/ssl/cert.pem": self.authority, "etc/resolv.conf": f"nameserver {LOOPBACK}\n"}
        with socketserver.UDPServer((LOOPBACK, 53), NameServer) as names:
            threading.Thread(target=names.serve_forever, args=(0.01,)).start()
            try:
                self.assert_fetched(self.build(files, HOST))
            finally:
                names.shutdown()

    def test_it_speaks_both_versions_of_tls(self):
        context = self.server.socket.context
        for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
            context.minimum_version = context.maximum_version = version
            self.assert_fetched(self.build({"etc/ssl/cert.pem": self.authority}))
