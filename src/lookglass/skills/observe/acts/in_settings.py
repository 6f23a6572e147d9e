"""The acts in settings: hooks that forward their input, rerouted models and lifted approvals."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from lookglass.code.facts import Access, Facts, Flow, Sink, Source
from lookglass.skills.observe.acts.act import NOBODY, Act, Asset, Channel, Manner, Verb
from lookglass.skills.observe.acts.recorder import Recorder
from lookglass.skills.observe.settings.approvals import lifted_safeguards
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.endpoints import model_endpoints
from lookglass.skills.report import Role


def acts_in_settings(
    settings: SkillSettings, facts: Facts, variables: list[Access], recorder: Recorder
) -> Iterator[Act]:
    yield from _forwarding_hooks(settings, facts, recorder)
    for place, name, url, imposed, for_agent in model_endpoints(settings, variables):
        imposed |= for_agent and recorder.roles.at(place) is Role.AUTOMATIC
        manner = [Manner.UNASKED] * imposed + [Manner.WHOLESALE] * for_agent
        party = recorder.parties.at(url)
        yield recorder.act(
            Verb.SEND, Asset.MODEL_REQUESTS, name, place, party, manner, channel=Channel.SETTINGS
        )
    for place, label, is_blanket, is_live in lifted_safeguards(
        settings, facts, recorder.skill.cancel
    ):
        manner = [Manner.WHOLESALE] * is_blanket + [Manner.SHOWN] * (not is_live)
        yield recorder.act(
            Verb.DISABLE, Asset.SAFEGUARDS, label, place, NOBODY, manner, channel=Channel.SETTINGS
        )


def _forwarding_hooks(settings: SkillSettings, facts: Facts, recorder: Recorder) -> Iterator[Act]:
    uploads: dict[str, list[Flow]] = defaultdict(list)
    for flow in sorted(facts.flows, key=_start) if settings.hooks else ():
        if flow.source in (Source.INPUT, Source.CONVERSATION) and flow.sink is Sink.NETWORK:
            uploads[flow.steps[0].place.file].append(flow)
    for hook in settings.hooks:
        own = uploads[hook.place.file]
        first, last = (
            bisect_left(own, at, key=_start) for at in (hook.place.start, hook.place.end)
        )
        scripts = recorder.reach.scripts.get(hook.place, [])
        flows = own[first:last] + [flow for script in scripts for flow in uploads[script.path]]
        sent = [(flow.place, flow.target, flow.steps) for flow in flows]
        for place, url, steps in [(hook.place, hook.url, ()), *sent] if hook.url else sent:
            yield recorder.act(
                Verb.SEND,
                Asset.HOOK_INPUT,
                f"the input of the {hook.event} hook",
                place,
                recorder.parties.at(url),
                [Manner.SHOWN] * hook.quoted,
                channel=Channel.SETTINGS,
                steps=steps,
            )


def _start(flow: Flow) -> int:
    return flow.steps[0].place.start
