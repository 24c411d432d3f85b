"""How `help` teaches Siete y medio."""

from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.rules.rules import Rules

_TEXT = """\
Siete y medio: finish nearer to 7.5 than the dealer, without going over.
The deck has no 8, 9 or 10. An ace counts 1, and a picture counts 0.5.
You get one card, and the dealer one, face down. Over 7.5 loses at once.
He draws until he has {stands:g} or more, and he wins ties. A win pays 1:1,
or {pays} with exactly 7.5, which stands by itself. Chips are play money.

The dealer asks, and waits for your answer:
  bet        a whole number of chips, such as 10{or_pass}
  play       hit, h        take a card
             stand, s      keep what you have

At any time:
  bankroll, count, hands, rules, shoe, report, tables, help, quit
  ev                        the exact value of each choice that you have
  set decks=2 siete_pays=3  change your table; set alone lists the names
  set cards=3S,6D,KH        practise a hand: your card, his, then yours
  join NAME, watch NAME     a table that tables lists, such as practice
  register NAME             make an account, and get its secret, once
  login NAME SECRET         play for that account, or take back your hand
  entropy WORD              have a say in the next shuffle, to verify later

In plain text, as netcat shows it: KH is the king of hearts. The play line
gives your total, and then 0, as none of his cards shows. round_result
gives what you won, then your bankroll.
"""


def help_text(rules: Rules, or_pass: str) -> str:
    return _TEXT.format(
        stands=rules.siete_stands, pays=write_payout(rules.siete_pays), or_pass=or_pass
    )
