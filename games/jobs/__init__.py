"""The job queue. It knows no feature: `games.worker.jobs` lists the kinds of job."""
