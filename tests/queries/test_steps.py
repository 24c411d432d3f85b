"""A query gives way throughout, under the heaviest rules."""

import gc
from itertools import pairwise
from time import thread_time
from urllib.parse import parse_qsl

import pytest

from upcard.net.http.routes import QUESTIONS
from upcard.rule_tables import rule_tables
from upcard_protocol import Rules, caches
from upcard_protocol.settings.model import Given
from upcard_protocol.steps import before_step

HEAVY = (
    "rules=dany,redouble,rescue,hsa,rsa,20rsp,freedouble4-20,freesplit1-10,push22,beat22"
    "&bonuses=5-card-21@3:2,9-card-21@3:1,678@3:2,678-suited@2:1,777-spades@3:1"
)


def steps_of(work):
    """The thread's CPU time at the start, before each step, and at the end."""
    caches.budget.empty()  # This takes longer, the more that other tests have left.
    times = [thread_time()]
    token = before_step.set(lambda: times.append(thread_time()))
    gc.disable()  # A collection's length depends on what other tests have left.
    try:
        work()
        times.append(thread_time())
    finally:
        gc.enable()
        before_step.reset(token)
    return times


def test_the_rule_tables_are_made_a_hand_at_a_time():
    steps = steps_of(lambda: rule_tables(Rules()))
    assert len(steps) > 2 * len(rule_tables(Rules()).hands.states)


@pytest.mark.long
@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/hand-ev", "hand=8,8&upcard=T"),
        ("/flash-cards", "decks=6"),
        ("/plan", "bankroll=1e4&hands=1e6"),
        ("/distribution", "shoe=4,4,4,0,0,0,0,4,4,16"),
    ],
)
def test_no_step_is_a_large_part_of_a_heavy_query(path, query):
    def ask(query):
        route = QUESTIONS[path]
        route.respond(route.asks.read([Given(*field) for field in parse_qsl(query)]))

    ask(query)  # This loads the kernels.
    times = steps_of(lambda: ask(f"{query}&{HEAVY}"))
    longest = max(after - before for before, after in pairwise(times))
    assert longest < (times[-1] - times[0]) / (8 if path == "/hand-ev" else 40)
