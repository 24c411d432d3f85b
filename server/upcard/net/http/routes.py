"""Every route that takes fields. The handlers and `/openapi.json` are both made from this table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from upcard.host.records import lookups, records
from upcard.pages import strategy
from upcard.queries import answering, questions
from upcard.queries.design.question import DesignQuestion, answer_design
from upcard.queries.rules_question import RulesQuestion, answer_rules
from upcard.queries.side_question import SideQuestion, answer_side
from upcard.studies.count.question import CountsQuestion, answer_counts
from upcard.studies.drills.answering import answer_flash_cards, answer_index_plays
from upcard.studies.drills.questions import FlashCardsQuestion, IndexPlaysQuestion
from upcard.studies.plan.question import PlanQuestion, answer_plan
from upcard.studies.sheet.question import HTML, SheetQuestion, answer_sheet, write_sheet
from upcard_protocol.settings.model import Given, Settings

_CSV = ("text/csv",)
_NO_PLAYER = {404: "No player has that name."}


class Route(NamedTuple):
    asks: type[Settings]
    answer: Callable[..., Any]
    example: str = ""  # A query string, which `/reference` asks of the running server.
    # Of what was asked and its answer, the media type and the text in any `format` but JSON.
    write: Callable[[Any, Any], tuple[str, str]] | None = None
    other_types: Sequence[str] = ()
    refusals: Mapping[int, str] = {}  # Those that not every route has, by status.
    one_hand: bool = False  # Such a question never waits behind one about a round.
    only_words: bool = False  # Such a question waits for no analysis, nor for the warm-up.
    read: Callable[[Sequence[Given]], Settings] | None = None  # In place of `asks.read`.
    streams: type[BaseModel] | None = None  # The whole answer, if it is sent in pieces.

    def written(self, asked: Settings, answer: BaseModel) -> tuple[str, str]:
        """The answer's media type, and its text."""
        if self.write and asked.flat()["format"] != "json":
            return self.write(asked, answer)
        return "application/json", answer.model_dump_json() + "\n"

    def respond(self, question: Settings) -> tuple[str, str]:
        return self.written(question, self.answer(question))


# These hold nothing private, so any site may ask them. Each is worked out in its turn.
QUESTIONS = {
    "/split-ev": Route(
        questions.SplitQuestion,
        answering.answer_split,
        "pair=8&upcard=T&decks=6&rules=s17",
        one_hand=True,
    ),
    "/hand-ev": Route(
        questions.HandQuestion,
        answering.answer_hand,
        "hand=T,6&upcard=T&rules=ls",
        one_hand=True,
        read=questions.read_hand_question,
    ),
    "/switch-ev": Route(
        questions.SwitchQuestion,
        answering.answer_switch,
        "first=K,6&second=5,Q&upcard=9",
        one_hand=True,
    ),
    "/round-ev": Route(questions.RoundQuestion, answering.answer_round, "decks=2&rules=s17"),
    "/distribution": Route(
        questions.DistributionQuestion, answering.answer_distribution, "decks=1&max_splits=1"
    ),
    "/removal": Route(questions.RemovalQuestion, answering.answer_removal, "decks=1"),
    "/strategy": Route(
        strategy.FormattedStrategyQuestion,
        answering.answer_strategy,
        "rules=s17,ls&format=txt",
        strategy.write_chart,
        strategy.MEDIA_TYPES,
    ),
    "/side-ev": Route(SideQuestion, answer_side, "bet=lucky-ladies&decks=6"),
    "/rules": Route(RulesQuestion, answer_rules, "game=zappit&side_bets=buster", only_words=True),
    "/flash-cards": Route(FlashCardsQuestion, answer_flash_cards, "rules=facedown"),
    "/index-plays": Route(
        IndexPlaysQuestion,
        answer_index_plays,
        "count=hi-lo&indices=illustrious-18&hand=T,6&upcard=T",
    ),
    "/plan": Route(PlanQuestion, answer_plan, "bankroll=50000&min_bet=25&hands=1e6"),
    "/count": Route(CountsQuestion, answer_counts, "counts=hi-lo,ko&decks=1&hands=1e6"),
    "/sheet": Route(
        SheetQuestion, answer_sheet, "decks=0&max_splits=0&hands=1e5", write_sheet, [HTML]
    ),
    "/design": Route(
        DesignQuestion, answer_design, "start=free-bet&changes=decks%3D2", only_words=True
    ),
}
# These tell of the room and its players, which may be on a private network.
LOOKUPS = {
    "/tables": Route(lookups.TablesLookup, lookups.tables),
    "/leaderboard": Route(
        lookups.LeaderboardLookup, lookups.leaderboard, "limit=3", lookups.leaderboard_csv, _CSV
    ),
    "/seed": Route(
        lookups.SeedLookup,
        lookups.seed,
        "commit={commit}",
        refusals={
            403: "That shoe is not finished, or may be dealt again.",
            404: "No stored seed has that commitment.",
        },
    ),
    "/players/{name}": Route(lookups.PlayerLookup, lookups.player, refusals=_NO_PLAYER),
    "/players/{name}/rounds": Route(
        lookups.RoundsLookup, lookups.rounds, "limit=2", lookups.rounds_csv, _CSV, _NO_PLAYER
    ),
    "/rounds": Route(
        lookups.ExportLookup,
        lookups.export,
        "player={name}",
        other_types=_CSV,
        refusals={403: "That table's rounds are hidden until it closes.", **_NO_PLAYER},
        streams=records.Export,
    ),
}
