//! The part of a model's reply that it gives as its answer.

use super::text::{is_digit_or_blank, is_listed, words};

/// The marks before and after a model's reasoning.
const REASONING: [(&str, &str); 6] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("[THINK]", "[/THINK]"),
    ("<|channel|>analysis", "<|channel|>final"),
    // The same, from a server that drops the special tokens.
    ("assistantanalysis", "assistantfinal"),
];

/// The words for "final answer".
const ANNOUNCEMENTS: &str = "final answer,最终答案,最終答案,最終回答,최종 답,endgültige antwort,\
    réponse finale,respuesta final,resposta final,risposta finale,Окончательный ответ";

/// What follows the reasoning, and of that what is last marked as the answer, even if it is broken.
pub fn final_part(reply: &str) -> &str {
    let after_last = |text: &'_ str, mark: &str| {
        let mut windows = text.as_bytes().windows(mark.len());
        let found = windows.rposition(|it| it.eq_ignore_ascii_case(mark.as_bytes()));
        found.map(|at| at + mark.len())
    };
    let ends = REASONING.map(|(_, end)| after_last(reply, end).unwrap_or(0));
    let mut text = &reply[ends.into_iter().max().unwrap_or(0)..];
    let tags = ["final_answer", "answer", "solution"]
        .into_iter()
        .find_map(|name| {
            let (open, close) = (format!("<{name}>"), format!("</{name}>"));
            let mut start = after_last(text, &open)?;
            // A tag that is empty, or is left open before mere words, is only talked about.
            let rest = &text[start..];
            if rest.starts_with(&close) || !rest.contains(|c: char| c.is_numeric() || c == '<') {
                start = after_last(&text[..start - open.len()], &open).unwrap_or(start);
            }
            let inner = &text[start..];
            let end = after_last(inner, &close).and_then(|_| inner.find("</"));
            Some(&inner[..end.unwrap_or(inner.len())])
        });
    text = tags.unwrap_or(text);
    if let Some(start) = after_last(text, "\\boxed{").max(after_last(text, "\\boxed {")) {
        let mut depth = 1;
        let closes = |character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        };
        return text[start..].split(closes).next().unwrap_or_default();
    }
    // Reasoning that was cut off holds only drafts.
    for (start, _) in REASONING {
        text = &text[..after_last(text, start).map_or(text.len(), |end| end - start.len())];
    }
    // The words may also come after the grid that they mean.
    let is_announced = |&(start, length): &(usize, usize)| {
        let (before, rest) = (&text[..start - length], &text[start..]);
        let starts_line = before.trim_end_matches(['*', '#', ' ']).ends_with('\n');
        let has_grid = rest.matches(is_digit_or_blank).count() >= 14
            && rest.matches(char::is_numeric).count() > rest.matches(char::is_alphabetic).count();
        let says = |known| words(rest).any(|it| is_listed(known, it));
        let points_back = says("above shown") && !says("no not t cannot wrong incorrect invalid");
        let after = rest.trim_start_matches(['*', ' ']);
        let is_heading = after.starts_with(':') || (after.starts_with('\n') && starts_line);
        has_grid || (is_heading && !points_back)
    };
    let find = |words: &str| Some((after_last(text, words)?, words.len()));
    let announced = ANNOUNCEMENTS.split(',').filter_map(find).max();
    announced
        .filter(is_announced)
        .map_or(text, |it| &text[it.0..])
}
