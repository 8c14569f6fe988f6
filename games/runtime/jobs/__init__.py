"""The job queue. It knows no feature: `games.runtime.jobs.worker` lists the kinds of job."""
