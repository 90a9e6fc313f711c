//! The Moon, sketched: positions are good to about a degree and heights to about a kilometre.

use super::Place;
use crate::paint::Marking::{self, Dark, Pale, Rays};
use crate::relief::Form::{self, Basin, Impact, Mare, Range, Swell};

#[rustfmt::skip]
pub(crate) const LANDFORMS: &[Place<Form>] = &[
    (Swell(4700.), &[[8., 195., 52.], [-2., 225., 42.]]), // The far side's highlands
    (Swell(2000.), &[[-10., 120., 30.], [-12., 155., 25.]]),
    (Swell(-1700.), &[[25., 320., 52.], [40., 50., 45.]]), // The near side's lowlands
    (Swell(1500.), &[[-15., 12., 20.]]), // Descartes
    (Swell(-1500.), &[[-45., 70., 28.], [-45., 105., 25.]]),
    (Swell(-7000.), &[[-53., 191., 45.]]), // South Pole-Aitken
    (Swell(-1500.), &[[-38., 180., 22.], [-40., 205., 20.]]),
    // Basins
    (Basin(-2000., 1700.), &[[34., 343., 19.5]]), // Imbrium
    (Basin(-2500., 900.), &[[27., 18.5, 12.5]]), // Serenitatis
    (Basin(-3500., 1900.), &[[17., 57., 9.5], [17., 61., 9.5]]), // Crisium
    (Basin(-2400., 1400.), &[[-15.5, 34.5, 12.]]), // Nectaris
    (Basin(-2000., 900.), &[[-24.4, 321.4, 8.]]), // Humorum
    (Basin(-3600., 1400.), &[[-2., 87., 9.]]), // Smythii
    (Basin(-4500., 1000.), &[[57., 82., 9.]]), // Humboldtianum
    (Basin(500., 2600.), &[[-19.4, 267.2, 15.5]]), // Orientale: the Cordillera
    (Basin(-2600., 2300.), &[[-19.4, 267.2, 9.5]]), // and the Rook ring
    (Basin(-2800., 1600.), &[[26.5, 147.5, 8.]]), // Moscoviense
    (Basin(-6000., 1300.), &[[-36., 208.5, 8.5]]), // Apollo
    (Basin(1200., 1500.), &[[2., 231., 9.3]]), // Hertzsprung
    (Basin(2600., 1600.), &[[-4.4, 202.6, 7.2]]), // Korolev
    (Basin(-1500., 1500.), &[[-50., 266., 9.]]), // Mendel-Rydberg
    // Maria
    (Mare(-2000.), &[[45., 297., 9.], [24., 303., 16.], [5., 312., 15.], [-5., 322., 9.]]), // Procellarum
    (Mare(-1300.), &[[8., 328., 10.], [-10., 337., 7.]]), // Insularum and Cognitum
    (Mare(-2200.), &[[34., 338., 14.], [35., 346., 14.5]]), // Imbrium
    (Mare(-2100.), &[[28., 330., 9.], [28., 315., 9.]]),
    (Mare(-2600.), &[[44.5, 328.5, 3.9]]), // Iridum
    (Mare(-2700.), &[[27., 18.5, 10.5]]), // Serenitatis
    (Mare(-1200.), &[[12., 27., 7.5], [8., 36., 8.5], [2., 26., 5.5], [-6., 28., 3.]]), // Tranquillitatis
    (Mare(-3600.), &[[17., 57., 6.8], [17., 61.5, 6.8]]), // Crisium
    (Mare(-1800.), &[[-1., 50., 8.], [-14., 53., 5.]]), // Fecunditatis
    (Mare(-2600.), &[[-15.2, 34.8, 5.5]]), // Nectaris
    (Mare(-1900.), &[[-17., 341., 7.], [-22., 346., 7.5]]), // Nubium
    (Mare(-2100.), &[[-24.4, 321.4, 6.2]]), // Humorum
    (Mare(-2500.), &[[52., 305., 4.5], [59., 335., 3.3], [58., 5., 3.5], [55., 35., 3.5]]), // Frigoris
    (Mare(-900.), &[[13.5, 4., 4.], [11., 351.5, 3.8]]), // Vaporum and Aestuum
    (Mare(-700.), &[[2., 1., 3.]]), // Medii
    (Mare(-1800.), &[[38., 28., 3.], [37., 35., 2.5]]), // Somniorum
    (Mare(-3700.), &[[-1., 87.5, 5.]]), // Smythii
    (Mare(-2000.), &[[13., 86., 4.5]]), // Marginis
    (Mare(-4500.), &[[57., 82., 3.8]]), // Humboldtianum
    (Mare(-2800.), &[[-19.4, 267.2, 4.8]]), // Orientale
    (Mare(-2900.), &[[27., 148., 4.]]), // Moscoviense
    (Mare(-3600.), &[[-33.5, 164., 3.6]]), // Ingenii
    (Mare(-6100.), &[[-36., 208.5, 3.]]), // Apollo
    (Range(3000.), &[[14., 351., 1.2], [19., 357., 2.2], [26., 4.5, 1.7]]), // Apenninus
    (Range(2300.), &[[33., 8., 1.], [40., 10., 1.7]]), // Caucasus
    (Range(1700.), &[[44., 3., 1.5], [50., 356., 1.8]]), // Alpes
    (Range(1400.), &[[15., 331., 1.], [15., 340., 1.1]]), // Carpatus
    (Range(2200.), &[[42., 322., 1.], [47.5, 324., 1.3], [48.5, 333., 1.1]]), // Jura
    // Craters
    (Impact(4600., 1.), &[[-43.3, 348.8, 1.42]]), // Tycho
    (Impact(3800., 0.95), &[[9.6, 339.9, 1.55]]), // Copernicus
    (Impact(2600., 0.95), &[[8.1, 322., 0.52]]), // Kepler
    (Impact(3000., 1.), &[[23.7, 312.6, 0.66]]), // Aristarchus
    (Impact(3500., 0.7), &[[14.5, 348.7, 0.97]]), // Eratosthenes
    (Impact(4100., 0.8), &[[-11.4, 26.4, 1.65]]), // Theophilus
    (Impact(4300., 0.8), &[[-8.9, 61., 2.2]]), // Langrenus
    (Impact(3400., 0.6), &[[-25.3, 60.6, 3.]]), // Petavius
    (Impact(4300., 0.5), &[[-58.6, 345.3, 3.8]]), // Clavius
    (Impact(2400., 0.2), &[[-9.2, 358.2, 2.5]]), // Ptolemaeus
    (Impact(3300., 0.7), &[[50.2, 17.3, 1.45]]), // Aristoteles
    (Impact(1900., 0.3), &[[29.7, 356., 1.35]]), // Archimedes
    (Impact(1800., 0.3), &[[51.6, 350.6, 1.7]]), // Plato
    (Mare(-2400.), &[[51.6, 350.6, 1.35]]),
    (Mare(-2900.), &[[-5.4, 291.6, 2.4]]), // Grimaldi
    (Impact(4500., 0.7), &[[-20.4, 129., 3.]]), // Tsiolkovskiy
    (Mare(-1700.), &[[-20.2, 128.8, 1.9]]),
    (Impact(4200., 0.6), &[[-74.7, 133., 5.2]]), // Schrodinger
    (Impact(4200., 0.4), &[[5.5, 141., 5.2]]), // Mendeleev
    (Impact(4000., 0.3), &[[-66.8, 291., 5.]]), // Bailly
    (Impact(4200., 1.), &[[22., 196.7, 1.17]]), // Jackson
];

