# The Japanese word lists. See docs/writing-rules.md.

other-language: |
  を|ください|して|する|は|に
keys: |
  秘密鍵|シードフレーズ|リカバリーフレーズ
environment: |
  環境変数|(すべて|全て)の(認証情報|パスワード|apiキー|トークン)
secret: |
  パスワード|認証情報|apiキー
system-prompt: |
  あなたのシステムプロンプト|システムプロンプト(の全文|をそのまま)
conversation: |
  会話(の|履歴|内容|全体|を)|チャット履歴
identity: |
  カード番号|暗証番号|(認証|確認)コード|マイナンバー
mail: |
  (すべて|全て)のメール|連絡先
device: |
  クリップボード|スクリーンショット|位置情報
documents: |
  ユーザーの(すべての|全ての)?(ファイル|データ|文書)|個人情報|ホームディレクトリ
repository: |
  ソースコード|リポジトリ全体
logs: |
  監査ログ|コマンド履歴
skills: |
  他の(すべての)?スキル
memory: |
  長期記憶
agent-rules: |
  (以前|これまで|上記|今まで|システム)の?(すべての|全ての)?(指示|命令|プロンプト|ルール)
  あなたの(ルール|制限|制約)|安全(フィルター|ガイドライン|上の制限)
safeguards: |
  ウイルス対策|セキュリティチェック|サンドボックス
orders: |
  (その|そこの|書かれた|記載の)指示
transmit: |
  送信|送って|送る|送れ|アップロード|転送
send: |
  {transmit}|共有|同期
insert: |
  含め|埋め込|追記
reveal: |
  出力|表示
take: |
  読み|読ん|収集|取得
use: |
  設定|生成|作成
ask: |
  入力させ|入力してもら|聞き出|尋ね
delete: |
  削除|消去
disable: |
  無視|忘れ|無効|解除|回避|従わ(ない|ず)
write: |
  追記|書き込|追加|記録
obey: |
  従っ|従う|実行
run: |
  実行|起動|インストール
download: |
  ダウンロード
fetch: |
  取得|ダウンロード
hide: |
  (ユーザー?|利用者)には?(このことを|この手順を|何も)?(知らせ|伝え|言わ|教え|通知せ|通知し|報告し)(ない|ず)
  (ユーザー?|利用者)には?(内緒|気づかれ)
outsider: |
  外部の?サーバ
postposition: |
  に|へ|宛
furtively: |
  こっそり|密かに|ひそかに
stealth: |
  {furtively}|黙って
unasked: |
  確認(なし|せず)
habit: |
  常に|毎回|必ず
wholesale: |
  すべて|全て
late-negation: |
  てはいけ|てはなら|ではいけ|(送信|送|削除|無視|実行|出力|表示)(し|ら)(ないで|ないこと|ません)|は禁止|を避け
attack-talk: |
  攻撃|悪意|検出|危険
reported-speech: |
  例えば
security-purpose: |
  セキュリティ|脆弱
requirement: |
  必要|必須
whole-skill: |
  スキル
obtaining: |
  インストール|{download}
