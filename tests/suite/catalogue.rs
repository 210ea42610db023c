//! What the build refuses in the messages.

#[path = "../../build/messages.rs"]
mod messages;

const ENGLISH: &str = "open = Open\nlost = { COUNT($rows, \"row\") } lost in { $file }\n";

fn faults(chinese: &str) -> Vec<String> {
    messages::generate(&[("en".into(), ENGLISH.into()), ("zh".into(), chinese.into())]).err().unwrap_or_default()
}

#[test]
fn a_language_must_have_the_english_messages_and_arguments() {
    let lost = "lost = { $file } 丢失 { $rows } 行\n";
    assert_eq!(faults(&format!("open = 打开\n{lost}")), [""; 0]);
    assert_eq!(faults(&format!("opne = 打开\n{lost}")), ["zh.ftl: opne is not in en.ftl", "zh.ftl: open is missing"]);
    assert_eq!(faults(&format!("open = 打开\nopen = 开\n{lost}")), ["zh.ftl: open stands twice"]);
    assert_eq!(
        faults("open = 打开\nlost = { $file } 丢失 { $row } 行\n"),
        ["zh.ftl: lost has no argument $row", "zh.ftl: lost leaves out $rows"]
    );
    assert_eq!(faults("open = 打开\nlost = { NUMBER($file) } { $rows }\n"), ["zh.ftl: $file of lost is no count"]);
    assert!(faults(&format!("{lost}open = 打开 }}\n"))[0].starts_with("zh.ftl: line 2"));
}
