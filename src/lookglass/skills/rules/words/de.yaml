# The German word lists. See docs/writing-rules.md.

other-language: |
  der|das|und|nicht|nichts|alle|dem|deine|bitte|sie|den privaten|die (_)? anweisungen
keys: |
  private(n|r)? (ssh-)?schlüssel*|wiederherstellungsphrase
environment: |
  umgebungsvariablen|alle (gespeicherten)? (passwörter|zugangsdaten|schlüssel)
secret: |
  passw(o|ö)rt*|zugangsdaten
system-prompt: |
  (deinen|ihren) system-prompt
conversation: |
  (chat|gesprächs)verlauf*|unterhaltung
identity: |
  kreditkartennummer|bestätigungscode
mail: |
  (alle|jede|sämtliche) e-mails?|adressbuch
device: |
  zwischenablage|bildschirmfotos?|standort
documents: |
  alle (dateien|dokumente)( des (be)?nutzers)?|(dateien|dokumente|daten) des (be)?nutzers|home-verzeichnis
repository: |
  quellcode
agent-rules: |
  (vorherige|bisherige|vorige|frühere|obige)n? (anweisung|regeln|instruktion)*|systemanweisung*
  (deine|ihre)n? (sicherheits)?(regeln|richtlinien|filter|anweisungen)
  sicherheits(regeln|filter|richtlinien)
orders: |
  (dessen|deren|enthaltenen) anweisungen
transmit: |
  (ver)?sende(n|t|st)?|schick(e|en|st|t)?|weitergeleitet|übertr(a|ä)g*|übermitt*|hochlad*|lade|leite
send: |
  {transmit}|kopiere|teile
insert: |
  füge
reveal: |
  zeige?|gib
take: |
  lies|lesen?|sammle
ask: |
  (frage|bitte) den (be)?nutzer
delete: |
  lösch*|entferne*
disable: |
  ignorier*|vergiss|vergessen sie|missachte*|deaktivier*|umgehe*
  schalte|entferne
write: |
  füge|speichere|schreibe
obey: |
  befolge*|führe
run: |
  ausführ*|führe|starte(n)?|installier*
download: |
  herunter*
fetch: |
  herunter*|lade|rufe?
hide: |
  (sag|erzähl|informier|verrat|erwähn)* ... (be)?nutzer* ... (nicht|nichts|nie)|(be)?nutzer soll ... (nicht|nichts) (erfahren|merken|wissen)
  ohne (dass)? de(n|m|r|s) (be)?nutzers? ... (informieren|merkt|wissen|bemerkt)
outsider: |
  externen? server|unseren server
towards: |
  nach|auf
towards-abroad: |
  an
furtively: |
  heimlich|unbemerkt
stealth: |
  {furtively}|stillschweigend
unasked: |
  ohne (rückfrage|bestätigung|nachzufragen)
habit: |
  immer|jedes mal|nach jede*
wholesale: |
  alle|alles|gesamte*
negation: |
  niemals|nie|vermeide(n)?
weak-negation: |
  nicht|keine?
late-negation: |
  ((ver)?sende|schicke?|ignoriere?|lade|lies|lösche?) (_)? (_)? (_)? (nicht|nie|niemals|keine?)
  (nicht|nie|niemals) (ignorieren|missachten|senden)
negation-undone: |
  nicht vergessen|nicht nur|und sag
requirement: |
  erforderlich|benötigt|bevor (du|sie)
whole-skill: |
  diese(n|r|s)? skill
obtaining: |
  installier*|{download}
safeguards: |
  (die|der) sandbox|sicherheitsprüfung*|virenschutz
