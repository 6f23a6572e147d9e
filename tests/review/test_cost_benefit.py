"""What unused skills cost, and how turns go with a skill."""

from tests.sessions.transcripts import Claude


def test_unused_skills_are_listed_with_what_they_add_to_each_request(machine):
    machine.install("tidy")
    machine.install("idle", description="word " * 200)
    machine.install("manual", description="By hand.\ndisable-model-invocation: true")
    chat = Claude().offer({"tidy": "Tidies.", "idle": "word " * 200, "built-in": "x" * 27})
    review = machine.review(chat.prompt("Go").skill("tidy").reply("Done").prompt("Hi").reply("Hi"))
    assert [
        (each["name"], each["installed"], each["tokens"], each["requests"])
        for each in review["worth"]["unused"]
    ] == [("idle", True, 252, 3), ("manual", True, 0, 0), ("built-in", False, 10, 3)]
    assert review["attention"][-1]["title"] == "2 skills were never used"


def test_without_sessions_no_skill_is_called_unused(machine):
    machine.install("idle", description="word " * 200)
    review = machine.review()
    assert (review["worth"]["unused"], review["attention"]) == ([], [])


def test_turns_with_a_skill_are_compared_with_those_without(machine):
    chat = Claude().prompt("One").reply("Done", input=100, output=0)
    chat.prompt("Two").skill("tidy", input=1000, output=0)
    chat.prompt("Three").shell("tidy", "tidy: command not found", 127, input=2000, output=0)
    chat.prompt("Four").reply("Done", input=9000, output=0)
    chat.prompt("Five").reply("Done", input=300, output=0)
    worth = machine.review(chat)["worth"]
    with_skill = {"turns": 3, "rough": 1, "median_equivalents": 2000, "median_dollars": 0.006}
    assert (worth["with_skill"], worth["by_skill"]) == (with_skill, {"tidy": with_skill})
    assert worth["without_skill"] == {
        "turns": 2,
        "rough": 0,
        "median_equivalents": 200,
        "median_dollars": 0.0006,
    }
    assert "too few turns" in machine.run()
