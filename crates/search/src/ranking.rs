//! Putting candidates in order.

use std::cmp::Ordering;

/// `Less` if `a` is the better score. NaN is the worst, whatever its sign, which is not portable.
pub fn compare(a: f64, b: f64) -> Ordering {
    b.partial_cmp(&a).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}

/// The indices of `scores`, best first. Ties keep their order.
pub fn best_first(scores: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| compare(scores[a], scores[b]));
    order
}

pub fn first_distinct(
    candidates: impl IntoIterator<Item = Vec<f64>>,
    count: usize,
) -> Vec<Vec<f64>> {
    let mut distinct = Vec::new();
    for candidate in candidates {
        if distinct.len() == count {
            break;
        }
        if !distinct.contains(&candidate) {
            distinct.push(candidate);
        }
    }
    distinct
}
