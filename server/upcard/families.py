"""The look-up from any rules to the server's code for their family.

Every family has the same parts. Blackjack's show how each is called.
"""

from upcard_protocol.families import BLACKJACK, SIETE, Parts, family_of
from upcard_protocol.rules.rules import Rules

PARTS = {
    BLACKJACK: Parts(
        round="upcard.game.round:Round",
        observe_luck="upcard.game.luck.meter:observe_luck",
        charted_answer="upcard.game.stand_in:charted_answer",
        advice_job="upcard.queries.advice:advice_job",
        value_hand="upcard.exact:value_given_hand",
        value_round="upcard.exact.round:value_round",
        distribution="upcard.exact.distributions.round:distribution_of",
        derive="upcard.exact.charts.basic:derive",
        derive_chart="upcard.exact.charts.basic:derive_chart",
        basic_cards="upcard.exact.drills.basic:basic_cards",
        hand_question="upcard.queries.questions:HandQuestion",
        hand_answer="upcard.queries.answering:hand_answer",
        strategy_answer="upcard.queries.strategy_answer:strategy_answer",
        chart_formats="upcard.pages.charts:FORMATS",
        chart_tables="upcard.pages.charts:html_tables",
        rules_in_words="upcard_protocol.rules.in_words:rules_in_words",
        dealers_hand="upcard.studies.sheet.endings:dealers_hand",
        rule_changes="upcard.studies.sheet.rule_worths:rule_changes",
        help_text="upcard.host.session.help:help_text",
        form="upcard.net.openapi.rules_form:FAMILY",
    ),
    SIETE: Parts(
        round="upcard.siete.round:SieteRound",
        observe_luck="upcard.siete.round:observe_luck",
        charted_answer="upcard.siete.round:charted_answer",
        advice_job="upcard.siete.advice:advice_job",
        value_hand="upcard.siete.values:value_given_hand",
        value_round="upcard.siete.values:value_round",
        distribution="upcard.siete.values:distribution_of",
        derive="upcard.siete.basic:derive",
        derive_chart="upcard.siete.basic:derive_chart",
        basic_cards="upcard.siete.drills:basic_cards",
        hand_question="upcard.siete.questions:SieteHandQuestion",
        hand_answer="upcard.siete.questions:hand_answer",
        strategy_answer="upcard.siete.questions:strategy_answer",
        chart_formats="upcard.siete.pages:FORMATS",
        chart_tables="upcard.siete.pages:html_tables",
        rules_in_words="upcard_protocol.siete.in_words:rules_in_words",
        dealers_hand="upcard.siete.sheet:dealers_hand",
        rule_changes="upcard.siete.sheet:rule_changes",
        help_text="upcard.siete.help:help_text",
        form="upcard.siete.form:FAMILY",
    ),
}


def parts_of(rules: Rules) -> Parts:
    return PARTS[family_of(rules)]
