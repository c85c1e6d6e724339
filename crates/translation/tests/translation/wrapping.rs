//! Breaking Chinese and Japanese into lines.

use wickmoor_translation::{has_unspaced_script, wrap};

#[test]
fn no_line_begins_with_a_closing_mark_or_a_small_kana_or_ends_with_an_opening_mark() {
    for text in [
        "彼は「ちょっと待って！」と言った。ランタン（灯り）を、チェックしよう。",
        "他说：“灯（很亮），快走吧！”然后就走了。",
    ] {
        assert!(has_unspaced_script(text));
        for width in 6..20 {
            let lines = wrap(text, width as f32, 0.0, |_| 1.0);
            assert_eq!(lines.concat(), text);
            for line in lines {
                assert!(line.chars().count() <= width, "{line}");
                assert!(
                    !line.starts_with(['。', '、', '，', '」', '）', '！', '：', '”', 'ょ', 'っ', 'ェ', 'ッ']),
                    "{line}"
                );
                assert!(!line.ends_with(['「', '（', '“']), "{line}");
            }
        }
    }
}

#[test]
fn words_in_other_scripts_stay_whole_and_written_breaks_are_kept() {
    assert_eq!(wrap("押す Space 鍵\n次", 6.0, 3.0, |_| 1.0), ["押す", "Space", "鍵", "次"]);
    assert!(!has_unspaced_script("Où est l’œuf ?"));
}
