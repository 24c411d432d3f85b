import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import validate as validate_json
from openapi_spec_validator import validate

from tests.support.data import MANUAL_CHART, rows
from tests.support.server import Server
from upcard_protocol import Chart

EIGHTS = {"pair": "8", "upcard": "T"}


@pytest.mark.parametrize("row", rows("exact.jsonl"))
def test_reference_values(server, row):
    answer = server.http(row["path"], row["query"]).json
    assert {key: answer[key] for key in row["expect"]} == pytest.approx(row["expect"], abs=1e-12)


def test_the_answer_echoes_the_question_and_names_the_best_move(server):
    answer = server.http("/split-ev?pair=8,8&upcard=11&rules=ls&decks=2").json
    assert answer["rules"] == "ahc h17 das doa 3rsp 2decks ls"
    assert answer["shoe"] == [8] * 9 + [32]
    assert (answer["pair"], answer["upcard"], answer["strategy"]) == ("8", "A", "cdz")
    assert set(answer["alternatives"]) == {"stand", "hit", "double", "surrender"}
    values = answer["alternatives"] | {"split": answer["ev"]}
    assert values[answer["best"]] == max(values.values())


@pytest.mark.parametrize(
    "spellings",
    [
        ["8", "88", "8,8", "8 8"],
        ["T", "10", "k", "TT", "1010", "K,q"],
        ["A", "1", "11", "aa", "1,11"],
    ],
)
def test_a_pair_has_many_spellings(server, spellings):
    assert len({server.http("/split-ev", {"pair": s, "upcard": 6}).text for s in spellings}) == 1


def test_post_gives_what_get_gives(server):
    fields = {"pair": 9, "upcard": 7, "shoe": [4] * 9 + [16], "h17": False, "rules": ["ndas"]}
    query = "/split-ev?PAIR=9&upcard=7&shoe=4,4,4,4,4,4,4,4,4,16&rules=s17+ndas"
    assert server.http("/split-ev", body=fields).json == server.http(query).json


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ({"upcard": "T"}, "pair", "required"),
        (EIGHTS | {"dekcs": 1}, "dekcs", "nearest is decks"),
        (EIGHTS | {"pair": "8,9"}, "pair", "not a pair"),
        (EIGHTS | {"upcard": "12"}, "upcard", "not a card"),
        (EIGHTS | {"decks": "1e9"}, "decks", "1000"),
        (EIGHTS | {"max_splits": 21}, "max_splits", "0 to 20"),
        (EIGHTS | {"max_splits": 0}, "max_splits", "no pair"),
        (EIGHTS | {"strategy": "cdq"}, "strategy", "cdz, cdp1, cdp"),
        (EIGHTS | {"rules": "enhc,ls"}, "rules", "es or es10"),
        (EIGHTS | {"shoe": "4,4,4"}, "shoe", "ten counts"),
        (EIGHTS | {"shoe": "4,4,4,4,4,4,4,4,4,-1"}, "shoe", "from 0"),
        (EIGHTS | {"shoe": "4,4,4,4,4,4,4,1,4,16"}, "shoe", "holds 1 of the 8s"),
        (EIGHTS | {"shoe": "0,0,0,0,0,0,0,2,0,1"}, "shoe", "too small"),
        ([*EIGHTS.items(), ("pair", "9")], "pair", "twice"),
        (EIGHTS | {"decks": 1, "N-decks": 2}, "decks", "twice"),
    ],
)
def test_a_bad_query_names_the_field_and_the_cause(server, query, field, cause):
    response = server.http("/split-ev", query)
    assert response.status == 422
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json["field"] == field and cause in response.json["detail"]


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[1]", 400), (b"\xff", 400), (b"[" * 9000, 400), (b" " * 100_000, 413)],
    ids=range(5),
)
def test_a_bad_body_is_a_problem(server, body, status):
    assert server.http("/split-ev", body=body).json["status"] == status


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n{}",
        b"Content-Length: 9\r\n\r\n{",
        b"Long: " + b"x" * 9000 + b"\r\n\r\n",
    ],
    ids=["encoding", "cut short", "header"],
)
def test_a_malformed_request_is_no_500_and_leaves_no_traceback(server, rest):
    """The fixture fails if the server has logged anything."""
    with socket.create_connection(("127.0.0.1", server.http_port)) as client:
        client.sendall(b"POST /split-ev HTTP/1.1\r\nHost: x\r\n" + rest)
        client.shutdown(socket.SHUT_WR)
        assert client.recv(1000)[9:12] in (b"400", b"")


def test_a_hand_has_a_key_for_each_legal_move(server):
    def moves(query):
        return {"stand", "hit", "double", "split", "surrender"} & set(
            server.http(f"/hand-ev?{query}").json
        )

    assert moves("hand=T,6&upcard=T&rules=ls") == {"stand", "hit", "double", "surrender"}
    assert moves("hand=88&upcard=A&rules=es10,do9") == {"stand", "hit", "split"}
    assert moves("hand=2,3,4&upcard=5&rules=ls") == {"stand", "hit"}
    assert moves("hand=7,7,7&upcard=5") == {"stand"}
    assert server.http("/hand-ev?hand=T,T,2&upcard=5").json["field"] == "hand"


