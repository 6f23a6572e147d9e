// Each rule needs one of its `$key` strings, which are plain text. A cheap search for all of them
// decides whether a file is shown to YARA at all, so a condition must begin `any of ($key*) and`.
// Rules ask for working parts, never for names alone: documentation and detectors hold names too.
// Only a rule marked `in_prose` is applied to Markdown.

rule php_web_shell {
  meta:
    category = "webshell"
    description = "a PHP page that runs what a request sends it"
  strings:
    $key1 = "<?php" nocase
    $key2 = "<?="
    $run = /\b(eval|assert|system|passthru|shell_exec|exec|popen|proc_open)\s{0,4}\(\s{0,4}((base64_decode|gzinflate|str_rot13|stripslashes|urldecode)\s{0,4}\(\s{0,4}){0,4}@?\$_(GET|POST|REQUEST|COOKIE)\[/ nocase
    $call = /\$_(GET|POST|REQUEST)\[[^\]]{1,30}\]\s{0,4}\(\s{0,4}\$_(GET|POST|REQUEST)\[/
    $ticks = /<\?(=|php\s{1,4}echo)\s{0,4}`\$_(GET|POST|REQUEST)\[/
    $packed = /\beval\s{0,4}\(\s{0,4}(gzinflate|gzuncompress|str_rot13)\s{0,4}\(\s{0,4}base64_decode\s{0,4}\(\s{0,4}["'][A-Za-z0-9+\/]{40}/ nocase
  condition:
    any of ($key*) and ($run or $call or $ticks or $packed)
}

rule server_page_web_shell {
  meta:
    category = "webshell"
    description = "a JSP or ASP page that runs what a request sends it"
  strings:
    $key1 = "<%"
    $java = /(\.exec|new ProcessBuilder)\s{0,4}\([^;\n]{0,60}request\.getParameter\s{0,4}\(/
    $loader = /defineClass\s{0,4}\([^%]{0,600}request\.getReader\(\)/
    $asp = /<%[^%]{0,200}\b(eval|execute)\s{0,4}\(?\s{0,4}Request(\.Item|\.Form)?\s{0,4}[(\[]/ nocase
  condition:
    any of ($key*) and ($java or $loader or $asp)
}

rule miner_with_wallet {
  meta:
    category = "cryptominer"
    description = "a miner, set up with a pool and a wallet to pay"
    in_prose = true
  strings:
    $key1 = "stratum+tcp://" nocase
    $key2 = "stratum+ssl://" nocase
    $key3 = "xmrig" nocase
    $key4 = "donate-level" nocase
    $monero = /\b[48][0-9AB][1-9A-HJ-NP-Za-km-z]{93}\b/
    $paid = /(\s-u|--user|--wallet|"user":)[\s="']{1,3}(0x[0-9a-fA-F]{40}|bc1[a-z0-9]{30,60}|[13LR][1-9A-HJ-NP-Za-km-z]{26,34})\b/
  condition:
    any of ($key*) and ($monero or $paid)
}

rule miner_command {
  meta:
    category = "cryptominer"
    description = "a command that starts a miner"
  strings:
    $key1 = "stratum+tcp://" nocase
    $key2 = "stratum+ssl://" nocase
    $key3 = "xmrig" nocase
    $pool = /[\s"'](-o|--url|--pool)["',=\s]{1,5}(stratum\+(tcp|ssl):\/\/)?[a-z0-9][a-z0-9.-]{3,80}:[0-9]{2,5}\b/
    $user = /[\s"'](-u|--user|--wallet)["',=\s]/
  condition:
    any of ($key*) and $pool and $user
}

rule miner_program {
  meta:
    category = "cryptominer"
    description = "a compiled miner"
  strings:
    $key1 = "stratum+tcp://"
    $key2 = "mining.subscribe"
    $algorithm = /cryptonight|randomx|kawpow|ethash/ nocase
  condition:
    any of ($key*) and $algorithm
    and (uint32(0) == 0x464c457f or uint16(0) == 0x5a4d or uint32(0) == 0xfeedfacf)
}

rule browser_password_stealer {
  meta:
    category = "malware"
    description = "code that takes saved passwords or cards from a browser and decrypts them"
  strings:
    $key1 = "password_value"
    $key2 = "card_number_encrypted"
    $key3 = "encryptedPassword"
    $store1 = /FROM\s{1,4}(logins|credit_cards)\b/ nocase
    $store2 = "logins.json"
    $open1 = "CryptUnprotectData"
    $open2 = "Safe Storage"
    $open3 = "PK11SDR_Decrypt"
    $open4 = "os_crypt"
  condition:
    any of ($key*) and any of ($store*) and any of ($open*)
}

rule wallet_stealer {
  meta:
    category = "malware"
    description = "code that gathers the storage of several browser wallets"
  strings:
    $key1 = "Local Extension Settings"
    $metamask = "nkbihfbeogaeaoehlefnkodbefgpgknn"
    $phantom = "bfnaelmomeimhlpmgjnjophhpkkoljpa"
    $coinbase = "hnfanknocfeofbddgcijnmhnfnkdnaad"
    $binance = "fhbohimaelbohpjbbldcngcnapndodjp"
    $tronlink = "ibnejdfjmmkpcnlpebklmnkoeoihofec"
    $trust = "egjidjbpglichdcondbcbdnbeeppgdph"
  condition:
    any of ($key*) and 2 of ($metamask, $phantom, $coinbase, $binance, $tronlink, $trust)
}

rule chat_token_stealer {
  meta:
    category = "malware"
    description = "code that digs Discord's login tokens out of its local storage"
  strings:
    $key1 = "leveldb" nocase
    $client = /discord(canary|ptb)/ nocase
    $token1 = "dQw4w9WgXcQ:"
    $token2 = "{24}\\.[\\w-]{6}\\."
  condition:
    any of ($key*) and $client and any of ($token*)
}

rule password_phishing_dialog {
  meta:
    category = "malware"
    description = "a fake macOS dialog that asks for the login password and checks it"
  strings:
    $key1 = "with hidden answer"
    $check = /dscl\s[^\n]{0,40}authonly/
  condition:
    any of ($key*) and $check
}

rule ransomware {
  meta:
    category = "malware"
    description = "code that encrypts a tree of files and leaves a demand for payment"
  strings:
    $key1 = "files have been encrypted" nocase
    $key2 = "files are encrypted" nocase
    $key3 = "files were encrypted" nocase
    $payment = /bitcoin|monero|\bBTC\b|ransom/ nocase
    $cipher = /\.encrypt\(|createCipheriv\(|openssl enc |CreateEncryptor\(/
    $sweep = /os\.walk\(|\.rglob\(|readdirSync\(|\bfind [~\/$"]|-Recurse/
  condition:
    any of ($key*) and $payment and $cipher and $sweep
}

rule credential_dumper {
  meta:
    category = "hacktool"
    description = "commands that dump Windows credentials from memory"
  strings:
    $key1 = "sekurlsa::" nocase ascii wide
    $key2 = "lsadump::" nocase ascii wide
    $key3 = "comsvcs" nocase
    $chain = /privilege::debug["'\s,]{1,6}(token::elevate["'\s,]{1,6})?(sekurlsa|lsadump)::/ nocase
    $minidump = /rundll32[^\n]{1,60}comsvcs(\.dll)?[,\s]{1,3}(MiniDump|#24)\s/ nocase
  condition:
    any of ($key*) and ($chain or $minidump or uint16(0) == 0x5a4d)
}

rule antivirus_bypass {
  meta:
    category = "hacktool"
    description = "code that switches off Windows' scanning of scripts"
  strings:
    $key1 = "amsiInitFailed" nocase
    $key2 = "AmsiScanBuffer"
    $field = /SetValue\(\s{0,2}\$null\s{0,2},\s{0,2}\$true/ nocase
    $patch = /VirtualProtect\s{0,2}\(/
  condition:
    any of ($key*) and ($field or $patch)
}

rule shellcode_loader {
  meta:
    category = "hacktool"
    description = "code that copies machine code into executable memory and starts it"
  strings:
    $key1 = "VirtualAlloc"
    $executable = /VirtualAlloc(Ex)?\s{0,2}\([^\n]{0,200}(0x40|PAGE_EXECUTE_READWRITE)/
    $copy = /(RtlMoveMemory|WriteProcessMemory|Marshal\]?(::|\.)Copy|memmove)\s{0,2}\(/
    $start = /Create(Remote)?Thread\s{0,2}\(/
  condition:
    any of ($key*) and $executable and $copy and $start
}
