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
quoted = “{ $text }”
with_remark = { $text }（{ $remark }）
names_and_more = { $names } 及另外 { $more } 个
more_sentences = 另有 { $more } 条
count_rows = { $count } 行
count_lines = { $count } 行
count_files = { $count } 个文件
unit_seconds = 秒
unit_milliseconds = 毫秒
unit_microseconds = 微秒
unit_nanoseconds = 纳秒

## shared by several views, commands or rules

cancel = 取消
start_again = 重新开始
known_from_source = 以上依据 Spark 源码得出，没有在集群上实际运行过。
heading_read_call = 读取代码
on_driver = 在 Driver 上
on_executor = 在 Executor 上
upload_to = 上传到
spark_reads_it_as = Spark 使用的编码
heading_fix = 修复方法
marker_unreadable = 无法读取
marker_left_out = 已排除
marker_other_table = 其他表
marker_workbook = 工作簿
marker_not_checked = 未检查
marker_append = 追加
marker_other_columns = 列不同
folder_still_being_read = 目录仍在读取中。
format_workbook = 工作簿
account_left_out = 已排除：{ $what }
account_doubt = 存疑：{ $doubt }
marker_gives_header = 提供表头
marker_gives_columns = 提供列定义
marker_no_header = 无表头
leave_out_of_table = 从表中排除
split_from = { $file }（从 { $start } 起）
source_column_title = 来源
path_is_empty = 路径为空
remedy_read_by_header = 把表头相同的文件分组读取，再按列名合并各组。

## app

window_no_display = 没有图形显示环境（DISPLAY 和 WAYLAND_DISPLAY 都未设置）
window_folder_dialog_title = 打开目录
window_sample_not_unpacked = 无法解压示例：{ $error }
window_close = 关闭
window_open_folder = 打开目录…
window_open_sample = 打开{ $sample }
window_open_path = 打开 { $path }
window_learn = 学习
window_files = 文件
window_and_more = 另有 { $more } 个
window_not_built = 这个版本不带窗口

## app: course

course_title = 学习 Spark 如何读取数据
course_close = 关闭课程
course_intro = 每课约两分钟，在临时目录中进行。你先猜，再看 Spark 怎么做，然后把它改对。
course_progress = 已完成 { $done } 课，共 { $lessons } 课
course_folder_unwritable = 无法写入课程目录：{ $error }

## app: course: playing

course_your_guess = 你的答案
course_own_way = 也可以用你自己的办法，做对了会自动检测到。
course_back = 上一步
course_all_lessons = 全部课程
course_copy_path = 复制目录路径
course_lesson_done = 本课完成
course_next_lesson = 下一课
course_next = 下一步
course_worked = 成功了
course_step = 第 { $step } 步，共 { $steps } 步
course_move_failed = 目录现在的状态无法这样操作：{ $error }
course_back_failed = 无法重建课程目录：{ $error }
course_next_failed = 下一步需要课程自带的文件，请重新开始：{ $error }
course_right = 答对了：{ $answer }
course_answer = 正确答案：{ $answer }
course_guessed = 你的答案：{ $guess }

## app: course: slices

course_slices_items = 元素数
course_slices_count = 切片数
course_slices_python_list = Python 列表
course_slices_scala_or_range = Scala，或 Python 的 range

## app: history

history_redo = 重做
history_undo = 撤销

## app: journal

journal_clear = 清除变化记录
journal_on_disk = 磁盘上的变化
journal_between_versions = 从 Spark { $before } 到 { $after }

## app: session

window_no_file_manager = 没有文件管理器能打开它：{ $error }
window_no_program = 没有程序能打开它：{ $error }

## app: session: layout

window_stopped = 已停止
window_listing = 正在列出目录…

## app: ui: blocks

block_close_alert = 关闭：{ $headline }
block_falsehood = 很多人这么说，但这是错的：

## app: ui: controls

control_progress = 进度
control_copied = 已复制
control_remove_chip = 移除：{ $label }

## app: ui: grid

grid_resize_column = 调整列宽

## app: ui: scrollbar

scrollbar_across = 横向滚动
scrollbar_down = 滚动

## app: views

tab_overview = 概览
tab_table = 表格
tab_shape = 整理
tab_lines = 读取过程
tab_compare = 对比
tab_headers = 表头
tab_encodings = 编码
tab_plan = 分区计划
tab_cluster = 集群
window_learn_why = 学习相关课程

## app: views: call

call_dialog_hint = 粘贴你的 PySpark 或 Scala 代码，可以带上 Schema 和配置。代码只会被解析，不会运行。
call_dialog_field = 代码
call_dialog_copy_code = 复制为 PySpark
call_dialog_copy_command = 复制为命令
call_dialog_reset = 重置
call_dialog_reset_hint = 清除所有选项和改正过的推测
call_dialog_apply = 应用
call_dialog_options = { $count } 个选项
call_dialog_schemas = { $count } 个 Schema
call_dialog_settings = { $count } 项配置
call_dialog_reads_plainly = 读取 { $format }，不带选项。
call_dialog_reads_with = 读取 { $format }，带 { $parts }。
call_dialog_path_replaced = 不在本机上的路径会换成当前打开的目录。

## app: views: cluster

cluster_view_title = 在集群上
cluster_view_only_parsed = 这条命令只会被解析，不会运行，也不会建立任何连接。
cluster_view_from_source = 以下内容依据 Spark 源码得出，未在集群上运行过。
cluster_view_resolved = 因此它指的是 { $path }
cluster_view_fix = 修复：{ $fix }
cluster_view_commands = 要运行的命令
cluster_view_copy = 复制命令
cluster_view_paths = 作业读取的路径
cluster_view_remove_path = 移除 { $label }
cluster_view_add_path_hint = 添加路径，如 /data, file:///data, D:\data, hdfs:///data 或 s3a://bucket/data
cluster_view_add_path = 添加路径
cluster_view_shipped = 分发：{ $each }，{ NUMBER($executors) } 个 Executor 共 { $all }
cluster_view_more_shipped = 另有 { $more } 个，可用 dryread cluster 列出

## app: views: cluster: diagram

cluster_diagram_spoken = 示意图。Driver 能否看到：{ $driver }。Executor 能否看到：{ $executors }
cluster_diagram_executor = Executor
cluster_diagram_executors = { NUMBER($count) } 个 Executor
cluster_diagram_driver = Driver
cluster_diagram_this_machine = 本机
cluster_diagram_submit_host = 提交主机：本机
cluster_diagram_machines = 集群中的机器
cluster_diagram_one_machine = 集群中的一台机器
cluster_diagram_storage = 共享存储：{ $path }
cluster_diagram_storage_unused = 共享存储：此路径不指向这里
cluster_diagram_disk_has_files = 磁盘：你的文件在这里
cluster_diagram_disk_lacks_path = 磁盘：没有此路径
cluster_diagram_disk = 磁盘
cluster_diagram_refused = 路径无效
cluster_diagram_found = 找到
cluster_diagram_not_found = 未找到
cluster_diagram_elsewhere = 到别的存储上查找
cluster_diagram_if_uploaded = 文件上传后可读

## app: views: cluster: form

submit_form_line = spark-submit 命令
submit_form_line_hint = 粘贴你的 spark-submit 命令
submit_form_client_mode = client 模式
submit_form_cluster_mode = cluster 模式
submit_form_more = 更多设置
submit_form_executors = Executor 数

## app: views: commands

palette_hint = 输入命令、列名、问题、课程或文件名
palette_field = 命令
palette_no_match = 没有匹配项
palette_go_to = 转到{ $name }
palette_edit_call = 编辑或粘贴读取代码
palette_find = 在所有行中查找
palette_pivot = 透视：汇总各行
palette_export = 导出当前显示的行
palette_fix = 修复：生成脚本、干净副本或报告页
palette_letter = 给发送方写反馈信
palette_undo = 撤销上一次修改
palette_refresh = 刷新目录
palette_options = 显示或隐藏选项
palette_overrule = 改正对所选文件的推测
palette_copy_call = 复制为 PySpark 代码
palette_copy_command = 复制 dryread 命令
palette_reset = 重置读取代码和所有改正过的推测
palette_close_folder = 关闭目录
palette_switch_version = 切换到 Spark { $version }
palette_kind_finding = 问题
palette_theme_light = 主题：浅色
palette_theme_dark = 主题：深色
palette_theme_of_system = 主题：跟随系统
palette_kind_recent = 最近打开
palette_kind_lesson = 课程
palette_kind_file = 文件
palette_kind_column = 列
palette_sort_descending = 按“{ $column }”排序：降序
palette_sort_ascending = 按“{ $column }”排序：升序
palette_group = 按“{ $column }”分组
palette_only_nulls = 只看“{ $column }”为空值（null）的行
palette_words_overview = 问题 错误 警告 结论 检查
palette_words_table = 筛选 过滤 排序 数据 浏览 预览
palette_words_shape = 清洗 步骤 配方 建议 合计 重命名 改名 合并 去重 逆透视
palette_words_lines = 标题 原文 原始行 识别
palette_words_compare = 比较 以往 上个月 变化 数据契约 追加 delta
palette_words_headers = 列名 字段 顺序 错位 类型 schema
palette_words_encodings = 乱码 字符集 utf-8 gbk
palette_words_plan = 分片 任务 并行度 倾斜 性能
palette_words_cluster = 提交 上传 spark-submit driver executor yarn
palette_words_find = 搜索
palette_words_pivot = 透视表 分组 求和 统计 图表
palette_words_export = 保存 另存为 下载 excel xlsx csv
palette_words_fix = 转换 转码 清洗 parquet pyspark
palette_words_options = 设置 配置 参数 分隔符 schema
palette_words_overrule = 读取设置 编码 分隔符 表头 乱码
palette_words_lessons = 帮助 教程 课程 入门

## app: views: compare

compare_view_no_table = 没有可对比的表
compare_view_question = 这个批次与以往一致吗？
compare_view_comparing = 正在对比…
compare_view_not_compared = 有些文件无法对比
compare_view_alike = 这个批次与以往批次一致
compare_view_repeats = 新文件重复了以往的行
compare_view_differences = 新文件有 { NUMBER($changes) } 处不同
compare_view_hint = 选择以往正常文件所在的目录，或根据这些文件生成的配方。
compare_view_same_steps = 两个批次都按“整理”中的步骤读取，其中包括针对以往文件的建议。
compare_view_save_recipe = 保存配方
compare_view_learn = 用当前目录生成配方
compare_view_learn_hint = 生成的配方用于检查下一批次
compare_view_letter = 给发送方的反馈信…
compare_view_changes = 变化
compare_view_earlier_folder = 历史目录
compare_view_recipe = 配方
compare_view_compare = 开始对比
compare_view_folder_hint = 以往文件的路径
compare_view_recipe_hint = dryread.toml 或数据契约
compare_view_basis = 对比对象
compare_view_expects_nothing = { $path } 没有 [expect] 部分，因此没有任何预期
compare_view_accept = 接受
compare_view_accept_hint = 修改配方，让这一项通过
compare_view_only_first = 只显示了前面的部分变化。
compare_view_leave_out = 排除 { $file }
compare_view_leave_out_hint = 其中有 { NUMBER($rows) } 行是另一个文件没有的

## app: views: compare: charts

file_bars_title = 各文件
file_bars_sum_of = 总和
file_bars_legend = 灰色是以往的文件，蓝色是新文件。红色表示超过通常值的 3 倍，或不足其三分之一。
file_bars_rows = { $file } 的行数：{ $value }
file_bars_sum = { $file } 的总和：{ $value }
file_bars_odd = 异常

## app: views: compare: columns

side_by_side_type_before = 以往类型
side_by_side_type_expected = 预期类型
side_by_side_type_now = 本次类型
side_by_side_nulls_before = 以往空值
side_by_side_nulls_expected = 预期空值
side_by_side_nulls_now = 本次空值
side_by_side_range_before = 以往范围
side_by_side_range_expected = 预期范围
side_by_side_range_now = 本次范围
side_by_side_name = 各列对比
side_by_side_no_column = 没有此列
side_by_side_no_nulls = 无
side_by_side_range = { $least } 至 { $most }
side_by_side_any = 不限
side_by_side_at_most = 至多 { $percent }%
side_by_side_typically = 通常为 { $range }

## app: views: compare: destination

append_form_title = 追加到 Delta 表
append_form_check = 检查追加
append_form_table = Delta 表
append_form_table_hint = 表所在的目录
append_form_no_table = Spark 读不出可追加的表。原因见“概览”。
append_form_fits = Spark 读到的列名和类型都与目标表一致。
append_form_from_source = 这些规则依据 Delta 源码得出，未实际运行过。
append_form_fix = 让数据符合目标表…

## app: views: contents

contents_title = 先猜一猜
contents_hint = 猜过之后，才会显示 Spark 运行这段代码的结果。
contents_in_job_file = 在 job.py 中

## app: views: crash

window_crashed = dryread 无法继续运行

## app: views: encoding preview

decoding_looking = 正在查找…
decoding_unreadable = 无法读取 { $name }：{ $fault }
decoding_no_lines = 没有这样的行。
decoding_bytes_of_line = 第 { $line } 行的字节
decoding_go_to_line = 转到这一行
decoding_of_spark = Spark 读到的
decoding_detected = 检测结果
decoding_use = 用这个
decoding_detect_again = 重新检测
decoding_use_for_guessed = 也用于 { $files } 个编码靠推测的文件
decoding_try_another = 试试其他编码
decoding_for_simplified_chinese = 简体中文
decoding_for_traditional_chinese = 繁体中文
decoding_for_japanese = 日文
decoding_for_korean = 韩文
decoding_for_central_european = 中欧语言
decoding_for_cyrillic = 西里尔文
decoding_for_western_european = 西欧语言
decoding_for_greek = 希腊文
decoding_for_turkish = 土耳其文
decoding_for_hebrew = 希伯来文
decoding_for_arabic = 阿拉伯文
decoding_for_thai = 泰文
decoding_for_western_mac = 西欧语言，旧版 Mac
decoding_for_central_dos = 中欧语言，DOS
decoding_for_cyrillic_dos = 西里尔文，DOS
decoding_for_all_languages = 所有语言
decoding_for_western_dos = 西欧语言，DOS
decoding_only_ascii = 其中只有 ASCII 字符，用各种常见编码读出来都一样。
decoding_only_ascii_so_far = 目前只读到 ASCII 字符，用各种常见编码读出来都一样。
decoding_lines_that_differ = { $name }：有差异的前几行
decoding_lines_beyond_ascii = { $name }：含非 ASCII 字符的前几行

## app: views: encodings

encodings_view_encoding = 编码
encodings_view_files = 文件数
encodings_view_known_from = 判断依据
encodings_view_garbled = 乱码行数（含表头）
encodings_view_reading = 正在读取文件…
encodings_view_empty = 这里比较文本文件的编码与 Spark 使用的编码。
encodings_view_hint = Spark 会替换掉无法解码的内容，而且不报错。
encodings_view_so_far = 目前已读的部分
window_change_call = 修改读取代码

## app: views: file details

file_details_rows_in_file = 文件中 { $rows } 行
file_details_rows_in_spark = Spark 中 { $rows } 行
file_details_is_read = Spark 会读取它

## app: views: files

file_list_filter = 筛选
file_list_filter_hint = 名称、标记或通配符
file_list_sort = 排序
file_list_more_markers = { $marker } +{ $more }
file_list_how_read = 查看读取过程
file_list_overrule = 改正推测…
file_list_reveal = 打开所在目录
file_list_reveal_hint = 在文件管理器中显示它
file_list_read_matches = 读取这些
file_list_show_rows = 查看数据行
file_list_show_lines = 查看文本行
file_list_include = 修复时纳入
file_list_leave_out = 修复时排除
file_list_copy_path = 复制路径
file_list_no_match = 没有匹配项
file_list_matches = { $count } 个匹配项

## app: views: files: order

file_list_too_many_alternatives = 通配符中的备选项太多
file_list_filter_too_long = 内容太长
file_list_by_name = 按名称
file_list_by_size = 按大小
file_list_by_rows = 按行数
file_list_worst_first = 问题严重的在前

## app: views: files: sheets

sheet_row_hidden = 已隐藏
sheet_row_empty = 空
sheet_row_no_table = 没有表
sheet_row_gives = 表中有 { $rows } 行来自它
sheet_row_reading = 正在读取
sheet_row_not_in_table = 它不属于这张表：{ $why }

## app: views: fix

fix_dialog_title_table = 获取按本意读出的表
fix_dialog_title_sender = 告知发送方
fix_dialog_copy = 干净副本
fix_dialog_script = 脚本
fix_dialog_page = 报告页
fix_dialog_letter = 反馈信
fix_dialog_clean_with = 加上 { $options } 就能正确读取
fix_dialog_apply_options = 应用这些选项
fix_dialog_open_suggestions = “整理”视图中还有建议未采纳。
fix_dialog_about_script = 一个 PySpark 模块，在 Executor 上读取原文件，因此多大的数据都适用。
fix_dialog_needs_copy = { $finding }，只有干净副本能纠正这一点。
fix_dialog_copy_code = 复制代码
fix_dialog_about_formats = 给 Spark 用，Parquet 最合适；给同事看，用 Excel 工作簿。
fix_dialog_copy_letter = 复制反馈信
fix_dialog_about_page = 把结论和所有问题放在一页里，可以发给导出数据的人。其中会引用几行数据。
fix_dialog_guesses = 结果依赖以下推测
fix_dialog_writing = 正在写入并校验
fix_dialog_write = 写入
fix_dialog_target = 写入位置
fix_dialog_step = 步骤：{ $change }
fix_dialog_open = 打开
fix_dialog_copy_call = 复制这段代码
fix_dialog_check_copy = 检查副本
fix_dialog_wrote = 已写入 { $path }
fix_dialog_about_workbook = 把 { $rows } 行写入新工作簿，包含以下各列。写完后会自动校验。
fix_dialog_about_folder = 把 { $rows } 行写入新目录，包含以下各列。写完后会自动校验。
fix_dialog_copied = 已写入并校验 { $rows } 行
fix_dialog_copied_with_call = 已写入并校验 { $rows } 行。用这段代码读取：
fix_dialog_sender_language = 发送方的语言

## app: views: guesses

guesses_include = 是否属于表
guesses_include_yes = 纳入
guesses_include_no = 排除
guesses_encoding = 编码
guesses_delimiter = 分隔符
guesses_widths = 固定列宽
guesses_quote = 引号
guesses_escape = 引号内的引号
guesses_escape_doubled = 连写两个引号
guesses_escape_backslash = 反斜杠转义
guesses_skip = 表格上方的行数
guesses_header = 第一行
guesses_header_yes = 列名
guesses_header_no = 数据
guesses_dates = 01/02/2024
guesses_dates_day_first = 2 月 1 日
guesses_dates_month_first = 1 月 2 日
guesses_comma = 1,234 中的逗号
guesses_comma_thousands = 千位分隔符
guesses_comma_fraction = 小数点
guesses_for_group = 表头相同的全部 { $files }
guesses_for_file = 仅此文件
guesses_title = { $file } 的读取设置
guesses_hint = 这只改变按本意读出的表，不会改动文件。
guesses_done = 完成
guesses_first_rows = 按本意读出的前几行
guesses_waiting = 正在读取排在它前面的文件。
guesses_not_in_table = 它不属于这张表。
window_first_rows = 前几行
guesses_found_included = 是
guesses_found_other_format = 否，其中没有 { $format }
guesses_found_no_quote = 无
guesses_found_backslash = 反斜杠转义
guesses_found_doubled = 连写两个引号
guesses_found_names = 列名
guesses_found_data = 数据
guesses_found = 推测：{ $text }
guesses_leave_to_guess = 自动

## app: views: headers

headers_view_reading = 正在读取表头…
headers_view_empty = 这里比较 CSV 文件的表头，以及 JSON、Parquet 和 ORC 的 Schema。
headers_view_by_position = Spark 按位置填充各列。表头相同的文件合为一行；数字是该列在文件中的位置。
headers_view_by_name = Spark 按名称匹配这些列。Schema 相同的文件合为一行；数字是该列在文件中的位置。
headers_view_positions = 位置
headers_view_types = 类型
headers_view_only_differences = 只看差异
headers_view_all_agree = 所有文件的每一列都一致。
headers_view_landings = { $name }：每一列落到哪里
headers_view_rows = 行数
headers_view_likely_rename = 可能是改名
headers_view_type_as_meant = 按本意的类型
headers_view_type = 类型

## app: views: landing

landing_picture_name = 每一列落到哪里
landing_picture_in_file = 文件中
landing_picture_in_spark = Spark 中
landing_picture_stays_null = 保持为 null
landing_picture_dropped = 被丢弃
landing_picture_no_columns = Spark 没有读到任何列

## app: views: language

language_of_system = 跟随系统
language_command = 语言：{ $name }
language_command_of_system = 语言：跟随系统

## app: views: lines

lines_view_no_text_hint = 此视图显示文本文件和工作表。JSON 和 Parquet 自带列名。
lines_view_not_read_hint = 它已被排除，或者既不是带分隔符的文本，也不是工作表。
lines_view_reading = 正在读取各行…
lines_view_leave_out = { $is_sheet ->
        [true] 排除此工作表
       *[false] 排除此文件
    }
lines_view_take = { $is_sheet ->
        [true] 纳入此工作表
       *[false] 纳入此文件
    }
lines_view_other_guesses = 改正推测…
lines_view_line = 行号
lines_view_taken_for = 识别为
lines_view_name = 文本行
lines_view_role_title = 标题
lines_view_role_header = 表头
lines_view_role_data = 数据
lines_view_role_total = 合计
lines_view_role_total_kept = 合计，仍算数据行
lines_view_role_note = 备注
lines_view_role_labels_kept = 标签，仍算数据行
lines_view_role_note_kept = 备注，仍算数据行
lines_view_role_passed_over = 已跳过
lines_view_role_other_table = 其他表
lines_view_role_more = 其余数据

## app: views: lines: mending

mending_take = 纳入表中
mending_here_and_later = { $is_sheet ->
        [true] 此工作表及以后的同类工作表
       *[false] 此文件及以后的同类文件
    }
mending_only_here = { $is_sheet ->
        [true] 仅此工作表
       *[false] 仅此文件
    }
mending_other_lines = 这里另有 { NUMBER($lines) } 行含有“{ $words }”，也会随之改变，除非你选择{ $is_sheet ->
        [true] “仅此工作表”
       *[false] “仅此文件”
    }
mending_line_ends_title = 第 { NUMBER($line) } 行是标题的末行
mending_line_is_header = 第 { NUMBER($line) } 行是表头
mending_line_in_header = 第 { NUMBER($line) } 行是表头的一部分
mending_line_is_data = 第 { NUMBER($line) } 行是数据
mending_line_is_no_row = 第 { NUMBER($line) } 行不是数据行
mending_all_alike = 同类的全部 { $files }，包括以后新增的
mending_where = { $wish }。应用到哪里？
mending_forget = 清除我的改正
mending_hint = 如有识别错误的行，点击即可更正。
mending_should_be = 第 { NUMBER($line) } 行：{ $role }。应改为
mending_end_of_title = 标题的末行
mending_header = 表头
mending_part_of_header = 表头的一部分
mending_data = 数据
mending_no_row = 合计或备注，不是数据行

## app: views: lines: ruler

ruler_hint = 点击两个字符之间，从那里开始新的一列；点击分隔线可将其去掉。
ruler_widths = 各列的宽度为 { $widths }
ruler_widths_in_bytes = 各列的宽度为 { $widths } 字节
ruler_cut = 在位置 { $place } 之后切分

## app: views: notices

notice_empty_folder = 这个目录是空的
notice_empty_folder_hint = 文件一放进去就会显示在这里。
notice_open_another = 打开其他目录…
notice_not_checked = 未检查
notice_nothing_to_read = 这里没有可读的内容
notice_watched = { $problem }。正在监视该路径，一旦可读就会显示。
notice_watched_and_fails = { $problem }，因此 Spark 会报 { $condition }。正在监视该路径，一旦可读就会显示。

## app: views: options

options_panel_api = 读取方式
options_panel_close = 关闭选项
options_panel_schema = Schema
options_panel_upload_heading = Spark 从哪里读取
options_panel_upload_hint = 本机，或 s3a://bucket/exports
options_panel_settings = Spark 配置
options_panel_show_more = 显示另外 { $hidden } 个选项
options_panel_others = 其他选项
options_panel_remove = 移除 { $key }
options_panel_add = 添加，例如 { $hint }
options_panel_pair_hint = 名称=值

## app: views: overview

