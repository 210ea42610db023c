#!/usr/bin/env python3
"""Read a real MinIO through a proxy that injects faults, and hold dryread to the truth or to a clear message.

usage: store_faults.py [--bin PATH] [--only TEXT]

Run it with the Python of a venv that has PySpark and boto3.
"""

from __future__ import annotations

import itertools
import json
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import servers
from proxy import Proxy, Reply, Request, error, proxy
from trials import Trials

FOLDER, FILES, ROWS = "s3a://sales/orders", 12, 20_000
Forward = Callable[[], Reply]


def table(first: int, note: str = "old") -> bytes:
    return ("id,note,amount\n" + "".join(f"{first + n},{note},{n % 97}.5\n" for n in range(ROWS))).encode()


@dataclass
class Bench:
    binary: str
    minio: servers.Minio
    proxy: Proxy
    home: Path

    def run(self, *words: str, **more: str) -> subprocess.CompletedProcess[str]:
        env = {**self.minio.env(), "AWS_ENDPOINT_URL": self.proxy.endpoint, "HOME": str(self.home), **more}
        command = [self.binary, *words]
        done = subprocess.run(command, cwd=self.home, env=env, capture_output=True, text=True, timeout=120, check=False)
        written = [path.read_text(errors="replace") for path in self.home.rglob("*") if path.is_file()]
        for text in (done.stdout, done.stderr, *written):
            assert self.minio.secret_key not in text and self.minio.access_key not in text, text
        assert {request.method for request in self.proxy.seen} <= {"GET", "HEAD"}
        return done

    def json(self, *words: str) -> Any:
        done = self.run(*words, "--json")
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def put(self, key: str, body: bytes) -> None:
        self.minio.client().put_object(Bucket="sales", Key=key, Body=body)

    def spoil(self, mark: str, reply: Callable[[], Reply]) -> None:
        self.proxy.meddle = lambda request, forward: reply() if mark in request.target else forward()

    def fetched(self) -> int:
        return sum(request.sent for request in self.proxy.seen if not request.is_listing)

    def is_whole(self) -> None:
        report = self.json("check", FOLDER)
        assert (report["verdict"], report["rows"]["inSpark"]) == ("clean", FILES * ROWS), report

    def is_unchecked(self, *marks: str, flags: tuple[str, ...] = ()) -> None:
        report = self.json("check", FOLDER, *flags)
        findings = [finding for finding in report["findings"] if finding["severity"] != "note"]
        assert report["verdict"] == "warnings" and [finding["rule"] for finding in findings] == ["not-checked"], report
        assert all(mark in json.dumps(findings) for mark in marks), findings
        gate = self.run("check", FOLDER, "--fail-on", "error", *flags)
        assert gate.returncode == 1 and "Spark's rows are not known" in gate.stdout, gate
        for command in (("table", FOLDER, "--format", "csv"), ("fix", FOLDER, "--copy", "copy")):
            assert self.run(*command, *flags).returncode != 0 and not (self.home / "copy").exists(), command

    def refuses(self, mark: str, *words: str, **more: str) -> None:
        done = self.run(*words, **more)
        assert done.returncode == 2 and mark in done.stderr, done


def a_sound_folder_is_fetched_once(bench: Bench) -> None:
    bench.is_whole()
    assert bench.fetched() < 1.05 * sum(len(table(number * ROWS)) for number in range(FILES))


def every_command_takes_it(bench: Bench) -> None:
    assert len(bench.json("files", FOLDER)["entries"]) == FILES
    assert bench.run("table", FOLDER, "--format", "csv").stdout.count("\n") == FILES * ROWS + 1
    secret = f"spark.hadoop.fs.s3a.secret.key={bench.minio.secret_key}"
    key = f"spark.hadoop.fs.s3a.access.key={bench.minio.access_key}"
    for words in ("encodings", "init", "fix --script read.py", "fix --copy copy", "check --html page.html"):
        done = bench.run(*words.split(), FOLDER, "--conf", secret, "--conf", key)
        assert done.returncode == 0, done
    assert FOLDER in (bench.home / "read.py").read_text()
    assert bench.json("check", "--recipe", "dryread.toml")["verdict"] == "clean"


def a_local_drop_is_held_against_it(bench: Bench) -> None:
    (bench.home / "drop").mkdir()
    (bench.home / "drop/new.csv").write_bytes(table(ROWS * FILES))
    assert bench.json("check", "drop", "--against", FOLDER)["verdict"] == "clean"
    bench.refuses("--max-bytes", "check", "drop", "--against", FOLDER, "--max-bytes", "1m")
    bench.spoil("/03.csv", lambda: error(403, "AccessDenied"))
    bench.refuses("03.csv: access is denied", "check", "drop", "--against", FOLDER)


