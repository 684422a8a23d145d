#!/usr/bin/env python3
"""Makes small random models with Transformers, and records what Transformers computes, for tests/parity.

Needs `pip install torch transformers pandas`. With no arguments it rewrites tests/fixtures.
"""

import argparse
import json
import string
from pathlib import Path
from xml.etree import ElementTree

import pandas
import torch
import transformers as hf

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
PUBLISHED = ["sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/distilbert-base-nli-stsb-mean-tokens"]
SENTENCES = ["Oslo has a population of 709,000.", "", "Tromsø, ÅRHUS and 东京 grew by 0.05 ± 0.01% in one year.", "p"]
WORDS = "the of is in has was and on by oslo bergen city population day visitors method long date dose ##ed ##ing"
# Far above the usual 0.02, which would leave every input with nearly the same logits.
SPREAD = 0.3


def small_vocabulary():
    letters = string.ascii_lowercase + string.digits
    special = ["[PAD]", "[EMPTY]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    return [*special, *letters, *(f"##{letter}" for letter in letters), *".,%-+<()?±东", *WORDS.split()]


def save(model, vocabulary, folder, **tokenizer_config):
    """Moves biases and gains off their defaults, so that a test notices when one is not loaded."""
    for parameter in model.parameters():
        parameter.add_(torch.randn_like(parameter) * 0.1)
    model.eval().save_pretrained(folder)
    (folder / "vocab.txt").write_text("".join(f"{token}\n" for token in vocabulary), encoding="utf-8")
    (folder / "tokenizer_config.json").write_text(json.dumps({"do_lower_case": True, **tokenizer_config}) + "\n")
    return model


def xml_cases(path):
    for table in ElementTree.parse(path).iter("table"):
        cells = {}
        for cell in table.iter("cell"):
            top, bottom, left, right = (int(cell.get(edge)) for edge in ["row-start", "row-end", "col-start", "col-end"])
            for row in range(top, bottom + 1):
                cells.update({(row, column): " ".join(cell.get("text").split()) for column in range(left, right + 1)})
        height, width = (max(axis) + 1 for axis in zip(*cells))
        rows = [[cells.get((row, column), "") for column in range(width)] for row in range(height)]
        yield {"rows": rows, "statements": [{"text": found.get("text")} for found in table.iter("statement")]}


def cases(paths):
    for path in paths:
        yield from xml_cases(path) if path.suffix == ".xml" else map(json.loads, path.read_text("utf-8").splitlines())


def cell_text(cell):
    return "" if cell is None else cell.strip() if isinstance(cell, str) else json.dumps(cell)


def tapas_references(folder, vocabulary, tables, window):
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    config = hf.TapasConfig(vocab_size=len(vocabulary), max_position_embeddings=64, initializer_range=SPREAD, **sizes)
    model = save(hf.TapasForSequenceClassification(config), vocabulary, folder / "tapas", model_max_length=window)
    tokenizer = hf.TapasTokenizer(str(folder / "tapas" / "vocab.txt"))
    for case in cases(tables):
        header, *rows = ([cell_text(cell) for cell in row] for row in case["rows"])
        table = pandas.DataFrame(rows, columns=header, dtype=object)
        statements = []
        for text in (statement["text"] for statement in case["statements"]):
            inputs = tokenizer(table, text, truncation=True, max_length=window, return_tensors="pt")
            ids, types = inputs["input_ids"][0].tolist(), inputs["token_type_ids"][0].tolist()
            statements.append({"text": text, "ids": ids, "types": types, "logits": model(**inputs).logits[0].tolist()})
        yield {"rows": case["rows"], "statements": statements}


def sentence_reference(name, model, tokenizer):
    inputs = [tokenizer(text, return_tensors="pt")["input_ids"] for text in SENTENCES]
    means = [[round(number, 6) for number in model(ids).last_hidden_state[0].mean(0).tolist()] for ids in inputs]
    return {"model": name, "texts": SENTENCES, "ids": [ids[0].tolist() for ids in inputs], "embeddings": means}


def sentence_references(folder, vocabulary):
    shared = {"vocab_size": len(vocabulary), "max_position_embeddings": 128, "initializer_range": SPREAD}
    bert = hf.BertConfig(hidden_size=16, intermediate_size=32, num_attention_heads=4, num_hidden_layers=2, **shared)
    distilbert = hf.DistilBertConfig(dim=16, hidden_dim=32, n_heads=2, n_layers=2, **shared)
    for name, config in [("bert", bert), ("distilbert", distilbert)]:
        model = save(hf.AutoModel.from_config(config), vocabulary, folder / name)
        yield sentence_reference(name, model, hf.AutoTokenizer.from_pretrained(folder / name))
    for name in PUBLISHED:
        yield sentence_reference(name, hf.AutoModel.from_pretrained(name), hf.AutoTokenizer.from_pretrained(name))


def write_lines(path, records):
    lines = [json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records]
    path.write_text("".join(lines), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FIXTURES)
    parser.add_argument("tables", nargs="*", type=Path, help="XML or JSONL, to check at full size with BERT's vocabulary")
    arguments = parser.parse_args()
    if arguments.tables and arguments.out == FIXTURES:
        parser.error("other tables need --out")
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    if arguments.tables:
        ids = hf.AutoTokenizer.from_pretrained(PUBLISHED[0]).get_vocab()
        vocabulary = ["[EMPTY]" if token == "[unused0]" else token for token in sorted(ids, key=ids.get)]
        references = tapas_references(arguments.out, vocabulary, arguments.tables, 512)
    else:
        write_lines(arguments.out / "embeddings.jsonl", sentence_references(arguments.out, small_vocabulary()))
        references = tapas_references(arguments.out, small_vocabulary(), [FIXTURES / "tables.jsonl"], 128)
    write_lines(arguments.out / "tapas.jsonl", references)


if __name__ == "__main__":
    main()
