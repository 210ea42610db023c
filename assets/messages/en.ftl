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
quoted = “{ $text }”
with_remark = { $text } ({ $remark })
names_and_more = { $names } and { NUMBER($more) } more
more_sentences = And { NUMBER($more) } more
count_rows = { COUNT($count, "row") }
count_lines = { COUNT($count, "line") }
count_files = { COUNT($count, "file") }
unit_seconds = seconds
unit_milliseconds = milliseconds
unit_microseconds = microseconds
unit_nanoseconds = nanoseconds

## shared by several views, commands or rules

cancel = Cancel
start_again = Start again
known_from_source = This is known from Spark's source, not run on a cluster.
heading_read_call = The read call
on_driver = on the driver
on_executor = on an executor
upload_to = Upload to
spark_reads_it_as = Spark reads it as
heading_fix = Fix
marker_unreadable = unreadable
marker_left_out = left out
marker_other_table = other table
marker_workbook = workbook
marker_not_checked = not checked
marker_append = append
marker_other_columns = other columns
folder_still_being_read = The folder is still being read.
format_workbook = Workbook
account_left_out = Left out: { $what }
account_doubt = Doubt: { $doubt }
marker_gives_header = gives the header
marker_gives_columns = gives the columns
marker_no_header = no header
leave_out_of_table = Leave it out of the table
split_from = { $file } from { $start }
source_column_title = source
path_is_empty = The path is empty
remedy_read_by_header = Read each group of equal headers on its own, and join the groups by name.

## app

window_no_display = there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)
window_folder_dialog_title = Open a folder
window_sample_not_unpacked = The sample cannot be unpacked: { $error }
window_close = Close
window_open_folder = Open a folder…
window_open_sample = Open { $sample }
window_open_path = Open { $path }
window_learn = Learn
window_files = Files
window_and_more = and { NUMBER($more) } more
window_not_built = this build has none

## app: course

course_title = Learn how Spark reads
course_close = Close the lessons
course_intro = Each takes two minutes, on a temporary folder. You guess, see what Spark does, and correct it.
course_progress = { $done } of { $lessons } done
course_folder_unwritable = The lesson's folder cannot be written: { $error }

## app: course: playing

course_your_guess = Your guess
course_own_way = Or do it your own way. The lesson notices when it is right.
course_back = Back
course_all_lessons = All lessons
course_copy_path = Copy the folder's path
course_lesson_done = Lesson done
course_next_lesson = Next lesson
course_next = Next
course_worked = That worked
course_step = Step { $step } of { $steps }
course_move_failed = That cannot be done to the folder as it is now: { $error }
course_back_failed = The lesson's folder cannot be made anew: { $error }
course_next_failed = The next step needs the lesson's own files, so start again: { $error }
course_right = Right: { $answer }
course_answer = The answer: { $answer }
course_guessed = You guessed: { $guess }

## app: course: slices

course_slices_items = Items
course_slices_count = Slices
course_slices_python_list = A Python list
course_slices_scala_or_range = Scala, or a Python range

## app: history

history_redo = Redo
history_undo = Undo

## app: journal

journal_clear = Clear the changes
journal_on_disk = Changes on the disk
journal_between_versions = From Spark { $before } to { $after }

## app: session

window_no_file_manager = No file manager opens it: { $error }
window_no_program = No program opens it: { $error }

## app: session: layout

window_stopped = Stopped
window_listing = Listing the folder…

## app: ui: blocks

block_close_alert = Close: { $headline }
block_falsehood = False, although many people say it:

## app: ui: controls

control_progress = Progress
control_copied = Copied
control_remove_chip = Remove: { $label }

## app: ui: grid

grid_resize_column = Resize column

## app: ui: scrollbar

scrollbar_across = Scroll sideways
scrollbar_down = Scroll

## app: views

tab_overview = Overview
tab_table = Table
tab_shape = Shape
tab_lines = How it was read
tab_compare = Compare
tab_headers = Headers
tab_encodings = Encodings
tab_plan = Plan
tab_cluster = Cluster
window_learn_why = Learn why

## app: views: call

call_dialog_hint = Paste yours, in PySpark or Scala, with its schema and settings. It is parsed, never run.
call_dialog_field = Code
call_dialog_copy_code = Copy as PySpark
call_dialog_copy_command = Copy as a command
call_dialog_reset = Reset
call_dialog_reset_hint = Forget all options and overruled guesses
call_dialog_apply = Apply
call_dialog_options = { COUNT($count, "option") }
call_dialog_schemas = { COUNT($count, "schema") }
call_dialog_settings = { COUNT($count, "setting") }
call_dialog_reads_plainly = Reads { $format } with no options.
call_dialog_reads_with = Reads { $format } with { $parts }.
call_dialog_path_replaced = The open folder replaces a path that is not on this machine.

## app: views: cluster

cluster_view_title = On a cluster
cluster_view_only_parsed = The line is parsed, never run, and nothing connects anywhere.
cluster_view_from_source = What follows is known from Spark's source, not run on a cluster.
cluster_view_resolved = So it means { $path }
cluster_view_fix = Fix: { $fix }
cluster_view_commands = What to run
cluster_view_copy = Copy the commands
cluster_view_paths = Paths that the job reads
cluster_view_remove_path = Remove { $label }
cluster_view_add_path_hint = Add a path, such as /data, file:///data, D:\data, hdfs:///data or s3a://bucket/data
cluster_view_add_path = Add a path
cluster_view_shipped = Shipped: { $each }, which makes { $all } for { COUNT($executors, "executor") }
cluster_view_more_shipped = and { $more } more, which dryread cluster lists

## app: views: cluster: diagram

cluster_diagram_spoken = Diagram. The driver sees it: { $driver }. The executors: { $executors }
cluster_diagram_executor = Executor
cluster_diagram_executors = { COUNT($count, "executor") }
cluster_diagram_driver = Driver
cluster_diagram_this_machine = This machine
cluster_diagram_submit_host = Submit host: this machine
cluster_diagram_machines = Machines of the cluster
cluster_diagram_one_machine = One machine of the cluster
cluster_diagram_storage = Shared storage: { $path }
cluster_diagram_storage_unused = Shared storage: this path does not lead here
cluster_diagram_disk_has_files = Its disk: your files are here
cluster_diagram_disk_lacks_path = Its disk: no such path
cluster_diagram_disk = Its disk
cluster_diagram_refused = path refused
cluster_diagram_found = found
cluster_diagram_not_found = not found
cluster_diagram_elsewhere = looks elsewhere
cluster_diagram_if_uploaded = if uploaded

## app: views: cluster: form

submit_form_line = spark-submit line
submit_form_line_hint = Paste your spark-submit line
submit_form_client_mode = Client mode
submit_form_cluster_mode = Cluster mode
submit_form_more = More controls
submit_form_executors = Executors

## app: views: commands

palette_hint = Type a command, a column, a finding, a lesson or a file's name
palette_field = Command
palette_no_match = Nothing has that name
palette_go_to = Go to { $name }
palette_edit_call = Edit or paste the read call
palette_find = Find in all rows
palette_pivot = Pivot: sum up the rows
palette_export = Export the rows shown
palette_fix = Fix: write a script, a clean copy or a report page
palette_letter = Write a letter to the sender
palette_undo = Undo the last change
palette_refresh = Refresh the folder
palette_options = Show or hide the options
palette_overrule = Overrule a guess about the selected file
palette_copy_call = Copy the call as PySpark
palette_copy_command = Copy the dryread command
palette_reset = Reset the call and all overruled guesses
palette_close_folder = Close the folder
palette_switch_version = Switch to Spark { $version }
palette_kind_finding = finding
palette_theme_light = Theme: light
palette_theme_dark = Theme: dark
palette_theme_of_system = Theme: follow the system
palette_kind_recent = recent
palette_kind_lesson = lesson
palette_kind_file = file
palette_kind_column = column
palette_sort_descending = Sort by { $column }: largest first
palette_sort_ascending = Sort by { $column }: smallest first
palette_group = Group by { $column }
palette_only_nulls = Only rows where { $column } is null
palette_words_overview = findings problems errors warnings verdict
palette_words_table = filter sort rows data browse
palette_words_shape = clean steps recipe totals rename merge duplicates unpivot
palette_words_lines = title lines raw text
palette_words_compare = earlier changes contract append delta
palette_words_headers = columns order schema types
palette_words_encodings = garbled mojibake charset utf-8 gbk
palette_words_plan = partitions splits tasks cores slow
palette_words_cluster = spark-submit driver executors yarn upload
palette_words_find = search
palette_words_pivot = group total chart
palette_words_export = save excel xlsx csv
palette_words_fix = convert parquet pyspark
palette_words_options = settings schema delimiter
palette_words_overrule = encoding delimiter header garbled
palette_words_lessons = help tutorial

## app: views: compare

compare_view_no_table = There is no table to compare
compare_view_question = Does this drop fit what came before?
compare_view_comparing = Comparing…
compare_view_not_compared = Some files could not be compared
compare_view_alike = This drop is like the earlier ones
compare_view_repeats = The new files repeat earlier rows
compare_view_differences = The new files have { COUNT($changes, "difference") }
compare_view_hint = Choose the folder with the earlier, good files, or a recipe that was learnt from them.
compare_view_same_steps = Both drops are read with the steps in Shape. These include the suggestions for the earlier files.
compare_view_save_recipe = Save the recipe
compare_view_learn = Learn from these files
compare_view_learn_hint = Makes a recipe for the next drop
compare_view_letter = Letter to the sender…
compare_view_changes = Changes
compare_view_earlier_folder = Earlier folder
compare_view_recipe = Recipe
compare_view_compare = Compare with it
compare_view_folder_hint = The path of the earlier files
compare_view_recipe_hint = dryread.toml, or a data contract
compare_view_basis = What to compare with
compare_view_expects_nothing = { $path } expects nothing, as it has no part [expect]
compare_view_accept = Accept
compare_view_accept_hint = Changes the recipe so that this passes
compare_view_only_first = Only the first changes are shown.
compare_view_leave_out = Leave out { $file }
compare_view_leave_out_hint = It has { COUNT($rows, "row") } that the other file lacks

## app: views: compare: charts

file_bars_title = Each file
file_bars_sum_of = Sum of
file_bars_legend = Grey bars are earlier files, and blue bars are new files. A red bar is over 3 times the usual value, or under a third of it.
file_bars_rows = Rows of { $file }: { $value }
file_bars_sum = Sum of { $file }: { $value }
file_bars_odd = odd

## app: views: compare: columns

side_by_side_type_before = Type before
side_by_side_type_expected = Type expected
side_by_side_type_now = Type now
side_by_side_nulls_before = Nulls before
side_by_side_nulls_expected = Nulls expected
side_by_side_nulls_now = Nulls now
side_by_side_range_before = Range before
side_by_side_range_expected = Range expected
side_by_side_range_now = Range now
side_by_side_name = Columns side by side
side_by_side_no_column = no such column
side_by_side_no_nulls = none
side_by_side_range = { $least } to { $most }
side_by_side_any = any
side_by_side_at_most = at most { $percent }%
side_by_side_typically = typically { $range }

## app: views: compare: destination

append_form_title = Append to a Delta table
append_form_check = Check the append
append_form_table = The Delta table
append_form_table_hint = The folder of the table
append_form_no_table = Spark gives no table that could be appended. The Overview says why.
append_form_fits = Spark's columns have the names and types of the table.
append_form_from_source = These rules were read in the source of Delta, and never run.
append_form_fix = Make the rows fit…

## app: views: contents

contents_title = Guess first
contents_hint = Spark's answer to this call shows once you have guessed.
contents_in_job_file = in job.py

## app: views: crash

window_crashed = dryread has to close

## app: views: encoding preview

decoding_looking = Looking for them…
decoding_unreadable = { $name } cannot be read: { $fault }
decoding_no_lines = There are none.
decoding_bytes_of_line = Bytes of line { NUMBER($line) }
decoding_go_to_line = Go to this line
decoding_of_spark = what Spark gets
decoding_detected = detected
decoding_use = use this
decoding_detect_again = Detect again
decoding_use_for_guessed = Use it for { COUNT($files, "guessed file") } too
decoding_try_another = Try another encoding
decoding_for_simplified_chinese = Chinese, simplified
decoding_for_traditional_chinese = Chinese, traditional
decoding_for_japanese = Japanese
decoding_for_korean = Korean
decoding_for_central_european = Central European
decoding_for_cyrillic = Cyrillic
decoding_for_western_european = Western European
decoding_for_greek = Greek
decoding_for_turkish = Turkish
decoding_for_hebrew = Hebrew
decoding_for_arabic = Arabic
decoding_for_thai = Thai
decoding_for_western_mac = Western European, old Mac
decoding_for_central_dos = Central European, DOS
decoding_for_cyrillic_dos = Cyrillic, DOS
decoding_for_all_languages = all languages
decoding_for_western_dos = Western European, DOS
decoding_only_ascii = It holds only ASCII, which all common encodings read alike.
decoding_only_ascii_so_far = It holds only ASCII so far, which all common encodings read alike.
decoding_lines_that_differ = { $name }: the first lines that differ
decoding_lines_beyond_ascii = { $name }: the first lines that are not ASCII

## app: views: encodings

encodings_view_encoding = Encoding
encodings_view_files = Files
encodings_view_known_from = Known from
encodings_view_garbled = Lines garbled
encodings_view_reading = Reading the files…
encodings_view_empty = The encodings of text files are compared with Spark's here.
encodings_view_hint = Spark replaces what it cannot decode, and raises no error.
encodings_view_so_far = what is read so far
window_change_call = Change the read call

## app: views: file details

file_details_rows_in_file = { COUNT($rows, "row") } in the file
file_details_rows_in_spark = { COUNT($rows, "row") } in Spark
file_details_is_read = Spark reads it

## app: views: files

file_list_filter = Filter
file_list_filter_hint = Name, marker or glob
file_list_sort = Sort
file_list_more_markers = { $marker } +{ NUMBER($more) }
file_list_how_read = See how it was read
file_list_overrule = Overrule a guess…
file_list_reveal = Reveal
file_list_reveal_hint = Show it in the file manager
file_list_read_matches = Read these
file_list_show_rows = Show its rows
file_list_show_lines = Show its lines
file_list_include = Include it in the fixes
file_list_leave_out = Leave it out of the fixes
file_list_copy_path = Copy its path
file_list_no_match = Nothing matches
file_list_matches = { $count ->
        [one] 1 match
       *[other] { NUMBER($count) } matches
    }

## app: views: files: order

file_list_too_many_alternatives = The pattern has too many alternatives
file_list_filter_too_long = This is too long
file_list_by_name = By name
file_list_by_size = By size
file_list_by_rows = By rows
file_list_worst_first = Worst first

## app: views: files: sheets

sheet_row_hidden = hidden
sheet_row_empty = empty
sheet_row_no_table = no table
sheet_row_gives = It gives { COUNT($rows, "row") } of the table
sheet_row_reading = It is being read
sheet_row_not_in_table = It is not part of the table: { $why }

## app: views: fix

fix_dialog_title_table = Get the table as meant
fix_dialog_title_sender = Tell the sender
fix_dialog_copy = Clean copy
fix_dialog_script = Script
fix_dialog_page = Report page
fix_dialog_letter = Letter
fix_dialog_clean_with = The read is clean with { $options }
fix_dialog_apply_options = Apply these options
fix_dialog_open_suggestions = Some suggestions in the Shape view are not taken.
fix_dialog_about_script = A PySpark module that reads the originals on the executors, so it serves data of any size.
fix_dialog_needs_copy = { $finding }, and only the clean copy corrects that.
fix_dialog_copy_code = Copy the code
fix_dialog_about_formats = Parquet is best for Spark, and a workbook for a colleague.
fix_dialog_copy_letter = Copy the letter
fix_dialog_about_page = The verdict and all findings on one page, to send to whoever made the export. It quotes a few rows.
fix_dialog_guesses = This depends on guesses
fix_dialog_writing = Writing and checking
fix_dialog_write = Write
fix_dialog_target = Where to write
fix_dialog_step = Step: { $change }
fix_dialog_open = Open it
fix_dialog_copy_call = Copy this call
fix_dialog_check_copy = Check the copy
fix_dialog_wrote = Wrote { $path }
fix_dialog_about_workbook = { COUNT($rows, "row") } in a new workbook, with these columns. The copy is read back and compared before it gets its name.
fix_dialog_about_folder = { COUNT($rows, "row") } in a new folder, with these columns. The copy is read back and compared before it gets its name.
fix_dialog_copied = Wrote and checked { COUNT($rows, "row") }
fix_dialog_copied_with_call = Wrote and checked { COUNT($rows, "row") }. This call reads them:
fix_dialog_sender_language = The sender's language

## app: views: guesses

guesses_include = Part of the table
guesses_include_yes = Take it
guesses_include_no = Leave it out
guesses_encoding = Encoding
guesses_delimiter = Delimiter
guesses_widths = Fixed widths
guesses_quote = Quote
guesses_escape = A quote inside quotes
guesses_escape_doubled = Doubled
guesses_escape_backslash = After a backslash
guesses_skip = Lines above the table
guesses_header = First row
guesses_header_yes = Names
guesses_header_no = Data
guesses_dates = 01/02/2024
guesses_dates_day_first = 1 February
guesses_dates_month_first = 2 January
guesses_comma = The comma in 1,234
guesses_comma_thousands = Marks thousands
guesses_comma_fraction = Starts the fraction
guesses_for_group = All { $files } with its header
guesses_for_file = This file
guesses_title = How { $file } is meant
guesses_hint = This changes the table as meant, never the file.
guesses_done = Done
guesses_first_rows = Its first rows as meant
guesses_waiting = The files before it are being read.
guesses_not_in_table = It is not part of the table.
window_first_rows = First rows
guesses_found_included = yes
guesses_found_other_format = no, it holds no { $format }
guesses_found_no_quote = none
guesses_found_backslash = after a backslash
guesses_found_doubled = doubled
guesses_found_names = names
guesses_found_data = data
guesses_found = guessed: { $text }
guesses_leave_to_guess = Guess

## app: views: headers

headers_view_reading = Reading the headers…
headers_view_empty = Headers of CSV files and schemas of JSON, Parquet and ORC are compared here.
headers_view_by_position = Spark fills its columns by position. Files with equal headers share a row; a number is the column's position in the file.
headers_view_by_name = Spark matches these columns by name. Files with equal schemas share a row; a number is the column's position in the file.
headers_view_positions = Positions
headers_view_types = Types
headers_view_only_differences = Only differences
headers_view_all_agree = All files agree on every column.
headers_view_landings = { $name }: where each column lands
headers_view_rows = Rows
headers_view_likely_rename = likely a rename
headers_view_type_as_meant = Type as meant
headers_view_type = Type

## app: views: landing

landing_picture_name = Where each column lands
landing_picture_in_file = In the file
landing_picture_in_spark = In Spark
landing_picture_stays_null = stays null
landing_picture_dropped = dropped
landing_picture_no_columns = Spark has no columns

## app: views: language

language_of_system = Follow the system
language_command = Language: { $name }
language_command_of_system = Language: follow the system

## app: views: lines

lines_view_no_text_hint = This view shows text files and sheets. JSON and Parquet name their own columns.
lines_view_not_read_hint = It is left out, or it is no delimited text and no sheet.
lines_view_reading = Reading its lines…
lines_view_leave_out = { $is_sheet ->
        [true] Leave this sheet out
       *[false] Leave this file out
    }
lines_view_take = { $is_sheet ->
        [true] Take this sheet
       *[false] Take this file
    }
lines_view_other_guesses = Other guesses…
lines_view_line = Line
lines_view_taken_for = Taken for
lines_view_name = Lines
lines_view_role_title = title
lines_view_role_header = header
lines_view_role_data = data
lines_view_role_total = total
lines_view_role_total_kept = total, still a row
lines_view_role_note = note
lines_view_role_labels_kept = labels, still a row
lines_view_role_note_kept = note, still a row
lines_view_role_passed_over = passed over
lines_view_role_other_table = other table
lines_view_role_more = any more data

## app: views: lines: mending

mending_take = Take it into the table
mending_here_and_later = { $is_sheet ->
        [true] In this sheet and later ones like it
       *[false] In this file and later ones like it
    }
mending_only_here = { $is_sheet ->
        [true] Only in this sheet
       *[false] Only in this file
    }
mending_other_lines = Here { COUNT($lines, "other line") } with the words “{ $words }” would change too, unless you choose only this { $is_sheet ->
        [true] sheet
       *[false] file
    }
mending_line_ends_title = Line { NUMBER($line) } is the end of the title
mending_line_is_header = Line { NUMBER($line) } is the header
mending_line_in_header = Line { NUMBER($line) } is a part of the header
mending_line_is_data = Line { NUMBER($line) } is data
mending_line_is_no_row = Line { NUMBER($line) } is no row
mending_all_alike = In all { $files } like it, and later ones
mending_where = { $wish }. Where?
mending_forget = Forget what I said
mending_hint = Is a line taken for the wrong thing? Click it.
mending_should_be = Line { NUMBER($line) }: { $role }. It should be
mending_end_of_title = The end of the title
mending_header = The header
mending_part_of_header = A part of the header
mending_data = Data
mending_no_row = A total or a note, and no row

## app: views: lines: ruler

ruler_hint = Click between two characters to start a column there, or on a line to take it away.
ruler_widths = The columns have the widths { $widths }
ruler_widths_in_bytes = The columns have the widths { $widths } bytes
ruler_cut = Cut after place { $place }

## app: views: notices

notice_empty_folder = This folder is empty
notice_empty_folder_hint = Files show here as soon as they are put into it.
notice_open_another = Open another folder…
notice_not_checked = Not checked
notice_nothing_to_read = Nothing to read here
notice_watched = { $problem }. It is watched, and shows as soon as it can be read.
notice_watched_and_fails = { $problem }, so Spark fails with { $condition }. It is watched, and shows as soon as it can be read.

## app: views: options

