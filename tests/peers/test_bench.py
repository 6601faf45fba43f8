"""The benchmark's inputs build as they do in kustomize. Nothing is timed here."""

import servers
import support
from bench import inputs, measure, workloads


class Workloads(support.TestCase):
    def test_each_kind_agrees(self):
        for files, root, expected in [
            (workloads.one_resource(), ".", "namespace: dev"),
            (workloads.large_schema(3), ".", "name: build"),
            (workloads.wide_root(40), ".", "serviceAccountName: shop-service-9"),
            (workloads.many_roots(5), "service-0/europe", "replicas: 2"),
            (workloads.patched_overlay(), "dev", "image: example.com/billing:3.1.4"),
        ]:
            with self.subTest(expected):
                self.assertIn(expected, self.agrees(self.tree(files), "build", root).stdout)

    def test_the_flux_workload_agrees(self):
        root = self.tree(workloads.flux_cluster(2))
        comparison = inputs.of_flux_kustomization("flux", root, "cluster")
        measure.verify(comparison)
        self.assertIn("- service-1.example.com", support.run(*comparison.ours).stdout)


class Folders(support.TestCase):
    def test_a_folder_outside_git_is_named_by_its_path(self):
        root = self.tree(workloads.one_resource())
        comparison = inputs.of_folder(root)
        self.assertEqual(comparison.title, str(root))
        measure.verify(comparison)

    def test_a_folder_in_a_checkout_is_named_with_its_commit(self):
        checkout = self.tree() / "shop"
        title = f"shop/dev at {servers.commit(checkout, workloads.patched_overlay())[:10]}"
        self.assertEqual(inputs.of_folder(checkout / "dev").title, title)
        support.write_tree(checkout, {"base/account.yaml": ""})
        self.assertEqual(inputs.of_folder(checkout / "dev").title, f"{title}, modified")

    def test_outputs_that_differ_stop_the_benchmark(self):
        """kustomize reads only the first document of a file whose lines end in CR alone."""
        files = workloads.one_resource()
        files["service.yaml"] += "---\nkind: A\nmetadata: {name: a}\n"
        files["service.yaml"] = files["service.yaml"].replace("\n", "\r")
        with self.assertRaisesRegex(SystemExit, "the outputs differ"):
            measure.verify(inputs.of_folder(self.tree(files)))

    def test_a_failing_build_stops_it_with_the_message(self):
        root = self.tree({"kustomization.yaml": "resources: [absent.yaml]\n"})
        with self.assertRaisesRegex(SystemExit, "absent.yaml"):
            measure.verify(inputs.of_folder(root))
