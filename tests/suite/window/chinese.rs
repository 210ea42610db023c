//! The window in Chinese.

use std::process::Command;
use std::sync::LazyLock;

use dryread::internal::{Request, ViewName, lessons};
use eframe::egui::{Event, ImeEvent, Key, Modifiers, Role};
use regex::Regex;

use super::{Window, messy};
use crate::support::Scratch;

const VIEWS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// The language holds for a whole process, so a test that picks one runs again in a process of its own.
fn in_own_process(test: impl FnOnce()) {
    const MARK: &str = "DRYREAD_TEST_IS_ALONE";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--exact", std::thread::current().name().unwrap()]).env(MARK, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains(" 1 passed"), "{printed}");
}

impl Window {
    fn in_chinese(scratch: &Scratch) -> Self {
        let mut window = Self::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Overview);
        window.click(Role::RadioButton, "简体中文").sees("跟随系统");
        window
    }

    fn english(&self) -> Vec<String> {
        static ENGLISH: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\b(?:[Tt]he|is|are|of|with|has|to|and|not|from) [a-z]{2}|\d (?:row|file|column)s?\b").unwrap()
        });
        self.labels().into_iter().filter(|label| ENGLISH.is_match(label)).collect()
    }

    fn has_no_english(&mut self) -> &mut Self {
        assert_eq!(self.english(), [""; 0]);
        self
    }

    fn compose(&mut self, event: ImeEvent) -> &mut Self {
        self.0.event(Event::Ime(event));
        self.0.run_steps(2);
        self
    }
}

#[test]
fn every_lesson_plays_without_english() {
    in_own_process(|| {
        let scratch = Scratch::with(&[]);
        let mut window = Window::in_chinese(&scratch);
        window.has_no_english().click(Role::Button, "学习");
        for lesson in lessons() {
            window.has_no_english().click(Role::ListItem, &lesson.title);
            for (index, step) in lesson.steps.iter().enumerate() {
                if let Some(choice) = step.choices.first() {
                    window.sees("先猜一猜").click(Role::Button, choice);
                } else if let Some((label, _)) = step.offers.first() {
                    window.sees("正在监视").misses("成功了").click(Role::Button, label).sees("成功了");
                }
                if index + 1 < lesson.steps.len() {
                    window.sees("下一步").has_no_english().click(Role::Button, "下一步");
                }
            }
            window.sees("本课完成").has_no_english().click(Role::Button, "全部课程");
        }
    });
}

#[test]
fn an_analyst_gets_from_the_sample_to_a_clean_copy_without_english() {
    in_own_process(|| {
        let scratch = Scratch::with(&[]);
        let mut window = Window::in_chinese(&scratch);
        window.click(Role::Button, "试试带合计的示例").sees("正在监视");
        for view in VIEWS {
            window.press(Modifiers::COMMAND, view).has_no_english();
        }
        window.press(Modifiers::COMMAND, Key::Num3).sees("466 行 8 列");
        window.click(Role::Button, "采纳全部建议").sees("454 行 7 列").has_no_english();
        window.click(Role::Button, "修复…").click(Role::RadioButton, "干净副本").has_no_english();
        window.click(Role::Button, "写入").sees("已写入并校验 454 行").has_no_english();
    });
}

#[test]
fn a_switch_changes_the_open_report_and_is_remembered_and_the_letter_has_its_own_language() {
    in_own_process(|| {
        let scratch = messy();
        let mut window = Window::open(&scratch, ViewName::Overview);
        assert!(!window.sees("Columns are in another order").english().is_empty());
        window.command("语言 中文").sees("列的顺序不同").sees("正在监视").has_no_english();
        window.command("乱码").sees("Spark 会替换掉无法解码的内容");
        window.command("反馈信").sees("请").misses("Keep the columns in the same order");
        window.click(Role::RadioButton, "English").sees("Keep the columns in the same order").sees("发送方的语言");

        dryread::internal::Language::ENGLISH.choose();
        let mut next = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Overview);
        next.sees("跟随系统").command("language system").sees("Follow the system");
    });
}

#[test]
fn the_enter_that_picks_a_candidate_runs_no_command() {
    let scratch = Scratch::with(&[("a.csv", "编号,城市\n1,杭州\n".as_bytes())]);
    let mut window = Window::open(&scratch, ViewName::Overview);
    window.press(Modifiers::COMMAND, Key::K);
    window.compose(ImeEvent::Preedit { text: "chengshi".into(), active_range_chars: None });
    window.press(Modifiers::NONE, Key::Enter).press(Modifiers::NONE, Key::Escape);
    window.compose(ImeEvent::Commit("城市".into())).sees("Group by 城市");
    window.press(Modifiers::NONE, Key::Enter).misses("Group by 城市").sees("杭州");
}
