//! Which words a reading must account for, and which only set the scene.

use super::{Index, Likeness, Mention, Place, Sentence, Span};
use crate::program::{Axis, Operand, OperandKind, Relation, Test};
use crate::value::{Literal, Unit};
use crate::words::Cue;

#[derive(Clone, Copy)]
pub struct Duties {
    /// Words that claim nothing: "Table 2", the six of "all six sites", and "sites" when that heads the row labels.
    pub idle: Span,
    /// Figures that are idle or part of a name or a period, and so are unlikely to be a claimed value.
    pub naming: Span,
    /// Those that are part of a full name, as the 7 of "Grade 7" is.
    pub in_names: Span,
    /// The figures that a reading has not checked if it leaves them out.
    pub figures: Span,
    /// The same for words such as "not" and "highest".
    pub operators: Span,
    /// By axis, the same for the names of lines.
    pub names: [Span; 2],
}

impl Duties {
    pub fn new(
        index: &Index,
        sentence: &Sentence,
        mentions: &[Mention],
        operands: &[Operand],
        in_title: Span,
        scene: Span,
    ) -> Self {
        let heads_labels = |found: &&Mention| {
            found.place == Place::Header
                && found.lines.ones().all(|column| index.is_label(column) || (column == 0 && index.profiles[0].coded))
        };
        let idle_figures: Span =
            sentence.literals.iter().filter(|found| is_idle(index, sentence, found)).map(|found| found.0).collect();
        let idle = idle_figures | mentions.iter().filter(heads_labels).map(|found| found.span).collect();
        let names_something = |&&(span, literal): &&(Span, Literal)| {
            let in_name = |found: &Mention| {
                let more_than_figure = found.place == Place::Header || !found.span.within(sentence.literal_words());
                span.within(found.span) && found.recall == 1.0 && found.likeness == Likeness::Same && more_than_figure
            };
            let counts_periods =
                matches!(sentence.word(span.start().wrapping_sub(1)), "last" | "past" | "first" | "previous");
            let dates_the_table = span.within(in_title) && super::years::parse(sentence.word(span.start())).is_some();
            mentions.iter().any(in_name)
                || is_a_period(index, literal)
                || dates_the_table
                || counts_periods
                || span.overlaps(scene)
        };
        let naming = idle_figures | sentence.literals.iter().filter(names_something).map(|found| found.0).collect();
        let is_full_name = |found: &&Mention| {
            found.recall == 1.0
                && found.likeness == Likeness::Same
                && found.span.len() > 1
                && found.span.end() - found.span.start() == found.span.len()
                && !sentence.literal_words().has(found.span.start())
        };
        let in_names =
            mentions.iter().filter(is_full_name).map(|found| found.span).collect::<Span>() & sentence.literal_words();
        let proportions =
            operands.iter().filter(|found| matches!(found.kind, OperandKind::Fraction | OperandKind::Multiple));
        let figures = sentence.literal_words() | proportions.map(|found| found.figure).collect();
        use Cue::*;
        let operators = sentence.cued(&[Not, Most, Least, More, Less, Rise, Fall, Only, Significant])
            | sentence.spelled(&["averaged", "averages", "averaging"]);
        let names = Axis::BOTH.map(|axis| {
            let sure = |found: &&Mention| {
                found.place.axis() == axis && found.recall >= 0.5 && found.likeness == Likeness::Same
            };
            mentions.iter().filter(sure).map(|found| found.span).collect::<Span>() - in_title - idle
        });
        Duties { idle, naming, in_names, figures: figures - idle - in_title, operators: operators - in_title, names }
    }

    pub fn all(&self) -> Span {
        self.figures | self.operators | self.names[0] | self.names[1]
    }
}

fn is_idle(index: &Index, sentence: &Sentence, &(span, literal): &(Span, Literal)) -> bool {
    let Literal::Number(number) = literal else { return false };
    let (before, is_spelt) =
        (sentence.word(span.start().wrapping_sub(1)), sentence.word(span.start()).parse::<f64>().is_err());
    let is_size = || index.body.iter().chain(&index.families).any(|lines| lines.count_ones(..) as f64 == number.figure);
    match before {
        "table" | "tables" | "figure" | "fig" => number.step == 1.0 && number.figure < 30.0 && !is_spelt,
        _ if number.unit == Unit::Ordinal || number.scale != 1.0 => false,
        "is" | "was" | "every" if number.figure == 1.0 && is_spelt && sentence.word(span.end()) == "of" => true,
        "the" if is_spelt && sentence.cues(span.end() - 1).has(Cue::Time) => true,
        "all" | "these" if is_spelt && number.unit == Unit::None => true,
        "all" | "these" | "those" | "its" | "the" | "of" if is_size() => span.end() < sentence.words.len() || is_spelt,
        // "the one with", "each one"
        "the" | "each" | "every" | "any" | "that" | "no" => number.figure == 1.0 && is_spelt,
        _ => false,
    }
}

fn is_a_period(index: &Index, literal: Literal) -> bool {
    let test = match literal {
        Literal::Number(number) => Test::Number(Relation::Equal, number),
        Literal::Date(date) => Test::Date(Relation::Equal, date),
    };
    let mut periods = index.periods.iter().flatten().flatten();
    test.on_dates().is_some_and(|test| periods.any(|&period| test.on_date(period) == Some(true)))
}
