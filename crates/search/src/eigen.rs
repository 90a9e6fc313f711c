//! Eigenvalues and eigenvectors of a small symmetric matrix, by cyclic Jacobi rotations.
//!
//! It needs only arithmetic and square roots, so it gives the same bits everywhere.

/// Convergence is quadratic, and takes under ten sweeps in practice.
const MAX_SWEEPS: usize = 50;

#[derive(Clone, Debug)]
pub struct Eigen {
    /// In no particular order.
    pub values: Vec<f64>,
    /// Orthonormal, one for each value.
    pub vectors: Vec<Vec<f64>>,
}

pub fn identity(size: usize) -> Vec<Vec<f64>> {
    (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect()
}

impl Eigen {
    pub fn of(symmetric: &[Vec<f64>]) -> Self {
        let size = symmetric.len();
        let mut a = symmetric.to_vec();
        let mut vectors = identity(size);
        for _ in 0..MAX_SWEEPS {
            let mut diagonal = true;
            for (p, q) in (0..size).flat_map(|q| (0..q).map(move |p| (p, q))) {
                // A relative test, so that small eigenvalues keep their digits.
                if a[p][q].abs() <= f64::EPSILON * (a[p][p] * a[q][q]).abs().sqrt() {
                    continue;
                }
                diagonal = false;
                // The smaller of the two angles that zero a[p][q].
                let cot_twice = (a[q][q] - a[p][p]) / (2.0 * a[p][q]);
                let tan = cot_twice.signum() / (cot_twice.abs() + secant(cot_twice));
                let cos = 1.0 / secant(tan);
                let rotate = |x: f64, y: f64| (cos * (x - tan * y), cos * (y + tan * x));
                for row in &mut a {
                    (row[p], row[q]) = rotate(row[p], row[q]);
                }
                for rows in [&mut a, &mut vectors] {
                    let (before, from_q) = rows.split_at_mut(q);
                    for (x, y) in before[p].iter_mut().zip(&mut from_q[0]) {
                        (*x, *y) = rotate(*x, *y);
                    }
                }
                (a[p][q], a[q][p]) = (0.0, 0.0);
            }
            if diagonal {
                break;
            }
        }
        Self { values: (0..size).map(|i| a[i][i]).collect(), vectors }
    }
}

fn secant(tan: f64) -> f64 {
    (1.0 + tan * tan).sqrt()
}
