"""A review and the deployments are the same whatever the number of threads."""

from deployed import flux, settings, variables_from
from reviews import ReviewCase, deployment, overlays


class Threads(ReviewCase):
    def test_the_output_does_not_depend_on_them(self):
        files = overlays(20)
        for cluster in ("a", "b", "c"):
            variables = settings("vars", "flux-system", TAG=cluster)
            post_build = variables_from("ConfigMap/vars")
            apps = (
                flux(f"app{each}", "base", targetNamespace=f"app{each}", postBuild=post_build)
                for each in range(12)
            )
            files[f"clusters/{cluster}/all.yaml"] = variables + "".join(apps)
        self.repository(files)
        self.write({"base/web.yaml": deployment(image="web:${TAG}", replcias=1)})
        for command in (("review", "--base=HEAD", "--format=json"), ("build", "--deployed")):
            alone, *others = (self.kustc(*command, f"--jobs={count}") for count in (1, 4, 8))
            self.assertIn("image: web:c", alone.stdout)
            self.assertEqual(others, [alone, alone])
