"""Helpers for the tests of checkpoints."""

import sqlite3
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).with_name("data")


def stop_at(share):
    def progress(done, total):
        if done >= share * total:
            raise KeyboardInterrupt

    return progress


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def run_shards(cli, folder, command, shards):
    paths = [folder / f"{shard}-of-{shards}.db" for shard in range(1, shards + 1)]
    for shard, path in enumerate(paths, 1):
        assert cli(f"{command} --shard {shard}/{shards} --checkpoint", path)[:2] == (
            0,
            "",
        )
    return paths
