//! Splits a document into the sentences to check.

use std::ops::Range;

/// These never end a sentence.
const TITLES: &str = "mr mrs ms dr prof gov sen rep gen lt col sgt rev mt vs v e.g i.e cf approx incl excl viz";
/// These are abbreviations when a number follows, and may be plain words otherwise.
const BEFORE_NUMBERS: &str = "no nos fig figs tab eq sec ch vol p pp ca c est avg max min ref rs \
    jan feb mar apr jun jul aug sep sept oct nov dec";
/// These end a sentence only when a usual first word follows.
const MAYBE_LAST: &str = "inc ltd co corp bros jr sr st ave dept univ etc al";
const FIRST_WORDS: &str = "a an the this that these those it its they their we our he she his her there in on at by \
    for of from with but and however meanwhile overall both all each every no most only more when while as so yet";
/// A capital letter after one of these is a name of its own, as in "Group A.", and not an initial.
const LETTERED: &str = "group model plan table figure panel type class grade vitamin option product site method \
    series phase arm team region store sample category and or than to";
/// A line that ends with one of these was wrapped.
const JOINING_WORDS: &str = "a an the of in on at by to for from with and or than was were is are has had";

const STOPS: [char; 4] = ['.', '!', '?', '…'];
const CLOSERS: [char; 9] = ['"', '\'', '”', '’', '»', ')', ']', '*', '_'];

/// The byte range of each sentence, in order, without list bullets, heading marks or the rows of Markdown tables.
///
/// ```
/// let text = "Acme Inc. earned $4.8bn. Costs fell, e.g. in the U.S. market.";
/// let found: Vec<&str> = veritab_core::sentences(text).into_iter().map(|range| &text[range]).collect();
/// assert_eq!(found, ["Acme Inc. earned $4.8bn.", "Costs fell, e.g. in the U.S. market."]);
/// ```
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for paragraph in paragraphs(text) {
        let is_punctuated = paragraph.iter().any(|line| ends_with_stop(line));
        let words: Vec<(&str, Option<&str>)> = paragraph.iter().flat_map(|line| words_of(line)).collect();
        let mut first = 0;
        for (index, &(word, ended_line)) in words.iter().enumerate() {
            let previous = if index > first { words[index - 1].0 } else { "" };
            let ends = words.get(index + 1).is_none_or(|&(next, _)| match ended_line {
                _ if ends_with_stop(word) => stop_ends_sentence(words[first].0, previous, word, next),
                Some(line) => line_ends_sentence(line, word, next, is_punctuated),
                None => false,
            });
            if ends {
                found.push(offset(text, words[first].0)..offset(text, word) + word.len());
                first = index + 1;
            }
        }
    }
    found.retain(|range| text[range.clone()].contains(char::is_alphanumeric));
    found
}

/// Runs of lines that belong together. A list item starts a run, and a heading is one.
fn paragraphs(text: &str) -> Vec<Vec<&str>> {
    let mut paragraphs: Vec<Vec<&str>> = Vec::new();
    let mut continues = false;
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let line = line.trim().trim_start_matches("> ");
        if line.starts_with('|') || !line.contains(char::is_alphanumeric) {
            continues = false;
            continue;
        }
        let item = line.split_once([' ', '\t']).filter(|(mark, _)| is_list_mark(mark)).map(|(_, item)| item);
        match paragraphs.last_mut() {
            Some(paragraph) if continues && item.is_none() => paragraph.push(line),
            _ => paragraphs.push(vec![item.unwrap_or(line)]),
        }
        continues = !(item.is_some() && line.starts_with('#'));
    }
    paragraphs
}

