"""Reads orders.csv in a classic session, then through Spark Connect: sessions.py SCHEMA [URL]."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyspark.errors import SparkRuntimeException
from pyspark.sql import SparkSession

FEED = str(Path("orders.csv").resolve())


def counts(spark: SparkSession) -> tuple[int, int]:
    splits = spark.read.format("validatedcsv-stats").load().collect()
    return sum(split.valid for split in splits), sum(split.bad for split in splits)


def check_routes(spark: SparkSession, schema: str, table: str) -> None:
    orders = spark.read.format("validatedcsv").schema(schema).load(FEED, mode="PERMISSIVE")
    reasons = [row[0] for row in orders.select(orders["_corrupt_reason"]).collect()]
    assert reasons.count(None) == 5560
    assert reasons.count('qty: "two" is not an INT') == 200
    assert counts(spark) == (5560, 440)
    assert "440" in spark.read.format("validatedcsv-report").load(FEED).collect()[0].html
    assert "qty INT" in spark.read.format("validatedcsv-suggest").load(FEED).collect()[0].ddl

    spark.sql(f"CREATE TABLE {table} ({schema}) USING validatedcsv OPTIONS (path '{FEED}')")
    assert spark.read.option("mode", "DROPMALFORMED").table(table).count() == 5560

    contract = Path(f"{table}.yaml").resolve()
    contract.write_text(spark.read.format("validatedcsv-suggest").load(FEED).collect()[0].contract)
    agreed = spark.read.format("validatedcsv").load(FEED, contract=str(contract), mode="DROPMALFORMED")
    assert agreed.count() == 5560

    try:
        spark.read.format("validatedcsv").load(FEED, contract=str(contract), maxBadRecordsPerFile=1).collect()
        raise AssertionError("the gate must fail")
    except SparkRuntimeException as error:
        assert error.getCondition() == "USER_RAISED_EXCEPTION" and "orders.csv: It has 440 bad" in str(
            error
        ), error
    assert spark.read.format("validatedcsv-files").load(FEED).collect()[0].status == "rejected"
    differences = spark.read.format("validatedcsv-diff").schema(schema).load(FEED).collect()
    assert [(row.line, row.cause) for row in differences][:1] == [(1, "NO_RECORD")]

    spark.conf.set("spark.validatedcsv.replaceCsv", "true")
    assert spark.read.csv(FEED, schema=schema, header=True, mode="DROPMALFORMED").count() == 5560


def check_connect(schema: str, url: str) -> None:
    first = SparkSession.builder.remote(url).create()
    second = SparkSession.builder.remote(url).create()
    check_routes(first, schema, "through_connect")
    assert counts(second) == (0, 0), "one session must not see another's counts"
    print("Connect sessions passed")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextmanager
def serve_connect() -> Iterator[tuple[SparkSession, str]]:
    port = free_port()
    spark = (
        SparkSession.builder.config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
        .config("spark.connect.grpc.binding.address", "127.0.0.1")
        .config("spark.connect.grpc.binding.port", port)
        .getOrCreate()
    )
    try:
        yield spark, f"sc://127.0.0.1:{port}"
    finally:
        spark.stop()


def check_classic_and_serve(schema: str) -> None:
    with serve_connect() as (spark, url):
        check_routes(spark, schema, "classic")
        print("classic session passed", flush=True)
        # One Python process cannot hold both kinds of session.
        subprocess.run([sys.executable, "-B", __file__, schema, url], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        check_connect(sys.argv[1], sys.argv[2])
    else:
        check_classic_and_serve(sys.argv[1])
