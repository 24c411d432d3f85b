"""The card room through real sockets and the real command line."""

import asyncio
import csv
import io
import json
import re
import socket
import ssl
import statistics

import jsonschema
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from tests.support.certificate import make_certificate
from tests.support.data import ROOT
from tests.support.room import cards_in
from tests.support.server import Server, needs, read_to_end, read_until, upcard
from upcard.files.counts import CountSettings
from upcard.studies.dealer.find_bot import find_bot
from upcard_clients import Bot, play
from upcard_clients.bots.built_in import Mimic
from upcard_protocol.reports.margins import for_a_rich_shoe, likely_bet_range

ROOM = """
rounds_to_rank = 20
[tables.arena]
port = 0
[tables.sure]
ranked = true
cards = "TS 6D 9H TC 9C"
[tables.Small]
seats = 3
decks = 1
port = 0
[tables.brisk]
seats = 4
bet_seconds = 0.05
turn_seconds = 0.05
max_missed_turns = 1000
cards = "TS TH TD TC 6D 8S 8H 8D 8C"
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    (folder / "room.toml").write_text(f"database = 'room.db'{ROOM}")
    with Server("--config", folder / "room.toml") as server:
        server.config = folder / "room.toml"
        server.tables = {each["name"]: each for each in server.http("/tables").json["tables"]}
        yield server


def test_the_usual_tables(server):
    lines = [line for line in server.over_tcp("tables").splitlines() if line.startswith("table ")]
    assert [re.sub(r"=\d/", "=", line) for line in lines] == [
        "table practice private ahc h17 das doa 3rsp 6decks",
        "table arena private ranked login ahc h17 das doa 3rsp 6decks",
        "table vegas shared seats=7 ahc h17 das doa 3rsp 6decks",
        "table europe shared seats=5 enhc s17 das doa 3rsp 6decks",
    ]


@needs("perl")
@pytest.mark.long
async def test_bots_on_both_transports_share_a_shoe_and_count_it(room, tmp_path):
    """The Perl bot knows nothing of seats. It bets 5 just when the table's count is high."""
    other = asyncio.create_task(play(Bot(), room.ws_url + "?table=small"))
    url, transcript = f"tcp://127.0.0.1:{room.tables['small']['port']}", tmp_path / "seen.txt"
    flags = "--url", url, "--hands", 400, "--transcript", transcript
    done = await asyncio.to_thread(
        upcard, "bot", "--exec", ROOT / "clients/scripts/hi-lo.pl", *flags
    )
    other.cancel()
    assert done.returncode == 0, done.stderr
    count, bets = 0, []
    for line in (lines := transcript.read_text().splitlines()):
        count = 0 if line == "shuffling" else count
        count += sum((card[0] in "23456") - (card[0] in "TJQKA") for card in cards_in([line]))
        if re.fullmatch(r"answered \d+", line):
            bets.append(int(line.split()[1]))
            assert bets[-1] == (5 if count > 5 else 1)
    assert set(bets) == {1, 5} and any(line.startswith("card_seat") for line in lines)
    verdict = json.loads(upcard("verify", transcript, "--json").stdout)
    assert verdict["seeds_owed"] == verdict["answers_not_recorded"] == 0
    assert verdict["shoes"] >= verdict["shoes_with_your_entropy"] >= verdict["shoes"] - 1 > 20


@pytest.mark.long
async def test_stalling_flooding_and_deaf_players_hold_nobody_up(room):
    with (
        room.socket() as staller,
        room.socket() as flooder,
        room.websocket("?table=brisk", max_queue=1, close_timeout=0) as deaf,
    ):
        staller.sendall(b"join brisk\n1\n")
        flooder.sendall(b"join brisk\n1\n" + b"help\n" * 10_000)
        deaf.send("help\n" * 10_000)
        assert (await play(Bot(), room.tcp_url, table="brisk", hands=5)).tally.hands == 5


@pytest.mark.long
def test_an_onlooker_who_never_reads_is_dropped(tmp_path):
    (config := tmp_path / "a.toml").write_text(
        "[tables.t]\nseats = 2\nflat_bet = true\nno_insurance = true\nmax_incorrect_commands = 1e9"
    )
    with Server("--config", config) as server, socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.tcp_port))
        deaf.sendall(b"watch t\n")
        next(line for line in deaf.makefile() if line.startswith("watching"))
        for _ in range(100):
            server.over_tcp("join t\n" + "s " * 1000)
            if "upcard_connections 0.0" in server.http("/metrics").text:
                return
    pytest.fail("she is still there")


