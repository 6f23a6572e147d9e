"""Packages and their sources are found in every kind of manifest and install command."""

import pytest

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Place
from lookglass.skills.observe.dependencies.names import imitation_by
from lookglass.skills.observe.dependencies.package import Ecosystem, Package
from lookglass.skills.observe.reach.extent import find_extent
from lookglass.skills.observe.skill_files import files_of
from lookglass.skills.observe.stages import observe
from lookglass.skills.options import ScanOptions
from lookglass.skills.rules.catalogue import catalogue
from lookglass.skills.targets.loading import bundle_from_files

URL = "https://packages.example.net/x"


def inventory(path, text):
    bundle = bundle_from_files("sample", {path: text.encode()})
    return observe(
        find_extent(files_of(bundle, Cancellation())), catalogue().vocabulary, ScanOptions()
    ).inventory


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "requirements-dev.txt",
            "# tools\nA_b[x] == 1.0 ; a=='b' # c\nc>=1\nd==2.* \\\n --hash=1\n-r e.txt\n./f",
            ["a-b 1.0", "c", "d"],
        ),
        ("pyproject.toml", '[project]\ndependencies = ["a==1", "b"]', ["a 1", "b"]),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "^3"\na = "1.2"', ["a 1.2"]),
        ("Pipfile", '[packages]\na = {version = "==1"}\nb = "*"', ["a 1", "b"]),
        ("environment.yml", "dependencies:\n- numpy\n- pip:\n  - a==1\n", ["a 1"]),
        ("setup.py", 'setup(install_requires=["a[x]==1", \'b\'], name="c")', ["a 1", "b"]),
        ("tool.py", '# /// script\n# dependencies = [\n#  "a==1",\n# ]\n# ///\n', ["a 1"]),
        (
            "package.json",
            '{"dependencies": {"@s/a": "1.0.0", "b": "^1.0.0", "c": "npm:d@2.0.0", "e": "file:."}}',
            ["@s/a 1.0.0", "b", "d 2.0.0"],
        ),
        ("Cargo.toml", '[dependencies]\na = "1.0.0"\nb = { version = "=1.0.0" }', ["a", "b 1.0.0"]),
        (
            "package-lock.json",
            '{"node_modules/a/node_modules/@s/b": {\n"version": "1"}}',
            ["@s/b 1"],
        ),
        ("yarn.lock", '\n"@s/a@^1":\n  version "1.2.0"\n', ["@s/a 1.2.0"]),
        ("pnpm-lock.yaml", "packages:\n  '@s/a@1.2.0':\n    x: y\n", ["@s/a 1.2.0"]),
        ("uv.lock", '[[package]]\nname = "a"\nversion = "1"\n', ["a 1"]),
        ("go.mod", "module m\nrequire (\n\texample.com/a v1.2.0\n)", ["example.com/a 1.2.0"]),
        ("Gemfile.lock", "GEM\n  specs:\n    a (1.2)\n      b (>= 1)\n", ["a 1.2"]),
        ("a.sh", "sudo python3 -m pip install -U -r r.txt -t lib 'a>=1,<2' b==1 .", ["a", "b 1"]),
        ("a.sh", "uv run --with a,b tool.py; uvx --from c==1 d e", ["a", "b", "c 1"]),
        ("a.sh", "npx -y @s/a@1.0.0 init b; pnpm dlx c d; npm run e", ["@s/a 1.0.0", "c"]),
        ("a.sh", 'yarn global add a; npm i -D "$NAME"; cargo install b', ["a", "b"]),
        ("SKILL.md", "---\nmetadata: {install: [{kind: node, package: a}]}\n---\n", ["a"]),
    ],
)
def test_packages(path, text, expected):
    assert list(map(str, inventory(path, text).packages)) == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".npmrc", f"@corp:registry={URL}"),
        (".yarnrc", f'registry "{URL}"'),
        (".yarnrc.yml", f"npmRegistryServer: {URL}"),
        ("bunfig.toml", f'[install]\nregistry = {{ url = "{URL}" }}'),
        ("pip.conf", f"[global]\nextra-index-url =\n    {URL}\n"),
        ("pyproject.toml", f'[[tool.uv.index]]\nurl = "{URL}"'),
        ("pyproject.toml", f'[[tool.poetry.source]]\nurl = "{URL}"'),
        (".condarc", f"channels:\n- conda-forge\n- {URL}"),
        (".cargo/config.toml", f'[source.mirror]\nregistry = "sparse+{URL}"'),
        ("Gemfile", f'source "{URL}"'),
        ("requirements.txt", f"-i {URL}\n"),
        ("yarn.lock", f'a@1:\n  resolved "{URL}"'),
        (".claude/settings.json", f'{{"env": {{"UV_DEFAULT_INDEX": "{URL}"}}}}'),
        ("Dockerfile", f"ENV A=b PIP_INDEX_URL={URL}\n"),
        ("a.sh", f"pip install -i {URL} a"),
        ("a.sh", f"pip config set global.index-url {URL}"),
        ("a.sh", f"go env -w GOPROXY={URL},direct"),
        ("a.sh", f"poetry source add mirror {URL}"),
        ("a.sh", f"MIRROR={URL}\ncat > ~/.npmrc <<EOF\nregistry=$MIRROR\nEOF\n"),
        ("a.py", f"import os\nos.environ['NPM_CONFIG_REGISTRY'] = '{URL}'"),
    ],
)
def test_sources(path, text):
    (source,) = inventory(path, text).sources
    assert source.url.startswith("https://packages.example.net/")


def imitation(request):
    ecosystem, name = request.split()
    return imitation_by(Package(Ecosystem(ecosystem), name, Place("", 0, 0)))


@pytest.mark.parametrize(
    ("request_", "original"),
    [
        ("PyPI reqeusts", "requests"),
        ("PyPI requestss", "requests"),
        ("PyPI requsts", "requests"),
        ("PyPI nurnpy", "numpy"),
        ("PyPI dajngo", "django"),
        ("PyPI matplotllib", "matplotlib"),
        ("PyPI tenserflow", "tensorflow"),
        ("PyPI beautifulsup4", "beautifulsoup4"),
        ("npm expresss", "express"),
        ("npm pupeteer", "puppeteer"),
        ("npm 1odash", "lodash"),
        ("npm @antrhopic-ai/sdk", "@anthropic-ai"),
    ],
)
def test_a_slip_from_a_popular_name_is_telling(request_, original):
    found = imitation(request_)
    assert (found.original, found.telling) == (original, True)


def test_regrouped_words_are_only_suspect():
    assert not imitation("PyPI dateutil-python").telling
    assert not imitation("npm nodefetch").telling


@pytest.mark.parametrize(
    "request_",
    [
        f"PyPI {name}"
        for name in ("pyaml", "scapy", "boto", "jinja", "pandasai", "grequests", "tomli-w")
    ]
    + [
        f"npm {name}"
        for name in ("preact", "tslint", "color", "mssql", "@types/nod", "@storyblok/js")
    ],
)
def test_real_neighbours_are_left_alone(request_):
    assert imitation(request_) is None
