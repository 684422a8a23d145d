//! What it is worth to the beam to account for each word of a statement.

use crate::link::{Likeness, Links, Place, Span};
use crate::program::OperandKind;
use crate::words::Cue::{self, *};

const CUE_WEIGHTS: [(&[Cue], f32); 4] = [
    (&[Not, Most, Least], 1.3),
    (&[More, Less, Rise, Fall, Majority, Significant, Mean, Median], 1.0),
    (
        &[Best, Worst, First, Last, Better, Worse, Earlier, Later, Only, Same, Different, Change, Range, Over, Under],
        0.8,
    ),
    (&[All, Sum, Than, Steady, Negative, Positive, Previous, Next, About, Nearly], 0.5),
];

pub fn of(links: &Links) -> Vec<f32> {
    let cued = |word: usize| CUE_WEIGHTS.iter().find(|(cues, _)| links.sentence.cues(word).any(cues));
    let mut weights: Vec<f32> =
        links.sentence.all().iter().map(|word| cued(word).map_or(0.1, |(_, weight)| *weight)).collect();
    let mut raise = |span: Span, each: f32| {
        // Words of the caption often only set the scene.
        let each = if span.within(links.in_title) { each * 0.6 } else { each };
        span.iter().for_each(|word| weights[word] = weights[word].max(each));
    };
    for mention in &links.mentions {
        let whole = if mention.place == Place::Header { 0.6 + 0.6 * mention.recall } else { 0.6 + mention.recall };
        let sureness = if mention.likeness == Likeness::Same { 1.0 } else { 0.7 };
        raise(mention.span, whole * sureness / (mention.span.len() as f32).sqrt());
    }
    for (span, _) in &links.sentence.literals {
        raise(*span, 1.8 / span.len() as f32);
    }
    for operand in
        links.operands.iter().filter(|operand| matches!(operand.kind, OperandKind::Fraction | OperandKind::Multiple))
    {
        raise(operand.figure, 1.2);
    }
    let named_in_full = links.mentions.iter().filter(|mention| mention.place == Place::Header || mention.recall == 1.0);
    let named_in_full: Span = named_in_full.map(|mention| mention.span).collect();
    let named_in_part =
        links.mentions.iter().map(|mention| mention.span).filter(|span| span.within(links.in_title)).collect();
    ((links.scene | named_in_part) - named_in_full).iter().for_each(|word| weights[word] = weights[word].min(0.2));
    links.duties.idle.iter().for_each(|word| weights[word] = weights[word].min(0.4));
    weights
}
