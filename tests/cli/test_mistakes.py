"""The rules of docs/mistakes.md.

A line of input that ends in `#! RULE` must get one finding under that rule, and one that ends in
`#? RULE` one note. Any further words must occur in the message or hint. No other line may get
either.
"""

import json
import re
import textwrap

import support

RULES = {
    *("stale-reference", "dangling-reference", "unresolved-reference", "data-lost", "env-order"),
    *("duplicate-env", "null-dropped", "namespace-skipped", "selector-rewritten", "env-value"),
}
MARK = re.compile(r" #([!?]) (\S+) ?(.*)")
API_VERSIONS = {
    "v1": "ConfigMap Secret Service ServiceAccount Pod PersistentVolumeClaim ReplicationController"
    " PodTemplate Endpoints",
    "apps/v1": "Deployment StatefulSet DaemonSet ReplicaSet",
    "batch/v1": "Job CronJob",
    "policy/v1": "PodDisruptionBudget",
    "autoscaling/v2": "HorizontalPodAutoscaler",
    "networking.k8s.io/v1": "Ingress NetworkPolicy",
    "gateway.networking.k8s.io/v1": "Gateway HTTPRoute",
    "rbac.authorization.k8s.io/v1": "Role ClusterRole RoleBinding ClusterRoleBinding",
    "admissionregistration.k8s.io/v1": "ValidatingWebhookConfiguration",
    "monitoring.coreos.com/v1": "ServiceMonitor PodMonitor",
}
API_VERSION = {kind: version for version, kinds in API_VERSIONS.items() for kind in kinds.split()}
SETTINGS = "configMapGenerator: [{name: settings, literals: [A=1]}]\n"
LOGIN = "secretGenerator: [{name: login, literals: [user=x]}]\n"
PREFIX = "namePrefix: qa-\n"


def resource(kind, name, body="", metadata=""):
    """`name` may be NAMESPACE/NAME."""
    namespace, _, name = name.rpartition("/")
    fields = [f"name: {name}", namespace and f"namespace: {namespace}", metadata]
    return (
        f"---\napiVersion: {API_VERSION.get(kind, 'example.com/v1')}\nkind: {kind}\n"
        f"metadata: {{{', '.join(filter(None, fields))}}}\n{textwrap.dedent(body)}\n"
    )


def nested(path, body):
    body = textwrap.dedent(body).strip("\n")
    for field in reversed(path.split()):
        body = f"{field}:\n{textwrap.indent(body, '  ')}"
    return body


def workload(pod="containers: [{name: c, image: i}]", name="web", kind="Deployment", labels=None):
    labels = labels or "{app: %s}" % name.rpartition("/")[2]
    template = f"metadata:\n  labels: {labels}\n{nested('spec', pod)}"
    paths = {"CronJob": "spec jobTemplate spec template", "PodTemplate": "template"}
    if kind == "Pod":
        return resource(kind, name, nested("spec", pod))
    return resource(kind, name, nested(paths.get(kind, "spec template"), template))


def container(body, field="containers"):
    return f"{field}:\n- name: c\n  image: i\n" + textwrap.indent(textwrap.dedent(body), "  ")


def service(name="web", ports="[{name: http, port: 80}]"):
    return resource("Service", name, f"spec: {{ports: {ports}}}")


def patch(body, kind="Deployment"):
    return {"patch.yaml": resource(kind, "web", body)}


class MistakesTest(support.TestCase):
    def found(self, files, *args):
        result = support.run(
            support.KUSTC, "check", "--strict", "--format=json", *args, cwd=self.tree(files)
        )
        report = json.loads(result.stdout)
        self.assertEqual(report["summary"]["failedRoots"], [], result.stdout)
        return [each for each in report["findings"] + report["notes"] if each["rule"] in RULES]

    def expect_in(self, files, *args):
        marks = {
            (name, number, mark[2], mark[1] == "?"): mark[3]
            for name, text in files.items()
            if isinstance(text, str)
            for number, line in enumerate(text.splitlines(), 1)
            if (mark := MARK.search(line))
        }
        found = self.found(files, *args)
        places = [(f["file"], f["line"], f["rule"], f["severity"] == "note") for f in found]
        self.assertEqual(sorted(places), sorted(marks), json.dumps(found, indent=1))
        for place, finding in zip(places, found):
            self.assertIn(marks[place], f"{finding['message']}\n{finding['hint']}")

    def expect(self, resources, settings="", files=None):
        files = files or {}
        patches = "patches: [{path: patch.yaml}]\n" if "patch.yaml" in files else ""
        kustomization = f"resources: [app.yaml]\n{patches}{settings}"
        self.expect_in({"kustomization.yaml": kustomization, "app.yaml": resources, **files})


