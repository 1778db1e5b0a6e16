"""Writes and reads `results.json`. The files of every release must stay readable."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

from nqueens._timing import FEWEST_ROUNDS
from reporting.results import COMMAND, FUNCTION, TEXTBOOK, Fault, Place, Run

FILE_NAME = "results.json"
FORMAT = 5  # Releases 0.1 to 0.4 each had a format, but did not number it.


def save(run: Run, folder: Path) -> None:
    """Write a run. A cell that several tables show is stored once, with its places."""
    places = defaultdict(list)
    for place, cell in run.cells_by_place().items():
        places[cell].append(place)
    saved = {
        "format": FORMAT,
        "setting": run.setting,
        "cells": [{"places": at, **asdict(cell)} for cell, at in places.items()],
        "peaks": run.peaks,
        "rivals": run.rivals,
        "faults": run.faults,
        "puzzle_source": run.puzzle_source,
    }
    (folder / FILE_NAME).write_text(json.dumps(saved), encoding="utf-8")


def load(path: Path) -> Run:
    """Read a report's folder or JSON, or a file that pytest-benchmark saved."""
    path = path / FILE_NAME if path.is_dir() else path
    try:
        saved = json.loads(path.read_bytes())
        if "format" not in saved:
            saved = upgrade(saved)
        if saved["format"] == FORMAT:
            return _as_run(saved)
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} is not a saved run: bad JSON: {error}") from None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise ValueError(f"{path} is not a saved run") from None
    raise ValueError(f"{path} is in a format that this version does not know")


def _as_run(saved: dict) -> Run:
    run = Run(
        setting=dict(saved["setting"]),
        peaks=dict(saved["peaks"]),
        rivals=dict(saved["rivals"]),
        puzzle_source=saved["puzzle_source"],
    )
    for entry in saved["cells"]:
        cell = run.cell_at(entry["places"])
        for number, rounds in entry["passes"].items():
            if not min(rounds) > 0:
                raise ValueError("a time must be above 0")
            cell.passes[int(number)] = rounds
        cell.work = entry["work"]
        cell.by_wall_clock |= entry["by_wall_clock"]
        cell.disturbed |= entry["disturbed"]
    for rival, fault in saved["faults"].items():
        run.drop(rival, Fault(*fault))
    return run


def upgrade(old: dict) -> dict:
    """Convert a file of releases 0.1 to 0.4, or of pytest-benchmark, to this format.

    Those releases stored pytest-benchmark's JSON for each pass through their suite.
    Each benchmark's `extra_info` named its table, row and column.
    """
    if "passes" not in old:  # pytest-benchmark saved this file by itself.
        machine = old["machine_info"]
        setting = {
            "CPU": machine["cpu"].get("brand_raw", ""),
            "Python": f"{machine['python_version']} on {machine['system']}",
            "Commit": old["commit_info"]["id"][:12],
        }
        old = {"setting": setting | old.get("setting", {}), "passes": [old]}
    cells, peaks, faults = [], dict(old.get("peaks", {})), {}
    for number, one_pass in enumerate(old["passes"]):
        faults |= one_pass.get("faults", {})
        for benchmark in one_pass["benchmarks"]:
            info, stats = benchmark["extra_info"], benchmark["stats"]
            if "table" in info:
                place = Place(info["table"], info["row"], info["column"])
            else:  # This is from an ordinary suite, such as test_speed.py.
                place = Place("pytest", benchmark["group"], benchmark["name"])
            if "peak_bytes" in info:  # 0.1 measured memory in its suite.
                peaks[place.column.strip("`")] = info["peak_bytes"]
            if place.column == "Textbook sets":  # 0.1 and 0.2 had no ladder.
                place = Place("ladder", place.row, TEXTBOOK)
            if place.table == "count" and ":" in place.column:  # as in 0.2 and 0.3
                place = place._replace(table="rivals")
            # `--benchmark-autosave` saves statistics but no times. So make up five
            # times that have the same median and quartiles.
            stand_ins = ["q1", "q1", "median", "q3", "q3"]
            if stats["rounds"] < FEWEST_ROUNDS:
                stand_ins = ["median"]
            by_wall_clock = info.get("clock", "wall") == "wall"  # Only 0.4 names one.
            cells.append(
                {
                    "places": [place, *info.get("also_shown", [])],
                    "passes": {
                        number: stats.get("data") or [stats[s] for s in stand_ins]
                    },
                    "work": info.get("work", {}),
                    "by_wall_clock": by_wall_clock,
                    "disturbed": by_wall_clock and info.get("busy", False),
                }
            )
    rivals = dict.fromkeys(old.get("rivals", []), FUNCTION)
    return {
        "format": FORMAT,
        "setting": old["setting"],
        "cells": cells,
        "peaks": peaks,
        "rivals": rivals | dict.fromkeys(old.get("commands", []), COMMAND),
        "faults": faults,
        "puzzle_source": old.get("puzzle_source", ""),
    }