overview_rows_in_sheets = { $sources }，共 { $rows } 行
overview_apply_options = 应用选项
overview_with_steps = Spark 读取的仍是原文件。按你的步骤整理后，表中有 { $rows } 行。
overview_write_table = 导出整理后的表…
overview_first_rows = 前几行，共 { $columns } 列
overview_next = 下一步
overview_ready = 可以上传这个目录，并用顶部的代码读取。
overview_copy_call = 复制读取代码
overview_explore = 浏览表格
overview_compare = 与以往的文件对比
overview_upload = 获取上传命令
overview_whole_read = 全部文件

## app: views: overview: balance

balance_bar_waiting = 所有文件读完后才会比较各行。
balance_bar_intact = 完好
balance_bar_incomplete = 不完整
balance_bar_damaged = 读错
balance_bar_invented = 多出
balance_bar_lost = 丢失

## app: views: overview: finding

overview_why = 原因
overview_line = 行号
overview_show_in_table = 在表格中查看
overview_compare_totals = 比较合计

## app: views: path field

path_no_dialog = 请直接输入路径
path_browse = 浏览…
path_new_hint = 一个尚不存在的路径
path_no_dialog_advice = 这个系统没有文件对话框。请输入路径，或安装 xdg-desktop-portal 或 zenity

## app: views: plan

plan_view_no_plan = Spark 还没生成分区计划就会中止。
plan_view_no_bytes = Spark 没有可读的字节。
plan_view_files = 文件切成分片
plan_view_partitions = 分片装入分区
plan_view_legend = 每个色条是一个分片，颜色代表所属的文件。斜纹表示它不产生任何行。
plan_view_tasks = { NUMBER($cores) } 个核上的任务（按读取的字节数）
plan_view_what_if = 调参试算
plan_view_compare = 与 { $api } 对比
plan_view_with_other = 使用 { $api }：{ $headline }
plan_view_coalesce_to = 合并后的分区数
plan_view_coalesced = coalesce({ $wanted }) 之后：{ NUMBER($partitions) } 个分区
plan_view_coalesce_rule = coalesce 只合并相邻的分区，不考虑大小，也不会增加分区。在 HDFS 上则按主机分组。
plan_view_listing = 正在重新列出文件…
plan_view_close_split = 关闭分片
plan_view_starts_with_file = 它从文件开头开始。
plan_view_previous_boundary = 上一个边界
plan_view_next_boundary = 下一个边界
plan_view_show_rows = 查看 P{ $partition } 的行

## app: views: plan: advice

plan_advice_set = 将 { $setting } 设为 { $value }
plan_advice_long_record = 有一个任务要读取 { $file } 中一条 { $size } 的记录。分片大小切不开记录，只能换一个 lineSep 或重新导出。
plan_advice_unsplittable = { $file } 无法切分，所以无论怎样配置，都由一个任务读取整个文件。干净副本可以切分。
plan_advice_open_fixes = 查看修复方式…
plan_advice_crowded = 每个任务平均只有 { $size }，大部分时间都花在启动上。
plan_advice_frame_packs = DataFrame 会把小文件合在一起读。
plan_advice_use_text = 改用 spark.read.text
plan_advice_idle_cores = 有些核分不到任务。

## app: views: plan: boundary

boundary_picture_name = 边界处的字节：{ $bytes }
boundary_picture_read_by = 由 P{ $partition } 读取
boundary_picture_at = 边界，在第 { NUMBER($at) } 字节
boundary_picture_to_the_left = ← 边界在第 { NUMBER($at) } 字节，向左 { NUMBER($distance) } 字节

## app: views: plan: lanes

lanes_zoom_in = 放大（Ctrl+滚轮；拖动可平移）
lanes_zoom_out = 缩小
lanes_range = { $from } 至 { $to }

## app: views: plan: pictures

plan_picture_unsplittable = { $codec } 无法切分
plan_picture_read_whole = 整体读取
plan_picture_long_record = 一条 { $size } 的记录
plan_picture_split = { $file }，字节 { NUMBER($start) } 至 { NUMBER($end) }，属于分区 { $partition }
plan_picture_split_with_rows = { $file }，字节 { NUMBER($start) } 至 { NUMBER($end) }（{ NUMBER($rows) } 行），属于分区 { $partition }
plan_picture_partition = 分区 { $partition }：{ NUMBER($splits) } 个分片，共 { $size }
plan_picture_reads_on = 继续读完这条记录 →
plan_picture_no_rows = 没有输出
plan_picture_core = 核 { $number }
plan_picture_tasks = { NUMBER($count) } 个任务
plan_picture_new_partition = 新 P{ $lane }

## app: views: plan: settings

plan_settings_cores = 核数
plan_settings_value = { $name } 的值
plan_settings_cores_of_job = 此计划按“集群”中 spark-submit 命令的 { NUMBER($cores) } 个核计算。
plan_settings_cores_of_computer = 此计划按本机的 { NUMBER($cores) } 个核计算。可在上方设置集群的核数，或在“集群”中指定 Executor。
plan_settings_cores_as_set = 此计划按你设置的 { NUMBER($cores) } 个核计算。
plan_settings_use_cluster_cores = 使用集群的 { NUMBER($cores) } 个核

## app: views: questions

questions_view_which_table = 你要哪张表？选定之前，显示的是最大的那张
questions_view_one_table = 它们是同一张表
questions_view_used_for_now = { $outcome }。表中暂时采用这个答案

## app: views: remedies

remedy_button_script = 生成脚本…
remedy_button_copy = 生成干净副本…
remedy_button_letter = 给发送方写反馈信…
remedy_button_call = 编辑读取代码…
remedy_button_plan = 查看分区计划
remedy_button_compare = 打开“对比”
remedy_button_guess = 改正推测…
remedy_button_numbers_are_names = 这些数字是列名
remedy_button_reveal = 在文件管理器中显示
remedy_button_take = 纳入 { $name }
remedy_button_leave_out = 排除 { $name }

## app: views: remote

connect_hint = dryread 在那里只读不写。它会列出目录，最多下载 1 GiB，超出前会再次询问。
connect_question = 连接到 { $stores }？
connect_button = 连接
connect_without_keys = 不带密钥连接
connect_failed = 无法读取该存储
connect_again = 重试
connect_again_with_keys = 带密钥重试
connect_again_without_keys = 不带密钥重试
connect_only_heads = 只读取了每个文件的开头
connect_over_limit = 已达到 { $size } 的上限，读取停止
connect_cost = 完整检查需要下载 { $size }，云服务商可能会为此收费。
connect_read_all = 读取全部 { $size }
connect_views_without = 不下载也能使用“表头”“编码”和“分区计划”。

## app: views: shape

shape_view_take_all = 采纳全部建议
shape_view_see_suggestions = 在“整理”中查看
shape_view_no_table = 没有可整理的表
shape_view_reading = 正在读取各行…
shape_view_title = { NUMBER($rows) } 行 { NUMBER($columns) } 列，来自 { $sources }
shape_view_save_table = 保存表…
shape_view_recipe = 保存或打开配方
shape_view_hint = 点击列名，即可重命名、合并、设置类型、去空格或排除该列。
shape_view_sums = 总和：{ $sums }
shape_view_rows = 整理后的行
shape_view_misfits = 部分值不符合整理步骤的要求，因此无法修复
shape_view_overlap = { $file } 中有 { NUMBER($rows) } 行与 { $other } 重复。求和时这些行会算两次

## app: views: shape: columns

column_form_text = 文本（string）
column_form_int = 整数（int）
column_form_bigint = 长整数（bigint）
column_form_decimal = 两位小数的金额（decimal）
column_form_double = 浮点数（double）
column_form_boolean = 是或否（boolean）
column_form_date = 日期（date）
column_form_timestamp = 日期和时间（timestamp）
column_form_steps = 步骤
column_form_name = 列名
column_form_name_hint = 名称
column_form_name_taken = 已经有名为“{ $new }”的列。请合并这两列，或换一个名称
column_form_type_as_found = 推断的类型
column_form_merge = 合并到
column_form_trim = 去空格
column_form_leave_out = 排除
column_form_date_pattern = 日期格式
column_form_date_pattern_hint = 日期：yyyy/MM/dd
column_form_bad_date_pattern = { $text } 不是日期格式，应形如 dd.MM.yyyy HH:mm
column_form_number_pattern = 数字格式
column_form_number_pattern_hint = 数字：1.234,56
column_form_bad_number_pattern = { $text } 不是明确的示例，应形如 1.234,56
column_form_null_words = 表示 null 的词
column_form_null_words_hint = 视为空值：-, 未知
column_form_clear = 清除此列的步骤
column_form_done = 完成

## app: views: shape: file

recipe_bar_open = 打开
recipe_bar_save = 保存
recipe_bar_file = 配方文件
recipe_bar_saved = 已保存。在命令行中可用 --recipe { $path }
recipe_bar_opened = 已打开
recipe_bar_not_saved = 目前还没有保存。你也可以换一个文件名。
recipe_bar_keep_both = 保存，并保留其中的其他步骤
recipe_bar_replace = 替换
recipe_bar_do_not_save = 不保存

## app: views: shape: stated

step_form_add = 添加步骤
step_form_change = 修改第 { $number } 步
step_form_move_up = 上移第 { $number } 步
step_form_take = 采用此步骤
step_form_item_hint = 输入一项，按 Enter
step_form_choose_column = 选择列

## app: views: shape: steps

shape_steps_suggestions = 建议
shape_steps_title = 步骤（按执行顺序）
shape_steps_column = 列“{ $column }”
shape_steps_filter = 保留部分行
shape_steps_empty = 还没有步骤。步骤不会改动你的文件。
shape_steps_trying = 正在对所有行试运行…
shape_steps_offers = 可选步骤
shape_steps_add_source = 添加来源文件列
shape_steps_remove_source = 移除来源文件列
shape_steps_remove = 移除第 { $number } 步

## app: views: status bar

status_bar_stopped = 未读完就已停止，也不再监视
status_bar_resume = 继续
status_bar_refresh = 刷新
status_bar_unwatch = 停止监视
status_bar_watch = 监视
status_bar_reading = 正在读取
status_bar_commands = 按 Ctrl+K 查找命令
status_bar_unwatched = 未监视该存储
status_bar_every_minute = 每分钟检查一次变化
status_bar_every_second = 每秒检查一次变化（{ $why }）
status_bar_watching = 正在监视
status_bar_summary = { $manner } · { $files } 个文件，{ $size }

## app: views: table

table_view_text_column = 文本
table_view_inspector_hint = 选中一个单元格，即可查看完整内容，并对所在列汇总、排序或筛选。
table_view_no_lines = 没有可显示的行
table_view_no_lines_hint = 请在列表中选择一个文本文件。
table_view_no_meant_table = 没有按本意读出的表
table_view_spark_fails = Spark 不返回任何行
table_view_spark_fails_hint = 它会因上面的错误而失败。文件的内容可以在按本意读出的表中查看。
table_view_finding_columns = 正在确定有哪些列…
table_view_finding_columns_hint = Spark 为此要先读一遍文件，dryread 也一样。
table_view_not_known = 未知
table_view_not_known_hint = dryread 不知道 Spark 会如何处理这段读取代码的某一部分。

## app: views: table: cells

selected_row = { $file } 第 { NUMBER($line) } 行
selected_cell = { $file } 第 { NUMBER($line) } 行，{ $column }：{ $value }
selected_cell_damaged = { $file } 第 { NUMBER($line) } 行，{ $column }：Spark 读到的是 { $value }，文件原文是 { $meant }

## app: views: table: clipboard

clipboard_too_much = 最多只能复制 { NUMBER($rows) } 行、{ $size }。更多内容请用“导出…”

## app: views: table: export

export_bar_save_workbook = 保存为工作簿
export_bar_save_csv = 保存为 CSV
export_bar_target = 导出位置
export_bar_pivot = 透视：{ $summary }
export_bar_saved = 已将 { NUMBER($rows) } 行保存到 { $path }
export_bar_sort_is_cut = 排序只列出前 { NUMBER($rows) } 行；要保存所有行，请先取消排序
export_bar_only_where = 只含满足此条件的行：{ $filter }
export_bar_only_containing = 只含带有“{ $text }”的行
export_bar_only_damaged = 只含 Spark 读错的行
export_bar_only_of_file = 只含 { $file } 的行
export_bar_only_of_partition = 只含分区 { $partition } 的行

## app: views: table: facts

column_facts_about = 约 { NUMBER($count) }
column_facts_rows = 行数
column_facts_empty = 空文本
column_facts_not_numbers = 非数字
column_facts_sum = 总和
column_facts_sum_as_meant = 按本意的总和
column_facts_top_values = 常见值
column_facts_show_only = 只显示这些行：{ $name }

## app: views: table: filters

filter_form_keep = 保留为步骤
filter_form_order = { $is_descending ->
        [true] { $column }：降序
       *[false] { $column }：升序
    }
filter_form_no_number = 无法识别“{ $end }”。请输入数字，如 1234.5。
filter_form_no_date = 无法识别“{ $end }”。请输入日期，如 2025-03-31。
filter_form_keep_hint = 其余的行会从按本意读出的表中去掉，下个月的文件也一样
filter_form_hidden_columns = 已隐藏 { NUMBER($count) } 列
filter_form_only_these = 只看这些
filter_form_all_but_these = 排除这些
filter_form_choose_values = 选择值
filter_form_contains = 包含
filter_form_at_least = 大于等于
filter_form_at_most = 小于等于

## app: views: table: inspector

inspector_largest_first = 降序
inspector_smallest_first = 升序
inspector_group = 按此分组
inspector_rows_found = 找到的行
inspector_whole_column = 整列
inspector_not_all_known = 还没有读完所有行。
inspector_null = 这个单元格是 null。
inspector_empty = 这个单元格是空文本，不是 null。

## app: views: table: menus

table_menu_only_value = 只看此值的行
table_menu_without_value = 排除此值的行
table_menu_only_file = 只看此文件的行
table_menu_show_line = 在文件中查看此行
table_menu_largest_first = 排序：降序
table_menu_smallest_first = 排序：升序
table_menu_only_null = 只看此列为空值的行
table_menu_only_not_null = 只看此列不为空值的行
table_menu_summary = 摘要和更多筛选
table_menu_group = 按此列分组
table_menu_unpin = 取消固定此列
table_menu_pin = 固定此列
table_menu_show = 显示此列
table_menu_hide = 隐藏此列

## app: views: table: pivot

pivot_pane_compare = 与 Spark 的数值对比
pivot_pane_mark_differences = 标出与 Spark 不同的数值
pivot_pane_name = 透视
pivot_pane_show_rows = 查看对应的行
pivot_pane_hint = 双击数值可查看对应的行；点击列名可排序。
pivot_pane_charted = 指标：{ $measure }

## app: views: table: pivot: chart

pivot_chart_none = 无图表
pivot_chart_bars = 柱状图
pivot_chart_lines = 折线图
pivot_chart_title = 图表：{ $measure }
pivot_chart_cut = 图表只显示前 { NUMBER($places) } 个类别和前 { NUMBER($colours) } 种颜色。

## app: views: table: pivot: fields

pivot_fields_rows = 行字段
pivot_fields_columns = 列字段
pivot_fields_figures = 指标
pivot_fields_swap = 互换
pivot_fields_hint = 在“行字段”中选一个字段（如门店），再在“列字段”中选一个（如月份）。

## app: views: table: pivot: sheet

pivot_sheet_total = 合计
pivot_sheet_groups = { $measures }，共 { NUMBER($groups) } 组
pivot_sheet_over_all = 总计：{ $totals }
pivot_sheet_same_in_spark = Spark 的数值与此相同
pivot_sheet_empty_text = （空文本）
pivot_sheet_no_figure = 无
pivot_sheet_beside_spark = Spark：{ $twin } | { $own }
pivot_sheet_in_spark = { $name }（Spark）

## app: views: table: profile

column_list_column = 列
column_list_type = 类型
column_list_null = 空值
column_list_distinct = 去重计数
column_list_histogram = 直方图
column_list_smallest = 最小值
column_list_largest = 最大值
column_list_find = 查找列
column_list_hint = 选中一列，即可跳转、固定或隐藏。
column_list_unpin = 取消固定
column_list_pin = 固定
column_list_show = 显示
column_list_hide = 隐藏
column_list_go_to = 跳转
column_list_name = 列
column_list_pinned = 已固定
column_list_hidden = 已隐藏

## app: views: table: rows

table_rows_copy = 复制
table_rows_counting = 正在计数…
table_rows_reading_up_to = 正在定位到这些行：已读 { $size }
table_rows_only_path = 只看 { $path }
table_rows_only_partition = 只看分区 { $partition }
table_rows_all_files = 所有文件
table_rows_copied = 已复制 { $size }

## app: views: table: search

row_search_stopped = 已停止，找到 { NUMBER($rows) } 行
row_search_sorting = 正在排序…
row_search_so_far = 目前找到 { NUMBER($rows) } 行
row_search_no_match = 没有匹配的行
row_search_first = 共 { NUMBER($matches) } 行，显示前 { NUMBER($rows) } 行
row_search_sorted = { NUMBER($rows) } 行，已排序
row_search_found = 找到 { NUMBER($rows) } 行

## app: views: table: toolbar

table_toolbar_export = 导出…
table_toolbar_rows = 行
table_toolbar_columns = 列
table_toolbar_pivot = 透视
table_toolbar_as_spark = Spark 的读法
table_toolbar_as_meant = 按本意
table_toolbar_raw_lines = 原始行
table_toolbar_only_damaged = 只看读错的行
table_toolbar_find = 查找
table_toolbar_go_to_row = 跳到行
table_toolbar_inspect = 详情
table_toolbar_partition = 分区
table_toolbar_partition_hint = 只看一个分区，从 0 到 { $last }

## app: views: top bar

top_bar_fix = 修复…
top_bar_options = 选项
top_bar_paths = { $count } 个路径
top_bar_light = 切换到浅色
top_bar_dark = 切换到深色
top_bar_call = 读取代码：{ $code }
top_bar_call_hint = 点击可编辑、复制读取代码，或粘贴你自己的代码（Ctrl+L）

## app: views: welcome

welcome_path_field = 要打开的路径
welcome_completion_key = 右方向键
welcome_pitch = 上传之前，先看看 Apache Spark 会怎样读取一个目录：跳过哪些文件、每一列落到哪里、哪些值会读错，以及任务如何划分。
welcome_drop_here = 或把目录拖到这里
welcome_new_here = 第一次用？
welcome_recent = 最近打开
welcome_privacy = 你的文件只会被读取，任何数据都不会离开本机。
welcome_drop_to_open = 松开即可打开
welcome_path_hint = 输入路径或通配符，然后按 Enter
welcome_try_sample = 试试{ $sample }

## app: views: workbooks

workbooks_view_write_copy = 生成副本…
workbooks_view_headline = Spark 不能读取工作簿；请生成一份它能读的副本

## cli

cli_cannot_write_output = 无法写出结果：{ $error }
cli_cannot_unpack_sample = 无法解压示例：{ $error }
cli_no_window = 无法打开窗口：{ $why }。给出一个目录即可得到报告，或查看 --help
cli_report_for_window = 无法打开窗口：{ $why }。下面改为输出报告
cli_idle_override = --override { $rule } 没有匹配到任何文件

## cli: arguments

