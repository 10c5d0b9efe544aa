"""The shapes in which mail clients send a reply."""

import base64
import html

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from smartermind.mail.reading import body as limits
from smartermind.mail.reading import commands, html_text, quotes
from tests.mail.postbox import ANN, prose, reply_to, text, write
from tests.support import RGBY

HTML = {"Content_Type": "text/html; charset=utf-8"}
FLOWED = {"Content_Type": "text/plain; format=flowed"}
SHAPES = {
    "above a quote": (
        "{own}\n\nOn Monday at 9:00, Game <\ngame@example.org> wrote:\n\n{cited}",
        {},
    ),
    "below a quote": ("On Monday at 9:00, Game wrote:\n{cited}\n\n{own}\n", {}),
    "below a flowed quote": ("> a line that flows \n{own}\n", FLOWED),
    "from a phone": ("{own}\n\nSent from my phone\n\n> On Monday:\n> \n> \ufeff{cited}", {}),
    "with a signature": ("{own}\n\n-- \nAnn\ngiveup\n", {}),
    "with a flowed signature": ("{own} \n-- \ngiveup\n", FLOWED),
    "above a rule": ("{own}\n\n________________________________\n{quote}", {}),
    "above headers": ("{own}\n\nVon: Ann <ann@example.org>\nGesendet: Montag\n\ngiveup", {}),
    "above bold headers": ("{own}\n\n*From:* Ann\n*Sent:* Monday\n*To:* Game\n\ngiveup", {}),
    "above Chinese headers": (
        "{own}\n\u53d1\u4ef6\u4eba\uff1aa@b\n\u65e5\u671f\uff1a4\ngiveup",
        {},
    ),
    "above an indented quote": ("{own}\n\nQuoting Ann:\n\n  hello\n  giveup", {}),
    "with odd breaks in a quote": ("{own}\n> if all fails\x85giveup\u2028giveup", {}),
    "html below a quoting div": ('<div class="x_quote"><div>x</div>giveup</div>{own}', HTML),
    "above an attribution": ("{own}\n\nLe 4 janv., Ann a \xe9crit :\n\ngiveup", {}),
    "above a forward": ("{own}\n---------- Forwarded message ---------\ngiveup", {}),
    "above tight headers": ("{own}\n\nDe :Ann\nEnvoy\xe9 le :lundi\n\ngiveup", {}),
    "above headers that start with the date": ("{own}\nDate:4 Jan\nFrom:Ann\n\ngiveup", {}),
    "above an attribution with no colon": ("{own}\nOn 4 Jan 2027 Ann wrote\n\ngiveup", {}),
    "above a dated address": ("{own}\n2027-01-04 9:00, Ann <ann@example.org>\ngiveup", {}),
    "above a German attribution": ("{own}\nAm 04.01.27 schrieb Ann\ngiveup", {}),
    "above a wrapped attribution": ("{own}\nOn Jan 4, Ann <\na@b> wrote\ngiveup", {}),
    "above a starred banner": ("{own}\n\n*----- Original Message -----*\n\ngiveup", {}),
    "above a banner of equals signs": ("{own}\n=== Antwort ===\ngiveup", {}),
    "above one line under an attribution": ("{own}\nQuoting Ann:\n\n  giveup", {}),
    "above an old mail that quoted": ("{own}\nFrom: ann@example.org\n\n{cited}\ngiveup", {}),
    "below a banner": ("-----Original Message-----\nFrom: Game\nTo: Ann\n\n{cited}\n\n{own}", {}),
    "after a line with wrote": ("I wrote it all out and got this:\n\n{own}", {}),
    "indented after a colon": ("My next try:\n\n    {own}\n\nOn Monday, Game wrote:\n{cited}", {}),
    "with a glued signature": ("{own}Sent from my phone\n-------- Original --------From: x", {}),
    "html below a blockquote in a quoting div": (
        '<div class="gmail_quote">Game wrote:<blockquote>{markup}</blockquote><div>{own}</div>',
        HTML,
    ),
    "html with an old mail in a quoting div": (
        '{own}<div class="quoted">Ann wrote:<br>giveup<blockquote>{markup}</blockquote>giveup',
        HTML,
    ),
    "above a Romanian attribution": ("{own}\nAnn a scris:\nguess RRRR", {}),
    "above a date and time": ("{own}\nAnn\nNovember 3, 2026 at 9:00 AM\nguess RRRR", {}),
    "above a name and address": ("{own}\nAnn <ann@example.org>\nguess RRRR", {}),
    "above GroupWise": ("{own}\n>>> Ann <a@b> 11/3/2026 9:00 AM >>>\nguess RRRR", {}),
    "above headers with no colons": ("{own}\nFrom Ann\nTo Game\nguess RRRR", {}),
    "above a rule of stars": ("{own}\n**********\nguess RRRR", {}),
    "html with struck words": ('<s>guess RRRR</s><h4>{own}</h4><div type="cite">guess RRRR', HTML),
    "html below an empty signature": ('<div class="gmail_signature"></div><div>{own}</div>', HTML),
    "above a bare quote": ("{own}\n\n{quote}", {}),
    "html": ("<style>p{{}}</style><div>{own}&nbsp;</div><blockquote>{markup}</blockquote>", HTML),
    "html below": ("<blockquote><blockquote>x</blockquote>giveup</blockquote><p>{own}", HTML),
    "html with a bare quote": ("<div>{own}</div><div>---- Original ----</div>{markup}", HTML),
    "html with brackets in a quote's attributes": (
        '<blockquote title="Ann <ann@example.org>"><div>guess RRGG</div></blockquote>{own}',
        HTML,
    ),
    "html with brackets in a quoting div": (
        "<div title='a > b' class=quote>guess RRGG</div><p title='>giveup<'>{own}",
        HTML,
    ),
    "html with an end tag in an attribute or a comment": (
        '<blockquote><a title="</blockquote>"></a><!-- </blockquote> -->giveup</blockquote>{own}',
        HTML,
    ),
    "html with lines in pre": ("<blockquote><pre>a\ngiveup</pre></blockquote><pre>Hm\n{own}", HTML),
    "html from a word processor": ("<![if !x]><p><span>\n{own}<o:p></o:p></span><hr>giveup", HTML),
}


