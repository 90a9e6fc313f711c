use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use downrange_lab::InputError;
use downrange_terrain::ReadOptions;
use downrange_terrain::flat::{Heightfield, Mesh};
use serde_json::json;

use crate::files::{Output, refuse_clashes};
use crate::grids::GridFiles;
use crate::{console, wording};

#[derive(Args)]
pub struct Arguments {
    /// MOLA or LOLA .img or its PDS3 label, SRTM .hgt, 16-bit PNG or GeoTIFF
    file: PathBuf,
    /// The most that the mesh may lie above or below any sample
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, value_parser = metres::<0>)]
    max_error: f64,
    /// Write the mesh as Wavefront OBJ, in metres: x east, y north, z up
    #[arg(long, value_name = "FILE.obj")]
    out: Option<PathBuf>,
    /// The planet's radius, which sets the spacing of the samples; the default is Earth's
    #[arg(long, value_name = "METRES", default_value = "6371000")]
    #[arg(allow_negative_numbers = true, value_parser = metres::<100>)]
    radius: f64,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

fn metres<const LOW: u32>(typed: &str) -> Result<f64, String> {
    let allowed = |metres: &f64| (LOW.into()..=1e9).contains(metres);
    typed.parse().ok().filter(allowed).ok_or(format!("it must be a number from {LOW} to 1e9"))
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let files = GridFiles::read(&self.file)?;
        for read in files.companion.iter().chain([&files.named]) {
            refuse_clashes(&[&read.path.to_string_lossy()], &[&self.out])?;
        }
        let output = Output::optional(&self.out)?;
        let grid = files.decode(&ReadOptions::default())?;
        let refuse = |cause| InputError::new(cause).from_source(self.file.display());
        let field = Heightfield::from_grid(&grid, self.radius).map_err(refuse)?;
        let mesh = field.mesh(self.max_error).map_err(refuse)?;
        let written = output.map(|mut output| {
            write_obj(&mut output, &field, &mesh).context("cannot write the OBJ file")?;
            output.finish()
        });
        let written = written.transpose()?;

        let grid_triangles = 2 * (field.columns() - 1) * (field.rows() - 1);
        if self.json {
            return console::show_json(&json!({
                "triangles": mesh.triangles.len(),
                "vertices": mesh.vertices.len(),
                "grid_triangles": grid_triangles,
                "max_error_m": self.max_error,
                "worst_error_m": mesh.worst_error_m,
                "size_m": field.size_m(),
                "mesh_file": written.map(|path| path.display().to_string()),
            }));
        }
        console::show(&format!(
            "{} against the grid's {}, with a worst error of {:.2} m.\n{}",
            wording::counted(mesh.triangles.len() as u64, "triangle"),
            wording::grouped(grid_triangles as u64),
            mesh.worst_error_m,
            wording::written(written.as_slice()),
        ))
    }
}

fn write_obj(output: &mut Output, field: &Heightfield, mesh: &Mesh) -> io::Result<()> {
    writeln!(output, "# Metres from the south-west sample: x east, y north, z up")?;
    let [wide_m, tall_m] = field.cell_m();
    for &[column, row] in &mesh.vertices {
        let (x_m, y_m) = (f64::from(column) * wide_m, f64::from(row) * tall_m);
        writeln!(output, "v {x_m:.3} {y_m:.3} {}", field.point_m(column as usize, row as usize))?;
    }
    mesh.triangles
        .iter()
        .try_for_each(|[a, b, c]| writeln!(output, "f {} {} {}", a + 1, b + 1, c + 1))
}