class StaleReferences(MistakesTest):
    def test_what_kustomize_follows_is_right(self):
        pod = container("envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: login}}]")
        self.expect(workload(pod), PREFIX + SETTINGS + LOGIN)

    def test_every_workload_and_list_of_containers_in_another_namespace(self):
        kinds = "Pod PodTemplate Deployment StatefulSet DaemonSet ReplicaSet Job CronJob Rollout"
        line = "envFrom: [{secretRef: {name: login}}] #! stale-reference same namespace\n"
        lists = ("containers", "initContainers", "ephemeralContainers")
        pod = "".join(container(line, field) for field in lists)
        self.expect("".join(workload(pod, "books/web", kind) for kind in kinds.split()), LOGIN)

    def test_fields_of_a_pod_that_kustomize_does_not_know(self):
        pod = """
            containers: []
            serviceAccount: robot #! stale-reference qa-robot
            volumes:
            - {name: a, csi: {nodePublishSecretRef: {name: login}}} #! stale-reference qa-login-
            - {name: b, azureFile: {secretName: login}} #! stale-reference
            """
        self.expect(workload(pod) + resource("ServiceAccount", "robot"), PREFIX + LOGIN)

    def test_the_hint_has_the_configuration_that_mends_it(self):
        files = {
            "kustomization.yaml": "resources: [app.yaml]\n" + LOGIN,
            "app.yaml": resource("Widget", "w", "spec: {auth: [{tokenSecretRef: {name: login}}]}"),
        }
        [finding] = self.found(files)
        files["names.yaml"] = finding["hint"].partition("`configurations`: ")[2]
        files["kustomization.yaml"] += "configurations: [names.yaml]\n"
        self.assertEqual(self.found(files), [])

    def test_fields_of_custom_resources(self):
        spec = """
            spec:
              secretName: login #! stale-reference
              tls: {existingSecret: login} #! stale-reference
              configRef: {name: settings} #! stale-reference ConfigMap `settings`
              gadgetRef: {name: g} #! stale-reference Gadget `g`
              subject: {kind: Deployment, name: web} #! stale-reference qa-web
              valuesFrom: [{kind: Secret, name: login}] #! stale-reference
              values: {imagePullSecrets: [login]} #! stale-reference
              serviceName: web #! stale-reference
              title: login
              owner: {name: web}
              podLabels: {secret: login}
              databaseRef: {name: web}
            """
        self.expect(
            resource("Widget", "w", spec) + resource("Gadget", "g") + workload() + service(),
            PREFIX + SETTINGS + LOGIN,
        )

    def test_gateway_api(self):
        route = """
            spec:
              parentRefs: [{name: edge}] #! stale-reference qa-edge
              rules: [{backendRefs: [{name: web, port: 80}]}] #! stale-reference qa-web
            """
        gateway = nested("spec listeners", "- tls: {certificateRefs: [{name: login}]}")
        gateway += " #! stale-reference"
        self.expect(
            resource("HTTPRoute", "r", route) + resource("Gateway", "edge", gateway) + service(),
            PREFIX + LOGIN,
        )

    def test_a_secret_that_takes_the_name_of_what_makes_it(self):
        pod = container(
            """
            envFrom:
            - secretRef: {name: sealed} #! stale-reference qa-sealed
            - secretRef: {name: fixed}
            - secretRef: {name: cert}
            """
        )
        makers = (
            resource("SealedSecret", "sealed")
            + resource("ExternalSecret", "fixed", "spec: {target: {name: fixed}}")
            + resource("Certificate", "cert", "spec: {secretName: cert}")
        )
        self.expect(workload(pod) + makers, PREFIX)

    def test_a_reference_that_gives_another_namespace(self):
        route = "spec: {backendRef: {name: web, namespace: other, port: 1}}"
        noted = resource("Widget", "w", route + " #? unresolved-reference")
        self.expect(noted + service(), PREFIX + "namespace: shop")
        self.expect(noted + service(), PREFIX)
        self.expect(resource("Widget", "w", route) + service())

    def test_a_name_with_a_placeholder(self):
        spec = "spec: {configMapRef: {name: '${APP}-env'}} #! stale-reference"
        self.expect(resource("Widget", "w", spec), "configMapGenerator: [{name: '${APP}-env'}]")

    def test_a_namespace_that_was_left_behind(self):
        spec = "spec: {sourceRef: {kind: Gadget, name: g, namespace: old}} #! stale-reference `new`"
        self.expect(resource("Widget", "w", spec) + resource("Gadget", "old/g"), "namespace: new")

    def test_a_renaming_that_kustomize_does_not_record(self):
        rename = """
            patchesJson6902:
            - target: {version: v1, kind: ServiceAccount, name: robot}
              patch: '- {op: replace, path: /metadata/name, value: agent}'
            """
        pod = "containers: []\nserviceAccountName: robot #! stale-reference patchesJson6902"
        self.expect(workload(pod) + resource("ServiceAccount", "robot"), textwrap.dedent(rename))

    def test_annotations_and_roles(self):
        annotated = (
            "---\napiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\n  annotations:\n"
            "    cert-manager.io/inject-ca-from: shop/cert #! stale-reference replacements\n"
        )
        rules = """
            rules:
            - {resources: [deployments/scale], resourceNames: [web]} #! stale-reference
            - {resources: [leases], resourceNames: [web]}
            """
        others = resource("Certificate", "shop/cert") + workload()
        self.expect(annotated + resource("Role", "r", rules) + others, PREFIX)

    def test_addresses(self):
        pod = container(
            """
            args: [--db=db:80] #! stale-reference qa-db
            env:
            - {name: A, value: "http://db/x"} #! stale-reference
            - {name: B, value: db.shop.svc.cluster.local} #! stale-reference
            - {name: DB_HOST, value: db} #! stale-reference
            - {name: C, value: "sql://db:pw@db:80/db"} #! stale-reference
            - {name: DB_NAME, value: db}
            - {name: IMAGE, value: "db:16"}
            - {name: D, value: "http://db.example.com"}
            - {name: E, value: "http://db.other.svc"}
            - {name: F, value: "http://qa-db"}
            - {name: G, value: "s3://db/x"}
            """
        )
        self.expect(workload(pod) + service("db"), PREFIX + "namespace: shop")

    def test_a_former_name_that_another_object_has_now(self):
        self.expect_in(
            {
                "kustomization.yaml": "resources: [base, app.yaml]",
                "base/kustomization.yaml": PREFIX + LOGIN,
                "app.yaml": resource("Secret", "login")
                + resource("Widget", "w", "spec: {secretRef: {name: login}}"),
            }
        )

    def test_a_base_is_judged_through_its_overlays(self):
        def files(overlay, mark=""):
            pod = container("envFrom: [{secretRef: {name: login}}]" + mark)
            return {
                "base/kustomization.yaml": "resources: [app.yaml]\n" + LOGIN,
                "base/app.yaml": workload(pod, "books/web"),
                "prod/kustomization.yaml": "resources: [../base]\n" + overlay,
            }

        self.expect_in(files("namespace: books"), "-R")
        self.expect_in(files("", " #! stale-reference"), "-R")