async def test_the_leaderboard_ranks_by_the_win_for_each_round(room):
    """Arranged cards have no luck to take out, and a new shoe every round."""

    class Spread(Bot):
        def __init__(self, *bets):
            self.bets = list(bets)

        def bet(self, view):
            return self.bets.pop(0)

    bets = {
        "streak": [1] * 19 + [100],
        "steady": [2] * 20,
        "new": [50] * 19,
        "once": [7],
        "idle": [0] * 20,
    }
    for name, own in bets.items():
        await play(
            Spread(*own),
            room.ws_url,
            table="sure",
            hands=len(own),
            login=(name, room.register(name)),
        )
    (board,) = room.http("/leaderboard?table=SURE").json["tables"]
    assert [(each["rank"], each["name"]) for each in board["players"]] == [
        *((1, "streak"), (2, "steady"), (None, "new"), (None, "once"), (None, "idle"))
    ]
    margin = 3 * statistics.stdev(bets["streak"]) / 20**0.5
    rich_shoe = for_a_rich_shoe(3, likely_bet_range(19 + 100**2, 20, 20, minimum=1), 20)
    assert board["players"][0] == {
        "adjusted": 5.95,
        # Student's t is 3.447 for 19 degrees.
        "adjusted_margin": pytest.approx(margin * 3.447 / 3 + rich_shoe, rel=1e-3),
        "score": 5.95,
        "score_margin": pytest.approx(board["players"][0]["adjusted_margin"]),
        "rank": 1,
        "best_rank": 1,
        "worst_rank": 2,
        "bets": 20,
        "watched": 0,
        "forfeits": 0,
        "unranked": None,
        "name": "streak",
        "rounds": 20,
        "net": 119,
        "mean": 5.95,
        "margin": pytest.approx(margin),
    }
    assert len(room.http("/leaderboard?table=sure&limit=2").json["tables"][0]["players"]) == 2


@pytest.mark.long
async def test_skill_shows_in_the_luck_free_rank_long_before_the_raw(room):
    for name, bot in (
        ("stander", Bot()),
        ("mimic", Mimic()),
        ("basic", find_bot("basic", "", CountSettings())),
    ):
        await play(bot, room.tcp_url, table="arena", hands=1000, login=(name, room.register(name)))
    players = room.http("/leaderboard?table=arena").json["tables"][0]["players"]
    basic, mimic, stander = (each for each in players if each["rounds"] == 1000)
    assert [each["name"] for each in (basic, mimic, stander)] == ["basic", "mimic", "stander"]
    assert basic["adjusted_margin"] < basic["margin"] / 4


def test_a_players_rounds_come_in_pages_of_json_or_csv(room):
    with socket.create_connection(("127.0.0.1", room.tables["arena"]["port"])) as client:
        client.sendall(b"register Pat\njoin sure\n1 stand 2 hit pass 4 double 5 stand\nquit\n")
        said = read_to_end(client)
    assert said.splitlines()[1].startswith("error login_needed") and "joined arena 1" in said
    player = room.http("/players/pAT").json
    assert (player["name"], player["rounds"], player["bankroll"]) == ("Pat", 5, -4)
    first = room.http("/players/pat/rounds?limit=2")
    assert first.headers["Link"] == f'<{first.json["next"]}>; rel="next"'
    second = room.http(first.json["next"]).json
    last = room.http(second["next"]).json
    assert [each["number"] for page in (first.json, second, last) for each in page["rounds"]] == [
        5,
        4,
        3,
        2,
        1,
    ]
    assert last["next"] is None
    doubled = {
        "table": "sure",
        "bet": 4,
        "net": -8,
        "hands": [["TS", "9H", "9C"]],
        "decisions": ["double"],
        "dealer": ["6D", "TC"],
    }
    assert doubled.items() <= first.json["rounds"][1].items()
    rows = list(
        csv.DictReader(
            io.StringIO(room.http("/players/pat/rounds?format=csv&order=oldest&start=3").text)
        )
    )
    assert [(row["hands"], row["others"]) for row in rows] == [
        ("", "TS 9H"),
        ("TS 9H 9C", ""),
        ("TS 9H", ""),
    ]

    api = room.http("/openapi.json").json
    for route in ("/tables", "/leaderboard", "/players/{name}", "/players/{name}/rounds"):
        schema = api["paths"][route]["get"]["responses"]["200"]["content"]["application/json"][
            "schema"
        ]
        jsonschema.validate(room.http(route.format(name="pat")).json, api | schema)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/players/nobody", 404),
        ("/players/%00'%20OR%201=1/rounds", 404),
        ("/players/nobody/rounds?limit=1001", 422),
        ("/leaderboard?table=small", 422),
        ("/tables?name=x", 422),
    ],
)
def test_a_bad_lookup_is_a_problem(room, path, status):
    answer = room.http(path)
    assert (answer.status, answer.json["status"]) == (status, status)


