//! Terrain chunks for the page.
