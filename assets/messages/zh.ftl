### Simplified Chinese. A language model made this translation.

## common

language_name = 简体中文
sentence = { $text }。
between_names = 、
between_all = {" "}和{" "}
between_any = {" "}或{" "}
between_clauses = ，
between_statements = ；
between_sentences = {""}
between_open_sentences = 。
labelled = { $label }：{ $text }
with_remark = { $text }（{ $remark }）
names_and_more = { $names } 及另外 { $more } 个
more_sentences = 另有 { $more } 条
count_rows = { $count } 行
count_lines = { $count } 行
count_columns = { $count } 列
count_files = { $count } 个文件
count_cells = { $count } 个单元格
count_values = { $count } 个值
count_partitions = { $count } 个分区
unit_seconds = 秒
unit_milliseconds = 毫秒
unit_microseconds = 微秒
unit_nanoseconds = 纳秒

## rules

finding_accepted = { $title }（已接受）

## rules: finding

finding_harm_in_files = { $files } 中{ $harm }。
finding_concerns_files = 涉及 { $files }。
finding_concerns_whole_read = 涉及整个读取。
finding_read_with = 读取时加上 { $options }。
finding_marker_wrong_header = 表头不对
finding_marker_workbook = 工作簿
finding_marker_left_out = 已排除
finding_marker_other_table = 其他表
severity_note = 提示
severity_warning = 警告
severity_error = 错误
finding_rows_lost = 丢失 { $rows } 行
finding_rows_invented = 多出 { $rows } 行
finding_rows_damaged = 读错 { $rows } 行
finding_rows_not_compared = 有 { $rows } 行未比较
finding_rows_short = 有 { $rows } 行缺少单元格

## rules: header order

header_order_title = 列的顺序不同
header_order_marker = 列顺序
header_order_explanation = Spark 只从一个文件（最大的那个）里取列名，再按位置填充各列。它从不按名称匹配 CSV 的列，即使给了 Schema 也一样。
header_order_remedy = 把表头相同的文件分组读取，再按列名合并各组。
header_order_second_header = { $file } 的第 { $line } 行还有一个表头，列的顺序不同

## rules: queries

earlier_files_are_empty = { $paths } 中没有数据行
earlier_files_unusable = 无法与以往的文件比较：{ $why }
landing_moved = { $column } 被读成了 { $name }
landing_dropped = { $column } 被丢弃
landing_retyped = { $column } 的类型是 { $kind } 而不是 { $usual }
landing_missing = 缺少 { $column }
landings_in_file = 在 { $file } 中，{ $moves }