class Names(MistakesTest):
    def test_a_slip_is_a_finding_and_another_name_a_note(self):
        names = """
            envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: setings} #! dangling-reference did you mean `settings`
            - configMapRef: {name: settnigs} #! dangling-reference
            - configMapRef: {name: Settings} #! dangling-reference
            - configMapRef: {name: shard_1} #! dangling-reference
            - configMapRef: {name: setting} #? unresolved-reference did you mean `settings`
            - configMapRef: {name: setttings, optional: true} #? unresolved-reference
            - configMapRef: {name: shard-2} #? unresolved-reference
            - configMapRef: {name: zone-b} #? unresolved-reference
            - configMapRef: {name: extra, optional: true}
            - configMapRef: {name: "${NAME}"}
            - configMapRef: {name: kube-root-ca.crt}
            - secretRef: {name: setings} #? unresolved-reference
            """
        maps = resource("ConfigMap", "shard-1") + resource("ConfigMap", "zone-a")
        self.expect(workload(container(names)) + maps, SETTINGS)

    def test_a_doubtful_slip_counts_if_nothing_uses_the_object(self):
        self.expect(
            workload(container("envFrom: [{configMapRef: {name: setting}}] #! dangling-reference")),
            SETTINGS,
        )

    def test_another_namespace_is_no_near_miss(self):
        names = """
            env:
            - name: A
              valueFrom: {configMapKeyRef: {name: shared, key: b}} #? unresolved-reference `other`
            envFrom: [{configMapRef: {name: sharred}}] #? unresolved-reference
            """
        other = resource("ConfigMap", "other/shared", "data: {a: x}")
        self.expect(workload(container(names), "shop/web") + other)

    def test_rbac(self):
        binding = """
            roleRef: {kind: Role, name: reader} #! dangling-reference ClusterRole of that name
            subjects:
            - {kind: ServiceAccount, name: robbot} #! dangling-reference
            - {kind: ServiceAccount, name: scraper, namespace: other} #? unresolved-reference
            - {kind: ServiceAccount, name: default}
            - {kind: User, name: robbot}
            """
        self.expect(
            resource("RoleBinding", "a", binding)
            + resource("RoleBinding", "b", "roleRef: {kind: ClusterRole, name: view}")
            + resource("RoleBinding", "c", "roleRef: {kind: ClusterRole, name: 'system:node'}")
            + resource("ClusterRole", "reader")
            + resource("ServiceAccount", "robot")
        )

    def test_autoscalers(self):
        def scaler(name, target):
            return resource("HorizontalPodAutoscaler", name, f"spec:\n  scaleTargetRef: {target}")

        self.expect(
            scaler("a", "{kind: Deployment, name: wbe} #! dangling-reference")
            + scaler("b", "{kind: Deployment, name: db} #! dangling-reference StatefulSet")
            + scaler("c", "{kind: Deployment, name: other} #? unresolved-reference")
            + scaler("d", "{kind: Deployment, name: web}")
            + workload()
            + workload(name="db", kind="StatefulSet")
        )

    def test_a_resource_does_not_mean_itself(self):
        spec = "spec: {workloadRef: {kind: Deployment, name: web}} #? unresolved-reference"
        self.expect(resource("Rollout", "web", spec))

    def test_what_comes_with_a_cluster_gets_no_note(self):
        claim = resource("PersistentVolumeClaim", "data", "spec: {storageClassName: fast}")
        self.expect(claim + workload("containers: []\npriorityClassName: high"))


