//! Draws a described source's keys: key k has weight 1/(k+1)^skew.

use crate::runtime::Random;
use rand::RngExt;

/// A band from key k on holds 1 + k / this many keys. Their weights differ by under 1% for each unit of skew.
const BAND_DIVISOR: u64 = 128;

/// Keys within a band are equally likely, which saves a draw from computing powers.
pub struct Keys {
    bands: Vec<Band>,
    total_weight: f64,
}

struct Band {
    weight_before: f64,
    keys_per_weight: f64,
    first: i64,
    last: i64,
}

impl Keys {
    pub fn new(count: u64, skew: f64) -> Self {
        let (mut bands, mut total_weight, mut first) = (Vec::new(), 0.0, 0);
        while first < count {
            let end = if skew == 0.0 { count } else { count.min(first + 1 + first / BAND_DIVISOR) };
            let keys_per_weight = libm::pow((first + end + 1) as f64 / 2.0, skew);
            bands.push(Band {
                weight_before: total_weight,
                keys_per_weight,
                first: first as i64,
                last: end as i64 - 1,
            });
            total_weight += (end - first) as f64 / keys_per_weight;
            first = end;
        }
        Self { bands, total_weight }
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> i64 {
        let weight = random.random::<f64>() * self.total_weight;
        let band = &self.bands[self.bands[1..].partition_point(|band| band.weight_before <= weight)];
        band.last.min(band.first + ((weight - band.weight_before) * band.keys_per_weight) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn keys_come_as_often_as_their_weights_say() {
        const DRAWS: usize = 100_000;
        for (count, skew) in [(1, 2.0), (10, 0.0), (50, 1.0), (5000, 0.6), (5000, 100.0)] {
            let (keys, mut random) = (Keys::new(count, skew), Random::seed_from_u64(1));
            let drawn: Vec<_> = (0..DRAWS).map(|_| keys.draw(&mut random)).collect();
            let weight_below = |end: u64| (1..=end).map(|rank| (rank as f64).powf(-skew)).sum::<f64>();
            for end in [1, count / 7, count / 2, count] {
                let share = drawn.iter().filter(|&&key| (0..end as i64).contains(&key)).count() as f64 / DRAWS as f64;
                assert!((share - weight_below(end) / weight_below(count)).abs() < 0.005, "{count} {skew} {end}");
            }
        }
    }
}
