//! Polynomials through a body's accelerations, whose integrals are its velocity and position.

/// The coefficients, lowest power first.
#[derive(Clone, Copy)]
pub struct Polynomial<const N: usize>([f64; N]);

impl<const N: usize> Polynomial<N> {
    const ONE: Self = {
        let mut coefficients = [0.0; N];
        coefficients[0] = 1.0;
        Self(coefficients)
    };

    /// Times `x - root`.
    const fn times(self, root: f64) -> Self {
        let (mut product, mut power) = ([0.0; N], 0);
        while power < N {
            let lower = if power == 0 { 0.0 } else { self.0[power - 1] };
            product[power] = lower - root * self.0[power];
            power += 1;
        }
        Self(product)
    }

    /// Its value at `x`, integrated from 0 this many times.
    const fn integral(&self, times: usize, x: f64) -> f64 {
        let (mut sum, mut power) = (0.0, N);
        while power > 0 {
            power -= 1;
            let divisor = [1, power + 1, (power + 1) * (power + 2)][times];
            sum = sum * x + self.0[power] / divisor as f64;
        }
        sum * [1.0, x, x * x][times]
    }
}

/// That integral of each of the polynomials.
pub const fn integrals<const N: usize>(
    basis: &[Polynomial<N>; N],
    times: usize,
    x: f64,
) -> [f64; N] {
    let (mut values, mut k) = ([0.0; N], 0);
    while k < N {
        values[k] = basis[k].integral(times, x);
        k += 1;
    }
    values
}

/// Newton's basis: 1, (x - x0), (x - x0)(x - x1), and so on.
pub const fn newton_basis<const N: usize>(nodes: [f64; N]) -> [Polynomial<N>; N] {
    let (mut basis, mut k) = ([Polynomial::ONE; N], 1);
    while k < N {
        basis[k] = basis[k - 1].times(nodes[k - 1]);
        k += 1;
    }
    basis
}

/// Lagrange's basis on the nodes `newest`, `newest - 1`, and so on.
pub const fn lagrange_basis<const N: usize>(newest: f64) -> [Polynomial<N>; N] {
    let (mut basis, mut k) = ([Polynomial::ONE; N], 0);
    while k < N {
        // The product has whole coefficients, so only the one division rounds.
        let (mut divisor, mut other) = (1.0, 0);
        while other < N {
            if other != k {
                basis[k] = basis[k].times(newest - other as f64);
                divisor *= other as f64 - k as f64;
            }
            other += 1;
        }
        let mut power = 0;
        while power < N {
            basis[k].0[power] /= divisor;
            power += 1;
        }
        k += 1;
    }
    basis
}
