#[path = "../src/eigen.rs"]
mod eigen;

use downrange_math::Stream;
use eigen::Eigen;

#[test]
fn orthonormal_vectors_and_their_values_rebuild_the_matrix() {
    for size in 0..=16 {
        let entry = |i: usize, j: usize| {
            Stream::new(i.min(j) as u64, (i.max(j) + 100 * size) as u64, "matrix").normal()
        };
        let matrix: Vec<Vec<f64>> =
            (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect();
        let Eigen { values, vectors } = Eigen::of(&matrix);
        for (i, j) in (0..size).flat_map(|i| (0..size).map(move |j| (i, j))) {
            let rebuilt: f64 = values.iter().zip(&vectors).map(|(l, v)| l * v[i] * v[j]).sum();
            let dot: f64 = vectors[i].iter().zip(&vectors[j]).map(|(a, b)| a * b).sum();
            assert!((rebuilt - matrix[i][j]).abs() < 1e-12);
            assert!((dot - f64::from(i == j)).abs() < 1e-13);
        }
    }
}

#[test]
fn the_second_difference_matrix_has_its_closed_form_values() {
    let matrix = [vec![2.0, -1.0, 0.0], vec![-1.0, 2.0, -1.0], vec![0.0, -1.0, 2.0]];
    let mut values = Eigen::of(&matrix).values;
    values.sort_by(f64::total_cmp);
    for (value, expected) in values.iter().zip([2.0 - 2f64.sqrt(), 2.0, 2.0 + 2f64.sqrt()]) {
        assert!((value - expected).abs() < 1e-14);
    }
}
