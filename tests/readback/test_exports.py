"""Reads exports back with readers that are not ours. The values are worked out from gate.st and gate.csv."""

import os
import subprocess
from pathlib import Path

import openpyxl
from fmpy.util import read_csv
from vcd.reader import TokenKind, tokenize

HERE = Path(__file__).parent


def export(name: str, folder: Path) -> None:
    command = [os.environ["PLCTEST"], "export", HERE / "gate.st", HERE / "gate.csv", "--cycle", "100ms"]
    subprocess.run([*command, "--no-score", "--format", name, "-o", folder], check=True)


def test_pyvcd_reads_the_dump(tmp_path: Path) -> None:
    export("vcd", tmp_path)
    scopes, names, changes, now, timescale = [], {}, {}, None, None
    with (tmp_path / "Gate_opens.vcd").open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.TIMESCALE:
                timescale = str(token.timescale)
            elif token.kind is TokenKind.SCOPE:
                scopes.append(token.scope.ident)
            elif token.kind is TokenKind.UPSCOPE:
                scopes.pop()
            elif token.kind is TokenKind.VAR:
                names[token.var.id_code] = ".".join([*scopes, token.var.reference])
            elif token.kind is TokenKind.CHANGE_TIME:
                now = token.time_change
            elif token.kind.name.startswith("CHANGE_"):
                changes.setdefault(names[token.data.id_code], {})[now] = token.data.value
    assert (timescale, now) == ("1 ms", 1000)
    assert changes == {
        "Gate.Req": {0: "1", 800: "0"},
        "Gate.Speed": {0: 3, 800: 2**16 - 4},
        "Gate.expected.Open": {0: "0", 500: "1", 800: "0"},
        "Gate.expected.Level": {0: 1.5, 800: -2.0},
        "Gate.expected.Status": {0: 1, 500: 3, 800: 0},
        "suite.test": {0: "opens"},
        "suite.check": {0: "0", 200: "1", 300: "0", 700: "1", 800: "0", 900: "1"},
    }


def test_openpyxl_reads_the_workbook(tmp_path: Path) -> None:
    export("simulink-xlsx", tmp_path)
    book = openpyxl.load_workbook(tmp_path / "Gate.xlsx")
    assert book.sheetnames == ["opens", "opens.expected", "moving", "moving.expected"]
    assert list(book["opens"].values) == [
        ("time", "Req", "Speed"),
        (None, "Type: boolean", "Type: int16"),
        (None, "Interp: zoh", "Interp: zoh"),
        (0, 1, 3),
        (0.3, 1, 3),
        (0.8, 0, -4),
        (1, 0, -4),
    ]
    assert list(book["moving.expected"].values)[3:] == [(0, 0, 2.5), (0.8, 0, 2.5)]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_fmpy_reads_the_tables(tmp_path: Path) -> None:
    export("fmi", tmp_path)
    inputs = read_csv(tmp_path / "Gate_opens/Gate_in.csv")
    assert inputs.dtype.names == ("time", "Req", "Speed")
    assert inputs.tolist() == [(0, 1, 3), (0.3, 1, 3), (0.8, 1, 3), (0.8, 0, -4), (1, 0, -4)]
    reference = read_csv(tmp_path / "Gate_opens/Gate_ref.csv")
    assert reference[["time", "Open"]].tolist() == [(0, 0), (0.3, 0), (0.5, 0), (0.5, 1), (0.8, 1), (0.8, 0), (1, 0)]
