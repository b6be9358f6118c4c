//! Runs a function once for every way that its decisions can go.

/// The decisions of the present run, each with how many options it has.
#[derive(Default)]
pub struct Odometer {
    digits: Vec<(usize, usize)>,
    next: usize,
}

impl Odometer {
    /// One of `0..options`. The first run takes 0 each time.
    pub fn choose(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.next == self.digits.len() {
            self.digits.push((0, options));
        }
        self.next += 1;
        self.digits[self.next - 1].0
    }

    /// `true` first.
    pub fn flip(&mut self) -> bool {
        self.choose(2) == 0
    }

    /// Gets ready for the next run. After the last it says `false`, and is as new.
    pub fn advance(&mut self) -> bool {
        self.digits.truncate(self.next);
        self.next = 0;
        while let Some((taken, options)) = self.digits.pop() {
            if taken + 1 < options {
                self.digits.push((taken + 1, options));
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::Odometer;

    #[test]
    fn later_decisions_may_depend_on_earlier_ones() {
        let (mut odometer, mut runs) = (Odometer::default(), Vec::new());
        loop {
            let first = odometer.choose(3);
            runs.push((first, odometer.choose(first + 1)));
            if !odometer.advance() {
                break;
            }
        }
        assert_eq!(runs, [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)]);
    }
}