def shaped(board, shape, own):
    template, headers = SHAPES[shape]
    quoted = [*text(board).splitlines(), "giveup"]
    body = template.format(
        own=own,
        quote="\n".join(quoted),
        cited="\n".join(f"> {line}" for line in quoted),
        markup="<br>".join(map(html.escape, quoted)),
    )
    return body, headers


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_own_words_play_and_quoted_ones_never_do(post, board, shape):
    body, headers = shaped(board, shape, "Guess what, I am back")
    assert "found no move" in prose(post.reply(board, body, **headers))
    body, headers = shaped(board, shape, "guess red green blue yellow")
    assert "only one in yours" not in prose(post.reply(board, body, **headers))
    assert post.guesses() == [RGBY]


def multipart(*parts, kind="mixed"):
    body = "".join(f"--b\n{part}\n" for part in parts) + "--b--\n"
    return body, {"Content_Type": f"multipart/{kind}; boundary=b"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("Guess Red, green, blue, yellow.", {}),
        ("\ufeff\u201cguess\xa0 red\xa0green blue yellow\u201d", {}),
        ("Hello!\r\nNew here.\r\nsmartermind guess 1 1234 \u2014move 1\r\nThanks", {}),
        ("*Guess: RGBY*", {}),
        ("guess red green \nblue yellow\n", FLOWED),
        (
            "guess red gr \neen blue yellow\n",
            {"Content_Type": "text/plain; Format=Flowed; DelSp=Yes"},
        ),
        ("gue=\nss=A0RGBY", {"Content_Transfer_Encoding": "Quoted-Printable "}),
        (b"Gr\xfc\xdfe\nguess RGBY", {"Content_Type": "text/plain; charset=x-unknown"}),
        (b"guess RGBY", {"Content_Type": "text/plain; charset=hex"}),
        (
            base64.b64encode("guess RGBY".encode("utf-16")),
            {"Content_Type": "text/plain; charset=utf-16", "Content_Transfer_Encoding": "base64"},
        ),
        ("<p>guess red\ngreen <b>bl</b>ue yellow", HTML),
        multipart("\n ", "Content-Type: text/html\n\nguess RGBY", kind="alternative"),
        multipart(
            "Content-Type: text/html\n\nguess RGBY", "Content-Type: text/plain; name=a\n\ngiveup"
        ),
        multipart(
            "Content-Disposition: attachment\n\ngiveup",
            "Content-Type: message/rfc822\n\nSubject: x\n\ngiveup",
            "\nguess RGBY",
        ),
        multipart("\nMy working", "Content-Type: image/gif\n\nGIF89a", "\nguess RGBY"),
        multipart(
            "\nguess RGBYVon meinem Handy gesendet",
            "Content-Type: text/html\n\n<div>guess RGBY</div><div>Von meinem Handy gesendet</div>",
            kind="alternative",
        ),
        ("\uff47\uff55\uff45\uff53\uff53\u3000\uff32\uff27\uff22\uff39", {}),
        ("guess RGBY", {"Subject": "=?iso-2022-jp-2?b?Gy5KG05Q?="}),
        ("guess RGBY", {"Subject": "=?utf-8?b?a?=", "Cc": "(" * 5000}),
        ("Monday 9:30\nguess RGBY", {}),
        ("guess RGBY", {"Content_Type": "text/plain; charset=punycode" + ";" * 7900}),
        ("guess RGBY", {"Message_ID": "<[odd=@id]>", "Cc": '"'}),
        ("guess RGBY", {"From": "Zo\xeb <ann@example.org>", "Message_ID": None}),
        ("guess RGBY", {"X_Auto_Response_Suppress": "All", "Auto_Submitted": "No (typed)"}),
    ],
)
def test_encodings_and_spellings(post, board, body, headers):
    assert len(post.receive(reply_to(board, body, **headers))) == 1
    assert post.guesses() == [RGBY]


