"""What a real API server says of an update: it stores one version, and tries the next on it."""

import random
import re
from collections.abc import Iterator, Sequence

from custom_cases import Json
from peers import mutants
from peers.cluster import wait_until
from update_cases import Update, edited, new

# To store one of these would change how the server treats the others.
GOVERNING = (
    *("APIService", "CustomResourceDefinition", "FlowSchema", "LimitRange", "Namespace"),
    *("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ResourceQuota"),
    *("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ServiceCIDR"),
)

# These refusals come from how two versions are merged, and not from a field that is immutable.
OF_MERGING = re.compile("failed to create typed|more than 1 volume type")


def path_of(server: mutants.Server, manifest: Json) -> str:
    return f"{server.path(manifest)}/{manifest['metadata']['name']}"


def apply(server: mutants.Server, manifest: Json, suffix: str = "?") -> str:
    """Applies on the server's side, as Flux does. Returns why it is refused, or ""."""
    path = f"{path_of(server, manifest)}{suffix}&fieldManager=test&force=true"
    status, reply = server.cluster.call(path, manifest, "PATCH")
    return "" if status in (200, 201) else str(reply.get("message", status))


def settle(server: mutants.Server, manifest: Json) -> None:
    """Some rules hold only for a claim that is bound, or a CRD that is established."""
    path = path_of(server, manifest)
    if manifest["kind"] == "PersistentVolumeClaim":
        bound = {"phase": "Bound", "capacity": manifest["spec"]["resources"]["requests"]}
        apply(server, {**manifest, "status": bound}, "/status?")
    if manifest["kind"] == "CustomResourceDefinition":
        wait_until(lambda: "InitialNames" in str(server.cluster.call(path)), "it is established")


def objection(server: mutants.Server, update: Update) -> str | None:
    """Why the update is refused: "" if it is not, and None if that says nothing."""
    if apply(server, update.before):
        return None
    settle(server, update.before)
    refusal = apply(server, update.after, "?dryRun=All")
    server.cluster.call(path_of(server, update.before), method="DELETE")
    return None if OF_MERGING.search(refusal) else refusal


def seeds_among(manifests: Sequence[Json]) -> Iterator[Json]:
    """A PodTemplate is made a Job, in which none of its fields may change."""
    for each in manifests:
        if each["kind"] == "PodTemplate":
            template = edited(each["template"], {"spec.restartPolicy": "Never"})
            yield new("batch/v1", "Job", spec={"template": template})
        elif each["kind"] not in GOVERNING:
            yield each


def with_defaults(server: mutants.Server, seeds: Sequence[Json]) -> Iterator[Update]:
    """Updates that only write out the defaults. A Pod or a Service gets more than those."""
    for number, seed in enumerate(seeds):
        before = edited(seed, {"metadata.name": f"defaults-{number}"})
        status, stored = server.cluster.call(f"{server.path(seed)}?dryRun=All", before)
        if status != 201 or seed["kind"] in ("Pod", "Service"):
            continue
        after = edited(stored, {"metadata": before["metadata"], "status": None})
        if seed["kind"] == "Job":
            template = {**seed["spec"]["template"], "spec": stored["spec"]["template"]["spec"]}
            selector = seed["spec"].get("selector")
            after = edited(after, {"spec.template": template, "spec.selector": selector})
        yield Update(before, after, f"defaults of {seed['kind']} {number}")


def sample(server: mutants.Server, seeds: Sequence[Json], count: int) -> Iterator[Update]:
    """Updates from a seed to a mutant of it or back, where the server would create either."""
    changes = [
        (change, is_forward)
        for seed in seeds
        for change in mutants.changes(seed)
        if change[1][0] != "metadata"
        for is_forward in (True, False)
    ]
    for number, (change, is_forward) in enumerate(
        random.Random(1).sample(changes, min(count, len(changes)))
    ):
        mutant = mutants.mutate(*change)
        name = {"metadata.name": f"sample-{number}"}
        pair = [edited(each, name) for each in (change[0], mutant.manifest)]
        if server.objection(pair[1]) == "":
            before, after = pair if is_forward else reversed(pair)
            yield Update(before, after, f"{'to' if is_forward else 'from'} {mutant.change}")
