//! Figures from samples, each with its 95% confidence interval.

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub runs: usize,
}

impl Estimate {
    fn around(value: f64, centre: f64, radius: f64, runs: usize) -> Self {
        let rounded = |figure: f64| (figure.max(0.0) * 1000.0).round() / 1000.0;
        Self { value: rounded(value), low: rounded(centre - radius), high: rounded(centre + radius), runs }
    }

    /// The share that are true, with Wilson's interval, which stays sound near 0 and 1.
    pub fn rate(samples: impl Iterator<Item = bool>) -> Self {
        let (hits, runs) =
            samples.fold((0, 0), |(hits, runs), is_hit| (hits + usize::from(is_hit), runs + 1));
        if runs == 0 {
            return Self { high: 1.0, ..Self::default() };
        }
        let (share, count) = (hits as f64 / runs as f64, runs as f64);
        let spread = (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
        let scale = 1.0 + Z * Z / count;
        Self::around(share, (share + Z * Z / (2.0 * count)) / scale, Z * spread / scale, runs)
    }

    /// The mean of figures that are not negative, with the normal interval.
    pub fn mean(samples: impl Iterator<Item = f64>) -> Self {
        let samples: Vec<_> = samples.collect();
        let count = samples.len().max(1) as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance =
            samples.iter().map(|own| (own - mean) * (own - mean)).sum::<f64>() / (count - 1.0).max(1.0);
        Self::around(mean, mean, Z * (variance / count).sqrt(), samples.len())
    }

    /// "62%"
    pub fn percent(self) -> String {
        format!("{:.0}%", 100.0 * self.value)
    }

    /// "62% (57 to 67)"
    pub fn percent_within(self) -> String {
        format!("{} ({:.0} to {:.0})", self.percent(), 100.0 * self.low, 100.0 * self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn intervals_are_those_of_the_textbook() {
        let ends = |own: Estimate| [own.value, own.low, own.high];
        assert_eq!(ends(Estimate::rate((0..10).map(|_| false))), [0.0, 0.0, 0.278]);
        assert_eq!(ends(Estimate::rate((0..100).map(|run| run < 50))), [0.5, 0.404, 0.596]);
        assert_eq!(ends(Estimate::mean([8.0, 10.0, 12.0].into_iter())), [10.0, 7.737, 12.263]);
    }
}
