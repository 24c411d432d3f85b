"""`upcard plan`."""

import shlex
from typing import Annotated

from upcard.cli.display.bet_card import show_plan
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.files.settings import with_files_read
from upcard.stderr import StderrMonitor, warn
from upcard.studies.plan.aims import could_be_a_percentage
from upcard.studies.plan.answers import Plan, PlanAnswer
from upcard.studies.plan.local import LocalPlanSettings, plan_locally
from upcard.studies.plan.verdict import percent
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol.settings.model import Given, plain_name

_NOT_FOR_SIMULATE = (
    "hands",
    "rng_seed",
    "ramp",
    "spread",
    "enter_at",
    "leave_below",
    "sit_out_below",
    "side_stake",
    "side_from",
)


@loading()
def plan(*, json: Json = False, flags: Annotated[Flags, LocalPlanSettings]) -> None:
    """Find the bets that win a counter most, within her risk of ruin.

    Give at least --bankroll and --min-bet. --compare may be given several times.
    """
    compared = Given("compare", _values_of("compare", flags))
    settings = LocalPlanSettings.read([*with_files_read(flags), compared])
    for risk in _values_of("risk", flags)[-1:]:
        if could_be_a_percentage(risk):
            warn(
                f"--risk {risk} is a Kelly fraction, with a risk of ruin of "
                f"{percent(settings.aims.risk)}; write {risk}% for a percentage, or {risk}kelly"
            )
    answer = plan_locally(settings, StderrMonitor())
    if json:
        print(answer.model_dump_json(indent=2))
    else:
        show_plan(answer, lambda chosen: _command_to_play(chosen, answer, flags))


def _values_of(name: str, flags: Flags) -> list[object]:
    return [given.value for given in flags if plain_name(given.name) == name]


def _command_to_play(chosen: Plan, answer: PlanAnswer, flags: Flags) -> str:
    known = SimulateSettings.spellings()
    words = ["upcard", "simulate", "--luck-free"]
    if not _values_of("count", flags):
        words.append(f"--count={answer.count}")
    side = chosen.side if chosen.side and chosen.side.ramp else None
    left_out = (None, *_NOT_FOR_SIMULATE, *(() if side else ("side", "side_count")))
    for name, value, _ in flags:
        if known.get(plain_name(name)) not in left_out:
            words.append(f"--{name.replace('_', '-')}={value}")
    if chosen.enter_at is not None:
        words += f"--enter-at={chosen.enter_at}", f"--leave-below={chosen.leave_below}"
    if side:
        words += f"--side-stake={side.stake}", f"--side-from={side.from_count}"
    words.append(f"--ramp={str((side or chosen).ramp).replace(' ', ',')}")
    return shlex.join(words)
