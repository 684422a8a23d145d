"""The usual alternatives, timed on the same work. Weights are random where the time does not depend on them."""

import statistics
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy
import onnxruntime
import pandas
import torch
import transformers as hf
from huggingface_hub import hf_hub_download

TOKENS = 96


def seconds_each(work, items, warm_ups=1):
    for item in items[:warm_ups]:
        work(item)
    times = []
    for item in items:
        start = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - start)
    return times


def statements_in(folder):
    for path in sorted(Path(folder).glob("*.xml")):
        for table in ElementTree.parse(path).iter("table"):
            cells = {}
            for cell in table.iter("cell"):
                top, bottom, left, right = (int(cell.get(edge)) for edge in ["row-start", "row-end", "col-start", "col-end"])
                cells |= {(row, column): cell.get("text") for row in range(top, bottom + 1) for column in range(left, right + 1)}
            header, *rows = pandas.Series(cells).unstack(fill_value="").values.tolist()
            frame = pandas.DataFrame(rows, columns=header, dtype=object)
            yield from ((frame, statement.get("text")) for statement in table.iter("statement"))


def tapas_statements_a_second(folder, count=60):
    """TAPAS-base under Transformers, from table to logits, one unpadded statement at a time."""
    cases = list(statements_in(folder))
    tokenizer = hf.TapasTokenizer(hf_hub_download("google-bert/bert-base-uncased", "vocab.txt"), model_max_length=512)
    model = hf.TapasForSequenceClassification(hf.TapasConfig(vocab_size=len(tokenizer), num_labels=3)).eval()
    with torch.inference_mode():
        judge = lambda case: model(**tokenizer(*case, truncation=True, return_tensors="pt"))
        return 1 / statistics.mean(seconds_each(judge, cases[:: max(1, len(cases) // count)]))


def onnx_model():
    return hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")


def onnx_milliseconds():
    session = onnxruntime.InferenceSession(onnx_model())
    ids = numpy.arange(2000, 2000 + TOKENS)[None]
    inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
    return 1000 * statistics.median(seconds_each(lambda _: session.run(None, inputs), range(200)))


def torch_examples_a_second(device, batch, steps):
    """The step of `veritab train tapas --unfrozen all` for a TAPAS of MiniLM-L6's size."""
    config = hf.TapasConfig(hidden_size=384, intermediate_size=1536, num_hidden_layers=6, num_labels=3)
    model = hf.TapasForSequenceClassification(config).to(device).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=5e-5)
    sizes = {"input_ids": (batch, TOKENS), "token_type_ids": (batch, TOKENS, 7), "labels": (batch,)}

    def step(_):
        loss = model(**{name: torch.randint(2, size).to(device) for name, size in sizes.items()}).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # Waits for the device, as Veritab does at each step.

    return batch / statistics.mean(seconds_each(step, range(steps), warm_ups=3))
