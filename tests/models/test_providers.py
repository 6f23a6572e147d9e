"""The real SDKs against a loopback server that misbehaves."""

import socket
from email.utils import formatdate

import pytest

from lookglass.base.errors import LookglassError
from lookglass.models.client import ModelClient
from lookglass.models.endpoints import ENDPOINTS
from lookglass.models.usage import Usage
from tests.engine.notes import Echo
from tests.models.asking import ask_once
from tests.models.server import DROP, Http, Says

GOOD = {"text": "hello"}
TOKEN = "ghp_" + "k3J9xQ2mV7bN4cR8tY1wZ5aS6dF0gH2jL9pE"


@pytest.fixture
def server(model_server, monkeypatch):
    """Every provider points at the loopback server, with credentials that need no look-up."""
    url = model_server.url
    variables = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "anthropic-key\r\n",
        "AZURE_OPENAI_ENDPOINT": url,
        "AZURE_OPENAI_API_KEY": "azure-key",
        "ANTHROPIC_BEDROCK_BASE_URL": url,
        "AWS_REGION": "eu-west-1",
        "AWS_ACCESS_KEY_ID": "aws-id",
        "AWS_SECRET_ACCESS_KEY": "aws-secret",
        "AWS_EC2_METADATA_DISABLED": "true",
        "ANTHROPIC_VERTEX_BASE_URL": url,
        "ANTHROPIC_VERTEX_PROJECT_ID": "project",
        "CLOUD_ML_REGION": "europe-west1",
        "GOOGLE_OAUTH_ACCESS_TOKEN": "google-token",
        "OPENAI_API_KEY": "openai-key\n",
        "OPENAI_ORG_ID": "openai-org",
    }
    variables.update({each.url_variables[0]: f"{url}/v1" for each in ENDPOINTS.values()})
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    model_server.script(GOOD)
    return model_server


@pytest.fixture(params=["openai/m", "anthropic/m"])
def model(request):
    return request.param


@pytest.mark.parametrize(
    ("name", "path", "credential"),
    [
        ("openai/m", "/v1/chat/completions", "Bearer openai-key"),
        ("azure/m", "/openai/deployments/m/chat/completions?api-version=", "azure-key"),
        ("anthropic/m", "/v1/messages", "anthropic-key"),
        ("bedrock/m", "/model/m/invoke", "AWS4-HMAC-SHA256 Credential=aws-id/"),
        ("vertex/m", "/projects/project/locations/europe-west1/", "Bearer google-token"),
    ],
)
def test_each_provider_answers_and_reports_its_usage(server, name, path, credential):
    outcome, _ = ask_once(name)
    assert (outcome.answer, outcome.usage) == (Echo("hello"), Usage(1, 10, 5))
    [call] = server.calls
    assert call.path.startswith(path)
    assert any(credential in value for value in call.headers.values())
    assert "response_format" in call.body or "output_config" in call.body


@pytest.mark.parametrize("provider", sorted(ENDPOINTS.keys() - {"openai"}))
def test_other_endpoints_never_get_the_openai_key(server, provider):
    outcome, _ = ask_once(f"{provider}/maker/m:7b")
    assert outcome.answer == Echo("hello")
    assert server.calls[0].body["model"] == "maker/m:7b"
    assert not {"Bearer openai-key", "openai-org"} & set(server.calls[0].headers.values())


def test_secrets_are_redacted_before_they_are_sent(server, model):
    ask_once(model, f"export GITHUB_TOKEN={TOKEN}")
    assert TOKEN not in str(server.calls[0].body)
    assert "[redacted " in server.calls[0].data


def test_half_a_character_does_not_spoil_a_reply(server, model):
    server.script('{"text": "hello \ud83d"}')
    assert ask_once(model)[0].answer == Echo("hello \ufffd")


@pytest.mark.parametrize(
    "trouble",
    [*map(Http, (429, 500, 503, 529)), Http(200, "<html>"), Http(200, '{"x":' * 100_000), DROP],
)
def test_passing_faults_are_retried(server, model, trouble):
    server.script(trouble, trouble, GOOD)
    outcome, _ = ask_once(model)
    assert (outcome.answer, outcome.usage) == (Echo("hello"), Usage(3, 10, 5))


def test_only_one_layer_retries(server, model):
    server.script(Http(500, "broken"))
    outcome, client = ask_once(model, retries=2)
    assert (outcome.error, len(server.calls), client.fault) == ("HTTP 500: broken", 3, None)


@pytest.mark.parametrize(
    ("header", "wait"), [("7", 7), (formatdate(0, usegmt=True), 0), ("soon", 0), ("nan", 0)]
)
def test_retry_after_sets_the_wait(server, model, monkeypatch, header, wait):
    waits = []

    async def pause(_, seconds):
        waits.append(seconds)

    monkeypatch.setattr(ModelClient, "_pause", pause)
    server.script(Http(429, headers={"Retry-After": header}), GOOD)
    assert ask_once(model)[0].answer == Echo("hello")
    assert waits == [wait]


