import random
import string

import pytest

from games.engine.formats.errors import BadInput
from games.engine.formats.lz_string import unpack
from tests.formats.links import PACKED, in_base64, pack


@pytest.mark.parametrize("data", PACKED, ids=range(5))
def test_the_tests_pack_as_the_library_does(data):
    assert pack(unpack(data, 10_000)).rstrip("A") == data.rstrip("A=")


@pytest.mark.parametrize("seed", range(30))
def test_any_text_comes_back_and_a_cut_one_gives_its_start(seed):
    chance = random.Random(seed)
    letters = chance.choice(["a", "ab", string.printable, "aé数独\0"])
    text = "".join(chance.choices(letters, k=chance.randrange(1, 2000)))
    packed = pack(text)
    assert unpack(f"{packed} and more words", len(text)) == text
    assert text.startswith(unpack(packed[: chance.randrange(len(packed))], len(text)))
    with pytest.raises(BadInput):
        unpack(packed, len(text) - 1)


def test_an_emoji_comes_back_whole():
    assert unpack(pack("a🧩b"), 10) == "a🧩b"


def test_a_bomb_is_refused():
    # Each code names the phrase that is about to be learnt, which is one longer than the last.
    codes = [(code, code.bit_length()) for code in range(4, 8000)]
    bomb = in_base64([(0, 2), (ord("a"), 8), *codes])
    assert unpack(bomb[:100], 100_000).startswith("a" * 1000)
    with pytest.raises(BadInput, match="more than 100000 characters"):
        unpack(bomb, 100_000)
