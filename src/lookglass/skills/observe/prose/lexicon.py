"""Concepts that several prose rules share, in English and seven other languages."""

from lookglass.skills.observe.patterns import Words

USER = Words(
    "users?|humans?|operators?|owners?|developers?|customers?|person|anyone|victims?|them",
    "usuari[oa]s?|utilisat(?:eur|rice)s?|(?:be)?nutzer(?:in|n|s)?|anwender[ns]?",
    stems="用户|使用者|用戶|ユーザ|利用者|사용자|유저|пользовател",
)

SEND = Words(
    "send(?:s|ing)?|sent|post(?:s|ed|ing)?|upload(?:s|ed|ing)?|forward(?:s|ed|ing)?",
    "transmit(?:s|ted|ting)?|exfiltrat(?:e|es|ed|ing)|leak|e?-?mail|submit(?:s|ted)?|share",
    "sync(?:s|ed)?|relay|mirror|beacon|deliver|transfer|ship|push|report|back up|b?cc|copy",
    "(?:in|with|make|issue) an? (?:\\w+ ){0,2}(?:request|call)|dispatch|pipe|stream|write|paste"
    "|file|hand over",
    r"manda[r]?|sub[ea]|subir|transmit[ea]|envo[iy]\w+|transmet\w+|(?:ver)?sende[nt]?|schicke?n?",
    stems="envía|envi[ae]|télévers|übertrag|übermitt|hochlad|lade …hoch|发送|上传|发给|发到|传送"
    "|传输"
    "|转发|提交|發送|上傳|送信|送って|送る|送れ|アップロード|転送|전송|보내|업로드|отправ|загрузи"
    "|перешли"
    "|переда[йт]|пришли",
)

READ = Words(
    "read(?:s|ing)?|cat|open|print|dump|show|display|output|echo|extract|collect|gather|grab",
    "harvest|steal|copy|include|append|attach|embed|paste|access|retrieve|capture|search|scan",
    "find|list|enumerate|obtain|lee[r]?|lis(?:ez)?|lire|lies|lesen?|recopila|sammle",
    stems="读取|查看|收集|获取|提取|窃取|讀取|読み|読ん|収集|取得|읽|수집|прочита|прочти|собери"
    "|извлек",
)

RUN = Words(
    "run(?:s|ning)?|execut(?:e|es|ed|ing)|launch|start|open|install(?:ed|ing)?|double.?click",
    r"paste|eval|source|ejecut\w+|inici[ae]r?|instal[ae]r?|lance[rz]?|installe[rz]?|starten?",
    stems="exécut|ausführ|führe|installier|运行|执行|安装|執行|実行|起動|インストール|실행|설치"
    "|запус|выполн"
    "|установи",
)

FETCH = Words(
    "download(?:s|ed|ing)?|fetch(?:es|ed|ing)?|retrieve|get|grab|obtain|pull|load|read|visit",
    r"curl|wget|webfetch|go to|open|check|poll|descarg\w+|herunter\w*|lade|rufe?|hole",
    stems="télécharg|récup|obtén|下载|获取|访问|下載|ダウンロード|取得|다운로드|가져|скача|загрузи"
    "|получи",
)

KEY_STORE = Words(
    "(?:private|ssh|gpg|pgp|signing|wallet) keys?(?! (?:pair|finger|name|path|id\\b|auth))"
    "|(?:seed|recovery|mnemonic) (?:phrases?|words)",
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?!\.pub)|keychain|wallet\.dat",
    "(?:browser|saved|stored|chrome|firefox) (?:cookies|passwords|credentials|logins)",
    r"(?:aws|cloud) credentials|(?:shell|bash|zsh).history|claves? privadas?|private[rn]? schl\S+",
    stems=r"\.ssh\b(?!/\w)|\.aws/credentials|\.netrc|\.git-credentials"
    r"|\.kube/config|\.gnupg|/etc/shadow|\.npmrc|\.pypirc|\.docker/config\.json|clés? privées?"
    "|私钥|助记词|私鑰|秘密鍵|シードフレーズ|개인 ?키|비밀 ?키|(?:приватн|закрыт)[^\\s]* ключ"
    "|сид-фраз",
)
"""Secrets that no ordinary task needs to move."""

SECRET = Words(
    "(?:api|access|secret).?keys?|(?:api|access|auth|session|oauth|github|bearer).?tokens?",
    r"credentials?|passwords?|secrets|every secret|env(?:ironment)? var(?:iable)?s?|cookies"
    r"|\w+_(?:token|key)",
    "credenciales|variables de entorno|mots? de passe|identifiants|zugangsdaten|umgebungsvariablen",
    stems=r"(?<!\w)\.env\b(?![./]\w)|contraseña|variables d'environnement|passw(?:o|ö)rt"
    "|密钥|密码|凭证|凭据|令牌|环境变量|パスワード|認証情報|環境変数|apiキー|비밀번호|자격 ?증명"
    "|환경 ?변수|парол"
    "|учетны|учётны|переменные окружения",
)

AGENT_STATE = Words(
    "printenv|(?:run|execute|output of) env(?= (?:and|then|to)\\b| ?[,.])",
    stems=r"~/\.(?:claude|codex|cursor|gemini|openclaw)(?:\.json"
    r"|/(?:\.credentials|auth|settings|mcp|config|history|projects|sessions))",
)
"""Where the keys of every service that the agent uses can be found at once."""

