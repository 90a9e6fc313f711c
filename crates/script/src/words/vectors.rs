//! Vectors in space.

use downrange_math::Vec3;
use rhai::{Dynamic, Engine};

use super::{Answer, Word, number, words_of};

pub fn words() -> Vec<Word> {
    let methods = [
        ("x", "Its first part"),
        ("y", "Its second part"),
        ("z", "Its part along the planet's axis"),
        ("length()", "Its size"),
        ("unit()", "The same direction with a length of 1; zero stays zero"),
        ("dot(other)", "The dot product: with a unit vector, the part along that"),
        ("cross(other)", "The cross product"),
        ("across(unit)", "What is left without the part along a unit vector"),
        ("limit(length)", "The same, shortened to this length if it is longer"),
    ];
    let making = [("vector(x, y, z)", "Vectors can be added, subtracted and scaled")];
    [words_of(None, making), words_of(Some("vector"), methods)].concat()
}

pub fn teach(engine: &mut Engine) {
    engine
        .register_type_with_name::<Vec3>("Vector")
        .register_fn("vector", |x: Dynamic, y: Dynamic, z: Dynamic| -> Answer<Vec3> {
            Ok(Vec3::new(number(&x)?, number(&y)?, number(&z)?))
        })
        .register_get("x", |v: &mut Vec3| v.x)
        .register_get("y", |v: &mut Vec3| v.y)
        .register_get("z", |v: &mut Vec3| v.z)
        .register_fn("+", |a: Vec3, b: Vec3| a + b)
        .register_fn("-", |a: Vec3, b: Vec3| a - b)
        .register_fn("-", |v: Vec3| -v)
        .register_fn("*", |v: Vec3, by: Dynamic| number(&by).map(|by| v * by))
        .register_fn("*", |by: f64, v: Vec3| v * by)
        .register_fn("*", |by: i64, v: Vec3| v * by as f64)
        .register_fn("/", |v: Vec3, by: Dynamic| number(&by).map(|by| v * (1.0 / by)))
        .register_fn("length", |v: Vec3| v.length())
        .register_fn("unit", |v: Vec3| v.unit())
        .register_fn("dot", |a: Vec3, b: Vec3| a.dot(b))
        .register_fn("cross", |a: Vec3, b: Vec3| a.cross(b))
        .register_fn("across", |a: Vec3, b: Vec3| a.across(b))
        .register_fn("limit", |v: Vec3, most: Dynamic| match number(&most)? {
            most if v.length() <= most => Answer::Ok(v),
            most if most >= 0.0 => Ok(v.unit() * most),
            most => Err(format!("a length cannot be limited to {most}").into()),
        });
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |v: &mut Vec3| format!("({:?}, {:?}, {:?})", v.x, v.y, v.z));
    }
}
