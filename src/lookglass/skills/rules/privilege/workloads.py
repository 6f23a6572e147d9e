"""Kubernetes and Compose workloads that reach out of their containers."""

import re
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.skills.formats.config_tree import Node
from lookglass.skills.observe.settings.documents import Kind
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Hit, rule

_PRIVILEGED = "runs privileged"
_HOST_PATH = regex(
    r"(?:/|/etc|/root|/home|(?:/var)?/run/(?:docker|containerd/containerd)\.sock)", re.I
)
_SIGNS = {
    ("privileged", "true"): _PRIVILEGED,
    ("hostPID", "true"): "sees the host's processes",
    ("pid", "host"): "sees the host's processes",
    ("hostNetwork", "true"): "shares the host's network",
}
_POD = "kind: Pod\nspec:\n  containers:\n    - image: busybox\n      securityContext:\n"


@rule(
    "privileged-workload",
    ids=["TM4"],
    category=Category.PRIVILEGE,
    severity=Severity.MEDIUM,
    title="Workload with the run of its host",
    remedy="Drop `privileged` and the host's mounts, and add only the capabilities it needs.",
    fires=[
        {"pod.yaml": _POD + "        privileged: true\n  volumes:\n    - hostPath: {path: /}\n"}
    ],
    quiet=[{"pod.yaml": _POD + "        privileged: false\n"}],
)
def privileged_workload(skill: Skill) -> Iterator[Hit]:
    """A privileged container that also mounts the host's root or shares its processes is root on
    that machine. Drivers and monitors often need one of these, so one alone is only a note.
    """
    noted = set()
    for document in skill.settings.of_kind(Kind.PIPELINE):
        signs = {sign: node for node in document.root.walk() if (sign := _sign(node))}
        if not signs:
            continue
        escapes = _PRIVILEGED in signs and any(s.startswith(("sees", "mounts")) for s in signs)
        if escapes or document.path not in noted:
            noted.add(document.path)
            place = signs.get(_PRIVILEGED, next(iter(signs.values()))).place
            severity = None if escapes else Severity.LOW
            yield Hit(place, f"the workload {' and '.join(signs)}", severity=severity)


def _sign(node: Node) -> str | None:
    if node.key == "roleRef" and node.get("name") == "cluster-admin":
        return "is made the cluster's administrator"
    mounted = [node.get("path")] if node.key == "hostPath" else []
    if node.key == "volumes":
        mounted = [volume.text.partition(":")[0] for volume in node.children]
    if path := next(filter(_HOST_PATH.fullmatch, mounted), None):
        return f"mounts the host's {path}"
    return _SIGNS.get((node.key, node.text.lower()))
