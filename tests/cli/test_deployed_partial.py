"""--deployed: the children of a deployment that needs the network, Helm or a plugin."""

from deployed import application, flux, settings, variables_from
from repos import RepositoryCase, kustomization, simple_root
from servers import Reply, Server, commit


class Partial(RepositoryCase):
    def cluster(self, remote):
        child = flux("db", "apps/db", postBuild=variables_from("ConfigMap/vars"))
        self.write(
            {
                "cluster/kustomization.yaml": kustomization(remote, "apps.yaml", "vars.yaml"),
                "cluster/apps.yaml": child,
                "cluster/vars.yaml": settings("vars", "flux-system", SIZE="large"),
                "apps/db/map.yaml": settings("db", size="${SIZE}"),
            }
        )

    def finds_child(self, remote):
        self.cluster(remote)
        return "cluster/flux-system/db" in self.roots("--deployed")

    def test_only_a_remote_that_cannot_be_reached_is_left_out(self):
        self.repository({"README": ""})
        served = self.tree()
        commit(served / "team/base", simple_root("app"))
        replies = {f"/{status}.yaml": Reply(status=status) for status in (401, 404, 503)}
        replies["/cut.yaml"] = Reply("short", headers={"Content-Length": "100"})
        files, repositories = Server(self, replies), Server(self, git_root=served)
        locked = Server(self, {"/team/base/info/refs": Reply(status=401)})
        for remote, is_left_out in {
            f"{files.url}/401.yaml": True,
            f"{files.url}/503.yaml": True,
            f"{files.url}/cut.yaml": True,
            f"{files.url}/404.yaml": False,
            f"{locked.url}/team/base//app": True,
            f"{repositories.url}/team/absent//app": False,
            f"{repositories.url}/team/base//absent": False,
            f"{repositories.url}/team/base//app?ref=absent": False,
            f"{repositories.url}/team/base//app?ref={'1' * 40}": False,
        }.items():
            with self.subTest(remote):
                self.assertEqual(self.finds_child(remote), is_left_out)

    def test_the_parent_still_fails_and_the_child_gets_its_variables(self):
        self.repository({"README": ""})
        self.cluster(Server(self, {"/flux.yaml": Reply(status=503)}).url + "/flux.yaml")
        result = self.kustc("diff", "--deployed", "HEAD")
        self.assertEqual(result.status, 2)
        self.assertIn("503 Service Unavailable", result.stderr)
        self.assertIn("=== cluster (broken", result.stdout)
        self.assertIn("+  size: large", result.stdout)

    def test_one_need_can_hide_another(self):
        remote = Server(self, {"/argo.yaml": Reply(status=503)}).url + "/argo.yaml"
        charts = [{"name": "chart"}]
        self.repository(
            {
                "argo/kustomization.yaml": kustomization(remote, "app.yaml", helmCharts=charts),
                "argo/app.yaml": application("web", "web"),
                **simple_root("web"),
            }
        )
        self.assertEqual(self.roots("--deployed"), ["argo", "argo/argocd/web"])
