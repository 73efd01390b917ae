//! Fitting a straight line by least squares.

/// The weights by which each point's terms add up to its value most nearly. It improves one weight at a time, which soon
/// settles with so few.
pub(super) fn least_squares<const N: usize>(points: &[([f64; N], f64)]) -> [f64; N] {
    const ROUNDS: usize = 1000;
    let (mut weights, mut errors) = ([0.0; N], Vec::from_iter(points.iter().map(|point| point.1)));
    for index in (0..N).cycle().take(ROUNDS * N) {
        let terms = || points.iter().map(|point| point.0[index]);
        let slope: f64 = terms().zip(&errors).map(|(term, error)| term * error).sum();
        let step = slope / terms().map(|term| term * term).sum::<f64>().max(1e-9);
        weights[index] += step;
        terms().zip(&mut errors).for_each(|(term, error)| *error -= step * term);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_through_exact_points_is_found_again() {
        let point = |rating: f64, bullet: f64| ([1.0, rating, bullet], 70.0 + 1.5 * rating - 6.0 * bullet);
        let weights = least_squares(&[point(-3.0, 0.0), point(0.0, 1.0), point(2.0, 0.0), point(5.0, 1.0)]);
        assert_eq!(weights.map(|weight| format!("{weight:.2}")), ["70.00", "1.50", "-6.00"]);
    }
}
