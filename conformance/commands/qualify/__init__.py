"""Whether a release is fit to ship: the gates, the waivers, the timings and the report."""
