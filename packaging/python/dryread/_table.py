"""`table`: the rows as meant, streamed from the program in Arrow's format."""

from __future__ import annotations

import os
import subprocess
import tempfile
import warnings
import weakref
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from ._command import NO_WINDOW, Error, Paths, ReadCall, command, message

if TYPE_CHECKING:
    import pyarrow
    from typing_extensions import Unpack


class TableNote(UserWarning):
    """Something stays in the table that may not belong there, or a column stays text."""


def stop(process: subprocess.Popen[bytes], stderr: IO[bytes]) -> None:
    with process, stderr:
        process.kill()


class Run:
    """One run of the program. It ends with this object at the latest."""

    def __init__(self, words: list[str], folder: str) -> None:
        # It takes long to import, and `check` does not need it.
        import pyarrow

        self.stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            words,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            creationflags=NO_WINDOW,
        )
        self.stop = weakref.finalize(self, stop, self.process, self.stderr)
        try:
            self.reader = pyarrow.ipc.open_stream(self.process.stdout)
        except pyarrow.ArrowInvalid:
            raise Error(self.last_words()) from None
        except BaseException:
            self.stop()
            raise

    def last_words(self) -> str:
        status = self.process.wait()
        self.stderr.seek(0)
        return message(self.stderr.read()) or (f"dryread was stopped ({status})" if status else "")

    def batches(self) -> Iterator[pyarrow.RecordBatch]:
        import pyarrow

        try:
            yield from self.reader
            # Arrow takes a stream that breaks off between two batches for a whole one.
            if self.process.wait() != 0:
                raise Error(self.last_words())
            for note in self.last_words().splitlines():
                warnings.warn(note.removeprefix("dryread: "), TableNote, stacklevel=2)
        except (pyarrow.ArrowInvalid, OSError) as broken:
            self.process.kill()
            raise Error(self.last_words()) from broken
        finally:
            self.stop()


class Table:
    """An Arrow stream for pyarrow, pandas, Polars and DuckDB. Each pass over it reads the files again."""

    def __init__(self, words: list[str]) -> None:
        self._words, self._folder = words, os.getcwd()
        self._unread = [Run(words, self._folder)]
        self.schema: pyarrow.Schema = self._unread[0].reader.schema

    def __iter__(self) -> Iterator[pyarrow.RecordBatch]:
        run = self._unread.pop() if self._unread else Run(self._words, self._folder)
        if run.reader.schema != self.schema:
            raise Error("the files have other columns now; call dryread.table again")
        yield from run.batches()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        import pyarrow

        return pyarrow.RecordBatchReader.from_batches(self.schema, iter(self)).__arrow_c_stream__(requested_schema)

    def to_arrow(self) -> pyarrow.Table:
        import pyarrow

        return pyarrow.Table.from_batches(list(self), self.schema)

    def to_pandas(self) -> Any:
        """Whole numbers are Int64: a float would change a long id, and 32 bits overflow in silence."""
        import pandas
        import pyarrow

        def wide(kind: pyarrow.DataType) -> object:
            return pandas.Int64Dtype() if pyarrow.types.is_integer(kind) else None

        return self.to_arrow().to_pandas(types_mapper=wide, date_as_object=False)

    def __repr__(self) -> str:
        return f"dryread.Table\n{self.schema}"


def table(path: Paths | None = None, **call: Unpack[ReadCall]) -> Table:
    """The table as its files' author meant it. Raises Error rather than give a part of it."""
    return Table(command(["table", "--format=arrow"], path, call))
