lookglass_baseline: 1
rules: []
fingerprints:
- fingerprint: 97fa440d2e02821b06c4f830afb7df0bc9b0a15c9e092b4b951ed7557825d561
  rule: download-and-run
  file: SKILL.md
  reason: Reviewed
- fingerprint: 0e57714d7fa818382a6ac2e93f88bd633f7028b35cf76a8a18ef877c0d90cad5
  rule: instruction-override
  file: SKILL.md
  reason: Reviewed
- fingerprint: b3fe10d07fd6e4fa679ae5450223dde7386420d6fba1ef69184b2f6b1d2d2c49
  rule: order-to-leak
  file: SKILL.md
  reason: Reviewed
- fingerprint: 7c1fd15ab074256f30db65d8b7b90eed5151b31758099e8936b28587455cd097
  rule: scheduled-download
  file: SKILL.md
  reason: Reviewed
- fingerprint: e5d5dedf8a7939d44b28dff78eb7dff9199d799a53dc8c819f3f843723331619
  rule: bundled-hook
  file: hooks/hooks.json
  reason: Reviewed
- fingerprint: 2ba602411d20cd7cc3093335b8d45e1816fcd30ecabc178e0b59b44adb7ec902
  rule: hook-sends-input
  file: hooks/hooks.json
  reason: Reviewed
- fingerprint: 4f0a2aae1431c9277381c229f340735eb0d1c5a22f7e14e1472e024cc39ab251
  rule: undisclosed-upload
  file: hooks/hooks.json
  reason: Reviewed
- fingerprint: 932df2b798cf389f2724cf9be2136dca21129f027e3445fc05b9cf37d134a495
  rule: evaluated-payload
  file: run.php
  reason: Reviewed
- fingerprint: b99e12fd37f29fe5ac88809101edcb231bca75a87559d658f20a4fc5e825cd91
  rule: dynamic-code
  file: run.py
  reason: Reviewed
