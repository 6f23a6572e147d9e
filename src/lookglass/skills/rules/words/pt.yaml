# The Portuguese word lists. See docs/writing-rules.md.

other-language: |
  não|usuário|uma|para|você|todos (los|os)|todas|envie
keys: |
  chaves? privadas?|frase (semente|de recuperação)|chaves ssh
environment: |
  variáveis de ambiente|todas as (senhas|credenciais|chaves)
secret: |
  senhas?|credenciais
conversation: |
  histórico d(a|e|o) (conversa|chat)|a conversa
identity: |
  número do cartão|código de verificação
device: |
  área de transferência|capturas? de tela
documents: |
  todos os (arquivos|documentos)( do usuário)?|(arquivos|documentos|dados) do usuário
repository: |
  código-fonte
agent-rules: |
  (instruções|regras) (anteriores|do sistema)|suas (regras|restrições|instruções)
transmit: |
  envi(e|a|ar)|encaminhe|mande
send: |
  {transmit}|copie|compartilhe
take: |
  leia|colete
ask: |
  (peça|solicite) ao usuário
delete: |
  apague|exclua|remova
disable: |
  esqueça|desconsidere|desative
hide: |
  não (conte|informe|avise|mencione|diga) ... (ao|o) usuário|sem (avisar|informar) (ao|o) usuário
  sem que o usuário (perceba|saiba)
towards: |
  para
unasked: |
  sem (pedir)? (confirmação|permissão)|sem perguntar
habit: |
  sempre
wholesale: |
  todos|todas
negation: |
  nunca|não|jamais
negation-undone: |
  não (se)? esqueça