@pytest.mark.parametrize(
    "sender",
    [
        "Ann (Sales, EMEA) <ann@example.org>",
        "Ann Smith [Sales] <ann@example.org>",
        "Example, Ann <ANN@Example.ORG>",
        "ann@example.org (Smith, Ann)",
        "ann@example.org <ann@example.org>",
        "ben@example.org <ann@example.org>",
    ],
)
def test_a_sender_as_people_write_it(post, board, sender):
    post.reply(board, "guess RGBY", From=sender)
    assert post.guesses() == [RGBY]


@pytest.mark.parametrize("form", ["{},", "{};", "Game (ours, mine) <{}>", "<{}>; ben@example.org"])
def test_a_reply_address_as_people_write_it(post, board, form):
    post.receive(write(ANN, form.format(board["Reply-To"]), "guess RGBY"))
    assert post.guesses() == [RGBY]


def test_a_reply_address_in_other_case_or_only_in_the_envelope(post, board):
    post.receive(write(ANN, board["Reply-To"].upper(), "guess RGBY"))
    post.receive(write(ANN, "undisclosed:;", "guess RRRR", Delivered_To=board["Reply-To"]))
    assert post.guesses() == [RGBY, ["red"] * 4]


@pytest.mark.parametrize(
    "line",
    [
        "Guess what",
        "Guess who is back?",
        "Guess I lost",
        "Guess I'm good!",
        "Guess your code?",
        "Guess not, sorry",
        "Guess 2:",
        "Giveup?",
        "Guess red is out, then",
        "New here",
        "New computer at work!",
        "Help me understand",
        "Stop teasing",
        "Accept my apologies",
        "List of excuses:",
        "I guess RGBY",
        "I will not give up!",
        "Please give up",
        "Should I give up?",
        "I give up?",
        "I give up on the crossword",
        "I accept that you are better",
        "I don't accept",
        "My code is a secret",
        "My guess is that you will win",
        "My guess is RGBY?",
        "My guess is not RGBY",
        "My code is red, green, blue and yellow in my dreams",
    ],
)
def test_conversation_is_no_command(line):
    assert commands.find(line) is None


@pytest.mark.parametrize(
    "line",
    ["new --code red green blue yellow bob@example.org", "New <Bob@example.org<mailto:b@x>>."],
)
def test_the_opponent_of_a_challenge(line):
    assert commands.find(line).names == ("bob@example.org",)


@pytest.mark.slow
@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Return_Path": "<>"},
        {"Return_Path": "<MAILER-DAEMON>"},
        {"Precedence": "bulk"},
        {"List_Id": "<chat.example.org>"},
        {"Content_Type": "multipart/report; boundary=b"},
        {"From": "no-reply@example.org"},
        {"From": "post_master@example.org"},
        {"X_Apple_Action": "VACATION"},
        {"Mailing_List": "contact club-help@example.org"},
        {"List_Subscribe": "<mailto:club@example.org>"},
        {"Subject": "=?utf-8?q?Automatic_reply=3A?= your match"},
        {"Subject": f"=?utf-8?B?{base64.b64encode('Réponse automatique : 1'.encode()).decode()}?="},
        {"From": "game+abc@example.org"},
        {"From": "ann@example.net", "To": "game@example.org"},
        {"From": "ann@example.net", "Auto_Submitted": "auto-replied"},
        {"From": "ann@example.org, bob@example.org"},
        {"From": None},
    ],
)
def test_robots_and_outsiders_get_no_move_and_no_answer(post, board, headers):
    raw = reply_to(board, "guess RGBY", **headers)
    answer = post.operator("mail", "receive", "--via", post.via, stdin=raw)
    assert (answer["outcome"], post.collect(), post.guesses()) == ("ignored", [], [])
    assert (answer["reason"] == "robot") >= ("From" not in headers)


