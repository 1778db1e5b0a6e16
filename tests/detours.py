"""Settings that make the compiled core take a large board's paths on a small one.

`_native/split/component.pxi` defines them, and the events that show each path. This
file imports nothing, so that `.ci/smoke.py` can use it under an emulator.
"""

JOINS = {"tally": 1, "sieve": 2}
DETOURS = {
    "plain": {},
    "odd rows held": {"held_rows": 2},
    "partners": {"reflect_below": 9},
    "no partners": {"reflect_below": 0},
    "spills": {"spill_at": 2},
    "carries": {"spill_at": 1, "entry_bits": 3},
    "deep trees": {"node_probes": 4},
    "many pages": {"page_entries": 128},
    "small tiles": {"tile_sets": 9, "reflect_below": 9},
    "tiles that shrink": {"tile_placements": 300, "reflect_below": 9},
    "small cache": {"cache_placements": 500},
    "short sievings": {"sieve_probes": 20},
    "wide totals": {"sum_from": 2**64 - 9},
    "all at once": {
        "held_rows": 2,
        "reflect_below": 9,
        "spill_at": 4,
        "entry_bits": 4,
        "node_probes": 20,
        "page_entries": 128,
        "tile_sets": 20,
    },
}
# What each must make more common than it is with no detour.
EVENTS = {
    "plain": "",
    "odd rows held": "odd_rows_held",
    "partners": "partners",
    "no partners": "",
    "spills": "spills",
    "carries": "carries",
    "deep trees": "pins",
    "many pages": "extra_pages",
    "small tiles": "extra_tiles partners",
    "tiles that shrink": "shrunken_tiles",
    "small cache": "emptied_caches",
    "short sievings": "extra_sievings",
    "wide totals": "wide_totals",
    "all at once": "odd_rows_held partners spills carries pins extra_pages extra_tiles",
}
