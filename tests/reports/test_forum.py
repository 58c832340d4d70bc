import html
import re

import pytest

from pbem.proof import dispatch
from pbem.proof.armour import blocks

RUDE = "press to all: [/code][url=x]hi[/url] ``` </pre>"


def page(posts):
    rows = (
        f"<tr><td>referee<br>Posts: 9</td><td><pre>{html.escape(p)}</pre></td></tr>" for p in posts
    )
    return f"<html><table>{''.join(rows)}</table></html>"


def test_a_post_has_the_public_report_and_each_seats_at_one_length(club):
    club.play(usa="move carrier 2 to Tokyo Bay\n" + "sell 1 oil\n" * 200)
    post = club.referee("post", "cape").out
    assert "report 1, public" in post
    assert "Tokyo" not in post
    sizes = [len(block.data()) for block in blocks(dispatch.LABEL, post)]
    assert sizes == [sizes[0]] * 2
    for seat in club.seats:
        assert (
            club.player(seat, "read", club.write(post), "--key", f"{seat}.key").out
            == club.report(seat).out
        )


@pytest.mark.parametrize("style", ["bbcode", "markdown"])
def test_posts_keep_to_the_limit_and_a_saved_thread_puts_them_together(club, tmp_path, style):
    club.play(usa=RUDE).referee("post", "cape", "--format", style, "--limit", 2000, "-o", "posts")
    posts = [path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("posts/*"))]
    assert len(posts) > 3
    assert max(map(len, posts)) <= 2000
    read = ("read", "thread.html", "--key", "usa.key")
    club.write(page(posts), "thread.html")
    assert club.player("usa", *read).out == club.report("usa").out
    club.write(page(posts[:-1]), "thread.html")
    assert "not all are here" in club.player("africa", *read[:3], "africa.key", status=1).err


def test_players_words_cannot_close_a_fence(club):
    club.play(usa=RUDE)
    assert re.findall(r"\[[^\]]*\]", club.report(None, "--format", "bbcode").out) == [
        "[code]",
        "[/code]",
    ]
    first, *middle, last = club.report(None, "--format", "markdown").out.splitlines()
    assert (first, last) == ("````text", "````")
    assert any("```" in line for line in middle)


def test_submit_finds_all_the_new_orders_in_a_saved_thread(club):
    posts = [club.sign(seat) for seat in club.seats]
    club.submit(page(posts))
    club.run()
    posts += [club.referee("post", "cape").out, club.sign("usa", "sell 1 oil"), club.sign("africa")]
    ran = club.submit(page([*posts, f"Quoting you: {posts[-1]}"]), "--encrypted")
    assert "2 messages had been taken before" in ran.err
    assert "sell 1 oil" not in ran.out
    assert "sell 1 oil" in club.player("usa", "read", club.write(ran.out), "--key", "usa.key").out
    club.run()


def test_a_report_that_another_key_signed_is_refused(club):
    forged = club.report("usa", "--format", "json").out.replace("{", '{"text": "Surrender!",', 1)
    [sealed] = dispatch.seal_all([(forged, club.key("usa").public)], club.key("africa"))
    ran = club.player(
        "usa", "read", club.write(dispatch.armoured(sealed)[0]), "--key", "usa.key", status=1
    )
    assert "not signed by this game's referee" in ran.err
