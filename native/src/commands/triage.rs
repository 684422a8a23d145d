//! `veritab triage`: says whether questions ask for facts, for opinions or for company. `veritab eval` scores it here.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burn::prelude::Backend;
use serde::Serialize;
use veritab_core::VerifyError;
use veritab_core::meaning::Reader;
use veritab_core::triage::{Answer, Label, Post, Question, Triage};

use super::Outcome;
use crate::batch::BatchArgs;
use crate::device::{Device, Job};
use crate::score::{Confusion, LabelScores, shown};
use crate::table_file::EncodingArg;
use crate::terminal::{self, plain};
use crate::{forum, model_folder, shared_encoder};

/// A line of text shows this much of its question.
const SHOWN_CHARS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The questions, each in quotes
    #[arg(value_name = "QUESTION", required_unless_present = "file")]
    questions: Vec<String>,
    /// Read questions from forum XML: a file, a folder of them, or - for standard input
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// The forum category of the questions that have none
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Print a line of JSON for each question
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    text: EncodingArg,
    /// A folder that `veritab train triage` wrote [default: the built-in model]
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, value_enum, default_value_t)]
    device: Device,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    question: String,
    #[serde(flatten)]
    answer: Answer,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let typed = args.questions.iter().enumerate().map(|(at, text)| Post {
        id: at.to_string(),
        question: Question { subject: text.clone(), ..Question::default() },
        label: None,
    });
    let mut posts: Vec<Post> = typed.chain(forum::read(&args.file, args.text.encoding)?).collect();
    for Post { question, .. } in posts.iter_mut().filter(|post| post.question.category.is_empty()) {
        question.category = args.category.clone().unwrap_or_default();
    }
    let answers = classify(&posts, args.model.as_deref(), args.device)?;
    let mut lines =
        posts.iter().zip(answers).map(|(post, answer)| Line { id: &post.id, question: post.question.text(), answer });
    let show = if args.json { terminal::json_line::<Line> } else { write_line };
    terminal::print(|out| lines.try_for_each(|line| show(out, &line)))?;
    Ok(Outcome::Done)
}

fn write_line(out: &mut dyn Write, Line { question, answer, .. }: &Line) -> io::Result<()> {
    let belief = answer.probabilities.factual.max(answer.probabilities.opinion).max(answer.probabilities.socializing);
    let question = plain(question);
    let question = console::truncate_str(&question, SHOWN_CHARS, "…");
    writeln!(out, "{:<11} {:>3.0}%  {question}", answer.label.name(), 100.0 * belief)
}

pub fn eval(args: &BatchArgs, json: bool) -> Result<Outcome> {
    let mut posts = forum::read(&args.paths, args.text.encoding)?;
    let given = posts.len();
    posts.retain(|post| post.label.is_some());
    ensure!(!posts.is_empty(), "no question has a label to score against: `veritab triage --file` needs none");
    if posts.len() < given {
        terminal::note(&format!("{} of {given} questions are left out, for lack of a label", given - posts.len()));
    }
    let answers = classify(&posts, Some(&args.model.model), args.model.device)?;
    let outcomes = posts.iter().zip(answers).filter_map(|(post, answer)| Some((post.label?, answer.label)));
    let scores = outcomes.collect::<Confusion>().scores();
    terminal::print(|out| if json { terminal::json_line(out, &scores) } else { write_scores(out, &scores) })?;
    Ok(Outcome::Done)
}

fn write_scores(out: &mut dyn Write, scores: &LabelScores) -> io::Result<()> {
    writeln!(out, "{} labelled questions; scores in percent\n", scores.questions)?;
    for (name, score, meaning) in scores.lines() {
        writeln!(out, "{name:<15} {:>6}  {meaning}", shown(score))?;
    }
    writeln!(out, "\nlabel \\ answer{}", Label::ALL.map(|label| format!("{:>13}", label.name())).concat())?;
    for (label, counts) in Label::ALL.into_iter().zip(scores.confusion.0) {
        writeln!(out, "{:<14}{}", label.name(), counts.map(|count| format!("{count:>13}")).concat())?;
    }
    Ok(())
}

/// `lite` and `base` both stand for the built-in model.
fn classify(posts: &[Post], model: Option<&Path>, device: Device) -> Result<Vec<Answer>> {
    let folder = model.filter(|model| !matches!(model.to_str(), Some("lite" | "base")));
    let name = folder.map_or("the built-in model".into(), |folder| folder.display().to_string());
    let triage = match folder {
        Some(folder) => Triage::load(model_folder::read(folder)?.files()),
        None => Triage::built_in(),
    };
    let questions = posts.iter().map(|post| post.question.clone()).collect();
    device.run(Classify { triage: triage.context(name.clone())?, name, questions })
}

struct Classify {
    triage: Triage,
    name: String,
    questions: Vec<Question>,
}

impl Job for Classify {
    type Output = Vec<Answer>;

    fn gains_from_gpu(&self) -> bool {
        const MOST_ON_CPU: usize = 2000;
        self.questions.len() > MOST_ON_CPU
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<Vec<Answer>> {
        let reader = match &self.triage.own_encoder {
            Some(encoder) => Reader::<B>::load(encoder.files(), &device).context(self.name.clone())?,
            None => shared_encoder::reader(&device)?,
        };
        match pollster::block_on(self.triage.classify(&reader, &self.questions)) {
            Err(error @ VerifyError::Model(_)) => Err(error).context(self.name),
            answers => Ok(answers?),
        }
    }
}