fn is_list_mark(mark: &str) -> bool {
    let number = mark.strip_suffix(['.', ')']).filter(|number| (1..=2).contains(&number.len()));
    matches!(mark, "-" | "*" | "+" | "•")
        || mark.bytes().all(|byte| byte == b'#')
        || number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A line's words. The last comes with the line that it ends.
fn words_of(line: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let end = line.trim_end().len();
    line.split_whitespace().map(move |word| (word, (offset(line, word) + word.len() == end).then_some(line)))
}

fn stop_ends_sentence(first: &str, previous: &str, word: &str, next: &str) -> bool {
    let next = next.trim_start_matches(|character: char| !character.is_alphanumeric());
    let runs_on = next.starts_with(char::is_lowercase) && !next.contains(char::is_uppercase);
    let Some(stem) = word.strip_suffix('.').filter(|stem| !stem.ends_with('.')) else {
        return !runs_on || first.starts_with(char::is_lowercase);
    };
    let stem = stem.trim_start_matches(['(', '[', '"', '“']);
    let is_letters = |text: &str| text.chars().all(char::is_alphabetic);
    let is_dotted = stem.contains('.') && stem.split('.').all(|part| part.len() <= 2 && is_letters(part));
    let is_initial = stem.chars().count() == 1 && stem.starts_with(char::is_uppercase);
    if is_in(TITLES, stem) && !is_initial
        || is_in(BEFORE_NUMBERS, stem) && !is_initial && next.starts_with(char::is_numeric)
    {
        false
    } else if is_dotted || is_in(MAYBE_LAST, stem) || is_initial && !is_in(LETTERED, previous) {
        !runs_on && is_in(FIRST_WORDS, next.trim_end_matches(','))
    } else {
        // Before a lower-case word, a short one is likely an abbreviation, unless the writer uses no capitals.
        !runs_on || first.starts_with(char::is_lowercase) || stem.len() > 4 || !is_letters(stem)
    }
}

/// Whether a line with no full stop stands alone, as a heading or one of a list of statements does.
fn line_ends_sentence(line: &str, word: &str, next: &str, is_punctuated: bool) -> bool {
    const SHORTEST_WRAPPED_LINE: usize = 50;
    let is_short_before_capital = line.len() < SHORTEST_WRAPPED_LINE && next.starts_with(char::is_uppercase);
    let is_unfinished = word.ends_with(',') || word.starts_with(char::is_lowercase) && is_in(JOINING_WORDS, word);
    !is_unfinished && (!is_punctuated || is_short_before_capital)
}

/// Looks past closing quotes and brackets, and past a citation such as `[3]`.
fn ends_with_stop(text: &str) -> bool {
    let uncited = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).map_or(text, |(before, _)| before);
    uncited.trim_end_matches(CLOSERS).ends_with(STOPS)
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Where a slice of `text` starts.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

#[cfg(test)]
mod tests {
    use super::sentences;

    fn split(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn prose_splits_at_the_ends_of_sentences_only() {
        let expected = [
            "Revenue rose 10.5% to $4,812.6m.",
            "Dr. J. Smith ranked No. 1 on Jan. 5 (see Fig. 2).",
            "Sales fell in the U.S.",
            "The U.S. Treasury and Acme Inc. paid approx. 3 times more vs. Initech.",
            "It was highest in Group A.",
            "Counts of E. coli fell, as Lee et al. (2020) found.",
            "She said \"costs fell.\"",
            "Did they?",
            "Prices doubled.[3]",
            "2024 was the best year.",
            "iPhone sales led.",
        ];
        assert_eq!(split(&expected.join(" ")), expected);
        assert_eq!(split(&expected.join("\r\n")), expected);
    }

    #[test]
    fn wrapped_lines_join_and_listed_lines_do_not() {
        let wrapped = "Across all four regions and both of the years shown,\nNorth sold the most.";
        assert_eq!(split(wrapped), [wrapped]);
        assert_eq!(split("north sold most\nsouth sold least"), ["north sold most", "south sold least"]);
        assert_eq!(split("Results\nNorth led. south was second"), ["Results", "North led. south was second"]);
        assert_eq!(split("north led. south was second."), ["north led.", "south was second."]);
    }

    #[test]
    fn markdown_marks_and_tables_are_left_out() {
        let text =
            "# Sales up 5%\nNorth led.\n\n| a | b |\n|---|---|\n\n- South fell\n2. East rose.\n\n---\n-5 is lowest.";
        assert_eq!(split(text), ["Sales up 5%", "North led.", "South fell", "East rose.", "-5 is lowest."]);
    }
}