class KeysAndPorts(MistakesTest):
    def test_keys(self):
        pod = container(
            """
            env:
            - {name: A, valueFrom: {secretKeyRef: {name: login, key: user}}}
            - {name: B, valueFrom: {secretKeyRef: {name: login, key: usr}}} #! dangling-reference
            - {name: C, valueFrom: {secretKeyRef: {name: login, key: no, optional: true}}}
            - {name: D, valueFrom: {secretKeyRef: {name: plain, key: text}}}
            - {name: E, valueFrom: {secretKeyRef: {name: empty, key: later}}}
            - {name: F, valueFrom: {secretKeyRef: {name: token, key: later}}}
            - {name: G, valueFrom: {secretKeyRef: {name: synced, key: later}}}
            volumeMounts:
            - {name: whole, subPath: A}
            - {name: whole, subPath: B} #! dangling-reference `B` is not a key
            - {name: part, subPath: renamed}
            """
        ) + textwrap.dedent(
            """
            volumes:
            - {name: whole, configMap: {name: settings}}
            - {name: part, configMap: {name: settings, items: [{key: A, path: renamed}]}}
            - {name: a, secret: {secretName: login, items: [{key: B}]}} #! dangling-reference `B`
            - {name: b, secret: {secretName: login, items: [{key: B}], optional: true}}
            - name: c
              projected:
                sources:
                - configMap: {name: settings, items: [{key: B}]} #! dangling-reference use `A`
                - secret: {name: login, items: [{key: B}]} #! dangling-reference
            """
        )
        token = "annotations: {kubernetes.io/service-account.name: default}"
        secrets = (
            resource("Secret", "plain", "stringData: {text: x}")
            + resource("Secret", "empty")
            + resource("Secret", "token", "stringData: {a: x}", token)
            + resource("Secret", "synced", "stringData: {a: x}")
            + resource("ExternalSecret", "synced")
        )
        self.expect(workload(pod) + secrets, SETTINGS + LOGIN)

    def test_the_keys_of_a_helm_release(self):
        spec = """
            spec:
              valuesFrom:
              - {kind: ConfigMap, name: chart, valuesKey: prod.yaml}
              - {kind: ConfigMap, name: chart} #! dangling-reference `values.yaml`
            """
        chart = resource("ConfigMap", "chart", "data: {prod.yaml: x}")
        self.expect(resource("HelmRelease", "r", spec) + chart)

    def test_the_ports_of_a_service(self):
        ingress = """
            spec:
              defaultBackend: {service: {name: web, port: {number: 81}}} #! dangling-reference `80`
              rules:
              - http:
                  paths:
                  - backend: {service: {name: web, port: {name: htpp}}} #! dangling-reference `http`
                  - backend: {service: {name: web, port: {name: http}}}
                  - backend: {service: {name: web, port: {number: 80}}}
                  - backend: {service: {name: web, port: {name: use-annotation}}}
                  - backend: {service: {name: outside, port: {number: 81}}}
            """
        route = """
            spec:
              parentRefs:
              - {name: edge, sectionName: http, port: 80}
              - {name: edge, sectionName: tls} #! dangling-reference not a listener
              rules: [{backendRefs: [{name: web, port: 8080}]}] #! dangling-reference
            """
        hooks = "webhooks: [{clientConfig: {service: {name: web}}}] #! dangling-reference `443`"
        self.expect(
            resource("Ingress", "i", ingress)
            + resource("HTTPRoute", "r", route)
            + resource("Gateway", "edge", "spec: {listeners: [{name: http, port: 80}]}")
            + resource("ValidatingWebhookConfiguration", "v", hooks)
            + resource("Service", "outside", "spec: {type: ExternalName, ports: [{port: 1}]}")
            + service()
        )

    def test_the_ports_of_a_pod(self):
        pod = container(
            """
            ports: [{name: http, containerPort: 8080}]
            livenessProbe: {httpGet: {port: http}}
            startupProbe: {httpGet: {port: 9000}}
            readinessProbe: {tcpSocket: {port: admin}} #! dangling-reference
            """
        ) + container("ports: [{name: admin, containerPort: 1}]", "initContainers")
        ports = """
            spec:
              selector: {app: web}
              ports:
              - {port: 1, targetPort: admin}
              - {port: 2, targetPort: htp} #! dangling-reference did you mean `http`
              - {port: 3, targetPort: 9000}
            """
        numbers = "spec: {selector: {app: web}, ports: [{port: 80}]} #? unresolved-reference `8080`"
        services = resource("Service", "a", ports) + resource("Service", "b", numbers)
        self.expect(workload(pod) + services)

    def test_the_ports_of_a_monitor(self):
        def monitor(name, ports):
            spec = "spec:\n  selector: {matchLabels: {app: web}}\n  endpoints: " + ports
            return resource("ServiceMonitor", name, spec)

        self.expect(
            resource("Service", "web", "spec: {ports: [{name: http}]}", "labels: {app: web}")
            + monitor("a", "[{port: metrics}] #! dangling-reference")
            + monitor("b", "[{port: http}, {port: metrics}] #? unresolved-reference")
        )

    def test_an_operator_may_add_ports(self):
        pod = container("readinessProbe: {httpGet: {port: web}} #? unresolved-reference")
        spec = "spec: {selector: {app: web}, ports: [{targetPort: web}]} #? unresolved-reference"
        self.expect(workload(pod, kind="Widget") + resource("Service", "web", spec))

    def test_keys_are_not_judged_if_the_namespace_is_open(self):
        maps = resource("ConfigMap", "a/m", "data: {a: x}")
        pod = container("env: [{valueFrom: {configMapKeyRef: {name: m, key: b}}}]")
        self.expect(workload(pod) + maps + resource("ConfigMap", "b/m", "data: {b: x}"))

    def test_long_lists(self):
        ports = json.dumps([{"port": port} for port in range(1, 100)])
        route = """
            spec:
              rules:
              - backendRefs: [{name: web, port: 99}]
              - backendRefs: [{name: web, port: 100}] #! dangling-reference
            """
        self.expect(resource("HTTPRoute", "r", route) + service(ports=ports))


