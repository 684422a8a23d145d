//! Parsers for options that are fractions.

pub fn positive(text: &str) -> Result<f64, String> {
    within(text, |number| number > 0.0 && number.is_finite(), "above 0")
}

pub fn share(text: &str) -> Result<f64, String> {
    within(text, |number| (0.0..=1.0).contains(&number), "from 0 to 1")
}

pub fn share_below_one(text: &str) -> Result<f64, String> {
    within(text, |number| (0.0..1.0).contains(&number), "from 0 to less than 1")
}

fn within(text: &str, is_allowed: fn(f64) -> bool, allowed: &str) -> Result<f64, String> {
    text.parse().ok().filter(|&number| is_allowed(number)).ok_or_else(|| format!("it must be a number {allowed}"))
}
