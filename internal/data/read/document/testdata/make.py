"""Constructs the kinds.* and *.parquet files here. Needs openpyxl, pyarrow and LibreOffice."""
import datetime as dt
import subprocess
import tempfile
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.comments import Comment

book = openpyxl.Workbook()
sheet = book.active
sheet.title = "Größe"
for row in [
    ["A title"],
    [],
    ["a", 1.125, "5,67", -7, 1234567.89],
    [None, 0.13, 5, 5, True],
    [dt.date(2020, 4, 13), dt.datetime(2020, 4, 13, 18, 0, 5), dt.time(6, 30), dt.timedelta(hours=24, minutes=3)],
    ["=B3*2", '=A3&"é"', "=1/0", "=B3>1", '=""', "=A5+1"],
    ["hidden", 1],
    ["two  spaces\nand 日本"],
]:
    sheet.append(row)
sheet.merge_cells("A1:D1")
sheet.merge_cells("A3:A4")
sheet["B4"].number_format = "0%"
sheet["C4"].number_format = "[$$-409]#,##0.00"
sheet["F6"].number_format = "yyyy-mm-dd"
sheet["B3"].comment = Comment("a comment", "")
sheet.row_dimensions[7].hidden = True
sheet.column_dimensions["C"].hidden = True
strings = book.create_sheet("Strings")  # long enough to be split among the records of an .xls
strings.sheet_state = "hidden"
for i in range(60):
    strings.append([f"{i}" + "x" * 200 + "日" * (i % 2)])
with tempfile.TemporaryDirectory() as folder:
    book.save(f"{folder}/kinds.xlsx")
    for form in ["xlsx", "ods", "xls"]:
        subprocess.run(["soffice", f"-env:UserInstallation=file://{folder}", "--convert-to", form, f"{folder}/kinds.xlsx"], check=True)

moment = dt.datetime(2020, 4, 13, 18, 0, 5, 250000)
columns = {
    "i8": (-128, pa.int8()),
    "u32": (2**32 - 1, pa.uint32()),
    "i64": (-(2**53) - 1, pa.int64()),
    "u64": (2**64 - 1, pa.uint64()),
    "f16": (-0.1, pa.float16()),
    "f32": (0.1, pa.float32()),
    "f64": (float("inf"), pa.float64()),
    "decimal": (Decimal("-12.34"), pa.decimal128(20, 2)),
    "date": (dt.date(1969, 12, 30), pa.date32()),
    "ms": (moment, pa.timestamp("ms")),
    "us": (moment, pa.timestamp("us", "UTC")),
    "ns": (moment, pa.timestamp("ns")),
    "time": (dt.time(6, 30), pa.time32("ms")),
    "time64": (dt.time(6, 30), pa.time64("us")),
    "bool": (True, pa.bool_()),
    "list": ([1, 2], pa.list_(pa.int8())),
    "text": ("12", pa.string()),
    "a": ({"b": 1}, pa.struct([("b", pa.int8())])),
    "bytes": (b"\xff", pa.binary()),
    "null": (None, pa.null()),
}
kinds = pa.table({name: pa.array([value, None, value], kind) for name, (value, kind) in columns.items()})
plain = dict(store_schema=False, write_statistics=False)
pq.write_table(kinds, "kinds.parquet", **plain)
pq.write_table(kinds.select(["ns"]), "int96.parquet", use_deprecated_int96_timestamps=True, **plain)
codecs = ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]
counts = pa.table({codec: [None if i % 7 == 0 else i % 10 for i in range(1500)] for codec in codecs})
for version in "12":
    pq.write_table(counts, f"pages{version}.parquet", compression={c: c for c in codecs}, row_group_size=1100,
                   data_page_size=100, write_batch_size=400, data_page_version=f"{version}.0", **plain)
numbers = [None if i % 7 == 0 else i * i - 5000 for i in range(300)]
words = [None if n is None else str(n) for n in numbers]
encoded = [
    ("DELTA_BINARY_PACKED", numbers, pa.int32()),
    ("DELTA_BINARY_PACKED", numbers, pa.int64()),
    ("BYTE_STREAM_SPLIT", numbers, pa.float64()),
    ("DELTA_LENGTH_BYTE_ARRAY", words, pa.string()),
    ("DELTA_BYTE_ARRAY", words, pa.string()),
    ("PLAIN", words, pa.string()),
    ("RLE", [None if n is None else n > 0 for n in numbers], pa.bool_()),
]
pq.write_table(pa.table({str(j): pa.array(values, kind) for j, (_, values, kind) in enumerate(encoded)}), "encodings.parquet",
               column_encoding={str(j): e[0] for j, e in enumerate(encoded)}, use_dictionary=False, compression="none", **plain)
