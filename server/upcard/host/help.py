"""What `help` says. The codec would blot out a question mark, so prompts go by their names."""

from upcard_protocol.messages import Help

_TEXT = """\
Blackjack: finish nearer to 21 than the dealer, without going over.
Pictures count 10. An ace counts 11 if it fits, which makes the total soft, or else 1.
The dealer draws to 17. A win pays 1:1, and an ace and a ten as your first two cards 3:2,
unless the rules line names another payout. The chips are play money, and you may owe some.

A line that ends in a question mark, or has one after its first word, waits for your answer.
  bet         a whole number of chips, such as 10
  play        shows your total, then the dealer's card; a soft total is negative
    hit, h        take a card
    stand, s      keep what you have
    double, d     double the bet, and take exactly one more card
    split, p      make two hands of a pair, two cards of equal value, for a second bet
    surrender, r  give the hand up, and get half the bet back
                  The options line lists the moves that are allowed just then.
  insurance   yes or no: half your bet, at 2:1, that the dealer has a ten under his ace
  surrender   yes or no, at tables that offer it before the dealer checks his hole card

A card is its rank and suit: TH is the ten of hearts, AS the ace of spades. Each round ends with
round_result, which gives what you won or lost, then your bankroll.

At any time:
  bankroll, count, upcard, hands, rules, shoe, report, tables, help
  ev                         the exact value of each choice, for the cards you have not seen
  set decks=1 rules=s17,ls   change your table, and start afresh; set alone lists the names
  set cards=8S,6D,8H         practise a hand: your card, the dealer's, then yours
  join practice              go back to the table as you found it
  quit
"""

HELP = tuple(Help(line) for line in _TEXT.splitlines())
