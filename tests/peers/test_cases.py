"""The real kustomize gives what each golden case expects, unless the case departs from it."""

import cases
import support


class Golden(support.TestCase):
    pass


cases.add_tests(
    Golden,
    [case for case in cases.find() if not case.departs],
    lambda case: case.problems("kustomize", is_peer=True),
)