cli_expected_limit = 应为数字或 `all`
help_command_check = 对比 Spark 读到的结果和文件的实际内容，指出哪里有问题
help_html = 同时把报告写成一个 HTML 页面，目标文件必须尚不存在
help_letter = 同时写一封反馈信，告诉发送方要改什么，目标文件必须尚不存在
help_junit = 同时把问题写成 JUnit XML，目标文件必须尚不存在
help_against = 以往没有问题的批次：按从中得出的配方来检查，并找出其中已有的行
help_fail_on = 达到这一严重程度时，退出码为 1
help_command_fix = 生成按本意读表的 PySpark 脚本，或这张表的干净副本
help_paths = 目录、文件或 Hadoop 通配符
help_copy_format = 副本的格式
help_command_init = 写出配方，包含读取代码、全部建议和对下一批次的预期
help_output = 一个尚不存在的文件。取名如 orders.odcs.yaml 时，会写成 Open Data Contract Standard 文件
help_accept = 接受这些文件现有的问题，适用于总是上传干净副本的情况
help_command_explain = 说明一条规则的含义和处理办法；不指定规则时列出全部
help_command_predict = Spark 读到的表，以及它的文件、列和分区
help_predict_limit = 输出多少行：一个数字，或 `all`
help_plan_only = 只给出分区计划，不读取任何行
help_command_table = 按文件作者的本意读出的表
help_table_limit = 输出多少行：一个数字，或 `all` [默认：20]
help_stream_format = 以这种格式把各行流式写到标准输出；没有 --limit 时输出全部
help_command_tables = 文件中包含的各张表，以及可传给 --table 的名称
help_command_files = 路径下的每个条目：Spark 是否读取，不读又是为什么
help_command_headers = 所有文件的表头，以及每一列在 Spark 中落到哪里
help_command_encodings = 每个文件的编码，以及 Spark 把它当作什么编码
help_command_cluster = 作业的路径在集群上指向哪里，spark-submit 会分发什么
help_command_completions = 输出在 shell 中补全 dryread 命令的脚本
help_command_manual = 把 man 手册页写到一个目录
help_script = 把含有 read(spark) 的 Python 模块写到这个新文件
help_copy = 把按本意读出的表写到这个新目录；使用 --format xlsx 时写到这个新文件
help_paths_as_for_spark = 目录、文件或 Hadoop 通配符，写法与传给 Spark 的一样
help_json = 输出 JSON
help_paths_to_open = 要打开的目录、文件或 Hadoop 通配符
help_demo = 打开 dryread 自带的示例目录，里面的数据很乱
help_view = 启动时显示的视图
help_window_against = 用来对比的、以往没有问题的批次
help_spark = Spark 版本：3.5、4.0、4.1、4.2 或 4.3。只写 4 表示 4.3 [默认：4]
help_call = 你自己的 spark.read 或 sc.textFile 代码，PySpark 或 Scala 均可。只解析，绝不运行。PATH 会替代其中的路径，其他参数也优先于它
help_api = csv、json、text、parquet、orc、avro、xml、delta、binaryFile、textFile、wholeTextFiles、sequenceFile 或 newAPIHadoopFile [默认：文件本身的格式]
help_option = 读取选项，名称与 Spark 的一致。既没有选项也没有 --api 时，带表头的 CSV 文件会加上 header=true
help_conf = Spark 配置，例如 spark.sql.files.maxPartitionBytes=64m
help_schema = Schema，例如 'id INT, name STRING'
help_cores = Spark 的默认并行度 [默认：本机的核数]
help_min_partitions = RDD 的 minPartitions
help_upload_to = Spark 读取时目录所在的位置，例如 hdfs:///data。不会连接该位置
help_append_to = Delta 表的目录：判断这些行能否追加进去，并让脚本和干净副本都采用它的列名和类型
help_suggested = 采纳全部建议：删除合计行、合并改过名的列等。`dryread check` 会列出这些建议
help_take = 采纳某一类建议或可选步骤，例如 totals 或 unpivot。可以重复使用
help_table = 有多张表时读哪一张。`dryread tables` 会列出它们。重复使用表示两张表其实是同一张
help_recipe = `dryread init` 写出的配方，或 Open Data Contract Standard 文件。其他参数和 PATH 优先于其中的读取代码
help_override = 改正对某些文件的推测，例如 '*_cn.csv:encoding=gbk'。可用的键有 encoding、delimiter、widths、quote、escape、header、skip、dates、decimal 和 include
help_anonymous = 不用密钥读取 S3，适用于公开的存储桶
help_max_bytes = 最多下载多少，例如 5g。超过 1 GiB 必须使用此参数。超出的文件会报告为未检查
help_cluster_folders = 与 --path 相同
help_submit = 一条 spark-submit 命令。只解析，绝不运行；下面的参数优先于它
help_job_path = 作业读取的路径，与代码中的写法一致
help_master = local、yarn、kubernetes、standalone，或 master 的 URL [默认：local]
help_deploy_mode = Driver 在哪里运行 [默认：client]
help_default_fs = Hadoop 的 fs.defaultFS [默认：YARN 上为 hdfs:///，否则为 file:///]
help_executors = Executor 的个数 [默认：2]
help_files = 要分发的文件，用逗号分隔，每个都可以带 #alias
help_jars = 要分发的 jar 包
help_archives = 要分发并解压的压缩包
help_cluster_upload_to = 上传命令把本地数据放到哪里，例如 s3a://bucket/exports。不会连接该位置
help_format_arrow = Arrow 的 IPC 流
help_format_xlsx = 单个工作簿，供电子表格软件使用

## cli: check

cli_check_taken = 已采纳
cli_check_offer = 可选步骤
cli_check_suggestion = 建议
cli_check_unknown_rule = 没有名为 { $name } 的规则；`dryread explain` 会列出所有规则
cli_check_balance_and_damage = { $balance }，其中 { $rows } 行读错
cli_check_fix_hint = 用 `dryread fix` 加 --script FILE 或 --copy DIR，可以得到按本意读出的表
cli_check_suggested_hint = 加上 --suggested 会同时采纳建议
cli_check_question = 待确认项
cli_check_used_for_now = 暂时采用
cli_check_why = 依据
cli_check_effect = 效果
cli_check_fix = 修复
cli_check_line = 第 { $line } 行
cli_check_absent = （{ $what }）
cli_explain_fix = 修复

## cli: cluster

cli_cluster_nothing_given = 请给出 --submit、作业读取的 --path，或要分发的文件；参见 dryread cluster --help
cli_cluster_storage_unseen = 没有查看共享存储。
cli_cluster_points_to = { $path } 指向 { $target }
cli_cluster_points_nowhere = { $path } 没有指向任何位置
cli_cluster_who_sees = Driver 能否看到：{ $driver }。Executor 能否看到：{ $executors }。
cli_cluster_sent = 分发 { $each }，{ $executors } 个 Executor 共 { $all }

## cli: encodings

cli_encodings_known_from = 判断依据
cli_encodings_lines_garbled = 乱码行数（含表头）
cli_encodings_read_as = 按 { $encoding } 读
cli_encodings_spark_gets = Spark 读到的

## cli: files

cli_title_path = 路径
cli_title_status = 状态
cli_title_size = 大小
cli_title_encoding = 编码
cli_title_rows_in_file = 文件中的行数
cli_title_rows_in_spark = Spark 中的行数

## cli: fix

cli_fix_wrote_script = 已写入 { $target }：其中的 read(spark) 会按本意返回 { $rows } 行
cli_fix_wrote_copy = 已将 { $rows } 行写入 { $target }（{ $files } 个文件），并已校验
cli_fix_copying = 正在复制并校验 · 已读取 { $size }
cli_fix_read_with = 读取方式：{ $call }
cli_fix_left_out = 已排除
cli_fix_step = 步骤
cli_fix_guess = 推测
cli_fix_doubt = 存疑
cli_fix_open_suggestions = `dryread check` 会列出建议，加上 --suggested 可全部采纳
cli_fix_originals_are_clean = 加上 { $options } 后，直接读原文件也没有问题

## cli: headers

cli_headers_legend = 表头相同的文件合为一行。数字是该列在文件中的位置。
cli_title_files = 文件
cli_title_rows = 行数
cli_headers_type_as_meant = 按本意的类型
cli_headers_type = 类型

## cli: help

help_about = spark.read 的预演：不用上传，也不用 Java，就能看到 Apache Spark 会把一个目录读成什么样
help_long_about = spark.read 的预演：不用上传，也不用 Java，就能看到 Apache Spark 会把一个目录读成什么样。{"\u000A"}{"\u000A"}不带命令时打开窗口。
help_lang = 使用的语言 [默认：在终端中跟随系统；输出到管道、文件或使用 --json 时为英文]
help_letter_lang = 反馈信的语言 [默认：与命令的语言相同]
help_heading_remote = S3 和 HDFS
help_heading_usage = 用法
help_heading_commands = 命令
help_heading_arguments = 位置参数
help_heading_options = 选项
help_command_help = 显示本帮助，或指定命令的帮助
help_help = 显示帮助
help_version = 显示版本
help_default = [默认：{ $value }]
help_possible_values = [可选值：{ $values }]
usage_similar = 你是想用 { $similar } 吗？
usage_see_help = 用法见 `{ $command } --help`。
usage_unknown_argument = 无法识别参数“{ $argument }”
usage_unknown_command = 无法识别命令“{ $command }”
usage_missing_argument = 缺少必需的参数：{ $argument }
usage_needless_value = { $argument } 多了一个值“{ $value }”
usage_repeated = { $argument } 只能使用一次
usage_conflict = { $argument } 不能与 { $others } 同时使用
usage_missing_value = { $argument } 需要一个值
usage_invalid_value = { $argument } 的值“{ $value }”无效：{ $why }
usage_expected_one_of = 可选值为 { $values }
usage_expected_number = 应为允许范围内的整数
help_usage_options = 选项
help_usage_command = 命令
usage_no_command_or_path = 没有名为“{ $command }”的命令或路径。

## cli: init

cli_init_nothing_to_learn = 无法从这些文件中得出配方：{ $fault }
cli_init_in_these_files = 这些文件中
cli_init_next_drop_fails = 下一批次会因同样的原因无法通过检查。如果你总是通过 `dryread fix` 来读取，请在运行 init 时加上 --accept。
cli_init_check_next_drop = 检查下一批次：dryread check PATH --recipe { $recipe }
cli_init_wrote = 已写入 { $target }，包含 { $suggestions } 条建议和下面的读取代码：
cli_init_expects = 根据 { $files } 个文件得出的预期：{ $columns } 列；每个文件的行数：{ $rows }；没有键
cli_init_expects_key = 根据 { $files } 个文件得出的预期：{ $columns } 列；每个文件的行数：{ $rows }；键：{ $key }

## cli: predict

cli_predict_no_table = 没有得到表
cli_predict_unknown = dryread 无法判断 Spark 会读出什么
cli_predict_columns_come_from = 列来自 { $file }
cli_title_partition = 分区
cli_title_splits = 分片
cli_predict_more_partitions = ……另有 { $more } 个；--json 会全部列出
cli_predict_title = { $rows } 行，{ $columns } 列，来自 { $files } 个文件，分为 { $partitions } 个分区
cli_predict_plan_title = { $columns } 列，来自 { $files } 个文件，分为 { $partitions } 个分区

## cli: read

cli_read_recipe_without_paths = { $recipe } 的 [read] 下没有 paths，请给出 PATH
cli_read_expected_pair = 应为 KEY=VALUE
cli_read_expected_size = 应为整数字节数，或 500m、5g 这样的大小

## cli: rows

cli_rows_more = ……另有 { $more } 行；--limit all 会全部输出

## cli: table

cli_table_unused_step = 配方中有一项没有匹配到任何内容：{ $step }
cli_table_title = 按本意：{ $rows } 行，{ $columns } 列，来自 { $sources }

## cli: tables

cli_title_table = 表
cli_title_columns = 列

## cluster: correction

correction_read_in_place = 在作业中改为读取 { $path }，而不是 { $typed }
correction_credential = 把命令中的 { $hidden } 换回凭证
correction_variables = 命令中的 shell 变量都加了引号；需要由 shell 填入的，请去掉引号
correction_left_out = { $path } 不存在，已从命令中去掉
correction_arrives_as = { $path } 送达后名为 { $name }
correction_rename = HDFS 不接受 { $path }，请重命名后重新生成上传命令
correction_upload_many = 把 { $pattern } 匹配的 { $count } 个文件上传到 { $target }，或者把它们所在的目录作为路径

## cluster: credentials

credential_private_key = 私钥
credential_aws_key = AWS 访问密钥
credential_token = 访问令牌
credential_password_in_url = URL 中的密码
credential_password = 密码或密钥

## cluster: places

place_sight_yes = 能
place_sight_no = 不能
place_sight_if_there = 路径存在则能
place_tilde = Spark 不会展开 ~，而是去找叫这个名字的目录
place_colon_in_match = Hadoop 展开通配符时，会因 { $name } 中的冒号而失败
place_colon_on_hdfs = HDFS 不允许名称中有冒号
place_drive = 在 Linux 上，Spark 会把盘符 { $drive }: 当作一个它不认识的协议
place_no_slash = Spark 把 { $scheme }: 当作协议，而协议后面的路径必须以 / 开头
place_file_with_host = 两个斜杠使 { $host } 成了主机名，Spark 会报 Wrong FS。本地路径应以 file:/// 开头
place_own_disk = file: 指的是打开这个路径的那台机器自己的磁盘
place_unknown_scheme = Spark 没有 { $scheme } 协议对应的文件系统
place_no_name_node = { $is_assumed ->
        [true] 路径没有指定 NameNode，而 fs.defaultFS 假定为 { $system }，其中也没有指定
       *[false] 路径没有指定 NameNode，而 fs.defaultFS 是 { $system }，其中也没有指定
    }
place_default_hdfs = 它位于 fs.defaultFS 指定的 HDFS 上
place_hdfs = 它位于 HDFS 上。两个斜杠后面的 { $host } 是 NameNode，不是目录
place_no_bucket = 路径没有指定存储桶；应写成 { $scheme }://BUCKET/path
place_vendor_s3 = 它位于 S3 上。有些厂商的 Spark 支持 { $scheme }://，但 Apache Spark 要用 s3a://
place_shared = 只要有连接器和读取权限，每台机器访问的都是同一个存储
place_no_scheme = { $is_assumed ->
        [true] 没写协议时由 fs.defaultFS 决定，这里假定它是 { $system }
       *[false] 没写协议时由 fs.defaultFS 决定，这里它是 { $system }
    }
place_from_working_folder = Driver 会根据自己的工作目录把它转成绝对路径
place_from_home_folder = 相对路径从用户在那里的主目录算起

## cluster: shipping

shipping_never_arrives = { $path } 不会送达
shipping_not_sent = { $typed } 不会被分发；每台机器上都必须有 { $path }
shipping_named_like_credential = { $path } 的名称像是凭证
shipping_holds_credential = { $path } 中有疑似凭证的内容：{ $kind }
shipping_unusable_wheel = { $path } 送达后名为 { $name }，但 Executor 不会从中导入
shipping_unpacked = { $path } 送达后名为 { $name }，已解压成目录
shipping_on_classpath = { $path } 送达后名为 { $name }，位于 classpath 中
shipping_on_python_path = { $path } 送达后名为 { $name }，位于 Python 的搜索路径中
shipping_copied_to_classpath = { $path } 送达后名为 { $name }，原样复制，位于 Executor 的 classpath 中
shipping_copied = { $path } 送达后名为 { $name }，原样复制，不解压

## cluster: submit

submit_open_quote = 命令中有引号没有闭合
submit_no_value = { $flag } 缺少值
submit_space_after_comma = { $flag } 中的逗号后面有空格，所以 Spark 会把 { $more } 当作作业本身
submit_tilde = shell 只展开位于词首的 ~，所以这个 { $flag } 中的不会展开
submit_flag_after_job = { $flag } 写在作业文件之后，所以它会传给作业，Spark 看不到
submit_bare_pattern = shell 会展开 { $flag } 后面的 { $pattern }，于是 Spark 把其中第二个文件当作作业；请给它加上引号
submit_flag_twice = { $flag } 写了两次，只有最后一次生效；请用逗号把两个列表连起来
submit_conf_without_value = 有个 --conf 中没有 =
submit_unknown_master = Spark 不认识 master { $url }；它支持 local[N], yarn, k8s://... 和 spark://...
submit_local_cluster_mode = 本地 master 没有 cluster 模式
submit_shell_cluster_mode = pyspark shell 没有 cluster 模式
submit_standalone_python = Standalone 集群不能以 cluster 模式运行 Python 作业
submit_unknown_deploy_mode = 部署模式只能是 client 或 cluster，不能是 { $mode }
submit_settings_in_file = { $flag } 中的配置
submit_mesos = Mesos，只有 Spark 3.5 支持它
submit_unknown_flag = spark-submit 没有 { $flag } 选项
submit_misspelled_flag = spark-submit 没有 { $flag } 选项，但有 { $meant }
submit_master_local = 本地

## code

code_problem_at = 第 { $line } 行第 { $column } 列，“{ $piece }”处：{ $problem }

## code: read files

code_second_read = 这是第二处读取调用；请一次只粘贴一处
code_read_files_arguments = read_files 的参数是一个带引号的路径，后面跟 name => value
code_read_files_one_path = read_files 只接受一个带引号的路径
code_unknown_format = dryread 不认识这种格式

## code: reader

code_no_read = 这段代码里没有 spark.read 或 sc.textFile
code_unfinished_call = 调用必须一直写到 .csv(...), .load(...) 之类的方法
code_in_branch = dryread 不运行代码，无法判断这一行是否生效
code_late_setting = 这项配置会影响读取，请把它放在读取之前
code_unknown_method = dryread 认识的方法有 option, options, schema, format, load, csv, json, text, parquet, orc 和 xml
code_options_arguments = options 需要名称及其值
code_bad_schema = Schema 应是带字段的 StructType，或 DDL 文本
code_known_formats = dryread 认识的格式有 csv, json, text, parquet, orc, avro, xml, delta 和 binaryFile
code_path_is_text = 路径应是文本
code_wholetext = PySpark 的 text() 会覆盖 wholetext 选项，Scala 的不会；请写成 .format("text").load(...)
code_path_twice = 已经设置了 path 选项时，Spark 不接受这里再传路径
code_parquet_list = parquet() 传入列表会失败；请像 *paths 这样展开
code_stream = dryread 只支持批处理读取和 cloudFiles
code_cloud_files_format = cloudFiles 需要 cloudFiles.format 选项，例如 csv
code_input_format = Hadoop 的输入格式中，dryread 只认识 TextInputFormat
code_unknown_argument = dryread 不认识这个参数
code_min_partitions = minPartitions 应是整数
code_no_path = 读取代码没有给出路径
code_not_plain_value = 这里应是文本、数字、true 或 false
code_not_pairs = 这里应是名称及其值
code_option_arguments = option 需要一个名称和一个值
code_one_argument = { $method } 只接受一个值
code_path_or_argument = 这在 Scala 中是另一个路径，在 PySpark 中却是 { $name }；请把路径放进 [列表]，或写出参数名
code_path_or_next_option = 这在 Scala 中是另一个路径，在 PySpark 中却是下一个选项；请把路径放进 [列表]，或写出参数名

## code: signatures

code_keyword_ignored = PySpark 的 { $method }() 没有 { $keyword } 参数，会悄悄忽略它
code_keyword_refused = PySpark 的 { $method }() 没有 { $keyword } 参数，会抛出 TypeError
code_use_option = 请用 .option("{ $keyword }", ...)
code_write_keyword = 请写成 { $name }

## code: tokens

code_too_long = 代码超过了 1 MiB
code_too_deep = 这里嵌套太深
code_unopened_bracket = 这个括号没有对应的左括号
code_curly_quotes = 代码里要用英文直引号
code_unclosed_bracket = 这个括号没有闭合
code_unclosed_quote = 这个引号没有闭合

## code: values

code_changed_variable = dryread 不运行代码，请直接写出 { $name } 最终的值
code_computed_value = dryread 不运行代码，请直接写出这个值
code_value_too_large = 这个值太大
code_unset_variable = 请把给 { $name } 赋值的那一行也粘贴进来

## dataset

dataset_sheets = { $sheets } 个工作表
dataset_files_and_sheets = { $files } 个文件和 { $sheets } 个工作表

## dataset: drops

dataset_earlier_file = { $file }（以往批次）

## dataset: steps

step_unknown = 没有 `{ $kind }` 这个步骤，可用的有 { $names }
step_bad_pattern = `{ $pattern }` 不是有效的正则表达式，请检查括号和反斜杠
step_written_so = 步骤 { $name } 的写法是：{ $example }

## dataset: steps: asides

step_totals = 删除合计行
step_totals_evidence = 有 { $rows } 行是其他行之和，如 { $example }（涉及 { $files }）
step_likely_totals = 删除疑似合计行
step_likely_totals_evidence = 有 { $rows } 行名为合计，却与其他行之和不完全相符，如 { $example }（涉及 { $files }）
step_unnamed_total_evidence = 有 { $rows } 行等于其他行之和，但名称和位置都像普通数据行，如 { $example }（涉及 { $files }）
step_footers = 删除表尾
step_footers_evidence = 有 { $rows } 行位于最后一行数据之下，如 { $example }（涉及 { $files }）
step_marked = 删除你标记的行
step_marked_evidence = 有 { $rows } 行被标记为非数据，如 { $example }（涉及 { $files }）
step_dashes = 删除分隔线
step_dashes_evidence = 有 { $rows } 行只有横线，如 { $example }（涉及 { $files }）
step_labels = 删除标签行和单位行
step_labels_evidence = 有 { $rows } 行是数值列上方的文字，如 { $example }（涉及 { $files }）
step_aside_example = { $file }:{ $line } 的“{ $label }”
step_asides_effect = 表减少 { $rows } 行

## dataset: steps: cells

step_cells_evidence = 有 { $cells } 个这样的单元格，如“{ $example }”（涉及 { $files }；所在的列：{ $names }）
step_stays_text = “{ $name }”仍为文本
step_becomes_type = “{ $name }”变为 { $kind }

## dataset: steps: copies

step_copies = 排除完全重复的文件
step_copies_evidence = { $copy } 与 { $original } 的行完全相同
step_copies_effect = { $rows } 行不再重复计入（涉及 { $files }）

## dataset: steps: drop rows

step_drop_rows = 删除含指定值的行
step_list_column = 列
step_drop_rows_values = 要删除的值

## dataset: steps: duplicates

step_duplicates = 相同的行只保留一行
step_duplicates_evidence = { $file } 的第 { $again } 行与第 { $first } 行相同
step_duplicates_asked = 你指定了这个步骤
step_duplicates_effect = 与前面某行各列都相同的行会被删除

## dataset: steps: explode

step_explode = 把列表的元素展开成行
step_explode_list = 列表
step_explode_title = 把“{ $name }”的每个元素展开成一行
step_explode_evidence = “{ $name }”的每个值都是列表
step_explode_effect = 其他列会随每个元素重复，因此它们的总和会变大

## dataset: steps: file shape

step_too_many_columns = 步骤 { $step } 会产生超过 { $most } 列
step_needs_column = 步骤 { $step } 需要“{ $name }”列

## dataset: steps: fill down

step_fill_down = 向下填充标签
step_fill_down_labels = 标签列，从最外层开始
step_fill_down_into = 新列（分组标题与数据行同在一列时使用）
step_fill_down_title = 向下填充：{ $columns }
step_fill_down_evidence = { $file }:{ $line } 的“{ $label }”只写了一次，却适用于下方各行
step_fill_down_effect_headings = 分组标题行会被删除，每行都会带上这些列：{ $columns }
step_each_row_gets = 每行都会带上这些列：{ $columns }

## dataset: steps: flatten

step_flatten = 把结构体的字段展平成列
step_flatten_structs = 结构体
step_flatten_title = 把字段展平成列：{ $columns }
step_flatten_evidence = 它的每个值都是对象
step_flatten_effect = 表中会新增这些列：{ $columns }

## dataset: steps: header rows

step_header_rows = 合并多行表头
step_header_rows_evidence = { $file } 的第 { $from } 至 { $to } 行共同构成列名
step_header_rows_effect = 列名变为：{ $columns }

## dataset: steps: index column

step_index_column = 排除 pandas 的索引列
step_index_column_evidence = “{ $name }”没有自己的列名，内容只是行号
step_index_column_effect = 表减少 1 列

## dataset: steps: keep rows

step_keep_rows = 保留含指定值的行
step_keep_rows_values = 要保留的值

## dataset: steps: merge

step_merge_title = 把“{ $other }”合并到“{ $column }”
step_merge_same_values = 两列的类型和取值都相同，且从不出现在同一个文件中；“{ $other }”见于 { $files }
step_merge_same_corner = 两列类型相同、同为第一列（几乎每个文件对它的叫法都不同），且从不出现在同一个文件中；“{ $other }”见于 { $files }
step_merge_similar_name = 两列类型相同、名称相近，且从不出现在同一个文件中；“{ $other }”见于 { $files }
step_merge_same_form = 两列的类型、位置和值的形式都相同，且从不出现在同一个文件中；“{ $other }”见于 { $files }
step_merge_effect = “{ $column }”有值的行增加 { $rows } 行

## dataset: steps: merged cells

step_merged_cells = 把合并单元格的标签填入所跨各行
step_merged_cells_labels = 标签列
step_merged_cells_title = 把每个合并单元格的标签填入所跨各行
step_merged_cells_evidence = { $file } 的这些列有跨多行的合并单元格：{ $columns }
step_merged_cells_effect = 这些行会补上以下列的值：{ $columns }

## dataset: steps: name column

step_name_column = 从文件名生成新列
step_name_column_pattern = 匹配路径（不含扩展名）的正则表达式
step_name_column_into = 每个捕获组对应的新列
step_name_column_evidence = 从 { $file } 可得到 { $parts }

## dataset: steps: nested

step_becomes_list = “{ $name }”变为列表
step_becomes_struct = “{ $name }”变为结构体
step_nested_evidence = 这些列的所有值结构一致：{ $names }（涉及 { $files }）

## dataset: steps: overlaps

step_overlaps = 多个文件共有的行只保留一份
step_overlaps_asked = 已指定这个步骤
step_overlaps_asked_effect = 一个文件中的行不会在另一个文件中重复计入
step_overlaps_evidence = { $file } 含有 { $other } 中的 { $rows } 行
step_overlaps_effect = 至少 { $rows } 行不再重复计入

## dataset: steps: proposal

step_unknown_kind = `{ $name }` 不在可选范围内：{ $kinds }

## dataset: steps: replace

step_replace = 替换值
step_replace_values = 要替换的值
step_replace_into = 新值；留空表示 null
step_replace_only_text = 在自带类型的文件中，步骤 { $step } 只能处理文本

## dataset: steps: shares

step_sum_falls = “{ $column }”的总和从 { $from } 降到 { $to }
step_sum_rises = “{ $column }”的总和从 { $from } 升到 { $to }

## dataset: steps: spellings

step_spellings = 统一值的写法
step_spellings_values = 要保留的写法
step_spellings_title = 统一“{ $column }”中值的写法
step_spellings_evidence = 现有的写法：{ $spellings }
step_spellings_effect = 每个值都改用最常见的写法

## dataset: steps: split

step_split = 拆分列
step_split_mark = 各部分之间的分隔符
step_split_into = 新列

## dataset: steps: summaries

step_summaries_title = 排除 { $files }：它是其余各表的汇总
step_summaries_evidence = { $file } 的数值之和等于其余各表之和

## dataset: steps: title column

step_title_column = 从文件的标题生成新列
step_title_column_patterns = 匹配标题各行的正则表达式
step_title_column_into = 每个捕获组对应的新列
step_title_column_evidence = 这些内容只写在标题里，例如 { $file } 中的 { $parts }

## dataset: steps: transpose

step_transpose = 行列转置
step_transpose_too_large = 步骤 { $step } 只能处理不超过 { $most } 行的文本文件

## dataset: steps: unpivot

step_unpivot = 把列逆透视成行
step_unpivot_kept = 保持不变的列
step_unpivot_totals = 要排除的合计列
step_unpivot_into = 存放名称和值的新列
step_unpivot_title = 把 { $count } 列逆透视成行
step_unpivot_periods = 这些列都是时间段：{ $columns }
step_unpivot_one_kind = 这些列存放的是同一类值：{ $columns }
step_unpivot_effect = 表中会新增“{ $name }”和“{ $value }”两列
step_unpivot_effect_total = 表中会新增“{ $name }”和“{ $value }”两列，合计列“{ $total }”会被删除
step_unpivot_no_columns = 步骤 { $step } 找不到可以转成行的列

## dataset: steps: unwrap

step_unwrap = 从 JSON 对象中拆出行
step_unwrap_keys = 通往列表的各级键
step_unwrap_form = 或它的形式：by-id, columns, split
step_unwrap_title = 把行从外层对象中拆出
step_unwrap_split = { $file } 的列名在 columns 中、行在 data 中，这是 pandas 的写法
step_unwrap_columns = { $file } 中每列是一个对象，这是 pandas 的写法
step_unwrap_by_id = { $file } 的每个键下各有一条记录
step_unwrap_list = { $file } 是单个对象，记录列表在 { $path } 中
step_unwrap_effect = 每条记录成为一行，而不是总共只有 { $rows } 行
step_unwrap_other_keys = 步骤 { $step } 无法处理 columns、index 和 data 以外的键

## dataset: steps: unwrap lines

step_unwrap_lines = 拆开被存成单个单元格的行
step_unwrap_lines_evidence = 每一行都是一个带引号的单元格，且拆开后列数一致（涉及 { $files }）
step_unwrap_lines_effect = 表变为 { $columns } 列

## dataset: steps: varying

step_pattern_not_found = 步骤 { $step } 找不到符合 { $pattern } 的内容

## engine: watch

watch_shared_disk = 共享磁盘不会通知文件变更

## fix

fix_use_clean_copy = { $why }。请改用干净副本
fix_mend_or_leave_out = { $why }。{ $remedy }，或将它排除
fix_answer_in_overview = { $why }。请在“概览”顶部指明是哪一种
fix_use_copy_flag = { $why }。请改用 --copy
fix_mend_or_override = { $why }。{ $remedy }，或用 --override { $rule } 将它排除
fix_answer_with_flags = { $why }。请用 { $flags } 指明是哪一种
fix_mend_it = 请修正该文件
fix_no_columns = 这些文件没有列
fix_try_again = { $fault }；请重试
fix_unreadable_log = { $folder } 是 { $name } 表，而 dryread 无法解析它的日志：{ $fault }
fix_needs_log = { $folder } 是 { $name } 表，只有它的日志能说明哪些文件有效。请用 spark.read.format("{ $format }") 读取
fix_own_line_end = 读取代码中的 lineSep 不是换行符，而按本意读出的表是每个文本行对应一行。如果文件使用普通的换行，请去掉这个选项
fix_misfit_of_destination = 这是 Delta 表的要求。请修正文件，或用配方转换该列
fix_misfit_of_recipe = 请修正文件或配方
fix_unreadable = 无法完整读取 { $name }：{ $fault }
fix_still_reading = 目录仍在读取中
fix_two_row_tags = { $name } 的 <{ $tag }> 和 <{ $rival }> 中都有行，而表只能取其中之一。请用 rowTag 选项指明是哪一个
fix_two_readings = { $files }：有两种读法，一是“{ $first }”（{ $first_outcome }），二是“{ $second }”（{ $second_outcome }）
fix_key_twice = { $file } 的第 { $line } 行有重复的键，而表中只能存一个值
fix_other_unit = { $file } 中“{ $column }”的单位与其他文件不同

## fix: account

account_in_files = { $what }（{ $files }）
account_title_lines = 表头上方的 { $lines } 行
account_lines_of_other_tables = 属于其他表的 { $lines } 行
account_header_lines = { $lines } 行重复的表头
account_comment_lines = { $lines } 行注释
account_dropped_lines = 整理步骤删除的 { $lines } 行
account_xml_unconfirmed = 这些行未经第二个 XML 解析器确认
account_json_unconfirmed = 第二个 JSON 解析器未能确认这些行
account_column_left_out = 按配方排除的“{ $column }”列
account_asides_kept = 表中仍有 { $rows } 行疑似{ $kind }
account_step_changes_rows = { $name } 把 { $taken } 行变成 { $given } 行
account_repeats_dropped = 表中去掉了 { $rows } 行重复数据
account_rows_filtered = 筛选条件去掉了 { $rows } 行
account_summary = 其他文件的汇总
account_copy = 另一个文件的副本
account_other_format = { $format } 格式的表
account_note = 说明文件
account_hidden_sheet = 隐藏的工作表
account_other_sheet = 列不同的工作表
account_other_table = 另一张表
account_not_in_delta_log = Delta 日志未计入的文件
account_not_in_commit_log = Databricks 日志未计入的 part 文件
account_excluded = 你排除的内容
account_guess_filtered = 表中包含被读取代码的筛选条件跳过的行
account_guess_encoding = 编码为 { $encoding }
account_guess_unsure_encoding = 编码为 { $encoding }，但不确定（{ $files }）
account_guess_replaced_bytes = 不是 UTF-8 的字节可能变成 U+FFFD
account_guess_second_header = 第二个表头下方的行按该表头的列顺序排列
account_guess_titles = 表头上方的行是标题
account_guess_no_header = 第一行是数据
account_guess_header = 第一行是表头

## fix: audit

fix_line_unaccounted = 表中没有完整包含 { $name } 第 { $line } 行的内容，因此未生成修复
fix_cancelled = 修复已取消

## fix: copy

copy_needs_xlsx_name = 工作簿的文件名必须以 .xlsx 结尾
copy_has_xlsx_name = 这是工作簿的文件名；请选择 xlsx 格式（命令行中用 `--format xlsx`），或换一个名称
copy_needs_zone = Delta 表的“{ $column }”列存的是时刻，而副本按 UTC 保存时刻。如果这些时间就是 UTC，请用 --conf spark.sql.session.timeZone=UTC 指明。脚本则按会话的时区处理
copy_needs_parquet = 这种副本无法保存 { $kind } 类型的“{ $name }”列；请改用 Parquet 副本
copy_needs_script = 这种副本无法保存 { $kind } 类型的“{ $name }”列；请改用 --script
copy_cancelled = 副本的生成已取消
copy_loses_empty_text = CSV 不区分空文本和 null，而表中有空文本。Parquet 可以区分二者
copy_has_formula = “{ $column }”中有以公式符号开头的文本，电子表格会把它当作公式执行。xlsx 格式会将其保留为文本
copy_alters_value = 副本会改变“{ $column }”列中的某个值（例如精度高于微秒的时间），因此未生成副本

## fix: export

export_other_format = 只能导出为 CSV 或工作簿；文件名请以 .csv 或 .xlsx 结尾，而不是 .{ $ending }
export_about_title = 由 dryread 生成
export_about_file = 文件：{ $file }
export_about_override = 手动指定：{ $rule }
export_about_step = 步骤：{ $step }
export_about_guess = 推测：{ $guess }

## fix: parts

copy_part_not_saved = 有一个 part 文件未能保存
copy_part_changed = 有一个 part 文件读回后列不一致

## fix: script: asides

script_total_counts_marked_line = { $name } 第 { $line } 行的合计计入了你标记的行
script_line_like_dropped = 脚本无法把 { $name } 的第 { $line } 行与配方要删除的行区分开

## fix: script: filters

script_cannot_filter = 脚本无法按“{ $column }”筛选，因为 Spark 输出它的方式不同

## fix: script: obstacles

script_needless_for_delta = Delta 表不需要脚本，用 spark.read.format("delta") 即可读取
script_cannot_take_step = 脚本无法对这些文件执行步骤 { $step }
script_obstacle_duration_unit = Spark 不知道其中时长的单位
script_cannot_read = 脚本无法让 Spark 读取 { $files }
script_obstacle_sheet = 它是工作簿中的工作表
script_obstacle_marked_lines = 你把其中一些行标记成了数据
script_obstacle_archive = 它在压缩包中
script_obstacle_hidden_name = Spark 会因它的名称而跳过它
script_obstacle_foreign_name = 它的名称表明它不是数据
script_obstacle_colon = 它的名称中有冒号
script_obstacle_old_dates = Spark 会使其中的早期日期发生偏移
script_obstacle_checksum = 它的校验和已过期
script_obstacle_packed = Spark 不会解压它
script_obstacle_time_type = Spark 未启用 TIME 类型
script_obstacle_types = Spark 无法读取它的类型
script_obstacle_malformed_xml = 它不是格式正确的 XML
script_obstacle_xml_encoding = Spark 不按它的编码读取
script_obstacle_other_row_tag = 它的行标签与其他文件不同
script_obstacle_prefixed_row_tag = 这个版本的 Spark 找不到带前缀的行标签
script_obstacle_no_xml_rows = 它没有行，脚本会误以为行标签变了
script_obstacle_merged_twins = Spark 会合并仅大小写不同的名称
script_head_summary = 把一个目录按本意读成一张表。由 dryread 生成。
script_head_finds_files = read(spark) 每次运行时都会重新查找文件。
script_head_raises = 遇到格式未知的文件，或与所在列不符的值，它会直接报错。
script_head_guess = 依赖的推测：{ $guess }。
script_obstacle_nested_xml = 它的行含有列表或嵌套元素，只有干净副本能保留
script_obstacle_two_encodings = 它的各行混用两种编码
script_obstacle_encoding_setting = 要读取这种编码，得修改 Spark 的会话配置
script_obstacle_json_setting = 要读取这种编码或仅大小写不同的键，得修改 Spark 的会话配置
script_obstacle_twins_setting = 要区分仅大小写不同的名称，得修改 Spark 的会话配置
script_obstacle_rounding = 这个版本的 Spark 会对其中的数字做舍入
script_obstacle_record_spans_lines = 其中有一条记录跨多行
script_obstacle_invalid_bytes = 其中有些字节不是 UTF-8
script_obstacle_unknown_charset = dryread 不知道 Java 如何读取它的编码
script_obstacle_several_documents = 它含有多个 Spark 无法切分的 JSON 文档
script_obstacle_idle_backslash = Spark 会丢掉不起转义作用的反斜杠
script_obstacle_late_mark = 它的记录之间有 BOM
script_obstacle_stray_quote = 其中有一个引号没有正确闭合
script_obstacle_formula = Spark 会在分隔符处切断其中的公式
script_obstacle_column_order = 它的列顺序中途改变
script_obstacle_line_ends = 它混用两种换行符
script_obstacle_widths = 它的列宽不是按字符计的
script_obstacle_aligned = 它的列是用空格对齐的
script_obstacle_bare_escapes = 它在引号之外有转义
script_obstacle_escaped_single_quotes = 它的单引号用反斜杠转义
script_obstacle_several_tables = 它含有多张表
script_obstacle_wrapped_lines = 它的每一行都是一个单元格
script_obstacle_typed_values = 配方会改写其中自带类型的值

## fix: target

fix_cannot_write = 无法写入 { $target }：{ $error }
fix_target_not_local = dryread 只写入本机；请给出本地路径，之后再上传
fix_target_exists = { $target } 已存在，dryread 不会覆盖任何内容
fix_target_inside = { $target } 位于正在读取的目录之内；请选择该目录之外的位置

## fix: workbook

workbook_too_many_columns = 工作簿最多容纳 { $most } 列；请改用 Parquet 或 CSV
workbook_too_many_rows = 工作簿最多容纳 { $most } 行；请改用 Parquet 或 CSV
workbook_cell_too_long = 工作簿的单元格最多容纳 { $most } 个字符，“{ $column }”列超出了限制；请改用 Parquet 或 CSV
workbook_value_changed = 有一个值从工作簿读回后发生了变化，因此未生成工作簿
workbook_cannot_write = 无法写入工作簿：{ $error }
workbook_table_sheet = 数据
workbook_about_sheet = 说明

## learn: figures

lesson_no_figure = （无）
lesson_yes = 是
lesson_no = 否
lesson_an_exception = 一个异常
lesson_an_error = 报错
lesson_wrong_rows = 数据不对，但不报错
lesson_cannot_tell = dryread 无法判断
lesson_right_rows = 正确的数据

## learn: sample

sample_called_exports = 示例
sample_called_ledger = 带合计的示例
sample_called_reports = 报表示例

## learn: terms

glossary_dataframe = DataFrame
glossary_dataframe_meaning = Spark 的表：由带列名的行组成，切成若干分区。
glossary_rdd = RDD
glossary_rdd_meaning = Spark 较早的一种数据集合，只有记录，没有列。
glossary_schema = Schema
glossary_schema_meaning = 一张表各列的名称和类型。
glossary_partition = 分区
glossary_partition_meaning = 表的一部分，由一个任务读取。
glossary_task = 任务
glossary_task_meaning = 读取一个分区的那份工作。
glossary_core = 核
glossary_core_meaning = 处理器的一部分，同一时间运行一个任务。
glossary_split = 分片
glossary_split_meaning = 一个文件中的一段字节。一个分区包含一个或多个分片。
glossary_header = 表头
glossary_header_meaning = 文件的第一行，写着各列的名称。
glossary_null = null
glossary_null_meaning = 缺失的值。它不是零，也不是空文本。
glossary_delimiter = 分隔符
glossary_delimiter_meaning = 两个单元格之间的字符，例如逗号。
glossary_encoding = 编码
glossary_encoding_meaning = 文件把文字存成字节的方式，例如 UTF-8。
glossary_charset = 字符集
glossary_charset_meaning = Java 对编码的叫法。
glossary_record = 记录
glossary_record_meaning = 一行数据在文件中的原样，通常占一个文本行。
glossary_glob = 通配符
glossary_glob_meaning = 匹配路径的模式，例如 *.csv。
glossary_collect = collect()
glossary_collect_meaning = 把表的所有行取回到你的程序中的调用。
glossary_count = count()
glossary_count_meaning = 统计表有多少行的调用。
glossary_sc = sc
glossary_sc_meaning = 即 SparkContext，它的调用返回 RDD。
glossary_hadoop = Hadoop
glossary_hadoop_meaning = Spark 用来列出、打开和切分文件的库。
glossary_hdfs = HDFS
glossary_hdfs_meaning = Hadoop 的文件系统，由集群中的所有机器共享。
glossary_parquet = Parquet
glossary_parquet_meaning = 一种文件格式，按列存储，并带有列名和类型。
glossary_cluster = 集群
glossary_cluster_meaning = 共同运行一个 Spark 作业的多台机器。
glossary_driver = Driver
glossary_driver_meaning = 运行你自己代码的进程。
glossary_executor = Executor
glossary_executor_meaning = 运行任务的进程，通常在另一台机器上。
glossary_yarn = YARN
glossary_yarn_meaning = 把集群中的机器分配给各个作业的程序。
glossary_as_meant = 按本意
glossary_as_meant_meaning = 按文件作者自己的理解来读。
glossary_recipe = 配方
glossary_recipe_meaning = 一个文件，保存你的读取代码、步骤，以及对后续文件的预期。
glossary_lookalikes = 核对 核实 核查 审核 硬编码

## meant: steps: apostrophe

step_apostrophe = 去掉数字前的撇号

## meant: steps: compact dates

step_compact_dates = 把 20240131 读作日期

## meant: steps: currency

step_currency = 去掉货币符号

## meant: steps: eras

step_eras = 把“令和6年”这类年号纪年读作公历年份

## meant: steps: error cells

step_error_cells = 把错误值单元格读作 null

## meant: steps: full width

step_full_width = 把 １２０ 读作 120

## meant: steps: magnitudes

step_magnitudes = 把 4.25B 读作 4250000000

## meant: steps: myriads

step_myriads = 把 1.2万 读作 12000

## meant: steps: nested

step_nested = 把嵌套的 JSON 保留为结构体和列表

## meant: steps: no values

step_no_values = 把 - 和 n.a. 等标记读作 null

## meant: steps: percent

step_percent = 把 12.5% 读作 0.125

## meant: steps: serial dates

step_serial_dates = 把电子表格的日期序列号读作日期

## meant: steps: thousands

step_thousands = 把 1,395 读作 1395

## meant: steps: trim

step_trim = 去掉单元格首尾的空格

## meant: steps: two digit years

step_two_digit_years = 把末两位读作 1969 至 2068 年的年份

## meant: steps: two digit years first

step_two_digit_years_first = 把前两位读作 1969 至 2068 年的年份

## meant: steps: two digit years past

step_two_digit_years_past = 把末两位读作今年或更早的年份

## meant: steps: typed numbers

step_typed_numbers = 读取以文本形式输入、用逗号作小数点的数字

## meant: steps: weekdays

step_weekdays = 去掉日期中的星期

## model: call

read_call_unknown_api = 应为以下之一：{ $names }
read_call_after_upload = 上传到 { $target } 之后
read_call_in_place_of = 代替 { $reader }
read_call_version_and_cores = Spark { $version }，{ $cores } 个核

## model: marked

marked_line_bad_form = 请用行中的文字来指定一行，也可以再加上行号：Printed by@25

## model: overrides

override_bad_widths = widths 必须形如 6,20,8 或 6,20,8 bytes
override_bad_choice = { $key } 必须是 { $yes } 或 { $no }
override_bad_character = { $key } 必须是单个 ASCII 字符
override_bad_encoding = `{ $value }` 不是编码名称；可以试试 gbk, shift_jis, windows-1252 或 utf-16le
override_bad_header_lines = { $key } 必须在 1 到 { $most } 之间
override_bad_skip = skip 必须是行数
override_unknown_key = `{ $key }` 不能手动指定；可以指定的有：{ $keys }
override_bad_form = 格式应为 GLOB:KEY=VALUE，如 '*.csv:encoding=gbk'

## model: recipe

aside_kind_total = 合计行
aside_kind_likely_total = 疑似合计行
aside_kind_footer = 表尾
aside_kind_rule = 分隔线
aside_kind_labels = 标签或单位行
aside_kind_marked = 你标记的行

## model: version

version_platforms_of_3_5 = Databricks 14.3 至 16.4、EMR 7、Glue 5、Fabric 1.3、阿里云 esr-4
version_platforms_of_4_0 = Databricks 17.3、EMR 8.0、阿里云 esr-5
version_platforms_of_4_1 = Databricks 18、Glue 6、Fabric 2.0
version_platforms_of_4_2 = Apache 官方发行版
version_platforms_of_4_3 = Apache 最新发行版，以及 pip install pyspark
version_unknown = dryread 支持的版本有 { $versions }

## model: words

system_not_found = 文件或目录不存在
system_permission_denied = 没有权限
system_already_exists = 文件或目录已存在
system_disk_full = 磁盘空间不足
system_read_only = 文件系统是只读的
system_not_a_folder = 路径中有一段不是目录
system_is_a_folder = 这是目录，不是文件

## recipe

recipe_not_local = 配方必须是本机上的文件
recipe_too_large = { $path }：配方不能超过 1 MiB

## recipe: checks

recipe_at_line = 第 { $line } 行：{ $why }
recipe_other_version = 它的版本是 { $other }，而当前的 dryread 只能读取版本 { $version }
recipe_no_version = 缺少 `version = { $version }` 这一行
recipe_bad_percentage = 百分比必须是 0 到 100 的整数
recipe_no_match = 缺少 `match`，它用来指明适用于哪些文件
recipe_unknown_key = 没有 `{ $key }` 这个键；最接近的是 `{ $nearest }`
recipe_bad_pattern = `{ $text }` 不是有效的正则表达式
recipe_empty_name = 名称不能为空
recipe_named_twice = 列 `{ $name }` 出现了两次
recipe_needs_scalar = 应为文本、整数、true 或 false
recipe_expected_twice = 列 `{ $text }` 的预期写了两次
recipe_unknown_type = `{ $text }` 不是 string, int, bigint, double, decimal(18,2), boolean, date, timestamp 之一
recipe_bad_date_pattern = `{ $part }` 不是有效的日期格式，应形如 dd.MM.yyyy HH:mm
recipe_bad_number_pattern = `{ $text }` 不是明确的数字示例，应形如 1.234,56 或 1,234.56
recipe_bad_bound = 上下限必须是不小于 0 的数
recipe_min_above_max = min 大于 max
recipe_unknown_key_column = 键中的 `{ $part }` 不在预期的列中
recipe_bad_version = `version` 的值必须是数字 { $version }，不加引号

## recipe: comments

recipe_comment_step = { $title }：{ $effect }。
recipe_comment_expect = `dryread check --recipe` 对下一批次每个文件的预期。要放宽，修改或删除相应的行即可。
recipe_comment_typical = `typical` 限定一列的几何平均值，个别很大的值对它影响很小。
recipe_comment_columns = any-order = true 允许列的顺序变化，other-columns = true 允许出现新的列。

## recipe: odcs: aliases

odcs_too_large = 展开别名后超过 { $most } MiB

## recipe: odcs: reading

odcs_no_contract = 这不是 Open Data Contract Standard 第 3 版的文件，那种文件应含有 `kind: DataContract` 和 `apiVersion`
odcs_in_property = 在 { $property } 中，{ $why }
odcs_key_of_table = 表的 { $key }
odcs_key_of_column = { $column } 的 { $key }
odcs_no_table = `schema` 下没有表
odcs_unknown_table = 没有名为 { $name } 的表，只有 { $names }
odcs_several_tables = 其中有多张表：{ $names }；请在路径后加上 #NAME 来选择一张
odcs_no_properties = 表 { $table } 需要 `properties`，且每一项都要有 `name`
odcs_unknown_type = { $column } 的 logicalType `{ $other }` 不在标准之内

## recipe: odcs: writing

odcs_no_columns = 数据契约需要预期的列，而配方中没有

## recipe: saving

recipe_keeps_contract = 数据契约包含配方之外的内容，因此不会被覆盖；请换一个文件名
recipe_not_saved_over = 未保存，没有覆盖 { $why }
recipe_edited_since = { $name } 在本窗口打开之后被修改过。
recipe_exists = { $name } 已存在，且不是在这里打开的。
recipe_of_other_paths = { $name } 是 { $paths } 的配方。覆盖保存后，它将改为读取当前目录。

## report: entries

file_status_read = 读取
file_status_empty = 空
file_status_hidden = 隐藏
file_status_skipped = 跳过
file_status_filtered = 被筛除

## rules

finding_accepted = { $title }（已接受）

## rules: ambiguous values

ambiguous_values_title = 值有两种读法
ambiguous_values_marker = 有歧义
ambiguous_values_explanation = 01/02/2024 或 1,234 这样的列在不同国家含义不同，而文件中没有哪个值能确定是哪一种。在按本意读出的表中，它保留为文本。
ambiguous_values_remedy = 指明日和月哪个在前，或者哪个符号是小数点。
ambiguous_values_columns = 涉及的列：{ $names }
ambiguous_values_stray_date = “{ $column }”中，{ $place } 处的“{ $cell }”的日月顺序与预期相反，而其他日期几乎都看不出顺序

## rules: append columns

append_columns_title = 列与 Delta 表不一致
append_columns_explanation = 追加时按列名匹配，不区分大小写，也不看顺序。遇到表中没有的列会失败，除非加了 mergeSchema 选项。新数据缺少的列会变成 null。这条规则来自 Delta 的源码，没有实际运行过。
append_columns_remedy = 把列名改成表中的名称。如果名称只是空格、符号或大小写不同，脚本和干净副本都会替你改好。
append_columns_no_table_title = 没有可追加的 Delta 表
append_columns_no_table_advice = 如果这张表存在，请改正它的路径
append_columns_no_table = { $path } 下没有 Delta 表，所以追加时会按 Spark 读到的列新建一张
append_columns_unknown = 追加会失败，因为 { $path } 中没有这些列：{ $names }
append_columns_required = 追加会失败，因为新数据缺少 { $path } 中不允许为 null 的列：{ $names }
append_columns_left_null = 新增的行中，这些列会是 null：{ $names }

## rules: append names

append_names_title = Delta 不接受某个列名
append_names_explanation = 未开启列映射时，Delta 表的列名不能含有空格、制表符、换行符，也不能含有 ,;{"{"}{"}"}()= 中的任何一个。这条规则来自 Delta 的源码，没有实际运行过。
append_names_remedy = 重命名这些列，脚本和干净副本都会这样做。或者给表设置属性 delta.columnMapping.mode=name。
append_names_refused = 追加会因这些列名而失败：{ $names }

## rules: append types

append_types_title = 类型与 Delta 表不一致
append_types_explanation = 追加时几乎不做类型转换。除非表开启了类型拓宽，否则连把 int 写入 bigint 也会失败，报 DELTA_FAILED_TO_MERGE_FIELDS。这条规则来自 Delta 的源码，没有实际运行过。
append_types_remedy = 读取时用 Schema 指定表中的类型，或者改用脚本或干净副本，它们已经用了这些类型。
append_types_clash = Spark 把“{ $name }”读成 { $own }，而表中是 { $wanted }

## rules: breaches

breach_one_whole_number = 整数
breach_one_number = 小数
breach_one_date = 日期
breach_one_timestamp = 带时间的日期
breach_boolean = 布尔值
breach_one_nested = 列表或对象
breach_text = 文本
breach_many_whole_numbers = 整数
breach_many_numbers = 数字
breach_many_dates = 日期
breach_many_timestamps = 带时间的日期
breach_many_nested = 列表或对象
breach_range_between = { $min } 到 { $max }
breach_range_at_least = 至少 { $min }
breach_range_at_most = 至多 { $max }
breach_range_any = 不限
breach_missing = 缺少“{ $column }”列
breach_added = 多了“{ $column }”列，位于第 { $position } 列
breach_renamed = 缺少“{ $column }”列，多了“{ $to }”列
breach_moved = “{ $column }”应在第 { $expected } 列，实际在第 { $position } 列
breach_stored = “{ $column }”应存储为 { $expected }，实际存储为 { $found }
breach_spelling = “{ $column }”应写成 1234.56 或 2024-01-31 的样子，实际是别的写法
breach_size = “{ $column }”的典型值约为 { $typical }，不符合预期（{ $expected }）；第一个值是 { $first }
breach_no_file_of_sender = 这个批次中没有 { $name } 的文件
breach_rows = 文件有 { $rows } 行，不符合预期（{ $expected }）
breach_overlap = { $file } 的 { $all } 行中有 { $rows } 行也出现在 { $other } 中；第 { $line } 行与那边的第 { $line_there } 行相同
breach_kind = “{ $column }”应为{ $expected }，但“{ $value }”是{ $found }
breach_unfilled = “{ $column }”应在每一行都有值，但 { $rows } 行中有 { $empty } 行为空
breach_underfilled = “{ $column }”应在至少 { $min_percent }% 的行中有值，但 { $rows } 行中有 { $empty } 行为空
breach_stranger = “{ $column }”中出现了“{ $value }”，但允许的值只有 { $allowed }
breach_repeated_key = “{ $key }”不应重复，但“{ $value }”也出现在 { $file } 的第 { $line } 行
breach_between_key_columns = {" "}+{" "}
breach_period = “{ $column }”应至少覆盖 { $days } 天，实际只从 { $first } 到 { $last }
breach_in_several_rows = { $statement }（这样的行共 { $rows } 行）

## rules: cluster

cluster_rule_not_checked = 未检查：{ $what }
cluster_rule_not_checked_remedy = 在命令中直接写出这个值。
cluster_rule_shell_variable = { $word }，它的值由 shell 填入
cluster_verdict_fails = { $is_local ->
        [true] 这个作业在本地模式下会出错
       *[false] 这个作业在 { $master } 的 { $mode } 模式下会出错
    }
cluster_verdict_warnings = { $is_local ->
        [true] 在本地模式下有警告
       *[false] 在 { $master } 的 { $mode } 模式下有警告
    }
cluster_verdict_clean = { $is_local ->
        [true] 在本地模式下未发现问题
       *[false] 在 { $master } 的 { $mode } 模式下未发现问题
    }

## rules: cluster: path resolution

path_resolution_title = 路径格式有误，或运行时找不到
path_resolution_explanation = 文件系统由路径的协议决定，没写协议时由 fs.defaultFS 决定。本地路径由 Driver 列出、由 Executor 打开，各自用的是自己的磁盘。通过 --files 分发的文件，在 spark.read 中按文件名是找不到的。
path_resolution_remedy = 把数据上传到所有机器共享的存储，再用完整的 URI 读取。
path_resolution_shipped_copy = spark.read 不会使用 { $typed } 分发后的副本，它找的是 { $resolved }
path_resolution_pattern = Spark 把 { $resolved } 当作通配符，结果什么也匹配不到
path_resolution_missing = { $resolved } 不存在
path_resolution_own_disk = 每个 Executor 都在自己的磁盘上找 { $resolved }，只有每台机器都挂载了它才找得到
path_resolution_only_here = { $typed } 在本机上，但 Spark 找的是 { $resolved }
path_resolution_means = { $typed } 指的是 { $resolved }
path_resolution_colon = HDFS 不接受 { $path } 名称中的冒号

## rules: cluster: ship alias

ship_alias_title = 别名只在 YARN 上有效
ship_alias_explanation = 只有 YARN 会把文件重命名为 # 后面的名称。本地模式一启动就会失败，其他 master 的处理方式与它相同。压缩包的别名则在哪里都是解压目录的名称。
ship_alias_remedy = 分发一份已改成所需名称的副本，或者用文件本来的名称打开它。
ship_alias_not_renamed = { $path } 无法重命名为 { $name }

## rules: cluster: ship collision

ship_collision_title = 两个分发的文件同名
ship_collision_explanation = 分发的文件会以各自的文件名放进同一个目录。两个文件同名时 Spark 会失败；只有本地模式在两者内容相同时可以接受。YARN 即使用了别名也不接受重名，不过对重名的 jar 或 Python 文件只是跳过。
ship_collision_remedy = 分发一份改了名的副本。
ship_collision_skipped = { $first } 和 { $second } 同名，所以后者会被跳过
ship_collision_merged = { $first } 和 { $second } 同名，所以两者会解压到同一个目录
ship_collision_fails = { $first } 和 { $second } 同名，所以 Spark 会失败

## rules: cluster: ship missing

ship_missing_title = 要分发的文件无法送达
ship_missing_explanation = 文件不存在时，作业会中止或跳过它；在 YARN 之外，目录会被悄悄丢弃。在 cluster 模式下，Kubernetes 需要一个上传本地文件的位置，而 Standalone 集群不会上传任何文件。
ship_missing_remedy = 改正路径。目录要先打包，再用 --archives 分发。在 YARN 之外使用 cluster 模式时，把文件放到共享存储上。
ship_missing_no_path = { $flag } 中的 { $path } 不是 Spark 能打开的路径；本地路径要么以 file:/// 开头，要么不含冒号
ship_missing_not_there = { $flag } 中的 { $path } 不存在
ship_missing_folder = { $flag } 中的 { $path } 是目录，而只有文件才会被分发
ship_missing_comma = { $flag } 中的 { $path } 名称里有逗号，Spark 会在那里把列表切开
ship_missing_no_upload = 不设置 { $setting }，{ $flag } 中的 { $path } 就到不了 Driver 的 Pod
ship_missing_not_on_worker = { $flag } 中的 { $path } 必须在运行 Driver 的 Worker 上位于同一路径
ship_missing_wheel = { $flag } 中的 { $path } 是 wheel 包，只有 Driver 能从中导入
ship_missing_job_no_upload = 不设置 { $setting }，作业文件 { $job } 就到不了 Driver 的 Pod
ship_missing_job_not_on_worker = 作业文件 { $job } 必须在运行 Driver 的 Worker 上位于同一路径

## rules: cluster: ship secret

ship_secret_title = 分发的文件像是凭证
ship_secret_explanation = 它会被复制到暂存目录和每个 Executor 上，别人可能读到。dryread 根据文件名判断，对 --files 还会查看前 4 MiB；找到的内容绝不会输出。
ship_secret_remedy = 改用集群自带的方式：Hadoop credential provider、Kubernetes Secret、实例角色或 --keytab。

## rules: cluster: ship size

ship_size_title = 分发的文件较大
ship_size_explanation = 每次启动时，每个 Executor 都要各自拉取一份。达到 10 MB 为提示，达到 100 MB 为警告。
ship_size_remedy = 把数据放到共享存储上，读成 DataFrame；做 join 时再广播它。
ship_size_total = { $path } 大小为 { $size }，{ $executors } 个 Executor 共需 { $total }

## rules: cluster: submit line

submit_line_title = 命令的写法与本意不符
submit_line_explanation = spark-submit 遇到第一个不是选项的词，就不再读取自己的选项；重复的选项只取最后一个。不是每种 master 都有 cluster 模式。
submit_line_remedy = 把 Spark 的选项写在作业文件之前，每个只写一次，列表中不要有空格。

## rules: column name

column_name_title = 列名为空、重复或两端有空格
column_name_marker = 列名
column_name_explanation = Spark 会保留列名两端的空格，所以用不带空格的名称查询会失败。它把空列名叫作 _c3，给重复的列名加上编号，也不区分只有大小写不同的列名。
column_name_remedy = 导出时改正这些列名。
column_name_case_title = 有的键只是大小写不同
column_name_values_lost = Spark 会丢失这些键的值：{ $places }
column_name_odd_names = Spark 读到了这样的列名：{ $names }

## rules: contract columns

contract_columns_title = 列与预期不符
contract_columns_explanation = 新文件中某一列的名称、位置或类型一变，表就会出错。Spark 按位置读取 CSV 的列，不管列名是什么。只要有值不符合配方中的类型，所有修复都会中止。
contract_columns_remedy = 请发送方改正文件。如果这个变化是对的，就修改配方。

## rules: contract rows

contract_rows_title = 行数与预期不符
contract_rows_marker = 行数不同
contract_rows_explanation = 中途停止的导出，或者时间范围不对的导出，看起来和别的文件没有两样。
contract_rows_remedy = 向发送方确认文件是否完整。如果完整，就修改配方中的 rows-per-file, min-days 或 senders。

## rules: contract values

contract_values_title = 值与预期不符
contract_values_marker = 值不同
contract_values_explanation = 整列为空、单位不同或键重复都会让求和出错，而 Spark 不会报错。

## rules: databricks

databricks_may_differ = 这些规则在 Apache Spark 上发现了问题，Databricks 上可能不同：{ $names }
databricks_skip_rows = skipRows 是 { $skipped }，但 { $name } 中的表从第 { $line } 行开始
databricks_own_parts = 只有 Databricks 支持 { $parts }
databricks_advice = 在 Databricks 上实际运行一下这段读取代码
databricks_explanation = dryread 依据的是 Databricks 的文档，从未在 Databricks 上运行过。这里显示的行和列是 Apache Spark 的结果，它会忽略 Databricks 的选项。

## rules: duplicate file

duplicate_file_title = 同样的行被读了两次
duplicate_file_marker = 重复
duplicate_file_explanation = Spark 不会去重：文件的副本、与自己的压缩包放在一起的文件、被两条路径同时匹配的文件，每出现一次就算一次。
duplicate_file_remedy = 删除副本。
duplicate_file_rows = 重复 { $rows } 行

## rules: empty rows

empty_rows_title = 空行变成了全是 null 的行
empty_rows_marker = 空行
empty_rows_explanation = Spark 会跳过空行，但电子表格写出的那种只有分隔符的行，在它看来也是一行数据。
empty_rows_remedy = 在 Spark 中用 `.na.drop("all")` 去掉它们。

## rules: file name

file_name_title = 文件名导致读取失败
file_name_marker = 文件名
file_name_explanation = Spark 把路径中的方括号、花括号、星号和反斜杠当作通配符；在本地磁盘或 HDFS 上，Hadoop 也打不开名称中带冒号的文件。
file_name_remedy = 重命名文件，或者在路径中的每个方括号和花括号前加上反斜杠。

## rules: filtered file

filtered_file_title = 读取代码漏掉了有数据的文件
filtered_file_marker = 被筛除
filtered_file_explanation = 这些文件里是同类的数据行，但读取代码自己的路径或筛选条件跳过了它们。
filtered_file_remedy = 如果你需要这些行，就放宽筛选条件。
filtered_file_workbook_title = 读取代码漏掉了含有本表数据的工作簿
filtered_file_other_table = 这些文件属于另一张表，读取代码跳过它们是对的。
filtered_file_other_table_advice = 无需处理

## rules: finding

finding_harm_in_files = { $files }：{ $harm }。
finding_concerns_files = 涉及 { $files }。
finding_concerns_whole_read = 涉及全部文件。
finding_read_with = 读取时加上 { $options }。
finding_marker_wrong_header = 表头不对
severity_note = 提示
severity_warning = 警告
severity_error = 错误
finding_rows_lost = 丢失 { $rows } 行
finding_rows_invented = 多出 { $rows } 行
finding_rows_damaged = 读错 { $rows } 行
finding_rows_not_compared = 有 { $rows } 行未比较
finding_rows_short = 有 { $rows } 行缺少单元格

## rules: foreign file

foreign_file_title = 不是数据的文件被读成了数据行
foreign_file_marker = 不是数据
foreign_file_explanation = Spark 不看文件的扩展名：README、工作簿或锁文件都会像其他文件一样被读成数据行。
foreign_file_remedy = 把它移出目录，或者用 pathGlobFilter 选项只读取数据文件。
foreign_file_left_out = 排除文件只影响按本意读出的表和修复结果，不会改变读取代码。
foreign_file_left_out_title = Spark 读取了你已排除的文件
foreign_file_other_table = 选择哪张表只影响按本意读出的表和修复结果，不会改变读取代码。
foreign_file_other_table_advice = 给 Spark 一个只匹配这张表的文件的路径，或者使用 `dryread fix`
foreign_file_other_table_title = Spark 读取了另一张表的文件
foreign_file_binary_title = 二进制文件被当作文本读取
foreign_file_workbook_advice = 生成一份 Spark 能读的干净副本
foreign_file_workbook_title = 含有本表数据的工作簿被当作文本读取
foreign_file_workbook_sheets = 干净副本包含这些工作簿的工作表：{ $workbooks }
foreign_file_may_hold_rows = { $file } 中可能有本表的数据。{ $remedy }
foreign_file_no_row_tag = 只有名称与 rowTag 完全一致的元素，Spark 才会读成一行。
foreign_file_no_rows_title = Spark 在某个文件中找不到数据行
foreign_file_unreadable_title = Spark 把它读不懂的文件也读成了数据行
foreign_file_harmless_title = 读取了不是数据的文件，但没有产生数据行
foreign_file_harmless = Spark 会像读其他文件一样读它，并把第一行当作表头丢弃。目前没有影响，但再多写几行就会被读成数据行，开启 inferSchema 后它也会参与类型推断。

## rules: header mismatch

header_mismatch_title = 各文件的列不一致
header_mismatch_explanation = Spark 只从一个文件（最大的那个）里取列，再按位置填充。少一列，后面的列就会错位；多出的列则被丢弃。
header_mismatch_second_header = { $file } 的第 { $line } 行还有一个表头，列不一样
header_mismatch_behind_fault = { $file } 的列与 { $other } 不同（只有其中一个文件有 { $columns }）
header_mismatch_second_header_title = 第二个表头的列不一样
header_mismatch_name_as_value = { $file } 只有一列，列名在第 { $line } 行再次出现，这一行仍算作数据
header_mismatch_name_as_value_title = 有个值可能是第二个表头
header_mismatch_schema_title = Schema 中的名称与文件中的不一致
header_mismatch_schema_name = Schema 中的“{ $column }”在表头中是“{ $name }”
header_mismatch_missing_title = 缺少一列
header_mismatch_rows_incomplete = 有 { $rows } 行不完整
header_mismatch_schema_field = 所有文件中都没有“{ $field }”，所以它总是 null，而 Schema 中缺少“{ $key }”

## rules: header option

header_option_title = 表头和数据行被弄混了
header_option_marker = 表头
header_option_explanation = 设置 header=true 时，Spark 会丢弃每个文件的第一行，不管内容是什么，而且只丢这一行。不设置时，每个表头都会成为数据行。
header_option_remedy = 让每个文件都恰好有一个表头。
header_option_rising_numbers = { $file } 的第一行是递增的数字，它们也可能是列名
header_option_row_dropped_title = 一行数据被当作表头丢弃
header_option_header_as_data_title = 表头被读成了数据
header_option_unsure = 其中递增的数字可能是列名（就像透视表那样），也可能是值。{ $is_header ->
        [true] Spark 把它当作表头
       *[false] Spark 把它当作数据行
    }
header_option_unsure_advice = 如果不对，就修改 header 选项
header_option_unsure_title = 第一行可能是表头，也可能是数据
header_option_say_names = 如果 { $file } 中的这些数字是列名，请用 { $flag } 指明

## rules: header order

header_order_title = 列的顺序不同
header_order_marker = 列顺序
header_order_explanation = Spark 只从一个文件（最大的那个）里取列名，再按位置填充各列。它从不按名称匹配 CSV 的列，即使给了 Schema 也一样。
header_order_second_header = { $file } 的第 { $line } 行还有一个表头，列的顺序不同
header_order_behind_fault = { $file } 中 { $columns } 的顺序与 { $other } 不同

## rules: hidden data file

hidden_data_file_title = 数据文件因名称被当作隐藏文件
hidden_data_file_marker = 隐藏
hidden_data_file_explanation = 名称以下划线或点开头的文件和目录，Spark 一律跳过，而且没有任何提示。
hidden_data_file_remedy = 重命名文件。

## rules: ignored option

ignored_option_title = Spark 忽略了读取代码的一部分
ignored_option_marker = 选项
ignored_option_explanation = Spark 会忽略它不认识的选项，而且不报错。
ignored_option_remedy = 改正或删除它。
ignored_option_and_more = { $notices }，另有 { $more } 条

## rules: json shape

json_shape_title = JSON 的结构不符合 Spark 的要求
json_shape_marker = JSON 结构
json_shape_explanation = Spark 只取每一行的第一个值（开启 multiLine 时是每个文件的第一个值），其余的都忽略。无法解析的内容会变成全是 null 的行。
json_shape_remedy = 每行写一个对象。
json_shape_repeated_key = { $file } 的第 { $line } 行有个键出现了两次，只有最后一个值会保留
json_shape_wrapped_title = 数据行都包在一个对象里
json_shape_repeated_key_title = 对象中有重复的键
json_shape_wrapped = Spark 把 { $file } 读成一行，所有记录都在这一行里

## rules: lossy type

lossy_type_title = 类型转换改变了值
lossy_type_marker = 值被改变
lossy_type_explanation = 凡是像数字的内容，Spark 都会转成数字，于是前导零丢失，1.10 变成 1.1，长 ID 被舍入；只有时间的值还会被补上今天的日期。不符合 Schema 类型的值会变成 null，日期格式写错则会得到错误的日期。
lossy_type_remedy = 在 Schema 中把这些列的类型设为 string。
lossy_type_rounded_title = 长数字已被电子表格舍入
lossy_type_rounded_explanation = 电子表格保存十二位及以上的数字时只保留六位。如果这些是 ID，原本不同的现在就相同了，而且无法从文件中找回丢掉的数位。
lossy_type_rounded_advice = 索要未经电子表格保存的原始文件
lossy_type_rounded = { $file } 的“{ $column }”中有形如 1.23457E+15 的数字
lossy_type_unfit_explanation = 有值不符合所在列的类型，而在当前模式下 Spark 不会返回这样的行。
lossy_type_unfit_title = 有些行不符合类型
lossy_type_column_with_type = { $name }（{ $kind }）
lossy_type_types_read = Spark 读成了这些类型：{ $named }

## rules: misfits

misfit_several_spellings = 它的值有多种写法
misfit_needs_type = 它的值需要 { $needed } 类型
misfit_type_unmet = “{ $column }”无法使用指定的类型：{ $why }
misfit_currencies = “{ $name }”中有多种货币：{ $signs }
misfit_source_column_taken = 来源列不能叫“{ $name }”，因为文件中已有同名的列
misfit_filter_column = 有个筛选条件需要“{ $name }”列
misfit_filter_type = 有个筛选条件把“{ $name }”与“{ $end }”比较，但这一列的类型是 { $kind }
misfit_time_zone = “{ $column }”中的“{ $cell }”带有时区，而 dryread 只转换不带时区的时间
misfit_type = “{ $column }”中的“{ $cell }”不符合 { $kind } 类型
misfit_pattern = “{ $column }”中的“{ $cell }”不符合指定的格式
misfit_no_value = “{ $column }”是必填列，却没有值
misfit_step = 步骤 { $name } 无法处理“{ $cell }”
misfit_clash = 合并为“{ $column }”的各列的值不一致
misfit_required_column = { $file } 缺少必填列“{ $column }”

## rules: mixed units

mixed_units_title = 标题显示各文件的单位不同
mixed_units_marker = 单位不同
mixed_units_explanation = “单位：千”这样的标题不属于任何一行。所以无论是 Spark 还是按本意读出的表，都会把所有文件的数字放进同一列，对它求和必然出错。
mixed_units_remedy = 用同一个单位导出所有文件，或者按单位分别读取。
mixed_units_both_titles = { $file } 的标题写着“{ $word }”，而 { $other } 的标题写着“{ $other_word }”
mixed_units_one_title = { $file } 的标题写着“{ $word }”，而 { $other } 的标题没有

## rules: multiline record

multiline_record_title = 单元格内的换行把一行拆开了
multiline_record_marker = 换行
multiline_record_explanation = 除非开启 multiLine，否则 Spark 会先按行切分文件，再处理引号。开启 multiLine 后，只认文件中最先出现的那种换行符。
multiline_record_remedy = 每个文件只用一种换行符。

## rules: needs package

needs_package_title = Avro 需要集群上装有相应的包
needs_package_marker = 依赖包
needs_package_explanation = Apache Spark 只有装了 spark-avro 包才支持 avro 格式。多数托管平台已经自带。
needs_package_remedy = 启动 Spark 时加上 --packages org.apache.spark:spark-avro_2.13:VERSION，版本号与你的 Spark 一致。
needs_package_delta_title = Delta 需要集群上装有相应的包
needs_package_delta_explanation = Apache Spark 只有装了 delta-spark 包才支持 delta 格式。dryread 遵循 Delta 的协议，但从未与这个包对比过。
needs_package_delta_advice = 安装与你的 Spark 版本匹配的 delta-spark。Databricks 已经自带

## rules: no match

no_match_title = 路径下找不到文件
no_match_marker = 无匹配
no_match_explanation = Spark 要求每个路径都存在，每个通配符都有匹配。通配符区分大小写，逗号也不能用来分隔路径。
no_match_remedy = 检查路径的拼写和大小写。

## rules: no rows

no_rows_title = 读不到任何行
no_rows_marker = 没有行
no_rows_explanation = Spark 返回空表且不报错，作业会在没有数据的情况下一直跑完。
no_rows_remedy = 检查路径，并确认导出已经完成。

## rules: not checked

not_checked_title = 有些内容无法检查
not_checked_explanation = dryread 没有模拟这部分、访问不到它，或者达到了上限，所以 Spark 可能会有本报告未列出的行为。
not_checked_remedy = 消除所述的原因，或从读取代码中去掉这部分以检查其余内容，也可以直接在 Spark 上试一试。
not_checked_fit = 各文件之间以及与配方是否相符：{ $fault }
not_checked_dates = { $name } 中的日期（dryread 自己无法识别其写法）
not_checked_list = 未检查：{ $parts }
not_checked_append = 向 { $path } 的追加：{ $fault }
not_checked_delta_constraints = Delta 表的约束、长度限制和计算值：{ $names }
not_checked_picture = { $file } 是图片，可以用 binaryFile 格式读取
not_checked_misnamed_text = { $file } 是文本，与文件名不符

## rules: old dates

old_dates_title = Spark 会改动很早的日期
old_dates_marker = 早期日期
old_dates_explanation = Spark 把这些 1582 年之前的日期和 1900 年之前的时间当作儒略历并加以转换。ORC 文件没有注明历法，或 rebase 模式为 LEGACY 时，它就会这样做。
old_dates_remedy = 如果文件是 Spark 2 或 Hive 写的，Spark 的做法没错。否则请去掉 rebase 模式，或用 Parquet 代替 ORC。

## rules: open question

open_question_title = 这些文件有两种读法
open_question_marker = 待确认
open_question_explanation = 从文件本身看不出哪种才是本意。在你确认之前，按本意读出的表会保留所有可能是数据的行。
open_question_remedy = 回答这个待确认项。配方会记住答案，用于以后的文件。
open_question_header = { $file } 的第一行可能是表头，也可能是数据
open_question_start = { $file } 的第 { $line } 行可能是数据，也可能是表头

## rules: other version

other_version_title = 其他版本的 Spark 结果不同
other_version_marker = 版本
other_version_explanation = 各版本支持的压缩格式、类型和选项不同。其他版本只在少数文件的前几行上试过，所以可能还有更多差异。
other_version_remedy = 选择你的集群所用的版本，spark.version 可以查到。
other_version_fails = 在 Spark { $versions } 上读取会失败：{ $problem }
other_version_files = 在 Spark { $versions } 上读到的文件不同
other_version_rows = 在 Spark { $versions } 上，{ $file } 读出的行不同
other_version_reads = 在 Spark { $versions } 上读取不会这样失败
other_version_columns = 在 Spark { $versions } 上列名或类型不同

## rules: overlapping rows

overlapping_rows_title = 文件之间有相同的行
overlapping_rows_marker = 有重叠
overlapping_rows_explanation = Spark 不会去重，所以重发的月份或相互重叠的时间段会被算两次。
overlapping_rows_remedy = 排除其中一个文件，或请发送方提供互不重叠的时间段。
overlapping_rows_states_advice = 如果每个文件都是同一份清单的新快照，就只读最新的，或加一列标明来源文件
overlapping_rows_states_title = 每个文件似乎都是同一份清单的新快照
overlapping_rows_advice = 请发送方提供互不重叠的时间段，或排除一个文件。{ $file } 中有 { $rows } 行是另一个文件没有的
overlapping_rows_command = { $flag } 可将它从按本意读出的表、脚本和干净副本中排除
overlapping_rows_repeated = { $is_partial ->
        [true] 至少重复 { $rows } 行
       *[false] 重复 { $rows } 行
    }
overlapping_rows_first_files = 只比较了前 { $files } 个文件

## rules: oversized record

oversized_record_title = 有一条记录比分片还大
oversized_record_marker = 超大记录
oversized_record_explanation = 一条记录从哪个分片开始，就由哪个任务整条读入，而且必须放得进该任务的内存。调整分片大小或重新分区都不能让它变小。
oversized_record_remedy = 导出时每行只写一条记录。
oversized_record_place = { $file } 的第 { $line } 行有 { $size }，而一个分片是 { $split }

## rules: partition layout

partition_layout_title = key=value 目录没有起到预期的作用
partition_layout_marker = 目录
partition_layout_explanation = 只有当 key=value 目录在路径下构成一棵层级一致的树时，Spark 才把它们变成列。与这些目录并列的文件不会产生行；路径或通配符如果深入到这些目录里，对应的列就会丢失。目录的值还会覆盖同名列的值。
partition_layout_remedy = 把每个文件都放进 key=value 目录，key 不要与文件中的列同名。然后读取它们的上级目录，或用 basePath 选项指定该目录。

## rules: queries

earlier_files_are_empty = 以往的文件中没有数据行：{ $paths }
earlier_files_unusable = 无法与以往的文件比较：{ $why }
landing_moved = “{ $column }”被读成了“{ $name }”
landing_dropped = “{ $column }”被丢弃
landing_retyped = “{ $column }”的类型是 { $kind } 而不是 { $usual }
landing_missing = 缺少“{ $column }”
landings_in_file = 在 { $file } 中，{ $moves }
landings_in_more_files = 还有一些文件存在其他差异

## rules: quote escape

quote_escape_title = 引号解析错误
quote_escape_marker = 引号
quote_escape_explanation = Spark 认为单元格内的引号前应有反斜杠。电子表格则是把引号写两遍，Spark 会原样保留，还可能让后面的单元格错位。带引号的单元格若以反斜杠结尾，其结束引号就会失效。
quote_escape_remedy = 所有文件用同一种方式写引号，并用 escape 选项指明。
quote_escape_stray = { $file } 的第 { $line } 行有一个引号没有正确闭合，被当成了文本
quote_escape_wrapped = { $file } 的每一行都被存成了一个单元格
quote_escape_in_name = { $file } 的列名中有引号
quote_escape_database = { $file } 的第 { $line } 行有 \n 之类的转义，会原样保留
quote_escape_database_title = 数据库的转义符留在了文本里
quote_escape_stray_title = 单元格的引号没有正确闭合
quote_escape_wrapped_title = 每一行都是一个带引号的单元格

## rules: ragged rows

ragged_rows_title = 有些行的单元格过少或过多
ragged_rows_marker = 列数不齐
ragged_rows_explanation = Spark 用 null 补齐过短的行，截断过长的行；在 DROPMALFORMED 下两种都会丢弃。行过长通常是因为没加引号的单元格里含有分隔符。
ragged_rows_remedy = 在导出时改正这些行。干净副本会把超出表头的单元格保留为 extra_1、extra_2 等列。

## rules: schema drift

schema_drift_title = 各文件的 Schema 不一致
schema_drift_marker = Schema 不同
schema_drift_explanation = Spark 只从一个文件里取 Parquet、ORC 或 Avro 的 Schema。其他文件独有的列读不到，存成其他类型的列会读取失败或被转换。
schema_drift_remedy = 把 Schema 相同的文件分组读取，再按列名合并各组，并选用能容纳所有值的类型。
schema_drift_nested = Spark 会丢失或改动 { $fields }
schema_drift_units_title = 各文件的时长单位不同
schema_drift_union_order_title = union 中类型的顺序不同
schema_drift_union_dates_title = union 中的日期变成了数字
schema_drift_shapes_title = 有字段的结构前后不一
schema_drift_units = { $file } 中“{ $field }”的单位是{ $own }，其他文件是{ $finest }。Spark 只照搬数字
schema_drift_object_and_list = { $path } 有时是对象，有时是列表，所以 Spark 把它保留为文本
schema_drift_object_and_value = { $path } 有时是对象，有时是单个值，所以 Spark 把它保留为文本
schema_drift_list_and_value = { $path } 有时是列表，有时是单个值，所以 Spark 把它保留为文本
schema_drift_all_shapes = { $path } 有时是对象，有时是列表，有时是单个值，所以 Spark 把它保留为文本

## rules: several tables

several_tables_title = 目录里有多张表
several_tables_explanation = 这些文件几乎没有共同的列。Spark 会把它们的行全部放进一张表。
several_tables_remedy = 选一张表来修复。在 Spark 中分别读取每张表，用只匹配该表文件的通配符。
several_tables_unknown_title = 没有哪张表叫所选的名字
several_tables_unknown = 所选的是 { $typed }，而目录里有 { $names }
several_tables_one_is_read = 读取代码只读其中一张。
several_tables_command = 要选最大的那张，加上 --table { $table }
several_tables_names = 分别是 { $names }

## rules: skewed plan

skewed_plan_title = 大部分数据由一个任务读取
skewed_plan_marker = 倾斜
skewed_plan_explanation = 一个阶段要等最慢的任务结束，所以增加核数也不会让这次读取变快。
skewed_plan_remedy = 把最大的文件拆成几个；如果它可以切分，也可以调低 spark.sql.files.maxPartitionBytes。
skewed_plan_share = 总共 { $total }，其中一个任务就要读 { $largest }

## rules: skipped subfolder

skipped_subfolder_title = 子目录中的数据没有被读取
skipped_subfolder_marker = 跳过
skipped_subfolder_explanation = Spark 只读直接放在目录下的文件，除非子目录以 key=value 命名。
skipped_subfolder_remedy = 把文件移到上一级，或把子目录作为第二个路径传入。

## rules: small files

small_files_title = 有成千上万个小文件
small_files_marker = 小文件
small_files_explanation = Spark 列出并打开一个文件的开销约等于读取 4 MiB，在 S3 上更高，所以大部分时间都花在这上面。
small_files_remedy = 把它们合并成几个大文件。
small_files_count = 有 { $files } 个文件小于 { $size }

## rules: spark fails

spark_fails_title = Spark 会报错
spark_fails_marker = Spark 报错
spark_fails_explanation = Spark 抛出异常后停止，不会返回表。
spark_fails_remedy = 错误信息指出了出错的文件、路径或选项。修改文件或读取代码后，再检查一次。

## rules: stale checksum

stale_checksum_title = 文件与其校验和不再相符
stale_checksum_marker = 校验和过期
stale_checksum_explanation = 在本地磁盘上，Spark 会在每个文件旁写一个隐藏的 .crc 文件，并在读取时校验，所以之后被编辑过的文件无法读取。
stale_checksum_remedy = 如果你编辑过该文件，删掉它旁边的 .crc 文件。如果没有，说明文件已损坏，请重新复制。

## rules: table format

table_format_title = 这些文件属于一张托管表
table_format_marker = 托管表
table_format_explanation = Delta、Hudi 或 Iceberg 表会把旧文件和当前文件放在一起，只有日志才知道哪些有效。直接读文件会把已删除或已替换的行又读回来。Databricks 的 _committed 文件也是这样一种日志。
table_format_remedy = 装好相应的包，用表自己的格式读取。
table_format_named_title = 这些文件属于一张 { $format } 表
table_format_bad_log = dryread 无法解析它的日志：{ $fault }
table_format_call = 请用 { $call } 读取
table_format_removed = { $file } 已被后来的作业移除
table_format_never_added = { $file } 不是任何已完成的作业添加的
table_format_stale_explanation = Databricks 只读 _committed 文件认可的 part 文件，Apache Spark 则全部读取。
table_format_stale_advice = 删除这些 part 文件，或改用脚本或干净副本，两者都会排除它们
table_format_stale_title = Spark 会读到无效的 part 文件

## rules: title rows

title_rows_title = 表头上方有标题
title_rows_marker = 多余的行
title_rows_explanation = Spark 把文件的第一行当作表头，其余每行都当作数据。标题会让真正的表头变成数据行，“合计”等文字会让整列变成文本，合计行还会被算进每一次求和。
title_rows_remedy = 请发送方导出时只保留表头和数据行。
title_rows_comment = { $file } 的第 { $line } 行是注释，但看起来像数据
title_rows_comment_title = 有数据行可能被当成注释
title_rows_fewer_columns = Spark 把 { $file } 的标题当成了表头，所以 { $columns } 列中只读到 { $kept } 列
title_rows_summary = { $file } 是其他文件的汇总
title_rows_summary_title = 数据中混有汇总文件
title_rows_and_totals_title = 数据行前后有标题和合计
title_rows_and_others_title = 标题等行不是数据
title_rows_totals_title = 数据中混有合计行
title_rows_labels_title = 数据行上方有标签或单位
title_rows_others_title = 有些行不是数据
title_rows_totals_explanation = 在 Spark 看来，合计行和其他行没有区别，所以会被算进每一次求和。
title_rows_others_explanation = 在 Spark 看来，表头以下的每一行都是数据。数字中夹着文字，整列就会变成文本。
title_rows_aside = { $file } 的第 { $line } 行是{ $kind }
title_rows_words = { $file } 的第 { $line } 行全是文字，夹在数值中间

## rules: unexplained difference

unexplained_difference_title = 两种读法结果不同，且没有其他规则能解释
unexplained_difference_marker = 有差异
unexplained_difference_explanation = Spark 读到的行与文件看起来包含的行不一致。对文件写法的某个推测可能有误。
unexplained_difference_remedy = 把上面的行与文件对照一下。

## rules: unions

unions_reordered = Spark 的 { $path } 在 { $here } 中是 { $name }，在 { $there } 中却是 { $usual }
unions_flattened = Spark 把 { $path } 中的日期和时间都读成纯数字

## rules: unread file

unread_file_title = 有些内容可能含有表中的行，却没有被读取
unread_file_marker = 未读取
unread_file_explanation = 这些行在 Spark 读到的结果和按本意读出的表中都会缺失。在读取代码中加筛选也无济于事；这个问题解决之前，不会生成修复。
unread_file_remedy = 把它解压，或另存为与其他文件相同的格式。如果其中没有你需要的行，就按名称排除它。
unread_file_command = 如果 { $file } 中没有你需要的行，请用 { $flag } 说明
unread_file_xml_without_tag = { $file } 是 XML，其中没有 <{ $tag }> 行，数据行可能用了别的名字
unread_file_xml = { $file } 是可能含有数据行的 XML，而表的格式是 { $format }
unread_file_kind = dryread 不读取 { $file } 这类文件（{ $kind }）
unread_file_other_format = { $file } 像是表的一部分，但格式是 { $own } 而不是 { $format }
unread_file_ending = { $file } 像是表的一部分，但路径没有匹配它的扩展名
unread_file_text = { $file } 像是表的一部分，但它的行无法切分成这些列
unread_file_hidden_sheet = { $file } 是隐藏的工作表，像是表的一部分
unread_file_other_names = { $file } 可能是表的一部分，只是列名不同
unread_file_formulas = { $file } 中有 { $formulas } 个公式从未被计算过，第一个在 { $first }
unread_file_unpack = 把它解压
unread_file_download = 把它下载下来
unread_file_give_folder = 改用目录作为路径
unread_file_convert = 换成与其他文件相同的格式
unread_file_include = 要读入它的行，请用 include=true 改正推测
unread_file_calculate = 用电子表格程序打开工作簿，重新计算后保存

## rules: unreadable file

unreadable_file_title = 有文件无法读完
unreadable_file_explanation = 文件被截断、已损坏或无权访问时，Spark 会失败。设置了 ignoreCorruptFiles 时，它会悄悄丢弃文件的剩余部分。
unreadable_file_remedy = 重新导出或复制该文件。
unreadable_file_given_up_title = Spark 放弃了一个文件
unreadable_file_zero_bytes = { $file } 的第 { $line } 行含有 0x00 字节
unreadable_file_download = 从文件名看，{ $file } 还没有下载完
unreadable_file_damaged_title = 有文件可能已损坏
unreadable_file_incomplete_title = 有文件可能不完整

## rules: unsplittable file

unsplittable_file_title = 一个任务必须读完整个大文件
unsplittable_file_marker = 无法切分
unsplittable_file_explanation = 用 gzip 或多数其他格式压缩的文件，以及用 multiLine 读取的文件，都无法切分。一个核要读完整个文件，其他核只能等着。
unsplittable_file_remedy = 把文件拆成几个。
unsplittable_file_split = 一个分片是 { $size }

## rules: unsupported compression

unsupported_compression_title = 有文件 Spark 不会解压
unsupported_compression_marker = 已压缩
unsupported_compression_explanation = Spark 只按扩展名选择解压方式，从不查看内容。它把 zip、tar 和 xz 当作原始字节来读；扩展名与压缩方式不符的文件也会读错。
unsupported_compression_remedy = 把文件解压。

## rules: unused step

unused_step_title = 配方中有步骤没有匹配到任何内容
unused_step_marker = 步骤未生效
unused_step_explanation = 文件中没有这样的列或行，所以该步骤在这里不起作用。
unused_step_remedy = 检查它的拼写，或留着给以后的文件用。
unused_step_unchecked = dryread 不检查数据契约的这些部分：{ $parts }
unused_step_unchecked_title = 数据契约有部分内容未检查
unused_step_list = 没有匹配到任何内容：{ $steps }
unused_step_column = 列“{ $name }”
unused_step_dropped_kind = 删除{ $kind }的步骤
unused_step_pattern = 正则表达式 { $pattern }
unused_step_dropped_values = 删除 { $values } 的步骤

## rules: value spelling

value_spelling_title = 数字或日期仍是文本
value_spelling_marker = 写法
value_spelling_explanation = Spark 只认普通数字和 ISO 日期。只要有一个值用逗号作小数点、带千位分隔符、是其他写法的日期或是表示 null 的词，整列就仍是文本。
value_spelling_remedy = 数字写成 1234.56 的形式，日期写成 2024-01-31 的形式。
value_spelling_padded_null_title = null 标记仍被当成值
value_spelling_padded_null_explanation = 只有单元格前后没有空格时，Spark 才能认出 nullValue。
value_spelling_padded_null_advice = 去掉文件中的这些空格，或生成干净副本
value_spelling_formula_title = 编号带着公式符号
value_spelling_formula = Spark 会保留编号外面的 ="…"，例如 ="007"
value_spelling_columns = 涉及的列：{ $columns }
value_spelling_odd_cell = “{ $column }”中，{ $place } 处的“{ $cell }”是第一个与上方各值不一致的单元格
value_spelling_odd_cell_advice = 如果该列应为数字或日期，请改正这些单元格；如果存的是编号，则无需处理
value_spelling_odd_cell_explanation = 只要有一个这样的单元格，整列就仍是文本。
value_spelling_null_mark_title = null 标记仍是文本
value_spelling_null_mark = Spark 把 \N 或 NUL 保留为值
value_spelling_binary = “{ $column }”以字节形式存储。如果它其实是文本，请把 spark.sql.parquet.binaryAsString 设为 true。
value_spelling_binary_title = 文本可能被存成了字节

## rules: ways

way_command_suggestions = 也可以用 `dryread fix --suggested`。
way_command_script = 也可以用 `dryread fix`，加上 --script 或 --copy。
way_command_copy = 也可以用 `dryread fix --copy` 生成干净副本。
way_command_letter = `dryread check --letter` 可以给发送方写反馈信。
way_command_guess = 如果 dryread 推测错了，用 `--override` 改正。
way_command_spelling = 使用 `--override '*:dates=dmy'` 或 `mdy`，以及 `--override '*:decimal=comma'` 或 `point`。
way_command_leave_out = 也可以用 `--override 'NAME:include=false'` 将它从表中排除。

## rules: wrong delimiter

wrong_delimiter_title = 单元格按错误的字符切分
wrong_delimiter_marker = 分隔符
wrong_delimiter_explanation = Spark 从不推测分隔符。文件的分隔符与读取代码中的不同时，每行会变成一个很长的单元格，或在用作小数点的逗号处被切开。
wrong_delimiter_remedy = 所有文件使用同一种分隔符，并用 sep 选项指明。

## rules: wrong encoding

wrong_encoding_title = 文本按错误的编码读取
wrong_encoding_refused_title = Spark 不接受这个编码
wrong_encoding_marker = 编码
wrong_encoding_explanation = Spark 用同一种字符集解码所有文件，默认是 UTF-8，解不出的内容直接替换掉，不会报错。Spark 4 要设置 spark.sql.legacy.javaCharsets 才接受其他字符集，UTF-16 还需要 multiLine。
wrong_encoding_remedy = 把文件另存为 UTF-8。
wrong_encoding_xml_explanation = Spark 4.0 按 encoding 选项解码 XML。更高的版本以文件自己的声明为准，没有声明时用 UTF-8。
wrong_encoding_disputed = { $file } 是按读取代码指定的编码读的，但按 { $encoding } 读更通顺
wrong_encoding_late_mark = { $file } 的第 { $line } 行有一个 BOM，会留在单元格里
wrong_encoding_disputed_title = 文本可能是另一种编码
wrong_encoding_late_mark_title = 文件中间有 BOM
wrong_encoding_control_title = 控制字符被读成了数据
wrong_encoding_control = 老程序会在文件末尾写入 Ctrl-Z，Spark 会把它保留下来
wrong_encoding_several_title = 文本用了另外 { $encodings } 种编码，却按 { $spark } 读取
wrong_encoding_bad_bytes_title = 有些字节不是 UTF-8
wrong_encoding_mixed_title = 部分行是 { $own }，其余是 UTF-8
wrong_encoding_other_title = 文本是 { $own }，却按 { $spark } 读取
wrong_encoding_of_file = { $is_mixed ->
        [true] { $file } 中有些行是 { $encoding }（{ $basis }）
       *[false] { $file } 的编码是 { $encoding }（{ $basis }）
    }

## rules: xml shape

xml_shape_title = XML 的结构不符合 Spark 的预期
xml_shape_marker = XML 结构
xml_shape_explanation = Spark 把名字与 rowTag 完全一致的每个元素读成一行，其余一概忽略。文件中有格式错误时，该行的剩余部分会丢失，文件的剩余部分往往也会丢失。
xml_shape_remedy = 用 rowTag 选项指明代表一行的元素，并确保 XML 格式正确。
xml_shape_other_tag = { $file } 的行在 <{ $tag }> 中，而读取代码找的是 <{ $called }>
xml_shape_malformed_title = 有文件不是格式正确的 XML
xml_shape_outside_title = 有些值在行元素之外
xml_shape_ampersand = { $file } 的第 { $line } 行有未转义的 &，XML 中应写成 &amp;
xml_shape_html_entity = { $file } 的第 { $line } 行有 { $name }，HTML 认识它，XML 不认识
xml_shape_unknown_entity = { $file } 的第 { $line } 行有 { $name }，Spark 和 dryread 都不会展开它
xml_shape_bracket = { $file } 的第 { $line } 行有未转义的 <，XML 中应写成 &lt;
xml_shape_control_character = { $file } 的第 { $line } 行有 XML 不允许的控制字符
xml_shape_attributes = { $file } 的第 { $line } 行有个标签的属性写错了
xml_shape_left_open = { $file } 第 { $line } 行的 <{ $name }> 没有闭合
xml_shape_never_opened = { $file } 第 { $line } 行的 </{ $name }> 没有对应的开始标签
xml_shape_second_root = { $file } 的第 { $line } 行有第二个根元素
xml_shape_text_outside_root = { $file } 的第 { $line } 行有文本在根元素之外
xml_shape_late_declaration = { $file } 的第 { $line } 行有 XML 声明，而声明只能放在最前面
xml_shape_rival_tag = { $file } 中的 <{ $name }> 元素很像行元素 <{ $tag }>，但不在表中
xml_shape_rival_tag_note = 其中的 <{ $name }> 元素很像行元素 <{ $tag }>，但不在表中
xml_shape_values_outside = { $file } 中有些值不在行元素 <{ $tag }> 之内：{ $names }
xml_shape_values_outside_note = 有些值不在行元素 <{ $tag }> 之内：{ $names }

## source: bzip

bzip_bytes_between_blocks = 数据块之间有多余的字节
bzip_wrong_stream_sum = 各数据块与整体的校验和不符
bzip_endless_block = 有一个数据块没有结尾

## source: remote: connection

remote_answer_not_understood = 客户端无法理解响应

## source: remote: file

remote_wrong_length = 返回的字节数与声明的不符

## source: remote: hdfs

hdfs_wrong_checksum = 有数据块与校验和不符
hdfs_no_data_node = 没有 DataNode 返回数据块
hdfs_unsupported_file = 客户端无法读取这类文件，例如加密区中的文件
hdfs_odd_answer = 响应不像是来自 HDFS

## source: remote: s3

s3_odd_answer = 响应不像是来自 S3

## source: sheets: dbf

dbf_fields_do_not_fill_records = 字段的总长度与记录的长度不符
dbf_cut_short = 文件在最后一条记录之前就结束了
dbf_unknown_field = 字段 { $field } 的文本存放在备注文件中，或者类型未知

## source: sheets: grid

sheet_cells_out_of_order = 单元格的顺序错乱

## source: sheets: html

html_cut_short = 文件在表格中间就结束了

## source: sheets: workbook: container

workbook_part_too_long = { $name } 比声明的长度更长

## source: sheets: xml 2003

xml_workbook_row_too_far = 有一行超出了工作表的最大行数
xml_workbook_cut_short = 文件在最后一个标签之前就结束了

## spark: columnar: avro

avro_field_without_default = 文件中没有字段 { $name }，Schema 也没有给它默认值

## spark: columnar: cells

damage_malformed_vector = 有向量格式错误

## spark: columnar: page sums

damage_page_header = 有数据页的页头已损坏

## spark: columnar: parquet

parquet_time_in_utc = 按 UTC 计的时间

## spark: columnar: variant

damage_undecodable_variant = 有 variant 值无法解码

## spark: columnar: wide deltas

damage_page_of_deltas = 有增量编码的数据页已损坏

## spark: conf

setting_below_zero = { $key } 小于 0

## spark: ddl

ddl_needs_comma = 逗号
ddl_needs_closing_quote = 结束引号
ddl_needs_column_name = 列名
ddl_needs_quoted_comment = 带引号的注释
ddl_needs_number = 数字
ddl_needs_type = 类型
ddl_needs_backticks = 列名两侧的反引号（`…`）

## spark: delta: snapshot

delta_added_twice = 它被添加了两次

## spark: options

option_help_header = 从一个文件的第一行取列名，并丢弃每个文件的第一行
option_help_infer_schema = 把全部数据多读一遍，为每列选择类型
option_help_row_tag = 代表一行的元素的名字
option_help_infer_schema_xml = 为 false 时，所有值都是字符串
option_help_sep = 单元格之间的分隔符；\t 表示制表符
option_help_encoding = 所有文件共用的字符集
option_help_multi_line = 允许一条记录跨行；文件将不再切分
option_help_quote = 引用符：字段含分隔符时，用它括起来
option_help_escape = 引号内的引号前要加的字符；电子表格用的是 "
option_help_mode = 如何处理格式错误的行：PERMISSIVE、DROPMALFORMED 或 FAILFAST
option_help_merge_schema = 取所有文件的列，而不是只取一个文件的
option_help_wholetext = 每个文件读成一行
option_help_recursive_file_lookup = 子目录也读，但不生成 key=value 列
option_help_path_glob_filter = 只读名字匹配的文件，例如 *.csv
option_help_null_value = 表示 null 的文本
option_help_comment = 丢弃以此字符开头的行
option_help_ignore_leading_white_space = 去掉每个单元格开头的空白
option_help_ignore_trailing_white_space = 去掉每个单元格末尾的空白
option_help_enforce_schema = 为 false 时，遇到表头不同的文件就失败
option_help_date_format = 日期格式，例如 dd/MM/yyyy
option_help_timestamp_format = 时间戳格式，例如 dd/MM/yyyy HH:mm
option_help_timestamp_ntz_format = timestamp_ntz 列的格式
option_help_time_format = time 列的格式
option_help_time_zone = 不带时区的时间戳所用的时区
option_help_prefer_date = 优先推断为日期而不是时间戳
option_help_parsing_fallback = 日期不符合格式时，改用 CAST 的规则再试
option_help_line_sep = 唯一的换行符；不设时 LF、CRLF 和 CR 都算
option_help_empty_value = 带引号的空单元格读成什么
option_help_nan_value = 表示 NaN 的文本
option_help_positive_inf = 表示正无穷的文本
option_help_negative_inf = 表示负无穷的文本
option_help_unescaped_quote_handling = 如何处理引号内未转义的引号
option_help_escape_of_escape = 转义符本身前要加的字符
option_help_max_columns = 一行的单元格数超过此值就失败
option_help_max_chars_per_column = 单元格长度超过此值就失败
option_help_column_pruning = 只解析查询用到的列
option_help_corrupt_record = 保存错误记录原文的列
option_help_primitives_as_string = 把所有数字和布尔值都推断为 string
option_help_prefers_decimal = 把小数推断为 decimal 而不是 double
option_help_infer_timestamp = 从字符串推断时间戳
option_help_drop_field_if_all_null = 排除全是 null 的列
option_help_allow_comments = 允许 // 和 /* */ 注释
option_help_allow_unquoted_field_names = 允许键不带引号
option_help_allow_single_quotes = 允许用单引号的字符串
option_help_allow_leading_zeros = 允许 007 这样的数字
option_help_allow_non_numeric_numbers = 允许 NaN 和 Infinity
option_help_allow_any_escape = 允许反斜杠后跟任意字符
option_help_allow_control_chars = 允许字符串中有未转义的制表符和换行
option_help_attribute_prefix = 属性对应的字段名的前缀
option_help_value_tag = 元素带有属性或子元素时，存放其文本的字段
option_help_exclude_attribute = 排除所有属性
option_help_ignore_surrounding_spaces = 去掉每个值两端的空白
option_help_ignore_namespace = 去掉名字的前缀，例如 x:id 中的 x:
option_help_multi_line_xml = 为 false 时，每行是一个文档；这种情况不做检查
option_help_base_path = 从哪个目录开始识别 key=value 列
option_help_modified_after = 只读在此时间之后修改的文件
option_help_modified_before = 只读在此时间之前修改的文件
option_help_ignore_corrupt_files = 文件无法读取时，丢弃其剩余部分
option_help_ignore_missing_files = 丢弃列出之后又消失的文件
option_help_datetime_rebase_mode = 如何处理 1582 年之前的日期：CORRECTED、LEGACY 或 EXCEPTION
option_help_int96_rebase_mode = 同上，用于存为 INT96 的时间戳
option_help_version_as_of = 读取表的这个版本，而不是最新版本
option_help_avro_schema = JSON 形式的 Avro Schema，所有文件都按它读取
option_help_positional_field_matching = 按位置而不是按名称匹配字段
option_help_ignore_extension = 为 false 时，只读名字以 .avro 结尾的文件
option_help_stable_union_names = 按类型给 union 的各个成员命名
option_help_stable_union_prefix = 这些名字的前缀
option_help_recursive_field_max_depth = 递归类型在第几层截断
option_help_explode_embedded_array = 一个数组的键，该数组的元素将成为行
option_help_ignored_path_segment_regex = 哪些名字算作隐藏
option_help_ignore_invalid_partition_paths = 允许普通目录与 key=value 目录并存
option_help_archive_path_filter = 只读压缩包中匹配的条目
option_help_whole_file = 为 false 时，压缩包中的每个条目读成一行

## spark: plan

split_size_by_max_bytes = 由 maxPartitionBytes 决定：总大小除以核数会比它大。
split_size_by_open_cost = 由 openCostInBytes 决定：总大小除以核数会比它小。
split_size_by_cores = 由总大小除以核数决定。每个文件按自身大小加上 openCostInBytes 计算。
split_size_by_block = 由块大小决定。
split_size_by_min_partitions = 由 minPartitions 决定。
split_size_by_hadoop_limit = 由 Hadoop 对分片大小的限制决定。

## table: column

histogram_bar_years = { $year } 年代
histogram_bar_century = { $year } 年起

## table: numbers

sum_estimate = 约 { $amount }
histogram_bar_from = ≥ { $amount }

## table: odd cells

odd_cell_keeps_text = “{ $column }”仍是文本：其他单元格都是数字或日期，但 { $place } 处的“{ $cell }”不是

## table: pivot: axis

pivot_axis_by_day = { $column }（按日）
pivot_axis_by_month = { $column }（按月）
pivot_axis_by_quarter = { $column }（按季度）
pivot_axis_by_year = { $column }（按年）

## table: pivot: tally

pivot_measure_rows = 行数
pivot_measure_sum = “{ $column }”的总和
pivot_measure_mean = “{ $column }”的平均值
pivot_measure_smallest = “{ $column }”的最小值
pivot_measure_largest = “{ $column }”的最大值
pivot_measure_distinct = “{ $column }”的去重计数

## table: typed

typed_whole_row = 某一行
typed_no_hex_digits = 不是十六进制数字
typed_unfit_cell = “{ $text }”不符合该类型

## wording: activity

activity_listing = 正在列出文件 · 已找到 { $entries } 个
activity_reading = 正在读取 · { $percent }% · { $speed }/s

## wording: boundary

boundary_rule_for_lines = 每个任务都会跳到第一个换行符之后再开始读，并把最后一行读完。
boundary_line_finished = 第 { $line } 行归 P{ $partition }，它会越过边界多读 { $beyond }，把这一行读完。
boundary_no_line_starts = 没有任何一行从这个分片开始，所以它不输出数据。
boundary_next_line = P{ $partition } 跳过这些字节，从第 { $line } 行开始。
boundary_rule_for_parquet = 行组的中点落在哪个分片，它就归哪个分片。
boundary_rule_for_orc = stripe 的第一个字节落在哪个分片，它就归哪个分片。
boundary_rule_for_sync_markers = P{ $partition } 从边界之后的第一个同步标记开始。
boundary_rule_for_blocks = 压缩块的标记从哪个分片开始，它就归哪个分片。

## wording: changes

changes_new = 新出现：{ $title }
changes_cleared = 已消除：{ $title }
changes_none = 问题、文件、列、分区和行数都相同
changes_added = 新增了 { $files }
changes_changed = 修改了 { $files }
changes_removed = 删除了 { $files }
changes_error = 错误
changes_unnamed_error = 未命名的错误
changes_rows = 行数
changes_damaged_rows = 读错的行数
changes_files_read = 读取的文件数
changes_partitions = 分区数
changes_columns = 列数
changes_type_of = “{ $column }”的类型

## wording: delta

delta_no_table = { $path } 不是 Delta 表，因为它没有包含提交记录的 _delta_log 目录
delta_not_one_folder = Delta 一次只读一张表，路径要指向表的目录
delta_missing_version = Delta 日志缺少版本 { $version }
delta_missing_action = Delta 日志中没有 { $action }
delta_bad_log = Delta 日志中的 { $name } 已损坏：{ $detail }
delta_missing_file = Delta 日志中记录了 { $path }，但该文件不存在
delta_bad_deletion_vector = 删除向量已损坏
delta_bad_partition_value = 分区值“{ $value }”与“{ $column }”的类型不符
delta_reader_version = 这张 Delta 表需要版本 { $version } 的读取器，而 dryread 的是版本 3
delta_unknown_feature = 这张 Delta 表需要读取器特性 { $name }，dryread 不支持
delta_unknown_type = 这张 Delta 表含有 { $name } 类型，dryread 无法读取
delta_file_outside = Delta 日志中记录了 { $path }，而 dryread 不读取表目录之外的文件
delta_columns_by_id = 启用 columnMapping 特性后，各列只能靠 id 区分，而 dryread 按列名识别
delta_long_checkpoint = Delta 日志中有 checkpoint 超过 { $size }
delta_given_schema = 读取 Delta 表时指定的 Schema

## wording: destination

unappendable_table_unread = 无法让这些行适配 { $path }：{ $fault }
unappendable_refused_name = Delta 不接受列名“{ $name }”。请在配方中给这一列改名
unappendable_new_columns = { $path } 中没有这些列：{ $names }。请在配方中改用目标表的列名，或将其排除
unappendable_required_column = { $path } 要求“{ $name }”必须有值，而文件中没有这一列
unappendable_type_clash = “{ $name }”的类型是 { $own }，无法转换为 { $path } 中的 { $wanted }

## wording: evidence

evidence_spark_unknown = 能读出 { $rows } 行；Spark 读到多少行无法得知
evidence_in_file = 文件原文
evidence_not_a_row = 不是数据行
evidence_in_spark = Spark 读到的
evidence_no_row = 没有这一行
evidence_term_in_files = 文件中的数据行
evidence_term_lost = 丢失
evidence_term_invented = 多出
evidence_term_in_spark = Spark 读到
evidence_line_in_files = 文件共 { $rows } 行
evidence_line_lost = 丢失 { $rows } 行
evidence_line_invented = 多出 { $rows } 行
evidence_line_in_spark = Spark 读到 { $rows } 行

## wording: filters

filter_is_value = 等于 { $value }
filter_from_to = 在 { $from } 到 { $to } 之间
filter_from_to_under = 大于等于 { $from } 且小于 { $below }
filter_at_least = 大于等于 { $from }
filter_at_most = 小于等于 { $to }
filter_under = 小于 { $below }
filter_is_one_of = 是 { $values }
filter_is_none_of = 不是 { $values }
filter_contains = 包含“{ $part }”
filter_both_conditions = { $first }，且{ $second }
filter_on_column = “{ $column }”{ $condition }

## wording: guesses

encoding_basis_overruled = 手动指定
encoding_basis_mark = 文件的 BOM
encoding_basis_zero_bytes = 每个字符都带有 0x00 字节
encoding_basis_ascii = 所有字节都是 ASCII
encoding_basis_valid = 所有字节都合法
encoding_basis_mostly_valid = 除 { $bytes } 个字节外都合法
encoding_basis_declared = encoding 选项，与内容相符
encoding_basis_disputed = 按读取代码的指定，但 { $other } 更吻合
encoding_basis_escapes = 文件中的转义序列
encoding_basis_doubted = 根据 { $bytes } 个字节推测，把握不大
encoding_basis_guessed = 根据 { $bytes } 个字节推测
position_spelled_otherwise = { $position }，写作“{ $spelled }”
position_read_as = { $position }，被读成“{ $name }”
position_dropped = { $position }，被丢弃
position_not_split = { $position }，未拆分
position_stored_as = { $position }，存储为 { $kind }
position_missing = 缺失

## wording: letter

letter_ask_no_rows = 文件中没有数据行，请发送包含数据的文件。
letter_ask_several_tables = 请把不同种类的表分别放在各自的目录中发送。
letter_ask_file_name = 文件名中请只使用字母、数字、点号、- 和 _。
letter_ask_hidden_data_file = 文件名请不要以点号或 _ 开头。
letter_ask_skipped_subfolder = 请把该文件与其他文件放在同一个目录中。
letter_ask_filtered_file = 请使用与其他文件相同的格式发送该文件。
letter_ask_foreign_file = 该目录中请只放数据文件，并统一使用一种格式。
letter_ask_duplicate_file = 同一个文件请只发送一次。
letter_ask_unreadable_file = 我们无法完整读取该文件，请重新发送。
letter_ask_unsupported_compression = 请发送未压缩的文件，或压缩为 .gz 格式。
letter_ask_header_order = 请让各文件中列的顺序保持一致。
letter_ask_header_mismatch = 请在各文件中使用相同的列名。
letter_ask_title_rows = 请只保留表头和数据行，去掉表头上方的标题行、合计行和表尾的说明行。
letter_ask_column_name = 请为每一列取一个简单且不重复的名称。
letter_ask_quote_escape = 值中请不要包含引号。
letter_ask_multiline_record = 值中请不要包含换行。
letter_ask_empty_rows = 请删除空行。
letter_ask_value_spelling = 数字请写成 1234.56 的形式，日期请写成 2024-01-31 的形式。
letter_ask_xml_shape = 请提供格式正确的 XML：只有一个根元素，且表示数据行的元素使用同一个名称。
letter_ask_json_shape = 请每行写一个完整的 JSON 对象。
letter_ask_schema_drift = 请在各文件中使用相同的字段和类型。
letter_ask_stale_checksum = 请重新发送该文件，不要附带它的 .crc 文件。
letter_not_ready = 请先不要发出这封信。本机未能读取全部文件：{ $fault }。
letter_greeting = 您好：
letter_opening = 我们检查了您发来的文件，其中有一些暂时还无法使用。{"\u000A"}烦请您按以下说明修改，并重新发送这些文件。
letter_example = 说明：{ $example }。
letter_more_points = 另有 { $points } 处类似的问题。
letter_more_files = 另有 { $files } 个文件也需要做类似的修改。
letter_if_planned = 如果其中有您有意做出的变更，也请告知我们。
letter_no_rows = 您发来的文件中没有任何数据行。烦请检查导出过程，并重新发送。
letter_nothing_to_change = 我们检查了您发来的文件，没有发现需要修改的地方。
letter_closing = 感谢您的配合。
letter_comma = 英文逗号
letter_tab = 制表符
letter_other_delimiter = “{ $delimiter }”
letter_ask_wrong_encoding = 请用 { $encoding } 编码保存该文件。
letter_ask_wrong_delimiter = 请用{ $delimiter }分隔各个值。
letter_ask_ragged_rows = 请确保每一行的值与各列一一对应。如果值中含有{ $delimiter }，请用英文双引号把它括起来。
letter_line_is = 第 { $line } 行是“{ $cells }”
letter_columns_are = 现有的列是 { $columns }
letter_columns_differ = 现有的列是 { $columns }，而我们需要的是 { $expected }
letter_encoding_is = 该文件目前的编码是 { $encoding }
letter_delimiter_is = 该文件目前用“{ $delimiter }”分隔各个值
letter_table_starts_late = 表格从第 { $line } 行才开始，而不是第 1 行
letter_same_rows = 该文件的数据与 { $file } 相同
letter_see_values = 这些列中的值：{ $columns }
letter_in_row = 在第 { $row } 条记录中，{ $change }
letter_in_line = 在第 { $line } 行，{ $change }
letter_ask_correction = 请更正这个值或这一列。
letter_ask_rows_once = 同一行数据请只发送一次。如果该文件用于替换另一个文件，请告知我们是哪一个。
letter_ask_add_column = 请补上“{ $column }”列。
letter_ask_remove_column = 请去掉“{ $column }”列，或告知我们它的含义。
letter_ask_old_name = 如果“{ $to }”就是原来的“{ $column }”列，请把列名改回“{ $column }”。
letter_ask_old_order = 请按以往的顺序排列各列。
letter_ask_kind = “{ $column }”列中请只填写{ $kind }。
letter_ask_old_type = 请和以往一样，用 { $expected } 类型存储“{ $column }”列。
letter_ask_old_spelling = “{ $column }”列的值请沿用以往的写法。
letter_ask_fill = 请把“{ $column }”列填写完整。
letter_ask_old_unit = “{ $column }”列请沿用以往的单位。
letter_ask_agreed_values = “{ $column }”列中请只使用约定的值。
letter_key_with = { $first } + { $second }
letter_ask_unique_key = 请确保“{ $key }”的值不重复。
letter_ask_missing_file = 请补发 { $name } 的文件。
letter_ask_complete = 请确认该文件是否完整，是否涵盖了通常的时间范围。

## wording: meant notes

meant_all_files_empty = 这里的文件都是空的
meant_no_table_for_api = 这里没有文件能按 { $api } 读成表
meant_api_reads_no_table = { $api } 不会读出表；请选择 csv, json, parquet, orc 或 avro
meant_aside_stays = 第 { $line } 行像是{ $kind }，仍保留为数据行
meant_unsure_encoding = 编码 { $encoding } 只是推测，把握不大
meant_unsure_header = 第一行被当作表头，但也可能是数据行
meant_possible_header = 第一行被当作数据行，但也可能是表头
meant_some_spaces = 只有部分分隔符后面有空格，所以空格保留在单元格里
meant_stays_text = “{ $column }”仍是文本：{ $reason }
meant_more_notes = 另有 { $notes } 条关于单个文件的提示
meant_common_unit = 所有文件中的“{ $column }”都以{ $unit }为单位
meant_line_in_question = { $question }这一行仍保留为数据行；可选的答案见 `dryread check`
meant_open_suggestion = 有一条建议未采纳：{ $title }
meant_open_question = 有一个待确认项：{ $question }
meant_stray_quote = 第 { $line } 行的引号没有正确闭合，按文本保留
meant_other_header = 第 { $line } 行像是列不同的另一个表头，仍保留为数据行
meant_header_again = 第 { $line } 行可能是重复的表头，仍保留为数据行
meant_false_total = 第 { $line } 行标为合计，但与上面各行之和不符
meant_zero_bytes = 第 { $line } 行含有 0x00 字节，保留在单元格里
meant_late_mark = 第 { $line } 行以 BOM 开头，BOM 保留在单元格里
meant_comment_like_row = 第 { $line } 行被当作注释排除，但它看起来像数据行
meant_database_escape = 第 { $line } 行可能有 \n 之类的转义，保持原样
meant_late_header = 只在前 { $most } 中查找表头；如果表头在更后面，请指定 skip=LINES
meant_row_of_words = 第 { $line } 行只有文字，仍保留为数据行
meant_repeated_key = 第 { $line } 行有重复的键，保留最后一个值
meant_deleted_records = 表中排除了 { $records } 条已删除的记录
meant_foreign_file = 它是{ $kind }
meant_hidden_sheet = 这个工作表是隐藏的
meant_other_sheet = 这个工作表的列不同
meant_stale_file = Databricks 的日志没有计入它
meant_left_out = 已排除 { $file }：{ $why }
meant_not_read_in_full = 无法完整读取 { $file }：{ $fault }
meant_log_not_followed = { $folder } 是 { $format } 表，dryread 无法解析它的日志：{ $fault }
meant_stale_rows = { $folder } 是 { $format } 表，所以其中一些行可能已经过时
meant_largest_table = { $why }。这里是最大的一张；可用 --table NAME 选择
meant_broken_json = 不是 JSON 对象的行按文本保留在 { $column } 中
meant_borrowed_comma = 参照其他列或文件，{ $file } 中的“{ $column }”以逗号为小数点，所以 1.234 是 1234
meant_borrowed_point = 参照其他列或文件，{ $file } 中的“{ $column }”以点号为小数点，所以 1,234 是 1234
meant_borrowed_day_first = 参照其他列或文件，{ $file } 中的“{ $column }”按日在前读取
meant_overturned_month_first = 虽然指定了 dates=mdy，但 { $file } 中“{ $column }”的许多日期只能按日在前读取，因此整列按日在前读取
meant_overturned_day_first = 虽然指定了 dates=dmy，但 { $file } 中“{ $column }”的许多日期只能按月在前读取，因此整列按月在前读取
meant_borrowed_month_first = 参照其他列或文件，{ $file } 中的“{ $column }”按月在前读取
meant_merged_cells = 有 { $ranges } 处合并单元格，第一处在 { $first }；每处只有第一个单元格有值
meant_hidden_rows = 表中包含 { $rows } 个隐藏行
meant_hidden_columns = 表中包含 { $columns } 个隐藏列

## wording: own reading

unfollowed_options = 此表不遵循读取代码中的 { $options }：{ $effect }
unfollowed_line_end = 只在换行处分行
unfollowed_time_zone = 不带时区的时间保持原样
unfollowed_empty_value = 空单元格一律是 null，带引号的也是
unfollowed_nan_value = 该文本保持原样，数字中的 NaN 或 NA 是 null
unfollowed_infinity = 这类文本保持原样
unfollowed_quotes = 以文件里实际使用的引号为准
unfollowed_date_patterns = 日期可能与 Spark 读到的不同。要按指定格式解析，请在配方中用 date-pattern 给出
unfollowed_comments = 带注释的记录不算记录
unfollowed_backslash = 不起转义作用的反斜杠会保留

## wording: page

page_balance = { $balance }；读错 { $damaged } 行

## wording: plan

schedule_no_partitions = 没有分区
schedule_skewed = { $partitions } 个分区，其中一个任务要读取 { $percent }% 的字节
schedule_partitions_from_files = { $files } 个文件，分成 { $partitions } 个分区
schedule_idle_cores = { $partitions } 个分区，{ $cores } 个核中有 { $idle } 个空闲
formula_of_frame = 分片大小 = min({ $most }, max({ $open_cost }, ({ $total } + { $files } 个文件 × { $open_cost }) ÷ { $cores } 个核))
formula_of_hadoop = 分片大小 = min(块大小 { $block }, { $total } ÷ { $wanted })
formula_of_one_block = 分片大小 = 一个 { $block } 的块（受上下限约束）
formula_of_whole_files = 分区大小 = { $total } ÷ { $wanted }

## wording: problems

storage_readable_places = dryread 只能读取本地路径、s3a://、s3:// 和 hdfs://
storage_only_local = 当前构建的 dryread 只能读取本地目录
spark_error_on_load = Spark 在执行读取代码时就会报错
spark_error_on_scan = Spark 能执行读取代码，但读到数据行时会报错
spark_error_with_condition = { $headline }（{ $condition }）
crash_is_a_bug = dryread 崩溃了（{ $detail }）。这是 dryread 的 bug，你的文件没有被改动
problem_at_line = 第 { $line } 行：{ $cause }
problem_while_listing = 无法列出 { $path } 的内容：{ $cause }
problem_while_reading = 无法读取 { $path }：{ $cause }
problem_while_reading_first_line = 无法读取 { $path } 的第一行：{ $cause }
problem_while_reading_schema = 无法从 { $path } 获取 Schema：{ $cause }
storage_gone = 文件已不存在
storage_no_permission = 没有读取权限
storage_name_not_utf8 = 名称不是 UTF-8，Java 无法打开；请重命名
storage_momentary = 存储没有正常响应（{ $detail }）；请重试
storage_became_shorter = 文件在读取过程中变短了
storage_changed = { $path } 在读取过程中发生了变化
storage_cancelled = 已取消
storage_no_such_path = { $path } 不存在
storage_not_local = { $path } 不在本机上，{ $reason }
storage_cannot_be_listed = 无法列出 { $path } 的内容：{ $cause }
damage_not_in_declared_encoding = 有些字节不符合文件声明的编码（未声明时为 UTF-8）
damage_cut_short = 文件被截断了
damage_cut_short_or_other_codec = 文件被截断了，或者不是 { $codec } 数据
damage_bad_compression = 不是有效的 { $codec } 数据（{ $detail }）
damage_no_hadoop_framing = 缺少 Hadoop 的块封装，Spark 会把开头几个字节当成一个极大的长度
damage_bad_checksum_file = 校验和文件 { $name } 已损坏
damage_stale_checksum = 内容与校验和文件 { $name } 不再一致（ChecksumException）
damage_bad_zip = 不是有效的 zip 文件（{ $detail }）
damage_bad_workbook = 不是有效的工作簿（{ $detail }）
damage_bad_7z = 不是有效的 7z 文件
damage_bad_zip_member = 其中有文件与校验和不符
damage_bad_commit = 这份日志已损坏，无从得知它的作业替换了哪些 part 文件
damage_missing_part = 其中记录了作业写出过 { $name }，但该文件不在这里
damage_not_parquet = 不是 Parquet 文件，或者文件尾已损坏
damage_not_orc = 不是 ORC 文件，或者文件尾已损坏
damage_not_avro = 不是 Avro 文件，或者文件头已损坏
damage_bad_blocks = 数据块无法解码（{ $detail }）
damage_bad_pages = 数据页无法解码（{ $detail }）
damage_bad_page_checksum = “{ $column }”列有一个数据页与校验和不符。Spark 不检查校验和，会读到被改动过的值
damage_bad_chunk = 第 { $byte } 字节处的压缩块已损坏
damage_bad_stripes = stripe 无法解码（{ $detail }）
damage_not_sequence_file = 不是 SequenceFile
damage_negative_length = 其中有一个长度是负数
damage_bad_sync_marker = 有一个同步标记已损坏
damage_cell_of_other_type = “{ $column }”中有值与该列的类型不符（{ $detail }）
refusal_colon_in_name = Hadoop 无法打开名称中带冒号的本地文件
refusal_colon_on_hdfs = HDFS 不接受带冒号的名称
refusal_no_native_zstd = zstd 需要 Hadoop 的原生库，而原版 Spark 不带这个库
refusal_cannot_seek_in_codec = Spark 认为这种扩展名的文件可以切分，随后却无法在压缩流中定位
refusal_longer_than_binary_limit = 超过了 binaryFile 的大小上限 { $size }
refusal_malformed_record = 第 { $line } 行格式错误，而 mode 是 FAILFAST：{ $record }
refusal_misfit_in_row_tag = 第 { $line } 行的行元素自身带有与列不符的属性或文本，在任何 mode 下都会报错
refusal_malformed_while_inferring = { $path } 中有一条记录格式错误，而 mode 是 FAILFAST
refusal_only_corrupt_records = 没有一条记录能解析，所以只剩 { $column } 一列，而 Spark 拒绝只返回这一列
refusal_number_without_type = 开启 prefersDecimal 后，{ $path } 中有一个数字没有对应的类型
refusal_old_date_form = `{ $text }` 不是 { $kind }，但 Spark 2 会把它读成这个类型（SparkUpgradeException）
refusal_header_of_other_width = 表头有 { $names } 个列名，Schema 有 { $expected } 个，而 enforceSchema 是 false
refusal_header_with_other_name = 表头中的 `{ $name }` 在 Schema 中对应的是 `{ $expected }`，而 enforceSchema 是 false
refusal_stray_quote = 有多余的引号，而 unescapedQuoteHandling 是 RAISE_ERROR
refusal_blank_first_cell = 第一个单元格只有空白，此时 ignoreTrailingWhiteSpace 会报错，除非同时设置 ignoreLeadingWhiteSpace
refusal_stray_quote_with_long_delimiter = 有多余的引号，而分隔符有多个字符时 SKIP_VALUE 会因此报错
refusal_too_many_cells = 单元格多于 { $most } 个，超过了 maxColumns 设定的上限
refusal_cell_too_long = 有单元格多于 { $most } 个字符，超过了 maxCharsPerColumn 设定的上限
refusal_no_type_for_column = “{ $column }”列存储为 { $stored }，Spark 没有对应的类型
refusal_ancient_date = “{ $column }”列有 1582 年之前的日期或 1900 年之前的时间戳，而文件没有注明所用的历法。请把选项 datetimeRebaseMode（对于 INT96 则用 int96RebaseMode）设为 CORRECTED 或 LEGACY
refusal_unknown_rebase_mode = rebase 模式必须是大写的 CORRECTED、LEGACY 或 EXCEPTION
refusal_nanoseconds_are_off = 含有纳秒时间戳，这种类型默认未开启
refusal_overlong_run = “{ $column }”列有一段带填充的数字序列（DuckDB 会这样写），Spark 3.5.10 拒绝读取
refusal_more_unnamed_columns = 有 { $stored } 个没有名称的列，而 Schema 只有 { $wanted } 列
refusal_long_decimal = “{ $column }”中有值的位数超出了类型允许的范围
refusal_negative_fraction = 含有 1970 年之前、秒的小数部分为负的时间（pyarrow 会这样写）
refusal_avro_codec = Avro 没有 { $name } 这种压缩格式
refusal_avro_without_records = 其中的值不是 record，所以读不出任何行
refusal_recursive_avro = 类型 { $name } 递归包含自身，而 recursiveFieldMaxDepth 没有设置
refusal_bad_avro_schema = 选项 avroSchema 不是有效的 Schema
refusal_avro_schema_does_not_fit = 选项 avroSchema 与文件不符（{ $detail }）
refusal_no_type_for_orc = Spark 没有与 ORC 的 { $stored } 对应的类型
refusal_short_decimal_in_bytes = “{ $column }”列是存放在字节数组中的低精度 decimal，Spark 的读取器无法转换
refusal_byte_stream_split = “{ $column }”列使用 BYTE_STREAM_SPLIT 编码，Spark 从 4.3 起才能读取
refusal_column_codec = “{ $column }”列使用了原版 Spark 不支持的压缩格式
refusal_type_clash = “{ $column }”列的类型是 { $stored }，而 Schema 中是 { $wanted }
refusal_names_differ_in_case = 有两列都叫“{ $column }”，只是大小写不同
refusal_schemas_clash = { $path } 无法与它之前的文件合并：{ $field } 在之前的文件中是 { $earlier }，在这里是 { $own }
bad_call_colon_taken_for_scheme = Spark 会把 `{ $path }` 中冒号之前的部分当成协议名：relative path in absolute URI
bad_call_plain_s3 = 原版 Spark 没有支持 `s3://` 的文件系统，请写成 `s3a://`。如果你的平台自带（如 EMR、Glue 和 Databricks），请用配置 spark.hadoop.fs.s3.impl 说明
bad_call_unknown_scheme = 没有文件系统支持 `{ $path }` 中的协议 `{ $scheme }`
bad_call_host_in_local_path = Wrong FS：`{ $path }` 中带有主机名。本地路径应以 file:/// 开头
bad_call_colon_in_globbed_name = 名称 `{ $name }` 中的冒号会使通配符或 RDD 的路径出错
bad_call_bad_glob = 通配符 `{ $pattern }` 不合法：{ $reason }
bad_call_path_does_not_exist = 路径 { $path } 不存在
bad_call_path_matches_nothing = 路径 { $path } 没有匹配到任何文件
bad_call_path_taken_for_pattern = 路径 { $path } 存在，但 Spark 把它的名称当成了通配符，结果没有匹配到任何文件
bad_call_path_only_hidden_files = 路径 { $path } 只指向隐藏文件，Hadoop 会报告它不存在
bad_call_not_found_as_pattern = 开启 multiLine 后，Spark 会把 { $path } 当成通配符再查找一次，结果找不到
bad_call_sub_folder_in_rdd = sc.{ $api } 遇到子目录 { $path } 会报错
bad_call_no_files = Spark 找不到可读的文件，因此无法推断 { $api } 的列
bad_call_no_file_has_schema = 没有一个文件带有 Schema，因此无法推断 { $api } 的列
bad_call_bad_setting = `{ $value }` 不是 { $key } 的有效值
bad_call_not_boolean = { $option } 必须是 true 或 false，不能是 `{ $value }`
bad_call_not_one_character = { $option } 必须是单个字符，不能是 `{ $value }`
bad_call_not_whole_number = { $option } 必须是整数，不能是 `{ $value }`
bad_call_not_moment = { $option } 必须形如 2024-01-31T10:20:30，不能是 `{ $value }`
bad_call_unknown_zone = `{ $name }` 不是时区
bad_call_unknown_quote_handling = unescapedQuoteHandling 没有 `{ $value }` 这个取值
bad_call_empty_separator = 分隔符不能为空
bad_call_bad_escape_in_separator = Spark 不认识分隔符 `{ $separator }` 中的转义
bad_call_no_row_tag = 读取 XML 需要用选项 rowTag 指定代表一行的元素
bad_call_bad_row_tag = rowTag 必须是元素名，不带尖括号
bad_call_bad_value_tag = valueTag 不能为空，也不能与 attributePrefix 相同
bad_call_empty_line_separator = lineSep 不能为空
bad_call_long_line_separator = lineSep 只能是一到两个字符
bad_call_unknown_charset = Java 没有名为 `{ $name }` 的字符集
bad_call_legacy_charset = 除非 spark.sql.legacy.javaCharsets 为 true，否则 Spark 4 不接受编码 `{ $name }`。它只接受 { $allowed }
bad_call_json_charset_needs_multi_line = { $name } 编码的 JSON 只有开启 multiLine 才能读取
bad_call_json_charset_needs_line_separator = { $name } 编码的 JSON Lines 需要选项 lineSep
bad_call_base_path_is_no_folder = basePath 必须是目录，而 { $path } 不是
bad_call_outside_base_path = { $path } 不在 basePath { $base } 之下
bad_call_schema_ends_early = Schema 的末尾缺少：{ $expected }
bad_call_schema_syntax = Schema 在 `{ $rest }` 处缺少：{ $expected }
bad_call_unknown_type = Spark 没有 `{ $name }` 这个类型
bad_call_splits_of_no_bytes = 按当前配置，分片大小为 0 字节；请调大 maxPartitionBytes 或 openCostInBytes
bad_call_type_with_length = 读取用的 Schema 中不能有 { $name } 类型；请改用 string
bad_call_bad_decimal = 不存在 decimal({ $precision },{ $scale }) 这个类型
bad_call_unknown_codec = Spark 的这种数据源不支持压缩格式 `{ $name }`。压缩格式会按每个文件自动识别，去掉这个选项即可
bad_call_schema_is_no_variant = 使用 explodeEmbeddedArray 时，Schema 必须只有一个 variant 列
bad_call_no_avro_files = Spark 找不到可以获取 Schema 的 Avro 文件
bad_call_time_type_is_off = 有一列是不带日期的时间，这种类型只有 spark.sql.timeType.enabled 为 true 时才可用
bad_call_type_not_in_format = { $api } 不支持类型为 { $kind } 的“{ $column }”列
bad_call_text_with_several_columns = text 只产生一列，而 Schema 有 { $columns } 列
bad_call_repeated_column = 有两列都叫 `{ $name }`
bad_call_corrupt_column_is_no_string = { $column } 列必须是 string 类型
bad_glob_ends_with_backslash = 以反斜杠结尾
bad_glob_open_bracket = 有一个 [ 没有闭合
bad_glob_open_brace = 有一个 {"{"} 没有闭合
bad_glob_bad_range = [ ] 中没有有效的范围
layout_several_trees = { $first } 和 { $second } 不在同一棵 key=value 目录树中
layout_other_keys = 目录 { $first } 和 { $second } 的分区键不同
layout_empty_key = { $folder } 中有一个分区键为空
layout_empty_value = { $folder } 中有一个分区值为空
layout_value_of_other_type = 分区列 { $key } 的值 `{ $value }` 不是 { $kind }
limit_record_length = 第 { $line } 行的记录超过了 dryread 能解析的上限 { $most }
limit_record_shown_cut = { $reason }，只显示了一部分
limit_unpacking = 解压后超过 { $size }，且超过原大小的 { $ratio } 倍
limit_archive_size = 压缩包解压后超过 { $size }
limit_workbook_size = 工作簿解压后超过 { $size }
limit_members = 其中的文件超过 { $most } 个
limit_folder_depth = 所在目录的深度超过 { $most } 层
limit_entries = 目录树中的条目超过 { $most } 个
limit_cells_in_line = 第 { $line } 行的单元格超过 { $most } 个
limit_columns = 列数超过 { $most }
limit_keys = 键的数量超过 { $most }
limit_nesting = 第 { $line } 行的记录嵌套超过 { $most } 层
limit_values = 第 { $line } 行的记录中，键和值超过 { $most } 个
limit_elements = 第 { $line } 行的 XML 嵌套超过 { $depth } 层，或者单行数据中的标签和文本超过 { $parts } 个
limit_sheet_area = 工作表的范围超过 { $cells } 个单元格
limit_schema_nesting = 嵌套超过 { $most } 层的 Schema
limit_page_length = 其中的文件尾、数据页或数据流太长，无法读取
limit_block_length = 有记录或数据块太长，无法解析
limit_unpacked_block_length = 有记录或数据块解压后太大，无法解析
limit_splits = 超过 { $most } 个分片的分区计划
limit_glob_alternatives = 通配符中的备选项太多
limit_pivot_size = 透视结果太大；请先筛选行，或者改选取值较少的字段
limit_search_text = 要查找的文本太长
unmodelled_option = 选项 { $name }
unmodelled_option_value = 选项 { $name }={ $value }
unmodelled_setting = 配置 { $key }
unmodelled_setting_with_nearest = 配置 { $key }（是不是想写 { $nearest }？）
unmodelled_encoding = 编码 { $name }
unmodelled_regex = 正则表达式 { $pattern }
unmodelled_type_in_schema = Schema 中的 { $name }
unmodelled_schema_for_binary_file = 为 binaryFile 指定的 Schema
unmodelled_json_map_keys = 键不是字符串的 JSON map
unmodelled_link_loop = 指向上级目录的链接，Spark 会一直跟随，直到被系统中止
unmodelled_stream_output = 流式作业的输出，Spark 会从它的日志中获取文件列表
unmodelled_encrypted_member = 有密码保护
unmodelled_7z_method = 带密码或压缩方法不是 LZMA 的 7z 文件
unmodelled_zip_method = 压缩方法不是 deflate
unmodelled_packed_columnar = Parquet、ORC 和 Avro 文件要先解压出来才能读取
unmodelled_spark_only_types = 含有排序规则、纳秒时间、自定义类型，或 dryread 未模拟的 variant 形式
unmodelled_far_date = “{ $column }”列有距今超过 249,000 年的日期
unmodelled_xml_on_spark3 = Spark 3.5 上的 XML，需要 spark-xml 包；选择 4.0 可得到最接近的结果
unmodelled_xml_declaration = 版本不是 1.0，或所写编码的字符宽度与实际不同的 XML 声明
unmodelled_xml_after_error = 第 { $line } 行的标记损坏之后，Spark 如何继续读取
unmodelled_xml_column = “{ $name }”列中的 XML，该列含有通配符或 map、binary 之类的类型
unmodelled_avro_on_spark3 = Spark 3.5 上的 Avro，需要 spark-avro 包；选择 4.0 可得到最接近的结果
unmodelled_recursive_avro = 递归包含自身的 Avro 类型
unmodelled_avro_schema = 文件的 Avro Schema 无法使用（{ $detail }）
unmodelled_broken_embedded_array = 对不是有效 JSON 的文件使用 explodeEmbeddedArray
unmodelled_archive_of_this_kind = 用 Spark 的压缩包读取器读取 CSV、JSON 和文本以外的格式
unmodelled_int96_nanoseconds = “{ $column }”列有精度高于微秒的时间，读取时多出的位数会被截掉
unmodelled_orc_nanoseconds = 含有精度高于微秒的时间，dryread 无法从 ORC 中读取
unmodelled_old_sequence_file = 是旧版本的 SequenceFile
unmodelled_sequence_file_codec = 使用 { $class } 压缩
unmodelled_writable_class = 含有 { $class } 类的值
unmodelled_stray_quote_across_lines = 在 BACK_TO_DELIMITER 下，跨多行的单元格中有多余的引号
unmodelled_unsound_abridgement = 节选的内容不能代表整个文件

## wording: questions

question_encoding_sample = 其中有“{ $words }”
question_encoding = 用的是哪种编码（{ $files }）？
question_header_as_row = { $rows } 行，各列没有列名
question_header_as_header = { $rows } 行，列名为 { $names }
question_header = 第一行是表头还是数据行（{ $files }）？
question_is_row = 是数据行
question_is_header = 是表头
question_start_as_row = { $rows } 行，“{ $names }”是其中一行
question_start = 第 { $line } 行是数据行还是表头（{ $files }）？
question_starts_there = 表从这一行开始
question_day_first = 日在前
question_month_first = 月在前
question_date_order = “{ $column }”列是日在前还是月在前？
question_point = 点号
question_comma = 逗号
question_decimal_mark = “{ $column }”列用哪个符号作小数点？
tables_none_called = 没有名为 { $typed } 的表；目录里有 { $names }
tables_none_picked = 目录里有多张表：{ $names }
question_start_as_header = { $rows } 行，它上面的 { $above } 行是标题
question_day_first_outcome = 该列是日期，01/02/2024 是 2 月 1 日
question_month_first_outcome = 该列是日期，01/02/2024 是 1 月 2 日
question_stray_dates_outcome = 改正少数不符合的日期之前，该列仍是文本
question_point_outcome = 该列是数字，1,234 是 1234，2.500 是 2.5
question_comma_outcome = 该列是数字，1,234 是 1.234，2.500 是 2500

## wording: reasons

skipped_leading_dot = 名称以点开头
skipped_leading_underscore = 名称以下划线开头
skipped_upload_under_way = 名称表明它还在上传中
skipped_matches_hidden_pattern = 名称匹配 ignoredPathSegmentRegex
skipped_parquet_summary = Spark 把它当成 Parquet 的汇总文件
skipped_checksum_file = Hadoop 为旁边的文件生成的校验和
skipped_broken_link = 失效的链接
skipped_name_not_utf8 = 名称不是 UTF-8
skipped_in_hidden_folder = 位于隐藏目录中
skipped_in_sub_folder = 位于子目录中，而 recursiveFileLookup 未开启
skipped_below_rdd_level = RDD 只读取一层目录
skipped_beside_key_value_folders = 有 key=value 目录时，只会读取这些目录里的文件
skipped_glob_filter = 名称不匹配 pathGlobFilter
skipped_not_named_avro = 名称不以 .avro 结尾，而 ignoreExtension 是 false
skipped_not_in_delta_log = Delta 日志没有把它算作表的文件
skipped_too_old = 修改时间早于 modifiedAfter
skipped_too_new = 修改时间晚于 modifiedBefore
skipped_path_does_not_match = 路径没有匹配到它
skipped_special_file = 是管道、套接字或设备
skipped_no_bytes = 是 0 字节的空文件
skipped_no_files = 里面没有文件
skipped_spark_fails_earlier = Spark 还没读到任何文件就会报错
notice_option_of_rdd = sc.{ $api } 不接受选项，所以 { $option } 不起作用
notice_option_of_other_format = Spark 读取 { $api } 时会忽略选项 { $option }
notice_schema_of_rdd = sc.{ $api } 不接受 Schema，所以指定的 Schema 不起作用
notice_too_new = { $name } 是 Spark { $version } 新增的，当前版本会忽略它
notice_setting_too_late = 会话启动后再设置 { $key } 不起作用；请把它传给 SparkSession.builder.config
notice_unknown_option = Spark 没有选项 { $option }，会直接忽略且不提示
notice_unknown_option_with_nearest = Spark 没有选项 { $option }，会直接忽略且不提示：是不是想写 { $nearest }？
notice_unknown_mode = Spark 没有 { $value } 这个 mode，会改用 PERMISSIVE
notice_rest_dropped = Spark 读完 { $rows } 行后会丢弃 { $path } 的其余部分：{ $cause }
foreign_kind_lock_file = 锁文件
foreign_kind_note = 说明文件
foreign_kind_document = 文档
foreign_kind_pdf = PDF 文档
foreign_kind_workbook = 工作簿
foreign_kind_zip_or_workbook = zip 压缩包或工作簿
foreign_kind_old_workbook = 旧版 Excel 工作簿
foreign_kind_picture = 图片
foreign_kind_script = 脚本
foreign_kind_settings = 配置文件
foreign_kind_unknown_packing = Spark 和 dryread 都打不开的压缩文件
foreign_kind_xz = xz 压缩文件
foreign_kind_nested_archive = 压缩包里的压缩包
foreign_kind_web_page = 网页
foreign_kind_xml = XML 文件
foreign_kind_binary = 二进制数据
foreign_kind_placeholder = 云端文件的占位文件
stays_text_day_or_month_first = 没有一个日期能看出是日在前还是月在前
stays_text_stray_dates = 有少数日期的日月顺序与预期相反
stays_text_point_or_comma = 没有一个数字能看出其中的点或逗号是不是千位分隔符
stays_text_leading_zeros = 有前导零
stays_text_twins = 有些值只差末尾的零，如 1.1 和 1.10
stays_text_rounded_ids = 有些数字已被电子表格舍入，转成数字后会被误当成精确值
stays_text_stored_types_differ = 各文件存储它的类型不同，没有其他类型能同时容纳
stays_text_advice_on_dates = 请指定 dates=dmy 或 dates=mdy
stays_text_advice_on_stray_dates = 请改正这些日期，或用 dates=dmy 或 dates=mdy 指定它们的顺序
stays_text_advice_on_decimal = 请指定 decimal=point 或 decimal=comma
stays_text_advice_if_numbers = 如果确实是数字，请指定 decimal=point

## wording: remote

remote_allow_bytes = { $problem }。加上 --max-bytes { $enough }g 可全部读取，设得小一些则只读一部分
remote_no_keys = 没有 S3 的密钥。请设置 AWS_ACCESS_KEY_ID 和 AWS_SECRET_ACCESS_KEY，或把它们写入 AWS profile { $profile }。公开的存储桶加上 --anonymous 就不需要密钥
remote_after_sign_on = 单点登录后请运行：eval "$(aws configure export-credentials --format env)"
remote_no_profile = AWS 的配置文件中没有 profile { $profile }，因此没有发出任何请求。请检查 AWS_PROFILE
remote_unclear_profile = AWS profile { $profile } 的配置 { $setting } 可能指向 Amazon 以外的存储，但 dryread 无法理解它，因此没有发出任何请求。请改正它，或设置 AWS_ENDPOINT_URL
remote_endpoint_only_in_call = 读取代码指定了 Amazon 以外的存储，而 dryread 不会按 Spark 的配置建立连接，因此没有发出任何请求。请把 AWS_ENDPOINT_URL 设为该地址
remote_login_in_path = 路径中带有登录信息，dryread 不会使用。请去掉它；S3 的密钥取自 AWS_ACCESS_KEY_ID 和 AWS_SECRET_ACCESS_KEY
remote_no_name_node = 不知道 NameNode 的地址。请写成 hdfs://HOST:PORT/，或设置 HADOOP_CONF_DIR
remote_no_ticket = 集群要求 Kerberos 认证。请运行 kinit，并把 HADOOP_CONF_DIR 指向集群的配置
remote_keys_refused = 存储不接受这些密钥。请检查密钥、endpoint 和本机的时钟
remote_keys_expired = 密钥已过期
remote_denied = 访问被拒绝
remote_no_bucket = 存储中没有这个存储桶。请检查它的名称和 AWS_ENDPOINT_URL
remote_other_region = 存储桶在其他区域或其他地址。请设置 AWS_REGION
remote_in_region = 存储桶在区域 { $region }。请把 AWS_REGION 设为该区域；如果设置了 endpoint，也要改成该区域的
remote_archived = 文件已归档，要先恢复才能读取
remote_odd_key = 其中有对象键含有 `//`、`/./`、`/../` 或控制字符，不能作为路径
remote_too_many_entries = 条目超过 { $most } 个
remote_replaced = 文件在读取过程中被替换或删除了；请重试
remote_being_written = 文件还在写入，实际内容可能多于列出的大小；请等写入方关闭文件后重试
remote_unreachable = 无法连接到存储。请检查它的地址、证书和网络
remote_no_answer = 存储不再响应；请重试
remote_throttled = 存储繁忙，每次请求都被拒绝；请稍后重试
remote_failed = 存储返回了错误（{ $code }）
remote_needs_consent = 远程文件共 { $size }，而超过 { $free } 时，dryread 要经你允许才会下载
remote_over_limit = 未读取，以免超过 { $most } 的上限（--max-bytes）
remote_no_room = 下载的数据无法保存到临时目录（{ $detail }）
remote_bad_variable = { $name } 无效
remote_bad_key = S3 的密钥无效
remote_bad_bucket_name = 存储桶的名称无效
remote_bad_credentials_file = AWS 的凭证文件无效
remote_bad_config_file = AWS 的配置文件无效
remote_bad_certificate_bundle = AWS_CA_BUNDLE 或 profile 中的 ca_bundle 指定的证书文件无效
remote_bad_system_certificates = 本机的证书列表无效
remote_bad_hadoop_file = HADOOP_CONF_DIR 中有文件无效
remote_bad_kerberos_library = 本机的 Kerberos 库不可用

## wording: steps

recipe_words_into = 生成 { $names }
recipe_words_left_out = 已排除
recipe_words_from = 来自 { $names }
recipe_words_as_type = 类型为 { $kind }
recipe_words_required = 必填
recipe_words_null_for = { $values } 视为 null
recipe_words_drop_matching = 删除匹配 { $pattern } 的行
recipe_words_column = “{ $column }”列：{ $steps }
recipe_words_keep_rows = 保留满足条件的行：{ $filter }

## wording: summary

summary_clean_with = 加上 { $options } 后重新检查，读取没有问题
summary_sources_in_table = 表中包含 { $sources }
summary_no_files = 没有文件
summary_no_columns = 没有文件含有可比较的列
summary_reads_no_headers = { $api } 不读取表头
summary_no_header = { $files }中没有表头
summary_holds_whole_numbers = 整数
summary_holds_decimals = 小数
summary_holds_dates = 日期
summary_holds_timestamps = 时间戳
summary_holds_booleans = 布尔值
summary_holds_text = 文本
summary_holds_no_values = 没有值
summary_no_text_files = 没有文件按文本读取
summary_not_garbled_where_read = 能读到的部分没有乱码
summary_not_garbled_so_far = 目前没有发现乱码
summary_not_garbled = Spark 能正确解码所有文件
summary_garbled = Spark 会把 { $files } 个文件读成乱码
summary_heads_only = 只读了每个文件的开头，所以没有统计行数，编码也只是初步推测。`dryread check` 会读取每个字节
summary_schema_file_by_chance = 列取自 { $file }，只是因为它排在最前面；在本地磁盘上，排在最前面的可能是另一个文件
summary_files_with_status = { $status } { $files } 个
summary_headers = { $files }中有 { $count } 种表头
summary_schemas = { $files }中有 { $count } 种 Schema

## wording: tags

tag_unreadable_detail = 无法读取：{ $fault }
tag_not_read_detail = Spark 不会读取它：{ $reason }
tag_gives_columns_detail = Spark 从这个文件取得整张表的列
tag_compressed = 用 { $codec } 压缩
tag_compressed_unsplittable = 用 { $codec } 压缩，无法切分

## wording: types

plain_type_empty = 空
plain_type_boolean = 布尔
plain_type_whole_number = 整数
plain_type_number = 数字
plain_type_text = 文本
plain_type_bytes = 字节
plain_type_date = 日期
plain_type_time = 时间
plain_type_date_and_time = 日期时间
plain_type_duration = 时长
plain_type_variant = 任意 JSON
plain_type_vector = 数字列表
plain_type_list = 列表
plain_type_map = 键值对
plain_type_record = 记录
plain_type_with_name = { $word } · { $name }

## wording: verdict

verdict_open = 目前没有发现问题
verdict_accepted = 除配方已接受的问题外，一切正常
verdict_clean = Spark 读到的结果符合本意
verdict_unknown = dryread 无法判断 Spark 会怎么读
verdict_warnings = Spark 能读取，但有警告
verdict_wrong = Spark 读取时不报错，但结果是错的
verdict_agrees = 已检查每个字节，两种读法结果一致
verdict_agrees_with_notes = 已检查每个字节，两种读法结果一致；另有 { $found }
verdict_found = dryread 发现 { $found }
verdict_count_passes = 这里 count() 可能成功，因为它不转换任何列；collect() 会失败
verdict_count_has_dropped = count() 会把被丢弃的行也算进去，至少有 { $rows } 行；collect() 不会返回这些行
verdict_error_count = { $count } 个错误
verdict_warning_count = { $count } 个警告
verdict_note_count = { $count } 条提示
verdict_nothing_so_far = 目前没有发现问题；仍在读取
verdict_found_so_far = 目前发现 { $found }；仍在读取

## work: crash

crash_without_message = 没有错误信息