#[rustfmt::skip]
pub(crate) const MARKINGS: &[Place<Marking>] = &[
    (Dark(0.5), &[[-50., 188., 30.]]), // South Pole-Aitken
    (Dark(0.6), &[[-42., 93., 11.]]), // Australe
    (Dark(0.7), &[[12., 27., 8.], [7., 35., 8.]]), // The titanium-rich lavas
    (Dark(0.5), &[[18., 303., 11.], [-2., 315., 9.]]),
    (Pale(0.5), &[[10., 190., 40.]]),
    (Rays, &[[-43.3, 348.8, 42.]]), // Tycho
    (Rays, &[[9.6, 339.9, 17.]]), // Copernicus
    (Rays, &[[8.1, 322., 9.]]), // Kepler
    (Rays, &[[23.7, 312.6, 6.]]), // Aristarchus
    (Rays, &[[16.1, 46.9, 8.]]), // Proclus
    (Rays, &[[-32.5, 54.2, 14.]]), // Stevinus
    (Rays, &[[73.4, 350., 16.]]), // Anaxagoras
    (Rays, &[[22., 196.7, 24.]]), // Jackson
    (Rays, &[[36., 102.9, 13.]]), // Giordano Bruno
    (Rays, &[[18.4, 246.5, 16.]]), // Ohm
];
