"""A dry run of spark.read: what Apache Spark will make of a folder, worked out without Java.

report = dryread.check("exports", options={"header": True})
report.raise_for_findings()
frame = pyarrow.table(dryread.table("exports", suggested=True)).to_pandas()
"""

from ._command import Error, ReadCall
from ._report import Answer, Finding, FindingsError, Question, Report, RowBalance, Suggestion, check
from ._table import Table, TableNote, table

__all__ = [
    "Answer",
    "Error",
    "Finding",
    "FindingsError",
    "Question",
    "ReadCall",
    "Report",
    "RowBalance",
    "Suggestion",
    "Table",
    "TableNote",
    "check",
    "table",
]
