"""Gives the jar to a Spark Connect session by addArtifact: late_jar.py JAR [URL]."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
from sessions import serve_connect


def failure_of(action: Callable[[], object]) -> str:
    try:
        action()
    except PySparkException as failure:
        return str(failure)
    return "no failure"


def check(jar: str, url: str) -> None:
    spark = SparkSession.builder.remote(url).create()
    spark.addArtifact(jar)
    Path("feed.csv").write_text("1\nx\n", encoding="utf-8")
    feed = (
        spark.read.format("validatedcsv")
        .schema("n INT")
        .load(str(Path("feed.csv").resolve()), maxBadRecords=0)
    )
    spark.sql("CREATE TABLE t (n INT NOT NULL) USING validatedcsv")
    spark.sql("INSERT OVERWRITE t VALUES (7)")

    assert "NOT_NULL" in failure_of(lambda: spark.sql("INSERT OVERWRITE t VALUES (NULL)"))
    assert "maxBadRecords=0" in failure_of(lambda: feed.write.mode("overwrite").saveAsTable("t"))
    assert "UNSUPPORTED_OVERWRITE" in failure_of(
        lambda: spark.table("t").write.mode("overwrite").saveAsTable("t")
    )
    assert [row.n for row in spark.table("t").collect()] == [7]
    print("late jar passed")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        check(sys.argv[1], sys.argv[2])
    else:
        with serve_connect() as (_, address):
            subprocess.run([sys.executable, "-B", __file__, sys.argv[1], address], check=True)