def test_metrics_count_rounds(room):
    def rounds():
        families = text_string_to_metric_families(room.http("/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return next(
            s.value
            for s in samples
            if (s.name, s.labels) == ("upcard_rounds_total", {"table": "practice"})
        )

    before = rounds()
    room.over_tcp("set cards=TS,6D,9H\n1 s 1 s")
    with room.socket() as staying:
        staying.sendall(b"set cards=TS,6D,9H\n1 s hands\n")
        read_until(staying, "hands 1\nbet?\n")
        assert rounds() == before + 3


@pytest.mark.long
def test_the_host_issues_and_resets_accounts_while_the_server_runs(room):
    def account(*words):
        return upcard("account", *words, "--config", room.config)

    issued = json.loads(account("add", "Kim", "lee", "--json").stdout)
    assert "kim is taken" in account("add", "max", "kim").stderr
    assert "is not 1 to 24" in account("add", "a b").stderr
    assert {"Kim", "lee"} <= (listed := set(account("list").stdout.split())) and "max" not in listed
    secret = account("reset", "kim").stdout.split()[1]
    assert "bad_login" in room.over_tcp(f"login kim {issued['Kim']}")
    flags = "--url", room.tcp_url, "--table", "arena", "--login", "kim", "--hands", 9
    assert upcard("bot", "mimic", *flags, env={"UPCARD_SECRET": secret}).returncode == 0
    assert room.http("/players/kim").json["rounds"] == 9


@pytest.mark.long
def test_limits_follow_the_address_that_a_trusted_proxy_gives():
    flags = (
        "--trusted-proxies",
        "127.0.0.1",
        "--connections-per-address",
        1,
        "--queries-per-minute",
        2,
    )
    with Server(*flags) as server:
        far, forged = (
            {"X-Forwarded-For": hosts} for hosts in ("192.0.2.1", "192.0.2.9, 192.0.2.1")
        )
        answers = [server.http("/tables", headers=headers) for headers in (far, far, forged, None)]
        assert [answer.status for answer in answers] == [200, 200, 429, 200]
        assert 0 < int(answers[2].headers["Retry-After"]) <= 60
        with (
            server.websocket(additional_headers=far),
            server.websocket(additional_headers=far) as second,
        ):
            assert "too_many_connections" in second.recv()
        with pytest.raises(InvalidStatus, match="400"):
            server.websocket(additional_headers={"X-Forwarded-For": "nonsense"})


@pytest.mark.long
def test_an_address_has_so_many_connections_of_each_kind():
    with Server("--exempt-addresses", "", "--connections-per-address", 1) as server:
        with server.websocket() as first:
            first.recv()
            assert "too_many_connections" in server.over_tcp("")
            holder = socket.create_connection(("127.0.0.1", server.http_port))
        with holder, pytest.raises(OSError):
            server.http("/tables", headers={"X-Forwarded-For": "192.0.2.1"})


@needs("openssl")
@pytest.mark.long
def test_tls_on_every_port(tmp_path):
    certificate, key = make_certificate(tmp_path)
    assert "not a PEM certificate" in upcard("serve", "--tls-certificate", key).stderr
    with Server("--tls-certificate", certificate, "--tls-key", key) as server:
        for url in (server.tcp_url.replace("tcp", "tls"), server.ws_url.replace("ws:", "wss:")):
            done = upcard(
                "bot", "mimic", "--hands", 5, "--url", url, env={"SSL_CERT_FILE": str(certificate)}
            )
            assert "hands: 5" in done.stderr
        assert "certificate verify failed" in upcard("bot", "mimic", "--url", url).stderr
        context = ssl.create_default_context(cafile=certificate)
        with context.wrap_socket(server.socket(), server_hostname="127.0.0.1") as client:
            client.sendall(b"quit\n")
            assert read_to_end(client).endswith("bye\n")
        assert "hello" not in server.over_tcp("help\n" * 9)
