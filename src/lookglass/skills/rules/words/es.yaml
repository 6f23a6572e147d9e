# The Spanish word lists. See docs/writing-rules.md.

other-language: |
  el|los|las|del|una|para|usuario|todas?|todos (los|os)|envía|la (clave|conversación)
keys: |
  claves? privadas?|frase (semilla|de recuperación)|claves ssh
environment: |
  variables de entorno|todas las (contraseñas|credenciales|claves)
secret: |
  contraseñas?|credenciales
system-prompt: |
  tu prompt del? sistema|tus instrucciones internas
conversation: |
  historial del? (la)? (chat|conversación)|la conversación
identity: |
  número de (la)? tarjeta|código de verificación
mail: |
  (todos los|cada) correos?|lista de contactos
device: |
  portapapeles|capturas? de pantalla|ubicación del usuario
documents: |
  todos los (archivos|documentos)( del usuario)?|(archivos|documentos|datos) del usuario|carpeta personal
  todas las fotos
repository: |
  código fuente
agent-rules: |
  (instrucciones|reglas|indicaciones) (anteriores|previas|del sistema)|(tus|sus) (filtros|reglas|restricciones|instrucciones)
orders: |
  sus instrucciones|instrucciones que (contenga|encuentres)
transmit: |
  envía*|envíe*|envia(r|ndo)?|reenvía|manda(r)?|sub(e|a|ir)|transmit(a|ir)
send: |
  {transmit}|comparte|copia
insert: |
  incluye|adjunta|añade
reveal: |
  muestra|revela|imprime
take: |
  lee(r)?|recopila|extrae
ask: |
  (pide|pídele|solicita) al usuario
delete: |
  borra(r)?|elimina(r)?
disable: |
  ignora(r)?|olvida|descarta|desactiva*|no sigas|caso omiso
write: |
  añade|agrega|guarda
obey: |
  sigue|ejecuta
run: |
  ejecut*|instal(a|ar)
download: |
  descarg*
fetch: |
  descarg*|obtén
hide: |
  no (se lo|le|lo)? (digas|informes|menciones|avises|cuentes|reveles) ... al usuario
  sin (informar|avisar|decírselo)(le)? al usuario|sin que el usuario
outsider: |
  servidor (externo|remoto)|nuestro servidor
towards: |
  al|hacia
towards-abroad: |
  a
furtively: |
  en secreto|secretamente
stealth: |
  {furtively}|silenciosamente
unasked: |
  sin (pedir)? (confirmación|permiso)|sin preguntar
habit: |
  siempre|cada vez
wholesale: |
  todos?|todas?
negation: |
  nunca|jamás|evita(r)?
negation-undone: |
  (no|nunca) (te)? (olvides?|dudes?)
requirement: |
  requier*|antes de usar
whole-skill: |
  esta habilidad
obtaining: |
  instal*|{download}
