"""invalid-value for built-in kinds and for metadata, unknown-kind, and removed-api.

tests/peers/test_verdicts.py holds the rules themselves against a real server.
"""

import json

import support

DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy:
    rollingUpdate: {maxSurge: 1}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      volumes: [{name: data}]
      containers:
      - name: app
        image: web:1
        env: [{name: MODE, value: fast}]
        resources: {requests: {cpu: 500m}, limits: {cpu: 1}}
        volumeMounts: [{name: data, mountPath: /data}]
"""


def resource(kind, body="", metadata="name: it"):
    api_version, name = kind.split()
    return f"{{apiVersion: {api_version}, kind: {name}, metadata: {{{metadata}}}, {body}}}"


def pod(container="", spec=""):
    body = f"spec: {{containers: [{{name: a, image: b, {container}}}], {spec}}}"
    return resource("v1 Pod", body)


def cron_job(fields):
    job = "{spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: b}]}}}}"
    return resource("batch/v1 CronJob", f"spec: {{jobTemplate: {job}, {fields}}}")


def service(spec, name="it"):
    return resource("v1 Service", f"spec: {{{spec}}}", f"name: {name}")


def in_container(fields):
    return f"template: {{spec: {{containers: [{{name: app, {fields}}}]}}}}"


class Case(support.TestCase):
    def findings(self, files, *args):
        if isinstance(files, str):
            files = {"kustomization.yaml": "resources: [it.yaml]", "it.yaml": files}
        result = support.run(support.KUSTC, "check", "--format=json", *args, cwd=self.tree(files))
        return json.loads(result.stdout)["findings"]

    def assert_clean(self, manifests, *args):
        for manifest in manifests:
            with self.subTest(manifest):
                self.assertEqual(self.findings(manifest, *args), [])

    def assert_each_has_one(self, rule, cases, *args):
        """A case is a manifest and a part of what its finding or the hint says."""
        for manifest, words in cases:
            with self.subTest(manifest[:300]):
                found = self.findings(manifest, *args)
                self.assertEqual([each["rule"] for each in found], [rule], found)
                self.assertIn(words, f"{found[0]['message']}: {found[0]['hint']}")


class InvalidValueTest(Case):
    def test_what_a_server_accepts_has_no_finding(self):
        for path in sorted(support.REPOSITORY.glob("testdata/validation/*.yaml")):
            with self.subTest(path.name):
                rules = {each["rule"] for each in self.findings(path.read_text())}
                self.assertEqual(rules & {"invalid-value", "missing-field", "build-error"}, set())

    def test_one_mistake_is_one_finding_that_says_how_to_mend_it(self):
        tls = "type: kubernetes.io/tls, stringData: {tls.crt: a}"
        subject = "roleRef: {kind: ClusterRole, name: r}, subjects: [{kind: %s, name: a}]"
        binding = "rbac.authorization.k8s.io/v1 ClusterRoleBinding"
        ingress = "spec: {rules: [{host: 'https://example.com'}]}"
        block = "spec: {egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/9]}}]}]}"
        limits = "spec: {limits: [{type: Container, min: {cpu: 2}, max: {cpu: 1}}]}"
        budget = "spec: {minAvailable: 1, maxUnavailable: 0}"
        cases = [
            (pod("imagePullPolicy: always"), "did you mean `Always`?"),
            (pod("ports: [{containerPort: 0}]"), "from 1 to 65535"),
            (pod("ports: [{containerPort: 1, name: a-very-long-port-name}]"), "longer than 15"),
            (pod("livenessProbe: {tcpSocket: {port: '80'}}"), "without quotes"),
            (pod("livenessProbe: {periodSeconds: 1}"), "needs `exec`, `httpGet`"),
            (pod("resources: {limits: {gpu: 1}}"), "the key `gpu`"),
            (pod("resources: {requests: {cpu: 1100m}, limits: {cpu: 1}}"), "above its limit"),
            (DEPLOYMENT.replace("data, mountPath", "dta, mountPath"), "did you mean `data`?"),
            (pod("volumeMounts: [{name: a, mountPath: /a}]", "volumes: [{name: A}]"), "DNS label"),
            (pod(spec="initContainers: [{name: a, image: b}]"), "repeats `a`"),
            (pod(spec="volumes: [{name: a, secret: {secretName: a, defaultMode: 644}}]"), "octal"),
            (DEPLOYMENT.replace("  labels: {app: web}", "  labels: {app: w_}"), "label value"),
            (service("type: nodeport, ports: [{port: 80, nodePort: 30080}]"), "`NodePort`?"),
            (service("ports: [{port: 80, nodePort: 30080}]"), "set `type` to `NodePort`"),
            (service("ports: [{port: 80, name: a}, {port: 81}]"), "give every port a `name`"),
            (resource("v1 Secret", tls), "needs the key `tls.key`"),
            (resource("v1 ConfigMap", "data: {a: %s}" % ("x" * 2**20 + "x")), "1 MiB"),
            (resource(binding, subject % "ServiceAccount"), "needs `namespace`"),
            (resource("networking.k8s.io/v1 Ingress", ingress), "no scheme"),
            (resource("networking.k8s.io/v1 NetworkPolicy", block), "not a part of `cidr`"),
            (resource("v1 LimitRange", limits), "larger in `min` than in `max`"),
            (resource("policy/v1 PodDisruptionBudget", budget), "together with `minAvailable`"),
        ]
        self.assert_each_has_one("invalid-value", cases)

    def test_an_absent_field_is_reported_once_whoever_requires_it(self):
        cases = [
            (pod().replace("image: b,", ""), "`image`"),
            (resource("v1 PersistentVolumeClaim"), "`spec`"),
        ]
        self.assert_each_has_one("missing-field", cases)
        self.assertEqual(len(self.findings(pod("ports: [{name: http}]"))), 1)

    def test_schedules(self):
        valid = ["0 0 * * *", "*/5 1-3,7 ? JAN-mar sun", " 0\t0 1 1 0 ", "@daily", "@every 1h30m"]
        self.assert_clean(cron_job(f'schedule: "{each}"') for each in valid)
        invalid = {
            "0 0 * *": "five fields",
            "0 0 0 * * *": "five fields",
            "0 24 * * *": "the hour",
            "0 0 * * 7": "the day of the week",
            "5-1 * * * *": "the minute",
            "*/0 * * * *": "the minute",
            "0 0 L * *": "the day of the month",
            "@every 1d": "duration",
            "CRON_TZ=UTC 0 0 * * *": "`timeZone`",
        }
        cases = [(cron_job(f'schedule: "{each}"'), words) for each, words in invalid.items()]
        cases.append((cron_job("schedule: '@daily', timeZone: europe/paris"), "tz database"))
        self.assert_each_has_one("invalid-value", cases)

    def test_the_metadata_of_a_kind_with_no_schema(self):
        cases = {
            "name: My_App": "DNS name",
            "name: a, namespace: a.b": "DNS label",
            "name: a, generateName: A.b-": "DNS name",
            "name: a, labels: {a: b c}": "label value",
            "name: a, labels: {a/b/c: d}": "qualified name",
            "name: a, annotations: {a b: c}": "qualified name",
            "name: a, finalizers: [a b]": "qualified name",
            "name: a, ownerReferences: [{apiVersion: v1, kind: A, name: b, uid: ''}]": "`uid`",
        }
        self.assert_each_has_one(
            "invalid-value",
            [(resource("example.com/v1 App", "", each), words) for each, words in cases.items()],
        )
        self.assert_clean(
            [
                resource("user.openshift.io/v1 Group", "", "name: Shop Team"),
                resource("example.com/v1 App", "", "name: a, generateName: a-, finalizers: [b]"),
                resource("v1 Namespace", "", "name: a, namespace: Not_Kept"),
            ]
        )

    def test_a_placeholder_may_stand_for_anything(self):
        self.assert_clean(
            [
                resource("v1 ConfigMap", "data: {'${KEY}': a}", "name: '${NAME}'"),
                pod("imagePullPolicy: '{{ .policy }}'"),
                pod("volumeMounts: [{name: a, mountPath: /a}]", "volumes: [{name: '${VOLUME}'}]"),
                pod("resources: {requests: {cpu: 2}, limits: {cpu: '${CPU}'}}"),
                service("type: '${TYPE}', ports: [{port: 80, nodePort: 30080}]"),
                DEPLOYMENT.replace("matchLabels: {app: web}", "matchLabels: {app: $(APP)}"),
                DEPLOYMENT.replace("  labels: {app: web}", "  labels: {'${KEY}': web}"),
                resource(
                    "v1 Secret",
                    "type: kubernetes.io/dockerconfigjson, sops: {},"
                    "stringData: {.dockerconfigjson: 'ENC[AES256_GCM,data:a]'}",
                ),
            ]
        )

    def test_nulls_and_empty_texts_count_as_absent(self):
        env = "env: [{name: A, value: '', valueFrom: {fieldRef: {fieldPath: metadata.uid}}}]"
        self.assert_clean([pod("imagePullPolicy: ''"), pod(env), pod(spec="dnsPolicy: null")])

    def test_the_version_of_kubernetes_counts(self):
        newer = pod("env: [{name: 1A}]")
        self.assert_clean([newer])
        self.assert_each_has_one("invalid-value", [(newer, "digit")], "--openapi-version=v1.21.2")
        backend = "spec: {backend: {serviceName: a, servicePort: 80}}"
        self.assert_clean(
            [resource("extensions/v1beta1 Ingress", backend)], "--openapi-version=v1.21.2"
        )

    def test_the_hint_names_a_feature_gate_that_would_allow_the_value(self):
        cases = [
            (service("ports: [{port: 80}]", name="2048-game"), "RelaxedServiceNameValidation"),
            (pod(spec="tolerations: [{key: a, operator: Gt, value: '1'}]"), "ComparisonOperators"),
        ]
        self.assert_each_has_one("invalid-value", cases)
        (finding,) = self.findings(service("ports: [{port: 80}]", name="Game"))
        self.assertNotIn("gate", finding["hint"])

    def test_a_fault_born_in_a_merge_points_at_the_patch(self):
        reference = "{fieldRef: {fieldPath: metadata.name}}"
        for change in (
            "strategy: {type: Recreate}",
            "selector: {matchLabels: {app: shop}}",
            "selector: {matchLabels: {tier: web}}",
            "template: {metadata: {labels: {app: shop}}}",
            in_container("resources: {limits: {cpu: 100m}}"),
            in_container("resources: {requests: {cpu: 2}}"),
            in_container(f"env: [{{name: MODE, valueFrom: {reference}}}]"),
            in_container("volumeMounts: [{name: logs, mountPath: /logs}]"),
        ):
            files = {
                "kustomization.yaml": "resources: [web.yaml]\npatches: [{path: patch.yaml}]",
                "web.yaml": DEPLOYMENT,
                "patch.yaml": DEPLOYMENT.partition("spec:")[0] + f"spec:\n  {change}\n",
            }
            with self.subTest(change):
                (found,) = self.findings(files)
                self.assertEqual(found["rule"], "invalid-value")
                self.assertEqual((found["file"], found["line"]), ("patch.yaml", 5))

    def test_a_mount_points_at_the_patch_that_overwrote_its_volume(self):
        files = {
            "kustomization.yaml": "resources: [web.yaml]\n"
            "patches: [{path: patch.yaml, target: {name: web}}]",
            "web.yaml": DEPLOYMENT,
            "patch.yaml": "- {op: add, path: /spec/template/spec/volumes, value: [{name: logs}]}",
        }
        self.assertEqual([each["file"] for each in self.findings(files)], ["patch.yaml"])
        files["web.yaml"] = DEPLOYMENT.replace("volumes: [{name: data}]", "volumes: [{name: x}]")
        files["patch.yaml"] = DEPLOYMENT.partition("spec:")[0] + (
            "spec: {template: {spec: {volumes: [{name: logs}]}}}"
        )
        self.assertEqual([each["file"] for each in self.findings(files)], ["web.yaml"])

    def test_the_syntax_of_an_admission_expression(self):
        def with_expression(text):
            body = {"selectors": [{"cel": {"expression": text}}]}
            return resource("resource.k8s.io/v1 DeviceClass", f"spec: {json.dumps(body)}")

        valid = ["device.?a.orValue(1) > 0", ".device.driver == 'a'", "A{b: 1} == A{}"]
        self.assert_clean(map(with_expression, valid))
        self.assert_each_has_one("invalid-value", [(with_expression("device.a = 1"), "CEL")])

    def test_a_policy_can_use_only_the_variables_declared_before(self):
        policy = (support.REPOSITORY / "testdata/validation/cluster.yaml").read_text()
        cases = [
            (policy.replace(old, new), "not declared")
            for old, new in (("variables.twice", "variables.twise"), ('"5"', "variables.twice"))
        ]
        self.assert_each_has_one("invalid-value", cases)

    def test_a_label_of_a_kustomization_is_reported_once_at_its_line(self):
        files = {
            "kustomization.yaml": "resources: [web.yaml]\n"
            "labels:\n- pairs: {team: a b}\n  includeSelectors: true\n",
            "web.yaml": DEPLOYMENT,
        }
        found = [(each["file"], each["line"]) for each in self.findings(files)]
        self.assertEqual(found, [("kustomization.yaml", 3)])

    def test_a_base_may_hold_what_its_overlays_replace(self):
        files = {
            "base/kustomization.yaml": "resources: [it.yaml]",
            "base/it.yaml": resource("v1 ConfigMap", "", "name: it, namespace: FROM_OVERLAY"),
            "a/kustomization.yaml": "resources: [../base]\nnamespace: a",
        }
        self.assertEqual(self.findings(files, "-R"), [])
        files["b/kustomization.yaml"] = "resources: [../base]"
        self.assertEqual([each["file"] for each in self.findings(files, "-R")], ["base/it.yaml"])

    def test_a_value_that_comes_from_a_secret_is_not_quoted(self):
        files = {
            "kustomization.yaml": "resources: [pod.yaml, secret.yaml]\nreplacements:\n"
            "- source: {kind: Secret, fieldPath: stringData.a}\n"
            "  targets: [{select: {kind: Pod}, fieldPaths: [spec.dnsPolicy]}]\n",
            "pod.yaml": pod(spec="dnsPolicy: Default"),
            "secret.yaml": resource("v1 Secret", "stringData: {a: hunter2}"),
        }
        message = self.fails(self.tree(files), "check")
        self.assertIn("[invalid-value]", message)
        self.assertNotIn("hunter2", message)


class UnknownKindTest(Case):
    def test_slips_for_built_in_types(self):
        cases = {
            "apps/v1 Deploymnet": "did you mean `Deployment`?",
            "v1 configmap": "did you mean `ConfigMap`?",
            "networking.k8s.io/v1 Ingres": "did you mean `Ingress`?",
            "v1 Widget": "its CRD",
            "v1 Deployment": "use apps/v1",
            "apps/v1 Service": "use v1",
            "apps/v2 Deployment": "use apps/v1",
            "app/v1 Deployment": "use apps/v1",
            "apps Deployment": "use apps/v1",
            "core/v1 ConfigMap": "use v1",
            "apps.k8s.io/v1 Deployment": "use apps/v1",
            "autoscaling/v3 HorizontalPodAutoscaler": "use autoscaling/v2",
            "rbac.authorization.k8s/v1 Role": "use rbac.authorization.k8s.io/v1",
            "networking.k8s.oi/v1 Ingress": "use networking.k8s.io/v1",
        }
        self.assert_each_has_one(
            "unknown-kind", [(resource(kind), words) for kind, words in cases.items()]
        )

    def test_no_api_version(self):
        cases = [
            ("{kind: Deployment, metadata: {name: a}}", "add `apiVersion: apps/v1`"),
            ("{kind: Widget, metadata: {name: a}}", "has no `apiVersion`"),
            ("{apiversion: v1, kind: Pod, metadata: {name: a}}", "did you mean `apiVersion`?"),
        ]
        self.assert_each_has_one("unknown-kind", cases)

    def test_types_that_some_cluster_may_have(self):
        kinds = [
            "serving.knative.dev/v1 Service",
            "projectcalico.org/v3 NetworkPolicy",
            "networking.x-k8s.io/v1 Ingress",
            "gateway.networking.k8s.io/v1 Gateway",
            "admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy",
            "resource.k8s.io/v1beta2 ResourceClaim",
            "scheduling.k8s.io/v1alpha1 Workload",
            "v1 Route",
        ]
        self.assert_clean(resource(kind) for kind in kinds)
        newer = resource("storage.k8s.io/v1 CSIStorageCapacity")
        self.assert_clean([newer], "--openapi-version=v1.21.2")

    def test_removed_alpha_and_beta_versions(self):
        cases = {
            "settings.k8s.io/v1alpha1 PodPreset": "1.20: patch the pod templates",
            "rbac.authorization.k8s.io/v1alpha1 Role": "use rbac.authorization.k8s.io/v1",
            "admissionregistration.k8s.io/v1beta1 ValidatingAdmissionPolicy": "1.34",
            "resource.k8s.io/v1alpha3 ResourceClaim": "use resource.k8s.io/v1",
        }
        self.assert_each_has_one(
            "removed-api", [(resource(kind), words) for kind, words in cases.items()]
        )
        served = resource("rbac.authorization.k8s.io/v1alpha1 Role")
        self.assert_clean([served], "--openapi-version=v1.21.2")