class Selectors(MistakesTest):
    POD = container("ports: [{containerPort: 80}]")

    def selecting(self, selector, name="front", others=""):
        spec = f"spec:\n  ports: [{{port: 80}}]\n  selector: {selector}"
        pods = workload(self.POD, "shop/web", labels="{app: web, tier: front, shard: n1}")
        self.expect(resource("Service", name, spec) + pods + others)

    def test_right_ones(self):
        self.selecting("{app: web}")
        self.selecting("{app: web, statefulset.kubernetes.io/pod-name: web-0}")
        self.selecting("{app: '${APP}'}")

    def test_slips(self):
        self.selecting("{app: wbe} #! dangling-reference did you mean `web`")
        self.selecting("{app: web, teir: front} #! dangling-reference did you mean `tier`")

    def test_one_label_off(self):
        self.selecting("{app: web, tier: back} #! dangling-reference `tier: front`")
        self.selecting("{app: web, team: a} #! dangling-reference give the pod")
        self.selecting("{app: website} #! dangling-reference", name="web")

    def test_a_pod_with_other_ports_is_not_the_one_meant(self):
        def missing(mark):
            spec = "spec: {ports: [{port: 81}], selector: {app: website}} "
            return resource("Service", "web", spec + mark)

        self.expect(workload(self.POD) + missing("#? unresolved-reference"))
        self.expect(workload() + missing("#! dangling-reference"))

    def test_pods_that_may_come_from_elsewhere(self):
        served = resource("Service", "served", "spec: {selector: {app: web}}")
        self.selecting("{app: web, shard: n2} #? unresolved-reference", others=served)
        self.selecting("{app: web, role: leader} #? unresolved-reference")
        self.selecting("{app: prometheus} #? unresolved-reference")
        self.selecting("{app: web} #? unresolved-reference namespace `shop`", name="other/front")

    def test_budgets_and_policies(self):
        slip = "{matchLabels: {app: wbe}}} #! dangling-reference"
        self.expect(
            resource("PodDisruptionBudget", "a", "spec: {selector: " + slip)
            + resource("NetworkPolicy", "a", "spec: {podSelector: " + slip)
            + resource("NetworkPolicy", "b", "spec: {podSelector: {matchLabels: {app: other}}}")
            + workload()
        )

    def test_a_patch_that_changes_the_label_is_blamed(self):
        self.expect(
            workload(self.POD)
            + resource("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}"),
            files=patch(nested("spec template metadata labels", "app: shop #! dangling-reference")),
        )

    LABELS = "labels: [{includeSelectors: true, pairs: {app: shop, team: a}}]"

    def test_labels_that_reach_both_sides(self):
        spec = "spec: {selector: {tier: front}}"
        self.expect(
            workload(labels="{tier: front}") + resource("Service", "a", spec) + service("b"),
            self.LABELS,
        )
        overwritten = resource("Service", "a", "spec: {selector: {app: web}}")
        self.expect(workload() + overwritten, self.LABELS)

    def test_labels_in_a_selector_for_other_pods(self):
        policy = """
            spec:
              podSelector: {}
              ingress: [{from: [{podSelector: {matchLabels: {app: edge}}}]}] #? selector-rewritten
              egress: [{to: [{podSelector: {matchLabels: {k8s-app: dns}}}]}] #? selector-rewritten
            """
        affinity = nested(
            "affinity podAffinity requiredDuringSchedulingIgnoredDuringExecution",
            "- labelSelector: {matchLabels: {is: cache}} #? selector-rewritten added to",
        )
        self.expect(resource("NetworkPolicy", "p", policy) + workload(affinity), self.LABELS)
        self.expect(
            resource("NetworkPolicy", "p", MARK.sub("", policy)),
            "labels: [{includeTemplates: true, pairs: {app: shop}}]",
        )

    def test_a_template_that_gets_all_its_labels_from_kustomizations(self):
        pod = "containers: []"
        self.expect_in(
            {
                "kustomization.yaml": "resources: [base]\ncommonLabels: {tier: front}",
                "base/kustomization.yaml": "resources: [app.yaml]\n" + self.LABELS,
                "base/app.yaml": resource("Deployment", "web", nested("spec template spec", pod))
                + resource("Service", "web", "spec: {selector: {tier: front}}"),
            }
        )

    def test_a_label_that_told_pods_apart(self):
        spec = "spec: {selector: {app: web}} #? selector-rewritten other pods too"
        self.expect(workload() + workload(name="db") + resource("Service", "a", spec), self.LABELS)

    def test_a_service_with_endpoints_of_its_own(self):
        manual = service("db").replace("{name: db}", "{name: db} #? selector-rewritten")
        self.expect(workload() + manual + resource("Endpoints", "db"), self.LABELS)


