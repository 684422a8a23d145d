//! The whole pipeline on the project's own claims, with their words and tables damaged at random.

use std::io::Read;

use fastrand::Rng;
use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde_json::json;
use veritab_core::{Finding, Verdict};

use crate::{example, piped, rounds};

const TABLES_PER_ROUND: u64 = 250;
const STATEMENTS_PER_TABLE: usize = 8;

#[rustfmt::skip]
const ODD: &[&str] = &[
    "", "0", "-0", "0.0", "0%", "-100%", "1", "2", "-1", "0th", "1st", "99999999999999999999th", "1e240", "1e-240", "4294967296",
    "18446744073709551616", "0.000000000000001", "1,5", "1.234,5", "½", "$(0)", "<0", "0–0", "5 ± 0", "0 (0%)", "1/0", "0 of 0",
    "2:41.5", "0:00", "1000", "2200", "Q4", "FY00", "29 Feb", "03/04/2024", "2023/24", "n/a", "–", "***", "Total", "Mean", "(n = 0)",
    "İİ", "ß", "ﬁ", "e\u{301}", "東京", "😀", "\u{202e}", "\u{1b}[2J", ",", "(", "\"", "'s", "%", "not", "and", "or", "than", "between",
    "top", "last", "all but", "only", "each", "times", "twice", "half", "per", "million", "respectively", "before", "consecutive",
];

#[derive(Deserialize)]
struct Claims {
    #[serde(default)]
    caption: String,
    rows: Vec<Vec<String>>,
    statements: Vec<Claim>,
}

#[derive(Deserialize)]
struct Claim {
    text: String,
}

fn odd(rng: &mut Rng) -> &'static str {
    rng.choice(ODD).unwrap()
}

fn damaged_rows(rng: &mut Rng, rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let mut rows = rows.to_vec();
    let width = rows.iter().map(Vec::len).max().unwrap();
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    for _ in 0..rng.usize(..4) {
        let (row, column, text) = (rng.usize(..rows.len()), rng.usize(..rows[0].len()), odd(rng));
        match rng.u8(..9) {
            0 => rows.truncate(row + 1),
            1 => rows.iter_mut().for_each(|cells| cells.truncate(column + 1)),
            2 => rows = (0..rows[0].len()).map(|at| rows.iter().map(|cells| cells[at].clone()).collect()).collect(),
            3 => rows.insert(row, rows[row].clone()),
            4 => rows[row].fill(text.into()),
            5 => rows[1..].iter_mut().for_each(|cells| cells[column] = text.into()),
            6 => rows[1..].iter_mut().for_each(|cells| cells[column] = odd(rng).into()),
            7 => rows.swap(0, row),
            _ => rows[row][column] = text.into(),
        }
    }
    rows
}

fn damaged_statement(rng: &mut Rng, claims: &[Claim], rows: &[Vec<String>]) -> String {
    let any = |rng: &mut Rng| rng.choice(claims).unwrap().text.split(' ').collect::<Vec<_>>();
    let mut words = any(rng);
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..words.len());
        let figures: Vec<_> = (0..words.len()).filter(|&at| words[at].contains(char::is_numeric)).collect();
        match rng.u8(..9) {
            0 => words.truncate(at + 1),
            1 => drop(words.drain(..at)),
            2 => words.rotate_left(at),
            3 => drop(words.splice(at..at, any(rng))),
            4 => words[at] = rng.fork().choice(any(rng)).unwrap(),
            5 => words[at] = rng.fork().choice(rng.choice(rows).unwrap()).unwrap(),
            6 => words.insert(at, odd(rng)),
            _ => words[rng.choice(figures).unwrap_or(at)] = odd(rng),
        }
    }
    // A blank statement is bad input.
    words.join(" ") + if rng.bool() || words.concat().len() < 10 { "." } else { "" }
}

fn fault(finding: &Finding, rows: &[Vec<String>]) -> Option<&'static str> {
    let beliefs = finding.probabilities;
    let is_outside = |&[row, column]: &[usize; 2]| row >= rows.len() || column >= rows[0].len();
    let correction = finding.correction.as_ref();
    let written = format!("{} {}", finding.explanation, correction.map_or("", |correction| &correction.right));
    let is_no_number = |word: &str| ["NaN", "inf"].contains(&word) && !finding.statement.contains(word);
    let faults = [
        ((beliefs.entailed + beliefs.refuted + beliefs.unknown - 1.0).abs() > 0.01, "probabilities that do not add up"),
        (finding.evidence.iter().any(is_outside), "evidence outside the table"),
        (finding.explanation.is_empty(), "no explanation"),
        (written.split(|c: char| !c.is_alphabetic()).any(is_no_number), "a figure that is not a number"),
        (finding.gap.is_some() != (finding.verdict == Verdict::Unknown), "a gap that does not fit the verdict"),
        (correction.is_some() && finding.verdict != Verdict::Refuted, "a correction of what is not refuted"),
        (correction.is_some_and(|mended| mended.statement == finding.statement), "a correction that changes nothing"),
    ];
    faults.into_iter().find(|(is_found, _)| *is_found).map(|(_, fault)| fault)
}

#[test]
fn any_statement_on_any_table_gets_a_sound_finding() {
    let mut text = String::new();
    MultiGzDecoder::new(&example("data/claims.jsonl.gz")[..]).read_to_string(&mut text).unwrap();
    let sources: Vec<Claims> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for seed in 0..rounds(1) {
        let rng = &mut Rng::with_seed(seed);
        let (mut tables, mut lines) = (Vec::new(), String::new());
        for _ in 0..TABLES_PER_ROUND {
            let Claims { caption, rows, statements } = rng.choice(&sources).unwrap();
            let rows = damaged_rows(rng, rows);
            let statement = |_| json!({"text": damaged_statement(rng, statements, &rows)});
            let statements: Vec<_> = (0..STATEMENTS_PER_TABLE).map(statement).collect();
            lines += &format!("{}\n", json!({"caption": caption, "rows": rows, "statements": statements}));
            tables.push(rows);
        }
        let run = piped(&["predict", "-"], lines);
        assert_eq!(run.status, 0, "seed {seed}: {}", run.stderr);
        assert_eq!(run.stdout.lines().count(), tables.len() * STATEMENTS_PER_TABLE);
        for (at, line) in run.stdout.lines().enumerate() {
            let rows = &tables[at / STATEMENTS_PER_TABLE];
            assert_eq!(fault(&serde_json::from_str(line).unwrap(), rows), None, "seed {seed}: {line}\n{rows:?}");
        }
    }
}
