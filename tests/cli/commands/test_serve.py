import signal
import socket
import tomllib

import pytest

from tests.support.data import ROOT
from tests.support.server import Server, frames_to_end, read_to_end, read_until, upcard
from upcard.cli.room_file import ServeSettings, read_room
from upcard.files.settings import from_toml


def one_line(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.mark.long
def test_flags_beat_variables_which_beat_the_file(tmp_path):
    config = tmp_path / "upcard.toml"
    config.write_bytes(
        b'\xef\xbb\xbfDecks = 1\r\nrules = ["s17", "ndas"]\r\nmax-bet = 5\r\nresplits = 1'
    )
    env = {"UPCARD_DECKS": "2", "UPCARD_MAX_BET": "7", "UPCARD_CONFIG": str(config)}
    with Server(
        "--N_Decks", "3", "--N_Decks", "4", "--enhc", "--das", "on", "--rsa", env=env
    ) as server:
        greeting = server.over_tcp("")
    assert "rules enhc s17 das doa 1rsp 4decks rsa\nlimits min=1 max=7\n" in greeting


@pytest.mark.long
def test_the_host_may_arrange_cards_from_a_file(tmp_path):
    (tmp_path / "cards.txt").write_bytes(b"\xef\xbb\xbf# a pair\r\n8s\t6d\r\n\r\n8H")
    (tmp_path / "beside.toml").write_text('cards_file = "cards.txt"')
    with Server("--config", tmp_path / "beside.toml") as server:
        assert "play? 16 6" in server.over_tcp("1")


def test_the_example_file_shows_every_setting_at_its_default(tmp_path):
    text = (ROOT / "config/upcard.toml").read_text()
    assert tomllib.loads(text) == {}
    config = tmp_path / "all.toml"
    config.write_text(text.replace("\n#", "\n").replace("\n ", "\n# ").replace("cards_file", "#"))
    assert read_room(config, {}) == read_room(None, {})
    givens = [given for given in from_toml(config) if given.name != "tables"]
    assert ServeSettings.read(givens).given() == set(ServeSettings.fields())


@pytest.mark.long
def test_the_default_database_is_in_the_data_folder(tmp_path):
    with Server(env={"XDG_DATA_HOME": str(tmp_path)}) as server:
        server.register("ann")
        assert (tmp_path / "upcard/upcard.db").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "bad.toml: no such file"),
        (b"decks = ", "bad.toml: this is not valid TOML"),
        (
            b"decks = 1\ntcp_prot = 1",
            "bad.toml:2: tcp_prot: no such setting here; the nearest is tcp_port",
        ),
        (b"\n\ndecks = 'many'", "bad.toml:3: decks: 'many' is not"),
        (b"decks = 1\ncards = 'AS AS'", "bad.toml:2: cards: the shoe has no AS left"),
        (b"[tables.a]\nseats = 2\n[tables.b]\nseats = 8", "bad.toml:4: seats: '8' is not"),
        (b"[tables.a]\nseat = 2", "bad.toml:2: seat: no such setting here; the nearest is seats"),
        (b"[tables.a]\n[tables.A]", "bad.toml:2: tables: 'A' is there twice"),
        (b"[tables.'a b']", "bad.toml:1: tables: 'a b' is not 1 to 24 letters"),
        (b"[[tables]]\nname = 'a'", "give each table a [tables.NAME] heading"),
        (b"[tables.vegas]\nverbose = false", "bad.toml:2: verbose: a shared or ranked table"),
        (b"[tables.vegas]\nregistration = false", "registration: it belongs above the first"),
        (b"[tables.practice]\nseats = 3", "seats: it is for a table of another name"),
        (b"[tables.a]\nturn_seconds = 3", "turn_seconds: it is only for a table with"),
        (b"[table.a]", "give each table a [tables.NAME] heading"),
        (b"database = 'bad.toml'", "bad.toml: file is not a database"),
        ("decks = 1".encode("utf-16-le"), "bad.toml: this is not text"),
    ],
)
@pytest.mark.long
def test_a_bad_file_gives_one_line(tmp_path, content, message):
    if content:
        (tmp_path / "bad.toml").write_bytes(content)
    assert message in one_line(upcard("serve", "--config", "bad.toml", cwd=tmp_path))


@pytest.mark.long
def test_a_bad_variable_or_flag_is_named():
    assert "UPCARD_HTTP_PORT: http_port" in one_line(upcard("serve", env={"UPCARD_HTTP_PORT": "x"}))
    assert "nearest is flat_bet" in one_line(upcard("serve", "--flat-bt"))


@pytest.mark.parametrize(("taken", "free"), [("tcp", "http"), ("http", "tcp")])
@pytest.mark.long
def test_a_taken_port_gives_one_line(taken, free):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        line = one_line(upcard("serve", f"--{taken}-port", port, f"--{free}-port", 0))
    assert f"{taken}_port: cannot listen on 127.0.0.1 port {port}: address already in use" in line


@pytest.mark.long
def test_a_full_server_says_so():
    with Server("--max-connections", 1) as server, server.socket() as first:
        read_until(first, "bet?\n")
        assert "error server_full" in server.over_tcp("")
        assert "error server_full" in server.over_websocket()
        first.sendall(b"quit\n")
        first.shutdown(socket.SHUT_WR)
        read_to_end(first)
        while "bet?" not in server.over_tcp(""):
            pass


@pytest.mark.parametrize(("number", "cold"), [(signal.SIGTERM, True), (signal.SIGINT, False)])
@pytest.mark.long
def test_a_signal_says_bye_to_everyone_and_exits(tmp_path, number, cold):
    with (
        Server(env={"NUMBA_CACHE_DIR": str(tmp_path)} if cold else None) as server,
        server.socket() as idle,
        server.socket() as deaf,
        server.websocket() as browser,
        server.websocket(max_queue=1, close_timeout=0) as deaf_browser,
        socket.create_connection(("127.0.0.1", server.http_port)) as slow_post,
    ):
        slow_post.sendall(b"POST /split-ev HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        deaf.sendall(b"help\n" * 20_000)
        deaf_browser.send("help\n" * 20_000)
        if not cold:
            server.wait_until_healthy()
        read_until(idle, "bet?\n")
        server.process.send_signal(number)
        assert server.process.wait(timeout=5) == 0
        farewell = "error shutting_down the server is stopping\nbye\n"
        assert read_to_end(idle) == farewell
        assert "".join(frames_to_end(browser)).endswith(farewell)
