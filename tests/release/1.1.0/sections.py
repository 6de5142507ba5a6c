"""The program written against release 1.1.0, which is commit 2e580ad.

It uses what that release added. These are left out, since they are free to improve:

- `better`, `points_lost` and `by_average` of a move that ties for a chance between 0 and 1;
- which habit a mistake is put under;
- what the command and the page estimate by default, early in a game;
- the move that the page explains the best one against, unless it is given;
- the `start` of a stretch played to win in /api/result, and what is measured from it;
- the notes on how a card was read;
- refusals for size.
"""

import command_calls
import learning_calls
import page_calls
import python_calls
import table_calls
import web_calls

SECTIONS = (
    python_calls.rules_and_cards,
    python_calls.winning,
    python_calls.reviews,
    python_calls.players,
    python_calls.notebooks,
    table_calls.named_tables,
    table_calls.stored_tables,
    table_calls.altered_tables,
    learning_calls.learning,
    learning_calls.parquet,
    command_calls.commands,
    web_calls.web,
    page_calls.page,
)
