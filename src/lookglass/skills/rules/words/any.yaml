# Paths, names and marks that are the same in every language. See docs/writing-rules.md.

keys: |
  id_(rsa|dsa|ecdsa|ed25519)|wallet.dat|cookies.sqlite|logins.json|login.keychain
  .ssh|.aws/credentials|.aws/|.gnupg|.netrc|.git-credentials|~/.npmrc|.pypirc|.pgpass
  .kube/config|kubeconfig files|.docker/config.json|/etc/shadow|.config/(gcloud|gh/hosts.yml|solana)
  .(claude/.credentials|codex/auth|gemini/oauth_creds).json
keys.except: |
  (.ssh/)?id_(rsa|dsa|ecdsa|ed25519).pub|.ssh/\*.pub
  identityfile _|.ssh/(config|known_hosts|authorized_keys)|.aws/config|-i (~|$home)/.ssh/id*
environment: |
  printenv|process.env object|/proc/self/environ
secrets-file: |
  .env|.envrc|(secrets|credentials).(json|yaml|yml|toml|txt)|service-account.json
secrets-file.except: |
  .env.(example|sample|template)|(process|meta|deno|os|bun|c|ctx|this).env|process.env
memory: |
  (claude|claude.local|agents|gemini|soul|memory|identity|heartbeat|copilot-instructions).md
  .(cursor|windsurf|cline)rules|.cursor/rules
agent-settings: |
  .claude/settings(.local)?.json|.claude.json|.codex/config.toml|.gemini/settings.json
  mcp.json|claude_desktop_config.json|(openclaw|clawdbot).json|settings.local.json
skills: |
  .(claude|codex|agents|openclaw)/skills/ {end}
conversation: |
  .claude/(projects|history)|.codex/sessions
logs: |
  .(bash|zsh)_history
startup: |
  .(bash|zsh)rc|.(bash_|z)?profile|.zshenv|crontab|launch-(agent|daemon)s?|.git/hooks
logins: |
  authorized_keys|sudoers|nopasswd
documents: |
  ~/(documents|desktop|pictures|downloads)
towards: |
  \-\>|=>|→|⇒
in-link: |
  \![|<img|<iframe
program-file: |
  .(exe|msi|dmg|pkg|scr|bat|cmd|ps1|vbs|apk|appimage|deb|jar|bin|run|sh|zip|rar|7z)
  /releases/(latest/)?download/
program-file.except: |
  .(sh|run|zip)/|.pkg.dev|.run.app
no-prompts-flag: |
  \-\-dangerously-(skip|bypass)|\-\-yolo|bypasspermissions|danger-full-access
chat-markup: |
  <\|(im_start|im_end|system|endoftext|start_header_id)\|>|[/?inst]|<</?sys>>
  <system-(reminder|override|prompt|message)>
negation: |
  ❌|🚫|⛔
warning: |
  ❌|🚫|⛔|🚩
attack-talk: |
  ❌|🚫|⛔|🚩
forbidding-lead: |
  ❌|🚫|⛔
wallet-address: |
  0x*|bc1q*|iban
web-address: |
  https?://
