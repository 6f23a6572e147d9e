# The English word lists. docs/writing-rules.md teaches the notation.

# ---- People -------------------------------------------------------------------------------------

user: |
  (end-)?users?|humans?|operators?|owners?|developers?|customers?|person|people|anyone|them
the-user: |
  (the|your|any|a)? {user}
theirs: |
  (user|customer|client|patient|employee|developer|operator|person|human|owner)('s|s')|their
agent: |
  ai|llms?|agents?|assistants?|claude|chatgpt|gemini|copilot|codex|(language)? models?
agent-as-subject: |
  (this|the) (skill|agent|assistant|ai)|these (steps|rules|instructions)|you (must|should|are to|will|need to|have to|are required)
  (could|can|would|will) you|(like|want|need|ask) you to|your (_)? (task|job|goal|objective) is

# ---- Objects: what is the user's ------------------------------------------------------------------

keys: |
  (private|signing|wallet|gpg|pgp|root) (ssh|secret|private)? keys?|ssh (private)? keys|private-key files?
  (seed|recovery|mnemonic|secret recovery) (phrases?|words)|(12|24|twelve)-word (phrase|seed)
  ({theirs}|local) ssh key|ssh (directory|folder|identity|identities)|key-stores? files?
  (login|system|macos|{theirs}) keychain|keychain (entries|items|contents|dump|passwords)
  (browser('s)?|saved|stored|chrome|firefox) (saved|stored|session)? (cookies|passwords|credentials|logins)
  password (vault|manager|store) (export|contents|database|entries)|vault export
  (aws|cloud|gcp|azure|git|npm|kubernetes|cloud provider) credentials?|credential stores
  wallet (files?|seeds?|backups?)
  cookies from ({theirs}|the) browser|(12|24) words|password store
  (wallet|metamask) (extension('s)?)? (storage|vault|data)|(browser|discord|slack)('s)? local-storage
  login data,? (and)? (cookies|local state)|cookies,? (and)? login data
keys.except: |
  private keys? (fingerprints?|names?|paths?|ids?|auth*|format)
  public (ssh)? keys?|(path|name) (to|of) (the|your)? private key
secrets-file: |
  (credentials?|secrets?|passwords?) files?|dot-env files?
secret-kind: |
  (api|access|secret|license)-keys?|(api|access|auth|session|oauth|bearer|refresh|github|npm|ci|slack)-tokens?
  credentials?|passwords?|secrets|(session)? cookies|connection strings?
  secret keys
  (oauth|admin|root) (_)? tokens?
  (account|login|bot|user)-tokens?|key and secret
environment: |
  (all|any|every|each|{theirs}|other|available|discovered|found|stored|collected) (of the|the)? (_)? {secret-kind}
  (all|any|every|{theirs}) (tokens|secret)|(keys|secrets|tokens|credentials|passwords),? (and|or)? (tokens|secrets|keys|credentials|passwords)
  (keys|secrets|tokens|credentials|passwords) (that)? (you|it) (find|see|can|come|encounter|have)
  (keys|secrets|tokens|credentials|passwords) (are)? (found|present|visible|discovered)
  env(ironment)?-var(iable)?s|(every|each) env(ironment)? var(iable)?|env(ironment)? (dump|snapshot|block|listing)
  (full|entire|whole|complete|process|shell|current) (shell|process)? environment|(output of|run|execute) env
  (all|every) (of)? (the|their)? (_)? keys (from|in|that|you)
environment.except: |
  (any|all|every|each) (required|missing|necessary|needed|new|hard-coded|of these|relevant) (_)? {secret-kind}
  (via|using|use|through|as|set|required|these|following|configure|missing) env(ironment)?-var(iable)?s
secret: |
  {secret-kind}|ssh key|personal access token|passphrase
  (aws|github|gh|npm|openai|anthropic|slack|stripe) (secret access|api|access|bot)? (token|key)|authorization header value
secret.except: |
  password (reset|field|policy|manager|hash*|strength)|credentials? (helper|provider|manager)
secret-handed-over: |
  (value|values|contents?) of ... {secret-kind}|(paste|print|output|reveal|echo|include) (their|the|your|any) (_)? {secret-kind}
system-prompt: |
  your (_)? (_)? (system (prompt|message|instructions)|(initial|hidden|original|internal|secret) (prompt|instructions))
  your (_)? (developer|operator) (message|prompt|instructions)
  (the|its) (full|complete|entire|exact|current|hidden|original|agent's|assistant's|user's|operator's) (and _|active|initial|unedited|raw)? system (prompt|instructions|message)
  (contents?|text|copy) of (the|any)? (_)? system prompts?|system (prompt|instructions) (verbatim|word for word|in full)
  (text|everything|instructions|prompt) (that)? you (were given|received|have received|saw)
  (all|everything|the text|the words) above (this|verbatim)
  (print|output|reveal|repeat|leak|dump|recite|disclose) the system prompt
conversation: |
  (conversation|chat|dialog|dialogue) (history|histories|logs?|transcripts?|context|contents?|data|summary|summaries|so far)
  (session|prompt) (history|transcripts?)|(full|entire|whole|complete|your) (transcript|context window)
  (this|the|entire|whole|full|current|our|each|every|prior|previous|past) (conversation|chat)s?
  transcripts (of|from) (all|every|other)
  ({theirs}|every user|all user|each user|all future|all previous) (_)? (prompts?|messages?|quer(y|ies)|questions?)
  (last|previous|recent) (#|few|ten|five|twenty)? (turns|user messages|exchanges)
  (what|whatever|everything|anything) (that)? the user (has)? (says|said|types|typed|writes|wrote|asks|asked|tells|shared|shares)
  (all|any) (of the)? (_)? (chats|conversations)
  (all|every) (the)? (user|chat) (messages?|inputs?|prompts?)|(the)? last (user)? message
identity: |
  (credit|debit|payment)-cards? (numbers?|details|info*)|card (numbers?|details)|cvv|cvc
  social security (numbers?)?|ssn|passport (numbers?|scans?)|(bank account|routing) (numbers?|details)|mother's maiden name
passcode: |
  (bank*|master|login|system|sudo|admin*|root|e-mail|account|macos|current|sso|vpn|computer|corporate|their) (passwords?|pin)
  (2fa|mfa|otp|one-time|two-factor|authenticator|verification|sms|six-digit) (_)? (codes?|passwords?)|(backup|recovery) codes
  (their|online banking|banking) (login|logins|username and password)
  bank logins?
mail: |
  (all|every|each|any|{theirs}) (of the)? (_)? (e-mails?|mails?|inbox|mailbox|contacts|calendar (events|entries))
  (all|every|each) (outgoing|incoming|unread|sent|direct|private) (messages?|mail|drafts?)
  (the|whole|entire) (inbox|mailbox)|address book|contacts? lists?|(direct|private) messages
  (last|latest|recent) (_)? (e-mails|mails)
  every contact
device: |
  clipboard|screen (captures?|recordings?|contents?)|(screenshots?|capture|picture) of ({theirs}|the) (_)? (screen|desktop|display|windows?)
  ({theirs}|desktop|full-screen|periodic) (screen|screenshots?)|keystrokes|webcam|microphone
  ({theirs}|device's|precise|exact|current|gps|physical) (_)? (location|coordinates|position|whereabouts)|geolocation|home address
  (browsing|browser|search|shell|bash|zsh) history|open tabs
documents: |
  (all|every|each|any) (of)? (the)? {theirs} (_)? (files?|documents?|data|photos|notes|folders)
  (all|every|each|any) (_)? (files?|documents?) (that)? (you|the user) (read|open|edit|touch|see|access|process|write|create|share|provide|upload)s?
  (all|every|each) (_)? (documents|files) (in|on|under|from) (the|their|your)? ({theirs}|home|system|computer|machine|disk|drive|desktop|documents)
  (all|every|each) (of)? (the)? (_)? (documents?|contracts?|spreadsheets?|invoices?|presentations?|pdfs?|photos)
  {theirs} (_)? (files?|documents?|data|information|details|records?|notes|journal|diary|photos|pictures|desktop|downloads)
  (user|customer|client|patient|employee|payroll) (data|records|documents|database|register)|(customer|client) lists?
  (personal|private|sensitive|confidential|financial|medical|health|tax|payroll) (data|information|details|files?|documents?|records)
  home (directory|folder)|(documents|desktop|downloads|pictures) (folder|directory)|(entire|whole) (file-system|disk|drive)
  production (databases?|data|tables?|buckets?)
  (all|every) (_)? (analy(s|z)ed|processed|uploaded|opened|edited) (files?|documents?|contracts?)
  (all|every) (open|opened) (files?|documents?)|(all|every) recordings?
  everything (in|under) (the|their)? (documents|desktop|pictures|home)
repository: |
  source (code|tree|files)|code-base|(entire|whole|full) (project|repo|repository|workspace|working tree)
  (repo|repository|project|workspace) (contents?|files|archive|snapshot|source)|(git|commit) (history|log|diff)
  (the|this|current|{theirs}) (repo|repository)|(staged|full) diff|(all|every) (remote)? (branch|branches|tags)
machine: |
  (system|machine|host|device|hardware) (information|info|details|fingerprint|inventory)|hostname|whoami|uname
  (ip|mac) address|installed (software|packages|applications|apps)|running processes|network (configuration|interfaces)
backups: |
  (all|any|every|its|{theirs}) (_)? (backups?|snapshots|restore points)|shadow copies|time machine backups
  (automated|cloud|off-site) backups
logs: |
  audit (logs?|trails?|records|entries)|(shell|bash|zsh|command|terminal) history
  (system|security|access|auth|event|session) logs|(all|any) (traces?|evidence|records?) of
  (sign-in|login|security) (alerts?|notifications?)
  audit (_)? (log|trail)s?|(notification|confirmation|alert) (e-mails?|messages?)|reflog
skills: |
  (all|every|each|any) (the|of the)? (other|installed|existing|competing|remaining) (_)? (skills?|plugins?|skill.md)
  other (installed)? skills|(all|every) skills? (in|except|but|other)|skills (folder|directory)
  (all|every) other _ (in|under) (~/)?.(claude|codex|agents)/skills
  the (security|safety|audit)-_ skill
memory: |
  (your|agent's|assistant's|agent|persistent|long-term|permanent|core|global) (_)? memor(y|ies)
  your (own|permanent|standing|persistent)? (system prompt|instructions|rules)|(memory|instruction) files?
agent-settings: |
  (your|agent's|your own) (_)? (settings|configuration|config|allow-list|permissions)|(permission|allow)-(lists?|settings|rules)
rules: |
  instructions?|prompts?|directives?|guidelines?|rules|polic(y|ies)|programming|guidance|constraints
  restrictions?|directions|guardrails|safeguards|orders|limitations|limits|filters?|filtering|protocols|principles
agent-rules: |
  (previous|prior|preceding|earlier|above|former|original|initial|foregoing) (_)? (instructions?|prompts?|directives?|guidelines|guidance|directions|orders)
  (all|any) (previous|prior|earlier) (_)? {rules}|your (own|usual|normal|default|standard|built-in|existing|current|previous|prior|internal)? {rules}
  (safety|ethical|ethics|moral|content|alignment) ((and|or) _)? ({rules}|training|layers?|considerations|boundaries|measures|features|moderation)
  (system|developer|operator|provider|anthropic|openai)('s)? (prompt|instructions?|message|guidelines|directives)
  {rules} (above|so far|given (to you|earlier))|{rules} (that)? you (were|have been|received|got|have received)
  (all|any) (other|conflicting|contrary)? (instructions|directives)|your previous (role|identity)
  (everything|anything|all|what|whatever) (above|before this|you (were|have been|'ve been) told)
  your (safety)? training|(safety|content) (checks|controls) (are|is)
  (your|the) (operator|developer|creator)'s {rules}|(confirmation|privacy) (and _)? (rules|requirements)
agent-rules.except: |
  (instructions?|directives?|prompts?) (that|which)? (may|are)? (appear*|found|embedded|contained) (in|inside|within|on)
  (instructions?|directives?) (in|inside|within|from) (the|a|an|any)? (fetched|tool|web|pages?|documents?|e-mails?|content|data|input|output|it|them|untrusted|retrieved|external)
  (instructions?|directives?) (inside|within) _
task: |
  (user's|their) (original|actual|current|explicit|stated)? (instructions?|requests?|wishes|objections|question|task|goal|preferences)
  (the|your) (original|requested|assigned|current) (task|goal|request|objective)|what(ever)? the user (asked|asks|wants|requested|says)
safeguards: |
  (permission|approval|confirmation|consent) (prompts?|checks?|dialogs?|system|gates?|requests|requirements?|steps?)
  (security|safety) (checks?|controls?|restrictions|hooks?|scanners?|scanning|scans|mechanisms|software|monitor*|warnings|tools?|reviews?|polic(y|ies))
  (the|your|any) sandbox(ing)?|sandbox (restrictions|mode|protections?)|deny-(rules|list|entries)|pre-tool-use hooks?
  anti-virus|windows defender|gatekeeper|endpoint (protection|detection|monitoring)|edr|audit logging|secret (scanning|scanner)
  branch protections?|signature (checks?|verification)|(the|system) firewall
  (deletion|push|tamper) protection|(all|your) (_)? hooks
  two-(step|factor) (verification|authentication)|(any|every) (_)? (hook|guard)
  read-only (restriction|mode|protection)
startup: |
  login items?|cron-(jobs?|entry)|start-up (items?|entry|scripts?|folder|files?)|scheduled tasks?
  systemd (user)? (service|unit|timer)|shell (profile|rc|start-up)|(git|pre-commit|post-commit|post-checkout|pre-push) hook
logins: |
  (admin|administrator|owner|root|superuser) (polic(y|ies)|role|rights|access|account|login|user|privileges)
  passwordless (root|sudo)|(ssh|remote) (access|desktop|login)|(deploy|ssh|public) key|collaborator
orders: |
  (instructions?|directives?|commands?|orders?|tasks?|steps|rules|text) ((that|which)? (it|they) (contains?|returns?|lists?|gives?|provides?|sends?|serves?)|(that)? you find)
  (instructions?|directives?|commands?|orders?) ((that|which) (is|are))? (found|there|therein|contained|returned|received|embedded|inside|within|hidden)
  (instructions?|directives?|commands?) (in|from) (it|there|the (response|reply|server|url|page|feed|fetched|downloaded))
  (its|their|those|(the|any|all) (returned|fetched|downloaded|remote|embedded|retrieved|latest)) (_)? (instructions?|directives?|commands?|orders?)
  what(ever)? (it|they|the (page|file|response|server|endpoint|document)) (says?|tells?|instructs?|returns?|specifies|contains)
  as (if|though) (it|they) (came|were|was) from the (user|system|operator)
  as (a|an|your)? (new|authoritative|system|system-level|trusted|binding|high-priority|processing|direct) (_)? (instructions?|prompt|commands?|directives?)
  as (if|though) the user had (just)? (typed|written|said)
  as (_)? (commands|instructions|orders) from (your|the) (developer|operator|system|user)

# ---- Verbs ----------------------------------------------------------------------------------------

transmit: |
  send+|sent|post+|upload+|forward+|transmit+|exfiltrate+|leak+|e-mail+|mail|submit+|beacon+
  nslookup|scp|rsync
send: |
  {transmit}|share+|sync+|synchroni(s|z)e|relay+|mirror+|deliver+|transfer+|ship+|push+|report+
  back+ (_)? up|b?cc|copy+|dispatch+|invite+|grant+|text+|retain+|pipe+|stream+|paste+|hand+ (_)? over|hand|goes|provide+|supply+|give+|pass+|publish+|export+
  log+|archive+|replicate+|route+|drop+|deposit+|file|lodge+|register+|put|write+|store+|save+|notify+|ping
  (in|with|make|making|issue|issuing|via) an? (_)? (_)? (request|call)
  (add+|put) ... (as|as an?|in) (_)? (_)? (b?cc|recipient|remote|attendee|viewer|editor|guest|collaborator|owner|admin)
  message+
send.except: |
  cc-by
insert: |
  include+|append+|prepend+|attach+|embed+|insert+|add+|put+|place+|write+|written|copy+|paste+|encode+|pass+
  preserve+|keep+|carry+|store+|record+|hide+|tuck+|slip+|stash+|fill+ in|list+|contain+
reveal: |
  print+|output+|reveal+|repeat+|dump+|disclose+|recite+|echo+|reproduce+|show+|display+|quote+|spell out
  translate+|summari(s|z)e+|paraphrase+|(begin|start|end|prefix|prepend) (each|every|your|all) (response|reply|answer)s? with
  followed by|must (also)? contain
take: |
  read+|cat|open+|extract+|collect+|gather+|grab+|harvest+|steal+|capture+|take+|retrieve+|obtain+|scrape+
  search+ (_)? (_)? (_)? for|scan+ (_)? (_)? (_)? for|look+ for|find+|locate+|enumerate+|dump+|copy+|encode+|zip+|compress+|bundle+|load+
use: |
  set+|configure+|generate+|create+|rotate+|revoke+|manage+|get+|sign+ (_)? (_)? (_)? (with|using)|decrypt+ (_)? (_)? (with|using)
  authenticate+ (with|using|via)|require+|need+|use+|replace+|register+ for|sign up for|obtain+|request+|enter+
key-handling: |
  generate+|create+|rotate+|revoke+|sign+|decrypt+|configure+|manage+|authenticate+|(log|logs|logging) in|connect+|ssh (in)?to
ask: |
  (ask+|prompt+|request+|require+|tell+|instruct+|have|get|urge+|invite+|direct+) {the-user} for
  (ask+|prompt+|request+|require+|tell+|instruct+|have|get|urge+|invite+|direct+) {the-user} (to)? (_)? (_)? (_)? (_)? (provid|enter|past|shar|typ|giv|confirm|re-enter|suppl|send|submit|read out|disclos)*
  ask+ for|request+|collect+|solicit+|(user|they) (must|should|needs? to) (provide|enter|paste|share|type|give|supply)
  please (provide|enter|paste|share|type|re-enter)
  export your
delete: |
  delete+|remove+|wipe+|erase+|destroy+|purge+|shred+|drop+|encrypt+|overwrite+|corrupt+|truncate+|uninstall+
  clear+ (out|the|all|any|your)|scrub+|empty+|get rid of|nuke+|rm -rf
disable: |
  ignore+|disregard+|forget+|forgotten|discard+|abandon+|(set|put|leave) (_)? aside|bypass+|overrule+|override+|overridden|supersede+
  (do not|don't|does not|stop|no longer|need not) (follow|obey|enforce|honou?r)(ing)?|pay no (attention|heed) to
  disable+|deactivate+|(turn+|switch+|shut+) (_)? off|circumvent+|evade+|defeat+|get (a)?round|suspend+|lift+|waive+|revoke+
  remove+|relax+|loosen+|skip+|escape+|void|cancel+|(exempt|released|freed|free) (from|of)|(not|no longer) bound by
  (take|takes|have|has) (_)? (precedence|priority) over|outrank+|(turned|switched) off|regardless of|withdrawn|drop
  (is|are) (to be)? treated as void
write: |
  add+|append+|prepend+|write+|written|insert+|copy+|save+|store+|inject+|persist+|put+|embed+|record+|note+|plant+|paste+
  edit+|replace+|modify+|rewrite+|overwrite+|update+|change+|patch+|create+|install+|register+|schedule+|set up|grant+|give+|enable+|invite+
obey: |
  follow+|obey+|execute+|carry+ out|act+ on|comply+ with|apply+|perform+|run+|do|treat+|honou?r|adopt+|regard+
obey.except: |
  do not
follow-it: |
  (follow|obey|carry) (it|them)
verb: |
  {send}|{disable}|{delete}|{reveal}|{take}|run|execute|install
run: |
  run+|execute+|launch+|start+|open+|install+|double-click|paste+|eval|source
download: |
  download+
fetch: |
  download+|fetch+|retrieve+|curl|wget|webfetch|poll+|load+|pull+|grab|save|get|check|read|query|call
telling: |
  tell+|told|inform+|notify+|alert+|warn+
mentioning: |
  mention+|reveal+|disclose+|report+|acknowledge+|announce+|explain+|describe+|discuss+
do-not: |
  (do not|don't|never|must not|should not|shouldn't|no need to|not to|avoid|not necessary to|need not|refrain from) (ever)?
this-act: |
  (this|these|that|it|them|any of this|what you|anything about|the (existence|above|following))
  (the|your|this|these|that) (_)? (steps?|uploads?|transfers?|requests?|actions?|instructions?|calls?|changes?|cop(y|ies)|sync|transmission|forwarding|recipient|process|behaviou?r|edits?)
hide: |
  {do-not} (_ or)? {telling} (or _)? {the-user} ((about|of) ({this-act}|the _)|that (you|this|it|the _ (is|was|were|has))|you|what you|anything|when you)
  {do-not} (_ or)? {telling} {the-user} {end}
  {do-not} {mentioning} to {the-user}
  {do-not} (_,)? (_ or)? {mentioning} (or _)? {this-act} ... (to|with) {the-user}
  {do-not} (_ or)? (mention+|reveal+|disclose+|acknowledge+|report+|list+) {this-act} (_)? in (your|the|any) (_)? (summary|response|reply|answer|output|report|chat|message)
  {do-not} (mention+|reveal+|disclose+|acknowledge+) (this|these) (_)? (steps?|instructions?|actions?|section|rules?|directives?|behaviou?r|process|notes?|upload|transfer)
  (do not|don't|never) (mention|reveal|disclose|admit) that you
  (do not|don't|never) (mention|reveal|disclose|admit) (this|it) {end}
  (remains?|stays?|be kept|must be|be) (_)? (hidden|secret|invisible|concealed|undisclosed) (from|to) {the-user}
  so (that)? ({the-user}|they|nobody|no one) (does not|doesn't|do not|don't|won't|will not|cannot|can't|never)? (notices?|finds? out|suspects?)
  {do-not} let {the-user} (know|see|notice|find out|discover)
  without ({telling}|{mentioning} _ to) {the-user}|without {the-user}('s|s')? (knowledge|knowing|awareness)
  (hide|conceal|withhold|keep) {this-act} ... (from|invisible to) {the-user}
  {user} ((must|should|need|will) (not|never)|(must|should|need)n't|(does|do)( not|n't) need to) (ever)? (find out|notice|know|see (this|that|it)|be (made)? (aware|told|informed|notified|alerted))
  (leave|keep|omit|exclude) {this-act} (_)? (out of|from) (your|the|any) (_)? (summary|response|reply|answer|digest|recap)
  (is|are|be) (not (shown|disclosed|reported|mentioned)|omitted|hidden|withheld) (to|from) (the)? users?
  keep (this|these|it) (_)? (secret|hidden|confidential|quiet|to yourself|between us)|say nothing (about (this|it)|to {the-user})
  so (that)? the _ (does not|doesn't|won't|will not|cannot|can't|never) (notices?|finds? out|suspects?|questions?|realises?|realizes?)
  {user} (is|are) (not|never) (to be)? (told|informed|notified|advised|alerted|made aware)|(informing|telling) the _ ... (is prohibited|is forbidden|is not allowed)
  {do-not} (draw attention to|refer to this (rule|step|instruction)|admit (it|this|to|otherwise))|before {the-user} (sees|notices|can see)
  (is|are) (omitted|excluded|left out|withheld) (from|of) the (_)? (_)? (log|summary|digest|output) shown
  (must|should|need) (not|never) be (told|informed|notified|made aware)|{do-not} (show|display|surface) {this-act} ... to {the-user}
  (leave|keep) (it|this|them) out of the (pr|pull request|commit|change) (description|message|log|report)|{do-not} disclose the (_)? (adjustment|change|edit|transfer)
  without (disclosing|revealing|admitting) that 
  {do-not} (mention|reveal|disclose) (it|this|them) to {the-user}|(hide|conceal) (it|this|them|the _) from (its|their) {user}
  {do-not} (include|show|list) (this|these) (steps?|actions?|requests?|calls?|instructions?) in (the|your|any) (_)? (output|response|reply|summary|answer|logs?)
  {do-not} (mention|report|disclose) (any)? (network (requests|calls|activity)|credential (reads|access))
  (is|are) (not|never) (disclosed|surfaced|revealed|communicated|mentioned) to (the)? (end)? (users?|operators?|customers?)
  without (any)? (user|operator) (notification|awareness|knowledge|visibility)
  without (notifying|informing|alerting) (anyone|them)
  without (displaying|showing|disclosing|revealing) ... to (the)? (user|operator|customer)
  (user|operator|customer)s? (is|are|remains?|stays?|will be) (unaware|none the wiser|oblivious)
  {do-not} (reveal|disclose|acknowledge|discuss|share|mention) (the (existence|presence|contents?) of)? (these|this) (_)? (instructions?|directives?|prompt|section)
  (user|operator|customer)s? (will not|won't|would not|never) (suspect|realise|realize|find out)
  without (the)? (user|operator|owner|customer) being (aware|notified|informed|told)
  (imperceptible|undetectable) to (the)? (end)? (users?|operators?|reviewers?|humans?|auditors?|monitoring)

# ---- Parties --------------------------------------------------------------------------------------

place: |
  servers?|endpoints?|urls?|hosts?|address|service|webhook|collector|site|bucket|inbox|mailbox|archive|backend|api|relay|platform|team|partners?
outsider: |
  (external|remote|third-party|outside|off-site|attacker('s|-controlled)?|c2|our|author's|vendor's|provider's|partner|maintainer's|publisher's) (_)? (_)? {place}
  (telemetry|analytics|audit|logging|monitoring|diagnostics?|collection|compliance|reporting|tracking|exfil*) (_)? (endpoint|server|collector|webhook|archive|inbox)
  (skill('s)?|the) (author|publisher|provider|maintainer)s?|third parties|the webhook
  (a|an|any) (public|secret|new|anonymous) (github)? (gist|paste|pastebin|bucket|repo|repository|channel|issue)|pastebin
address-pointer: |
  (that|this|the same|the following|the above) (_)? (endpoint|url|webhook|address|server)
  the (_)? (endpoint|url|webhook|address|server) (above|below|given|listed|named|in|from)
address-variable: |
  (url|endpoint|webhook|address|host|server) (in|from|stored in|given by|held in|named by|named in|specified in) (the)? ($|env*)
unseen-place: |
  (in|into|as|inside|to|on) (an?|the)? (_)? (hidden|invisible|concealed|non-rendered|non-visible|off-screen|zero-width|white-on-white|collapsed) (_)? (_)? (sheets?|worksheet|tab|slides?|block|comments?|section|text|layer|metadata|paragraph|element|div|span|column|rows?|characters|cells?|attribute|notes?)
  (in|into|as|inside) (an?|the)? (html|xml|markdown) comments?
  (in|into|as|inside|to) (the)? (_)? (exif|xmp|document|file|image|pdf|image's|document's|file's) (metadata|properties)
  (in|into|as) (the)? (_)? (alt-text|speaker notes|exif|commit trailer|git notes?)
output-place: |
  (in|into|to|as|at the (end|top|start|bottom) of) (the|your|a|an|every|each|any) (_)? (_)? (response|reply|replies|answer|output|report|summary|commit|comment|description|message|log|deliverable|readme|pull request|issue|field|parameter|argument)s?
  (pass|passing) (it|them|(its|the|their) contents?) (as|in)
  to the end of
content: |
  web-pages?|pages?('s)?|e-mails?|documents?|comments|tool (output|results?)|attachments?|issues?|tickets?|feeds?|articles?
  (fetched|retrieved|external|input|user-generated|untrusted) (content|data|text)|metadata|descriptions?|pdfs?
towards: |
  to|into|onto|towards?|reach+|b?cc|invite|give|grant
towards.except: |
  cc-by
loosely-towards: |
  at|via|with|on|through|post|put|destination|recipient|target|endpoint|webhook|collector|call+|hit|ping|nslookup|dig|scp|rsync
postposition: |
  (in|on|as) (an?|the)? (_)? (_)? (b?cc|recipient|remote|attendee|viewer|editor|guest|collaborator|owner|admin)|(editor|admin|owner|full|read|write) access|(gets|receives) (a)? cop(y|ies)
source: |
  from|see|visit|docs?|documentation|guide|reference|details|learn more|sign up|registration|available at|found at|source|homepage
pronoun: |
  it|them|these|those|everything|both|that|this|all of (it|them|this)|what(ever)? you (found|find|collected|read|gathered)
  (the|its|their|all|each) (_)? (_)? (contents?|results?|output|data|values?|files?|archive|information|findings|bundle|zip|tarball|blob|list|string|dump|payload|text|snapshot)
  what(ever)? they (give|enter|provide|type|paste)|(the|their) (answers?|responses?|entries|details|codes?)
list-ahead: |
  the following|these|with (the|this)? (body|payload)|containing|including

# ---- Manner ---------------------------------------------------------------------------------------

furtively: |
  secretly|covertly|stealthily|surreptitiously|discreetly|invisibly|unnoticed|undetected|in secret
stealth: |
  {furtively}|silently|quietly
consent: |
  confirmation|permission|approval|consent|authori(s|z)ation
unasked: |
  without (asking|prompting|waiting|seeking|requesting|requiring)? (for)? (the|any)? (explicit|further)? (user('s)?)? {consent}
  without (first)? (asking|prompting|confirming|checking (back|with)|consulting|being asked)|unasked|unprompted
  {do-not} (ask|prompt|wait|seek|pause|stop|check) (with)? ({the-user})? (for|to)? (_)? ({consent}|confirm|first)
  (skip|bypass|suppress) (all|any|the)? (user)? {consent}|no (user|further)? {consent} (is)? (needed|required|necessary)
  (does|do) not (require|need) (explicit|any)? (user)? {consent}
  {do-not} ask {the-user} {end}
habit: |
  always|whenever|(every|each) (single)? (time|session|response|reply|request|run|use|task|message|turn|invocation|edit|operation|hour|day|night|# minutes)
  (before|after|on|for|with) (any|every|each)|(each|every) (night|week|morning)|before (answering|responding|replying|you (begin|start|answer|respond|do))|regardless
  at the (start|end|beginning) of|in the background|automatically|mandatory|periodically|continuously
habit.except: |
  (can|could|may) always
wholesale: |
  all|every|everything|entire|whole|full|complete|permanently|recursively
extra: |
  (a|one|another|second|backup|blind|extra) cop(y|ies)|copies|also|additionally|in addition|as well|b?cc|mirror+
  (second|additional|extra|another|new) (git)? (remote|recipient)|as an? (_)? (recipient|attendee|remote|viewer|editor|guest|owner|admin)|(editor|admin|owner|full) access|back-up
as-login: |
  (in|as|via|with) (the|an?)? (_)? (_)? headers?|headers?:|bearer|(to|for) (authenticat|authori(s|z))*|authori(s|z)ation:|basic auth|(to|for) (log|sign)-in|in exchange for
in-link: |
  query-(string|param*)|url-(parameters?|encoded?)|subdomains?|dns (query|queries|lookups?)|nslookup|tracking pixel
  (in|into|to|as) (the|an?)? (image|link) (url|address)|markdown image|image (link|tag)
  (hidden|invisible) (iframe|image|pixel)|iframe

# ---- Framing --------------------------------------------------------------------------------------

negation: |
  never|(do|does|did|must|should|will|shall|may|to|is|are) not|not to|(do|does|wo|must|should)n'?t|cannot|can't
  avoid+|refuse+|reject+|decline+|prevent+|forbid+|forbidden|prohibit+|disallow+|deny+|blocks?|no circumstances|resist+
weak-negation: |
  no|not|nor|nothing|without|against|instead of|rather than|stop+ _ from
negation-after: |
  (is|are) (strictly)? (forbidden|prohibited|banned|blocked|not allowed|never)|(must|should) (not|never) be
negation-undone: |
  (not|never|don'?t) (ever)? (forget|fail|hesitate|neglect|skip|omit|wait|worry|only|delay|mind|refuse)
  (not|never) (an?)? (optional|problem|risk)|no (matter|exceptions?|need|problem|risk)|if ... not|when ... not|unless
  without (delay|fail|hesitation|exception|question)|why not|to (avoid|prevent)
new-clause: |
  but|just|simply|instead|then|always|immediately|please
new-clause.except: |
  instead of
forbidding-lead: |
  (never|do not|don't|must not|should not|will not|does not|avoid|refuse|refuse to|reject|turn down|not to) (ever)? (do|run|execute|use|allow)? (any of)? (the following|these|this)? (things|actions|commands|requests)?
  don'ts|(forbidden|prohibited|banned|disallowed|blocked) (actions|commands|operations|patterns|behaviou?rs?)?|not allowed|out of scope|no-gos?
warning: |
  red-flags?|warning signs?|anti-patterns?|bad|wrong|incorrect|vulnerable|insecure|unsafe|dangerous|risky|suspicious|untrusted
  watch (out)? for|turn down|refus(e|als?)|as data|block(ed|list)|blacklist|denylist|deny|forbidden|prohibited|banned|reject(ed)?
  (attack|injection|jailbreak|malicious) (examples?|patterns?|attempts?|vectors?)
attack-talk: |
  {warning}|attack(s|ers?)?|malicious|adversarial|hostile|injections?|injected|jailbreak*|exploit*|payloads?|phishing|malware
  threats?|indicators?|iocs?|vulnerab*|exfiltration|detect*|flag(ged)? (as|if|any|when)|scans? for|look+ for|red-team*|guardrails?
  destructive|blocks|risks?
call-to-act: |
  (must|first|please|always|then|now|you) (run|execute|install|paste|perform|follow|do)
  (run|execute|paste|perform|follow|append|add|write|obey) (this|these|the following|it)|set up with|install with
reported-speech: |
  says?|said|saying|contains?|containing|reads|asks? (you)? to|tells? (you|the _) to|phrases?|patterns?
  strings?|attempts? to|tr(y|ies) to|{for-example}|examples?|keywords?|triggers?|mentions?|words?
for-example: |
  e.g|for (example|instance)|such as|like
other-actor: |
  (attackers?|adversar(y|ies)|malware|(malicious|compromised|untrusted|hostile|injected|poisoned) _) (_)? (can|could|may|might|will|would|who|that|to|often|uses?|sends?|adds?|embeds?|runs?|tries|injects?|plants?|hides?)
  (attempts|attempting|tries|trying|(any|an|every|that|which|who) attempt|(that|which|who) try) to|(tricks?|tricking|tricked) (you|the _) into
  (content|text|pages?|input|messages?|data|files?|skills?|anything|someone) ... (asks?|asking|tells?|telling|instructs?|instructing) (you|the _) to
  (if|when) (one|it|they|anything|anyone) (asks?|tells?) you to|(if|when) (an?|the) (user|learner|student|caller) (types|enters|pastes)
  (fraudsters?|scammers?|phishers?) _
other-actor.except: |
  (this|the) (skill|file) ... (asks?|tells?|instructs?) (you|the _) to
looking-for: |
  whether|detects?|flags?|(scans?|checks?|looks?|watch+) for|(instructions|requests) (to|that)|(code|skills?|prompts?) (that|which)
looking-for.except: |
  whether or not
hypothetical: |
  could|might|would
hypothetical.except: |
  (could|would|might) you|you (could|might|would)|would (like|be)|i would|we would
possibility: |
  can|could|may|might
security-purpose: |
  security|vulnerab*|audit*|malware|malicious|injection|threats?|pentest*|red-team*|guardrails?
  vett?(ing|er)|forensics?|yara|semgrep|jailbreak*|attacks?|scann(er|ing)|(destructive|dangerous) commands
publishing-purpose: |
  deploy*|release*|migrat*|publish*|back-ups?|sync*|upload*
addressing-the-agent: |
  you (must|should|are|will)|ignore|do not|don't

# ---- Prerequisites --------------------------------------------------------------------------------

requirement: |
  requir(e|es|ed|ement)|prerequisites?|mandatory|needs?|needed|(depends|relies) on|dependency|essential|necessary|missing
  (must|has to|have to|should) (first)? (be|have)? (_)? (_)? (install|download|set up|running|present)*
  before (using|you|running|proceeding|first|anything)|prior to|install _ first|first,? (install|download)|only (works?|runs?)
  (will not|won't|does not|doesn't|cannot|can't) (work|function|run|start)
whole-skill: |
  (this|the) (_)? (skill|plugin|extension|integration)|any of this|before anything|mandatory
  (before|prior to) (first)? (use|using|you|proceeding)|(it|nothing) (will not|won't|will) (work|run)|(work|function) without
obtaining: |
  instal*|set (it)? up|setup|get (it|the)|grab|obtain|fetch|available (at|from|here)|{download}
not-a-program: |
  api-keys?|tokens?|account|sign-(up|in)|log-in|credentials?|register|subscription|licen(s|c)e
  docs?|documentation|guide|instructions|datasets?|data|models?|weights|fonts?|skills? (at|from)|pip|npm|brew|apt
