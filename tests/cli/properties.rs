//! What must hold of the verdicts on any table, tried on seeded random ones.

use fastrand::Rng;
use serde_json::json;

use crate::piped;

const TABLES: u64 = 40;

type Rows = Vec<Vec<String>>;

/// A table, and statements that are true of it, each with its negation and perhaps with its number changed.
struct Sample {
    rows: Rows,
    truths: Vec<String>,
    negations: Vec<String>,
    miscounts: Vec<String>,
}

fn sample(seed: u64) -> Sample {
    let mut rng = Rng::with_seed(seed);
    let mut names = ["Alder", "Brook", "Corby", "Denton", "Elgin", "Farley", "Gorse", "Hythe"];
    let mut measures = ["visitors", "members", "orders", "tickets", "pupils", "loans"];
    let mut figures: Vec<u32> = (110..900).step_by(7).collect();
    rng.shuffle(&mut names);
    rng.shuffle(&mut measures);
    rng.shuffle(&mut figures);
    let (count, measure) = (rng.usize(4..=names.len()), measures[0]);
    let mut rows = vec![["Town", measure, measures[1]].map(str::to_owned).to_vec()];
    rows.extend((0..count).map(|row| vec![names[row].into(), figures[row].to_string(), figures[row + 10].to_string()]));
    let top = names[(0..count).max_by_key(|&row| figures[row]).unwrap()];
    let [more, fewer] = if figures[0] > figures[1] { [0, 1] } else { [1, 0] };
    let (name, larger, smaller) = (names[2], names[more], names[fewer]);
    let with_figures = |error: u32| {
        let above = figures[..count].iter().filter(|&&figure| figure > 100).count() as u32;
        vec![
            format!("{name} has {} {measure}.", figures[2] + 17 * error),
            format!("{larger} has {} more {measure} than {smaller}.", figures[more] - figures[fewer] + 17 * error),
            format!("The total number of {measure} is {}.", figures[..count].iter().sum::<u32>() + 170 * error),
            format!("{} towns have more than 100 {measure}.", above - error),
        ]
    };
    let mut truths = with_figures(0);
    truths.extend([format!("{top} has the most {measure}."), format!("{larger} has more {measure} than {smaller}.")]);
    let negations = truths.iter().map(|truth| match truth.contains(" is ") {
        true => truth.replace(" is ", " is not "),
        false => truth.replace(" have ", " do not have ").replace(" has ", " does not have "),
    });
    Sample { rows, negations: negations.collect(), truths, miscounts: with_figures(1) }
}

/// Each statement with its verdict, over all the samples.
fn verdicts(table: fn(Rows, &mut Rng) -> Rows, statements: fn(&Sample) -> &[String]) -> Vec<(String, String)> {
    let line = |seed| {
        let sample = sample(seed);
        let statements: Vec<_> = statements(&sample).iter().map(|text| json!({"text": text})).collect();
        format!("{}\n", json!({"rows": table(sample.rows, &mut Rng::with_seed(seed)), "statements": statements}))
    };
    let run = piped(&["predict", "-"], (0..TABLES).map(line).collect::<String>()).succeeded();
    run.field("statement").into_iter().zip(run.field("verdict")).collect()
}

#[track_caller]
fn assert_all(verdicts: Vec<(String, String)>, wanted: fn(&str) -> bool) {
    let wrong: Vec<_> = verdicts.iter().filter(|(_, verdict)| !wanted(verdict)).collect();
    assert!(wrong.is_empty() && !verdicts.is_empty(), "{wrong:?}");
}

#[test]
fn a_statement_and_its_negation_are_never_both_entailed() {
    assert_all(verdicts(|rows, _| rows, |sample| &sample.truths), |verdict| verdict == "entailed");
    assert_all(verdicts(|rows, _| rows, |sample| &sample.negations), |verdict| verdict != "entailed");
}

#[test]
fn changing_the_deciding_number_flips_the_verdict() {
    assert_all(verdicts(|rows, _| rows, |sample| &sample.miscounts), |verdict| verdict == "refuted");
}

#[test]
fn a_verdict_survives_reordered_rows_and_an_unrelated_column() {
    let reordered = |mut rows: Rows, rng: &mut Rng| {
        rng.shuffle(&mut rows[1..]);
        rows
    };
    let widened = |mut rows: Rows, rng: &mut Rng| {
        let place = rng.usize(1..=3);
        rows[0].insert(place, "Altitude (m)".into());
        rows[1..].iter_mut().for_each(|row| row.insert(place, rng.u32(5..2000).to_string()));
        rows
    };
    for table in [reordered, widened] {
        assert_all(verdicts(table, |sample| &sample.truths), |verdict| verdict == "entailed");
        assert_all(verdicts(table, |sample| &sample.miscounts), |verdict| verdict == "refuted");
    }
}
