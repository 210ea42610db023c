### Every sentence of dryread in English. The other languages have the same messages and arguments.
### docs/architecture.md says how to add a message or a language.

## common

language_name = English
sentence = { $text }.
between_names = ,{" "}
between_all = {" "}and{" "}
between_any = {" "}or{" "}
between_clauses = ,{" "}
between_statements = ;{" "}
between_sentences = {" "}
between_open_sentences = .{" "}
labelled = { $label }: { $text }
with_remark = { $text } ({ $remark })
names_and_more = { $names } and { NUMBER($more) } more
more_sentences = And { NUMBER($more) } more
count_rows = { COUNT($count, "row") }
count_lines = { COUNT($count, "line") }
count_columns = { COUNT($count, "column") }
count_files = { COUNT($count, "file") }
count_cells = { COUNT($count, "cell") }
count_values = { COUNT($count, "value") }
count_partitions = { COUNT($count, "partition") }
unit_seconds = seconds
unit_milliseconds = milliseconds
unit_microseconds = microseconds
unit_nanoseconds = nanoseconds

## rules

finding_accepted = { $title } (accepted)

## rules: finding

finding_harm_in_files = { $harm } in { $files }.
finding_concerns_files = This concerns { $files }.
finding_concerns_whole_read = This concerns the whole read.
finding_read_with = Read with { $options }.
finding_marker_wrong_header = wrong header
finding_marker_workbook = workbook
finding_marker_left_out = left out
finding_marker_other_table = other table
severity_note = note
severity_warning = warning
severity_error = error
finding_rows_lost = { COUNT($rows, "row") } lost
finding_rows_invented = { COUNT($rows, "row") } invented
finding_rows_damaged = { COUNT($rows, "row") } damaged
finding_rows_not_compared = { COUNT($rows, "row") } not compared
finding_rows_short = { COUNT($rows, "row") } short of cells

## rules: header order

header_order_title = Columns are in another order
header_order_marker = column order
header_order_explanation = Spark takes the column names from one file, the largest, and fills them by position. It never matches CSV columns by name, not even with a schema.
header_order_remedy = Read each group of equal headers on its own, and join the groups by name.
header_order_second_header = { $file } has a second header in another order at line { NUMBER($line) }

## rules: queries

earlier_files_are_empty = { $paths } has no rows
earlier_files_unusable = the earlier files cannot be compared: { $why }
landing_moved = { $column } is read as { $name }
landing_dropped = { $column } is dropped
landing_retyped = { $column } is { $kind } rather than { $usual }
landing_missing = { $column } is missing
landings_in_file = In { $file }, { $moves }
