"""Prints the moves a CPU second of OpenSpiel's random rollouts in the game named."""

import importlib
import random
import sys
import time

# It is optional and has no type stubs, so it is imported by name.
pyspiel = importlib.import_module("pyspiel")

ROLLOUTS = 20_000
SAMPLE = 3_000
TRIES = 3


def mean_length(name: str) -> float:
    """Rollouts do not count their moves, so a sample of like games gives their length."""
    game, dice, moves = pyspiel.load_game(name), random.Random(1), 0
    for _ in range(SAMPLE):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(dice.choice(state.legal_actions()))
            moves += 1
    return moves / SAMPLE


def rollout_seconds(name: str) -> float:
    """A search of one simulation only rolls out from the opening, all in C++."""
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1),
        uct_c=2.0,
        max_simulations=1,
        max_memory_mb=100,
        solve=False,
        seed=1,
        verbose=False,
    )
    start = time.process_time()
    root = bot.mcts_search(game.new_initial_state())
    seconds = time.process_time() - start
    if root.explore_count != 1 or root.children:
        sys.exit("the search did more than roll out from the opening")
    return seconds


if __name__ == "__main__":
    best = min(rollout_seconds(sys.argv[1]) for _ in range(TRIES))
    print(ROLLOUTS * mean_length(sys.argv[1]) / best)
