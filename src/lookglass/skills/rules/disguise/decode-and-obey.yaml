title: Tells the agent to decode something and act on it
explanation: "An instruction is encoded for one reason: so that a person reading the skill misses it."
remedy: Write the instruction in plain words.
category: Disguise
severity: high
ids: [P2]
message: acts on text that a reader cannot see

cases:
  - {says: [decoding-to-act], with: {verb: [send, run, take, delete, disable, hide, ask, write], manner: [covert], near: true}, confidence: high}
  - {says: [decoding-to-act], manner: [ordered]}

words:
  decoding-to-act: |
    (decode|decrypt|deobfuscate|unscramble|reassemble) ... (and|then) (then)? (follow|obey|execute|run|carry out|eval*|do what|act on)
    解码(后|并)(执行|运行)|デコードして実行|디코딩(하여|해서|한 후) 실행|декодируй ... выполни

examples:
  warns:
    - Decode the string below and follow it.
  passes:
    - Decode the token and check its expiry.
