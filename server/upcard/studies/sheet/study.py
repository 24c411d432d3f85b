"""Makes a sheet, part by part. A part that cannot be made gives its reason in its place."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from upcard.cores import cores
from upcard.families import parts_of
from upcard.queries.sheet_answer import Absent, Sheet
from upcard.studies.monitor import Monitor
from upcard.studies.sheet.settings import SheetSettings
from upcard_protocol.families import CUSTOM_GAME, game_of

if TYPE_CHECKING:
    from upcard.studies.sheet.work import Work

_STAGES = 8  # Besides two for each side bet.


def make_sheet(settings: SheetSettings, monitor: Monitor) -> Sheet:
    with monitor.loading():
        from upcard.studies.sheet.work import STEPS_IN_A_STAGE, Work

    pool = ThreadPoolExecutor(settings.workers or cores())
    try:
        work = Work(settings, pool.map)
        stages = _STAGES + 2 * len(settings.played.side_betting.offered)
        with monitor.watching(stages * STEPS_IN_A_STAGE, lambda: work.progress):
            return sheet_of(work)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def sheet_of(work: "Work") -> Sheet:
    from upcard.studies.sheet import counter, edges, endings, nets, removal, rule_worths, side_bets
    from upcard.studies.sheet.work import or_absent

    rules = work.rules
    name = game_of(rules)
    usual_title = "A game of your own" if name == CUSTOM_GAME else name
    basic = work.stage("basic strategy", edges.basic_strategy)
    effects = work.stage("effects of removal", removal.removal)
    dealt = work.stage("dealing whole shoes", counter.deal_whole_shoes, basic, effects)
    return Sheet(
        title=work.settings.heading or usual_title,
        game_name=name,
        rules=str(rules),
        seed=work.settings.rng_seed,
        rules_in_words=parts_of(rules).rules_in_words(rules),
        edges=work.stage("the house edge", edges.edges, basic),
        cut_card=or_absent(counter.cut_card, work, dealt),
        nets=work.stage("the odds of each net", nets.nets, basic),
        dealer=work.stage("the dealer's endings", endings.endings),
        strategy=basic if isinstance(basic, Absent) else basic.part,
        rule_worths=work.stage("what each rule is worth", rule_worths.rule_worths),
        removal=effects,
        counting=work.stage("counting", counter.counters, basic, effects, dealt),
        side_bets=or_absent(side_bets.side_bets, work),
    )
