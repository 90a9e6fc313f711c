mod dates;
mod documents;
mod elements;
mod frames;
mod galaxy;
mod horizons;
mod samples;
mod tables;
