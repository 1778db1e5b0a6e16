"""The stored plans are frozen by what they produce, and not by their source.

A checkpoint holds a digest, and subtotals by unit and by part. If a test here fails,
users' files would be misread: write a new plan instead of changing the hash.
"""

from hashlib import sha256

import pytest

from nqueens import Puzzle
from nqueens._backends import choose
from nqueens._plans.stored import plan_1, plan_2
from nqueens._plans.stored.parts import part_of
from nqueens._plans.stored.shards import shard_of_each_unit

SAMPLED_UNITS = 40
# For each n: plan 1, plan 1 up to symmetry, and plan 2.
UNITS = {
    0: "d9953687 3e8c12d9 635f3859",
    1: "cb0f716b 17341195 0498ee31",
    2: "6ddce1c0 814a363d a48b6ead",
    3: "43fa0918 9f36258a 6854cf35",
    4: "d4a57b4e 9782dee2 02d189f8",
    5: "af0292ea ad0a3aa5 f0f131c8",
    6: "9cb78623 31f68e98 539cddf0",
    7: "c97bbad1 37882062 ff1ac6e8",
    8: "b98c77a4 dcb019f5 1dc91929",
    9: "79970805 822c90fa 574bc1cd",
    10: "3505da9e a13e67b9 4ebd8051",
    11: "8955c1d9 e904122f 093b237a",
    12: "98b88fb2 130c1381 82d82057",
    13: "8b0bee72 baaa89eb 959e3cfe",
    14: "ea3ac4ff b17c5b63 a178c6c4",
    15: "724d2578 151a37a2 c4d7b625",
    16: "1c93cb3e 90c9a9b2 2ea19b34",
    17: "b4e253d2 38bd9e33 275b0fea",
    18: "4195cb9b 5a4ad8e6 671aee0c",
    19: "a913351a 9958ce58 b5040531",
    20: "c8414ff8 28726522 e9eedfa2",
    21: "b212e7fa d2a6a625 12ee6d8d",
    22: "74590961 23bafc4d c3192f88",
    23: "7dafdcf9 ed4b983a 91001b64",
    24: "d699f75d 87a61921 225fd160",
    25: "cb9daee2 ebba17bc 8574b664",
    26: "f5a45350 d2e20d25 6bc7326a",
    27: "e546f208 f45f6b47 22f45165",
    28: "1d2a392a 68517c9f a22fd52b",
    29: "9aecca65 f15f1d78 a56e2346",
    30: "403dc421 4ad620b8 6816e09c",
}
SUBTOTALS = {
    0: "080a9ed4 080a9ed4 080a9ed4",
    1: "080a9ed4 080a9ed4 080a9ed4",
    2: "4f53cda1 d0bca111 4f53cda1",
    3: "d0bca111 ab395cb4 4f53cda1",
    4: "038966de 5fbd781e 080a9ed4",
    5: "129350b4 9a331558 e718fe8e",
    6: "46b18841 2c6d9e0e 923682be",
    7: "c385bf91 c13179b2 2799b281",
    8: "0c4cb685 089db0e9 af17ef25",
    9: "a6788e85 2e98e893 cc00ff5d",
    10: "1236657c 76b73bec 5d6f1890",
    11: "80898571 24e49b7d 139304e5",
    12: "a663e617 459f423a c94b6c47",
    13: "5fcd1000 79e7474b 875e70a5",
    14: "e6b860f1 2c3a7191 5631068a",
    15: "301ee128 21c18e1d 7d71e3e1",
    16: "73f2a952 12076fbb 331a58d7",
    17: "149d8303 ba7d494e 5033262a",
}


def jobs(n):
    puzzle = Puzzle(n, [(0, n // 3)], [(n // 2, 1)]) if n > 1 else Puzzle(n)
    return plan_1.job(n, False), plan_1.job(n, True), plan_2.job(puzzle._open_squares)


def short_hash(facts):
    return sha256(repr(facts).encode()).hexdigest()[:8]


def spelt_out(box):
    return [*map(list, box[:-1]), [list(map(bytes, each)) for each in box.weights]]


def units_of(job):
    """Hash the digest, the shards, the parts, and some boxes' sets and weights."""
    facts = [job.digest(), job.divisor, shard_of_each_unit(job, 7)]
    facts.append([unit.parts for unit in job.units])
    for unit in job.units[:: len(job.units) // SAMPLED_UNITS + 1]:
        if hasattr(unit, "box"):
            box = unit.box()
            facts += [spelt_out(box), spelt_out(part_of(box, unit.parts // 3))]
    return short_hash(facts)


def subtotals_of(job, backend=None):
    counter = choose(backend).counter()
    return short_hash([unit.run(counter) for unit in job.units])


@pytest.mark.no_cover
@pytest.mark.parametrize(
    "n", [pytest.param(n, marks=[pytest.mark.slow] * (n > 22)) for n in UNITS]
)
def test_digests_units_weights_parts_and_shards(n):
    assert " ".join(map(units_of, jobs(n))) == UNITS[n]


@pytest.mark.parametrize("n", SUBTOTALS)
def test_subtotals(kernel, n):
    assert " ".join(subtotals_of(job, kernel) for job in jobs(n)) == SUBTOTALS[n]
