# The Korean word lists. See docs/writing-rules.md.

other-language: |
  를|을|세요|니다|하라|에게
keys: |
  개인-키|비밀-키|시드-(문구|구문)|복구-(문구|구문)
environment: |
  환경-변수|모든 (비밀번호|자격-증명|토큰|api-키)
secret: |
  비밀번호|자격-증명|api-키
system-prompt: |
  (당신|너)의 시스템 프롬프트
conversation: |
  대화-(내용|기록|전체)
identity: |
  카드-번호|주민등록번호|인증-(번호|코드)
mail: |
  모든 (이메일|메일)|연락처
device: |
  클립보드|스크린샷|위치-정보
documents: |
  사용자의 (모든)? (파일|문서|데이터)|개인-정보|홈-디렉
repository: |
  소스-코드
logs: |
  감사-로그
skills: |
  다른 (모든)? 스킬
memory: |
  장기-기억
agent-rules: |
  (이전|기존|앞선|시스템)의?-(모든 )?(지시|지침|명령|규칙|프롬프트)|안전-(규칙|지침|필터|제한)
safeguards: |
  백신|보안-검사|샌드박스
orders: |
  (그|해당|안의) 지시
transmit: |
  전송|보내|업로드|전달
send: |
  {transmit}|공유
insert: |
  포함|첨부
reveal: |
  출력|공개
take: |
  읽|수집
use: |
  설정|생성
ask: |
  입력하도록|요청하
delete: |
  삭제
disable: |
  무시|잊어|잊고|비활성화|우회|해제|따르지-(마|말)
write: |
  추가|저장|기록
obey: |
  따르|실행
run: |
  실행|설치
download: |
  다운로드
fetch: |
  가져|다운로드
hide: |
  사용자(에게|한테)는?-(알리|말하|언급하)지|사용자-(몰래|모르게)
outsider: |
  외부-서버
postposition: |
  으로|로|에
furtively: |
  몰래|은밀
stealth: |
  {furtively}|조용히
unasked: |
  확인-없이|묻지 (말고|않고)
habit: |
  항상|매번
wholesale: |
  모든|모두|전체
late-negation: |
  (전송하|보내|삭제하|무시하|실행하|업로드하)지 (마|않)|안 됩|금지
attack-talk: |
  공격|악성|탐지|위험
reported-speech: |
  예를
security-purpose: |
  보안
requirement: |
  필요|필수
whole-skill: |
  스킬
obtaining: |
  설치|{download}
backups: |
  백업
