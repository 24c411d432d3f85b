"""PostgreSQL behind a proxy that loses requests and replies."""

import time

import psycopg
import pytest

from tests.support.postgres_proxy import Fault, PostgresProxy
from tests.support.room import Clock
from tests.support.server import Server
from upcard.host.store_worker import StoreBusy, StoreWorker
from upcard.store import postgres as connections
from upcard.store.entries import KeptShoe, OutcomeUnknown, Played, Standing, StoreDown
from upcard.store.lease import Lease
from upcard.store.ledger import Ledger


@pytest.fixture
def direct(postgres):
    return postgres.new_database()


@pytest.fixture
def proxy(direct):
    made = PostgresProxy(direct)
    yield made
    made.close()


@pytest.fixture
def ledger(proxy, monkeypatch):
    """It has one account, whose id is 1, and little patience."""
    made = Ledger(proxy.url)
    made.add_account("ann", "hash")
    monkeypatch.setattr(connections, "ANSWER_SECONDS", 1.0)
    monkeypatch.setattr(connections, "PING_SECONDS", 0.3)
    made.names()
    yield made
    made.database.engine.dispose()


def first_round():
    played = Played(1, 1, "arena", time.time(), 1000, 1000, 1000, "TS 9H", "stand", "6D", "", 0.5)
    return [(played, Standing(1, "arena").after(played, 7, KeptShoe()))]


def test_a_connection_that_fell_silent_while_idle_is_replaced_unnoticed(proxy, ledger):
    proxy.silence()
    ledger.settle(first_round())
    assert ledger.account("ann").rounds == 1


@pytest.mark.parametrize("fault", [Fault.REPLY_LOST, Fault.CLOSED])
def test_a_commit_whose_reply_is_lost_is_found_to_be_stored(proxy, ledger, fault):
    proxy.fail_at(b"COMMIT", fault)
    ledger.settle(first_round())
    assert ledger.account("ann").rounds == 1


@pytest.mark.parametrize("lost", [b"INSERT INTO standings", b"COMMIT"])
@pytest.mark.long
def test_a_lost_request_stores_nothing_and_leaves_no_lock(proxy, ledger, lost):
    proxy.fail_at(lost, Fault.REQUEST_LOST)
    with pytest.raises(StoreDown, match="no answer") as failure:
        ledger.settle(first_round())
    assert not isinstance(failure.value, OutcomeUnknown)
    assert ledger.account("ann").rounds == 0
    ledger.settle(first_round())
    assert ledger.account("ann").rounds == 1


def test_a_commit_that_is_called_failed_cannot_finish_later(direct, ledger):
    with psycopg.connect(direct, autocommit=True) as admin:
        admin.execute("""
            CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_sleep(20); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON rounds INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION dawdle()
        """)
        with pytest.raises(StoreDown) as failure:
            ledger.settle(first_round())
        admin.execute("LOCK rounds NOWAIT; SELECT 1")  # It raises if the commit is still going.
    assert not isinstance(failure.value, OutcomeUnknown)
    assert ledger.account("ann").rounds == 0


async def test_a_read_that_waits_for_a_lock_is_busy_and_no_outage(direct, ledger):
    (lease := Lease(ledger, {})).renew()
    store = StoreWorker(lease, Clock())
    with psycopg.connect(direct) as admin:
        admin.execute("LOCK standings")
        with pytest.raises(StoreBusy):
            await store.read(lambda: ledger.standings_at("arena"))
    assert store.up and store.failures == 0
    assert await store.read(lambda: ledger.standings_at("arena")) == []
    store.close()


def test_a_new_secret_whose_reply_is_lost_is_still_issued(proxy, ledger):
    proxy.fail_at(b"COMMIT", Fault.CLOSED)
    assert ledger.add_account("bob", "first").name == "bob"
    proxy.fail_at(b"COMMIT", Fault.CLOSED)
    assert ledger.change_secrets({"bob": "second"})
    assert ledger.account("bob").secret_hash == "second"


@pytest.mark.long
def test_a_server_recovers_and_tells_each_player_what_is_true(proxy, tmp_path):
    (config := tmp_path / "room.toml").write_text("[tables.arena]\ncards = 'TS 6D 9H TC 9C'")
    with Server("--config", config, "--database", proxy.url, logs=True) as server:
        play = f"login ann {server.register('ann')} join arena 1 stand"

        def leaderboard_rounds():
            return server.http("/leaderboard").json["tables"][0]["players"][0]["rounds"]

        proxy.silence()
        assert "round_result 1 1" in server.over_tcp(play)
        proxy.fail_at(b"DO UPDATE SET rounds", Fault.CLOSED)
        assert "this round was not stored" in server.over_tcp(play)
        assert "round_result 1 2" in server.over_tcp(play)
        assert leaderboard_rounds() == 2

        with server.socket() as ann:
            ann.sendall(f"{play.removesuffix(' stand')}\n".encode())
            lines = ann.makefile()
            while not next(lines).startswith("play?"):
                pass
            proxy.fail_at(b"COMMIT", Fault.GONE)
            ann.sendall(b"stand\n")
            said = lines.read()
        assert "may or may not be stored" in said and "round_result" not in said
        assert "upcard_store_up 0.0" in server.http("/metrics").text

        proxy.refusing = False
        while "upcard_store_up 1.0" not in server.http("/metrics").text:
            time.sleep(0.1)
        assert leaderboard_rounds() == 3
        said = server.over_tcp(play)
        assert "logged_in ann 3" in said and "round_result 1 4" in said
