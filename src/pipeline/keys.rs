//! Draws a described source's keys: key k has weight 1/(k+1)^skew.

use crate::runtime::Random;
use rand::RngExt;

/// A band from key k on holds 1 + k / this many keys. Their weights differ by under 2% for each unit of skew.
const BAND_DIVISOR: u64 = 64;
const GUIDES: usize = 512;

/// Keys within a band are equally likely, which saves a draw from computing powers.
pub struct Keys {
    /// Each band's first key, and the share of the draws that fall below it. One more stands for the end.
    bands: Vec<(i64, f64)>,
    /// For evenly spaced shares, the band that each falls in.
    guides: Vec<u16>,
}

impl Keys {
    pub fn new(count: u64, skew: f64) -> Self {
        let (mut bands, mut total, mut first) = (vec![(0, 0.0)], 0.0, 0);
        while first < count {
            let width = if skew == 0.0 { count } else { 1 + first / BAND_DIVISOR };
            let end = count.min(first + width);
            total += (end - first) as f64 * libm::pow((first + end + 1) as f64 / 2.0, -skew);
            bands.push((end as i64, total));
            first = end;
        }
        bands.iter_mut().for_each(|(_, below)| *below /= total);
        let guide =
            |index: usize| bands[1..].partition_point(|(_, below)| *below <= index as f64 / GUIDES as f64) as u16;
        Self { guides: (0..GUIDES).map(guide).collect(), bands }
    }

    pub fn draw(&self, rows: usize, random: &mut Random) -> Vec<i64> {
        let shares = (0..rows).map(|_| random.random::<f64>());
        match self.bands[..] {
            [_, (count, _)] => shares.map(|share| (share * count as f64) as i64).collect(),
            _ => shares.map(|share| self.key_at(share)).collect(),
        }
    }

    #[inline]
    fn key_at(&self, share: f64) -> i64 {
        let mut band = usize::from(self.guides[(share * GUIDES as f64) as usize]);
        while self.bands[band + 1].1 <= share {
            band += 1;
        }
        let ((first, from), (end, to)) = (self.bands[band], self.bands[band + 1]);
        (end - 1).min(first + ((share - from) / (to - from) * (end - first) as f64) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn keys_come_as_often_as_their_weights_say() {
        const DRAWS: usize = 100_000;
        for (count, skew) in [(1, 2.0), (10, 0.0), (50, 1.0), (50_000, 0.6), (5000, 100.0)] {
            let (keys, mut random) = (Keys::new(count, skew), Random::seed_from_u64(1));
            let drawn = keys.draw(DRAWS, &mut random);
            let weight_below = |end: u64| (1..=end).map(|rank| (rank as f64).powf(-skew)).sum::<f64>();
            for end in [1, count / 7, count / 2, count] {
                let share = drawn.iter().filter(|&&key| (0..end as i64).contains(&key)).count() as f64 / DRAWS as f64;
                assert!((share - weight_below(end) / weight_below(count)).abs() < 0.005, "{count} {skew} {end}");
            }
        }
    }
}
