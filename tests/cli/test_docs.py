"""The manual's examples, links and coverage. docs/contributing.md has the conventions."""

import os
import re
import shutil

import support
from servers import ISOLATED, commit, git

MANUAL = sorted(support.REPOSITORY.glob("docs/*.md"))
PAGES = [*support.REPOSITORY.glob("README.md"), *MANUAL]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    """As GitHub derives them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_of(block):
    """Pairs of a command and the output shown for it."""
    return [part.split("\n", 1) for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]


def matches(shown, printed):
    lines = shown.splitlines(keepends=True)
    pattern = "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)
    pattern = re.sub(r"since\\ [0-9a-f]{12}", "since [0-9a-f]{12}", pattern)
    return re.fullmatch(pattern, printed) is not None


def help_texts(*words):
    """The help of each visible command, with the words that name it."""
    text = support.run(support.KUSTC, "help", *words).stdout
    yield words, text
    for name in re.findall(r"^  (\w\S*)", text.partition("\nCommands:\n")[2], re.MULTILINE):
        yield from help_texts(*words, name)


class Examples(support.TestCase):
    def run_page(self, page):
        """Returns how many commands it ran."""
        folder = self.tree()
        shutil.copytree(support.REPOSITORY / "testdata/example", folder / "testdata/example")
        commit(folder, {})
        git(folder, "config", "user.name", "test")
        git(folder, "config", "user.email", "test@example.invalid")
        count = 0
        for language, block in BLOCK.findall(page.read_text()):
            if language == "yaml" and (name := re.match(r"# (\S+)\n", block)):
                support.write_tree(folder, {name[1]: block})
            for command, shown in commands_of(block) if language == "console" else []:
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                else:
                    self.run_command(folder, command, shown)
                    count += 1
        return count

    def run_command(self, folder, command, shown):
        programs = self.tree({"kustc": support.Symlink(support.KUSTC)})
        env = {**ISOLATED, "LC_ALL": "C", "PATH": f"{programs}:{os.environ['PATH']}"}
        result = support.run("sh", "-c", f"exec 2>&1; {command}", cwd=folder, env=env)
        if not matches(shown, result.stdout):
            self.assertEqual(shown, result.stdout, command)
        self.assertIn(result.status, (0, 1), command)

    def test_they_print_what_is_shown(self):
        for page in PAGES:
            with self.subTest(page.name):
                if "```console" in page.read_text():
                    self.assertGreater(self.run_page(page), 0)

    def test_dots_stand_for_whole_lines_only(self):
        self.assertTrue(matches("a\n...\nd\n", "a\nb\nc\nd\n"))
        self.assertFalse(matches("a\n...\nd\n", "a\nb\ncd\n"))
        self.assertFalse(matches("a\n", "a\nb\n"))


class Links(support.TestCase):
    def test_they_lead_to_a_file_and_a_heading(self):
        for page in [*PAGES, *support.REPOSITORY.glob("[st]*/README.md")]:
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


class Coverage(support.TestCase):
    def test_every_command_and_flag_is_mentioned(self):
        code = "\n".join(span for page in MANUAL for span in re.findall(r"`[^`]+`", prose(page)))
        mentioned = set(re.findall(r"--[\w-]+", code))
        commands = dict(help_texts())
        self.assertIn(("edit", "set", "image"), commands)
        for words, text in commands.items():
            with self.subTest(" ".join(words)):
                flags = re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", text, re.MULTILINE)
                self.assertEqual(set(flags) - mentioned, set())

                # The table of `edit` has a column for each verb, and only the last word in a cell.
                name = words[-1] if len(words) > 2 else " ".join(words)
                self.assertTrue(re.search(rf"`(kustc )?{name}\b", code))
