"""Makes any bot stake side bets, as the simulator does."""

from collections.abc import Mapping

from upcard_clients.bots.bot import Bot, BotError, View
from upcard_clients.bots.built_in import CountingBot, shoe_count
from upcard_protocol.rules.offers import OFFERS
from upcard_protocol.settings.values import nearest
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.staking import SidePlay


class _SideBettor(Bot):
    def __init__(self, bot: Bot, play: SidePlay) -> None:
        self._bot = bot
        self._play = play
        main = bot.count if isinstance(bot, CountingBot) else None
        self._own_counts = {
            name: each.own_count.beside(main)
            for name, each in play.stakings.items()
            if each.own_count
        }
        self.wants_advice = bot.wants_advice
        for method in ("bet", "play", *(offer.deed for offer in OFFERS.values())):
            setattr(self, method, getattr(bot, method, None))

    def side_bets(self, view: View) -> Mapping[str, int]:
        for name in self._play.stakings:
            if name not in view.side_bets:
                offered = ", ".join(view.side_bets) or "no side bets"
                hint = nearest(name, [*view.side_bets, *SIDE_BETS]) if name not in SIDE_BETS else ""
                raise BotError(f"this table does not offer {name}; it offers {offered}{hint}")
        count = self._bot.count_for_bet(view) if isinstance(self._bot, CountingBot) else 0
        own = {
            name: shoe_count(each, view.rules).for_bets(view.seen, view.seen_cards)
            for name, each in self._own_counts.items()
        }
        return {**self._bot.side_bets(view), **self._play.stakes(count, view.minimum_bet, own)}


def with_side_bet(bot: Bot, play: SidePlay) -> Bot:
    play.require_counts(has_main_count=isinstance(bot, CountingBot))
    return _SideBettor(bot, play) if play.side else bot
