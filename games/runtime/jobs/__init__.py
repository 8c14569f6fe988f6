"""The job queue. It knows no feature: `games.workers` lists the kinds of job."""