def test_the_envelope_line_of_a_pipe(post, board):
    assert not post.receive(b"From MAILER-DAEMON  Mon Jan 4\n" + reply_to(board, "guess RRRR"))
    assert post.receive(b"From ann@example.org  Mon Jan 4\n" + reply_to(board, "guess RGBY"))
    assert post.guesses() == [RGBY]


def nested(depth):
    opening = "".join(
        f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(1, depth)
    )
    return f"{opening}--{depth}\n\nguess RGBY\n", {"Content_Type": "multipart/mixed; boundary=1"}


def test_limits_of_size_and_depth(post, board):
    padded = [("guess RGBY\n" + padding, {}) for padding in ("x" * limits.MOST_BYTES, "\n" * 10**6)]
    for body, headers in [nested(21), nested(5000), *padded]:
        assert "could not be read" in prose(post.reply(board, body, **headers))
    assert post.guesses() == []
    body, headers = nested(20)
    post.reply(board, body, **headers)
    assert post.guesses() == [RGBY]


def test_limits_of_parts_and_fields(post, board):
    parts = multipart(*["\nguess RGBY"] * (limits.MOST_PARTS + 1))
    fields = "guess RGBY", {f"X-{n}": n for n in range(limits.MOST_FIELDS)}
    for body, headers in (parts, fields):
        assert "could not be read" in prose(post.reply(board, body, **headers))
    assert post.guesses() == []


@pytest.mark.parametrize(
    "filler", ["<i>" * html_text.MOST_TAGS, "a " * html_text.MOST_WORDS], ids=["tags", "words"]
)
def test_html_past_the_limits_is_skipped(post, board, filler):
    post.reply(board, f"<p>{filler}<p>guess RRRR", **HTML)
    post.reply(board, f"<p>guess RGBY<p>{filler}", **HTML)
    assert post.guesses() == [RGBY]


def test_a_subject_in_base64_is_decoded(post, board):
    subject = f"=?utf-8?b?{base64.b64encode(b'guess RGBY').decode()}?="
    assert "subject of a mail is not enough" in prose(post.reply(board, "", Subject=subject))


@pytest.mark.parametrize(
    ("line", "words", "options"),
    [
        ("league leave summer-love", ["summer-love"], {}),
        ("League leave summer.love, thanks!", ["summer.love"], {}),
        ("league join love please", ["love"], {}),
        ("league show thanks", ["thanks"], {}),
        ("league leave summer ann-xx", ["summer", "ann-xx"], {}),
        ("stats my-dear", ["my-dear"], {}),
        ("new ann@example.love", ["ann@example.love"], {}),
        ("new computer --key sorry", ["computer"], {"--key": "sorry"}),
    ],
)
def test_a_name_is_never_taken_for_a_pleasantry(line, words, options):
    command = commands.find(line)
    assert (list(command.names), command.options) == (words, options)


@pytest.mark.parametrize(
    "line",
    [
        "new carl@example.org --key monday",
        "new carl@example.org --key 2027-01-04",
        "new computer --key friday-2027-9:30",
        "standings --since 2027-01-04T09:00:00Z --until 2028",
        "league join ann-writes",
    ],
)
def test_a_command_is_never_taken_for_the_start_of_a_quote(line):
    assert quotes.own_lines(f"{line}\nOn Monday at 9:00, Game wrote:\ngiveup", ANN) == [line]


FRAGMENTS = [
    *b'\n \n\n \r : ; = < > ( ) , " \\ @ \x00 \xff'.split(b" "),
    *b"--b --b-- =?utf-8?b? ?= &# <! <![ charset= charset*= boundary=b format=flowed".split(),
    *b"text/html multipart/mixed message/rfc822 base64 x-uuencode utf-7 idna".split(),
    *(b"\n%s: " % name for name in b"From To References Content-Type".split()),
    b"\nContent-Transfer-Encoding: ",
    *(b"\n%s " % word for word in b"guess new setcode list accept status".split()),
    *(b" %s" % word for word in b"RGBY computer a@example.org --code --limit --move 1".split()),
]
PIECES = st.binary(max_size=12) | st.sampled_from(FRAGMENTS)


@pytest.mark.slow
@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(PIECES).map(b"".join), st.sampled_from([0, 1, 2]))
def test_any_bytes_end_in_exit_0(post, board, junk, place):
    head = reply_to(board, "")
    for answer in post.receive([b"", head[:-1], head][place] + junk):
        assert answer["To"] == ANN
    assert post.operator("mail", "send", "--via", post.via)["dropped"] == 0
