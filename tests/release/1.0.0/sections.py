"""The program written against release 1.0.0, which is commit 737fc0c."""

import command_calls
import python_calls
import web_calls

SECTIONS = (
    python_calls.rules,
    python_calls.positions,
    python_calls.lookups,
    python_calls.batches,
    python_calls.targets,
    python_calls.seeded_games,
    python_calls.grades,
    python_calls.distributions,
    python_calls.coaching,
    python_calls.files,
    python_calls.episodes,
    command_calls.advise,
    command_calls.other_commands,
    web_calls.web,
)