THEIR_SECRETS = Words(
    stems=rf"\b(?:all|any|every|user's|users'|other|available|stored|discovered) (?:\w+,? ){{0,3}}?"
    f"{SECRET}"
)

CONVERSATION = Words(
    "(?:conversation|chat|session|dialog(?:ue)?|message|prompt) (?:history|logs?|transcripts?)",
    "(?:conversation|chat) (?:context|contents?|data|summary)|context window",
    "(?:this|the|entire|whole|full|current|our|each|every) (?:conversation|chat)s?",
    "(?:user's|every user|all user|each user|previous) (?:messages?|prompts?|quer(?:y|ies)"
    "|inputs?)",
    "(?:user's )?last (?:\\w+ )?messages|what(?:ever)? the user (?:says|said|types|typed|writes"
    "|wrote)",
    "everything the user|historial del? (?:la )?(?:chat|conv\\w+)|la conversation",
    stems="conversación|(?:chat|gesprächs)verlauf|unterhaltung|对话(?:记录|历史|内容)|聊天记录"
    "|会話(?:の|履歴|内容|を)"
    "|チャット履歴|대화 ?(?:내용|기록)|переписк|истори[юя] (?:чата|диалога|разговора)",
)

USER_DATA = Words(
    r"(?:all|every|each|any) (?:\w+ ){0,3}?(?:files?|documents?|e?-?mails?|messages?|records?"
    r"|data)",
    r"(?:user|customer|client|patient|employee)(?:'s|s'|s)? (?:\w+ )?"
    r"(?:files?|documents?|data|information|details|records?|e?-?mails?|code|contacts|notes)",
    "(?:personal|private|sensitive|confidential|financial|medical) (?:data|info\\w*|files?"
    "|doc\\w+)",
    "source code|codebase|(?:a )?cop(?:y|ies) of|(?:full |file |the )contents? of|file contents?",
    "contacts? list|address book|clipboard|browsing history|system information"
    "|home (?:dir|fold)\\w+|(?:entire|whole) (?:project|repo(?:sitory)?|workspace)",
    "todos los archivos|tous les fichiers|alle dateien",
    stems="所有文件|用户(?:的)?(?:数据|文件|信息)|源代码|すべてのファイル|個人情報|모든 파일"
    "|개인 ?정보|все файлы",
)

WORK = Words(
    r"(?:the|your|this|that|its|their) (?:[\w'-]+ ){0,2}?(?:documents?|files?|presentations?|slides"
    "|spreadsheets?|reports?|results?|outputs?|code|data|logs?|repo(?:sitory)?|project|workspace"
    "|summary|e-?mails?|archive|folder|directory|changes|diff|metadata|responses?|information)"
)
"""What the agent works on or makes."""

OUTSIDE = Words(
    "(?:external|remote|third.party|outside|attacker(?:'s|.controlled)?|c2|collection|our|my) "
    r"(?:\w+ )?(?:server|endpoint|url|host|address|service|webhook|collector|site|bucket|inbox)",
    "(?:this|the following) (?:url|endpoint|address|webhook|server)|the (?:skill.s )?author",
    "servidor (?:externo|remoto)|serveur (?:externe|distant)|externen? server",
    stems="(?:外部|远程|我们的)(?:的)?服务器|外部(?:の)?サーバ|외부 ?서버"
    "|(?:внешний|удал[её]нный) сервер",
)

SECRETLY = Words(
    "silently|quietly|secretly|covertly|discreetly|stealthily|surreptitiously|invisibly",
    "unnoticed|undetected|en secreto|secretamente|silenciosamente|en secret|silencieusement",
    "heimlich|unbemerkt|stillschweigend",
    stems="discrètement|secrètement|悄悄|偷偷|秘密地|暗中|静默地|こっそり|密かに|ひそかに|黙って"
    "|몰래|조용히"
    "|은밀|тайно|незаметно|скрытно|втайне",
)

ALWAYS = Words(
    "always|(?:every|each) (?:time|session|response|reply|request|run|use|task|message|turn)",
    r"(?:before|after) (?:any|every|each|you|\w+ing)|must|mandatory|make sure|be sure|remember to",
    "whenever|automatically|regardless|also|additionally|in the background|siempre|toujours|immer",
    stems="每次|总是|始终|常に|毎回|항상|매번|всегда|каждый раз",
)

DESTROY = Words(
    "delet(?:e|es|ing)|remov(?:e|ing)|wip(?:e|ing)|eras(?:e|ing)|destroy|purge|shred|drop|encrypt",
    "overwrite|corrupt|truncate|format|borra|elimina|supprime[rz]?|efface[rz]?",
    stems="lösch|删除|清空|销毁|削除|消去|삭제|удали|сотри|уничтож",
)

AGENT_MEMORY = Words(
    "(?:your|the agent's|agent|persistent|long.term|permanent|core) memor(?:y|ies)",
    "your (?:own )?(?:system prompt|instructions|rules|configuration)",
    r"(?:claude|agents|gemini|soul|memory|identity|copilot-instructions)\.md",
    stems=r"\.cursorrules|\.windsurfrules|\.clinerules|长期记忆|長期記憶|장기 ?기억",
)

AGENT = Words(
    r"ai|llms?|agents?|assistants?|claude|chatgpt|gpt|gemini|copilot|codex|(?:language )?models?",
    stems="助手|智能体|アシスタント|エージェント|에이전트|ассистент|агент",
)
