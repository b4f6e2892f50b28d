"""Checks stored files against `schemas/`, with a validator that is not ours."""

import csv
import io
import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "plc-samples"
STORED = ROOT / "tests/cli/format-1"
STORED_BATCH = ROOT / "tests/cli/batch/format-1"


def plctest(*arguments):
    return subprocess.run([os.environ["PLCTEST"], *arguments], check=True, capture_output=True, text=True).stdout


def check(name, documents):
    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    documents = list(documents)
    assert documents, name
    for document in documents:
        jsonschema.validate(document, schema)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def texts(folder, pattern):
    return [path.read_text() for path in sorted(folder.rglob(pattern))]


def example(page, language, word):
    blocks = [rest.split("```")[0] for rest in (ROOT / "docs" / page).read_text().split(f"```{language}\n")[1:]]
    return next(block for block in blocks if word in block)


def check_batch(folder):
    check("work-list", map(json.loads, texts(folder, "work-list.json")))
    check("job-record", map(json.loads, texts(folder, "*.result.json")))
    check("batch-result", map(json.loads, texts(folder, "summary.json")))
    check("generate-result", map(json.loads, texts(folder, "*.generate.json")))
    check("coverage-result", map(json.loads, texts(folder, "*.coverage.json")))
    check("model", map(tomllib.loads, texts(folder / "programs", "*.toml")))
    check("suite-row", (row for text in texts(folder / "programs", "*.csv") for row in rows(text)))


def test_a_new_batch_folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ["door.xml", "door.toml"]:
        shutil.copy(SAMPLES / name, tmp_path / "in")
    (tmp_path / "in/notes.xml").write_text("<notes/>")
    settings = 'format = 1\nstrength = 1\nalgorithm = "ipog"\nexclude = ["old"]\norder = true\ncycle = "100ms"\n'
    (tmp_path / "in/plctest.toml").write_text(settings)
    plctest("batch", tmp_path / "in", "-o", tmp_path / "out")
    check_batch(tmp_path / "out")
    check("batch-settings", map(tomllib.loads, [settings, example("batch.md", "toml", "exclude")]))


def test_the_stored_files_of_format_1():
    check_batch(STORED_BATCH / "part-1")
    check("model", map(tomllib.loads, texts(STORED, "*.toml")))
    check("suite-row", rows((STORED / "ramp.csv").read_text()))


def test_the_samples():
    check("model", map(tomllib.loads, texts(SAMPLES, "*.toml")))
    check("suite-row", rows((SAMPLES / "door.csv").read_text()))


def test_a_signal_sheet_and_a_map():
    check("signal-sheet-row", rows(plctest("model", SAMPLES / "door.xml", "--format", "sheet")))
    check("signal-map-row", rows(example("rigs.md", "csv", "variable,")))


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("model", {"strenght": 2}),
        ("model", {"format": 2}),
        ("batch-settings", {"algorithm": "quick"}),
        ("suite-row", {"hold-scans": "0"}),
        ("signal-map-row", {"variable": "Speed", "scale": "ten"}),
        ("signal-sheet-row", {"min": "0"}),
        ("work-list", {"format": 1}),
        ("job-record", {"is_final": "yes"}),
    ],
)
def test_a_schema_refuses_what_is_wrong(name, document):
    with pytest.raises(jsonschema.ValidationError):
        check(name, [document])
