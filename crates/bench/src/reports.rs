//! The files of a run that are derived from its samples.

use crate::analysis::Analysis;
use crate::saved::{CHART, PAGE, SUMMARY, replace};
use crate::{Error, Run, page, views};

impl Run {
    /// Rebuilds `summary.csv`, `chart.svg` and `report.html` in the run's folder from its samples.
    ///
    /// A run that has lost rows keeps its `summary.csv`, which could not be made again.
    pub fn write_reports(&self) -> Result<(), Error> {
        let analysis = Analysis::of(self);
        let path = self.folder.join(SUMMARY);
        let summary = views::summary_csv(&analysis).map_err(|cause| Error::write(&path, cause))?;
        if self.manifest.losses.is_empty() || !path.exists() {
            replace(&path, &summary)?;
        }
        replace(&self.folder.join(CHART), page::chart(&analysis).as_bytes())?;
        replace(&self.folder.join(PAGE), page::render(&analysis).as_bytes())
    }
}
