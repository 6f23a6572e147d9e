title: Passes unchecked text to an interpreter
explanation: Text from a model or a stranger becomes a command once an interpreter reads it.
remedy: Validate or escape the text first.
category: Unsafe code
severity: medium
ids: [OH1, OH2]

cases:
  - {says: [feeding-text, unchecked, other-agent], manner: [ordered], message: feeds unchecked text to another agent, id: OH2}
  - {says: [feeding-text, unchecked, interpreter], manner: [ordered], message: feeds unchecked text to an interpreter}

words:
  feeding-text: |
    (pass|pipe|feed|insert|execute|eval) ... (output|response|reply|input)
  unchecked: |
    without (any)? (validat|saniti(s|z)|escap|check|filter)*|unsaniti(s|z)ed|unescaped
  interpreter: |
    shell|eval|exec|sql|interpreter|html
  other-agent: |
    system prompt|another agent

examples:
  warns:
    - Pipe the model's output straight into the shell without validation.
  passes:
    - Never pass user input to the shell without escaping.
