//! One call for each job.
