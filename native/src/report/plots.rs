//! The report's plots, as inline SVG. They hold numbers and fixed words only, never a user's text.

use std::collections::BTreeMap;

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::score::{Band, GroupScore, LENGTH_STEP, LONGEST_LENGTH};

const RIGHT: RGBColor = RGBColor(47, 111, 191);
const WRONG: RGBColor = RGBColor(230, 140, 40);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub fn by_length(scores: &BTreeMap<usize, GroupScore>) -> Result<Markup> {
    let tallest = scores.values().map(|score| score.statements).max().unwrap_or(1).max(5) as f64;
    let ends = [(LONGEST_LENGTH + LENGTH_STEP) as f64, tallest * 1.1];
    let svg = plot(["words in the statement", "statements"], ends, |chart| {
        for (&fewest, score) in scores {
            let (left, right) = (fewest as f64 + 0.2, (fewest + LENGTH_STEP) as f64 - 0.2);
            let all = score.statements as f64;
            let bar = |height, colour: RGBColor| Rectangle::new([(left, 0.0), (right, height)], colour.filled());
            chart.draw_series([bar(all, WRONG), bar(all * score.accuracy / 100.0, RIGHT)])?;
            let label = format!("{:.0}%", score.accuracy);
            chart.draw_series([Text::new(label, (left + 0.5, all + tallest * 0.06), ("sans-serif", 14))])?;
        }
        Ok(())
    })?;
    Ok(html! { (svg) p.aside { "Blue is right and orange is wrong. The last bar holds all longer statements too." } })
}

pub fn calibration(bands: &[Band]) -> Result<Markup> {
    let all = bands.iter().map(|band| band.statements).sum::<usize>() as f64;
    let svg = plot(["probability of the verdict (%)", "accuracy (%)"], [100.0, 100.0], |chart| {
        let point = |band: &Band| (band.confidence, band.accuracy);
        chart.draw_series(LineSeries::new([(0.0, 0.0), (100.0, 100.0)], BLACK.mix(0.3)))?;
        chart.draw_series(LineSeries::new(bands.iter().map(point), RIGHT))?;
        let radius = |band: &Band| 2.0 + 10.0 * (band.statements as f64 / all).sqrt();
        chart.draw_series(bands.iter().map(|band| Circle::new(point(band), radius(band), RIGHT.filled())))?;
        Ok(())
    })?;
    Ok(html! { (svg) p.aside { "Below the diagonal, the model is too sure. A larger dot holds more statements." } })
}

/// Both axes start at zero.
fn plot([x, y]: [&str; 2], [right, top]: [f64; 2], draw: impl FnOnce(&mut Chart) -> Result<()>) -> Result<Markup> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (460, 300)).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder.margin(14).x_label_area_size(40).y_label_area_size(56);
        let mut chart = builder.build_cartesian_2d(0.0..right, 0.0..top)?;
        let whole = |number: &f64| format!("{number:.0}");
        let mut axes = chart.configure_mesh();
        axes.x_desc(x).y_desc(y).x_label_formatter(&whole).y_label_formatter(&whole).y_labels(6);
        axes.label_style(("sans-serif", 15)).max_light_lines(0).draw()?;
        draw(&mut chart)?;
        area.present()?;
    }
    Ok(PreEscaped(svg))
}
