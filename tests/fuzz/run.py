"""Fuzzes each target in turn with atheris: python -m tests.fuzz.run [--seconds N] [TARGET...]

A target is a module in targets/. Its `seeds()` are good inputs; its `check(data)` raises at a fault, and says
whether the input was taken. Fuzzing goes on past a fault, and keeps the shortest input for each kind.
"""

import argparse
import re
import signal
import subprocess
import sys
import traceback
from importlib import import_module
from pathlib import Path
from random import Random

from tests.fuzz.mutations import TARGETS, Mutator

KEPT = Path("build/fuzz")
MOST_BYTES = 8192
MOST_CPU_S = 5  # for one input: processor time, so that a busy machine is not taken for a hang


def _too_slow(*_):
    raise TimeoutError(f"one input took {MOST_CPU_S} s")


def _keep(fault, data, folder):
    place = traceback.extract_tb(fault.__traceback__)[-1]
    path = folder / f"{type(fault).__name__}-{Path(place.filename).stem}-{place.lineno}"
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
        path.with_suffix(".txt").write_text("".join(traceback.format_exception(fault)), errors="replace")


def fuzz(name, seconds):
    """Never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["sixmeters", "accesspoint"]):
        target = import_module(f"tests.fuzz.targets.{name}")
        seeds = target.seeds()
    corpus, mutator = KEPT / name / "corpus", Mutator(seeds)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def mutate(data, most, seed):
        random = Random(seed)
        if random.random() < 0.15:
            return atheris.Mutate(data, most)
        # Most of a corpus is refused at once, so half of the tries start again from a good input.
        return mutator.mutate(random.choice((data, random.choice(seeds))), random)[:most]

    def check(data):
        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_S)
        try:
            target.check(data)
        except Exception as fault:
            _keep(fault, data, KEPT / name / "faults")
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    signal.signal(signal.SIGPROF, _too_slow)
    flags = [
        f"-max_total_time={seconds}",
        f"-max_len={MOST_BYTES}",
        f"-artifact_prefix={KEPT / name}/faults/",
    ]
    atheris.Setup([name, *flags, "-len_control=0", str(corpus)], check, custom_mutator=mutate)
    atheris.Fuzz()


def passes(name, seconds):
    faults, log = KEPT / name / "faults", KEPT / name / "log"
    corpus = KEPT / name / "corpus"
    for folder in (faults, corpus):
        folder.mkdir(parents=True, exist_ok=True)
    for old in list(faults.iterdir()):  # the corpus is run first, so a fault that is not mended shows again
        old.unlink() if old.suffix == ".txt" else old.replace(corpus / old.name)
    with log.open("wb") as output:
        code = f"from tests.fuzz.run import fuzz; fuzz({name!r}, {seconds})"
        subprocess.run([sys.executable, "-c", code], stdout=output, stderr=output)
    done = re.search(rb"(?s)#(\d+)\s+INITED.*Done (\d+) runs", log.read_bytes())
    found = sorted(faults.glob("*.txt"))
    outcome = f"broke off: see {log}"
    if done:
        outcome = f"{int(done[1]):,} kept inputs, {int(done[2]) - int(done[1]):,} new, {len(found)} faults"
    print(f"{name}: {outcome}", *found, sep="\n  ", flush=True)
    return done and not found


def main():
    parser = argparse.ArgumentParser(description="Fuzz the parsers.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; else all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    options = parser.parse_args()
    if options.seconds < 1 or not {*options.targets} <= {*TARGETS}:
        parser.error(f"give at least 1 second, and targets from {', '.join(TARGETS)}")
    failed = [name for name in options.targets or TARGETS if not passes(name, options.seconds)]
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