def headers_take_only_heads(bench: Bench) -> None:
    assert [len(group["files"]) for group in bench.json("headers", FOLDER)["groups"]] == [FILES]
    for number in range(FILES):
        assert sum(request.sent for request in bench.proxy.seen if f"/{number:02}.csv" in request.target) <= 64 << 10


def a_limit_is_kept_and_is_never_clean(bench: Bench) -> None:
    bench.json("check", FOLDER, "--max-bytes", "1m")
    assert bench.fetched() <= 1 << 20
    (bench.home / "all.toml").write_text('version = 1\n[rules]\nnot-checked = "off"\n')
    bench.is_unchecked("--max-bytes", flags=("--max-bytes", "1m", "--recipe", "all.toml"))


def much_is_not_fetched_unasked(bench: Bench) -> None:
    def swell(request: Request, forward: Forward) -> Reply:
        reply = forward()
        return Reply(reply.status, reply.body.replace(b"<Size>", b"<Size>999")) if request.is_listing else reply

    bench.proxy.meddle = swell
    bench.refuses("--max-bytes", "check", FOLDER)
    assert not any(".csv" in request.target for request in bench.proxy.seen)


def throttling_that_passes_is_waited_out(bench: Bench) -> None:
    count = itertools.count()
    bench.proxy.meddle = lambda _, forward: error(503, "SlowDown") if next(count) % 3 == 0 else forward()
    bench.is_whole()


def throttling_that_lasts_is_named(bench: Bench) -> None:
    bench.spoil("/03.csv", lambda: error(503, "SlowDown"))
    bench.is_unchecked("03.csv", "too busy")


def a_cut_connection_is_taken_up_again(bench: Bench) -> None:
    count = itertools.count()

    def cut(request: Request, forward: Forward) -> Reply:
        reply = forward()
        reply.cut_at = 1000 if ".csv" in request.target and next(count) % 4 == 0 else None
        return reply

    bench.proxy.meddle = cut
    bench.is_whole()


def silence_is_named(bench: Bench) -> None:
    def stall() -> Reply:
        time.sleep(100)
        return error(500, "InternalError")

    bench.spoil("/03.csv", stall)
    report = bench.json("check", FOLDER)
    assert report["verdict"] == "warnings" and "03.csv: the store stopped answering" in json.dumps(report), report


def a_denied_object_is_named(bench: Bench) -> None:
    bench.spoil("/03.csv", lambda: error(403, "AccessDenied", bench.minio.access_key))
    bench.is_unchecked("03.csv", "denied")
    assert bench.run("check", FOLDER, "--fail-on", "error", "--letter", "letter.txt").returncode == 1
    assert (bench.home / "letter.txt").read_text().startswith("Do not send")
    assert "03.csv: access is denied" in json.dumps(bench.json("headers", FOLDER)["notChecked"])


def keys_that_expire_are_named(bench: Bench) -> None:
    bench.spoil(".csv", lambda: error(400, "ExpiredToken"))
    bench.is_unchecked("expired")
    bench.spoil("/", lambda: error(400, "ExpiredToken"))
    bench.refuses("expired", "check", FOLDER)


def wrong_keys_and_buckets_are_named(bench: Bench) -> None:
    bench.refuses("does not accept these keys", "check", FOLDER, AWS_SECRET_ACCESS_KEY="wrong")
    bench.refuses("no such bucket", "check", "s3a://other/orders")
    bench.refuses("denied", "check", FOLDER, "--anonymous")
    assert not any("authorization" in request.headers for request in bench.proxy.seen[-2:])


def a_redirect_is_not_followed(bench: Bench) -> None:
    bench.spoil("/sales", lambda: Reply(307, b"", {"location": f"{bench.proxy.endpoint}/elsewhere"}))
    bench.refuses("AWS_REGION", "check", FOLDER)
    assert not any("elsewhere" in request.target for request in bench.proxy.seen)


def a_listing_that_breaks_off_is_no_folder(bench: Bench) -> None:
    def promise_more(request: Request, forward: Forward) -> Reply:
        if "continuation-token" in request.target:
            return error(403, "AccessDenied")
        reply = forward()
        more = b"<NextContinuationToken>more</NextContinuationToken></ListBucketResult>"
        is_whole = request.is_listing and "max-keys" not in request.target
        return Reply(200, reply.body.replace(b"</ListBucketResult>", more)) if is_whole else reply

    bench.proxy.meddle = promise_more
    bench.refuses("cannot be listed", "check", FOLDER)


def a_listing_with_no_end_is_refused(bench: Bench) -> None:
    for ending in (b"true</IsTruncated>", b"true</IsTruncated><NextContinuationToken>same</NextContinuationToken>"):
        page = Reply(200, b"<ListBucketResult><IsTruncated>" + ending + b"</ListBucketResult>")

        def endless(request: Request, forward: Forward, page: Reply = page) -> Reply:
            return page if request.is_listing and "max-keys" not in request.target else forward()

        bench.proxy.meddle = endless
        bench.refuses("cannot be listed", "check", FOLDER)