class Variables(MistakesTest):
    def test_order(self):
        env = """
            env:
            - {name: A, value: "$(B)"} #! env-order move `B` above
            - {name: B, value: "$$(C) $(A) $(UNKNOWN) $C $("}
            - {name: C, value: "$(C)"}
            - {name: PATH, value: "$(PATH):/opt"} #! env-order
            args: ["$(PATH)"]
            """
        self.expect(workload(container(env, "initContainers"), kind="CronJob"))
        self.expect(resource("Widget", "w", nested("spec", env)))

    def test_env_from_may_define_it(self):
        def using(source, mark=""):
            env = f"envFrom: [{source}]\nenv:\n- {{name: B, value: $(A)}}{mark}\n- name: A"
            self.expect(workload(container(env)), SETTINGS)

        using("{configMapRef: {name: settings}}")
        using("{configMapRef: {name: settings}, prefix: X_}", " #! env-order")
        using("{secretRef: {name: other, optional: true}}", " #? env-order")

    def test_the_patch_is_blamed(self):
        base = workload(container("env: [{name: A, value: a}, {name: B, value: $(A)}]"))

        def patched(env):
            return patch(nested("spec template spec", container(env)))

        self.expect(base, files=patched("env: [{name: C, value: $(A)}] #! env-order `- name: A`"))
        self.expect(base, files=patched("env: [{name: B}] #! env-order"))
        self.expect(base, files=patched("env: [{name: A}, {name: C, value: $(A)}]"))

    def test_duplicates(self):
        env = """
            env:
            - {name: A, value: a}
            - {name: B, value: b}
            - {name: B, value: "$(B):c"}
            - {name: A, value: b} #! duplicate-env
            """
        self.expect(workload(container(env) + container("env: [{name: A}]", "initContainers")))

    def test_a_duplicate_in_a_base_that_an_overlay_removes(self):
        removal = patch(nested("spec template spec", container("env: null")))["patch.yaml"]
        self.expect_in(
            {
                "base/kustomization.yaml": "resources: [app.yaml]",
                "base/app.yaml": workload(container("env:\n- name: A\n- name: A #! duplicate-env")),
                "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: p.yaml}]",
                "prod/p.yaml": removal,
            },
            "-R",
        )

    def test_a_duplicate_that_a_json_patch_adds(self):
        settings = """
            patches:
            - target: {name: web}
              patch: |
                - op: add
                  path: /spec/template/spec/containers/0/env/0
                  value: {name: A} #! duplicate-env
            """
        self.expect(workload(container("env: [{name: A}]")), textwrap.dedent(settings))

    def test_a_duplicate_that_a_merge_hides(self):
        env = "env:\n- {name: A, value: a}\n- {name: A, value: b} #! duplicate-env"
        self.expect(workload(container(env)), files=patch("spec: {replicas: 2}"))


