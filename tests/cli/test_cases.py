"""kustc gives what each golden case expects."""

import cases
import support


class Golden(support.TestCase):
    pass


cases.add_tests(Golden, cases.find(), lambda case: case.problems(support.KUSTC))