def a_glob_never_passes_over_a_denied_folder(bench: Bench) -> None:
    for month in ("jan", "feb"):
        bench.put(f"months/{month}/a.csv", table(0, month))
    bench.spoil("feb", lambda: error(403, "AccessDenied"))
    for pattern in ("s3a://sales/months/*/*.csv", "s3a://sales/months/*/a.csv"):
        assert bench.run("table", pattern, "--format", "csv").returncode != 0, pattern
        assert bench.run("check", pattern, "--fail-on", "error").returncode != 0, pattern
    assert "feb" in bench.run("check", "s3a://sales/months/*/*.csv").stdout


def a_replaced_object_is_never_mixed(bench: Bench) -> None:
    for heeds_condition in (True, False):
        bench.put("moving/a.csv", table(0))

        def replace(request: Request, forward: Forward, heeds: bool = heeds_condition) -> Reply:
            if "/a.csv" in request.target and not request.headers.get("range", "bytes=0-").startswith("bytes=0-"):
                bench.put("moving/a.csv", table(0, "new"))
            reply = forward()
            if reply.status != 412 or heeds:
                return reply
            found = bench.minio.client().get_object(Bucket="sales", Key="moving/a.csv", Range=request.headers["range"])
            return Reply(206, found["Body"].read(), found["ResponseMetadata"]["HTTPHeaders"])

        bench.proxy.meddle = replace
        rows = bench.run("table", "s3a://sales/moving", "--format", "csv").stdout
        assert (rows.count(",new,"), rows.count(",old,")) == (ROWS, 0)


def an_object_that_keeps_changing_is_named(bench: Bench) -> None:
    bench.spoil("/03.csv", lambda: error(412, "PreconditionFailed"))
    bench.is_unchecked("03.csv", "replaced")


def another_stores_region_is_named_and_not_followed(bench: Bench) -> None:
    bench.spoil("", lambda: Reply(301, b"", {"x-amz-bucket-region": "eu-west-1"}))
    bench.refuses("in the region eu-west-1", "check", FOLDER)
    assert all("/us-east-1/" in request.headers["authorization"] for request in bench.proxy.seen)


def a_bundle_of_certificates_is_trusted(bench: Bench) -> None:
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    for name, more in (("ca", ""), ("other", ""), ("store", signed)):
        command = f"{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        subprocess.run(command.split(), cwd=bench.home, capture_output=True, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(bench.home / "store.pem", bench.home / "store.key")
    (bench.home / "config").write_text("[default]\nca_bundle = ~/ca.pem\n")
    with proxy(bench.minio.endpoint, tls) as secured:
        bench = Bench(bench.binary, bench.minio, secured, bench.home)
        assert bench.run("headers", FOLDER, AWS_CA_BUNDLE="ca.pem").returncode == 0
        assert bench.run("headers", FOLDER, AWS_CONFIG_FILE="config").returncode == 0
        bench.refuses("its certificate", "headers", FOLDER, AWS_CONFIG_FILE="config", AWS_CA_BUNDLE="other.pem")
        for path in ("config", "gone.pem"):
            bench.refuses("AWS_CA_BUNDLE", "headers", FOLDER, AWS_CA_BUNDLE=path)


TRIALS = [
    a_sound_folder_is_fetched_once,
    every_command_takes_it,
    a_local_drop_is_held_against_it,
    headers_take_only_heads,
    a_limit_is_kept_and_is_never_clean,
    much_is_not_fetched_unasked,
    throttling_that_passes_is_waited_out,
    throttling_that_lasts_is_named,
    a_cut_connection_is_taken_up_again,
    silence_is_named,
    a_denied_object_is_named,
    keys_that_expire_are_named,
    wrong_keys_and_buckets_are_named,
    a_redirect_is_not_followed,
    another_stores_region_is_named_and_not_followed,
    a_bundle_of_certificates_is_trusted,
    a_listing_that_breaks_off_is_no_folder,
    a_listing_with_no_end_is_refused,
    a_glob_never_passes_over_a_denied_folder,
    a_replaced_object_is_never_mixed,
    an_object_that_keeps_changing_is_named,
]


@contextmanager
def fresh_bench(binary: str, minio: servers.Minio) -> Iterator[Bench]:
    with proxy(minio.endpoint) as meddler, tempfile.TemporaryDirectory() as home:
        yield Bench(binary, minio, meddler, Path(home))


def main() -> int:
    trials = Trials(__doc__, TRIALS)
    with servers.minio() as minio:
        client = minio.client()
        client.create_bucket(Bucket="sales")
        for number in range(FILES):
            client.put_object(Bucket="sales", Key=f"orders/{number:02}.csv", Body=table(number * ROWS))
        return trials.run("faults", lambda: fresh_bench(trials.binary, minio))


if __name__ == "__main__":
    sys.exit(main())
