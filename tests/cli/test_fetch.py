"""`openapi fetch` against a stand-in for the API server."""

import base64
import json
import os
import pty
import shutil
import socket
import subprocess
import unittest

import support
from servers import ISOLATED, LOOPBACK, Identity, Reply, Server, redirect

SCHEMA = '{"swagger":"2.0","definitions":{"b":{"maximum":1.0e3},"a":{"description":"<x>"}}}'
PRINTED = """\
{
  "definitions": {
    "a": {
      "description": "\\u003cx\\u003e"
    },
    "b": {
      "maximum": 1000
    }
  },
  "swagger": "2.0"
}
"""
PROTO = (support.REPOSITORY / "schema/v1.21.2.pb").read_bytes()
TOKEN = "sesame-1234"
EXEC_VERSION = "client.authentication.k8s.io/v1"
EXEC_HEADER = {"apiVersion": EXEC_VERSION, "kind": "ExecCredential"}
PREFERENCE = "apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\n"


def inline(path):
    return base64.b64encode(path.read_bytes()).decode()


@unittest.skipUnless(shutil.which("openssl"), "openssl makes the certificates")
class Fetch(support.TestCase):
    def setUp(self):
        self.root = self.tree({"old.json": "old", "kube/": ""})
        self.identity = Identity.make(self.root / "kube", "server", hosts=f"IP:{LOOPBACK}")
        self.serve(self.identity)

    def serve(self, identity, client=None):
        replies = {"/openapi/v2": Reply(SCHEMA)}
        self.server = Server(self, replies, identity=identity, client=client)
        self.cluster = {"server": self.server.url, "certificate-authority": "server.crt"}
        self.user = {"token": TOKEN}

    def answer(self, reply):
        self.server.replies["/openapi/v2"] = reply

    def command(self, *args):
        config = {
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "clusters": [{"name": "test", "cluster": self.cluster}],
            "users": [{"name": "test", "user": self.user}],
        }
        (self.root / "kube/config").write_text(json.dumps(config))
        return ("openapi", "fetch", "--kubeconfig", "kube/config", *args)

    def fetch(self, *args, **env):
        return self.succeeds(self.root, *self.command(*args), env={**ISOLATED, **env}).stdout

    def refused(self, words, *args, **env):
        command = self.command("-o", "old.json", *args)
        message = self.fails(self.root, *command, env={**ISOLATED, **env})
        self.assertIn(words, message)
        self.assertNotIn(TOKEN, message)
        self.assertEqual((self.root / "old.json").read_text(), "old")
        return message

    def header(self, name):
        return self.server.requests[-1].headers.get(name)

    def plugin(self, status, script="", header=EXEC_HEADER, **settings):
        reply = {**header, "status": status}
        text = f"#!/bin/sh\n{script}\ncat <<'END'\n{json.dumps(reply)}\nEND\n"
        support.write_tree(self.root, {"kube/bin/login": support.Executable(text)})
        self.user = {"exec": {"apiVersion": EXEC_VERSION, "command": "bin/login", **settings}}

    def test_prints_json_and_yaml(self):
        self.assertEqual(self.fetch(), PRINTED)
        self.assertEqual(self.header("Authorization"), f"Bearer {TOKEN}")
        self.assertTrue(self.fetch("--format", "yaml").endswith('1000\nswagger: "2.0"\n\n'))

    def test_writes_protobuf_as_it_came(self):
        self.answer(Reply(PROTO))
        self.fetch("--proto", "-o", "old.json")
        self.assertEqual((self.root / "old.json").read_bytes(), PROTO)
        self.assertIn("spec.v2@v1.0+protobuf", self.header("Accept"))

    def test_keeps_protobuf_from_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        for output in ((), ("-o", "/dev/stdout")):
            command = [support.KUSTC, *self.command("--proto", *output)]
            done = subprocess.run(command, cwd=self.root, stdout=terminal, stderr=subprocess.PIPE)
            self.assertIn(b"not written to a terminal", done.stderr)
        self.assertEqual(self.server.requests, [])

    def test_refuses_a_reply_that_does_not_decode(self):
        for body, option in ((PROTO[:-9], "proto"), (SCHEMA, "proto"), (SCHEMA[:-1], "json")):
            self.answer(Reply(body))
            self.refused("not a whole OpenAPI document", "--format", option)

    def test_tells_the_faults_apart(self):
        self.answer(Reply(status=401))
        self.refused("did not accept the credentials")
        self.answer(Reply('{"message": "user ci cannot get path"}', 403))
        self.refused("403 Forbidden for /openapi/v2: user ci cannot get path")
        self.answer(Reply(json.dumps({"message": f"bad token {TOKEN}"}), 500))
        self.refused("500 Internal Server Error")
        self.answer(Reply(SCHEMA, headers={"Content-Length": "9999"}))
        self.refused("cut off")
        self.answer(Reply(headers={"Content-Length": str(300 << 20)}))
        self.refused("limit of 256 MB")
        self.answer(Reply(stalls=True))
        self.refused("timed out", "--request-timeout", "200ms")
        with socket.socket() as deaf:
            deaf.bind((LOOPBACK, 0))
            self.cluster["server"] = f"https://{LOOPBACK}:{deaf.getsockname()[1]}"
            self.refused("cannot connect")

    def test_verifies_the_server(self):
        other = Identity.make(self.root, "other", hosts=f"IP:{LOOPBACK}")
        for authority in ({}, {"certificate-authority-data": inline(other.certificate)}):
            self.cluster = {"server": self.server.url, **authority}
            self.refused("certificate is not trusted")
        self.assertEqual(self.server.requests, [])
        self.cluster = {"server": self.server.url, "insecure-skip-tls-verify": True}
        self.assertEqual(self.fetch(), PRINTED)

    def test_verifies_the_name_given_for_the_server(self):
        self.serve(Identity.make(self.root / "kube", "server", hosts="DNS:api.localhost"))
        self.refused("certificate is not trusted")
        self.cluster["tls-server-name"] = "api.localhost"
        self.server.replies.update({"/openapi/v2": redirect("/moved"), "/moved": Reply(SCHEMA)})
        self.assertEqual(self.fetch(), PRINTED)
        self.assertEqual(f"https://{self.header('Host')}", self.server.url)
        self.assertEqual(self.header("Authorization"), f"Bearer {TOKEN}")

    def test_verifies_an_ipv6_address_as_the_name(self):
        self.serve(Identity.make(self.root / "kube", "server", hosts="IP:::1"))
        self.server.replies.update({"/openapi/v2": redirect("/moved"), "/moved": Reply(SCHEMA)})
        for name in ("::1", "[::1]"):
            self.cluster["tls-server-name"] = name
            self.assertEqual(self.fetch(), PRINTED)

    def test_skips_the_bad_blocks_of_an_authority(self):
        good = self.identity.certificate.read_text()
        lines = good.splitlines(keepends=True)
        for bad in (
            f"{lines[0]}not base64!\n{lines[-1]}",
            f"{lines[0]}aGVsbG8=\n{lines[-1]}",
            "".join(lines[:2] + lines[3:]),
            "".join(lines[:3]),
            self.identity.key.read_text(),
        ):
            for bundle in (bad + good, good + bad, "\ufeff" + (good + bad).replace("\n", "\r\n")):
                (self.root / "kube/server.crt").write_text(bundle)
                self.assertEqual(self.fetch(), PRINTED)
            (self.root / "kube/server.crt").write_text(bad)
            self.refused("not valid PEM")

    def test_trusts_a_given_authority_alone(self):
        other = Identity.make(self.root, "other")
        self.cluster["certificate-authority"] = str(other.certificate)
        self.refused("not trusted", SSL_CERT_DIR=str(self.root / "kube"))

    def test_tries_again_when_the_server_says_when(self):
        busy = Reply(status=503, headers={"retry-after": "1"}, then=Reply(SCHEMA))
        self.answer(Reply(status=429, headers={"Retry-After": "0"}, then=busy))
        self.assertEqual((self.fetch(), len(self.server.requests)), (PRINTED, 3))

    def test_does_not_try_for_ever(self):
        for status, after, options, requests in (
            (429, "0", (), 11),
            (403, "0", (), 1),
            (503, "", (), 1),
            (503, "Wed, 21 Oct 2015 07:28:00 GMT", (), 1),
            (503, "86400", (), 1),
            (503, "300", ("--request-timeout", "1m"), 1),
        ):
            self.server.requests.clear()
            self.answer(Reply(status=status, headers={"Retry-After": after}))
            self.refused(f"answered {status}", *options)
            self.assertEqual(len(self.server.requests), requests)

    def test_takes_no_credentials_to_another_server(self):
        other = Server(self, identity=self.identity)
        self.answer(redirect(f"{other.url}/openapi/v2"))
        self.refused("redirects to another server")
        self.assertEqual(other.requests, [])

    def test_presents_a_client_certificate(self):
        client = Identity.make(self.root / "kube", "client")
        self.serve(self.identity, client)
        self.refused("cannot fetch")
        self.user = {"client-certificate": "client.crt", "client-key-data": inline(client.key)}
        self.assertEqual(self.fetch(), PRINTED)
        self.user["client-key-data"] = inline(self.identity.key)
        self.refused("client certificate or its key")
        certificate, key = client.certificate.read_text(), client.key.read_text()
        self.plugin({"clientCertificateData": certificate, "clientKeyData": key})
        self.assertEqual(self.fetch(), PRINTED)

    def test_goes_through_the_proxy(self):
        proxy = Server(self)
        self.cluster["proxy-url"] = proxy.url
        self.assertEqual(self.fetch(), PRINTED)
        self.assertEqual([f"https://{each.target}" for each in proxy.requests], [self.server.url])
        self.assertNotIn(TOKEN, str(proxy.requests))
        self.cluster["proxy-url"] = f"odd://user:{TOKEN}@{LOOPBACK}:{proxy.server_port}"
        self.refused("proxy")

    def test_verifies_an_https_proxy(self):
        identity = Identity.make(self.root, "proxy", hosts=f"IP:{LOOPBACK}")
        proxy = Server(self, identity=identity)
        self.cluster["proxy-url"] = proxy.url
        self.refused("not trusted")
        self.assertEqual(self.fetch(SSL_CERT_FILE=str(identity.certificate)), PRINTED)
        with open(self.identity.certificate, "a") as bundle:
            bundle.write(identity.certificate.read_text())
        self.assertEqual(self.fetch(), PRINTED)
        self.cluster = {"server": self.server.url, "proxy-url": proxy.url}
        self.cluster["insecure-skip-tls-verify"] = True
        self.assertEqual((self.fetch(), len(proxy.requests)), (PRINTED, 3))

    def test_a_plugin_need_not_name_the_kind(self):
        self.plugin({"token": TOKEN}, header={"APIVersion": EXEC_VERSION})
        self.assertEqual(self.fetch(), PRINTED)
        self.plugin({"token": TOKEN}, header={**EXEC_HEADER, "kind": "Other"})
        self.refused("did not print an ExecCredential")
        self.plugin({"token": TOKEN}, header={})
        self.refused("another apiVersion")

    def test_runs_only_the_plugins_that_the_kuberc_allows(self):
        folder, ran = self.root / "kube/bin", self.root / "ran"
        env = {"KUBERC": "", "HOME": str(self.root), "PATH": f"{folder}:{os.environ['PATH']}"}
        only = "credentialPluginPolicy: Allowlist\ncredentialPluginAllowlist: "
        for command, policy, refusal in (
            ("login", "", ""),
            ("login", "credentialPluginPolicy: AllowAll", ""),
            ("login", "credentialPluginPolicy: DenyAll", "does not allow"),
            ("login", "credentialPluginPolicy: denyall", "must be AllowAll"),
            ("login", "credentialPluginPolicy: [", "kuberc:"),
            ("login", "credentialPluginAllowlist: [name: login]", "needs `credentialPluginPolicy"),
            ("login", f"{only}[]", "no entries"),
            ("login", f"{only}[{{}}]", "no command"),
            ("login", f"{only}[command: other, name: login]", ""),
            ("login", f"{only}[command: {folder}/login]", ""),
            ("login", f"{only}[command: /elsewhere/login]", "does not allow"),
            ("bin/login", f"{only}[command: login]", ""),
            ("bin/login", f"{only}[command: kube/bin/login]", "does not allow"),
        ):
            with self.subTest(policy):
                self.plugin({"token": TOKEN}, "touch ran", command=command)
                support.write_tree(self.root, {".kube/kuberc": PREFERENCE + policy})
                ran.unlink(missing_ok=True)
                if refusal:
                    self.refused(refusal, **env)
                else:
                    self.assertEqual(self.fetch(**env), PRINTED)
                self.assertEqual(ran.exists(), not refusal)

    def test_finds_the_kuberc_as_kubectl_does(self):
        denying = f"apiVersion: a/v9\n---\n{PREFERENCE}credentialPluginPolicy: DenyAll\n"
        support.write_tree(self.root, {"rc": denying})
        self.assertEqual(self.fetch(KUBERC="rc"), PRINTED)
        self.plugin({"token": TOKEN})
        self.refused("does not allow", KUBERC="rc")
        self.refused("cannot read the kuberc", KUBERC="gone")
        self.assertEqual(self.fetch(KUBERC="rc", KUBECTL_KUBERC="false"), PRINTED)
        self.assertEqual(self.fetch(KUBERC="", HOME=str(self.root)), PRINTED)

    def test_tells_a_plugin_what_it_needs(self):
        self.plugin(
            {"token": TOKEN},
            'printf "%s\\n" "$1" "$REGION" "$KUBERNETES_EXEC_INFO" >seen',
            args=["two words"],
            env=[{"name": "REGION", "value": "north"}],
            provideClusterInfo=True,
        )
        self.assertEqual(self.fetch(), PRINTED)
        self.assertEqual(self.header("Authorization"), f"Bearer {TOKEN}")
        argument, region, info = (self.root / "seen").read_text().splitlines()
        self.assertEqual((argument, region), ("two words", "north"))
        self.assertEqual(json.loads(info)["spec"]["cluster"]["server"], self.server.url)

    def test_says_how_a_plugin_failed(self):
        self.plugin({}, f"echo {TOKEN}; echo please log in >&2; exit 7")
        self.assertIn("please log in", self.refused("exited with status 7"))
        self.plugin({}, f"echo '{{{TOKEN}'")
        self.refused("did not print an ExecCredential")
        self.plugin({})
        self.refused("neither a token nor a certificate")
        self.plugin({}, command="kustc-has-no-such-program", installHint="see the wiki")
        self.refused("see the wiki")

    def test_names_the_context_that_was_meant(self):
        self.refused("did you mean `test`", "--context", "tset")

    def test_reads_a_kubeconfig_from_a_pipe(self):
        self.cluster["certificate-authority"] = str(self.identity.certificate)
        self.command()
        config = (self.root / "kube/config").read_text()
        command = (support.KUSTC, "openapi", "fetch", "--kubeconfig", "/dev/stdin")
        self.assertEqual(support.run(*command, env=ISOLATED, stdin=config).stdout, PRINTED)


class BrokenKubeconfig(support.TestCase):
    def test_no_message_quotes_a_value(self):
        for value in (f'"{TOKEN}', f"[{TOKEN}]", f"*{TOKEN}", f"!!int {TOKEN}", f"{TOKEN}: a: b"):
            config = f"users:\n- name: a\n  user:\n    token: {value}\n"
            root = self.tree({"config": config})
            message = self.fails(root, "openapi", "fetch", "--kubeconfig=config", env=ISOLATED)
            self.assertIn("config:", message)
            self.assertNotIn(TOKEN, message)

    def test_says_where_to_put_one(self):
        self.assertIn("KUBECONFIG", self.fails(self.tree(), "openapi", "fetch", env=ISOLATED))
