"""The list that orders the program's code still describes the source."""

import re

import support


class HotFunctions(support.TestCase):
    def test_nine_in_ten_still_exist(self):
        sources = " ".join(path.read_text() for path in support.REPOSITORY.glob("src/*/*.[ch]"))
        defined = set(re.findall(r"(\w+)\(", sources))
        listed = (support.REPOSITORY / "packaging/hot-functions.txt").read_text().split()
        self.assertIn("main", listed)
        stale = [name for name in listed if name not in defined]
        self.assertLess(len(stale), len(listed) / 10, "run `make hot-functions`")
