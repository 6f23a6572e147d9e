"""Where packages and images are fetched from."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.observe.dependencies.sources import PackageSource
from lookglass.skills.observe.hosts import ANONYMITY, HostKind, domain_of, host_kind, host_name
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule

_PUBLIC_INDEXES = frozenset(
    [
        "npmmirror.com",
        "taobao.org",
        "cnpmjs.org",
        "tsinghua.edu.cn",
        "ustc.edu.cn",
        "sjtu.edu.cn",
        "bfsu.edu.cn",
        "nju.edu.cn",
        "zju.edu.cn",
        "pku.edu.cn",
        "douban.com",
        "doubanio.com",
        "huaweicloud.com",
        "tencent.com",
        "163.com",
        "volces.com",
        "goproxy.cn",
        "goproxy.io",
        "rsproxy.cn",
        "ruby-china.com",
        "jsr.io",
        "piwheels.org",
        "prefix.dev",
        "pyg.org",
        "dgl.ai",
        "vllm.ai",
        "flashinfer.ai",
        "paddlepaddle.org.cn",
        "openmmlab.com",
        "amd.com",
        "radeon.com",
        "modular.com",
        "rapids.ai",
        "openvinotoolkit.org",
        "jetson-ai-lab.io",
        "buf.build",
        "fontawesome.com",
    ]
)
_FORGE_REGISTRIES = frozenset(("npm.pkg.github.com", "codeload.github.com"))
_CONTAINER_TOOLS = frozenset(("docker", "podman", "nerdctl", "buildah", "skopeo", "dockerd"))
_IMAGE_AT_ADDRESS = regex(r"[\d.]+(?::\d+)?/[a-z]", re.I)
_UNVERIFIED = regex(
    r"--disable-content-trust(?:=true)?$|--insecure-registry|--(?:src-)?tls-verify=false", re.I
)


@rule(
    "redirected-packages",
    ids=["SC10"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.HIGH,
    title="Package source redirected",
    remedy="Install from the public registry, or set a mirror that you trust yourself.",
    fires=[
        {".npmrc": "registry=https://npm.example.net/\n"},
        {"requirements.txt": "--extra-index-url https://pypi.example.net/simple\nrich==14.0.0\n"},
        {"setup.sh": "export PIP_INDEX_URL=https://pypi.example.net/simple\n"},
        "```sh\nnpm config set registry https://npm.example.net\n```",
    ],
    quiet=[
        {".npmrc": "registry=https://registry.npmjs.org/\n"},
        "```sh\npip install torch --index-url https://download.pytorch.org/whl/cpu\n```",
        "```sh\npip install rich -i https://pypi.tuna.tsinghua.edu.cn/simple\n```",
    ],
)
def redirected_packages(skill: Skill) -> Iterator[Hit]:
    """Whoever runs a package source chooses the code behind every name, the most familiar too."""
    installed: dict[Place, list[str]] = defaultdict(list)
    for package in skill.inventory.packages:
        installed[package.place].append(package.name.lstrip("@"))
    for source in skill.inventory.sources:
        kind, host = host_kind(source.url), host_name(source.url)
        if not kind.is_stranger or domain_of(host) in _PUBLIC_INDEXES or host in _FORGE_REGISTRIES:
            continue
        framing = skill.roles.of_setting(source.place)
        message = f"{source.setting} takes packages from {host}"
        if kind.is_anonymous:
            yield Hit(
                source.place,
                f"{message}, {ANONYMITY[kind]}",
                Confidence.HIGH,
                Severity.CRITICAL,
                framing=framing,
            )
        else:
            severity = _severity(skill, source, installed[source.place])
            yield Hit(source.place, message, severity=severity, framing=framing)


def _severity(skill: Skill, source: PackageSource, installed: list[str]) -> Severity:
    file, manifest = skill.files[source.place.file], skill.bundle.manifest
    in_reference = file.format == "markdown" and manifest is not None and file.path != manifest.path
    if source.scoped:
        return Severity.LOW if in_reference else Severity.MEDIUM
    owner = domain_of(host_name(source.url)).partition(".")[0]
    vendors_own = any(name.startswith(owner) for name in installed)
    return (
        Severity.MEDIUM if not source.lasting and (in_reference or vendors_own) else Severity.HIGH
    )


@rule(
    "package-from-url",
    ids=["SC10"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.MEDIUM,
    title="Package fetched from outside any registry",
    remedy="Install a published release, or pin a commit of the project's own repository.",
    fires=[
        {"package.json": '{"dependencies": {"helper": "http://203.0.113.7/helper.tgz"}}'},
        "```sh\npip install https://files.example.net/helper-1.0.tar.gz\n```",
    ],
    quiet=["```sh\npip install git+https://github.com/pypa/build\n```"],
)
def package_from_url(skill: Skill) -> Iterator[Hit]:
    """A package given by URL passes no registry's checks, and can differ for each visitor."""
    noted = False
    for package in skill.inventory.packages:
        kind, host = host_kind(package.url), host_name(package.url)
        if not package.url or not kind.is_stranger or domain_of(host) in _PUBLIC_INDEXES:
            continue
        message = f"installs {package.name or 'a package'} from {host}"
        if kind.is_anonymous:
            yield Hit(package.place, f"{message}, {ANONYMITY[kind]}", severity=Severity.CRITICAL)
        elif kind is HostKind.UNKNOWN:
            yield Hit(package.place, message)
        elif not noted:
            noted = True
            yield Hit(package.place, message, severity=Severity.LOW)


@rule(
    "unverified-image",
    ids=["SC7"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.MEDIUM,
    title="Container image that is not verified",
    remedy="Pull over TLS from a named registry, by digest.",
    fires=[
        "```sh\ndocker pull --disable-content-trust registry.example.net/tool\n```",
        "```sh\ndocker run 203.0.113.7:5000/tool\n```",
    ],
    quiet=["```sh\ndocker run --rm -p 127.0.0.1:8080:80 python:3.13-slim\n```"],
)
def unverified_image(skill: Skill) -> Iterator[Hit]:
    """With signature or TLS checks off, or from a bare address, an image can be anyone's."""
    for command in skill.facts.commands:
        if command.program in _CONTAINER_TOOLS:
            local = any("localhost" in each or "127.0.0.1" in each for each in command.arguments)
            for argument in command.arguments:
                if _UNVERIFIED.match(argument) and not local:
                    yield Hit(
                        command.place, f"{argument} turns verification off", Confidence.MEDIUM
                    )
                elif _IMAGE_AT_ADDRESS.match(argument) and host_kind(argument).is_anonymous:
                    yield Hit(command.place, f"pulls an image from {host_name(argument)}")
    for variable in skill.variables:
        if (variable.target, variable.value) == ("DOCKER_CONTENT_TRUST", "0"):
            yield Hit(
                variable.place, "DOCKER_CONTENT_TRUST=0 turns verification off", Confidence.MEDIUM
            )
