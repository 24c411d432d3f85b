"""What the pages are told of Siete y medio."""

from upcard.net.openapi.rules_form import FormFamily, FormField, options_of
from upcard_protocol.families import SIETE
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.siete.settings import USUAL_PAYS, USUAL_STANDS

FAMILY = FormFamily(
    name=SIETE.name,
    word="siete",
    title=SIETE.title,
    best_hand="7½",
    best_total="7½",
    table_rules=sorted(SIETE.table_rules),
    can_be_counted=SIETE.can_be_counted,
    has_house_rules=False,
    has_side_bets=False,
    example={"hand": "4"},
    example_help="Cards are A, 2 to 7, and J, Q or K for a half, as in 3,K.",
    phrases=[
        "Dealer stands on {siete_stands}, and wins ties",
        "7½ pays {siete_pays}",
        "No pip cards of {missing_pips}",
    ],
    fields=[
        FormField(
            name="siete_pays",
            label="7½ pays",
            only_for=SIETE.name,
            pattern="^sietepays(.+)$",
            default=write_payout(USUAL_PAYS),
        ),
        FormField(
            name="siete_stands",
            label="Dealer stands on",
            only_for=SIETE.name,
            pattern="^sietestands(.+)$",
            default=str(USUAL_STANDS),
        ),
        FormField(
            name="siete",
            label=SIETE.title,
            section="fixed",
            options=options_of(nsiete=("No", "Blackjack"), siete=("Yes", SIETE.title)),
        ),
    ],
)
