"""The parts of `report.py`. Each may import only from those that are listed below it.

commands.py   runs a report, `--against` or `--compare`, from start to end
subjects/     says what is timed. Add a benchmark here.
display/      says how it is shown, in tables, pages and charts
timing/       says how it is timed, using the package's timer, `nqueens._timing`
formats.py    stores a run, and reads the runs of every release
results.py    holds what was measured
"""
