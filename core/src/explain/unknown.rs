//! Says why a statement is unknown: the table lacks something, or the sentence could not be read.

use super::names::{Writer, quoted};
use crate::link::Links;
use crate::program::{Check, Outcome, Worked};
use crate::value::Shape;
use crate::words::{Cue, Cues};
use crate::{Gap, Position};

pub fn reason(writer: &Writer, links: &Links, undefined: Option<(&Check, &Outcome)>) -> (Gap, String) {
    match undefined.and_then(|(check, outcome)| missing_value(writer, check, outcome)).or_else(|| missing_topic(links))
    {
        Some(reason) => (Gap::NotInTable, reason),
        None => (
            Gap::NotRead,
            "This could not be read as a calculation over the table. Try saying it more simply.".to_owned(),
        ),
    }
}

fn missing_value(writer: &Writer, check: &Check, outcome: &Outcome) -> Option<String> {
    if let Some(pick) = check.picks().into_iter().find(|pick| pick.is_absent()) {
        return Some(format!("The table has nothing for {}.", writer.choice(pick)));
    }
    let at = missing_cell(writer, &outcome.worked)?;
    Some(format!("The table gives no figure here: {} is {}.", writer.place(at), writer.text(at)))
}

fn missing_cell(writer: &Writer, worked: &Worked) -> Option<Position> {
    let mut cells = worked.items.iter().filter(|item| item.is_cell).map(|item| item.at);
    let own = cells.find(|&at| writer.index.sheet.value(at).shape == Shape::Missing);
    own.or_else(|| worked.inputs.iter().find_map(|input| missing_cell(writer, input)))
}

fn missing_topic(links: &Links) -> Option<String> {
    let sentence = &links.sentence;
    let unlinked = sentence.all() - links.named() - links.in_title;
    let only = |cue: Cue| sentence.matching(|word| word.cues == Cues::of(&[cue])).overlaps(unlinked);
    match () {
        _ if only(Cue::Cause) => Some("The table gives figures, not their causes.".to_owned()),
        _ if !links.strangers.is_empty() => {
            Some(format!("Nothing in the table is about {}.", quoted(sentence, links.strangers)))
        }
        _ if only(Cue::Forecast) => Some("The table gives figures, not what is expected or planned.".to_owned()),
        _ => None,
    }
}
