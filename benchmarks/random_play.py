"""One second of CPU time of random two-player games, dealing included. `speed.py` runs it for each library.

A library is imported only when its game is named, since the peers live in another interpreter.
"""

import json
import random
import sys
import time
from collections.abc import Callable

dice = random.Random(1)


def kortbord(name: str) -> Callable[[], int]:
    from kortbord.games import GAMES

    def play() -> int:
        game = GAMES[name](2, seed=dice.getrandbits(32))
        while game.result is None:
            game.play(dice.choice(game.legal_moves()))
        return len(game.moves)

    return play


def rlcard(_: str) -> Callable[[], int]:
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()

    def play() -> int:
        (state, _), moves = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(dice.choice(state["legal_actions"]))
            moves += 1
        return moves

    return play


def openspiel(name: str) -> Callable[[], int]:
    """Only the players' moves count, as in the other libraries, where dealing and drawing are no moves."""
    import pyspiel

    game = pyspiel.load_game(name, {"players": 2})
    terminal = int(pyspiel.PlayerId.TERMINAL)

    def play() -> int:
        state, moves = game.new_initial_state(), 0
        while (player := state.current_player()) != terminal:
            moves += player >= 0
            state.apply_action(dice.choice(state.legal_actions()))
        return moves

    return play


def main(name: str) -> None:
    play = {"uno": rlcard, "crazy_eights": openspiel}.get(name, kortbord)(name)
    moves, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < 1:
        moves += play()
    print(json.dumps({"moves": moves, "seconds": seconds}))


if __name__ == "__main__":
    main(sys.argv[1])
