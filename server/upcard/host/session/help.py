"""What `help` says. The codec replaces any question mark, so prompts are named without one."""

import textwrap

from upcard.families import parts_of
from upcard_protocol.messages import Help
from upcard_protocol.rules.house_rules import (
    OF_BONUSES,
    bonuses_in,
    deal_of,
    free_stakes_in,
    house_rules_in,
    limits_in,
    moves_in,
    offers_in,
)
from upcard_protocol.rules.moves import WORDING
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.rules.rules import Rules

_WIDTH = 75

_TEXT = """\
Blackjack: finish nearer to 21 than the dealer, without going over.
Pictures count 10. An ace counts 11 if it fits (a soft total), or else 1.
The dealer draws to 17, and {soft_17} a soft 17. A win pays 1:1.
An ace and a ten as your first two cards pay {natural}. Chips are play money.
{sections}
The dealer asks, and waits for your answer:
  bet        a whole number of chips, such as 10{or_pass}
  play       {moves}
{offers}
At any time:
  bankroll, count, upcard, hands, rules, shoe, report, tables, help, quit
  ev                        the exact value of each choice that you have
  set decks=1 rules=s17,ls  change your table; set alone lists the names
  set game=NAME             change the game; set game alone lists them
  {practise}
  join NAME, watch NAME     a table that tables lists, such as practice
  register NAME             make an account, and get its secret, once
  login NAME SECRET         play for that account, or take back your hand
  entropy WORD              have a say in the next shuffle, to verify later

In plain text, as netcat shows it: TH is the ten of hearts. The options
line lists your legal moves, and the play line your total and his card,
negative if soft. round_result gives what you won, then your bankroll.
"""

_PRACTISE = "set cards=8S,6D,8H        practise a hand: your card, his, then yours"
_PRACTISE_TWO = "set cards=8S,KC,6D,9C,8H  practise a deal: your two, his, then your two"


def help_lines(rules: Rules, passing: bool) -> list[Help]:
    text = parts_of(rules).help_text(rules, "; or pass, to sit out" if passing else "")
    return [Help(line) for line in text.splitlines()]


def help_text(rules: Rules, or_pass: str) -> str:
    exceptions = _exceptions(rules)
    sections = [*(textwrap.fill(each, _WIDTH) for each in deal_of(rules)), *_bonuses(rules)]
    if exceptions:
        sections.append(
            "\n".join(["This table makes these exceptions, its house rules:", *exceptions])
        )
    card = RuleCard(rules)
    return _TEXT.format(
        soft_17="hits" if rules.h17 else "stands on",
        natural=write_payout(rules.blackjack_pays),
        sections="".join(f"\n{section}\n" for section in sections),
        or_pass=or_pass,
        moves=_moves(card),
        offers=_offers(card),
        practise=_PRACTISE_TWO if rules.switching else _PRACTISE,
    )


def _exceptions(rules: Rules) -> list[str]:
    exceptions = [
        textwrap.fill(f"  {rule.word:10} {rule.description}", _WIDTH, subsequent_indent=" " * 13)
        for rule in house_rules_in(rules)
    ]
    return exceptions + [
        textwrap.fill(each, _WIDTH, initial_indent="  ", subsequent_indent="  ")
        for each in (*limits_in(rules), *free_stakes_in(rules))
    ]


def _bonuses(rules: Rules) -> list[str]:
    if not rules.bonuses:
        return []
    return ["\n".join([OF_BONUSES, *(f"  {pays:10} {what}" for pays, what in bonuses_in(rules))])]


def _moves(card: RuleCard) -> str:
    lines = (f"{f'{move}, {WORDING[move].key}':13} {text}" for move, text in moves_in(card).items())
    return ("\n" + " " * 13).join(lines)


def _offers(card: RuleCard) -> str:
    return "".join(
        f"  {each.word:10} yes or no: {text}\n" for each, text in offers_in(card).items()
    )
