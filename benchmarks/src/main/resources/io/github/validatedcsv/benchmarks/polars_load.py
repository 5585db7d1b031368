"""Loads the job of argv[1] with Polars once for each line of standard input, and prints the answer."""

import json
import sys

import polars as pl

TYPES: dict[str, pl.DataType] = {
    "STRING": pl.String(),
    "INT": pl.Int32(),
    "BIGINT": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "TIMESTAMP": pl.Datetime("us"),
}


def data_type(sql: str) -> pl.DataType:
    if sql in TYPES:
        return TYPES[sql]
    precision, scale = sql.removeprefix("DECIMAL(").removesuffix(")").split(",")
    return pl.Decimal(int(precision), int(scale))


def aggregate(name: str, sql: str, function: str) -> pl.Expr:
    column = pl.col(name).str.len_bytes() if sql == "STRING" else pl.col(name)
    if function == "max":
        return column.max() if sql.startswith("DECIMAL") else column.max().to_physical()
    return (column.cast(pl.Int64) if sql in ("STRING", "INT") else column).sum()


job = json.loads(sys.argv[1])
for _ in sys.stdin:
    records = pl.scan_csv(job["path"], schema={name: data_type(sql) for name, sql, _ in job["columns"]})
    answer = records.select(pl.len(), *(aggregate(*column) for column in job["columns"]))
    print(json.dumps(answer.collect(engine="streaming").row(0), default=float), flush=True)
