"""The installed wheel. packaging/python/test.sh runs this in a fresh environment."""

import os
import pickle
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import dryread
import duckdb
import pandas
import polars
import pyarrow
import pytest


@pytest.fixture
def swapped(tmp_path):
    (tmp_path / "jan.csv").write_text("id,city,qty\n1,Roma,4\n2,北京,5\n3,Lima,6\n", "utf-8")
    (tmp_path / "feb.csv").write_text("id,qty,city\n4,7,Pune\n", "utf-8")
    return tmp_path


def test_the_programs_are_installed():
    names = {path.stem for path in Path(sysconfig.get_path("scripts")).iterdir()}
    assert {"dryread", "dryread-gui"} <= names
    assert subprocess.check_output([sys.executable, "-m", "dryread", "--version"]).startswith(b"dryread ")


def test_a_wrong_folder_raises_for_a_pipeline(swapped):
    report = dryread.check(swapped, options={"header": True}, spark="3.5")
    assert (report.verdict, report.rows.damaged, report.findings[0].rule) == ("wrong", 1, "header-order")
    with pytest.raises(dryread.FindingsError, match="header-order") as raised:
        report.raise_for_findings("error")
    assert pickle.loads(pickle.dumps(raised.value)).report == report
    dryread.check(swapped / "jan.csv").raise_for_findings()


def test_what_cannot_run_is_an_error(tmp_path):
    with pytest.raises(dryread.Error, match="does not exist"):
        dryread.table(tmp_path / "none")
    with pytest.raises(dryread.Error, match="versions that dryread knows"):
        dryread.check(tmp_path, spark="2")
    with pytest.raises(TypeError, match="header"):
        dryread.check(tmp_path, header=True)
    with pytest.raises(TypeError, match="suggested takes a bool"):
        dryread.table(tmp_path, suggested="False")


def test_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("--help").mkdir()
    Path("--help/a.csv").write_text("id,<img src=x>,n\n1,a,2\n2,b,3\n")
    Path("--help/b.csv").write_text("id,n,<img src=x>\n3,4,c\n")
    page = dryread.check("--help")._repr_html_()
    assert "&lt;img src=x&gt;" in page and "<img" not in page


def test_four_libraries_take_the_table(swapped):
    orders = dryread.table(swapped)
    assert sorted(pyarrow.table(orders)["city"].to_pylist()) == ["Lima", "Pune", "Roma", "北京"]
    assert polars.DataFrame(orders)["qty"].sum() == 22
    assert duckdb.sql("select sum(qty) from orders").fetchall() == [(22,)]
    assert orders.to_pandas()["qty"].sum() == 22
    if hasattr(pandas.DataFrame, "from_arrow"):
        assert pandas.DataFrame.from_arrow(orders)["qty"].sum() == 22


def test_pandas_gets_whole_numbers_unharmed(tmp_path):
    (tmp_path / "a.csv").write_text("id,qty,day\n9007199254740993,50000,2024-03-01\n,60000,2024-04-01\n")
    frame = dryread.table(tmp_path).to_pandas()
    assert (frame["id"][0], (frame["qty"] * frame["qty"])[1]) == (9007199254740993, 3_600_000_000)
    assert frame["day"].dt.month.tolist() == [3, 4]


def test_a_stream_that_breaks_off_is_an_error(tmp_path):
    (tmp_path / "a.csv").write_text("id,n\n" + "".join(f"{n},{n % 7}\n" for n in range(200_000)))
    (tmp_path / "b.csv").write_text("id,n\n" + "-1,2\n" * 9)
    rows = dryread.table(tmp_path)
    rows._unread[0].process.kill()
    with pytest.raises(dryread.Error):
        rows.to_arrow()

    rows = dryread.table(tmp_path)
    rows._unread[0].process.kill()
    with pytest.raises(pyarrow.ArrowException, match="dryread was stopped"):
        pyarrow.table(rows)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the child process in /proc")
@pytest.mark.parametrize("function", ["check", "table"])
def test_an_interrupt_ends_the_program_too(tmp_path, function):
    # The program waits for ever to read its recipe from this pipe.
    os.mkfifo(tmp_path / "recipe.toml")
    code = f"import dryread; dryread.{function}('.', recipe='recipe.toml')"
    python = subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=subprocess.PIPE)
    with open(tmp_path / "recipe.toml", "w"):
        child = Path(f"/proc/{python.pid}/task/{python.pid}/children").read_text().strip()
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in python.communicate(timeout=30)[1]
        status = Path(f"/proc/{child}/status")
        assert not status.exists() or "zombie" in status.read_text()
