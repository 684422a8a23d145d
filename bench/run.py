#!/usr/bin/env python3
"""Times Veritab beside its peers in one run, and prints a line for each comparison. docs/speed.md says what it needs."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import peers
import tables

ROOT = Path(__file__).resolve().parent.parent
VERITAB = ROOT / "target/release/veritab"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=ROOT, **options)


def timed(*arguments, runs=5, threads=0):
    """Medians for the whole process, after a warm-up. GNU time gives the memory, as a fork of this one would count ours."""
    samples = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        run = output("time", "-f", "%U %S %M", VERITAB, *arguments, env=os.environ | {"RAYON_NUM_THREADS": str(threads)})
        seconds = time.perf_counter() - start
        user, system, kilobytes = map(float, run.stderr.splitlines()[-1].split())
        samples.append((seconds, (user + system) / seconds, kilobytes / 1000))
    seconds, cores, megabytes = map(statistics.median, zip(*samples[1:]))
    return SimpleNamespace(seconds=seconds, cores=cores, megabytes=megabytes, lines=run.stdout.count("\n"))


def write(path, text):
    path.write_text(text)
    return path


def throughput(options, _):
    tapas = peers.tapas_statements_a_second(options.data / "sem-tab-facts/dev")
    for model in ["lite", "base"]:
        run = timed("predict", options.data / "sem-tab-facts/dev", "--model", model)
        ours = run.lines / run.seconds
        yield f"predict with {model}: {ours:.0f} statements a second, {ours / tapas:.0f} times TAPAS-base's {tapas:.1f}"


def streaming(options, _):
    once, thrice = (timed("predict", *[options.data / "tabfact/val.jsonl.gz"] * times, runs=1) for times in [1, 3])
    yield f"predict on TabFact val: {once.cores:.2f} cores busy, {once.megabytes:.0f} MB, and {thrice.megabytes:.0f} MB for three times the input"


def cold(*_):
    for model in ["lite", "base"]:
        run = timed("verify", "examples/revenue.csv", "Revenue rose 12% in 2024.", "--model", model, runs=11)
        yield f"one verify with {model}, from a cold start: {1000 * run.seconds:.0f} ms"


def large(_, folder):
    paths = [write(folder / f"{rows}.csv", tables.orders(rows)) for rows in [10_000, 100_000]]
    small, big = (timed("verify", path, *tables.STATEMENTS, runs=3) for path in paths)
    yield f"20 statements on 100,000 rows: {big.seconds:.2f} s, {big.megabytes:.0f} MB, {big.seconds / small.seconds:.1f} times the time of 10,000"


def encoder(*_):
    # In turns, since a machine's speed drifts by more than the two differ.
    turns = [(float(output(ROOT / "target/release/examples/time_encoder", ENCODER).stdout), peers.onnx_milliseconds()) for _ in range(5)]
    ours, peer = map(statistics.median, zip(*turns))
    yield f"the encoder on 96 tokens: {ours:.1f} ms, {ours / peer:.2f} times ONNX Runtime's {peer:.1f}"


def training(options, folder):
    # Every statement fills the window, as the peer's do.
    rows = [line.split(",") for line in tables.orders(20).splitlines()]
    statements = [{"text": text, "label": "entailed"} for text in tables.STATEMENTS * 4 * options.steps]
    data = write(folder / "train.jsonl", json.dumps({"rows": rows, "statements": statements}))
    settings = f"--unfrozen all --window {peers.TOKENS} --batch 16 --per-pass 16 --held-out 0 --steps {options.steps}".split()
    log = output(VERITAB, "train", "tapas", data, "--from", ENCODER, *settings, "--device", options.device, "--out", folder / "model")
    ours = float(re.findall(r"([\d.]+) examples a second", log.stderr)[-1])
    peer = peers.torch_examples_a_second(options.device, 16, options.steps)
    yield f"training on {options.device}: {ours:.1f} examples a second, {ours / peer:.2f} times PyTorch's {peer:.1f}"


def page(_, folder):
    output("npm", "install", "--prefix", folder, "onnxruntime-web")
    table, statements = write(folder / "50.csv", tables.orders(50)), write(folder / "statements", "\n".join(tables.STATEMENTS))
    run = output("node", "bench/page.mjs", table, statements, peers.onnx_model(), folder / "node_modules/onnxruntime-web/dist")
    web = SimpleNamespace(**json.loads(run.stdout))
    # The page reads its table at each call, so each line has its own.
    rows = [line.split(",") for line in tables.orders(50).splitlines()]
    lines = [json.dumps({"rows": rows, "statements": [{"text": text}]}) for text in tables.STATEMENTS * 50]
    native = 1000 * timed("predict", write(folder / "50.jsonl", "\n".join(lines)), threads=1).seconds / len(lines)
    yield f"one statement in the page, over the first 40: {web.early:.1f} ms"
    yield f"one statement in the page, warm: {web.mean:.1f} ms, {web.slowest:.1f} at worst, {web.mean / native:.1f} times the native {native:.2f}"
    yield f"the encoder in the page: {web.encoder:.0f} ms, {web.encoder / web.peer:.2f} times onnxruntime-web's {web.peer:.0f}"


def main():
    parts = {part.__name__: part for part in [throughput, streaming, cold, large, encoder, training, page]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda path: Path(path).resolve(), help="holds sem-tab-facts/dev and tabfact/val.jsonl.gz")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="for training")
    parser.add_argument("--steps", type=int, default=12, help="of training")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            for line in parts[name](options, Path(folder)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