class LostData(MistakesTest):
    UNRELATED = patch("spec: {replicas: 2}")
    TWO_NAMES = "ports:\n- {name: a, containerPort: 1} #! data-lost\n- {name: b, containerPort: 1}"

    def test_items_with_one_key(self):
        self.expect(workload(container(self.TWO_NAMES)), files=self.UNRELATED)
        self.expect(workload(container(MARK.sub("", self.TWO_NAMES))))
        mounts = """
            volumeMounts:
            - {name: a, mountPath: /x} #! data-lost
            - {name: b, mountPath: /x}
            """
        self.expect(workload(container(mounts)), files=self.UNRELATED)

    def test_items_that_are_equal_or_have_their_own_keys(self):
        for ports in (
            "[{containerPort: 1}, {containerPort: 1}]",
            "[{containerPort: 1, protocol: TCP}, {containerPort: 1, protocol: UDP}]",
            "[{containerPort: 1}, {containerPort: 2, protocol: UDP}]",
        ):
            self.expect(workload(container(f"ports: {ports}")), files=self.UNRELATED)

    def test_a_port_without_its_protocol(self):
        ports = """
            spec:
              ports:
              - {name: a, port: 53, protocol: UDP} #! data-lost `protocol`
              - {name: b, port: 53}
            """
        self.expect(resource("Service", "web", ports), files=patch("spec: {}", "Service"))

    def test_what_a_patch_deletes(self):
        deleting = container("ports: [{containerPort: 1, $patch: delete}]")
        self.expect(
            workload(container(MARK.sub("", self.TWO_NAMES))),
            files=patch(nested("spec template spec", deleting)),
        )

    def test_an_item_that_the_patch_repeats(self):
        env = container("env:\n- {name: A, value: a}\n- {name: A, value: b} #! data-lost")
        self.expect(
            workload(container("env: [{name: B}]")), files=patch(nested("spec template spec", env))
        )

    def test_generator_merges(self):
        def merging(secret, settings):
            generator = "secretGenerator:\n- {name: s, literals: [a=1], " + settings
            self.expect(resource("Secret", "s", secret), generator)

        merging("stringData:\n  a: x\n  b: y #! data-lost", "behavior: merge}")
        merging("stringData: {a: x}\ndata: {b: eA==}", "behavior: merge}")
        merging("stringData: {b: y}\ntype: example.com/t", "behavior: replace}")
        merging("type: example.com/t", "behavior: merge} #! data-lost Opaque")
        merging("type: example.com/t", "behavior: merge, type: example.com/t}")
        merging("type: example.com/t", "behavior: merge, type: Opaque}")

    def test_a_build_shows_it_and_passes(self):
        secret = resource("Secret", "s", "stringData: {user: hunter2}")
        settings = "resources: [s.yaml]\nsecretGenerator: [{name: s, behavior: merge}]"
        root = self.tree({"kustomization.yaml": settings, "s.yaml": secret})
        for flags in ([], ["--strict"]):
            messages = self.succeeds(root, "build", *flags).stderr
            self.assertIn("stringData", messages)
            self.assertNotIn("hunter2", messages)
        self.assertEqual(self.succeeds(root, "build", "--quiet").stderr, "")


