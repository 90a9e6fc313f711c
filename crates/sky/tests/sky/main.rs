mod dates;
mod documents;
mod elements;
mod horizons;
mod samples;
mod tables;