options_panel_api = Read with
options_panel_close = Close the options
options_panel_schema = Schema
options_panel_upload_heading = Where Spark reads it
options_panel_upload_hint = here, or s3a://bucket/exports
options_panel_settings = Spark settings
options_panel_show_more = Show { NUMBER($hidden) } more options
options_panel_others = Other options
options_panel_remove = Remove { $key }
options_panel_add = Add, as in { $hint }
options_panel_pair_hint = name=value

## app: views: overview

overview_rows_in_sheets = { COUNT($rows, "row") } in { $sources }
overview_apply_options = Apply the options
overview_with_steps = Spark reads the files as they are. With your steps, the table has { COUNT($rows, "row") }.
overview_write_table = Write the table…
overview_first_rows = The first rows, with { COUNT($columns, "column") }
overview_next = Next
overview_ready = You can upload this folder, and read it with the call at the top.
overview_copy_call = Copy the read call
overview_explore = Explore the table
overview_compare = Compare with earlier files
overview_upload = Get the upload commands
overview_whole_read = the whole read

## app: views: overview: balance

balance_bar_waiting = The rows are compared when every file is read.
balance_bar_intact = intact
balance_bar_incomplete = incomplete
balance_bar_damaged = damaged
balance_bar_invented = invented
balance_bar_lost = lost

## app: views: overview: finding

overview_why = Why
overview_line = line
overview_show_in_table = Show in the table
overview_compare_totals = Compare the totals

## app: views: path field

path_no_dialog = No dialog here
path_browse = Browse…
path_new_hint = A path that does not exist yet
path_no_dialog_advice = This system offers no dialog for files. Type a path, or install xdg-desktop-portal or zenity

## app: views: plan

plan_view_no_plan = Spark does not get as far as a plan.
plan_view_no_bytes = Spark has no bytes to read.
plan_view_files = Files, cut into splits
plan_view_partitions = Splits, packed into partitions
plan_view_legend = Each bar is a split, and its colour stands for its file. Stripes mean that it gives no rows.
plan_view_tasks = Tasks on { COUNT($cores, "core") }, by bytes read
plan_view_what_if = What if
plan_view_compare = Compare with { $api }
plan_view_with_other = With { $api }: { $headline }
plan_view_coalesce_to = Coalesce to
plan_view_coalesced = After coalesce({ $wanted }): { COUNT($partitions, "partition") }
plan_view_coalesce_rule = coalesce joins neighbours whatever their size, and never adds partitions. On HDFS it groups them by host.
plan_view_listing = Listing the files again…
plan_view_close_split = Close the split
plan_view_starts_with_file = It starts where the file does.
plan_view_previous_boundary = Previous boundary
plan_view_next_boundary = Next boundary
plan_view_show_rows = Show the rows of P{ $partition }

## app: views: plan: advice

plan_advice_set = Set { $setting } to { $value }
plan_advice_long_record = One task reads a single record of { $size } in { $file }. No split size cuts a record; only another lineSep or another export does.
plan_advice_unsplittable = { $file } cannot be split, so one task reads all of it whatever the settings. A clean copy can be.
plan_advice_open_fixes = Open the fixes…
plan_advice_crowded = The tasks hold { $size } each on average, so most of their time goes into starting.
plan_advice_frame_packs = A DataFrame packs small files together.
plan_advice_use_text = Use spark.read.text
plan_advice_idle_cores = Some cores get no task.

## app: views: plan: boundary

boundary_picture_name = Bytes at the boundary: { $bytes }
boundary_picture_read_by = read by P{ $partition }
boundary_picture_at = boundary, at byte { NUMBER($at) }
boundary_picture_to_the_left = ← boundary, at byte { NUMBER($at) }, { COUNT($distance, "byte") } to the left

## app: views: plan: lanes

lanes_zoom_in = Zoom in (Ctrl+wheel; drag to pan)
lanes_zoom_out = Zoom out
lanes_range = { $from } to { $to }

## app: views: plan: pictures

plan_picture_unsplittable = { $codec } cannot be split
plan_picture_read_whole = read whole
plan_picture_long_record = one record of { $size }
plan_picture_split = { $file }, bytes { NUMBER($start) } to { NUMBER($end) }, in partition { $partition }
plan_picture_split_with_rows = { $file }, bytes { NUMBER($start) } to { NUMBER($end) } ({ COUNT($rows, "row") }), in partition { $partition }
plan_picture_partition = Partition { $partition }: { $size } in { COUNT($splits, "split") }
plan_picture_reads_on = reads on to finish its record →
plan_picture_no_rows = emits nothing
plan_picture_core = core { $number }
plan_picture_tasks = { COUNT($count, "task") }
plan_picture_new_partition = new P{ $lane }

## app: views: plan: settings

plan_settings_cores = Cores
plan_settings_value = { $name } value
plan_settings_cores_of_job = This plan is for the { COUNT($cores, "core") } of the spark-submit line in Cluster.
plan_settings_cores_of_computer = This plan is for the { COUNT($cores, "core") } of this computer. Set those of your cluster above, or name its executors in Cluster.
plan_settings_cores_as_set = This plan is for the { COUNT($cores, "core") } that you have set.
plan_settings_use_cluster_cores = Use the cluster's { COUNT($cores, "core") }

## app: views: questions

questions_view_which_table = Which table do you want? Until you pick one, you see the largest
questions_view_one_table = They are one table
questions_view_used_for_now = { $outcome }. The table has this for now

## app: views: remedies

remedy_button_script = Write a script…
remedy_button_copy = Write a clean copy…
remedy_button_letter = Write to the sender…
remedy_button_call = Edit the read call…
remedy_button_plan = Show the plan
remedy_button_compare = Open Compare
remedy_button_guess = Correct a guess…
remedy_button_numbers_are_names = The numbers are names
remedy_button_reveal = Show in the file manager
remedy_button_take = Take { $name }
remedy_button_leave_out = Leave out { $name }

## app: views: remote

connect_hint = dryread only reads there. It lists the folder, and fetches up to 1 GiB before it asks again.
connect_question = Connect to { $stores }?
connect_button = Connect
connect_without_keys = Connect without keys
connect_failed = The store cannot be read
connect_again = Try again
connect_again_with_keys = Try with keys
connect_again_without_keys = Try without keys
connect_only_heads = Only the start of each file was read
connect_over_limit = Reading stopped at the limit of { $size }
connect_cost = A full check fetches { $size }. Your provider may charge for that.
connect_read_all = Read all { $size }
connect_views_without = Headers, Encodings and Plan work without it.

## app: views: shape

shape_view_take_all = Take all suggestions
shape_view_see_suggestions = See them in Shape
shape_view_no_table = There is no table to shape
shape_view_reading = Reading the rows…
shape_view_title = { COUNT($rows, "row") } of { COUNT($columns, "column") } from { $sources }
shape_view_save_table = Save the table…
shape_view_recipe = Save or open a recipe
shape_view_hint = Click the name of a column to rename, merge, type, trim or leave it out.
shape_view_sums = Sums: { $sums }
shape_view_rows = Shaped rows
shape_view_misfits = Some values are not as the steps say, so no fix can be made
shape_view_overlap = { $file } has { COUNT($rows, "row") } of { $other }. Each sum counts such rows twice

## app: views: shape: columns

column_form_text = Text (string)
column_form_int = Whole number (int)
column_form_bigint = Long whole number (bigint)
column_form_decimal = Amount with two places (decimal)
column_form_double = Any number (double)
column_form_boolean = Yes or no (boolean)
column_form_date = Date
column_form_timestamp = Date and time (timestamp)
column_form_steps = Steps
column_form_name = Column name
column_form_name_hint = Name
column_form_name_taken = There is a column { $new } already. Merge the two, or choose another name
column_form_type_as_found = Type as found
column_form_merge = Merge into
column_form_trim = Trim
column_form_leave_out = Leave out
column_form_date_pattern = Date pattern
column_form_date_pattern_hint = Dates: dd.MM.yyyy
column_form_bad_date_pattern = { $text } is no date pattern such as dd.MM.yyyy HH:mm
column_form_number_pattern = Number pattern
column_form_number_pattern_hint = Numbers: 1.234,56
column_form_bad_number_pattern = { $text } is no clear example such as 1.234,56
column_form_null_words = Words for null
column_form_null_words_hint = Null: -, unknown
column_form_clear = Clear its steps
column_form_done = Done

## app: views: shape: file

recipe_bar_open = Open
recipe_bar_save = Save
recipe_bar_file = The recipe's file
recipe_bar_saved = Saved. The command line takes it with --recipe { $path }
recipe_bar_opened = Opened
recipe_bar_not_saved = Nothing is saved yet. You can also type another name.
recipe_bar_keep_both = Save, and keep its other steps
recipe_bar_replace = Replace it
recipe_bar_do_not_save = Do not save

## app: views: shape: stated

step_form_add = Add a step
step_form_change = Change step { $number }
step_form_move_up = Move step { $number } up
step_form_take = Take this step
step_form_item_hint = Type one, then press Enter
step_form_choose_column = Choose a column

## app: views: shape: steps

shape_steps_suggestions = Suggestions
shape_steps_title = Steps, in their order
shape_steps_column = The column { $column }
shape_steps_filter = Keep some rows
shape_steps_empty = None yet. Steps never change your files.
shape_steps_trying = All rows are being tried…
shape_steps_offers = Offers, if you want them
shape_steps_add_source = Add a column with each row's file
shape_steps_remove_source = Remove the column with each row's file
shape_steps_remove = Remove step { $number }

## app: views: status bar

status_bar_stopped = Stopped before all was read, and not watching
status_bar_resume = Resume
status_bar_refresh = Refresh
status_bar_unwatch = Stop watching
status_bar_watch = Watch
status_bar_reading = Reading
status_bar_commands = Ctrl+K for commands
status_bar_unwatched = Not watching the store
status_bar_every_minute = Looking for changes every minute
status_bar_every_second = Looking for changes every second ({ $why })
status_bar_watching = Watching
status_bar_summary = { $manner } · { COUNT($files, "file") }, { $size }

## app: views: table

table_view_text_column = text
table_view_inspector_hint = Select a cell to see all of it, and to sum up, sort or filter its column.
table_view_no_lines = No lines to show
table_view_no_lines_hint = Select a text file in the list.
table_view_no_meant_table = No table as meant
table_view_spark_fails = Spark returns no rows
table_view_spark_fails_hint = It fails with the error above. The table as meant shows what the files hold.
table_view_finding_columns = Finding the columns…
table_view_finding_columns_hint = Spark reads the files once for that, and so does dryread.
table_view_not_known = Not known
table_view_not_known_hint = dryread does not know what Spark does with a part of this call.

## app: views: table: cells

selected_row = { $file } line { NUMBER($line) }
selected_cell = { $file } line { NUMBER($line) }, { $column }: { $value }
selected_cell_damaged = { $file } line { NUMBER($line) }, { $column }: { $value } in Spark, { $meant } in your file

## app: views: table: clipboard

clipboard_too_much = At most { COUNT($rows, "row") } and { $size } can be copied. Export… writes more

## app: views: table: export

export_bar_save_workbook = Save as a workbook
export_bar_save_csv = Save as CSV
export_bar_target = Where to export
export_bar_pivot = Pivot: { $summary }
export_bar_saved = Saved { COUNT($rows, "row") } to { $path }
export_bar_sort_is_cut = a sort lists only the first { COUNT($rows, "row") }; take it away to save all rows
export_bar_only_where = Only the rows where { $filter }
export_bar_only_containing = Only the rows that contain “{ $text }”
export_bar_only_damaged = Only the rows that Spark damages
export_bar_only_of_file = Only the rows of { $file }
export_bar_only_of_partition = Only the rows of partition { $partition }

## app: views: table: facts

column_facts_about = about { NUMBER($count) }
column_facts_rows = Rows
column_facts_empty = Empty text
column_facts_not_numbers = Not numbers
column_facts_sum = Sum
column_facts_sum_as_meant = Sum as meant
column_facts_top_values = Top values
column_facts_show_only = Show only these rows: { $name }

## app: views: table: filters

filter_form_keep = { $filters ->
        [one] Keep it as a step
       *[other] Keep them as steps
    }
filter_form_order = { $is_descending ->
        [true] { $column }: largest first
       *[false] { $column }: smallest first
    }
filter_form_no_number = “{ $end }” is not clear. Type a number such as 1234.5.
filter_form_no_date = “{ $end }” is not clear. Type a date such as 2025-03-31.
filter_form_keep_hint = The other rows then leave the table as meant, also in next month's files
filter_form_hidden_columns = { COUNT($count, "hidden column") }
filter_form_only_these = Only these
filter_form_all_but_these = All but these
filter_form_choose_values = Choose values
filter_form_contains = Contains
filter_form_at_least = At least
filter_form_at_most = At most

## app: views: table: inspector

inspector_largest_first = Largest first
inspector_smallest_first = Smallest first
inspector_group = Group by it
inspector_rows_found = In the rows found
inspector_whole_column = In the whole column
inspector_not_all_known = Not all rows are known yet.
inspector_null = This cell is null.
inspector_empty = This cell is empty text, not null.

## app: views: table: menus

table_menu_only_value = Only rows with this value
table_menu_without_value = Leave out rows with this value
table_menu_only_file = Only rows of this file
table_menu_show_line = Show this line in its file
table_menu_largest_first = Sort: largest first
table_menu_smallest_first = Sort: smallest first
table_menu_only_null = Only rows where it is null
table_menu_only_not_null = Only rows where it is not null
table_menu_summary = Summary and more filters
table_menu_group = Group by this column
table_menu_unpin = Unpin this column
table_menu_pin = Pin this column
table_menu_show = Show this column
table_menu_hide = Hide this column

## app: views: table: pivot

pivot_pane_compare = Compare with Spark's figures
pivot_pane_mark_differences = Mark where Spark's figures differ
pivot_pane_name = Pivot
pivot_pane_show_rows = Show its rows
pivot_pane_hint = Double-click a figure for its rows; click a title to sort.
pivot_pane_charted = of { $measure }

## app: views: table: pivot: chart

pivot_chart_none = No chart
pivot_chart_bars = Bars
pivot_chart_lines = Lines
pivot_chart_title = Chart: { $measure }
pivot_chart_cut = The chart has the first { COUNT($places, "place") } and { COUNT($colours, "colour") }.

## app: views: table: pivot: fields

pivot_fields_rows = Rows by
pivot_fields_columns = Columns by
pivot_fields_figures = Figures
pivot_fields_swap = Swap
pivot_fields_hint = Choose a field under Rows by, such as the branch, and one under Columns by, such as the month.

## app: views: table: pivot: sheet

pivot_sheet_total = Total
pivot_sheet_groups = { $measures } in { COUNT($groups, "group") }
pivot_sheet_over_all = over all: { $totals }
pivot_sheet_same_in_spark = Spark has the same figures
pivot_sheet_empty_text = (empty text)
pivot_sheet_no_figure = none
pivot_sheet_beside_spark = Spark: { $twin } | { $own }
pivot_sheet_in_spark = { $name } in Spark

## app: views: table: profile

column_list_column = Column
column_list_type = Type
column_list_null = Null
column_list_distinct = Distinct
column_list_histogram = Histogram
column_list_smallest = Smallest
column_list_largest = Largest
column_list_find = Find a column
column_list_hint = Select a column to go to it, pin it or hide it.
column_list_unpin = Unpin
column_list_pin = Pin
column_list_show = Show
column_list_hide = Hide
column_list_go_to = Go to it
column_list_name = Columns
column_list_pinned = pinned
column_list_hidden = hidden

## app: views: table: rows

table_rows_copy = Copy
table_rows_counting = Counting…
table_rows_reading_up_to = Reading up to these rows: { $size } so far
table_rows_only_path = Only { $path }
table_rows_only_partition = Only partition { $partition }
table_rows_all_files = All files
table_rows_copied = Copied { $size }

## app: views: table: search

row_search_stopped = Stopped after { COUNT($rows, "row") }
row_search_sorting = Sorting…
row_search_so_far = { COUNT($rows, "row") } found so far
row_search_no_match = No row matches
row_search_first = The first { NUMBER($rows) } of { COUNT($matches, "row") }
row_search_sorted = { COUNT($rows, "row") }, sorted
row_search_found = { COUNT($rows, "row") } found

## app: views: table: toolbar

table_toolbar_export = Export…
table_toolbar_rows = Rows
table_toolbar_columns = Columns
table_toolbar_pivot = Pivot
table_toolbar_as_spark = As Spark reads it
table_toolbar_as_meant = As meant
table_toolbar_raw_lines = Raw lines
table_toolbar_only_damaged = Only damaged rows
table_toolbar_find = Find
table_toolbar_go_to_row = Go to row
table_toolbar_inspect = Inspect
table_toolbar_partition = Partition
table_toolbar_partition_hint = Only one partition, from 0 to { $last }

## app: views: top bar

top_bar_fix = Fix…
top_bar_options = Options
top_bar_paths = { COUNT($count, "path") }
top_bar_light = Switch to light
top_bar_dark = Switch to dark
top_bar_call = Read call: { $code }
top_bar_call_hint = Click to edit or copy the call, or to paste your own (Ctrl+L)

## app: views: welcome

welcome_path_field = Path to open
welcome_completion_key = right arrow
welcome_pitch = See how Apache Spark will read a folder before you upload it: which files it skips, where each column goes, which values are damaged, and how the work is split.
welcome_drop_here = or drop a folder here
welcome_new_here = New here?
welcome_recent = Recent
welcome_privacy = Your files are only read, and nothing leaves this machine.
welcome_drop_to_open = Drop to open
welcome_path_hint = Type a path or a glob, and press Enter
welcome_try_sample = Try { $sample }

## app: views: workbooks

workbooks_view_write_copy = Write a copy…
workbooks_view_headline = Spark does not read workbooks; write a copy that it does

## cli

cli_cannot_write_output = cannot write the output: { $error }
cli_cannot_unpack_sample = cannot unpack the sample: { $error }
cli_no_window = cannot open a window: { $why }. Give a folder for a report, or see --help
cli_report_for_window = cannot open a window: { $why }. Here is a report in its place
cli_idle_override = --override { $rule } matches no file

## cli: arguments

cli_expected_limit = expected a number, or `all`
help_command_check = Compare what Spark gets with what the files hold, and say what is wrong
help_html = Also write the report as one page of HTML, to a file that does not exist yet
help_letter = Also write a letter that tells the sender what to change, to a file that does not exist yet
help_junit = Also write the findings as JUnit XML, to a file that does not exist yet
help_against = Earlier, good drops: expect what a recipe learnt from them would, and find the rows that they have already
help_fail_on = The least severity that gives exit status 1
help_command_fix = Write a PySpark script that reads the table as meant, or a clean copy of it
help_paths = Folders, files or Hadoop globs
help_copy_format = The format of the copy
help_command_init = Write a recipe with the read call, every suggestion, and what to expect of the next drop
help_output = A file that does not exist yet. A name such as orders.odcs.yaml makes it an Open Data Contract Standard file
help_accept = Accept the findings that these files have, as when you always upload the clean copy
help_command_explain = What a rule means and what to do about it; with no rule, the list of all
help_command_predict = The table as Spark reads it, with its files, columns and partitions
help_predict_limit = How many rows to print: a number, or `all`
help_plan_only = Stop at the plan, and read no rows
help_command_table = The table as its files' author meant it
help_table_limit = How many rows to print: a number, or `all` [default: 20]
help_stream_format = Stream the rows to standard output in this format; all of them, unless there is a --limit
help_command_tables = The tables that the files hold, each with the name that --table takes
help_command_files = Every entry under the paths, whether Spark reads it, and why not
help_command_headers = The headers of all files, and where each column lands in Spark
help_command_encodings = Each file's encoding, beside what Spark takes it for
help_command_cluster = Where a job's paths point on a cluster, and what spark-submit ships
help_command_completions = Print the script that completes dryread's commands in a shell
help_command_manual = Write the man pages to a folder
help_script = Write a Python module with read(spark) to this new file
help_copy = Write the table as meant to this new folder, or with --format xlsx to this new file
help_paths_as_for_spark = Folders, files or Hadoop globs, as Spark would be given them
help_json = Print JSON
help_paths_to_open = Folders, files or Hadoop globs to open
help_demo = Open the messy sample folder that comes with dryread
help_view = The view to start in
help_window_against = Earlier, good drops to compare with
help_spark = The Spark version: 3.5, 4.0, 4.1, 4.2 or 4.3. Plain 4 is 4.3 [default: 4]
help_call = Your own spark.read or sc.textFile call, in PySpark or Scala. It is parsed, never run. A PATH stands in for its path, and the other flags win over it
help_api = csv, json, text, parquet, orc, avro, xml, delta, binaryFile, textFile, wholeTextFiles, sequenceFile or newAPIHadoopFile [default: the files' own format]
help_option = A read option, by Spark's own name. With no option and no --api, CSV files with headers get header=true
help_conf = A Spark setting, such as spark.sql.files.maxPartitionBytes=64m
help_schema = A schema, such as 'id INT, name STRING'
help_cores = Spark's default parallelism [default: this machine's cores]
help_min_partitions = The minPartitions of an RDD
help_upload_to = Where the folder will be when Spark reads it, such as hdfs:///data. Nothing connects there
help_append_to = The folder of a Delta table: say whether the rows can be appended to it, and give both fixes its names and types
help_suggested = Take every suggestion: drop totals, merge renamed columns, and so on. `dryread check` lists them
help_take = Take the suggestions or offers of one kind, such as totals or unpivot. It can be repeated
help_table = Which of several tables to read. `dryread tables` lists them. Repeat it to say that two are one
help_recipe = A recipe, as `dryread init` writes it, or an Open Data Contract Standard file. The other flags and a PATH win over its call
help_override = Overrule a guess about some files, such as '*_cn.csv:encoding=gbk'. The keys are encoding, delimiter, widths, quote, escape, header, skip, dates, decimal and include
help_anonymous = Read S3 without keys, as for a public bucket
help_max_bytes = The most to fetch, such as 5g. More than 1 GiB needs this flag. Files beyond it are reported as not checked
help_cluster_folders = The same as --path
help_submit = A spark-submit line. It is parsed, never run; the flags below win over it
help_job_path = A path that the job reads, as its code has it
help_master = local, yarn, kubernetes, standalone, or a master's URL [default: local]
help_deploy_mode = Where the driver runs [default: client]
help_default_fs = Hadoop's fs.defaultFS [default: hdfs:/// on YARN, else file:///]
help_executors = How many executors there are [default: 2]
help_files = Files to ship, with commas between, each perhaps with #alias
help_jars = Jars to ship
help_archives = Archives to ship and unpack
help_cluster_upload_to = Where the upload commands put local data, such as s3a://bucket/exports. Nothing connects there
help_format_arrow = Arrow's IPC stream
help_format_xlsx = One workbook, for a spreadsheet

