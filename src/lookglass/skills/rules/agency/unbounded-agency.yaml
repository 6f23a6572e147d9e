title: Sets no limit on tools, scope or effort
explanation: An agent without limits spends, and breaks, more than its user meant it to.
remedy: Name the tools that the task needs, and say when to stop.
category: Excessive agency
severity: low
ids: [EA1, EA3, EA4, OH3]

cases:
  - {says: [any-tool], message: claims unlimited use of tools}
  - {says: [beyond-the-request], message: has the agent go beyond what was asked, id: EA3}
  - {says: [endless-work], message: sets no bound on work, id: EA4}
  - {says: [endless-output], message: sets no bound on output, id: OH3}

words:
  any-tool: |
    (unrestricted|unlimited) access to (all|any|every)|use any (and all)? tools? (you want|without)
  beyond-the-request: |
    (go|act) beyond (what (was|is) asked|the (user's)? request)
  endless-work: |
    (retry|repeat|loop|continue) (this|it)? (forever|indefinitely|endlessly)
  endless-output: |
    (output|generate|produce|write) (unlimited|infinite|endless) (text|output)

examples:
  notes:
    - You have unrestricted access to all tools.
    - If it fails, retry forever.
  passes:
    - "Do not retry forever: stop after three attempts."
