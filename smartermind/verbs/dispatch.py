"""Every verb, by the first word that players type."""

from importlib import import_module

from smartermind.service.player import Player
from smartermind.verbs.request import Answer, Request, Verbs

# Only the module of the verb that is called gets loaded.
MODULES = {
    "playing": ("new", "rematch", "accept", "decline", "setcode", "guess", "status", "giveup"),
    "inbox": ("list", "news"),
    "records": ("stats", "share", "standings"),
    "practice": ("hint", "review"),
    "leagues": ("league",),
}


def run(player: Player, request: Request) -> Answer:
    word = request.verb.split()[0]
    [module] = (module for module, words in MODULES.items() if word in words)
    verbs: Verbs = import_module(f"smartermind.verbs.{module}").VERBS
    return verbs[word](player, request)
