//! What is known of each word of a statement, before any reading is chosen.

use super::features::{Feature, bucket, note};
use crate::link::{Index, Links, Mention, Place, Span};
use crate::program::{Axis, Relation, Test};
use crate::value::{Literal, Unit};
use crate::words;

pub fn of(index: &Index, links: &Links) -> Vec<Vec<Feature>> {
    let sentence = &links.sentence;
    let mut all: Vec<Vec<Feature>> = Vec::new();
    for (at, word) in sentence.words.iter().enumerate() {
        let mut features = Vec::with_capacity(8);
        let mentions = || links.mentions.iter().filter(|mention| mention.span.has(at));
        let is_name = word.cues.is_plain()
            && (links.in_title.has(at) || mentions().any(|mention| mention.place != Place::Header));
        let capital = sentence.text[word.bytes.clone()].starts_with(char::is_uppercase);
        if !is_name && !words::is_figure(&word.text) {
            note!(features, "stem", word.stem);
            let ending = ["ed", "ing", "ly", "s", "al", "ion", "er", "ic", "y"]
                .iter()
                .position(|ending| word.text.ends_with(ending));
            note!(features, "ending", ending.unwrap_or(9), word.text.len() < 4);
        }
        (0..64).filter(|bit| word.cues.0 >> bit & 1 == 1).for_each(|bit| note!(features, "cue", bit));
        note!(features, "look", capital, at == 0, word.after_comma, words::is_figure(&word.text));
        let [title, notes, grid, stranger] =
            [links.in_title, links.in_notes, links.in_grid, links.strangers].map(|span| span.has(at));
        note!(features, "known", title, notes, grid, stranger, mentions().next().is_some());
        if let Some(kin) = sentence.kin(at) {
            note!(features, "kin", kin.cosine * 10.0, stranger);
        }
        let duties = &links.duties;
        note!(
            features,
            "duty",
            links.scene.has(at),
            duties.idle.has(at),
            duties.naming.has(at),
            duties.figures.has(at),
            duties.all().has(at)
        );
        for axis in Axis::BOTH {
            let best =
                mentions().filter(|mention| mention.place.axis() == axis).max_by(|a, b| a.recall.total_cmp(&b.recall));
            features.extend(best.map(|mention| {
                super::features::feature("mention", &[quality(index, mention), u64::from(mention.span.start() == at)])
            }));
        }
        all.push(features);
    }
    for &(span, literal) in &sentence.literals {
        let features = literal_features(index, literal);
        span.iter().for_each(|at| all[at].extend(&features));
    }
    if let Some(first) = all.first_mut() {
        let strangers: Span = links.strangers;
        note!(first, "statement", bucket(strangers.len()), bucket(links.mentions.len()).min(3));
    }
    all
}

/// Where a mention points, and how well it fits.
pub fn quality(index: &Index, mention: &Mention) -> u64 {
    let place = match mention.place {
        Place::Header => 0,
        Place::Section => 1,
        Place::Column(column) => 2 + u64::from(index.is_label(column)),
    };
    let recall = [0.26, 0.5, 0.51, 1.0].partition_point(|&start| start <= mention.recall) as u64;
    ((place * 5 + recall) * 5 + mention.likeness as u64) * 2 + u64::from(mention.widened)
}

pub fn unit_class(unit: Unit) -> u64 {
    match unit {
        Unit::None => 0,
        Unit::Percent => 1,
        Unit::Points => 2,
        Unit::Currency(_) => 3,
        Unit::Measure { dimension: crate::value::Dimension::Time, .. } => 4,
        Unit::Measure { .. } => 5,
        Unit::Ordinal => 6,
    }
}

fn literal_features(index: &Index, literal: Literal) -> Vec<Feature> {
    let mut features = Vec::new();
    let test = match literal {
        Literal::Date(date) => Test::Date(Relation::Equal, date),
        Literal::Number(number) => {
            let is_size = index.body.iter().any(|lines| lines.count_ones(..) as f64 == number.figure);
            note!(features, "number", unit_class(number.unit), number.step < 1.0, number.scale != 1.0);
            note!(features, "size", is_size, bucket(number.figure as usize));
            Test::Number(Relation::Equal, number)
        }
    };
    if let Some(test) = test.on_dates() {
        let answers = || index.periods.iter().flatten().flatten().filter_map(|&period| test.on_date(period));
        note!(
            features,
            "period",
            matches!(literal, Literal::Date(_)),
            answers().next().is_some(),
            answers().any(|found| found)
        );
    }
    features
}
