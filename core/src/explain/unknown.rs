//! Says why a statement is unknown: the table lacks something, or the sentence could not be read.

use super::names::{Writer, list};
use crate::link::{Links, Span};
use crate::program::{Outcome, Reading, Truth, Worked};
use crate::words::Cue;

pub fn reason(writer: &Writer, links: &Links, undefined: Option<&(Reading, Vec<Outcome>)>) -> String {
    let mut checks = undefined.into_iter().flat_map(|(reading, outcomes)| reading.checks.iter().zip(outcomes));
    if let Some((check, outcome)) = checks.find(|(_, outcome)| outcome.truth == Truth::Undefined) {
        if let Some(pick) = check.picks().into_iter().find(|pick| pick.is_absent()) {
            return format!("The table has nothing for {}.", writer.choice(pick));
        }
        if let Some(at) = missing_cell(&outcome.worked) {
            return format!("The table gives no figure here: {} is {}.", writer.place(at), writer.text(at));
        }
    }
    let sentence = &links.sentence;
    let mut phrases: Vec<Span> = Vec::new();
    for word in links.strangers.iter() {
        match phrases.last_mut() {
            Some(phrase) if phrase.end() == word => *phrase |= Span::at(word),
            _ => phrases.push(Span::at(word)),
        }
    }
    let unlinked = sentence.all() - links.mentions.iter().map(|mention| mention.span).collect() - links.in_title;
    let only = |cue: Cue| sentence.matching(|word| word.cues == crate::words::Cues::of(&[cue])).overlaps(unlinked);
    match () {
        _ if only(Cue::Cause) => "The table gives figures, not their causes.".to_owned(),
        _ if only(Cue::Forecast) && phrases.is_empty() => {
            "The table gives figures, not what is expected or planned.".to_owned()
        }
        _ if !phrases.is_empty() => {
            let quoted = phrases.iter().map(|phrase| format!("\"{}\"", sentence.quote(*phrase)));
            format!("Nothing in the table is about {}.", list(quoted, phrases.len()))
        }
        _ => "This is the model's judgement: it found no calculation over this table that settles the statement."
            .to_owned(),
    }
}

fn missing_cell(worked: &Worked) -> Option<crate::Position> {
    let own = worked.items.iter().find(|item| item.is_cell && item.number.is_none()).map(|item| item.at);
    own.or_else(|| worked.inputs.iter().find_map(missing_cell))
}