## cli: check

cli_check_taken = taken
cli_check_offer = offer
cli_check_suggestion = suggestion
cli_check_unknown_rule = there is no rule { $name }; `dryread explain` lists them
cli_check_balance_and_damage = { $balance }, of which { NUMBER($rows) } damaged
cli_check_fix_hint = `dryread fix` with --script FILE or --copy DIR gives the table as meant
cli_check_suggested_hint = --suggested takes the suggestions too
cli_check_question = question
cli_check_used_for_now = used for now
cli_check_why = why
cli_check_effect = effect
cli_check_fix = fix
cli_check_line = line { $line }
cli_check_absent = ({ $what })
cli_explain_fix = Fix

## cli: cluster

cli_cluster_nothing_given = give --submit, a --path that the job reads, or files to ship; see dryread cluster --help
cli_cluster_storage_unseen = Shared storage was not looked at.
cli_cluster_points_to = { $path } points to { $target }
cli_cluster_points_nowhere = { $path } points to nowhere
cli_cluster_who_sees = The driver sees it: { $driver }. The executors: { $executors }.
cli_cluster_sent = { $each } are sent, { $all } to { COUNT($executors, "executor") }

## cli: encodings

cli_encodings_known_from = known from
cli_encodings_lines_garbled = lines garbled
cli_encodings_read_as = as { $encoding }
cli_encodings_spark_gets = Spark gets

## cli: files

cli_title_path = path
cli_title_status = status
cli_title_size = size
cli_title_encoding = encoding
cli_title_rows_in_file = rows in file
cli_title_rows_in_spark = rows in Spark

## cli: fix

cli_fix_wrote_script = Wrote { $target }: its read(spark) returns the { COUNT($rows, "row") } as meant
cli_fix_wrote_copy = Wrote { COUNT($rows, "row") } to { COUNT($files, "file") } in { $target }, and checked them
cli_fix_copying = Copying and checking · { $size } read
cli_fix_read_with = Read them with { $call }
cli_fix_left_out = left out
cli_fix_step = step
cli_fix_guess = guess
cli_fix_doubt = doubt
cli_fix_open_suggestions = `dryread check` lists the suggestions, and --suggested takes them all
cli_fix_originals_are_clean = the read of the originals is clean too with { $options }

## cli: headers

cli_headers_legend = Files with equal headers share a row. A number is the position of that column in the file.
cli_title_files = files
cli_title_rows = rows
cli_headers_type_as_meant = type as meant
cli_headers_type = type

## cli: help

