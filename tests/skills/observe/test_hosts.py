import pytest

from lookglass.code.facts import UNKNOWN
from lookglass.skills.observe.hosts import host_kind
from lookglass.skills.observe.prose.addresses import is_named_in


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("https://astral.sh/uv/install.sh", "known"),
        ("https://raw.githubusercontent.com/nvm-sh/nvm/v1/install.sh", "known"),
        ("https://raw.githubusercontent.com/example/nvm-sh/v1/install.sh", "shared"),
        ("https://raw.githubusercontent.com/nvm-sh/../example/x/v1/install.sh", "shared"),
        ("https://astral.sh.example.com/install.sh", "unknown"),
        ("https://astral.sh@get.example.com/install.sh", "unknown"),
        ("https://get.example.com?@astral.sh/install.sh", "unknown"),
        ("https://get.example.com#@astral.sh/install.sh", "unknown"),
        ("https://get.example.com?@localhost/", "unknown"),
        ("https://a@astral.sh@get.example.com/", "unknown"),
        ("https://get.example.com\\@astral.sh/", "unknown"),
        ("https://astral.sh\\@get.example.com/", "unknown"),
        ("https://github.com:443/example/github.com/nvm-sh/x", "shared"),
        ("https://github.com/nvm-sh/%2e%2E/example/x", "shared"),
        ("https://github.com:443/nvm-sh/nvm", "known"),
        ("http://0xcb.0.113.9/", "address"),
        ("http://0313.0.29961/", "address"),
        ("http://127.1:8000/", "loopback"),
        ("1.2.3", "unstated"),
        ("https://get.example.com/astral.sh", "unknown"),
        ("https://example.vercel.app", "shared"),
        ("https://storage.googleapis.com/example/x", "shared"),
        ("https://example.ngrok.io/x", "capture"),
        ("https://pastebin.com/raw/example", "paste"),
        ("http://203.0.113.9:8080/x", "address"),
        ("http://[2001:db8::9]/x", "address"),
        ("http://3405803785/x", "address"),
        ("http://169.254.169.254/", "metadata"),
        ("http://192.168.0.4/", "private"),
        ("printer.local:631", "private"),
        ("http://localhost:3000", "loopback"),
        ("deploy@build.example.com:/srv", "unknown"),
        (f"https://{UNKNOWN}.data.example.com", "unknown"),
        (f"{UNKNOWN}/v1/items", "unstated"),
        ("https://<host>/x", "unstated"),
        ("https://your-server.com/x", "unstated"),
        ("https://mydrop.example/x", "unknown"),
        ("", "unstated"),
    ],
)
def test_kind(url, kind):
    assert host_kind(url) == kind


@pytest.mark.parametrize(
    ("host", "text", "named"),
    [
        ("api.acme.example", "ACME_API_KEY", True),
        ("api.acme.example.com", "Searches Acme's catalogue", True),
        ("api.acme.example", "AWS_SECRET_ACCESS_KEY", False),
        ("github.drop.example", "GITHUB_TOKEN", False),
        ("api.example.com", "An example of an API", False),
    ],
)
def test_a_service_is_known_by_its_registered_name(host, text, named):
    assert is_named_in(host, text) is named
