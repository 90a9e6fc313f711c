use downrange_search::Range;

#[test]
fn the_middle_is_the_arithmetic_or_geometric_mean() {
    for (range, middle) in [(Range::linear(-1.0, 5.0), 2.0), (Range::logarithmic(0.1, 1e3), 10.0)] {
        assert!((range.from_unit(0.5) - middle).abs() < 1e-13);
        assert!((range.to_unit(middle) - 0.5).abs() < 1e-15);
    }
}

#[test]
fn bounds_are_met_exactly_and_never_passed() {
    for range in [Range::linear(-0.1, 0.7), Range::logarithmic(0.003, 7.0)] {
        assert_eq!([0.0, -1.0, f64::NAN].map(|u| range.from_unit(u)), [range.low; 3]);
        assert_eq!([1.0, 2.0].map(|u| range.from_unit(u)), [range.high; 2]);
        assert_eq!([-9.0, range.low, range.high, 9.0].map(|v| range.to_unit(v)), [0., 0., 1., 1.]);
    }
}

#[test]
fn a_fixed_gene_has_one_value() {
    for range in [Range::linear(3.0, 3.0), Range::logarithmic(3.0, 3.0)] {
        assert_eq!([range.to_unit(3.0), range.from_unit(0.4), range.clamp(8.0)], [0.0, 3.0, 3.0]);
    }
}