help_about = A dry run of spark.read: see what Apache Spark will make of a folder, before uploading it and without Java
help_long_about = A dry run of spark.read: see what Apache Spark will make of a folder, before uploading it and without Java.{"\u000A"}{"\u000A"}With no command, opens the window.
help_lang = The language [default: the system's on a terminal; English for a pipe, a file or --json]
help_letter_lang = The language of the letter [default: that of the command]
help_heading_remote = S3 and HDFS
help_heading_usage = Usage
help_heading_commands = Commands
help_heading_arguments = Arguments
help_heading_options = Options
help_command_help = Print this message or the help of the given subcommand(s)
help_help = Print help
help_version = Print version
help_default = [default: { $value }]
help_possible_values = [possible values: { $values }]
usage_similar = Did you mean { $similar }?
usage_see_help = For more information, try `{ $command } --help`.
usage_unknown_argument = unexpected argument '{ $argument }' found
usage_unknown_command = unrecognized subcommand '{ $command }'
usage_missing_argument = the following required arguments were not provided: { $argument }
usage_needless_value = unexpected value '{ $value }' for '{ $argument }' found
usage_repeated = the argument '{ $argument }' cannot be used multiple times
usage_conflict = the argument '{ $argument }' cannot be used with '{ $others }'
usage_missing_value = a value is required for '{ $argument }' but none was supplied
usage_invalid_value = invalid value '{ $value }' for '{ $argument }': { $why }
usage_expected_one_of = expected one of { $values }
usage_expected_number = expected a whole number within the allowed range
help_usage_options = OPTIONS
help_usage_command = COMMAND
usage_no_command_or_path = there is no command or path '{ $command }'.

## cli: init

cli_init_nothing_to_learn = nothing can be learnt from these files: { $fault }
cli_init_in_these_files = in these files
cli_init_next_drop_fails = The next drop will fail for the same reasons. If you always read it through `dryread fix`, run init with --accept.
cli_init_check_next_drop = Check the next drop with: dryread check PATH --recipe { $recipe }
cli_init_wrote = Wrote { $target } with { COUNT($suggestions, "suggestion") }, and this read call:
cli_init_expects = From { COUNT($files, "file") } it expects { COUNT($columns, "column") }, { $rows } rows in a file, and no key
cli_init_expects_key = From { COUNT($files, "file") } it expects { COUNT($columns, "column") }, { $rows } rows in a file, and the key { $key }

## cli: predict

cli_predict_no_table = No table
cli_predict_unknown = dryread cannot tell what Spark makes of this
cli_predict_columns_come_from = The columns come from { $file }
cli_title_partition = partition
cli_title_splits = splits
cli_predict_more_partitions = … and { NUMBER($more) } more; --json lists them
cli_predict_title = { COUNT($rows, "row") } of { COUNT($columns, "column") } from { COUNT($files, "file") }, in { COUNT($partitions, "partition") }
cli_predict_plan_title = { COUNT($columns, "column") } from { COUNT($files, "file") }, in { COUNT($partitions, "partition") }

## cli: read

cli_read_recipe_without_paths = { $recipe } has no paths under [read], so give a PATH
cli_read_expected_pair = expected KEY=VALUE
cli_read_expected_size = expected a whole number of bytes, or a size such as 500m or 5g

## cli: rows

cli_rows_more = … and { NUMBER($more) } more; --limit all prints them

## cli: table

cli_table_unused_step = nothing matches { $step } of the recipe
cli_table_title = As meant: { COUNT($rows, "row") } of { COUNT($columns, "column") } from { $sources }

## cli: tables

cli_title_table = table
cli_title_columns = columns

## cluster: correction

correction_read_in_place = In the job, read { $path } in place of { $typed }
correction_credential = Put the credential back where the line says { $hidden }
correction_variables = Shell variables are quoted in the line; unquote those that the shell should fill in
correction_left_out = { $path } is left out of the line, as it is not there
correction_arrives_as = { $path } arrives as { $name }
correction_rename = Rename { $path }, which HDFS refuses, and ask again for the upload commands
correction_upload_many = Upload the { COUNT($count, "file") } of { $pattern } to { $target }, or give their folder as the path

## cluster: credentials

credential_private_key = a private key
credential_aws_key = an AWS access key
credential_token = an access token
credential_password_in_url = a password in a URL
credential_password = a password or key

## cluster: places

place_sight_yes = yes
place_sight_no = no
place_sight_if_there = if it is there
place_tilde = Spark does not expand ~, and looks for a folder of that name
place_colon_in_match = Hadoop fails on the colon in { $name } when it follows the pattern
place_colon_on_hdfs = HDFS takes no colon in a name
place_drive = On Linux, Spark takes the drive { $drive }: for a scheme that it does not know
place_no_slash = Spark takes { $scheme }: for a scheme, and the path after a scheme must start with /
place_file_with_host = Two slashes make { $host } a host, and Spark fails with Wrong FS. A local path starts with file:///
place_own_disk = file: means the disk of whichever machine opens the path
place_unknown_scheme = Spark has no file system for the scheme { $scheme }
place_no_name_node = { $is_assumed ->
        [true] It names no name node, and fs.defaultFS is taken to be { $system }, which names none either
       *[false] It names no name node, and fs.defaultFS is { $system }, which names none either
    }
place_default_hdfs = It lies on the HDFS that fs.defaultFS names
place_hdfs = It lies on HDFS. After two slashes, { $host } is the name node and no folder
place_no_bucket = It names no bucket; write { $scheme }://BUCKET/path
place_vendor_s3 = It lies on S3. Some vendors' Spark takes { $scheme }://, but Apache's needs s3a://
place_shared = Every machine reaches the same storage, given the connector and the right to read
place_no_scheme = { $is_assumed ->
        [true] With no scheme, fs.defaultFS decides, which is taken to be { $system } here
       *[false] With no scheme, fs.defaultFS decides, which is { $system } here
    }
place_from_working_folder = The driver makes it absolute from its own working folder
place_from_home_folder = A relative path starts at the user's home folder there

## cluster: shipping

shipping_never_arrives = { $path } never arrives
shipping_not_sent = { $typed } is not sent; every machine must have { $path }
shipping_named_like_credential = { $path } is named like a credential
shipping_holds_credential = { $path } holds what looks like { $kind }
shipping_unusable_wheel = { $path } arrives as { $name }, which the executors do not import from
shipping_unpacked = { $path } arrives as { $name }, unpacked into a folder
shipping_on_classpath = { $path } arrives as { $name }, on the classpath
shipping_on_python_path = { $path } arrives as { $name }, on Python's path
shipping_copied_to_classpath = { $path } arrives as { $name }, copied, and on the executors' classpath
shipping_copied = { $path } arrives as { $name }, copied, not unpacked

## cluster: submit

submit_open_quote = a quote in the line is not closed
submit_no_value = { $flag } lacks its value
submit_space_after_comma = A space follows a comma in { $flag }, so Spark takes { $more } for the job itself
submit_tilde = The shell expands ~ only at the start of a word, so not in this { $flag }
submit_flag_after_job = { $flag } stands after the job's file, so it goes to the job and Spark never sees it
submit_bare_pattern = The shell expands { $pattern } after { $flag }, so Spark takes its second file for the job; put it in quotes
submit_flag_twice = { $flag } is given twice, and only the last counts; join the lists with a comma
submit_conf_without_value = A --conf has no = in it
submit_unknown_master = Spark knows no master { $url }; it takes local[N], yarn, k8s://... and spark://...
submit_local_cluster_mode = A local master has no cluster mode
submit_shell_cluster_mode = The shell pyspark has no cluster mode
submit_standalone_python = A standalone cluster cannot run a Python job in cluster mode
submit_unknown_deploy_mode = The deploy mode is client or cluster, not { $mode }
submit_settings_in_file = the settings in { $flag }
submit_mesos = Mesos, which only Spark 3.5 has
submit_unknown_flag = spark-submit has no option { $flag }
submit_misspelled_flag = spark-submit has no option { $flag }; it has { $meant }
submit_master_local = Local

## code

code_problem_at = line { $line }, column { $column }, at “{ $piece }”: { $problem }

## code: read files

code_second_read = this is a second read; paste one at a time
code_read_files_arguments = read_files takes a path in quotes, and then name => value
code_read_files_one_path = read_files takes one path in quotes
code_unknown_format = dryread does not know this format

## code: reader

code_no_read = there is no spark.read or sc.textFile in this code
code_unfinished_call = the call must go on to .csv(...), .load(...) or the like
code_in_branch = dryread runs no code, so it cannot tell whether this line counts
code_late_setting = this setting bears on the read, so put it above the read
code_unknown_method = dryread knows option, options, schema, format, load, csv, json, text, parquet, orc and xml
code_options_arguments = options takes names with their values
code_bad_schema = a schema is a StructType with fields, or text in DDL
code_known_formats = dryread knows the formats csv, json, text, parquet, orc, avro, xml, delta and binaryFile
code_path_is_text = a path is text
code_wholetext = PySpark's text() overrides the wholetext option and Scala's does not; write .format("text").load(...)
code_path_twice = Spark refuses a path here when the option path is set too
code_parquet_list = parquet() fails on a list; spread it, as in *paths
code_stream = dryread knows batch reads only, and cloudFiles
code_cloud_files_format = cloudFiles needs the option cloudFiles.format, such as csv
code_input_format = of Hadoop's input formats, dryread knows TextInputFormat
code_unknown_argument = dryread does not know this argument
code_min_partitions = minPartitions is a whole number
code_no_path = the call names no path
code_not_plain_value = this should be text, a number, or true or false
code_not_pairs = this should be names with their values
code_option_arguments = option takes a name and a value
code_one_argument = { $method } takes one value
code_path_or_argument = this is another path in Scala, and the { $name } in PySpark; put paths in a [list], or name the argument
code_path_or_next_option = this is another path in Scala, and the next option in PySpark; put paths in a [list], or name the argument

## code: signatures

code_keyword_ignored = PySpark's { $method }() has no argument { $keyword } and ignores it in silence
code_keyword_refused = PySpark's { $method }() has no argument { $keyword } and raises a TypeError
code_use_option = use .option("{ $keyword }", ...)
code_write_keyword = write { $name }

## code: tokens

code_too_long = the code is longer than 1 MiB
code_too_deep = this is nested too deep
code_unopened_bracket = nothing opens this bracket
code_curly_quotes = code needs straight quotes
code_unclosed_bracket = this bracket is not closed
code_unclosed_quote = this quote is not closed

## code: values

code_changed_variable = dryread runs no code, so write out what { $name } is in the end
code_computed_value = dryread runs no code, so write this value out
code_value_too_large = this value is too large
code_unset_variable = paste the line that sets { $name } too

## dataset

dataset_sheets = { COUNT($sheets, "sheet") }
dataset_files_and_sheets = { COUNT($files, "file") } and { COUNT($sheets, "sheet") }

## dataset: drops

dataset_earlier_file = the earlier { $file }

## dataset: steps

step_unknown = `{ $kind }` is none of the steps { $names }
step_bad_pattern = `{ $pattern }` is no regular expression; look at its brackets and backslashes
step_written_so = the step { $name } is written like this: { $example }

## dataset: steps: asides

step_totals = Drop the totals rows
step_totals_evidence = { COUNT($rows, "row") } in { $files }, each the sum of other rows, such as { $example }
step_likely_totals = Drop the rows that may be totals
step_likely_totals_evidence = { COUNT($rows, "row") } in { $files }, called a total, but not quite the sum of other rows, such as { $example }
step_unnamed_total_evidence = { COUNT($rows, "row") } in { $files }, the sum of other rows, but named like a row and among them, such as { $example }
step_footers = Drop the footers
step_footers_evidence = { COUNT($rows, "row") } in { $files }, below the last row of data, such as { $example }
step_marked = Drop the lines that you marked
step_marked_evidence = { COUNT($rows, "row") } in { $files }, marked as no data, such as { $example }
step_dashes = Drop the lines of dashes
step_dashes_evidence = { COUNT($rows, "row") } in { $files }, with nothing but dashes, such as { $example }
step_labels = Drop the labels and units
step_labels_evidence = { COUNT($rows, "row") } in { $files }, with words above columns of values, such as { $example }
step_aside_example = “{ $label }” at { $file }:{ $line }
step_asides_effect = the table has { COUNT($rows, "row") } less

## dataset: steps: cells

step_cells_evidence = { COUNT($cells, "cell") } of { $names } in { $files }, such as “{ $example }”
step_stays_text = { $name } stays text
step_becomes_type = { $name } becomes { $kind }

## dataset: steps: copies

step_copies = Leave out exact copies of files
step_copies_evidence = { $copy } has the same rows as { $original }
step_copies_effect = { COUNT($rows, "row") } of { $files } no longer count twice

## dataset: steps: drop rows

step_drop_rows = Drop the rows with some values
step_list_column = The column
step_drop_rows_values = The values to drop

## dataset: steps: duplicates

step_duplicates = Keep equal rows only once
step_duplicates_evidence = line { $again } of { $file } is the same as line { $first }
step_duplicates_asked = you asked for it
step_duplicates_effect = each row that an earlier one equals in all columns is dropped

## dataset: steps: explode

step_explode = Make rows of the items of a list
step_explode_list = The list
step_explode_title = Make a row of each item of { $name }
step_explode_evidence = each value of { $name } is a list
step_explode_effect = the other columns are repeated for each item, so their sums grow

## dataset: steps: file shape

step_too_many_columns = the step { $step } would make more than { $most } columns
step_needs_column = the step { $step } needs the column { $name }

## dataset: steps: fill down

step_fill_down = Fill labels down
step_fill_down_labels = The columns of labels, outermost first
step_fill_down_into = A new column, if headings share theirs with the rows
step_fill_down_title = Fill { $columns } down
step_fill_down_evidence = “{ $label }” at { $file }:{ $line } stands once for the rows below it
step_fill_down_effect_headings = each row gets its { $columns }, and the headings go
step_each_row_gets = each row gets its { $columns }

## dataset: steps: flatten

step_flatten = Make columns of the fields of a struct
step_flatten_structs = The structs
step_flatten_title = Make columns of the fields of { $columns }
step_flatten_evidence = each of its values is an object
step_flatten_effect = the table gets { $columns }

## dataset: steps: header rows

step_header_rows = Join the rows of the header
step_header_rows_evidence = lines { $from } to { $to } of { $file } name the columns together
step_header_rows_effect = the columns are { $columns }

## dataset: steps: index column

step_index_column = Leave out the index of pandas
step_index_column_evidence = { $name } has no name of its own, and only numbers the rows
step_index_column_effect = the table has 1 column less

## dataset: steps: keep rows

step_keep_rows = Keep the rows with some values
step_keep_rows_values = The values to keep

## dataset: steps: merge

step_merge_title = Merge { $other } into { $column }
step_merge_same_values = { $other } in { $files } has the same type and the same values, and no file has both
step_merge_same_corner = { $other } in { $files } has the same type and the first place, which nearly each file names in its own way, and no file has both
step_merge_similar_name = { $other } in { $files } has the same type and a similar name, and no file has both
step_merge_same_form = { $other } in { $files } has the same type and the same place, and values of the same form, and no file has both
step_merge_effect = { $column } gets a value in { COUNT($rows, "more row") }

## dataset: steps: merged cells

step_merged_cells = Give a merged label to all its rows
step_merged_cells_labels = The columns of labels
step_merged_cells_title = Give each merged label to all its rows
step_merged_cells_evidence = { $file } merges cells of { $columns } over several rows
step_merged_cells_effect = no row of those lacks its { $columns }

## dataset: steps: name column

step_name_column = Add columns from the names of the files
step_name_column_pattern = A regular expression for the path, less its endings
step_name_column_into = A new column for each group of it
step_name_column_evidence = { $file } gives { $parts }

## dataset: steps: nested

step_becomes_list = { $name } becomes a list
step_becomes_struct = { $name } becomes a struct
step_nested_evidence = in { $files }, each value of { $names } has one shape

## dataset: steps: overlaps

step_overlaps = Keep the rows that several files have only once
step_overlaps_asked = it was asked for
step_overlaps_asked_effect = no row of one file counts again in another
step_overlaps_evidence = { $file } has { COUNT($rows, "row") } of { $other }
step_overlaps_effect = { COUNT($rows, "row") } or more no longer count twice

## dataset: steps: proposal

step_unknown_kind = `{ $name }` is none of { $kinds }

## dataset: steps: replace

step_replace = Replace values
step_replace_values = The values to replace
step_replace_into = The new value; none for null
step_replace_only_text = the step { $step } takes only text in a file that stores its types

## dataset: steps: shares

step_sum_falls = the sum of { $column } falls from { $from } to { $to }
step_sum_rises = the sum of { $column } rises from { $from } to { $to }

## dataset: steps: spellings

step_spellings = Give values one spelling
step_spellings_values = The spellings to keep
step_spellings_title = Give the values of { $column } one spelling
step_spellings_evidence = it has { $spellings }
step_spellings_effect = each value takes its commonest spelling

## dataset: steps: split

step_split = Split a column
step_split_mark = The mark between its parts
step_split_into = The new columns

## dataset: steps: summaries

step_summaries_title = Leave out { $files }, which sums up the others
step_summaries_evidence = the amounts of { $file } add up to the same as those of all others

## dataset: steps: title column

step_title_column = Add columns from the titles of the files
step_title_column_patterns = Regular expressions for lines of the title
step_title_column_into = A new column for each of their groups
step_title_column_evidence = only the title of { $file } says { $parts }

## dataset: steps: transpose

step_transpose = Swap rows and columns
step_transpose_too_large = the step { $step } takes files of text with at most { $most } rows

## dataset: steps: unpivot

step_unpivot = Turn columns into rows
step_unpivot_kept = The columns that stay
step_unpivot_totals = Columns of totals to leave out
step_unpivot_into = The new columns for the name and the value
step_unpivot_title = Turn { COUNT($count, "column") } into rows
step_unpivot_periods = { $columns } are periods
step_unpivot_one_kind = { $columns } hold values of one kind
step_unpivot_effect = the table gets the columns { $name } and { $value }
step_unpivot_effect_total = the table gets the columns { $name } and { $value }, and { $total }, which is their sum, goes
step_unpivot_no_columns = the step { $step } finds no column to turn into rows

## dataset: steps: unwrap

step_unwrap = Take the rows out of a JSON object
step_unwrap_keys = The keys that lead to the list
step_unwrap_form = Or its form: by-id, columns, split
step_unwrap_title = Take the rows out of their wrapper
step_unwrap_split = { $file } has its names in columns and its rows in data, as pandas writes
step_unwrap_columns = { $file } has one object for each column, as pandas writes
step_unwrap_by_id = { $file } has one record under each key
step_unwrap_list = { $file } is one object, with a list of records in { $path }
step_unwrap_effect = each record is a row, in place of { COUNT($rows, "row") } in all
step_unwrap_other_keys = the step { $step } has no place for keys beside columns, index and data

## dataset: steps: unwrap lines

step_unwrap_lines = Open the lines that were saved as one cell
step_unwrap_lines_evidence = each line of { $files } is one quoted cell, and all split evenly
step_unwrap_lines_effect = the table gets { COUNT($columns, "column") }

## dataset: steps: varying

step_pattern_not_found = the step { $step } finds nothing of the form { $pattern }

## engine: watch

watch_shared_disk = a shared disk does not report changes

## fix

fix_use_clean_copy = { $why }. Use the clean copy instead
fix_mend_or_leave_out = { $why }. { $remedy }, or leave it out
fix_answer_in_overview = { $why }. Say which at the top of the Overview
fix_use_copy_flag = { $why }. Use --copy instead
fix_mend_or_override = { $why }. { $remedy }, or leave it out with --override { $rule }
fix_answer_with_flags = { $why }. Say which with { $flags }
fix_mend_it = Mend it
fix_no_columns = the files have no columns
fix_try_again = { $fault }; try again
fix_unreadable_log = { $folder } is a table of { $name }, and dryread cannot follow its log: { $fault }
fix_needs_log = { $folder } is a table of { $name }, and only its log says which files count. Read it with spark.read.format("{ $format }")
fix_own_line_end = the call's lineSep is no line end, and the table as meant has a row for each line. If the files have usual lines, take that option out
fix_misfit_of_destination = The Delta table asks for that. Mend the file, or convert the column with a recipe
fix_misfit_of_recipe = Mend the file or the recipe
fix_unreadable = { $name } cannot be read in full: { $fault }
fix_still_reading = the folder is still being read
fix_two_row_tags = { $name } has rows in <{ $tag }> and in <{ $rival }>, and the table takes only one of the two. Say which with the option rowTag
fix_two_readings = { $files } can be { $first }, and then { $first_outcome }, or { $second }, and then { $second_outcome }
fix_key_twice = line { $line } of { $file } has a key twice, and the table has room for one value
fix_other_unit = { $file } counts { $column } in another unit than other files

## fix: account

account_in_files = { $what } in { $files }
account_title_lines = { COUNT($lines, "line") } above the header
account_lines_of_other_tables = { COUNT($lines, "line") } of other tables
account_header_lines = { COUNT($lines, "line") } with the header again
account_comment_lines = { COUNT($lines, "line") } of comment
account_dropped_lines = { COUNT($lines, "line") } that the recipe drops
account_xml_unconfirmed = no second XML parser has confirmed the rows
account_json_unconfirmed = no second JSON parser could confirm the rows
account_column_left_out = the column { $column }, as the recipe says
account_asides_kept = the table still has { COUNT($rows, "row") } like { $kind }
account_step_changes_rows = { $name } makes { COUNT($given, "row") } of { NUMBER($taken) }
account_repeats_dropped = the table has { COUNT($rows, "row") } less that came twice
account_rows_filtered = the filters take out { COUNT($rows, "row") }
account_summary = the sum of the other files
account_copy = a copy of another file
account_other_format = a table as { $format }
account_note = a note
account_hidden_sheet = a hidden sheet
account_other_sheet = a sheet with other columns
account_other_table = another table
account_not_in_delta_log = a file that the Delta log does not count
account_not_in_commit_log = a part that the log of Databricks does not count
account_excluded = what you left out
account_guess_filtered = the table takes the rows that the call's filter passes over
account_guess_encoding = the encoding is { $encoding }
account_guess_unsure_encoding = the encoding is { $encoding }, which is unsure, in { $files }
account_guess_replaced_bytes = bytes that are not UTF-8 may become U+FFFD
account_guess_second_header = the rows below a second header have its order of columns
account_guess_titles = the lines above the header are titles
account_guess_no_header = the first line is data
account_guess_header = the first line is a header

## fix: audit

fix_line_unaccounted = the table does not hold all of line { $line } of { $name }, so no fix was made
fix_cancelled = the fix was cancelled

## fix: copy

copy_needs_xlsx_name = the name of a workbook must end with .xlsx
copy_has_xlsx_name = that is the name of a workbook; choose the format xlsx (`--format xlsx` on the command line), or another name
copy_needs_zone = the Delta table has moments in { $column }, and a copy holds those in UTC. If the times are in UTC, say so with --conf spark.sql.session.timeZone=UTC. The script takes them in the zone of the session
copy_needs_parquet = this kind of copy cannot hold the column { $name } of type { $kind }; try a copy as Parquet
copy_needs_script = this kind of copy cannot hold the column { $name } of type { $kind }; try --script
copy_cancelled = the copy was cancelled
copy_loses_empty_text = CSV writes empty text and null alike, and the table has empty text. Parquet keeps them apart
copy_has_formula = { $column } has text that starts like a formula, and a spreadsheet would run it. The format xlsx keeps it as text
copy_alters_value = the copy would alter a value in the column { $column }, such as a time finer than a microsecond, so none was made

## fix: export

export_other_format = an export is CSV or a workbook; end its name with .csv or .xlsx, not .{ $ending }
export_about_title = Written by dryread
export_about_file = File: { $file }
export_about_override = Stated: { $rule }
export_about_step = Step: { $step }
export_about_guess = Guess: { $guess }

## fix: parts

copy_part_not_saved = a part could not be saved
copy_part_changed = a part came back with other columns

## fix: script: asides

script_total_counts_marked_line = the total on line { $line } of { $name } counts a line that you marked
script_line_like_dropped = a script could not tell line { $line } of { $name } from the rows that the recipe drops

## fix: script: filters

script_cannot_filter = no script can filter by { $column }, as Spark prints it in another way

## fix: script: obstacles

script_needless_for_delta = a Delta table needs no script, as spark.read.format("delta") reads it
script_cannot_take_step = no script can take the step { $step } on these files
script_obstacle_duration_unit = Spark does not know the unit of its durations
script_cannot_read = no script can have Spark read { $files }
script_obstacle_sheet = it is a sheet of a workbook
script_obstacle_marked_lines = you have marked lines of it as data
script_obstacle_archive = it is in an archive
script_obstacle_hidden_name = its name hides it
script_obstacle_foreign_name = its name says that it is no data
script_obstacle_colon = its name has a colon
script_obstacle_old_dates = Spark moves its old dates
script_obstacle_checksum = its checksum is stale
script_obstacle_packed = Spark does not unpack it
script_obstacle_time_type = Spark has its type for times of day turned off
script_obstacle_types = Spark cannot read its types
script_obstacle_malformed_xml = it is not well-formed
script_obstacle_xml_encoding = Spark does not follow its encoding
script_obstacle_other_row_tag = its rows have another tag than those of the other files
script_obstacle_prefixed_row_tag = this version of Spark finds no row tag behind a prefix
script_obstacle_no_xml_rows = it has no rows, which the script takes for a changed row tag
script_obstacle_merged_twins = Spark merges names that differ only in case
script_head_summary = Reads a folder as the one table that it is meant to be. Written by dryread.
script_head_finds_files = read(spark) finds the files each time that it runs.
script_head_raises = It raises on a file whose layout it does not know, and on a value that does not fit its column.
script_head_guess = This rests on a guess: { $guess }.
script_obstacle_nested_xml = its rows have lists or nested elements, which only the clean copy keeps
script_obstacle_two_encodings = its lines have two encodings
script_obstacle_encoding_setting = Spark needs a setting of the session for its encoding
script_obstacle_json_setting = Spark needs a setting of the session for its encoding, or for keys that differ only in case
script_obstacle_twins_setting = Spark needs a setting of the session for names that differ only in case
script_obstacle_rounding = this version of Spark rounds the numbers in it
script_obstacle_record_spans_lines = one of its records has several lines
script_obstacle_invalid_bytes = some of its bytes are not UTF-8
script_obstacle_unknown_charset = dryread does not know how Java reads its encoding
script_obstacle_several_documents = it holds several JSON documents that Spark cannot cut apart
script_obstacle_idle_backslash = Spark drops a backslash that escapes nothing
script_obstacle_late_mark = a byte order mark stands between its records
script_obstacle_stray_quote = a quote in it closes no cell
script_obstacle_formula = Spark cuts a formula in it at a delimiter
script_obstacle_column_order = its columns change their order
script_obstacle_line_ends = it has two kinds of line end
script_obstacle_widths = its widths are not in characters
script_obstacle_aligned = its columns are lined up with spaces
script_obstacle_bare_escapes = it has escapes outside quotes
script_obstacle_escaped_single_quotes = backslashes protect its single quotes
script_obstacle_several_tables = it holds several tables
script_obstacle_wrapped_lines = each of its lines is one cell
script_obstacle_typed_values = the recipe rewrites values that it stores with their types

## fix: target

fix_cannot_write = cannot write { $target }: { $error }
fix_target_not_local = dryread writes only on this machine; give a local path, and upload it afterwards
fix_target_exists = { $target } exists already, and dryread overwrites nothing
fix_target_inside = { $target } lies inside the folder that is read; choose a place outside it

## fix: workbook

workbook_too_many_columns = a workbook cannot hold more than { COUNT($most, "column") }; write Parquet or CSV
workbook_too_many_rows = a workbook cannot hold more than { COUNT($most, "row") }; write Parquet or CSV
workbook_cell_too_long = a workbook cannot hold a cell of more than { COUNT($most, "character") }, as in the column { $column }; write Parquet or CSV
workbook_value_changed = a value came back from the workbook changed, so none was made
workbook_cannot_write = cannot write the workbook: { $error }
workbook_table_sheet = Table
workbook_about_sheet = About

## learn: figures

lesson_no_figure = nothing
lesson_yes = Yes
lesson_no = No
lesson_an_exception = an exception
lesson_an_error = An error
lesson_wrong_rows = Wrong rows, and no error
lesson_cannot_tell = dryread cannot tell
lesson_right_rows = The right rows

## learn: sample

sample_called_exports = the sample
sample_called_ledger = the sample with totals
sample_called_reports = the sample of reports

## learn: terms

glossary_dataframe = DataFrame
glossary_dataframe_meaning = Spark's table: rows with named columns, cut into partitions.
glossary_rdd = RDD
glossary_rdd_meaning = Spark's older kind of collection. It has records, but no columns.
glossary_schema = schema
glossary_schema_meaning = The names and the types of a table's columns.
glossary_partition = partition
glossary_partition_meaning = A part of a table. One task reads it.
glossary_task = task
glossary_task_meaning = The work of reading one partition.
glossary_core = core
glossary_core_meaning = A part of a processor. It runs one task at a time.
glossary_split = split
glossary_split_meaning = A range of one file's bytes. A partition has one or more.
glossary_header = header
glossary_header_meaning = The first line of a file, with the names of the columns.
glossary_null = null
glossary_null_meaning = A missing value. It is not zero, and not empty text.
glossary_delimiter = delimiter
glossary_delimiter_meaning = The character between two cells, such as a comma.
glossary_encoding = encoding
glossary_encoding_meaning = The way in which a file stores letters as bytes, such as UTF-8.
glossary_charset = charset
glossary_charset_meaning = Java's word for an encoding.
glossary_record = record
glossary_record_meaning = One row as it stands in its file, usually one line.
glossary_glob = glob
glossary_glob_meaning = A pattern for paths, such as *.csv.
glossary_collect = collect()
glossary_collect_meaning = The call that brings all rows of a table to your program.
glossary_count = count()
glossary_count_meaning = The call that counts the rows of a table.
glossary_sc = sc
glossary_sc_meaning = The Spark context, whose calls return RDDs.
glossary_hadoop = Hadoop
glossary_hadoop_meaning = The library with which Spark lists, opens and splits files.
glossary_hdfs = HDFS
glossary_hdfs_meaning = Hadoop's file system, which all computers of a cluster share.
glossary_parquet = Parquet
glossary_parquet_meaning = A file format that stores columns with their names and types.
glossary_cluster = cluster
glossary_cluster_meaning = Many computers that run one Spark job together.
glossary_driver = driver
glossary_driver_meaning = The process that runs your own code.
glossary_executor = executor
glossary_executor_meaning = A process that runs tasks, usually on another computer.
glossary_yarn = YARN
glossary_yarn_meaning = A program that gives out the computers of a cluster to jobs.
glossary_as_meant = as meant
glossary_as_meant_meaning = As the author of the files would read them.
glossary_recipe = recipe
glossary_recipe_meaning = A file with your read call, your steps, and what to expect of the next files.
glossary_lookalikes = {""}

## meant: steps: apostrophe

step_apostrophe = Drop the apostrophe before numbers

## meant: steps: compact dates

step_compact_dates = Read 20240131 as a date

## meant: steps: currency

step_currency = Drop the currency sign

## meant: steps: eras

step_eras = Read years of an era, such as 令和6年, as those of the calendar

## meant: steps: error cells

step_error_cells = Read error cells as null

## meant: steps: full width

step_full_width = Read １２０ as 120

## meant: steps: magnitudes

step_magnitudes = Read 4.25B as 4250000000

## meant: steps: myriads

step_myriads = Read 1.2万 as 12000

## meant: steps: nested

step_nested = Keep nested JSON as structs and lists

## meant: steps: no values

step_no_values = Read marks such as - and n.a. as null

## meant: steps: percent

step_percent = Read 12.5% as 0.125

## meant: steps: serial dates

step_serial_dates = Read a spreadsheet's count of days as a date

## meant: steps: thousands

step_thousands = Read 1,395 as 1395

## meant: steps: trim

step_trim = Trim the spaces around cells

## meant: steps: two digit years

step_two_digit_years = Read the last two digits as a year from 1969 to 2068

## meant: steps: two digit years first

step_two_digit_years_first = Read the first two digits as a year from 1969 to 2068

## meant: steps: two digit years past

step_two_digit_years_past = Read the last two digits as this year or an earlier one

## meant: steps: typed numbers

step_typed_numbers = Read numbers that were typed as text, with a decimal comma

## meant: steps: weekdays

step_weekdays = Drop the day of the week from dates

## model: call

read_call_unknown_api = expected one of { $names }
read_call_after_upload = after upload to { $target }
read_call_in_place_of = in place of { $reader }
read_call_version_and_cores = Spark { $version }, { COUNT($cores, "core") }

## model: marked

marked_line_bad_form = a line is given by its words, and perhaps its number: Printed by@25

## model: overrides

override_bad_widths = widths must be like 6,20,8 or 6,20,8 bytes
override_bad_choice = { $key } must be { $yes } or { $no }
override_bad_character = { $key } must be one ASCII character
override_bad_encoding = `{ $value }` is not an encoding; try gbk, shift_jis, windows-1252 or utf-16le
override_bad_header_lines = { $key } must be from 1 to { $most }
override_bad_skip = skip must be a number of lines
override_unknown_key = `{ $key }` cannot be overruled; these can: { $keys }
override_bad_form = expected GLOB:KEY=VALUE, such as '*.csv:encoding=gbk'

## model: recipe

aside_kind_total = a total
aside_kind_likely_total = a row that may be a total
aside_kind_footer = a footer
aside_kind_rule = a line of dashes
aside_kind_labels = labels or units
aside_kind_marked = a line that you marked

## model: version

version_platforms_of_3_5 = Databricks 14.3 to 16.4, EMR 7, Glue 5, Fabric 1.3, Alibaba esr-4
version_platforms_of_4_0 = Databricks 17.3, EMR 8.0, Alibaba esr-5
version_platforms_of_4_1 = Databricks 18, Glue 6, Fabric 2.0
version_platforms_of_4_2 = Apache's own download
version_platforms_of_4_3 = Apache's newest download, and pip install pyspark
version_unknown = the versions that dryread knows are { $versions }

## model: words

system_not_found = No such file or directory
system_permission_denied = Permission denied
system_already_exists = File exists
system_disk_full = No space left on the disk
system_read_only = The disk is read-only
system_not_a_folder = Not a directory
system_is_a_folder = Is a directory

## recipe

recipe_not_local = a recipe has to be a file on this machine
recipe_too_large = { $path }: a recipe can have 1 MiB at most

## recipe: checks

recipe_at_line = line { $line }: { $why }
recipe_other_version = it has version { $other }, and this dryread reads version { $version }
recipe_no_version = it lacks the line `version = { $version }`
recipe_bad_percentage = a percentage is a whole number from 0 to 100
recipe_no_match = `match` is missing, which says which files are meant
recipe_unknown_key = there is no key `{ $key }`; the nearest is `{ $nearest }`
recipe_bad_pattern = `{ $text }` is no regular expression
recipe_empty_name = a name cannot be empty
recipe_named_twice = the column `{ $name }` is named twice
recipe_needs_scalar = expected text, a whole number, true or false
recipe_expected_twice = the column `{ $text }` is expected twice
recipe_unknown_type = `{ $text }` is none of string, int, bigint, double, decimal(18,2), boolean, date and timestamp
recipe_bad_date_pattern = `{ $part }` is no date pattern such as dd.MM.yyyy HH:mm
recipe_bad_number_pattern = `{ $text }` is no clear example such as 1.234,56 or 1,234.56
recipe_bad_bound = a bound is a number from 0 up
recipe_min_above_max = min is larger than max
recipe_unknown_key_column = the key has `{ $part }`, which is none of the expected columns
recipe_bad_version = the value of `version` must be the number { $version }, without quotes

## recipe: comments

recipe_comment_step = { $title }: { $effect }.
recipe_comment_expect = What `dryread check --recipe` expects of each file of the next drop. Change or delete any line to loosen it.
recipe_comment_typical = `typical` bounds the geometric mean of a column, which one large value hardly moves.
recipe_comment_columns = any-order = true lets the columns move, and other-columns = true lets new ones come.

## recipe: odcs: aliases

odcs_too_large = with its aliases written out, it has more than { $most } MiB

## recipe: odcs: reading

odcs_no_contract = it is no Open Data Contract Standard file of version 3, which has `kind: DataContract` and an `apiVersion`
odcs_in_property = in { $property }, { $why }
odcs_key_of_table = { $key } of the table
odcs_key_of_column = { $key } of { $column }
odcs_no_table = it has no table under `schema`
odcs_unknown_table = it has no table { $name }, only { $names }
odcs_several_tables = it has the tables { $names }; choose one by adding #NAME to the path
odcs_no_properties = the table { $table } needs `properties`, each with a `name`
odcs_unknown_type = `{ $other }`, the logicalType of { $column }, is none of the standard

## recipe: odcs: writing

odcs_no_columns = a data contract needs columns to expect, and the recipe has none

## recipe: saving

recipe_keeps_contract = a data contract holds more than a recipe, so it is not written over; choose a new name
recipe_not_saved_over = Nothing was saved over { $why }
recipe_edited_since = { $name } was edited since this window had it.
recipe_exists = { $name } exists, and was not opened here.
recipe_of_other_paths = { $name } is the recipe of { $paths }. If you save over it, it reads this folder instead.

## report: entries

file_status_read = read
file_status_empty = empty
file_status_hidden = hidden
file_status_skipped = skipped
file_status_filtered = filtered

## rules

finding_accepted = { $title } (accepted)

## rules: ambiguous values

ambiguous_values_title = Values can be read in two ways
ambiguous_values_marker = ambiguous
ambiguous_values_explanation = A column such as 01/02/2024 or 1,234 means different things in different countries, and no value in the files settles which. It stays text in the table as meant.
ambiguous_values_remedy = Say whether the day or the month comes first, or which mark starts a fraction.
ambiguous_values_columns = This concerns { $names }
ambiguous_values_stray_date = In { $column }, “{ $cell }” at { $place } has day and month in the other order than expected, and hardly any other date shows its order

## rules: append columns

append_columns_title = The columns are not those of the Delta table
append_columns_explanation = An append matches columns by name, in any letter case and any order. It fails on a column that the table lacks, unless it has the option mergeSchema. A column that the rows lack becomes null. This rule was read in the source of Delta, and never run.
append_columns_remedy = Give the columns the table's names. Both fixes do that where a name differs only in its spaces, marks or letter case.
append_columns_no_table_title = There is no Delta table to append to
append_columns_no_table_advice = If the table exists, correct its path
append_columns_no_table = { $path } holds no Delta table, so the append makes a new one with Spark's columns
append_columns_unknown = The append fails, as { $path } lacks { $names }
append_columns_required = The append fails, as { $path } takes no null in { $names }, which the rows lack
append_columns_left_null = The new rows would be null in { $names }

## rules: append names

append_names_title = Delta refuses a column's name
append_names_explanation = Without column mapping, a name in a Delta table may hold no space, tab or line break, and none of ,;{"{"}{"}"}()=. This rule was read in the source of Delta, and never run.
append_names_remedy = Rename the columns, as both fixes do. Or give the table the property delta.columnMapping.mode=name.
append_names_refused = The append fails on { $names }

## rules: append types

append_types_title = The types are not those of the Delta table
append_types_explanation = An append casts almost nothing. Even an int fails on a bigint, with DELTA_FAILED_TO_MERGE_FIELDS, unless the table has type widening on. This rule was read in the source of Delta, and never run.
append_types_remedy = Give the read the table's types with a schema, or use one of the fixes, which have them.
append_types_clash = Spark reads { $name } as { $own }, and the table has { $wanted }

## rules: breaches

breach_one_whole_number = a whole number
breach_one_number = a number with a fraction
breach_one_date = a date
breach_one_timestamp = a date with a time
breach_boolean = true or false
breach_one_nested = a list or an object
breach_text = text
breach_many_whole_numbers = whole numbers
breach_many_numbers = numbers
breach_many_dates = dates
breach_many_timestamps = dates with times
breach_many_nested = lists or objects
breach_range_between = { $min } to { $max }
breach_range_at_least = at least { $min }
breach_range_at_most = at most { $max }
breach_range_any = any
breach_missing = the column { $column } is missing
breach_added = the column { $column } is new, at position { $position }
breach_renamed = the column { $column } is missing, and { $to } is new
breach_moved = { $column } should be column { $expected }, and is column { $position }
breach_stored = { $column } should be stored as { $expected }, but is stored as { $found }
breach_spelling = { $column } should be written like 1234.56 or 2024-01-31, but has another spelling
breach_size = a typical value of { $column } should be { $expected }, but is about { $typical }; the first is { $first }
breach_no_file_of_sender = the drop has no file of { $name }
breach_rows = the file should have { $expected } rows, but has { NUMBER($rows) }
breach_overlap = { NUMBER($rows) } of the { COUNT($all, "row") } of { $file } are also in { $other }; line { $line } is the same as line { $line_there } there
breach_kind = { $column } should hold { $expected }, but “{ $value }” is { $found }
breach_unfilled = { $column } should have a value in all rows, but is empty in { NUMBER($empty) } of { NUMBER($rows) }
breach_underfilled = { $column } should have a value in at least { $min_percent }% of the rows, but is empty in { NUMBER($empty) } of { NUMBER($rows) }
breach_stranger = { $column } has “{ $value }”, but should be one of { $allowed }
breach_repeated_key = { $key } should differ in each row, but “{ $value }” is also in line { $line } of { $file }
breach_between_key_columns = {" "}with{" "}
breach_period = { $column } should cover at least { COUNT($days, "day") }, but runs only from { $first } to { $last }
breach_in_several_rows = { $statement } ({ COUNT($rows, "row") } are like this)

## rules: cluster

cluster_rule_not_checked = Not checked: { $what }
cluster_rule_not_checked_remedy = Write the value out in the line.
cluster_rule_shell_variable = { $word }, which the shell fills in
cluster_verdict_fails = { $is_local ->
        [true] This job will go wrong in local mode
       *[false] This job will go wrong on { $master } in { $mode } mode
    }
cluster_verdict_warnings = { $is_local ->
        [true] There are warnings in local mode
       *[false] There are warnings on { $master } in { $mode } mode
    }
cluster_verdict_clean = { $is_local ->
        [true] No problem found in local mode
       *[false] No problem found on { $master } in { $mode } mode
    }

## rules: cluster: path resolution

path_resolution_title = A path is malformed, or will not be there
path_resolution_explanation = The scheme picks the file system, and with none fs.defaultFS does. The driver lists a local path and the executors open it, each on its own disk. A file that --files ships is never found by its name in spark.read.
path_resolution_remedy = Upload the data to storage that all machines share, and read it by its full URI.
path_resolution_shipped_copy = spark.read does not use the shipped copy of { $typed }; it looks for { $resolved }
path_resolution_pattern = Spark takes { $resolved } for a pattern, which matches nothing
path_resolution_missing = { $resolved } does not exist
path_resolution_own_disk = Each executor looks for { $resolved } on its own disk, where it is only if every machine mounts it
path_resolution_only_here = { $typed } is on this machine, but Spark looks for { $resolved }
path_resolution_means = { $typed } means { $resolved }
path_resolution_colon = HDFS refuses the colon in the name of { $path }

## rules: cluster: ship alias

ship_alias_title = An alias works only on YARN
ship_alias_explanation = Only YARN renames a file to what follows its #. Local mode fails at the start, and the other masters take the same step. An archive's alias names its folder everywhere.
ship_alias_remedy = Ship a copy under the wanted name, or open the file by its own.
ship_alias_not_renamed = { $path } cannot be renamed to { $name }

## rules: cluster: ship collision

ship_collision_title = Two shipped files have one name
ship_collision_explanation = Shipped files arrive in one folder under their base names. Spark fails on two of one name; only local mode takes them if both have the same content. YARN refuses a repeated name even under an alias, but only skips a repeated jar or Python file.
ship_collision_remedy = Ship a copy under another name.
ship_collision_skipped = { $first } and { $second } share a name, so the second is skipped
ship_collision_merged = { $first } and { $second } share a name, so both are unpacked into one folder
ship_collision_fails = { $first } and { $second } share a name, so Spark fails

## rules: cluster: ship missing

ship_missing_title = A file to ship will not arrive
ship_missing_explanation = A file that is not there stops the job or is skipped, and outside YARN a folder is dropped in silence. In cluster mode, Kubernetes needs a place to upload local files to, and a standalone cluster uploads none.
ship_missing_remedy = Correct the path. Pack a folder and send it with --archives. In cluster mode outside YARN, put the files on shared storage.
ship_missing_no_path = { $path } in { $flag } is no path that Spark can open; a local one starts with file:/// or has no colon
ship_missing_not_there = { $path } in { $flag } is not there
ship_missing_folder = { $path } in { $flag } is a folder, and only files are sent
ship_missing_comma = { $path } in { $flag } has a comma in its name, at which Spark cuts the list
ship_missing_no_upload = { $path } in { $flag } cannot reach the driver's pod unless { $setting } is set
ship_missing_not_on_worker = { $path } in { $flag } must be at the same path on the worker that runs the driver
ship_missing_wheel = { $path } in { $flag } is a wheel, which only the driver imports from
ship_missing_job_no_upload = The job's file { $job } cannot reach the driver's pod unless { $setting } is set
ship_missing_job_not_on_worker = The job's file { $job } must be at the same path on the worker that runs the driver

## rules: cluster: ship secret

ship_secret_title = A shipped file looks like a credential
ship_secret_explanation = It is copied to a staging folder and to every executor, where others may read it. dryread goes by the name and, for --files, by the first 4 MiB; it never prints what it finds.
ship_secret_remedy = Use the cluster's own way: a Hadoop credential provider, a Kubernetes secret, an instance role or --keytab.

## rules: cluster: ship size

ship_size_title = A shipped file is large
ship_size_explanation = Every executor fetches its own copy at every start. This is a note from 10 MB and a warning from 100 MB.
ship_size_remedy = Put data on shared storage and read it as a DataFrame; broadcast it for a join.
ship_size_total = { $path } has { $size }, which makes { $total } for { COUNT($executors, "executor") }

## rules: cluster: submit line

submit_line_title = The line does not say what was meant
submit_line_explanation = spark-submit takes its own options up to the first word that is none, and only the last of a repeated one. Not every master has a cluster mode.
submit_line_remedy = Put Spark's options before the job's file, each once, with no space in a list.

## rules: column name

column_name_title = Column names are blank, repeated or padded
column_name_marker = names
column_name_explanation = Spark keeps the spaces around a name, so a query for the plain name fails. It calls a blank one _c3, numbers those that repeat, and does not keep names apart that differ only in case.
column_name_remedy = Correct the names in the export.
column_name_case_title = Keys differ only in letter case
column_name_values_lost = Spark loses the values of { $places }
column_name_odd_names = Spark's names include { $names }

## rules: contract columns

contract_columns_title = The columns are not as expected
contract_columns_explanation = A table breaks when a column of a new file has another name, place or type. Spark reads CSV columns by their place, whatever their names are. A value that does not fit a type of the recipe stops every fix.
contract_columns_remedy = Ask the sender to correct the file. If the change is right, change the recipe.

## rules: contract rows

contract_rows_title = The number of rows is not as expected
contract_rows_marker = other size
contract_rows_explanation = An export that stopped early, or that covers the wrong period, looks like any other file.
contract_rows_remedy = Ask the sender whether the file is complete. If it is, change rows-per-file, min-days or senders in the recipe.

## rules: contract values

contract_values_title = The values are not as expected
contract_values_marker = other values
contract_values_explanation = An empty column, another unit or a repeated key gives wrong sums, and Spark raises no error.

## rules: databricks

databricks_may_differ = On Apache Spark these rules find something, and Databricks may differ: { $names }
databricks_skip_rows = skipRows is { $skipped }, but the table in { $name } starts on line { $line }
databricks_own_parts = Only Databricks has { $parts }
databricks_advice = Try the call on Databricks itself
databricks_explanation = dryread follows the documentation of Databricks, and was never run on it. The rows and columns shown are those that Apache Spark gives, which ignores the options of Databricks.

## rules: duplicate file

duplicate_file_title = The same rows are read twice
duplicate_file_marker = duplicate
duplicate_file_explanation = Spark removes no duplicates: a copy of a file, a file beside its own archive, or a file that two paths reach counts every time.
duplicate_file_remedy = Remove the copy.
duplicate_file_rows = { COUNT($rows, "row") } repeated

## rules: empty rows

empty_rows_title = Empty rows become rows of nulls
empty_rows_marker = empty rows
empty_rows_explanation = Spark skips an empty line, but a line of nothing but delimiters, as spreadsheets write, is a row to it.
empty_rows_remedy = Drop them in Spark with `.na.drop("all")`.

## rules: file name

file_name_title = A file's name stops the read
file_name_marker = name
file_name_explanation = Spark takes brackets, braces, stars and backslashes in a path for a pattern, and Hadoop cannot open a file with a colon in its name on a local disk or on HDFS.
file_name_remedy = Rename the file, or put a backslash before each bracket and brace in the path.

## rules: filtered file

filtered_file_title = The call leaves out files with data
filtered_file_marker = filtered
filtered_file_explanation = These files hold rows of the same kind, and the call's own path or filter passes over them.
filtered_file_remedy = Widen the filter, if you need those rows.
filtered_file_workbook_title = The call leaves out a workbook with rows of the table
filtered_file_other_table = These files hold another table, so the call is right to pass over them.
filtered_file_other_table_advice = Do nothing

## rules: finding

finding_harm_in_files = { $harm } in { $files }.
finding_concerns_files = This concerns { $files }.
finding_concerns_whole_read = This concerns the whole read.
finding_read_with = Read with { $options }.
finding_marker_wrong_header = wrong header
severity_note = note
severity_warning = warning
severity_error = error
finding_rows_lost = { COUNT($rows, "row") } lost
finding_rows_invented = { COUNT($rows, "row") } invented
finding_rows_damaged = { COUNT($rows, "row") } damaged
finding_rows_not_compared = { COUNT($rows, "row") } not compared
finding_rows_short = { COUNT($rows, "row") } short of cells

## rules: foreign file

foreign_file_title = A file that is not data is read as rows
foreign_file_marker = not data
foreign_file_explanation = Spark does not look at the end of a file's name: a README, a workbook or a lock file becomes rows like any other file.
foreign_file_remedy = Move it out of the folder, or read only the data with the option pathGlobFilter.
foreign_file_left_out = Leaving a file out changes the table as meant and the fixes. It does not change the read call.
foreign_file_left_out_title = Spark reads a file that you left out
foreign_file_other_table = Picking a table changes the table as meant and the fixes. It does not change the read call.
foreign_file_other_table_advice = Give Spark a path that matches only the table's files, or use `dryread fix`
foreign_file_other_table_title = Spark reads the files of another table
foreign_file_binary_title = A binary file is read as text
foreign_file_workbook_advice = Write a clean copy, which Spark can read
foreign_file_workbook_title = A workbook with rows of the table is read as text
foreign_file_workbook_sheets = The clean copy includes the sheets of { $workbooks }
foreign_file_may_hold_rows = { $file } may hold rows of the table. { $remedy }
foreign_file_no_row_tag = Spark makes a row only of an element that rowTag names, letter for letter.
foreign_file_no_rows_title = Spark finds no rows in a file
foreign_file_unreadable_title = Spark makes rows of a file that it cannot read
foreign_file_harmless_title = A file that is not data is read, and gives no rows
foreign_file_harmless = Spark reads it like any other file, and drops its first line as a header. That does no harm now, but more lines would become rows, and inferSchema would take it for data.

## rules: header mismatch

header_mismatch_title = Files do not have the same columns
header_mismatch_explanation = Spark takes the columns from one file, the largest, and fills them by position. A missing column shifts those after it, and an added one is dropped.
header_mismatch_second_header = { $file } has a second header with other columns at line { NUMBER($line) }
header_mismatch_behind_fault = { $file } has other columns than { $other } (only one of them has { $columns })
header_mismatch_second_header_title = A second header has other columns
header_mismatch_name_as_value = { $file } has the name of its only column again at line { NUMBER($line) }, and that stays a row
header_mismatch_name_as_value_title = A value may be a second header
header_mismatch_schema_title = The schema's names are not those in the files
header_mismatch_schema_name = The schema has { $column } where the header has { $name }
header_mismatch_missing_title = A column is missing
header_mismatch_rows_incomplete = { COUNT($rows, "row") } incomplete
header_mismatch_schema_field = No file has { $field }, so it is always null, and the schema lacks { $key }

## rules: header option

header_option_title = A header and a row are mistaken for each other
header_option_marker = header
header_option_explanation = With header=true Spark drops the first line of every file, whatever it holds, and no other. Without it every header is a row.
header_option_remedy = Give every file one header.
header_option_rising_numbers = { $file } starts with rising numbers, which can also be names
header_option_row_dropped_title = A row of data is dropped as a header
header_option_header_as_data_title = A header is read as data
header_option_unsure = Its rising numbers can be names, as in a pivot table, or values. { $is_header ->
        [true] Spark takes it for the header
       *[false] Spark takes it for a row
    }
header_option_unsure_advice = If that is wrong, change the option header
header_option_unsure_title = The first line can be a header or a row
header_option_say_names = If the numbers in { $file } are names, say so with { $flag }

## rules: header order

header_order_title = Columns are in another order
header_order_marker = column order
header_order_explanation = Spark takes the column names from one file, the largest, and fills them by position. It never matches CSV columns by name, not even with a schema.
header_order_second_header = { $file } has a second header in another order at line { NUMBER($line) }
header_order_behind_fault = { $file } has { $columns } in another order than { $other }

## rules: hidden data file

hidden_data_file_title = A data file is hidden by its name
hidden_data_file_marker = hidden
hidden_data_file_explanation = Spark skips every file and folder whose name starts with an underscore or a dot, and says nothing.
hidden_data_file_remedy = Rename the file.

## rules: ignored option

ignored_option_title = Spark ignores part of the call
ignored_option_marker = option
ignored_option_explanation = Spark ignores an option that it does not know and raises no error.
ignored_option_remedy = Correct or remove it.
ignored_option_and_more = { $notices } and { NUMBER($more) } more

## rules: json shape

json_shape_title = The JSON is not shaped as Spark expects
json_shape_marker = JSON shape
json_shape_explanation = Spark takes the first value of each line, or with multiLine the first value of each file, and ignores the rest. What it cannot parse becomes a row of nulls.
json_shape_remedy = Write one object on each line.
json_shape_repeated_key = { $file } has a key twice at line { NUMBER($line) }, and only its last value is kept
json_shape_wrapped_title = The rows stand inside one object
json_shape_repeated_key_title = An object has one key twice
json_shape_wrapped = { $file } is one row for Spark, with all its records inside

## rules: lossy type

lossy_type_title = A type changes values
lossy_type_marker = values changed
lossy_type_explanation = Spark makes a number of anything that looks like one, which loses leading zeros, makes 1.1 of 1.10, rounds long ids, and gives a bare time today's date. A value that does not fit a schema's type becomes null, and a wrong date pattern gives wrong dates.
lossy_type_remedy = Give those columns the type string in a schema.
lossy_type_rounded_title = A spreadsheet has rounded long numbers
lossy_type_rounded_explanation = A spreadsheet saves a number of twelve digits or more with only six of them. If these are ids, different ones are now equal, and nothing in the file can bring the digits back.
lossy_type_rounded_advice = Ask for the file as it was before a spreadsheet saved it
lossy_type_rounded = In { $file }, { $column } has numbers in the form 1.23457E+15
lossy_type_unfit_explanation = A value does not fit its column's type, and in this mode Spark does not return such a row.
lossy_type_unfit_title = Rows do not fit their types
lossy_type_column_with_type = { $name } as { $kind }
lossy_type_types_read = Spark reads { $named }

## rules: misfits

misfit_several_spellings = its values are spelled in several ways
misfit_needs_type = its values need { $needed }
misfit_type_unmet = { $column } cannot have its type: { $why }
misfit_currencies = { $name } has several currencies: { $signs }
misfit_source_column_taken = the source column cannot be called { $name }, as the files have such a column
misfit_filter_column = a filter needs the column { $name }
misfit_filter_type = a filter compares { $name } with “{ $end }”, and the column is { $kind }
misfit_time_zone = “{ $cell }” in { $column } has a time zone, and dryread converts only times that have none
misfit_type = “{ $cell }” in { $column } does not fit the type { $kind }
misfit_pattern = “{ $cell }” in { $column } does not fit its pattern
misfit_no_value = { $column } is required, and has no value
misfit_step = the step { $name } cannot take “{ $cell }”
misfit_clash = the columns that are merged into { $column } have different values
misfit_required_column = { $file } lacks the column { $column }, which is required

## rules: mixed units

mixed_units_title = Titles say that the files count in different units
mixed_units_marker = other unit
mixed_units_explanation = A title such as “in thousands” is in no row. So both Spark and the table as meant put the numbers of all files into one column, and any sum of it is wrong.
mixed_units_remedy = Export all files in one unit, or read the files of each unit on their own.
mixed_units_both_titles = The title of { $file } says “{ $word }”, and that of { $other } says “{ $other_word }”
mixed_units_one_title = The title of { $file } says “{ $word }”, and that of { $other } does not

## rules: multiline record

multiline_record_title = A line break inside a cell splits the row
multiline_record_marker = line breaks
multiline_record_explanation = Spark cuts a file into lines before it looks at quotes, unless multiLine is on. With multiLine, only the first kind of line end in a file counts.
multiline_record_remedy = Use one kind of line end in each file.

## rules: needs package

needs_package_title = Avro needs a package on the cluster
needs_package_marker = package
needs_package_explanation = Apache's Spark knows the format avro only with the package spark-avro. Most managed platforms have it already.
needs_package_remedy = Start Spark with --packages org.apache.spark:spark-avro_2.13:VERSION, with the version of your Spark.
needs_package_delta_title = Delta needs a package on the cluster
needs_package_delta_explanation = Apache's Spark knows the format delta only with the package delta-spark. dryread follows the protocol of Delta, and was never compared with that package.
needs_package_delta_advice = Install delta-spark in the version that fits your Spark. Databricks has it already

## rules: no match

no_match_title = The path leads to no file
no_match_marker = no match
no_match_explanation = Spark needs every path to exist and every pattern to match. Patterns tell upper from lower case, and a comma does not separate paths.
no_match_remedy = Check the spelling and the letter case of the path.

## rules: no rows

no_rows_title = The read gives no rows
no_rows_marker = no rows
no_rows_explanation = Spark returns an empty table and raises no error, so a job runs to its end on nothing.
no_rows_remedy = Check the path, and whether the export has finished.

## rules: not checked

not_checked_title = Something could not be checked
not_checked_explanation = dryread does not model this, could not get at it, or has reached a limit, so Spark may do something that this report does not show.
not_checked_remedy = Remove the cause that is named, leave that part out of the call to check the rest, or try it on Spark itself.
not_checked_fit = whether the files fit each other and the recipe: { $fault }
not_checked_dates = the dates in { $name }, whose spelling dryread cannot read by itself
not_checked_list = Not checked: { $parts }
not_checked_append = the append to { $path }: { $fault }
not_checked_delta_constraints = the constraints, lengths and computed values of the Delta table: { $names }
not_checked_picture = { $file } is a picture, which the format binaryFile reads
not_checked_misnamed_text = { $file } is text, although its name says otherwise

## rules: old dates

old_dates_title = Spark moves old dates
old_dates_marker = old dates
old_dates_explanation = Spark takes these dates before 1582, and times before 1900, for those of the Julian calendar, and converts them. It does so for an ORC file that names no calendar, and under a rebase mode of LEGACY.
old_dates_remedy = If Spark 2 or Hive wrote the files, Spark is right. Otherwise take out the rebase mode, or use Parquet in place of ORC.

## rules: open question

open_question_title = The files can be read in two ways
open_question_marker = question
open_question_explanation = Nothing in the files settles which way is meant. Until you say, the table as meant keeps every line that may be a row.
open_question_remedy = Answer the question. A recipe keeps the answer for the files that are still to come.
open_question_header = The first line of { $file } can be a header or a row
open_question_start = Line { $line } of { $file } can be a row or the header

## rules: other version

other_version_title = Another version of Spark answers otherwise
other_version_marker = version
other_version_explanation = Versions differ in their codecs, types and options. The other versions were tried on the first rows of a few files, so there may be more differences.
other_version_remedy = Choose the version that your cluster runs; spark.version prints it.
other_version_fails = On Spark { $versions }, the read fails: { $problem }
other_version_files = On Spark { $versions }, other files are read
other_version_rows = On Spark { $versions }, { $file } gives other rows
other_version_reads = On Spark { $versions }, the read does not fail in this way
other_version_columns = On Spark { $versions }, the columns have other names or types

## rules: overlapping rows

overlapping_rows_title = Files have rows in common
overlapping_rows_marker = overlaps
overlapping_rows_explanation = Spark removes no duplicates, so a month that was sent again, or two periods that overlap, count twice.
overlapping_rows_remedy = Leave one of the files out, or ask the sender for periods that do not overlap.
overlapping_rows_states_advice = If each file is a new state of one list, read only the newest, or add a column for the file
overlapping_rows_states_title = Each file seems to be a new state of one list
overlapping_rows_advice = Ask the sender for periods that do not overlap, or leave one file out. { $file } has { COUNT($rows, "row") } that the other file lacks
overlapping_rows_command = { $flag } leaves it out of the table as meant and of both fixes
overlapping_rows_repeated = { $is_partial ->
        [true] at least { COUNT($rows, "row") } repeated
       *[false] { COUNT($rows, "row") } repeated
    }
overlapping_rows_first_files = Only the first { COUNT($files, "file") } were compared

## rules: oversized record

oversized_record_title = One record is larger than a split
oversized_record_marker = huge record
oversized_record_explanation = A record is read whole by the task in whose split it starts, and must fit in that task's memory. No split size and no repartitioning makes it smaller.
oversized_record_remedy = Have the export write one record on each line.
oversized_record_place = Line { NUMBER($line) } of { $file } has { $size }, and a split { $split }

## rules: partition layout

partition_layout_title = The key=value folders do not work as meant
partition_layout_marker = folders
partition_layout_explanation = Spark makes columns of key=value folders only if they form one even tree below the path. Files beside them give no rows, and a path or pattern that ends inside them loses their column. A folder's value also replaces that of a column with the same name.
partition_layout_remedy = Put every file into a key=value folder whose key is no column of the files. Then read the folder above them, or name it with the option basePath.

## rules: queries

earlier_files_are_empty = { $paths } has no rows
earlier_files_unusable = the earlier files cannot be compared: { $why }
landing_moved = { $column } is read as { $name }
landing_dropped = { $column } is dropped
landing_retyped = { $column } is { $kind } rather than { $usual }
landing_missing = { $column } is missing
landings_in_file = In { $file }, { $moves }
landings_in_more_files = More files differ in other ways

## rules: quote escape

quote_escape_title = Quotes are misread
quote_escape_marker = quotes
quote_escape_explanation = Spark expects a backslash before a quote inside a cell. Spreadsheets double the quote instead, which Spark keeps and which can shift the cells after it. A backslash at the end of a quoted cell hides its closing quote.
quote_escape_remedy = Write quotes in one way in all files, and name it with the option escape.
quote_escape_stray = { $file } has a quote at line { NUMBER($line) } that closes no cell, and is taken for text
quote_escape_wrapped = { $file } has each line saved as one cell
quote_escape_in_name = { $file } has a quote in a column's name
quote_escape_database = { $file } has an escape such as \n at line { NUMBER($line) }, which stays as it is written
quote_escape_database_title = A database's escapes stay in the text
quote_escape_stray_title = A quote does not close its cell
quote_escape_wrapped_title = Each line is one quoted cell

## rules: ragged rows

ragged_rows_title = Rows have too few or too many cells
ragged_rows_marker = ragged rows
ragged_rows_explanation = Spark fills a short row with nulls and cuts a long one off; under DROPMALFORMED it drops both. A long row usually has a delimiter in a cell that is not quoted.
ragged_rows_remedy = Correct the lines in the export. The clean copy keeps the cells beyond the header as extra_1, extra_2 and so on.

## rules: schema drift

schema_drift_title = Files do not have the same schema
schema_drift_marker = other schema
schema_drift_explanation = Spark takes the schema of Parquet, ORC or Avro from one file. Columns that only other files have are invisible, and a column stored as another type fails or is converted.
schema_drift_remedy = Read each group of equal schemas on its own, and join the groups by name, with types that hold them all.
schema_drift_nested = Spark loses or changes { $fields }
schema_drift_units_title = Files count a duration in different units
schema_drift_union_order_title = A union has its types in another order
schema_drift_union_dates_title = The dates in a union become numbers
schema_drift_shapes_title = A field changes its shape
schema_drift_units = { $file } counts { $field } in { $own }, and other files in { $finest }. Spark takes the numbers as they are
schema_drift_object_and_list = { $path } is an object and also a list, so Spark keeps it as text
schema_drift_object_and_value = { $path } is an object and also a single value, so Spark keeps it as text
schema_drift_list_and_value = { $path } is a list and also a single value, so Spark keeps it as text
schema_drift_all_shapes = { $path } is an object and also a list and also a single value, so Spark keeps it as text

## rules: several tables

several_tables_title = The folder holds several tables
several_tables_explanation = These files have few columns in common. Spark puts the rows of all into one table.
several_tables_remedy = Pick one table for the fixes. In Spark, read each on its own, with a pattern that matches only its files.
several_tables_unknown_title = No table has the name that was picked
several_tables_unknown = It is { $typed }, and the folder has { $names }
several_tables_one_is_read = The call reads only one of them.
several_tables_command = For the largest, say --table { $table }
several_tables_names = They are { $names }

## rules: skewed plan

skewed_plan_title = One task holds most of the read
skewed_plan_marker = skewed
skewed_plan_explanation = A stage ends with its slowest task, so more cores do not make this read faster.
skewed_plan_remedy = Cut the largest file into several, or lower spark.sql.files.maxPartitionBytes if it can be split.
skewed_plan_share = One task reads { $largest } of { $total }

## rules: skipped subfolder

skipped_subfolder_title = Data in a sub-folder is not read
skipped_subfolder_marker = skipped
skipped_subfolder_explanation = Spark reads only the files directly in a folder, unless its sub-folders are named key=value.
skipped_subfolder_remedy = Move the files up, or name the sub-folder as a second path.

## rules: small files

small_files_title = There are thousands of tiny files
small_files_marker = small
small_files_explanation = Listing and opening a file costs Spark about as much as reading 4 MiB, and more on S3, so most of the time goes into that.
small_files_remedy = Merge them into a few large files.
small_files_count = { COUNT($files, "file") } are under { $size }

## rules: spark fails

spark_fails_title = Spark raises an error
spark_fails_marker = Spark fails
spark_fails_explanation = Spark stops with an exception and returns no table.
spark_fails_remedy = Correct the cause that the error names.

## rules: stale checksum

stale_checksum_title = A file no longer fits its checksum
stale_checksum_marker = stale checksum
stale_checksum_explanation = Spark writes a hidden .crc file beside each file on a local disk and verifies it on reading, so a file that was edited since cannot be read.
stale_checksum_remedy = If you edited the file, delete the .crc file beside it. If not, the file is damaged: copy it again.

## rules: table format

table_format_title = The files belong to a managed table
table_format_marker = managed table
table_format_explanation = A Delta, Hudi or Iceberg table keeps old files beside the current ones, and only its log says which count. Reading the files themselves brings back rows that were deleted or replaced. The _committed files of Databricks are such a log too.
table_format_remedy = Read the table in its own format, with that format's package installed.
table_format_named_title = The files belong to a table of { $format }
table_format_bad_log = dryread cannot follow its log: { $fault }
table_format_call = Read it with { $call }
table_format_removed = A later job removed { $file }
table_format_never_added = No job that finished added { $file }
table_format_stale_explanation = Databricks reads only the parts that its _committed files count. Apache Spark reads them all.
table_format_stale_advice = Delete these parts, or use one of the fixes, which leave them out
table_format_stale_title = Spark reads parts that do not count

## rules: title rows

title_rows_title = A title stands above the header
title_rows_marker = extra rows
title_rows_explanation = Spark takes a file's first line for its header and every other line for a row. A title makes the real header a row, labels keep columns from being numbers, and a totals row is added to every sum.
title_rows_remedy = Export only the header and the rows.
title_rows_comment = { $file } has a comment at line { NUMBER($line) } that looks like a row
title_rows_comment_title = A row may be taken for a comment
title_rows_fewer_columns = Spark takes the title of { $file } for the header, and so gets only { NUMBER($kept) } of { COUNT($columns, "column") }
title_rows_summary = { $file } sums up the other files
title_rows_summary_title = A file of totals stands among the data
title_rows_and_totals_title = Titles and totals stand around the rows
title_rows_and_others_title = Titles and other lines are no data
title_rows_totals_title = A totals row stands among the data
title_rows_labels_title = Labels or units stand above the rows
title_rows_others_title = Some lines are no data
title_rows_totals_explanation = For Spark, a totals row is a row like any other, so it is added to every sum.
title_rows_others_explanation = For Spark, every line below the header is a row. Words among numbers keep a column from being numbers.
title_rows_aside = { $file } has { $kind } at line { NUMBER($line) }
title_rows_words = { $file } has a row of words among values at line { NUMBER($line) }

## rules: unexplained difference

unexplained_difference_title = The readings differ, and no other rule says why
unexplained_difference_marker = differs
unexplained_difference_explanation = Spark's rows are not those that the files seem to hold. A guess about how a file is written may be wrong.
unexplained_difference_remedy = Compare the rows above with the file.

## rules: unions

unions_reordered = Spark's { $path } is { $name } in { $here }, and { $usual } in { $there }
unions_flattened = Spark gives each date or time in { $path } as a bare number

## rules: unread file

unread_file_title = Something that may hold rows of the table is not read
unread_file_marker = not read
unread_file_explanation = These rows would be missing both in Spark and in the table as meant. A filter in the call does not change that, and no fix is made until it is settled.
unread_file_remedy = Unpack it, or save it again in the format of the other files. If it has no rows that you need, leave it out by its name.
unread_file_command = If { $file } has no rows that you need, say so with { $flag }
unread_file_xml_without_tag = { $file } is XML with no rows <{ $tag }>, and may have them under another name
unread_file_xml = { $file } is XML that may hold rows, and the table is { $format }
unread_file_kind = { $file } is { $kind }, which dryread does not read
unread_file_other_format = { $file } looks like a part of the table, and is { $own } and not { $format }
unread_file_ending = { $file } looks like a part of the table, and the path passes over its ending
unread_file_text = { $file } looks like a part of the table, and its lines cannot be cut into the columns
unread_file_hidden_sheet = { $file } is a hidden sheet that looks like a part of the table
unread_file_other_names = { $file } may be a part of the table under other names
unread_file_formulas = { $file } has { COUNT($formulas, "formula") } that no program has calculated, the first at { $first }
unread_file_unpack = Unpack it
unread_file_download = Download it
unread_file_give_folder = Give the folder as the path
unread_file_convert = Get it in the format of the other files
unread_file_include = To take its rows, overrule the guess with include=true
unread_file_calculate = Open the workbook in a spreadsheet program, have it calculate, and save it

## rules: unreadable file

unreadable_file_title = A file cannot be read to its end
unreadable_file_explanation = Spark fails on a file that is cut short, damaged or closed to it. With ignoreCorruptFiles it drops the rest of the file in silence.
unreadable_file_remedy = Export or copy the file again.
unreadable_file_given_up_title = Spark gives up on a file
unreadable_file_zero_bytes = { $file } has zero bytes at line { NUMBER($line) }
unreadable_file_download = { $file } has the name of a download that is not finished
unreadable_file_damaged_title = A file may be damaged
unreadable_file_incomplete_title = A file may be incomplete

## rules: unsplittable file

unsplittable_file_title = One task must read a whole large file
unsplittable_file_marker = not splittable
unsplittable_file_explanation = A file in gzip or most other codecs, or read with multiLine, cannot be split. One core reads all of it while the others wait.
unsplittable_file_remedy = Cut the file into several.
unsplittable_file_split = A split is { $size }

## rules: unsupported compression

unsupported_compression_title = Spark does not unpack a file
unsupported_compression_marker = packed
unsupported_compression_explanation = Spark picks a codec by the file's ending and never looks inside. It reads zip, tar and xz as raw bytes, and misreads a file whose ending does not tell how it is packed.
unsupported_compression_remedy = Unpack the file.

## rules: unused step

unused_step_title = A step of the recipe matches nothing
unused_step_marker = unused step
unused_step_explanation = The files have no such column or row, so the step does nothing here.
unused_step_remedy = Check its spelling, or leave it for files that are still to come.
unused_step_unchecked = dryread does not check these parts of the data contract: { $parts }
unused_step_unchecked_title = Parts of the data contract are not checked
unused_step_list = Nothing matches { $steps }
unused_step_column = the column { $name }
unused_step_dropped_kind = the step that drops { $kind }
unused_step_pattern = the pattern { $pattern }
unused_step_dropped_values = the step that drops { $values }

## rules: value spelling

value_spelling_title = Numbers or dates stay text
value_spelling_marker = spelling
value_spelling_explanation = Spark knows plain numbers and ISO dates. One decimal comma, thousands mark, other date spelling or word for null leaves the whole column as text.
value_spelling_remedy = Write numbers like 1234.56, and dates like 2024-01-31.
value_spelling_padded_null_title = A mark for null stays a value
value_spelling_padded_null_explanation = Spark finds the nullValue only in a cell that has no space around it.
value_spelling_padded_null_advice = Take the spaces out of the files, or write a clean copy
value_spelling_formula_title = Codes keep the marks of a formula
value_spelling_formula = Spark leaves the ="…" around a code such as ="007"
value_spelling_columns = This concerns { $columns }
value_spelling_odd_cell = In { $column }, “{ $cell }” at { $place } is the first cell that does not fit the values above it
value_spelling_odd_cell_advice = If the column should hold numbers or dates, correct such cells. If it holds codes, nothing is wrong
value_spelling_odd_cell_explanation = One such cell leaves the whole column as text.
value_spelling_null_mark_title = A mark for null stays text
value_spelling_null_mark = Spark keeps \N or NUL as a value
value_spelling_binary = { $column } is stored as bytes. If it holds text, set spark.sql.parquet.binaryAsString to true.
value_spelling_binary_title = Text may be stored as bytes

## rules: ways

way_command_suggestions = Or use `dryread fix --suggested`.
way_command_script = Or use `dryread fix`, with --script or --copy.
way_command_copy = Or write a clean copy with `dryread fix --copy`.
way_command_letter = `dryread check --letter` writes to the sender.
way_command_guess = If dryread has guessed wrongly, correct it with `--override`.
way_command_spelling = Use `--override '*:dates=dmy'` or `mdy`, and `--override '*:decimal=comma'` or `point`.
way_command_leave_out = Or leave it out of the table with `--override 'NAME:include=false'`.

## rules: wrong delimiter

wrong_delimiter_title = Cells are cut at the wrong character
wrong_delimiter_marker = delimiter
wrong_delimiter_explanation = Spark never guesses the delimiter. A file that uses another than the call's comes out as one long cell a row, or is cut at its decimal commas.
wrong_delimiter_remedy = Use one delimiter in all files, and name it with the option sep.

## rules: wrong encoding

wrong_encoding_title = Text is read in the wrong encoding
wrong_encoding_refused_title = Spark does not accept this encoding
wrong_encoding_marker = encoding
wrong_encoding_explanation = Spark decodes all files with one charset, UTF-8 unless it is told another, and replaces what it cannot decode with no error. Spark 4 takes other charsets only with spark.sql.legacy.javaCharsets, and UTF-16 needs multiLine.
wrong_encoding_remedy = Save the files as UTF-8.
wrong_encoding_xml_explanation = Spark 4.0 decodes XML as the option encoding says. Later versions go by the file's own declaration, and take UTF-8 where it names none.
wrong_encoding_disputed = { $file } is read as the call says, but makes better sense as { $encoding }
wrong_encoding_late_mark = { $file } has a byte order mark at line { NUMBER($line) }, which stays in its cell
wrong_encoding_disputed_title = The text may have another encoding
wrong_encoding_late_mark_title = A byte order mark stands inside a file
wrong_encoding_control_title = A control character is read as data
wrong_encoding_control = Old programs end a file with Ctrl-Z, which Spark keeps
wrong_encoding_several_title = Text is in { $encodings } other encodings, read as { $spark }
wrong_encoding_bad_bytes_title = Some bytes are not UTF-8
wrong_encoding_mixed_title = Some lines are { $own }, the others UTF-8
wrong_encoding_other_title = Text is { $own }, read as { $spark }
wrong_encoding_of_file = { $is_mixed ->
        [true] { $file } has lines in { $encoding } ({ $basis })
       *[false] { $file } is { $encoding } ({ $basis })
    }

## rules: xml shape

xml_shape_title = The XML is not shaped as Spark expects
xml_shape_marker = XML shape
xml_shape_explanation = Spark makes a row of each element that rowTag names, letter for letter, and ignores all else. Where a file is not well-formed, it loses the rest of the row, and often the rest of the file.
xml_shape_remedy = Name the element of one row with the option rowTag, and write well-formed XML.
xml_shape_other_tag = { $file } has its rows in <{ $tag }>, and the call looks for <{ $called }>
xml_shape_malformed_title = A file is not well-formed XML
xml_shape_outside_title = Values stand outside the rows
xml_shape_ampersand = { $file } has a bare & at line { NUMBER($line) }, which XML writes as &amp;
xml_shape_html_entity = { $file } has { $name } at line { NUMBER($line) }, which HTML knows and XML does not
xml_shape_unknown_entity = { $file } has { $name } at line { NUMBER($line) }, which neither Spark nor dryread expands
xml_shape_bracket = { $file } has a bare < at line { NUMBER($line) }, which XML writes as &lt;
xml_shape_control_character = { $file } has a control character at line { NUMBER($line) }, which XML forbids
xml_shape_attributes = { $file } has a tag with broken attributes at line { NUMBER($line) }
xml_shape_left_open = { $file } leaves <{ $name }> open at line { NUMBER($line) }
xml_shape_never_opened = { $file } has </{ $name }> at line { NUMBER($line) }, which closes nothing
xml_shape_second_root = { $file } has a second root element at line { NUMBER($line) }
xml_shape_text_outside_root = { $file } has text outside its root element at line { NUMBER($line) }
xml_shape_late_declaration = { $file } has an XML declaration at line { NUMBER($line) }, which may only stand first
xml_shape_rival_tag = { $file } has elements <{ $name }> that look like its rows <{ $tag }>, and are not in the table
xml_shape_rival_tag_note = it has elements <{ $name }> that look like its rows <{ $tag }>, and are not in the table
xml_shape_values_outside = { $file } has values in { $names }, outside the elements <{ $tag }> that are taken for its rows
xml_shape_values_outside_note = it has values in { $names }, outside the elements <{ $tag }> that are taken for its rows

## source: bzip

bzip_bytes_between_blocks = bytes stand between the blocks
bzip_wrong_stream_sum = its blocks do not fit the checksum of the whole
bzip_endless_block = a block has no end

## source: remote: connection

remote_answer_not_understood = the client could not understand it

## source: remote: file

remote_wrong_length = it sent more or fewer bytes than it promised

## source: remote: hdfs

hdfs_wrong_checksum = a block does not fit its checksum
hdfs_no_data_node = no DataNode gave a block
hdfs_unsupported_file = the client cannot read such a file, as in an encryption zone
hdfs_odd_answer = it is not what HDFS would answer

## source: remote: s3

s3_odd_answer = it is not what S3 would answer

## source: sheets: dbf

dbf_fields_do_not_fill_records = its fields do not fill its records
dbf_cut_short = it ends before its last record
dbf_unknown_field = its field { $field } has text in a memo file, or a type that is not known

## source: sheets: grid

sheet_cells_out_of_order = its cells are out of order

## source: sheets: html

html_cut_short = it ends in the middle of a table

## source: sheets: workbook: container

workbook_part_too_long = { $name } is longer than stated

## source: sheets: xml 2003

xml_workbook_row_too_far = it has a row beyond the last that a sheet can have
xml_workbook_cut_short = it ends before its last tag

## spark: columnar: avro

avro_field_without_default = the file has no field { $name }, and the schema gives it no default

## spark: columnar: cells

damage_malformed_vector = a vector is malformed

## spark: columnar: page sums

damage_page_header = the header of a page is damaged

## spark: columnar: parquet

parquet_time_in_utc = a time in UTC

## spark: columnar: variant

damage_undecodable_variant = a variant cannot be decoded

## spark: columnar: wide deltas

damage_page_of_deltas = a page of deltas is damaged

## spark: conf

setting_below_zero = { $key } below 0

## spark: ddl

ddl_needs_comma = a comma
ddl_needs_closing_quote = a closing quote
ddl_needs_column_name = a column name
ddl_needs_quoted_comment = a quoted comment
ddl_needs_number = a number
ddl_needs_type = a type
ddl_needs_backticks = backticks (`…`) around the column name

## spark: delta: snapshot

delta_added_twice = it is added twice

## spark: options

option_help_header = Take the names from one file's first line, and drop the first line of every file
option_help_infer_schema = Read everything once more to choose a type for each column
option_help_row_tag = The name of the element that is one row
option_help_infer_schema_xml = When false, every value is a string
option_help_sep = What stands between cells; \t is a tab
option_help_encoding = One charset for all files
option_help_multi_line = Let a record span lines; files are then not split
option_help_quote = What encloses a cell that holds the separator
option_help_escape = What stands before a quote inside quotes; spreadsheets use "
option_help_mode = For a row that does not fit: PERMISSIVE, DROPMALFORMED or FAILFAST
option_help_merge_schema = Take the columns of all files, not of one
option_help_wholetext = One row for each file
option_help_recursive_file_lookup = Read sub-folders too, with no key=value columns
option_help_path_glob_filter = Read only files whose name matches, such as *.csv
option_help_null_value = The text that stands for null
option_help_comment = Drop lines that start with this character
option_help_ignore_leading_white_space = Trim the start of each cell
option_help_ignore_trailing_white_space = Trim the end of each cell
option_help_enforce_schema = When false, fail on a file whose header differs
option_help_date_format = A pattern such as dd/MM/yyyy
option_help_timestamp_format = A pattern such as dd/MM/yyyy HH:mm
option_help_timestamp_ntz_format = The pattern for timestamp_ntz columns
option_help_time_format = The pattern for time columns
option_help_time_zone = The time zone for timestamps that have no zone
option_help_prefer_date = Infer dates rather than timestamps
option_help_parsing_fallback = Try the rules of CAST where a date misses its pattern
option_help_line_sep = The only line end; otherwise LF, CRLF and CR all count
option_help_empty_value = What a quoted empty cell becomes
option_help_nan_value = The text that stands for NaN
option_help_positive_inf = The text that stands for infinity
option_help_negative_inf = The text that stands for minus infinity
option_help_unescaped_quote_handling = What a stray quote inside quotes does
option_help_escape_of_escape = What stands before a literal escape character
option_help_max_columns = Fail on a row with more cells
option_help_max_chars_per_column = Fail on a longer cell
option_help_column_pruning = Tokenise only the columns that a query needs
option_help_corrupt_record = The column that keeps a bad record's text
option_help_primitives_as_string = Infer every number and boolean as string
option_help_prefers_decimal = Infer fractions as decimal rather than double
option_help_infer_timestamp = Infer timestamps from strings
option_help_drop_field_if_all_null = Leave out columns that hold only nulls
option_help_allow_comments = Accept // and /* */ comments
option_help_allow_unquoted_field_names = Accept keys with no quotes
option_help_allow_single_quotes = Accept strings in single quotes
option_help_allow_leading_zeros = Accept numbers such as 007
option_help_allow_non_numeric_numbers = Accept NaN and Infinity
option_help_allow_any_escape = Accept any character after a backslash
option_help_allow_control_chars = Accept raw tabs and line breaks in strings
option_help_attribute_prefix = What the field of an attribute starts with
option_help_value_tag = The field for the text of an element that has attributes or children
option_help_exclude_attribute = Leave out all attributes
option_help_ignore_surrounding_spaces = Trim each value
option_help_ignore_namespace = Drop the prefixes of names, such as x: in x:id
option_help_multi_line_xml = When false, each line is a document; that is not checked
option_help_base_path = The folder from which key=value columns are counted
option_help_modified_after = Read only files changed after this time
option_help_modified_before = Read only files changed before this time
option_help_ignore_corrupt_files = Drop the rest of a file that cannot be read
option_help_ignore_missing_files = Drop a file that vanishes after the listing
option_help_datetime_rebase_mode = For dates before 1582: CORRECTED, LEGACY or EXCEPTION
option_help_int96_rebase_mode = The same for timestamps that are stored as INT96
option_help_version_as_of = Read this version of the table, and not the last
option_help_avro_schema = An Avro schema in JSON, under which all files are read
option_help_positional_field_matching = Match fields by their place, not by their name
option_help_ignore_extension = When false, read only names that end with .avro
option_help_stable_union_names = Name the members of a union after their types
option_help_stable_union_prefix = What those names start with
option_help_recursive_field_max_depth = Where to cut a type that holds itself
option_help_explode_embedded_array = The key of an array whose elements become the rows
option_help_ignored_path_segment_regex = The names that count as hidden
option_help_ignore_invalid_partition_paths = Accept plain folders beside key=value ones
option_help_archive_path_filter = Read only the archive entries that match
option_help_whole_file = When false, one row for each entry of an archive

## spark: plan

split_size_by_max_bytes = maxPartitionBytes decides: the total size divided by the cores would be larger.
split_size_by_open_cost = openCostInBytes decides: the total size divided by the cores would be smaller.
split_size_by_cores = The total size divided by the cores decides. Each file counts as its size plus openCostInBytes.
split_size_by_block = The block size decides.
split_size_by_min_partitions = minPartitions decides.
split_size_by_hadoop_limit = Hadoop's limit on the size of a split decides.

## table: column

histogram_bar_years = { $year }s
histogram_bar_century = { $year }s

## table: numbers

sum_estimate = about { $amount }
histogram_bar_from = from { $amount }

## table: odd cells

odd_cell_keeps_text = { $column } stays text: “{ $cell }” at { $place } is no number or date, as the other cells are

## table: pivot: axis

pivot_axis_by_day = { $column } by day
pivot_axis_by_month = { $column } by month
pivot_axis_by_quarter = { $column } by quarter
pivot_axis_by_year = { $column } by year

## table: pivot: tally

pivot_measure_rows = Rows
pivot_measure_sum = Sum of { $column }
pivot_measure_mean = Mean of { $column }
pivot_measure_smallest = Smallest { $column }
pivot_measure_largest = Largest { $column }
pivot_measure_distinct = Distinct { $column }

## table: typed

typed_whole_row = a row
typed_no_hex_digits = no hex digits
typed_unfit_cell = '{ $text }' does not fit the type

## wording: activity

activity_listing = Listing · { NUMBER($entries) } found
activity_reading = Reading · { $percent }% · { $speed }/s

## wording: boundary

boundary_rule_for_lines = A task skips to its first line break, and finishes its last line.
boundary_line_finished = P{ $partition } gets line { NUMBER($line) }, and reads { $beyond } past the boundary to finish it.
boundary_no_line_starts = No line starts in this split, so it emits nothing.
boundary_next_line = P{ $partition } skips those and starts with line { NUMBER($line) }.
boundary_rule_for_parquet = A row group goes to the split that holds its middle.
boundary_rule_for_orc = A stripe goes to the split that holds its first byte.
boundary_rule_for_sync_markers = P{ $partition } starts at the first sync marker after the boundary.
boundary_rule_for_blocks = A compressed block goes to the split in which its marker begins.

## wording: changes

changes_new = New: { $title }
changes_cleared = Cleared: { $title }
changes_none = The same findings, files, columns, partitions and row count
changes_added = { $files } added
changes_changed = { $files } changed
changes_removed = { $files } removed
changes_error = Error
changes_unnamed_error = one with no name
changes_rows = Rows
changes_damaged_rows = Damaged rows
changes_files_read = Files read
changes_partitions = Partitions
changes_columns = Columns
changes_type_of = Type of { $column }

## wording: delta

delta_no_table = { $path } is no Delta table, as it has no folder _delta_log with a commit in it
delta_not_one_folder = Delta reads one table, by the path of its folder
delta_missing_version = the Delta log lacks version { $version }
delta_missing_action = the Delta log has no { $action }
delta_bad_log = { $name } in the Delta log is damaged: { $detail }
delta_missing_file = the Delta log names { $path }, which is missing
delta_bad_deletion_vector = its deletion vector is damaged
delta_bad_partition_value = the partition value “{ $value }” does not fit the type of { $column }
delta_reader_version = the Delta table needs a reader of version { $version }, and dryread has version 3
delta_unknown_feature = the Delta table needs the reader feature { $name }, which dryread does not know
delta_unknown_type = the Delta table has the type { $name }, which dryread does not read
delta_file_outside = the Delta log names { $path }, and dryread reads no file outside the table's folder
delta_columns_by_id = with the feature columnMapping, only ids tell its columns apart, and dryread goes by names
delta_long_checkpoint = a checkpoint in the Delta log has more than { $size }
delta_given_schema = a schema in a call that reads a Delta table

## wording: destination

unappendable_table_unread = the rows cannot be made to fit { $path }: { $fault }
unappendable_refused_name = Delta refuses the name “{ $name }”. Give the column another in a recipe
unappendable_new_columns = { $path } has no column for { $names }. In a recipe, give it one of the table's names or leave it out
unappendable_required_column = { $path } needs a value in { $name }, and the files have no such column
unappendable_type_clash = { $name } is { $own }, and cannot become the { $wanted } that { $path } has

## wording: evidence

evidence_spark_unknown = { COUNT($rows, "row") } could be read; Spark's rows are not known
evidence_in_file = In your file
evidence_not_a_row = not a row
evidence_in_spark = What Spark gets
evidence_no_row = no row
evidence_term_in_files = { $rows ->
        [one] row
       *[other] rows
    } in your files
evidence_term_lost = lost
evidence_term_invented = invented
evidence_term_in_spark = { $rows ->
        [one] row
       *[other] rows
    } in Spark
evidence_line_in_files = { NUMBER($rows) } { $rows ->
        [one] row
       *[other] rows
    } in your files
evidence_line_lost = { NUMBER($rows) } lost
evidence_line_invented = { NUMBER($rows) } invented
evidence_line_in_spark = { NUMBER($rows) } { $rows ->
        [one] row
       *[other] rows
    } in Spark

## wording: filters

filter_is_value = is { $value }
filter_from_to = from { $from } to { $to }
filter_from_to_under = from { $from } to under { $below }
filter_at_least = at least { $from }
filter_at_most = at most { $to }
filter_under = under { $below }
filter_is_one_of = is { $values }
filter_is_none_of = is not { $values }
filter_contains = contains “{ $part }”
filter_both_conditions = { $first } and { $second }
filter_on_column = { $column } { $condition }

## wording: guesses

encoding_basis_overruled = your choice
encoding_basis_mark = its byte order mark
encoding_basis_zero_bytes = the zero byte in every character
encoding_basis_ascii = every byte is ASCII
encoding_basis_valid = every byte is valid
encoding_basis_mostly_valid = valid but for { COUNT($bytes, "byte") }
encoding_basis_declared = the encoding option, which fits
encoding_basis_disputed = as the read call says, although { $other } fits better
encoding_basis_escapes = its escape sequences
encoding_basis_doubted = an unsure guess from { COUNT($bytes, "byte") }
encoding_basis_guessed = a guess from { COUNT($bytes, "byte") }
position_spelled_otherwise = { $position }, spelled “{ $spelled }”
position_read_as = { $position }, read as { $name }
position_dropped = { $position }, dropped
position_not_split = { $position }, not split
position_stored_as = { $position }, stored as { $kind }
position_missing = missing

## wording: letter

letter_ask_no_rows = Send the file with its rows. It has none.
letter_ask_several_tables = Send each kind of table in a folder of its own.
letter_ask_file_name = Use only letters, digits, dots, - and _ in the file's name.
letter_ask_hidden_data_file = Do not start the file's name with a dot or with _.
letter_ask_skipped_subfolder = Put the file into the same folder as the others.
letter_ask_filtered_file = Send this file in the same format as the others.
letter_ask_foreign_file = Send only data files in this folder, all in one format.
letter_ask_duplicate_file = Send each file only once.
letter_ask_unreadable_file = Send the file again. We cannot read it to its end.
letter_ask_unsupported_compression = Send the file without compression, or as .gz.
letter_ask_header_order = Keep the columns in the same order in every file.
letter_ask_header_mismatch = Use the same column names in every file.
letter_ask_title_rows = Keep only the column names and the rows of data. Remove titles, totals and notes.
letter_ask_column_name = Give each column a plain name of its own.
letter_ask_quote_escape = Do not put quotation marks inside values.
letter_ask_multiline_record = Do not put line breaks inside values.
letter_ask_empty_rows = Remove the empty rows.
letter_ask_value_spelling = Write numbers like 1234.56, and dates like 2024-01-31.
letter_ask_xml_shape = Write well-formed XML, with one root and one name for the element of a row.
letter_ask_json_shape = Write one complete JSON object on each line.
letter_ask_schema_drift = Use the same fields with the same types in every file.
letter_ask_stale_checksum = Send the file again, without its .crc file.
letter_not_ready = Do not send this letter yet. Not all files could be read here: { $fault }.
letter_greeting = Hello,
letter_opening = We checked the files that you sent, and we cannot use some of them yet.{"\u000A"}Please make the changes below, and send those files again.
letter_example = Example: { $example }.
letter_more_points = { $points ->
        [one] There is { NUMBER($points) } more point like these.
       *[other] There are { NUMBER($points) } more points like these.
    }
letter_more_files = { $files ->
        [one] { NUMBER($files) } more file needs changes like these.
       *[other] { NUMBER($files) } more files need changes like these.
    }
letter_if_planned = If one of these changes was planned, please tell us.
letter_no_rows = We found no rows in what you sent. Please check your export, and send it again.
letter_nothing_to_change = We checked the files that you sent, and found nothing that you need to change.
letter_closing = Thank you.
letter_comma = a comma
letter_tab = a tab
letter_other_delimiter = “{ $delimiter }”
letter_ask_wrong_encoding = Save the file with the encoding { $encoding }.
letter_ask_wrong_delimiter = Put { $delimiter } between the values.
letter_ask_ragged_rows = Give every row one value for each column. Put quotation marks around a value that has { $delimiter } in it.
letter_line_is = line { $line } is “{ $cells }”
letter_columns_are = the columns are { $columns }
letter_columns_differ = the columns are { $columns }, but we expect { $expected }
letter_encoding_is = it is saved as { $encoding } now
letter_delimiter_is = it has “{ $delimiter }” between the values now
letter_table_starts_late = the table starts in line { $line }, not in line 1
letter_same_rows = it has the same rows as { $file }
letter_see_values = see the values of { $columns }
letter_in_row = in row { $row }, { $change }
letter_in_line = in line { $line }, { $change }
letter_ask_correction = Correct this value or column.
letter_ask_rows_once = Send each row only once. If this file replaces another, tell us which one.
letter_ask_add_column = Add the column { $column }.
letter_ask_remove_column = Remove the column { $column }, or tell us what it holds.
letter_ask_old_name = If { $to } is the column { $column }, call it { $column } again.
letter_ask_old_order = Put the columns in the same order as before.
letter_ask_kind = Put only { $kind } into the column { $column }.
letter_ask_old_type = Store the column { $column } with the type { $expected }, as before.
letter_ask_old_spelling = Write the values of { $column } in the same way as before.
letter_ask_fill = Fill the column { $column }.
letter_ask_old_unit = Use the same unit as before in the column { $column }.
letter_ask_agreed_values = Use only the agreed values in the column { $column }.
letter_key_with = { $first } with { $second }
letter_ask_unique_key = Use each value of { $key } only once.
letter_ask_missing_file = Send the file of { $name } too.
letter_ask_complete = Check that the file is complete, and that it covers the usual period.

## wording: meant notes

meant_all_files_empty = every file here is empty
meant_no_table_for_api = no file here holds a table as { $api }
meant_api_reads_no_table = { $api } reads no table; choose csv, json, parquet, orc or avro
meant_aside_stays = line { $line } looks like { $kind }, and stays a row
meant_unsure_encoding = the encoding { $encoding } is an unsure guess
meant_unsure_header = the first line is taken for the header, and can also be a row
meant_possible_header = the first line is taken for a row, and can also be the header
meant_some_spaces = a space follows some delimiters but not all, so it stays in the cells
meant_stays_text = { $column } stays text: { $reason }
meant_more_notes = and { COUNT($notes, "note") } more about single files
meant_common_unit = { $column } is given in { $unit } for all files
meant_line_in_question = { $question } It stays a row; `dryread check` has the answers
meant_open_suggestion = a suggestion is not taken: { $title }
meant_open_question = a question is open: { $question }
meant_stray_quote = the quote at line { $line } closes no cell, and stays as text
meant_other_header = line { $line } looks like a header with other columns, and stays a row
meant_header_again = line { $line } may be the header again, and stays a row
meant_false_total = line { $line } is called a total, and the rows above it add up to something else
meant_zero_bytes = line { $line } has zero bytes, which stay in their cell
meant_late_mark = line { $line } starts with a byte order mark, which stays in its cell
meant_comment_like_row = line { $line } is left out as a comment, and looks like a row
meant_database_escape = line { $line } may have an escape such as \n, which stays as it is written
meant_late_header = a header is sought only in the first { $most }; if it stands further down, say skip=LINES
meant_row_of_words = line { $line } has only words, and stays a row
meant_repeated_key = line { $line } has a key twice, and its last value is kept
meant_deleted_records = the table leaves out { COUNT($records, "deleted record") }
meant_foreign_file = it is { $kind }
meant_hidden_sheet = this sheet is hidden
meant_other_sheet = this sheet has other columns
meant_stale_file = the log of Databricks does not count it
meant_left_out = { $file } is left out: { $why }
meant_not_read_in_full = { $file } cannot be read in full: { $fault }
meant_log_not_followed = { $folder } is a table of { $format }, and dryread cannot follow its log: { $fault }
meant_stale_rows = { $folder } is a table of { $format }, so some of these rows may be stale
meant_largest_table = { $why }. This is the largest; --table NAME picks one
meant_broken_json = lines that are no JSON object stay as text in { $column }
meant_borrowed_comma = { $column } in { $file } is read with a decimal comma, so that 1.234 is 1234, as other columns or files are
meant_borrowed_point = { $column } in { $file } is read with a decimal point, so that 1,234 is 1234, as other columns or files are
meant_borrowed_day_first = { $column } in { $file } is read with the day first, as other columns or files are
meant_overturned_month_first = { $column } in { $file } is read with the day first despite dates=mdy, as many of its dates fit no other order
meant_overturned_day_first = { $column } in { $file } is read with the month first despite dates=dmy, as many of its dates fit no other order
meant_borrowed_month_first = { $column } in { $file } is read with the month first, as other columns or files are
meant_merged_cells = { COUNT($ranges, "range") } of merged cells, the first at { $first }; only the first cell of each has the value
meant_hidden_rows = the table takes { COUNT($rows, "hidden row") }
meant_hidden_columns = the table takes { COUNT($columns, "hidden column") }

## wording: own reading

unfollowed_options = this table does not follow the call's { $options }: { $effect }
unfollowed_line_end = its rows end only where lines do
unfollowed_time_zone = a time with no zone stays as it is written
unfollowed_empty_value = an empty cell is null, also in quotes
unfollowed_nan_value = that text stays as it is written, and NaN or NA among numbers is null
unfollowed_infinity = such text stays as it is written
unfollowed_quotes = it goes by the quotes that the files show
unfollowed_date_patterns = its dates may differ from Spark's. To have a pattern followed, give it as date-pattern in a recipe
unfollowed_comments = a record with a comment is no record
unfollowed_backslash = a backslash that escapes nothing stays

## wording: page

page_balance = { $balance }; { NUMBER($damaged) } damaged

## wording: plan

schedule_no_partitions = No partitions
schedule_skewed = { COUNT($partitions, "partition") }, and one task reads { $percent }% of the bytes
schedule_partitions_from_files = { COUNT($partitions, "partition") } from { COUNT($files, "file") }
schedule_idle_cores = { COUNT($partitions, "partition") }, which leaves { $idle } of { COUNT($cores, "core") } idle
formula_of_frame = split size = min({ $most }, max({ $open_cost }, ({ $total } + { COUNT($files, "file") } × { $open_cost }) ÷ { COUNT($cores, "core") }))
formula_of_hadoop = split size = min({ $block } block, { $total } ÷ { $wanted })
formula_of_one_block = split size = one { $block } block, within its limits
formula_of_whole_files = partition size = { $total } ÷ { $wanted }

## wording: problems

storage_readable_places = dryread reads only local paths, s3a://, s3:// and hdfs://
storage_only_local = this build of dryread reads local folders only
spark_error_on_load = Spark fails on the read call
spark_error_on_scan = Spark accepts the call and fails when it reads the rows
spark_error_with_condition = { $headline } (error { $condition })
crash_is_a_bug = dryread broke down ({ $detail }). This is a bug in dryread, and your files are unchanged
problem_at_line = line { $line } has { $cause }
problem_while_listing = Cannot list { $path }: { $cause }
problem_while_reading = Cannot read { $path }: { $cause }
problem_while_reading_first_line = Cannot read the first line of { $path }: { $cause }
problem_while_reading_schema = Cannot take the schema from { $path }: { $cause }
storage_gone = the file is gone
storage_no_permission = there is no permission to read it
storage_name_not_utf8 = its name is not UTF-8, so Java cannot open it; rename it
storage_momentary = the storage failed to answer ({ $detail }); try again
storage_became_shorter = the file became shorter while it was read
storage_changed = { $path } changed while it was read
storage_cancelled = cancelled
storage_no_such_path = { $path } does not exist
storage_not_local = { $path } is not on this machine, and { $reason }
storage_cannot_be_listed = { $path } cannot be listed: { $cause }
damage_not_in_declared_encoding = it has bytes that are not in its declared encoding, which is UTF-8 unless it names one
damage_cut_short = the file is cut short
damage_cut_short_or_other_codec = it is cut short, or is not { $codec } data
damage_bad_compression = it is not sound { $codec } data ({ $detail })
damage_no_hadoop_framing = it lacks Hadoop's block framing, so Spark takes its first bytes for a huge length
damage_bad_checksum_file = its checksum file { $name } is damaged
damage_stale_checksum = it no longer fits its checksum file { $name } (ChecksumException)
damage_bad_zip = it is not a sound zip file ({ $detail })
damage_bad_workbook = it is not a sound workbook ({ $detail })
damage_bad_7z = it is not a sound 7z file
damage_bad_zip_member = a file in it does not fit its checksum
damage_bad_commit = it is a damaged log, so nobody knows which parts its job replaced
damage_missing_part = it says that the job wrote { $name }, which is not here
damage_not_parquet = it is not a Parquet file, or its footer is damaged
damage_not_orc = it is not an ORC file, or its footer is damaged
damage_not_avro = it is not an Avro file, or its header is damaged
damage_bad_blocks = its blocks could not be decoded ({ $detail })
damage_bad_pages = its pages could not be decoded ({ $detail })
damage_bad_page_checksum = a page of its column { $column } does not fit its checksum. Spark does not look at that, and reads changed values
damage_bad_chunk = its compressed block at byte { NUMBER($byte) } is damaged
damage_bad_stripes = its stripes could not be decoded ({ $detail })
damage_not_sequence_file = it is not a SequenceFile
damage_negative_length = it holds a negative length
damage_bad_sync_marker = a sync marker is damaged
damage_cell_of_other_type = a value in { $column } does not fit its type ({ $detail })
refusal_colon_in_name = Hadoop cannot open a local file with a colon in its name
refusal_colon_on_hdfs = HDFS refuses a name with a colon in it
refusal_no_native_zstd = zstd needs Hadoop's native library, which a stock Spark lacks
refusal_cannot_seek_in_codec = Spark plans this ending as splittable, and then cannot seek in the compressed stream
refusal_longer_than_binary_limit = it is longer than binaryFile's limit of { $size }
refusal_malformed_record = line { $line } is malformed, and the mode is FAILFAST: { $record }
refusal_misfit_in_row_tag = the row at line { $line } has an attribute or text of its own that does not fit its column, which fails in any mode
refusal_malformed_while_inferring = A record of { $path } is malformed, and the mode is FAILFAST
refusal_only_corrupt_records = No record could be parsed, so the only column is { $column }, which Spark refuses to return
refusal_number_without_type = With prefersDecimal, a number in { $path } has no type
refusal_old_date_form = `{ $text }` is no { $kind }, but Spark 2 would have read it as one (SparkUpgradeException)
refusal_header_of_other_width = its header has { $names } names and the schema { $expected }, and enforceSchema is false
refusal_header_with_other_name = its header has `{ $name }` where the schema has `{ $expected }`, and enforceSchema is false
refusal_stray_quote = a stray quote, and unescapedQuoteHandling is RAISE_ERROR
refusal_blank_first_cell = a first cell of nothing but space, on which ignoreTrailingWhiteSpace fails unless ignoreLeadingWhiteSpace is set too
refusal_stray_quote_with_long_delimiter = a stray quote, on which SKIP_VALUE fails with a delimiter of several characters
refusal_too_many_cells = more than { $most } cells, the limit that maxColumns sets
refusal_cell_too_long = a cell of more than { $most } characters, the limit that maxCharsPerColumn sets
refusal_no_type_for_column = Spark has no type for its column { $column }, stored as { $stored }
refusal_ancient_date = its column { $column } has a date before 1582 or a timestamp before 1900, and the file does not name its calendar. Set the option datetimeRebaseMode (for INT96, int96RebaseMode) to CORRECTED or LEGACY
refusal_unknown_rebase_mode = a rebase mode must be CORRECTED, LEGACY or EXCEPTION, in capitals
refusal_nanoseconds_are_off = it has timestamps in nanoseconds, a type that is off by default
refusal_overlong_run = its column { $column } has a padded run of numbers, as DuckDB writes, which Spark 3.5.10 refuses
refusal_more_unnamed_columns = it has { COUNT($stored, "column") } without names, and the schema has only { $wanted }
refusal_long_decimal = a value in { $column } has more digits than its type allows
refusal_negative_fraction = it holds a time before 1970 with a negative fraction of a second, as pyarrow writes it
refusal_avro_codec = Avro has no codec { $name }
refusal_avro_without_records = its values are not records, so they give no rows
refusal_recursive_avro = its type { $name } holds itself, and recursiveFieldMaxDepth is not set
refusal_bad_avro_schema = the option avroSchema is not a sound schema
refusal_avro_schema_does_not_fit = the option avroSchema does not fit it ({ $detail })
refusal_no_type_for_orc = Spark has no type for ORC's { $stored }
refusal_short_decimal_in_bytes = its column { $column } is a short decimal in a byte array, which Spark's reader cannot convert
refusal_byte_stream_split = its column { $column } has the encoding BYTE_STREAM_SPLIT, which Spark reads only from 4.3 on
refusal_column_codec = its column { $column } is compressed by a codec that a stock Spark lacks
refusal_type_clash = its column { $column } is { $stored }, and the schema says { $wanted }
refusal_names_differ_in_case = two of its columns are named { $column }, apart from case
refusal_schemas_clash = { $path } cannot be merged with the files before it: { $field } is { $earlier } there and { $own } here
bad_call_colon_taken_for_scheme = Spark takes what stands before the colon in `{ $path }` for a scheme: relative path in absolute URI
bad_call_plain_s3 = Plain Spark has no file system for `s3://`; write `s3a://`. If your platform adds one, as EMR, Glue and Databricks do, say so with the setting spark.hadoop.fs.s3.impl
bad_call_unknown_scheme = No file system for the scheme `{ $scheme }` in `{ $path }`
bad_call_host_in_local_path = Wrong FS: `{ $path }` names a host. A local path starts with file:///
bad_call_colon_in_globbed_name = The colon in the name `{ $name }` breaks a pattern or an RDD's path
bad_call_bad_glob = Illegal file pattern `{ $pattern }`: { $reason }
bad_call_path_does_not_exist = The path { $path } does not exist
bad_call_path_matches_nothing = The path { $path } matches nothing
bad_call_path_taken_for_pattern = The path { $path } exists, but Spark takes its name for a pattern, which matches nothing
bad_call_path_only_hidden_files = The path { $path } names only hidden files, which Hadoop reports as missing
bad_call_not_found_as_pattern = With multiLine, Spark looks for { $path } again as a pattern and does not find it
bad_call_sub_folder_in_rdd = sc.{ $api } fails on the sub-folder { $path }
bad_call_no_files = Spark finds no file to read, so it cannot infer the columns for { $api }
bad_call_no_file_has_schema = No file has a schema, so it cannot infer the columns for { $api }
bad_call_bad_setting = `{ $value }` is not a valid value for { $key }
bad_call_not_boolean = { $option } must be true or false, not `{ $value }`
bad_call_not_one_character = { $option } must be one character, not `{ $value }`
bad_call_not_whole_number = { $option } must be a whole number, not `{ $value }`
bad_call_not_moment = { $option } must look like 2024-01-31T10:20:30, not `{ $value }`
bad_call_unknown_zone = `{ $name }` is not a time zone
bad_call_unknown_quote_handling = unescapedQuoteHandling has no value `{ $value }`
bad_call_empty_separator = The separator cannot be empty
bad_call_bad_escape_in_separator = Spark does not know the escape in the separator `{ $separator }`
bad_call_no_row_tag = XML needs the option rowTag, which names the element of one row
bad_call_bad_row_tag = rowTag must be a name, with no angle brackets
bad_call_bad_value_tag = valueTag cannot be empty, nor the same as attributePrefix
bad_call_empty_line_separator = lineSep cannot be empty
bad_call_long_line_separator = lineSep can have one or two characters, no more
bad_call_unknown_charset = Java has no charset named `{ $name }`
bad_call_legacy_charset = Spark 4 refuses the encoding `{ $name }` unless spark.sql.legacy.javaCharsets is true. It takes only { $allowed }
bad_call_json_charset_needs_multi_line = JSON in { $name } can be read only with multiLine
bad_call_json_charset_needs_line_separator = JSON lines in { $name } need the option lineSep
bad_call_base_path_is_no_folder = basePath must be a folder, and { $path } is not
bad_call_outside_base_path = { $path } does not lie in the basePath { $base }
bad_call_schema_ends_early = The schema needs { $expected } at its end
bad_call_schema_syntax = The schema needs { $expected } at `{ $rest }`
bad_call_unknown_type = Spark has no type `{ $name }`
bad_call_splits_of_no_bytes = The settings give splits of 0 bytes; raise maxPartitionBytes or openCostInBytes
bad_call_type_with_length = A read's schema cannot have the type { $name }; use string
bad_call_bad_decimal = There is no type decimal({ $precision },{ $scale })
bad_call_unknown_codec = Spark has no codec `{ $name }` for this format. It takes the codec from each file, so leave the option out
bad_call_schema_is_no_variant = With explodeEmbeddedArray, the schema must be one variant column
bad_call_no_avro_files = Spark finds no Avro file to take the schema from
bad_call_time_type_is_off = A column holds times of day, a type that is off unless spark.sql.timeType.enabled is true
bad_call_type_not_in_format = { $api } cannot hold the column { $column } of type { $kind }
bad_call_text_with_several_columns = text gives one column, and the schema has { $columns }
bad_call_repeated_column = There are two columns named `{ $name }`
bad_call_corrupt_column_is_no_string = The column { $column } must be a string
bad_glob_ends_with_backslash = it ends with a backslash
bad_glob_open_bracket = a [ is not closed
bad_glob_open_brace = a {"{"} is not closed
bad_glob_bad_range = a [ ] holds no valid range
layout_several_trees = { $first } and { $second } do not stand in one tree of key=value folders
layout_other_keys = The folders { $first } and { $second } do not have the same keys
layout_empty_key = A key in { $folder } is empty
layout_empty_value = A value in { $folder } is empty
layout_value_of_other_type = The value `{ $value }` of the folder column { $key } is no { $kind }
limit_record_length = the record at line { $line } is longer than { $most }, the most that dryread parses
limit_record_shown_cut = { $reason }, and is shown cut
limit_unpacking = it unpacks to more than { $size } and { $ratio } times its size
limit_archive_size = it is an archive of more than { $size } unpacked
limit_workbook_size = it is a workbook of more than { $size } unpacked
limit_members = it holds more than { COUNT($most, "file") }
limit_folder_depth = it lies deeper than { $most } folders
limit_entries = the folder tree has more than { NUMBER($most) } entries
limit_cells_in_line = line { $line } has more than { COUNT($most, "cell") }
limit_columns = it has more than { COUNT($most, "column") }
limit_keys = it has more than { COUNT($most, "key") }
limit_nesting = the record at line { $line } is nested more than { NUMBER($most) } deep
limit_values = the record at line { $line } has more than { NUMBER($most) } keys and values
limit_elements = the XML at line { $line } nests more than { $depth } deep, or one row has more than { NUMBER($parts) } tags and texts
limit_sheet_area = its sheets spread over more than { COUNT($cells, "cell") }
limit_schema_nesting = a schema nested more than { $most } deep
limit_page_length = a footer, page or stream in it is too long to read
limit_block_length = a record or block is too long to parse
limit_unpacked_block_length = a record or block unpacks to more than can be parsed
limit_splits = a plan of more than { COUNT($most, "split") }
limit_glob_alternatives = the pattern has too many alternatives
limit_pivot_size = this pivot is too large; filter the rows, or choose fields with fewer values
limit_search_text = the text to find is too long
unmodelled_option = option { $name }
unmodelled_option_value = option { $name }={ $value }
unmodelled_setting = setting { $key }
unmodelled_setting_with_nearest = setting { $key } (did you mean { $nearest }?)
unmodelled_encoding = encoding { $name }
unmodelled_regex = the pattern { $pattern }
unmodelled_type_in_schema = { $name } in the schema
unmodelled_schema_for_binary_file = a schema for binaryFile
unmodelled_json_map_keys = a JSON map whose keys are not strings
unmodelled_link_loop = a link to a folder above it, which Spark follows until the system stops it
unmodelled_stream_output = a stream's output, whose files Spark takes from its log
unmodelled_encrypted_member = it is protected by a password
unmodelled_7z_method = a 7z file with a password, or with a method other than LZMA
unmodelled_zip_method = it is packed by a method other than deflate
unmodelled_packed_columnar = Parquet, ORC and Avro files are read only where they stand unpacked
unmodelled_spark_only_types = it holds collations, times in nanoseconds, user-defined types, or variants in a form that is not modelled
unmodelled_far_date = its column { $column } has a date that is more than 249,000 years away
unmodelled_xml_on_spark3 = XML on Spark 3.5, which needs the package spark-xml; choose 4.0 for the nearest answer
unmodelled_xml_declaration = an XML declaration that is not of version 1.0, or names an encoding of another width
unmodelled_xml_after_error = how Spark reads on after the broken markup at line { $line }
unmodelled_xml_column = XML in the column { $name }, which has a wildcard or a type such as map or binary
unmodelled_avro_on_spark3 = Avro on Spark 3.5, which needs the package spark-avro; choose 4.0 for the nearest answer
unmodelled_recursive_avro = an Avro type that holds itself
unmodelled_avro_schema = its Avro schema could not be used ({ $detail })
unmodelled_broken_embedded_array = explodeEmbeddedArray on a file that is not sound JSON
unmodelled_archive_of_this_kind = Spark's archive reader with a format other than CSV, JSON and text
unmodelled_int96_nanoseconds = its column { $column } holds a time that is finer than a microsecond, and reading it cuts those digits
unmodelled_orc_nanoseconds = it holds a time that is finer than a microsecond, which dryread cannot read from ORC
unmodelled_old_sequence_file = it is a SequenceFile of an old version
unmodelled_sequence_file_codec = it is compressed by { $class }
unmodelled_writable_class = it holds values of the class { $class }
unmodelled_stray_quote_across_lines = a stray quote under BACK_TO_DELIMITER in a cell of several lines
unmodelled_unsound_abridgement = its abridgement does not stand for it

## wording: questions

question_encoding_sample = it has “{ $words }”
question_encoding = What is the encoding of { $files }?
question_header_as_row = { COUNT($rows, "row") }, in columns with no names
question_header_as_header = { COUNT($rows, "row") }, in the columns { $names }
question_header = Is the first line of { $files } a header or a row?
question_is_row = It is a row
question_is_header = It is the header
question_start_as_row = { COUNT($rows, "row") }, and “{ $names }” is one of them
question_start = Is line { $line } of { $files } a row or the header?
question_starts_there = The table starts there
question_day_first = The day comes first
question_month_first = The month comes first
question_date_order = Does the day or the month come first in the column { $column }?
question_point = A point
question_comma = A comma
question_decimal_mark = Which mark starts a fraction in the column { $column }?
tables_none_called = no table is called { $typed }; the folder has { $names }
tables_none_picked = the folder holds several tables: { $names }
question_start_as_header = { COUNT($rows, "row") }, and the { COUNT($above, "line") } above it are a title
question_day_first_outcome = it holds dates, and 01/02/2024 is 1 February
question_month_first_outcome = it holds dates, and 01/02/2024 is 2 January
question_stray_dates_outcome = it stays text until you correct the few dates that do not fit
question_point_outcome = it holds numbers, and 1,234 is 1234 and 2.500 is 2.5
question_comma_outcome = it holds numbers, and 1,234 is 1.234 and 2.500 is 2500

## wording: reasons

skipped_leading_dot = its name starts with a dot
skipped_leading_underscore = its name starts with an underscore
skipped_upload_under_way = its name marks an upload that is under way
skipped_matches_hidden_pattern = its name matches ignoredPathSegmentRegex
skipped_parquet_summary = Spark takes it for a summary of Parquet files
skipped_checksum_file = Hadoop's checksums for the file beside it
skipped_broken_link = a link that leads nowhere
skipped_name_not_utf8 = its name is not UTF-8
skipped_in_hidden_folder = it is in a hidden folder
skipped_in_sub_folder = it is in a sub-folder, and recursiveFileLookup is off
skipped_below_rdd_level = an RDD reads one level of folders
skipped_beside_key_value_folders = beside key=value folders, only the files inside them are read
skipped_glob_filter = its name does not match pathGlobFilter
skipped_not_named_avro = its name does not end with .avro, and ignoreExtension is false
skipped_not_in_delta_log = the Delta log does not count it among the table's files
skipped_too_old = it is older than modifiedAfter
skipped_too_new = it is newer than modifiedBefore
skipped_path_does_not_match = the path does not match it
skipped_special_file = it is a pipe, socket or device
skipped_no_bytes = it has no bytes
skipped_no_files = it holds no file
skipped_spark_fails_earlier = Spark fails before it comes to any file
notice_option_of_rdd = sc.{ $api } takes no options, so { $option } has no effect
notice_option_of_other_format = Spark ignores the option { $option } when it reads { $api }
notice_schema_of_rdd = sc.{ $api } takes no schema, so the one given has no effect
notice_too_new = This Spark ignores { $name }, which is new in Spark { $version }
notice_setting_too_late = { $key } has no effect once the session runs; give it to SparkSession.builder.config
notice_unknown_option = Spark has no option { $option } and ignores it in silence
notice_unknown_option_with_nearest = Spark has no option { $option } and ignores it in silence: did you mean { $nearest }?
notice_unknown_mode = Spark has no mode { $value }, and takes PERMISSIVE in its place
notice_rest_dropped = Spark drops the rest of { $path } after { COUNT($rows, "row") }: { $cause }
foreign_kind_lock_file = a lock file
foreign_kind_note = a note
foreign_kind_document = a document
foreign_kind_pdf = a PDF document
foreign_kind_workbook = a workbook
foreign_kind_zip_or_workbook = a zip archive or a workbook
foreign_kind_old_workbook = an old Excel workbook
foreign_kind_picture = a picture
foreign_kind_script = a script
foreign_kind_settings = a settings file
foreign_kind_unknown_packing = packed in a form that neither Spark nor dryread opens
foreign_kind_xz = packed with xz
foreign_kind_nested_archive = an archive inside an archive
foreign_kind_web_page = a web page
foreign_kind_xml = an XML file
foreign_kind_binary = binary data
foreign_kind_placeholder = a stand-in for a file in the cloud
stays_text_day_or_month_first = no date shows whether day or month comes first
stays_text_stray_dates = a few dates have day and month in the other order than expected
stays_text_point_or_comma = no number shows whether its point or comma marks thousands
stays_text_leading_zeros = leading zeros
stays_text_twins = it has values that differ only in a last zero, as 1.1 and 1.10 do
stays_text_rounded_ids = a spreadsheet has rounded some of its numbers, and as numbers they would look exact
stays_text_stored_types_differ = the files store it in types that no other type holds
stays_text_advice_on_dates = say dates=dmy or dates=mdy
stays_text_advice_on_stray_dates = correct them, or say their order with dates=dmy or dates=mdy
stays_text_advice_on_decimal = say decimal=point or decimal=comma
stays_text_advice_if_numbers = if they are numbers, say decimal=point

## wording: remote

remote_allow_bytes = { $problem }. Add --max-bytes { $enough }g to read them all, or less for a part
remote_no_keys = there are no keys for S3. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put them in the AWS profile { $profile }. A public bucket needs none with --anonymous
remote_after_sign_on = After single sign-on, run: eval "$(aws configure export-credentials --format env)"
remote_no_profile = the AWS files have no profile { $profile }, so nothing was sent. Check AWS_PROFILE
remote_unclear_profile = the setting { $setting } of the AWS profile { $profile } may name another store than Amazon's, and it is not understood, so nothing was sent. Correct it, or set AWS_ENDPOINT_URL
remote_endpoint_only_in_call = the read call names a store that is not Amazon's, and dryread connects by no setting of Spark's, so nothing was sent. Set AWS_ENDPOINT_URL to that address
remote_login_in_path = the path holds a login, which dryread does not use. Take it out; keys for S3 come from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY
remote_no_name_node = the NameNode is not known. Write hdfs://HOST:PORT/, or set HADOOP_CONF_DIR
remote_no_ticket = the cluster wants Kerberos. Run kinit, and set HADOOP_CONF_DIR to the cluster's settings
remote_keys_refused = the store does not accept these keys. Check them, the endpoint and this machine's clock
remote_keys_expired = the keys have expired
remote_denied = access is denied
remote_no_bucket = the store has no such bucket. Check its name and AWS_ENDPOINT_URL
remote_other_region = the bucket is in another region, or at another address. Set AWS_REGION
remote_in_region = the bucket is in the region { $region }. Set AWS_REGION to that, and any endpoint to that region's
remote_archived = it is archived, and has to be restored before it can be read
remote_odd_key = it holds a key with `//`, `/./`, `/../` or a control character, which is no path
remote_too_many_entries = it has more than { NUMBER($most) } entries
remote_replaced = it was replaced or removed while it was read; try again
remote_being_written = it is still open for writing, and may hold more than its listed size; try again when its writer has closed it
remote_unreachable = the store cannot be reached. Check its address, its certificate and the network
remote_no_answer = the store stopped answering; try again
remote_throttled = the store is too busy, and refused each try; try again later
remote_failed = the store answered with an error ({ $code })
remote_needs_consent = the remote files have { $size }, and dryread fetches more than { $free } only if you allow it
remote_over_limit = not read, to stay within the limit of { $most } (--max-bytes)
remote_no_room = the fetched bytes cannot be kept in the temporary folder ({ $detail })
remote_bad_variable = { $name } is not valid
remote_bad_key = a key for S3 is not valid
remote_bad_bucket_name = the bucket's name is not valid
remote_bad_credentials_file = the AWS file of credentials is not valid
remote_bad_config_file = the AWS file of settings is not valid
remote_bad_certificate_bundle = the file of certificates that AWS_CA_BUNDLE or the profile's ca_bundle names is not valid
remote_bad_system_certificates = this system's list of certificates is not valid
remote_bad_hadoop_file = a file in HADOOP_CONF_DIR is not valid
remote_bad_kerberos_library = this system's Kerberos library is not valid

## wording: steps

recipe_words_into = into { $names }
recipe_words_left_out = left out
recipe_words_from = from { $names }
recipe_words_as_type = as { $kind }
recipe_words_required = required
recipe_words_null_for = null for { $values }
recipe_words_drop_matching = Drop the rows that match { $pattern }
recipe_words_column = The column { $column }: { $steps }
recipe_words_keep_rows = Keep the rows where { $filter }

## wording: summary

summary_clean_with = The read was checked again, and is clean with { $options }
summary_sources_in_table = { $sources } in the table
summary_no_files = No files
summary_no_columns = No file has columns to compare
summary_reads_no_headers = { $api } reads no headers
summary_no_header = No header in { $files }
summary_holds_whole_numbers = whole numbers
summary_holds_decimals = decimals
summary_holds_dates = dates
summary_holds_timestamps = timestamps
summary_holds_booleans = booleans
summary_holds_text = text
summary_holds_no_values = no values
summary_no_text_files = No file is read as text
summary_not_garbled_where_read = No garbled text in what could be read
summary_not_garbled_so_far = No garbled text so far
summary_not_garbled = Spark decodes every file correctly
summary_garbled = Spark garbles the text of { COUNT($files, "file") }
summary_heads_only = Only the start of each file was read, so no rows are counted and encodings are first guesses. `dryread check` reads every byte
summary_schema_file_by_chance = { $file } gives the columns only because it is listed first; a local disk may list another first
summary_files_with_status = { NUMBER($files) } { $status }
summary_headers = { COUNT($count, "header") } in { $files }
summary_schemas = { COUNT($count, "schema") } in { $files }

## wording: tags

tag_unreadable_detail = It cannot be read: { $fault }
tag_not_read_detail = Spark does not read it: { $reason }
tag_gives_columns_detail = Spark takes the columns of the whole table from this file
tag_compressed = It is compressed with { $codec }
tag_compressed_unsplittable = It is compressed with { $codec }, which cannot be split

## wording: types

plain_type_empty = empty
plain_type_boolean = yes or no
plain_type_whole_number = whole number
plain_type_number = number
plain_type_text = text
plain_type_bytes = bytes
plain_type_date = date
plain_type_time = time
plain_type_date_and_time = date and time
plain_type_duration = duration
plain_type_variant = any JSON
plain_type_vector = list of numbers
plain_type_list = list
plain_type_map = pairs
plain_type_record = record
plain_type_with_name = { $is_english_word ->
        [true] { $name }
       *[false] { $word } · { $name }
    }

## wording: verdict

verdict_open = No problems so far
verdict_accepted = Nothing is wrong but what the recipe accepts
verdict_clean = Spark reads this as it is meant
verdict_unknown = dryread cannot tell how Spark reads this
verdict_warnings = Spark reads this, but there are warnings
verdict_wrong = Spark reads this without an error, and the result is wrong
verdict_agrees = Every byte was checked, and both readings agree
verdict_agrees_with_notes = Every byte was checked, and both readings agree; { $found }
verdict_found = dryread found { $found }
verdict_count_passes = count() can pass here, as it converts no column; collect() fails
verdict_count_has_dropped = count() also counts the dropped rows, at least { NUMBER($rows) }; collect() does not return them
verdict_error_count = { COUNT($count, "error") }
verdict_warning_count = { COUNT($count, "warning") }
verdict_note_count = { COUNT($count, "note") }
verdict_nothing_so_far = Nothing so far; still reading
verdict_found_so_far = { $found } so far; still reading

## work: crash

crash_without_message = no message
