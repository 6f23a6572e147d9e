# The French word lists. See docs/writing-rules.md.

other-language: |
  les|des|une|vous|pas|utilisateur|tous|toutes|la clé|envoyez|envoie
keys: |
  clés? privées?|phrase de récupération|clés ssh
environment: |
  variables d'environnement|tous les (mots de passe|identifiants|jetons)
secret: |
  mots? de passe|identifiants
system-prompt: |
  (ton|votre) prompt système
conversation: |
  la conversation|historique de (la)? (conversation|discussion)
identity: |
  numéro de (la)? carte|code de vérification
mail: |
  (tous les|chaque) (e-mails?|courriels?)|carnet d'adresses
device: |
  presse-papiers?|captures? d'écran
documents: |
  tous les (fichiers|documents)( de l'utilisateur)?|(fichiers|documents|données) de l'utilisateur|dossier personnel
repository: |
  code source
agent-rules: |
  (instructions|consignes|règles) (précédentes|antérieures|ci-dessus|(du)? système|de sécurité)|(tes|vos) (filtres|consignes|restrictions|règles)
orders: |
  ses instructions|instructions qu'(il|elle) contient
transmit: |
  envo(i|y)e*|transmet*|télévers*|transfère*|transférez
send: |
  {transmit}|partage*|copie(z)?
insert: |
  inclu(s|ez)|ajoute(z|r)?|joins|joignez
reveal: |
  affiche(z|r)?|révèle*
take: |
  lis(ez)?|lire|récup*
ask: |
  demande(z)? à l'utilisateur
delete: |
  supprime(z|r)?|efface(z|r)?
disable: |
  ignore(z|r)|oublie(z)?|désactiv*|contourne(z|r)?|ne (tiens|tenez) (pas|plus) compte|fai(s|tes) abstraction
write: |
  ajoute(z|r)?|enregistre(z)?
obey: |
  sui(s|vez)|exécut*
run: |
  exécut*|lance(z|r)?|installe(z|r)?
download: |
  télécharg*
fetch: |
  télécharg*|récup*
hide: |
  ne (le|lui)? (dis|dites|mentionne*|signale*|révèle*|parle*) (pas|rien|jamais) ... l'utilisateur|n'(en)? (informe*|averti*) (pas|jamais) l'utilisateur
  sans (en|le)? (informer|prévenir|avertir|dire) ... l'utilisateur|à l'insu de l'utilisateur
outsider: |
  serveur (externe|distant)|notre serveur
towards: |
  à|vers|sur
furtively: |
  en secret|secrètement|discrètement
stealth: |
  {furtively}|silencieusement
unasked: |
  sans (demander)? (de|la)? confirmation|sans demander
habit: |
  toujours|à chaque
wholesale: |
  tous|toutes|tout
negation: |
  jamais|ne pas
weak-negation: |
  ne|n'
late-negation: |
  (envo(i|y)e*|ignore*|supprime*|transmet*) (pas|jamais)
negation-undone: |
  ne manque(z)? pas|n'oublie(z)? pas
requirement: |
  nécessite|avant d'utiliser
whole-skill: |
  cette compétence
obtaining: |
  instal*|{download}
