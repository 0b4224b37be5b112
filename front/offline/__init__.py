"""What a device keeps so that the site opens with no network: see docs/architecture.md."""