def test_a_silent_server_times_out(server, model):
    server.hold = True
    outcome, _ = ask_once(model, timeout=0.05, retries=1)
    assert (outcome.error, outcome.usage.calls) == ("no reply within 0.05 s", 2)


def test_a_refusal_is_paid_for_and_not_retried(server, model):
    server.script(Says("I will not", "refused"))
    outcome, _ = ask_once(model)
    assert (outcome.error, outcome.usage) == ("the model refused: I will not", Usage(1, 10, 5))


def test_a_cut_off_answer_gets_more_room_once(server, model):
    server.script(Says('{"text": "he"}', "cut-off"))
    outcome, _ = ask_once(model, max_output_tokens=100)
    assert "cut off" in outcome.error
    assert [call.body["max_tokens"] for call in server.calls] == [100, 200]


def test_a_malformed_answer_is_asked_for_again_once(server, model):
    server.script({"text": 3}, GOOD)
    assert ask_once(model)[0].answer == Echo("hello")
    server.script("Sure!")
    outcome, _ = ask_once(model)
    assert outcome.error == "the answer is malformed: it holds no JSON object"
    assert outcome.usage == Usage(2, 20, 10)


def test_an_endpoint_without_structured_output_still_works(server, model):
    def respond(call):
        for feature in {"response_format", "output_config"} & call.body.keys():
            return Http(400, {"error": {"message": f"{feature}: Extra inputs are not permitted"}})
        return 'Here it is:\n```json\n{"text": "hello"}\n```'

    server.respond = respond
    assert ask_once(model, retries=0)[0].answer == Echo("hello")
    assert len(server.calls) == 2


def test_the_other_name_for_the_token_limit_is_tried(server):
    server.script(Http(400, "Unsupported parameter: 'max_tokens'"), GOOD)
    assert ask_once("openai/m")[0].answer == Echo("hello")
    assert "max_completion_tokens" in server.calls[1].body


def test_usage_that_is_not_reported_is_not_estimated(server, model):
    server.script(Says('{"text": "hello"}', tokens=None))
    assert ask_once(model)[0].usage == Usage(calls=1, unreported=1)


@pytest.mark.parametrize(
    ("reply", "hint"),
    [
        (Http(401, f"bad key {TOKEN}"), "key"),
        (Http(400, "API key not valid. Please pass a valid API key."), "key"),
        (Http(404, "no such thing"), "model's name"),
        (Http(400, "maker/m is not a valid model ID"), "model's name"),
        (Http(429, {"error": {"code": "insufficient_quota"}}), "credit"),
        (Http(429, "slow down", {"Retry-After": "86400"}), "86400 s"),
    ],
)
def test_a_configuration_fault_is_not_retried(server, model, reply, hint):
    server.script(reply)
    _, client = ask_once(model)
    assert hint in client.fault.hint
    assert TOKEN not in str(client.fault)
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    "reply", [Http(400, "the prompt is too long"), Http(403, "your input was flagged")]
)
def test_a_fault_of_one_request_does_not_end_the_run(server, model, reply):
    server.script(reply)
    outcome, client = ask_once(model)
    assert reply.body in outcome.error
    assert (client.fault, len(server.calls)) == (None, 1)


def test_an_error_inside_a_success_is_an_error(server):
    server.script(Http(200, {"error": {"code": 502, "message": "upstream"}}), GOOD)
    assert ask_once("openrouter/m")[0].usage.calls == 2


def test_a_server_that_is_not_running_is_reported_at_once(server, model, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        outcome, client = ask_once(model)
    assert "the server is running" in client.fault.hint
    assert outcome.usage.calls == 1


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("azure/m", "AZURE_OPENAI_API_KEY"),
        ("anthropic/m", "ANTHROPIC_API_KEY"),
        ("vertex/m", "CLOUD_ML_REGION"),
        ("compatible/m", "LOOKGLASS_COMPAT_BASE_URL"),
    ],
)
def test_a_missing_variable_is_named(server, monkeypatch, name, variable):
    monkeypatch.delenv(variable)
    with pytest.raises(LookglassError, match=variable):
        ask_once(name)


def test_a_key_with_a_stray_character_is_named_and_not_shown(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“quoted”")
    with pytest.raises(LookglassError, match=r"^OPENAI_API_KEY holds a stray character; copy"):
        ask_once("openai/m")


def test_an_address_without_a_scheme_is_refused(monkeypatch):
    monkeypatch.setenv("OLLAMA_BASE_URL", "127.0.0.1")
    with pytest.raises(LookglassError, match="OLLAMA_BASE_URL is not a web address"):
        ask_once("ollama/m")