class Notes(MistakesTest):
    def test_nulls(self):
        values = "spec:\n  values:\n    a: #? null-dropped\n    b: null\n    c: 1\n    d:\n"
        changes = "spec:\n  values:\n    c: null\n    d: null\n    e: null #? null-dropped JSON"
        self.expect(resource("HelmRelease", "web", values), files=patch(changes, "HelmRelease"))
        self.expect(workload(container("resources:")), files=patch("spec: {replicas: 2}"))

    def test_env_values(self):
        lines = ['A="a"', "B='b' ", "C=c # why", "D=d ", "E= e", "F=f#g", 'G=a"b"', "H=", "I=i\r"]
        found = self.found(
            {
                "kustomization.yaml": "secretGenerator: [{name: s, envs: [e], literals: ['J=j ']}]",
                "e": "\n".join(lines) + "\n",
            }
        )
        self.assertEqual(
            [(each["line"], each["rule"], each["message"].split()[4]) for each in found],
            [
                (line, "env-value", part)
                for line, part in enumerate(["quotes", "quotes", "comment", "blanks", "blanks"], 1)
            ],
        )

    def test_a_namespace_that_a_chart_does_not_set(self):
        def rendering(page, mark=""):
            script = f"#!/bin/sh\n[ $1 = version ] && echo v3.19.0 || echo '{page}'\n"
            root = self.tree({"helm": support.Executable(script)})
            files = {
                "kustomization.yaml": f"namespace: shop{mark}\nhelmCharts: [{{name: web}}]\n",
                "charts/web/Chart.yaml": "",
                "charts/web/values.yaml": "",
            }
            self.expect_in(files, "--enable-helm", f"--helm-command={root / 'helm'}")

        rendering(resource("ConfigMap", "a"), " #? namespace-skipped")
        rendering(resource("ConfigMap", "shop/a") + resource("ClusterRole", "b"))

    def test_fields_of_the_wrong_type_are_left_to_other_rules(self):
        for odd in ("null", "''", "1", "[]", "{}", "[null, '', [], {'': ''}]", "{'': null}"):
            pod = (
                "containers: [X, {env: X, envFrom: X, ports: X, volumeMounts: X, lifecycle: X}]\n"
                "initContainers: X\nvolumes: X\nsecretRef: X\nconfigMapRef: {name: X, items: X}"
            )
            text = (
                workload(pod, kind="Widget", labels="X")
                + resource("Service", "a", "spec: {selector: X, ports: X}")
                + resource("Certificate", "a", "spec: X")
                + resource("ConfigMap", "a", "data: X")
                + resource("Role", "a", "rules: [X, {resources: X, resourceNames: X}]")
            )
            found = self.found({"a.yaml": text.replace("X", odd)}, "a.yaml")
            self.assertEqual([each for each in found if each["severity"] != "note"], [], odd)

    def test_a_strict_build_passes_them_all_in_silence(self):
        pod = container("env: [{name: A, value: $(B)}, {name: B}, {name: B}]")
        root = self.tree(
            {
                "kustomization.yaml": "resources: [a.yaml]\n"
                "configMapGenerator: [{name: c, envs: [e]}]",
                "a.yaml": workload(pod),
                "e": 'A="a"',
            }
        )
        self.assertEqual(self.succeeds(root, "build", "--strict").stderr, "")
