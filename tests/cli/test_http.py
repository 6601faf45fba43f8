"""Remote files are fetched wherever Go's HTTP client would fetch them."""

import gzip
import shutil
import unittest

import support
from servers import ISOLATED, LOOPBACK, Identity, Reply, Server

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: remote\n"
REPLIES = {"/map.yaml": Reply(MAP)}


class HttpTest(support.TestCase):
    def build(self, url, **env):
        root = self.tree({"kustomization.yaml": f"resources:\n- {url}\n"})
        env = {**ISOLATED, "GIT_ALLOW_PROTOCOL": "file", **env}
        return support.run(support.KUSTC, "build", cwd=root, env=env)

    def assert_fetches(self, url, **env):
        result = self.build(url, **env)
        self.assertEqual(result.stdout, MAP, result.stderr)

    def test_only_gzip_is_an_encoding(self):
        server = Server(self)
        for name in ("aws-chunked", "UTF-8", "identity", "", "deflate", "br", "zstd", "a, b"):
            with self.subTest(name):
                server.replies["/map.yaml"] = Reply(MAP, headers={"Content-Encoding": name})
                self.assert_fetches(f"{server.url}/map.yaml")
        packed = gzip.compress(MAP.encode())
        server.replies["/map.yaml"] = Reply(packed, headers={"content-encoding": "GZIP"})
        self.assert_fetches(f"{server.url}/map.yaml")
        server.replies["/map.yaml"] = Reply(MAP, headers={"Content-Encoding": "gzip"})
        self.assertIn("cannot fetch", self.build(f"{server.url}/map.yaml").stderr)

    def test_a_proxy_without_a_port_is_on_port_80(self):
        url = f"http://files.localhost:{Server(self).server_port}/map.yaml"
        try:
            Server(self, {url: Reply(MAP)}, port=80)
        except OSError:
            self.skipTest("port 80 is taken or needs privileges")
        for proxy in (LOOPBACK, f"http://{LOOPBACK}", f"http://a:b@{LOOPBACK}/"):
            self.assert_fetches(url, HTTP_PROXY=proxy)

    @unittest.skipUnless(shutil.which("openssl"), "openssl makes the certificate")
    def test_any_file_in_a_certificate_folder_counts(self):
        root = self.tree({"certs/notes": "no PEM", "certs/sub/": "", "empty/": ""})
        identity = Identity.make(root / "certs", "ca", hosts=f"IP:{LOOPBACK}")
        url = f"{Server(self, REPLIES, identity=identity).url}/map.yaml"
        self.assertIn("not trusted", self.build(url, SSL_CERT_DIR=f"{root}/empty").stderr)
        self.assert_fetches(url, SSL_CERT_DIR=f"{root}/certs")
        folders = f"{root}/gone:{root}/empty:{root}/certs"
        self.assert_fetches(url, SSL_CERT_DIR=folders, SSL_CERT_FILE=f"{root}/gone.pem")

    @unittest.skipUnless(shutil.which("openssl"), "openssl makes the certificate")
    def test_an_https_proxy_is_verified_by_the_same_authorities(self):
        identity = Identity.make(self.tree(), "proxy", hosts=f"IP:{LOOPBACK}")
        url = f"http://files.localhost:{Server(self).server_port}/map.yaml"
        proxy = Server(self, {url: Reply(MAP)}, identity=identity)
        self.assertIn("not trusted", self.build(url, HTTP_PROXY=proxy.url).stderr)
        self.assert_fetches(url, HTTP_PROXY=proxy.url, SSL_CERT_FILE=str(identity.certificate))
