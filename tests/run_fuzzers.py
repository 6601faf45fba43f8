"""Runs each libFuzzer program for some seconds, starting from the files under testdata/."""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import support

TESTDATA = support.REPOSITORY / "testdata"
MAX_INPUT_BYTES = 8192


def common_seeds() -> list[bytes]:
    """The input files of the golden cases, and the other files that are not one fuzzer's own."""
    inputs = [content for case in cases.find() for content in case.files().values()]
    seeds = [support.encode(content) for content in inputs if isinstance(content, str)]
    for path in sorted(TESTDATA.rglob("*")):
        if path.is_file() and path.relative_to(TESTDATA).parts[0] not in ("cases", "fuzz"):
            seeds.append(path.read_bytes()[:MAX_INPUT_BYTES])
    return seeds


def own_seeds(name: str) -> list[bytes]:
    if name == "build":
        return [case.path.read_bytes().partition(b"\n-- @")[0] for case in cases.find()]
    if name == "validation":
        streams = [path.read_bytes() for path in sorted(TESTDATA.glob("validation/*.yaml"))]
        return [document for stream in streams for document in stream.split(b"\n---\n")]
    lines = TESTDATA / "fuzz" / f"{name}.txt"
    seeds = lines.read_bytes().splitlines() if lines.exists() else []
    return seeds + [path.read_bytes() for path in sorted(TESTDATA.glob(f"fuzz/{name}/*"))]


def fuzz(program: str, seconds: int, fallback: list[bytes]) -> bool:
    corpus = Path(f"{program}.corpus")
    corpus.mkdir(exist_ok=True)
    for seed in own_seeds(Path(program).name.removesuffix("_fuzz")) or fallback:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    done = subprocess.run(
        [
            program,
            f"-max_total_time={seconds}",
            f"-max_len={MAX_INPUT_BYTES}",
            "-timeout=25",
            f"-artifact_prefix={program}.",
            str(corpus),
        ],
        capture_output=True,
        errors="backslashreplace",
    )
    lines = done.stderr.splitlines()
    if done.returncode != 0:
        print(*lines[-100:], f"FAIL {program}", sep="\n", flush=True)
    else:
        print(f"ok   {program} ({lines[-1]})", flush=True)
    return done.returncode == 0


def main(seconds: int, programs: list[str]) -> int:
    seeds = common_seeds()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = sum(pool.map(lambda program: fuzz(program, seconds, seeds), programs))
    print(f"{passed} passed, {len(programs) - passed} failed")
    return 0 if passed == len(programs) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
