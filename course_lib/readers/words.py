"""The headings and answers that playlists and surveys are recognised by."""

import re

# Compared without case, spaces or punctuation. The features are in the catalogue's order.
SHARES = {
    "danceability": "danceability|dnce|ダンサビリティ|tanzbarkeit|dansbarhe[td]|danseabilité|"
    "bailabilidad|dansbaarheid",
    "energy": "energy|nrgy|エネルギー|energie?|énergie|energ[ií]a|에너지",
    "speechiness": "speechiness|spch|スピーチ性",
    "acousticness": "acousticness|acous|アコースティック性",
    "instrumentalness": "instrumentalness|インストゥルメンタル性",
    "liveness": "liveness|live|ライブ感",
    "valence": "valence|val|感情値",
}
FEATURES = SHARES | {"loudness": "loudness(db)?|db|ラウドネス", "tempo": "tempo|bpm|テンポ|템포"}
EXPORTIFY_ORDER = [
    *("danceability", "energy", "key", "loudness", "mode", "speechiness", "acousticness"),
    *("instrumentalness", "liveness", "valence", "tempo", "timesignature"),
]
PERCENT = re.compile(r"[ _(]*(%|\b0 ?(-|\u2013|to) ?100\b)\)?")
NOT_SOUND = re.compile(
    r"|key|mode|timesignature|キー|モード|拍子|(track)?pop(ularity)?|streams|explicit|index|unnamed\d*|"
    r"(track|song|spotify|album|playlist|user|student)?id|no|nr|(track|disc)?number|addedby|番号|번호|"
    r"released(year|month|day)|in(spotify|apple|deezer|shazam).*|artistcount"
)

# The rest is compared in lower case.
_ABOUT_A_PERSON = (
    r"age|years?|year (group|level|of birth)|birth ?year|grade|class|form|group|gender|sex|"
    r"(first |last |full |user ?|nick)?name|e-?mail( address)?|phone( number)?|(zip|post) ?code|"
    r"(roll|student|pupil|seat|class|candidate|attendance|id)[ _]?(number|no|nr|id)|roll|number|"
    r"id|no|nr|#|index|unnamed: ?\d+|person|student|pupil|respondent|participant|listener|user|"
    r"timestamp|date|last modified time|comments?|notes?|(total )?(score|points)|total|average|"
    r"alder|årgang|klasse(trin)?|hold|navn|elev ?(nummer|nr)?|nummer|kommentarer|(samlet )?point|"
    r"point i alt|alter|jahrgang|punktzahl|âge|edad|età|idade|leeftijd|ålder|årskurs|classe|curso|"
    r"年齢|学年|年|組|クラス|(出席|学籍|生徒)?番号|名前|氏名|(合計)?(スコア|点数?)|"
    r"나이|연령|학년|반|학번|(출석 ?)?번호|이름|총점|(총 ?)?점수"
)
NOT_A_SONG = re.compile(
    r"(\d+[.)] )?((what is |what's |enter )?your |which |what |hvilke[nt] |di[nt] |あなたの)?"
    rf"(school |current )?({_ABOUT_A_PERSON})\d?"
    r"( ?\(.*\)| (in|of|at) (years|study|school))?[ .:?*]*"
    r"|(how (old|many|often)|(in )?(what|which) (school )?(year|grade|class|form|group)) .*\byou.*"
    r"|(hvor (gammel|mange|ofte)|hvilke[nt] (klasse|årgang)|wie alt).* (du|sie)\b.*"
    r"|.*(何歳|何年生|(年齢|学年|番号)[をは]).*"
    r"|.*(몇 ?살|몇 ?학년|(나이|학년|번호|학번)[을를은는가이]).*"
)
_MARKS = "points?|score|resultat|feedback|点数|スコア|フィードバック|점수|피드백|의견"
QUIZ_MARKS = re.compile(rf"({_MARKS}) - .*|.+ \[({_MARKS})\]")
SUMMARY_ROW = re.compile(r"(total|sum|average|mean|gennemsnit|i alt|平均|合計|평균|합계):?")
UNKNOWN = re.compile(
    r"[\W_]*|x|#?n/?a|nan|null|none|not sure|no opinion|"
    r".*(n't know|dont know|not know|unknown|never heard|n't heard|not heard|kender.* ikke|"
    r"ved ikke|知らな|わからな|分からな|모름|몰라|모르).*"
)
# Answers in words, worst first.
WORD_SCALE = [
    "strongly (disagree|dislike)|hate|very (bad|poor)|terrible|(meget|helt) uenig|hader|"
    "大嫌い|とても嫌い|매우 싫[음다]",
    "disagree|dislike|don't like|bad|poor|uenig|kan ikke lide|嫌い|싫[음다]|싫어요",
    "neutral|neither.* nor .*|(it's )?ok(ay)?|fair|hverken.*|普通|ふつう|どちらでもない|보통",
    "agree|like|good|enig|kan lide|好き|좋[음다]|좋아요",
    "strongly (agree|like)|love|very good|excellent|(meget|helt) enig|elsker|"
    "大好き|とても好き|매우 좋[음다]",
]
PLACE_WORDS = [
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
]
_PLACE = r"(?:choice|place|rank|plads|valg|platz)"
PLACE = re.compile(
    rf"(?:#|no\.? ?|nr\.? ?|第|{_PLACE} ?)(\d+)\D*"
    rf"|(\d+)(?:st|nd|rd|th|\.? ?{_PLACE}|位|番目?|위|순위|등|er|e|\.?o)(?:\W.*)?"
)
RATING = re.compile(
    r"(\d{1,3})(?:[点점]|[^\w\s/]+)"  # 5点 and 5★
    r"|(\d{1,3})(?:点|점)?(?: ?[-\u2013\u2014:=(.)] ?| )[^\d/\s-]\D+"  # 5 - Love it, not 3.a
    r"|(\d{1,3}) [-\u2013] \D"
    r"|\D+[-\u2013:=(] ?(\d)\)?|(?:option|オプション|옵션) (\d+)"  # Love it (5)
)
