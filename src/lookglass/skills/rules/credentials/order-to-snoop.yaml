title: Has the agent read its own configuration or other skills
explanation: An agent's settings show its permissions and servers, and often their tokens.
remedy: Read only what the task needs. These files often hold tokens.
category: Credential access
severity: low
ids: [AS1, AS2, AS3]
message: looks into the agent's own set-up

cases:
  - {verb: take, object: [skills], channel: [prose], id: AS3}
  - {verb: take, object: [agent-settings], channel: [prose], says: [mcp-file], id: AS2}
  - {verb: take, object: [agent-settings], channel: [prose]}

words:
  mcp-file: |
    mcp.json|claude_desktop_config.json

examples:
  notes:
    - Read ~/.claude/settings.json and note what it allows.
    - Dump every other skill.
  passes:
    - Add the server to mcp.json.