def test_a_chart_is_priced_and_basic_strategy_fills_its_gaps(server):
    whole = server.http("/round-ev", body={"chart": MANUAL_CHART.read_text()}).json
    assert whole["ev"] == pytest.approx(-0.006328628062, abs=1e-12)
    basic = server.http("/strategy").json["ev"]
    assert server.http("/round-ev", {"chart": "h20" + " s" * 10}).json["ev"] == basic
    assert server.http("/round-ev", {"chart": "h12" + " s" * 10}).json["ev"] < basic - 0.005
    refusal = server.http("/round-ev", {"chart": "h12 s"}).json
    assert refusal["field"] == "chart" and "has 1 cells" in refusal["detail"]


@pytest.mark.parametrize("path", ["/round-ev", "/distribution", "/removal"])
def test_only_an_empty_chart_gets_a_warning(server, path):
    small = {"shoe": "0,0,0,0,0,0,4,4,4,8"}
    for empty in ("", "# to do"):
        assert "has no rows" in server.http(path, small | {"chart": empty}).json["warning"]
    assert "warning" not in server.http(path, small | {"chart": "h20" + " s" * 10}).json
    assert "warning" not in server.http(path, small).json


def test_strategy_comes_in_four_formats(server):
    query = "/strategy?rules=ls&decks=2&format="
    answer = server.http(query + "json").json
    chart = Chart({row: tuple(cells.values()) for row, cells in answer["chart"].items()})
    assert Chart.parse(server.http(query + "txt").text) == chart
    assert Chart.parse(server.http(query + "csv").text) == chart
    page = server.http(query + "html")
    assert page.headers.get_content_type() == "text/html" and page.text.count("<td") == 360
    assert answer["values"]["h11"]["6"]["double"] > answer["values"]["h11"]["6"]["hit"] > 0


def test_other_routes_and_methods_are_problems(server):
    assert server.http("/split").json["status"] == 404
    assert server.http("/split-ev", method="DELETE").headers["Allow"] == "GET,HEAD,POST"
    assert server.http("/ws").json["status"] == 400


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists
)
NAMES = st.sampled_from(["pair", "upcard", "shoe", "decks", "rules", "blackjack_pays", "h17", "x"])


@given(st.dictionaries(NAMES, ANYTHING, max_size=2))
@pytest.mark.long
def test_no_field_gives_a_500(server, fields):
    assert server.http("/split-ev", body=EIGHTS | fields).status in (200, 400, 422)


@given(
    st.lists(st.sampled_from([0, 0, 1, 2, 3, 9, 52_000]), min_size=10, max_size=10),
    *[st.integers(1, 10)] * 2,
    st.integers(1, 20),
)
@pytest.mark.long
def test_no_shoe_gives_a_nan(server, shoe, pair, upcard, splits):
    shoe[pair - 1] = max(shoe[pair - 1], 3)
    shoe[upcard - 1] = max(shoe[upcard - 1], 1)
    fields = {"shoe": shoe, "pair": pair, "upcard": upcard, "max_splits": splits, "rsa": True}
    response = server.http("/split-ev", body=fields)
    if response.status != 422:
        assert "null" not in response.text
        assert abs(response.json["ev"]) <= 2 * response.json["expected_hands"] + 1e-9


@settings(max_examples=40)
@given(st.lists(st.sampled_from([0, 0, 1, 2, 5, 40]), min_size=10, max_size=10), st.booleans())
@pytest.mark.long
def test_no_shoe_breaks_a_round_or_a_chart(server, shoe, enhc):
    for path in ("/round-ev", "/strategy"):
        response = server.http(path, body={"shoe": shoe, "enhc": enhc, "surrender": "es"})
        if response.status != 422:
            assert "null" not in response.text.replace('"insurance":null', "")
            assert -1 <= response.json["ev"] <= 8


@pytest.mark.long
def test_openapi_is_valid_and_describes_the_answer(server):
    document = server.http("/openapi.json").json
    validate(document)
    operation = document["paths"]["/split-ev"]["get"]
    assert {"pair", "upcard", "rules", "shoe", "decks"} <= {
        p["name"] for p in operation["parameters"]
    }
    queries = {"/split-ev": EIGHTS, "/hand-ev": {"hand": "T6", "upcard": 9}}
    queries["/distribution"] = {"max_splits": 0}
    for path in ("/split-ev", "/hand-ev", "/round-ev", "/distribution", "/removal", "/strategy"):
        content = document["paths"][path]["get"]["responses"]["200"]["content"]
        answer = server.http(path, queries.get(path)).json
        validate_json(answer, content["application/json"]["schema"] | document)


@pytest.mark.long
def test_tables_deal_while_the_kernels_compile_and_the_queue_is_bounded(tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)}
    with Server("--analysis-queue", 1, env=cold) as server, ThreadPoolExecutor(6) as pool:
        asked = [pool.submit(server.http, "/split-ev", EIGHTS) for _ in range(6)]
        assert "round_result" in server.over_tcp("set cards=TS,6D,9H\n1 stand")
        assert server.http("/healthz").status == 503
        responses = sorted((each.result() for each in asked), key=lambda response: response.status)
        assert [response.status for response in responses] == [200] * 2 + [503] * 4
        assert responses[-1].headers["Retry-After"] == "1"
        assert server.http("/healthz").status == 200
